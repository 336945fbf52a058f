"""Many A/B tests at once: z wanders, and a test stops where a look finds it past the limit."""

from functools import lru_cache
from itertools import compress
from math import dist

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gui.look.theme import blend, theme
from gui.plots.axes import Scale
from gui.plots.strokes import draw_paths
from gui.stage.axes import FOOT, draw_x_axis, draw_y_axis
from gui.stage.canvas import StageCanvas
from gui.stage.shown import Shown
from gui.widgets.canvas import RIGHT, Canvas
from model.arrays import Counts, Floats
from model.comparison.naming import answers_of
from model.notation import counted, fixed
from model.run.paths import evidence_paths
from model.scenario import Scenario

MOST_RUNS, MOST_PULLS = 100, 1_000_000
POINTS = 20  # along a path, beside its looks
REACH = 4.0  # of the axis, in z
RIM = 12  # the room for a dot at the edge


@lru_cache(maxsize=32)
def _tests(scenario: Scenario, policy: int) -> tuple[Counts, Floats, Counts, list[Floats]]:
    """The rounds of the looks, their limits, the rounds of the paths, and the paths."""
    spec = scenario.policies[policy]
    values, gauge = spec.values(scenario.setting), spec.policy.gauge
    assert gauge and gauge.checks
    looks = gauge.checks(values, scenario.setting).astype(np.int64)
    limits = spec.policy.program(values, scenario.setting)[looks <= scenario.rounds]
    last = min(int(looks[-1]), scenario.rounds)
    looks = looks[looks <= last]
    rounds = np.union1d(looks, -(-np.arange(1, POINTS + 1) * last // POINTS))
    count = max(1, min(scenario.runs, MOST_RUNS, MOST_PULLS // last))
    return looks, limits, rounds, evidence_paths(scenario, policy, count, rounds)


def groundwork(scenario: Scenario) -> None:
    for policy in range(len(scenario.policies)):
        _tests(scenario, policy)


def draw(canvas: StageCanvas, area: QRectF, shown: Shown) -> None:
    colours, policy = theme.colours, min(shown.scene.policy, len(shown.runs.results) - 1)
    result = shown.runs.results[policy]
    looks, limits, rounds, paths = _tests(shown.runs.scenario, policy)
    paths = paths[: result.runs]
    sure = answers_of(result).sure_by_run[: len(paths)] > 0
    x = Scale(0, float(rounds[-1]), area.left() + 70, area.right() - 100)
    y = Scale(-REACH, REACH, area.bottom() - FOOT, area.top() + 66)
    draw_y_axis(canvas, y, x.start, x.end)
    draw_x_axis(canvas, x, y.start, "visitors so far", True)
    heading = f"z in {counted(len(paths), 'test')}, with {counted(len(looks), 'look')} each"
    used = canvas.text(area.left(), area.top() + 18, heading, 30, bold=True)
    _draw_limits(canvas, x, y, looks, limits)
    if not shown["paths"]:
        return
    # A hundred long lines would take up a whole frame, so their pixels are kept.
    left, top = round(x.start) - RIM, round(y.end) - RIM
    place = left, top, round(area.right()) - left, round(y.start) + RIM - top
    inner = (
        Scale(x.low, x.high, x.start - left, x.end - left),
        Scale(y.low, y.high, y.start - top, y.end - top),
    )
    canvas.stamp(place, _draw_tests, shown.runs.scenario, policy, tuple(sure.tolist()), *inner)
    count, room = f"{sure.sum()} find a winner", area.width() - used - 30
    width = canvas.text(area.right(), area.top() + 18, count, 40, colours.error, RIGHT, True, room)
    canvas.target("count", QRectF(area.right() - width, area.top() - 4, width, 44))


def _draw_tests(
    canvas: Canvas, scenario: Scenario, policy: int, sure: tuple[bool, ...], x: Scale, y: Scale
) -> None:
    colours, (*_, rounds, paths) = theme.colours, _tests(scenario, policy)
    across = x(np.append(0.0, rounds))
    lines = [(across[: len(p) + 1], y(np.append(0.0, p.clip(-REACH, REACH)))) for p in paths]
    winners, others = list(compress(lines, sure)), list(compress(lines, (not s for s in sure)))
    draw_paths(canvas, others, blend(colours.card, colours.muted, 0.42), 2)
    draw_paths(canvas, winners, colours.error, 3)
    ends = [(along[-1], up[-1]) for along, up in winners]
    for place, end in enumerate(ends):
        # Tests that stop at the same spot step aside, so that the dots can be counted.
        crowd = sum(dist(end, other) < 9 for other in ends[:place])
        canvas.dot(end[0] + 13 * crowd, end[1], 10, colours.error, colours.card)


def _draw_limits(canvas: StageCanvas, x: Scale, y: Scale, looks: Counts, limits: Floats) -> None:
    """At each look, a post runs from the limit outwards. A path that meets one stops."""
    ink, half = theme.colours.accent, min(5, 0.2 * (x.end - x.start) / max(1, len(looks)))
    for look, (t, limit) in enumerate(zip(looks.tolist(), limits.tolist(), strict=True)):
        level = canvas.glide(("limit", len(looks), look), min(limit, REACH))
        canvas.fill(x(t) - half, y.end, x(t) + half, y(level), ink, 0.6)
        canvas.fill(x(t) - half, y(-level), x(t) + half, y.start, ink, 0.6)
    if len(looks):
        for sign in (1, -1):
            text = fixed(sign * limits[-1])
            canvas.text(x.end + 18, y.inside(sign * limits[-1]), text, 30, ink, bold=True)
        first = int(np.argmax(limits < REACH))
        canvas.target("first limit", QPointF(x(looks[first]), y.inside(limits[first])))
        for name in ("limit", "last limit"):
            canvas.target(name, QRectF(x.end + 18, y.inside(limits[-1]) - 18, 70, 36))
