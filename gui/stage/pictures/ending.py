"""The end of a game, or of as much of it as has been played."""

from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QRectF

from gui.document.frame import Frame
from gui.play.ending import draw_ending, headline, luck_sentence
from gui.stage.canvas import StageCanvas
from gui.stage.pictures import machines
from gui.stage.shown import Shown
from model.game.scoreboard import Scoreboard, scoreboard
from model.game.standings import standings
from model.lessons.pictures.one_run import MACHINES
from model.parameters import with_defaults

MOST_RANKED = 1000  # rounds; the standings are played while the frame waits
_standings = lru_cache(maxsize=1)(standings)


@lru_cache(maxsize=1)
def _board(frame: Frame) -> Scoreboard:
    so_far = replace(frame.scenario, rounds=frame.t, history=frame.scenario.history[: frame.t])
    return scoreboard(so_far, frame.runs, frame.followed)


def _is_under_way(frame: Frame) -> bool:
    """As it is again once new machines have been dealt."""
    return frame.hidden and not frame.game_is_over


def words(shown: Shown) -> tuple[str, str] | None:
    frame = shown.run_frame
    if _is_under_way(frame):
        return "Win as much as you can", "Click a machine, or press its number."
    return (headline(_board(frame)), luck_sentence(_board(frame))) if frame.t else None


def draw(canvas: StageCanvas, area: QRectF, shown: Shown) -> None:
    frame = shown.run_frame
    if frame.t == 0 or _is_under_way(frame):
        bare = with_defaults(MACHINES.settings, {"marks": "none"})
        machines.draw(canvas, area, replace(shown, settings=bare))
        return
    board, note = _board(frame), ""
    if frame.t < frame.scenario.rounds:
        note = "A finished game is also ranked among many runs of each policy."
    elif frame.t > MOST_RANKED:
        note = "A game this long is ranked in Play."
    elif not shown.compiled:
        note = "Getting the policies' runs ready…"
    with canvas.borrowing():
        draw_ending(canvas, area, board, () if note else _standings(board), note, titled=False)
