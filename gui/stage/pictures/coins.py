"""For each policy that tosses a coin, its chance of exploring in each round so far."""

from functools import lru_cache
from math import log10
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QRectF

from gui.document.frame import Frame
from gui.plots.plot import Line, Plot
from gui.stage.canvas import StageCanvas
from gui.stage.lines import draw_lines
from gui.stage.shown import Shown
from model.notation import percent
from model.policies.reason import Coin
from model.run import Run

POINTS = 10  # for each power of ten. They stay put as the run goes on, so few are new in a frame.
_known: WeakKeyDictionary[Run, dict[int, Coin | None]] = WeakKeyDictionary()


def _coins(run: Run, rounds: list[int]) -> list[Coin | None]:
    old = _known.get(run, {})
    _known[run] = {t: old[t] if t in old else run.decision(t).reason.coin for t in rounds}
    return list(_known[run].values())


@lru_cache(maxsize=2)
def _plot(frame: Frame) -> Plot:
    steps = np.arange(POINTS * log10(max(1, frame.t)))
    rounds, lines = np.union1d((10 ** (steps / POINTS)).round(), [frame.t]), []
    for place, run in enumerate(frame.runs):
        coins = _coins(run, rounds.astype(int).tolist()) if frame.t else []
        if coins and all(coins):
            chances = np.array([min(1, coin.threshold) for coin in coins if coin])
            lines.append(Line(frame.scenario.labels[place], rounds, chances, place))
    name, span = "The chance of exploring", (1, max(10, frame.t))
    return Plot(
        lines, y_name=name, x_range=span, y_range=(0, 1), log_x=True, in_percent=True, show=percent
    )


def draw(canvas: StageCanvas, area: QRectF, shown: Shown) -> None:
    plot = _plot(shown.run_frame)
    draw_lines(canvas, area, plot, [f"policy {(line.policy or 0) + 1}" for line in plot.lines])
