"""An arm whose mean jumps: the sample mean lags behind it, and a constant step keeps up."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gui.look.theme import theme
from gui.plots.axes import Scale
from gui.plots.ends import spread_out
from gui.plots.strokes import draw_paths
from gui.stage.axes import FOOT, draw_x_axis, draw_y_axis
from gui.stage.canvas import StageCanvas
from gui.stage.shown import Shown
from model.notation import fixed, short
from model.theory import tracking
from model.theory.tracking import JUMP, MEANS, PULLS

MARGIN, STRIP = 220, 190  # the room for the lines' names, and for the weights
PLACES = np.arange(1.0, PULLS + 1)


def draw(canvas: StageCanvas, area: QRectF, shown: Shown) -> None:
    colours, luck, step = theme.colours, shown["luck"], shown["step"]
    strip = STRIP if shown["weights"] else 0
    x = Scale(0, PULLS, area.left() + 56, area.right() - MARGIN)
    y = Scale(-1, 5, area.bottom() - FOOT - strip, area.top() + 60)
    canvas.text(area.left(), area.top() + 18, "One arm's rewards, and its estimate", 30, bold=True)
    draw_y_axis(canvas, y, x.start, x.end)
    draw_x_axis(canvas, x, area.bottom() - FOOT, "pulls of this arm", True)
    for across, reward in zip(x(PLACES), tracking.rewards(luck), strict=True):
        canvas.dot(across, y.inside(reward), 4.5, colours.faint)
    for first, last in ((0, JUMP), (JUMP, PULLS)):
        level = y(MEANS[first])
        canvas.line((x(first), level), (x(last), level), colours.text, 4, (2.5, 1.8))
    count = round(canvas.glide("count", PULLS if shown["late"] else JUMP, 1.5))
    lines = [("sample mean", "sample mean", tracking.sample_means(luck), theme.policy(1))]
    if shown["stepped"]:
        stepped = tracking.stepped_means(luck, step)
        lines.append(("constant step", f"α = {short(step, 2)}", stepped, theme.policy(0)))
    ends = [("mean", "true mean", MEANS[-1], colours.text)]
    for name, label, estimates, ink in lines:
        # Thick, though jagged, to stand out from the dots.
        draw_paths(canvas, [(x(PLACES[:count]), y(estimates[:count]))], ink, 5)
        if count == PULLS:
            ends.append((name, label, estimates[-1], ink))
    ends.sort(key=lambda end: -end[2])
    places = spread_out([y(end[2]) for end in ends], 76, y.end, y.start - 34)
    for (name, label, value, ink), level in zip(ends, places, strict=True):
        width = canvas.text(x.end + 20, level - 17, label, 30, ink, bold=True)
        canvas.text(x.end + 20, level + 17, fixed(value), 30, ink)
        canvas.target(name, QRectF(x.end + 20, level - 34, width, 68))
    if strip:
        _draw_weights(canvas, x, area.bottom() - FOOT, shown)


def _draw_weights(canvas: StageCanvas, x: Scale, foot: float, shown: Shown) -> None:
    weights = {1: np.full(PULLS, 1 / PULLS)}
    if shown["stepped"]:
        weights[0] = tracking.recency_weights(shown["step"], PULLS)
    y = Scale(0, max(0.02, shown["step"]), foot, foot - STRIP + 30)
    canvas.text(x.start, y.end + 24, "Each reward's weight in the last estimate", 30, bold=True)
    for policy, own in weights.items():
        outline = [(x(1), foot), *zip(x(PLACES), y(own), strict=True), (x.end, foot)]
        canvas.shape(outline, theme.policy(policy), theme.policy(policy), 0.35, 3)
    canvas.target("weights", QPointF(x.end + 10, y.end + 40))
