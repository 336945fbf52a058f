"""Arms as vectors, with the ellipse that holds θ and a bar for each arm, in Play and on stage."""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from math import atan2, cos, hypot, pi, sin

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPolygonF

from gui.look.theme import arm_colour, arm_ink, blend, theme
from gui.plots.axes import Scale, widened
from gui.plots.labels import Labels, Point
from gui.plots.plane_frame import Extent, Lens
from gui.widgets.canvas import RIGHT, Canvas, pen
from model.arrays import Floats
from model.notation import fixed, short
from model.policies.ellipse import Ellipse
from model.run.plane import Plane

MOST_NAMED = 12  # with more arms, only those that matter in this round get an arrow and a name
MOST_DOTS = 300
_ANGLES = np.linspace(0, 2 * pi, 72, endpoint=False)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


@dataclass
class PlanePainting:
    """One painting. It notes where everything went, for callouts and for the pointer."""

    canvas: Canvas
    plane: Plane
    glide: Callable[[Hashable, float], float] = lambda key, value: value
    part: Callable[[str], AbstractContextManager[None]] = lambda name: nullcontext()
    tips: dict[int, QRectF] = field(default_factory=dict)  # by arm
    bars: dict[int, QRectF] = field(default_factory=dict)
    marks: dict[str, QRectF] = field(default_factory=dict)

    def _glided(self, name: str, values: Floats) -> Floats:
        moved = [self.glide((name, place), x) for place, x in enumerate(values.ravel().tolist())]
        return np.reshape(moved, values.shape)

    def _mark(self, name: str, at: Floats | Point, reach: float) -> None:
        self.marks[name] = _around(at, theme.px(reach))

    def draw_plane(self, area: QRectF, extent: Extent, along: int | None = None) -> Lens:
        """`along` is an arm whose best case is shown, as the ellipse's reach in its direction."""
        canvas, plane, colours = self.canvas, self.plane, theme.colours
        low, high = self._glided("extent", np.array([extent.low, extent.high]))
        lens, labels = Lens.of(area, Extent(low, high, extent.factor)), Labels(canvas, area)
        x, y = lens.origin.tolist()
        canvas.painter.save()
        canvas.painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        canvas.line((area.left(), y), (area.right(), y), colours.grid)
        canvas.line((x, area.top()), (x, area.bottom()), colours.grid)
        ghost = None
        if plane.ellipse:
            centre = lens.of_theta(self._glided("centre", plane.ellipse.centre))
            outline = centre + _outline(self._glided("shape", plane.ellipse.shape), lens)
            canvas.shape(_polygon(outline), colours.accent, colours.accent, 0.13, 1.6)
            labels.avoid(outline)
            self._mark("ellipse", _lower_right(outline, area), 3)
        if plane.ellipse and plane.before:
            ghost = lens.of_theta(plane.before.centre) + _outline(plane.before.shape, lens)
            canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
            canvas.painter.setPen(pen(colours.faint, 1.1 * theme.scale, (4, 3)))
            canvas.painter.drawPolygon(_polygon(ghost))
        if plane.ellipse and along is not None and plane.vectors[along].any():
            self._draw_reach(lens, plane.ellipse, along)
        self._draw_arms(lens, labels)
        points = self._draw_points(lens, labels, centre if plane.ellipse else None)
        canvas.painter.restore()
        self._name_arms(lens, labels)
        for at, side, text, ink, bold in points:
            labels.put(at, side, text, ink, bold)
        if ghost is not None and np.abs(ghost - outline).max() > theme.px(6):
            apart = np.linalg.norm(ghost - centre, axis=1) - np.linalg.norm(
                outline - centre, axis=1
            )
            at = ghost[np.argmax(np.where(_inside(ghost, area), apart, -np.inf))]
            if box := labels.put(tuple(at), tuple(at - centre), "before", colours.muted):
                self.marks["before"] = box
        if lens.factor != 1 and (plane.ellipse or plane.theta is not None):
            corner = area.left(), area.bottom()
            labels.put(corner, (1, -1), f"θ drawn × {short(lens.factor)}", colours.muted, size=12)
        return lens

    def _draw_reach(self, lens: Lens, ellipse: Ellipse, arm: int) -> None:
        """A line at right angles to the arm, which just touches the ellipse."""
        vector, ink = self.plane.vectors[arm], arm_colour(arm)
        at = lens.of_theta(self._glided("reach", ellipse.most_hopeful(vector)))
        along = vector * (1, -1) / np.linalg.norm(vector)
        foot = lens.origin + along * ((at - lens.origin) @ along)
        across = np.array([-along[1], along[0]])
        beyond = theme.px(26) * across * (1 if (at - foot) @ across >= 0 else -1)
        self.canvas.line(tuple(lens.origin), tuple(foot), ink, 1.1, (1.5, 3))
        self.canvas.line(tuple(foot - beyond), tuple(at + beyond), ink, 1.3, (4, 3))
        self.canvas.dot(at[0], at[1], theme.px(4), ink, theme.colours.card)
        self._mark("reach", at, 6)

    def _draw_arms(self, lens: Lens, labels: Labels) -> None:
        plane, canvas, origin = self.plane, self.canvas, tuple(lens.origin.tolist())
        tips, count = lens.pixels(plane.vectors), len(plane.vectors)
        named = set(range(count))
        if count > MOST_NAMED:
            named = {
                *sorted(plane.leaders())[:1],
                *([] if plane.pulled is None else [plane.pulled]),
            }
            radius, ink = theme.px(2.4), theme.colours.faint
            for arm in range(0, count, -(-count // MOST_DOTS)):
                canvas.marker(tips[arm, 0], tips[arm, 1], radius + 1, Canvas.dot, radius, ink)
                self.tips[arm] = _around(tips[arm], theme.px(5))
        for arm in sorted(named, key=lambda arm: (arm == plane.pulled, arm)):
            with self.part(f"arm {arm + 1}"):
                width = 3.8 if arm == plane.pulled else 2.4
                _draw_arrow(canvas, origin, tuple(tips[arm].tolist()), arm_colour(arm), width)
            labels.avoid(np.linspace(origin, tips[arm], 16))
            self.tips[arm] = self.marks[f"arm {arm + 1}"] = _around(tips[arm], theme.px(11))

    def _name_arms(self, lens: Lens, labels: Labels) -> None:
        for arm, tip in self.tips.items():
            if (name := f"arm {arm + 1}") in self.marks:
                at = tip.center().x(), tip.center().y()
                side, text = tuple(at - lens.origin), self.plane.scenario.bandit.name(arm)
                with self.part(name):
                    labels.put(at, side, text, arm_ink(arm), True)

    def _draw_points(
        self, lens: Lens, labels: Labels, centre: Floats | None
    ) -> list[tuple[Point, Point, str, str, bool]]:
        """Returns the labels that they need."""
        plane, canvas, colours, px = self.plane, self.canvas, theme.colours, theme.px
        wanted: list[tuple[Point, Point, str, str, bool]] = []

        def note(name: str, at: Floats, side: Point, text: str, ink: str) -> None:
            self._mark(name, at, 9)
            labels.keep_clear(at[0], at[1], px(6))
            wanted.append(((at[0], at[1]), side, text, ink, name == "estimate"))

        if centre is not None:
            canvas.dot(centre[0], centre[1], px(5), colours.accent, colours.card)
            note("estimate", centre, (0, 1), "estimate", colours.accent)
        if plane.ellipse and plane.ellipse.drawn is not None and plane.scores is not None:
            at = lens.of_theta(self._glided("drawn", plane.ellipse.drawn))
            canvas.shape(_polygon(at + px(7) * CIRCLE[::18]), colours.card, colours.accent, 1, 2)
            note("draw", at, (1, 0), "draw", colours.accent)
        if plane.theta is not None:
            at, turns = lens.of_theta(plane.theta), pi * np.arange(10) / 5
            spokes = px(8) * np.tile([1, 0.42], 5)[:, None]
            star = spokes * np.column_stack([np.sin(turns), -np.cos(turns)])
            canvas.shape(_polygon(at + star), colours.text)
            note("theta", at, (0, -1), "true θ", colours.text)
        return wanted

    def draw_bars(self, area: QRectF) -> None:
        """In the arms' order, or with too many arms for that, the highest."""
        canvas, plane, colours, px = self.canvas, self.plane, theme.colours, theme.px
        canvas.text(area.left(), area.top() + px(8), plane.heading, 13, None, 0, True, area.width())
        count, top, leaders = len(plane.vectors), area.top() + px(24), plane.leaders()
        scores = np.zeros(count) if plane.scores is None else plane.scores
        room = max(1, min(MOST_NAMED, int((area.bottom() - top) / px(19))))
        arms = list(range(count))
        if count > room:
            arms = np.argsort(-scores, kind="stable")[: max(1, room - 1)].tolist()
        pitch = min(px(33), (area.bottom() - top) / (len(arms) + (count > room)))
        names = [plane.scenario.bandit.name(arm) for arm in arms]
        figures = ["?" if plane.scores is None else _figure(scores[arm], scores) for arm in arms]
        named = min(0.4 * area.width(), max(theme.width(name, 13, True) for name in names) + 1)
        right = area.right() - max(theme.width(figure, 13, True) for figure in figures) - px(7)
        ends = np.array(widened(min(0, scores[arms].min()), max(0, scores[arms].max())))
        low, high = self._glided("bars", ends).tolist()
        x = Scale(low, high, area.left() + named + px(8), right)
        for row, (arm, name, figure) in enumerate(zip(arms, names, figures, strict=True)):
            y, thick, leads = top + (row + 0.5) * pitch, 0.58 * pitch, arm in leaders
            end = x.inside(self.glide(("bar", arm), scores[arm]) if count <= room else scores[arm])
            bar = QRectF(min(x(0), end), y - thick / 2, max(px(1), abs(end - x(0))), thick)
            ink = arm_colour(arm) if leads else blend(colours.card, arm_colour(arm), 0.45)
            with self.part(f"arm {arm + 1}"):
                canvas.text(area.left() + named, y, name, 13, arm_ink(arm), RIGHT, True, named)
                canvas.box(bar, ink, min(px(4), bar.width() / 2))
                used = canvas.text(bar.right() + px(6), y, figure, 13, bold=leads)
            self.bars[arm] = QRectF(area.left(), y - pitch / 2, area.width(), pitch)
            self.marks[f"arm {arm + 1} bar"] = bar.adjusted(0, 0, px(6) + used, 0)
        if count > len(arms):
            y, rest = top + (len(arms) + 0.5) * pitch, f"and {count - len(arms):,} more"
            canvas.text(area.left(), y, rest, 12, colours.muted, room=area.width())


def _figure(score: float, scores: Floats) -> str:
    size = float(np.abs(scores).max())
    return fixed(score, 2) if 0.1 <= size < 1000 or size == 0 else short(score, 3)


def _around(at: Floats | Point, reach: float) -> QRectF:
    return QRectF(at[0] - reach, at[1] - reach, 2 * reach, 2 * reach)


def _polygon(points: Floats) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points.tolist()])


def _outline(shape: Floats, lens: Lens) -> Floats:
    """In pixels from the centre. An axis far longer than the picture is cut, or Qt would crawl."""
    squares, axes = np.linalg.eigh(shape)
    reaches = np.sqrt(np.maximum(squares, 0)) * lens.factor * lens.unit
    reaches = np.minimum(reaches, 8 * max(lens.area.width(), lens.area.height()))
    return np.asarray(CIRCLE @ (axes * reaches) @ axes.T * (1, -1))


def _inside(points: Floats, area: QRectF) -> Floats:
    x, y = points.T
    return np.asarray(
        (area.left() < x) & (x < area.right()) & (area.top() < y) & (y < area.bottom())
    )


def _lower_right(outline: Floats, area: QRectF) -> Floats:
    """A callout's arrow to this point passes below the bars."""
    return np.asarray(
        outline[np.argmax(np.where(_inside(outline, area), outline @ (2, 1), -np.inf))]
    )


def _draw_arrow(canvas: Canvas, start: Point, tip: Point, ink: str, width: float) -> None:
    length = hypot(tip[0] - start[0], tip[1] - start[1])
    if length < theme.px(3):
        canvas.dot(*tip, theme.px(5), None, ink)
        return
    angle, head = atan2(tip[1] - start[1], tip[0] - start[0]), min(theme.px(7 + width), length)
    canvas.line(start, tip, ink, width)
    for side in (angle - 0.45, angle + 0.45):
        canvas.line(tip, (tip[0] - head * cos(side), tip[1] - head * sin(side)), ink, width)
