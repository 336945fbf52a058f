"""What the stage draws with. Its page is always 1,080 lines tall, whatever it is shown on."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from math import atan2, ceil, cos, inf, sin
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from gui.look.theme import colour, font, text_width, theme
from gui.widgets.canvas import LEFT, Canvas
from gui.widgets.motion import SECONDS, Motion
from gui.widgets.text_layout import HALL, Layout, Span, lay_out
from model.lessons.text import as_typed

SMALL, BODY, LARGE = HALL, 32, 40  # sizes of text; none is smaller than SMALL
DIMMED = 0.42
BORROWED = 2.35  # the theme's scale for a drawing of Play's, which makes its size 12 SMALL
Change = Mapping[str, Any]  # new values of settings; or “pull”, an arm; or “version” or “leaf”


@dataclass(frozen=True)
class Writing:
    """Some text as it was drawn, for `faults.py` to look over."""

    text: str
    box: QRectF
    size: float
    cut: bool = False
    is_prose: bool = False  # lesson text, with its formulas still in LaTeX


@dataclass(frozen=True)
class Handle:
    box: QRectF
    change: Callable[[QPointF], Change]
    drags: bool


def _draw_layout(canvas: Canvas, text: str, notation: str, *how: Any) -> None:
    width, size, bold, ink, first, last = how
    layout = lay_out(text, notation, width, size, bold)
    pieces = tuple(piece for piece in layout.pieces if first <= piece.box.center().y() <= last)
    replace(layout, pieces=pieces).paint(canvas.painter, 4, 4 - first, ink)


class StageCanvas(Canvas):
    """It also notes what can be pointed at, dragged or asked about, and dims all but the focus."""

    def __init__(self, painter: QPainter, zoom: float = 1.0, motion: Motion | None = None) -> None:
        super().__init__(painter)
        self.ratio *= zoom
        self.notation = "slides"
        self.focus: tuple[str, ...] = ()
        self.targets: dict[str, QRectF] = {}
        self.writings: list[Writing] = []
        self.handles: list[Handle] = []
        self.tips: list[tuple[QRectF, str]] = []
        self.leaf, self.leaves = 0, 1  # of words that go on: see `leaves.py`
        self._sight: Span = (-inf, inf)
        self._motion, self._opacity = motion, 1.0

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = BODY,
        ink: str | None = None,
        align: float = LEFT,
        bold: bool = False,
        room: float = 1e9,
    ) -> float:
        """One line, centred on y. To fit the room it shrinks as far as SMALL, and is then cut."""
        if not (text and self.sees(y)):
            return 0
        pixels = max(SMALL, theme.px(size))
        width = text_width(text, pixels, bold)
        if width > room:
            pixels = max(SMALL, int(pixels * room / width))
            width = text_width(text, pixels, bold)
        cut = width > room + 1
        if cut:
            metrics = theme.metrics(pixels / theme.scale, bold)
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
            width = text_width(text, pixels, bold)
        left = x - align * width
        self.painter.setFont(font(pixels, bold))
        self.painter.setPen(colour(ink or theme.colours.text))
        # Pale text on a dimmed shape is dim already, and would vanish if it faded too.
        self.painter.setOpacity(1 if ink in ("#ffffff", theme.colours.card) else self._opacity)
        self.painter.drawText(QPointF(left, y + 0.36 * pixels), text)
        self.painter.setOpacity(self._opacity)
        box = QRectF(left, y - 0.44 * pixels, width, 0.92 * pixels)
        self.writings.append(Writing(text, box, pixels, cut))
        return width

    def laid_out(self, text: str, width: float, size: float = BODY, bold: bool = False) -> Layout:
        return lay_out(text, self.notation, width, size, bold)

    def prose(
        self,
        left: float,
        top: float,
        width: float,
        text: str,
        size: float = BODY,
        ink: str | None = None,
        bold: bool = False,
    ) -> float:
        """Wrapped lesson text, which may have formulas. Returns its height."""
        layout = self.laid_out(text, width, size, bold)
        self.wrote(layout, top)
        if lines := [line for line in layout.lines if self.sees(top + sum(line) / 2)]:
            first, last = round(lines[0][0]), ceil(lines[-1][1])
            corner = round(left) - 4, round(top) + first - 4
            place = *corner, ceil(layout.width) + 8, last - first + 8
            how = int(width), size, bold, ink or theme.colours.text, first, last
            self.stamp(place, _draw_layout, text, self.notation, *how)
            box = QRectF(left, top + first + 0.2 * size, layout.width, last - first - 0.4 * size)
            self.writings.append(Writing(text, box, layout.smallest, is_prose=True))
        return layout.height

    def wrote(self, layout: Layout, top: float) -> None:
        """This and `keep_whole` are for the canvas that finds where leaves can end."""

    def keep_whole(self, box: QRectF) -> None:
        pass

    def paragraph(
        self,
        area: QRectF,
        text: str,
        size: float = 14,
        ink: str | None = None,
        centred: bool = False,
    ) -> None:
        """In a borrowed drawing, which would otherwise shrink it."""
        with theme.using(theme.colours, 1.0):
            self.prose(area.left(), area.top(), area.width(), as_typed(text), SMALL, ink)

    def sees(self, y: float) -> bool:
        return self._sight[0] <= y <= self._sight[1]

    @contextmanager
    def only_between(self, top: float, bottom: float) -> Iterator[None]:
        """What lies above or below is neither drawn nor noted."""
        self._sight = top, bottom
        self.painter.save()
        self.painter.setClipRect(QRectF(0, top, 10_000, bottom - top))
        try:
            yield
        finally:
            self._sight = -inf, inf
            self.painter.restore()

    def arrow(self, start: QPointF, end: QPointF, ink: str, width: float = 5) -> None:
        angle, head = atan2(end.y() - start.y(), end.x() - start.x()), 14 + 2 * width
        tip = end.x(), end.y()
        self.line((start.x(), start.y()), tip, ink, width)
        for side in (angle - 0.45, angle + 0.45):
            self.line(tip, (tip[0] - head * cos(side), tip[1] - head * sin(side)), ink, width)

    def glide(self, key: Hashable, value: float, seconds: float = SECONDS) -> float:
        """The value, or on screen where it has got to on its way there."""
        return self._motion.glide(key, float(value), seconds) if self._motion else float(value)

    def lit(self, name: str) -> bool:
        """Whether a callout is about this part, or about something in it."""
        return any(f"{each} ".startswith(f"{name} ") for each in self.focus)

    def dimmed(self, name: str) -> bool:
        """Callouts are about others of its kind, as “arm 2” is to “arm 1”, and not about it."""
        kind = name.rpartition(" ")[0]
        return bool(kind) and not self.lit(name) and self._any_within(kind)

    def _any_within(self, kind: str) -> bool:
        rests = (each[len(kind) + 1 :] for each in self.focus if each.startswith(f"{kind} "))
        return any(rest[:1].isdigit() for rest in rests)

    @contextmanager
    def part(self, *names: str) -> Iterator[None]:
        """What is drawn inside dims if any of these parts does."""
        before = self._opacity
        goal = DIMMED if any(map(self.dimmed, names)) else 1.0
        self._opacity = min(before, self.glide(("part", names), goal))
        self.painter.setOpacity(self._opacity)
        try:
            yield
        finally:
            self._opacity = before
            self.painter.setOpacity(before)

    def target(self, name: str, where: QRectF | QPointF) -> None:
        """A callout's arrow ends just short of it."""
        if isinstance(where, QPointF):
            where = QRectF(where.x() - 12, where.y() - 12, 24, 24)
        if self.sees(where.center().y()):
            self.targets[name] = where

    def on_click(self, box: QRectF, change: Change) -> None:
        self._add(Handle(box, lambda point: change, False))

    def on_drag(self, box: QRectF, change: Callable[[QPointF], Change]) -> None:
        self._add(Handle(box, change, True))

    def _add(self, handle: Handle) -> None:
        if self.sees(handle.box.center().y()):
            self.handles.append(handle)

    def tip(self, box: QRectF, text: str) -> None:
        self.tips.append((box, text))

    @contextmanager
    def borrowing(self) -> Iterator[None]:
        """For a drawing that is sized by the theme's scale, as those of Play and Compare are."""
        with theme.using(theme.colours, BORROWED):
            yield


def width_of(text: str, size: float = BODY, bold: bool = False) -> float:
    return text_width(text, round(size), bold)


@lru_cache(maxsize=256)
def wrapped(text: str, room: float) -> tuple[str, ...]:
    """Plain words, in lines that fit in the smallest bold type."""
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and width_of(f"{lines[-1]} {word}", SMALL, True) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)


@contextmanager
def shrunk(canvas: Canvas, area: QRectF, zoom: float) -> Iterator[tuple[StageCanvas, QRectF]]:
    """A stage within this area of an ordinary canvas, and its own area in its own units."""
    canvas.painter.save()
    canvas.painter.translate(area.topLeft())
    canvas.painter.scale(zoom, zoom)
    try:
        with theme.using(theme.colours, 1.0):
            yield StageCanvas(canvas.painter, zoom), QRectF(QPointF(), area.size() / zoom)
    finally:
        canvas.painter.restore()
