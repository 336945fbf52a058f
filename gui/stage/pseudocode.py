"""The policy's pseudocode, lit where the round has got to, with the round's numbers in it."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRectF

from gui.look.theme import arm_ink, theme
from gui.stage.canvas import StageCanvas, wrapped
from gui.stage.shown import Shown, decision_of
from model.policies.pseudocode import Phase

PITCH, PAD, INDENT = 43, 22, 20


class Row(NamedTuple):
    text: str
    depth: int
    lit: bool
    arm: int | None = None  # whose numbers these are


def _worked_arm(shown: Shown, pulled: int) -> int:
    """The one that a callout is about. Before the choice, the pulled one would give it away."""
    named = (name.split() for callout in shown.slide.page.callouts for name in callout.at)
    arms = (int(words[1]) - 1 for words in named if words[0] == "arm")
    arm = next(arms, 0 if shown.phase is Phase.SCORE else pulled)
    return min(max(arm, 0), shown.run_frame.scenario.machines.arms - 1)


def rows_of(shown: Shown, width: float) -> list[Row]:
    if shown.frame is None:
        return []
    frame, phase = shown.frame, shown.phase
    decision = decision_of(frame.run, max(1, frame.t))
    worked = _worked_arm(shown, decision.arm)
    lines = decision.pseudocode(phase if frame.t else None, worked)
    if phase is Phase.CHOOSE:  # the scores that it chooses by stay in sight
        scored = decision.pseudocode(Phase.SCORE, worked)
        pairs = zip(lines, scored, strict=True)
        lines = tuple(replace(line, numbers=line.numbers or old.numbers) for line, old in pairs)
    rows = []
    for line in lines:
        room = width - 2 * PAD - INDENT * line.depth - 8
        rows += [Row(text, line.depth, line.lit) for text in wrapped(line.text, room)]
        if shown.settings.get("scores", True):
            arm = decision.arm if line.lit and phase is not Phase.SCORE else worked
            rows += [Row(text, line.depth, line.lit, arm) for text in wrapped(line.numbers, room)]
    return rows


def code_height(shown: Shown, width: float) -> float:
    return PITCH * max(3, len(rows_of(shown, width))) + 32


def draw_code(canvas: StageCanvas, box: QRectF, shown: Shown) -> None:
    colours, rows = theme.colours, rows_of(shown, box.width())
    canvas.box(box, colours.well, 20)
    if lit := [place for place, row in enumerate(rows) if row.lit]:
        top = box.top() + 14 + PITCH * canvas.glide("first lit line", lit[0], 0.25)
        foot = box.top() + 18 + PITCH * canvas.glide("last lit line", lit[-1] + 1, 0.25)
        light = QRectF(box.left() + 10, top, box.width() - 20, foot - top)
        canvas.box(light, colours.tint, 14, colours.accent, width=3)
    for place, row in enumerate(rows):
        x, y = box.left() + PAD + 4 + INDENT * row.depth, box.top() + 16 + PITCH * (place + 0.5)
        ink = arm_ink(row.arm) if row.arm is not None else None if row.lit else colours.muted
        bold = row.lit or row.arm is not None
        canvas.text(x, y, row.text, 30, ink, 0, bold, box.right() - PAD + 4 - x)
