"""What stands under the machines: estimates, bounds, beliefs, chances or gaps."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf, isfinite, isnan

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gui.look.theme import arm_colour, arm_ink, theme
from gui.play.columns import Columns
from gui.plots.axes import Scale, rounded_out, widened
from gui.plots.strokes import polygon
from gui.stage.axes import draw_y_axis
from gui.stage.canvas import SMALL, StageCanvas, width_of
from gui.stage.shown import Shown, decision_of
from gui.widgets.canvas import CENTRE, RIGHT
from model.arrays import Floats
from model.notation import fixed, percent, short
from model.policies.pseudocode import Phase
from model.run import Run
from model.run.decision import Decision


def kind_of(decision: Decision, marks: str) -> str:
    reason = decision.reason
    if marks != "own":
        return marks
    if reason.beliefs or reason.chances is not None:
        return "beliefs" if reason.beliefs else "chances"
    return "intervals" if reason.interval else "estimates"


def _levels(decision: Decision, kind: str) -> Floats:
    """The height that matters for each arm."""
    reason = decision.reason
    if kind == "intervals":
        return decision.bars.high
    if kind == "beliefs" and reason.beliefs:
        return reason.beliefs.means
    if kind == "chances" and reason.chances is not None:
        return reason.chances
    return decision.means if kind == "gaps" else decision.estimates


def _extent(decision: Decision, kind: str) -> Floats:
    beliefs = decision.reason.beliefs
    if kind == "beliefs" and beliefs:
        ends = np.append(beliefs.means - 3 * beliefs.sds, beliefs.means + 3 * beliefs.sds)
        return ends.clip(0, 1) if beliefs.beta else ends
    return np.append(_levels(decision, kind), [] if kind == "chances" else decision.estimates)


@lru_cache(maxsize=4)
def _step_extent(run: Run, kind: str, first: int, last: int) -> Floats:
    """Over a few of the rounds that the step shows, the early ones above all."""
    rounds = {*range(first, min(first + 12, last + 1)), last, last + 1}
    return np.concatenate([_extent(run.decision(max(1, t)), kind) for t in sorted(rounds)])


def still_range(shown: Shown, kind: str, truth: Floats | None) -> tuple[float, float]:
    """It holds all that the step will show, so it moves only if the run is taken further."""
    frame, (first, last) = shown.run_frame, shown.slide.span
    reached = min(last, frame.run.computed)
    seen = _step_extent(frame.run, kind, min(first, reached), reached) if not frame.error else ()
    now = _extent(shown.outlook, kind)
    values = np.concatenate([seen, now, () if truth is None else truth, (0,)])
    finite = values[np.isfinite(values)]
    low, high = float(finite.min()), float(finite.max())
    if shown["high"] is not None:
        high = max(high, shown["high"])
    elif kind == "chances" or (frame.scenario.machines.rewards.unit and not 0 < high <= 0.25):
        high = max(high, 1.4 if np.isinf(values).any() else 1)
    low, high = rounded_out(low, high, 10)
    low = low if shown["low"] is None else shown["low"]
    return widened(low, max(low, high))


@dataclass(frozen=True)
class Column:
    canvas: StageCanvas
    arm: int
    x: float
    width: float
    y: Scale
    lines: tuple[float, ...]  # the levels of the rules that cross it

    @property
    def half(self) -> float:
        return min(52, 0.2 * self.width)

    def level(self, name: str, value: float) -> float:
        return self.y.inside(self.canvas.glide((name, self.arm), value))

    def mark(self, name: str, level: float, reach: float) -> None:
        box = QRectF(self.x - reach, level - 8, 2 * reach, 16)
        self.canvas.target(f"arm {self.arm + 1} {name}", box)

    def label(self, level: float, text: str, bold: bool = False) -> None:
        """Above the level, and clear of any rule that would strike it through."""
        level -= 30
        for line in sorted(self.lines, reverse=True):
            level = line - 24 if abs(level - line) < 21 else level
        if width_of(text, SMALL, bold) > self.width - 8:
            text = re.sub(r"^(−?)0\.", r"\1.", text)
        room = max(self.width - 8, width_of(text, SMALL, bold))
        if room <= self.width or bold:  # or else the axis must do, but for the chosen arm
            self.canvas.text(self.x, level, text, 36, None, CENTRE, bold, room)

    def dot(self, value: float) -> float:
        level, radius = self.level("estimate", value), min(17, 0.14 * self.width)
        self.canvas.dot(self.x, level, radius + 3, theme.colours.card)
        self.canvas.dot(self.x, level, radius, arm_colour(self.arm))
        self.mark("estimate", level, radius)
        return level


def draw_marks(canvas: StageCanvas, area: QRectF, columns: Columns, shown: Shown) -> None:
    frame, now, colours = shown.run_frame, shown.outlook, theme.colours
    kind = kind_of(now, shown["marks"])
    kind = "estimates" if kind == "gaps" and frame.hidden else kind
    truth = None if frame.hidden or frame.is_table or kind == "chances" else now.means
    if shown.spin < 0.95 and shown.phase is Phase.UPDATE and frame.t:  # the reels still turn
        now = decision_of(frame.run, frame.t)
    low, high = still_range(shown, kind, truth)
    y = Scale(canvas.glide("low", low), canvas.glide("high", high), area.bottom(), area.top())
    best = None if truth is None else y.inside(truth.max())
    draw_y_axis(canvas, y, columns.left, area.right(), percent if kind == "chances" else None, best)
    if best is not None:
        canvas.line((columns.left, best), (area.right(), best), colours.faint, 2.5, (1, 3))
        canvas.text(columns.left - 16, best, "μ*", 32, None, RIGHT, True)
        canvas.target("best", QPointF(area.right(), best))
    old = _old_levels(shown, kind)
    for arm, x in zip(columns.arms, columns.middles, strict=True):
        own = None if truth is None else y.inside(truth[arm])
        lines = tuple(line for line in (own, best) if line is not None)
        column = Column(canvas, arm, x, columns.width, y, lines)
        with canvas.part(f"arm {arm + 1}"):
            if old is not None:
                _draw_ghost(column, old[arm], _levels(now, kind)[arm])
            _DRAWERS[kind](column, now, shown)
            if own is not None:
                _draw_mean(column, own)


def _old_levels(shown: Shown, kind: str) -> Floats | None:
    """From before the last move, if they can be compared with the present ones."""
    frame, since, machines = shown.run_frame, shown.since, shown.run_frame.scenario.machines
    if since is None or since > frame.run.computed or frame.error or not shown["scores"]:
        return None
    if machines.contexts or machines.features or kind == "beliefs":
        return None
    return _levels(decision_of(frame.run, since + 1), kind)


def _draw_ghost(column: Column, old: float, new: float) -> None:
    """Where a top has fallen, the part that it has lost. Where it has risen, its old level."""
    if not (isfinite(old) and isfinite(new)) or abs(column.y(old) - column.y(new)) < 8:
        return
    canvas, x, level, ink = column.canvas, column.x, column.y.inside(old), theme.colours.faint
    if new < old:  # with no edge, which would strike through the number above the top
        canvas.fill(x - column.half, level, x + column.half, column.y.inside(new), ink, 0.22)
    else:
        reach = 1.6 * column.half
        canvas.line((x - reach, level), (x + reach, level), ink, 5)


def _draw_mean(column: Column, level: float) -> None:
    canvas, x, reach = column.canvas, column.x, min(84, 0.36 * column.width)
    canvas.line((x - reach, level), (x + reach, level), theme.colours.text, 4, (2.5, 1.8))
    if column.width > 230:
        canvas.text(x - reach - 8, level - 3, "μ", SMALL, None, RIGHT)
    column.mark("mean", level, reach)


def _figure(value: float, decimals: int = 2) -> str:
    return short(value, 3) if abs(value) >= 100 or 0 < abs(value) < 0.01 else fixed(value, decimals)


def _is_chosen(column: Column, now: Decision, shown: Shown) -> bool:
    return shown.phase in (Phase.CHOOSE, Phase.PAY) and now.arm == column.arm


def _draw_unknown(column: Column, level: float) -> None:
    column.canvas.text(column.x, level - 44, "?", 52, arm_ink(column.arm), CENTRE, True)
    column.mark("top", level - 44, 20)


def _draw_estimate(column: Column, now: Decision, shown: Shown) -> None:
    value, zero = now.estimates[column.arm], column.y.inside(0)
    if isnan(value):
        _draw_unknown(column, zero)
        column.mark("estimate", zero - 44, 20)
        return
    level, half = column.level("estimate", value), 0.8 * column.half
    ends = min(level, zero), max(level, zero)
    column.canvas.fill(
        column.x - half, ends[0], column.x + half, ends[1], arm_colour(column.arm), 0.3
    )
    column.dot(value)
    column.mark("top", level, half)
    if shown["scores"]:
        text = _figure(value)
        text = f"Q = {text}" if column.width > 190 else text
        column.label(ends[0] - 12, text, _is_chosen(column, now, shown))


def _draw_interval(column: Column, now: Decision, shown: Shown) -> None:
    """From the estimate up to the bound, since that half is the one that decides."""
    canvas, x, half, ink = column.canvas, column.x, column.half, arm_colour(column.arm)
    value, upper = now.estimates[column.arm], now.bars.high[column.arm]
    foot = column.y.inside(0) if isnan(value) else column.level("estimate", value)
    if not shown["scores"]:
        if not isnan(value):
            canvas.glide(("top", column.arm), value)  # so that the bar grows from its dot
        _draw_unknown(column, foot - 10)
    elif upper == inf:
        canvas.arrow(QPointF(x, foot), QPointF(x, column.y.end + 6), ink, 7)
        column.label(column.y.end + 2, "∞", _is_chosen(column, now, shown))
        column.mark("top", column.y.end + 20, 24)
    else:
        top = column.level("top", upper)
        canvas.fill(x - half, top, x + half, foot, ink, 0.3)
        canvas.line((x - 1.35 * half, top), (x + 1.35 * half, top), ink, 9)
        text = _figure(upper, min(3, now.moment.decimals) if column.width > 190 else 2)
        column.label(min(top, foot - 12), text, _is_chosen(column, now, shown))
        column.mark("top", (top + min(foot, top + 60)) / 2, 1.35 * half)
    if not isnan(value):
        column.dot(value)


def _draw_belief(column: Column, now: Decision, shown: Shown) -> None:
    canvas, x, y, arm, beliefs = column.canvas, column.x, column.y, column.arm, now.reason.beliefs
    assert beliefs is not None
    first = np.array([canvas.glide(("first", arm), beliefs.first[arm])])
    second = np.array([canvas.glide(("second", arm), beliefs.second[arm])])
    own = replace(beliefs, first=first, second=second)
    mean, sd = own.means[0], own.sds[0]
    least, most = (max(y.low, 0), min(y.high, 1)) if own.beta else (y.low, y.high)
    at = np.linspace(max(least, mean - 5 * sd), min(most, mean + 5 * sd), 60)
    # A belief grows wider as it sharpens, as a density does, up to the width of its column.
    widest = min(130, 0.42 * column.width) * min(1, 0.11 * (y.high - y.low) / max(sd, 1e-12))
    reach = own.shapes(range(1), at[None])[0] * widest
    outline = polygon(x + np.append(-reach, reach[::-1]), y(np.append(at, at[::-1])))
    canvas.shape(outline, arm_colour(arm), opacity=0.38)
    column.mark("estimate", y.inside(mean), widest)
    column.mark("top", y.inside(mean), widest)
    if shown["scores"] and shown.phase is not Phase.UPDATE:
        value = now.moment.scores[arm]
        level = column.level("draw", value)
        corners = [(x - 20, level), (x, level - 20), (x + 20, level), (x, level + 20)]
        canvas.shape(corners, arm_colour(arm), theme.colours.card, width=3)
        column.label(level - 14, _figure(value), _is_chosen(column, now, shown))
        column.mark("top", level, 22)


def _draw_chance(column: Column, now: Decision, shown: Shown) -> None:
    chance, half = _levels(now, "chances")[column.arm], 1.3 * column.half
    if not shown["scores"]:
        _draw_unknown(column, column.y.start)
        return
    level = column.level("top", chance)
    column.canvas.fill(
        column.x - half, level, column.x + half, column.y.start, arm_colour(column.arm)
    )
    column.label(level, percent(chance), _is_chosen(column, now, shown))
    column.mark("top", min(level + 20, column.y.start), half)


def _draw_gap(column: Column, now: Decision, shown: Shown) -> None:
    canvas, x, half, means = column.canvas, column.x, column.half, now.means
    level, best = column.y.inside(means[column.arm]), column.y.inside(means.max())
    canvas.fill(x - half, level, x + half, column.y.inside(0), arm_colour(column.arm), 0.3)
    canvas.fill(x - half, best, x + half, level, theme.colours.error, 0.75)
    if shown["scores"]:
        column.label(best, f"gap {short(means.max() - means[column.arm], 2)}", True)
    column.mark("top", (level + best) / 2, half)


_DRAWERS = {
    "estimates": _draw_estimate,
    "intervals": _draw_interval,
    "beliefs": _draw_belief,
    "chances": _draw_chance,
    "gaps": _draw_gap,
}
