"""A few verbs over QPainter, in the theme's fonts, for a screen, an SVG or a PDF alike."""

import math
import re
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPainterPath, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QWidget

from gui.look.theme import colour, font, text_width, theme

Place = tuple[int, int, int, int]  # left, top, width and height
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
_WRAPPED = Qt.TextFlag.TextWordWrap.value
_ANTIALIASING, _RASTER = QPainter.RenderHint.Antialiasing, QPaintEngine.Type.Raster
_needs_shaping = re.compile(r"[^ -\u02ff\u0370-\u03ff\u2010-\u2027\u2070-\u22ff]").search
_has_three_digits = re.compile(r"\d\D*\d\D*\d").search


@lru_cache(maxsize=512)
def pen(name: str, width: float, dashes: tuple[float, ...] = (), opacity: float = 1.0) -> QPen:
    made = QPen(colour(name, opacity), width)
    made.setCapStyle(Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.RoundCap)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashes:
        made.setDashPattern(list(dashes))
    return made


def fitted(text: str, room: float, size: float, bold: bool = False) -> tuple[str, float, float]:
    """The text made to fit, first by shrinking a little and then by cutting; its size and width."""
    width = theme.width(text, size, bold)
    if width > room:
        size = max(min(size, 10), int(size * room / width))
        width = theme.width(text, size, bold)
    if width > room + 1:
        text = theme.metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideRight, room + 1)
        width = theme.width(text, size, bold)
    return text, size, width


class _Pixmaps:
    """Parts of pictures that recur. When it is full, those that are no longer used are dropped."""

    MOST_BYTES = 32_000_000  # of each of the two

    def __init__(self) -> None:
        self._new: dict[Hashable, QPixmap] = {}
        self._old: dict[Hashable, QPixmap] = {}
        self._bytes = 0

    def get(self, key: Hashable) -> QPixmap | None:
        pixmap = self._new.get(key)
        if pixmap is None and (pixmap := self._old.pop(key, None)) is not None:
            self._keep(key, pixmap)
        return pixmap

    def _keep(self, key: Hashable, pixmap: QPixmap) -> None:
        if self._bytes > self.MOST_BYTES:
            self._old, self._new, self._bytes = self._new, {}, 0
        self._bytes += 4 * pixmap.width() * pixmap.height() + 4000  # Qt's own overhead
        self._new[key] = pixmap

    def blank(self, key: Hashable, width: float, height: float, ratio: float) -> QPixmap:
        pixmap = QPixmap(math.ceil(width * ratio), math.ceil(height * ratio))
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        self._keep(key, pixmap)
        return pixmap


_pixmaps = _Pixmaps()


def _phrase(text: str, pixels: int, bold: bool, ink: str, ratio: float) -> QPixmap:
    """Words and small numbers recur in every frame, and copying is cheaper than setting type."""
    key = text, pixels, bold, ink, ratio
    if (pixmap := _pixmaps.get(key)) is None:
        pixmap = _pixmaps.blank(key, text_width(text, pixels, bold) + pixels, 2 * pixels, ratio)
        with QPainter(pixmap) as painter:
            painter.setFont(font(pixels, bold))
            painter.setPen(colour(ink))
            painter.drawText(pixels // 2, 3 * pixels // 2, text)
    return pixmap


class Canvas:
    """Font sizes and pen widths are scaled by the theme. Coordinates and radii are not."""

    def __init__(self, painter: QPainter, zoom: float = 1) -> None:
        self.painter = painter
        painter.setRenderHint(_ANTIALIASING)
        self.has_pixels = painter.paintEngine().type() == _RASTER
        self.is_raster = self.has_pixels and zoom == 1
        device = painter.device()
        self.ratio = device.devicePixelRatioF()
        self._on_screen = isinstance(device, QWidget) and zoom == 1
        if zoom != 1:  # cached pixels would blur, so it is painted as vectors
            painter.scale(zoom, zoom)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 14,
        ink: str | None = None,
        align: float = LEFT,
        bold: bool = False,
        room: float = 1e9,
    ) -> float:
        """One line, centred on y. Returns its width."""
        if not text:
            return 0
        pixels = round(size * theme.scale) or 1
        width = text_width(text, pixels, bold)
        if width > room:
            text, size, width = fitted(text, room, size, bold)
            pixels = round(size * theme.scale) or 1
        left, base = int(x - align * width + 0.5), int(y + 0.36 * pixels + 0.5)
        painter, ink = self.painter, ink or theme.colours.text
        if self._on_screen and width < 500 and not _has_three_digits(text):
            phrase = _phrase(text, pixels, bold, ink, self.ratio)
            painter.drawPixmap(left - pixels // 2, base - 3 * pixels // 2, phrase)
        else:
            painter.setFont(font(pixels, bold, _needs_shaping(text) is not None))
            painter.setPen(colour(ink))
            painter.drawText(left, base, text)
        return width

    def stamp(self, place: Place, draw: Callable[..., None], *arguments: Hashable) -> None:
        """Paint draw(canvas, *arguments) from the place's corner. On screen it is cached."""
        left, top, width, height = place
        if self.is_raster:
            key = width, height, theme.colours.card, theme.scale, self.ratio, draw, arguments
            if (pixmap := _pixmaps.get(key)) is None:
                pixmap = _pixmaps.blank(key, width, height, self.ratio)
                with QPainter(pixmap) as painter:
                    draw(Canvas(painter), *arguments)
            self.painter.drawPixmap(left, top, pixmap)
        else:
            self.painter.translate(left, top)
            draw(self, *arguments)
            self.painter.translate(-left, -top)

    def marker(
        self, x: float, y: float, reach: int, draw: Callable[..., None], *arguments: Hashable
    ) -> None:
        """A stamp that is painted around its centre, at the nearest pixel to (x, y)."""
        if abs(x) + abs(y) > 1e6:  # far out of sight, where Qt's whole numbers would overflow
            return
        place = int(x + 0.5) - reach, int(y + 0.5) - reach, 2 * reach, 2 * reach
        self.stamp(place, draw, reach, reach, *arguments)

    def paragraph(
        self,
        area: QRectF,
        text: str,
        size: float = 14,
        ink: str | None = None,
        centred: bool = False,
    ) -> None:
        """Wrapped text, shrunk if it would overflow."""
        flags = (
            _WRAPPED
            | (Qt.AlignmentFlag.AlignCenter if centred else Qt.AlignmentFlag.AlignVCenter).value
        )
        while (
            size > 10
            and theme.metrics(size).boundingRect(area, flags, text).height() > area.height()
        ):
            size -= 1
        self.painter.setFont(theme.font(size))
        self.painter.setPen(colour(ink or theme.colours.text))
        self.painter.drawText(area, flags, text)

    def line(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        ink: str,
        width: float = 1,
        dashes: tuple[float, ...] = (),
    ) -> None:
        self.painter.setPen(pen(ink, width * theme.scale, dashes))
        self.painter.drawLine(QLineF(*start, *end))

    def rule(self, left: float, right: float, y: float, ink: str) -> None:
        """A crisp horizontal hairline."""
        self.fill(left, round(y), right, round(y) + max(1, theme.px(0.8)), ink)

    def fill(
        self, left: float, top: float, right: float, bottom: float, ink: str, opacity: float = 1.0
    ) -> None:
        """A rectangle on whole pixels, which is far cheaper than a `box`."""
        x, y = int(left + 0.5), int(top + 0.5)
        width, height = int(right + 0.5) - x, int(bottom + 0.5) - y
        self.painter.fillRect(x, y, width, height, colour(ink, opacity))

    def _use(self, fill: str | None, outline: str | None, opacity: float, width: float) -> None:
        self.painter.setPen(pen(outline, width * theme.scale) if outline else _NO_PEN)
        self.painter.setBrush(colour(fill, opacity) if fill else _NO_BRUSH)

    def box(
        self,
        area: QRectF,
        fill: str | None,
        radius: float = 0,
        outline: str | None = None,
        opacity: float = 1.0,
        width: float = 1,
    ) -> None:
        self._use(fill, outline, opacity, width)
        self.painter.drawRoundedRect(area, radius, radius)

    def tile(
        self,
        place: Place,
        fill: str,
        radius: float,
        outline: str | None = None,
        opacity: float = 1.0,
    ) -> None:
        """A small `box` of a kind that comes up again and again."""
        self.stamp(place, _draw_tile, place[2], place[3], fill, radius, outline, opacity)

    def dot(
        self, x: float, y: float, radius: float, fill: str | None, outline: str | None = None
    ) -> None:
        self._use(fill, outline, 1.0, 1.5)
        self.painter.drawEllipse(QPointF(x, y), radius, radius)

    def shape(
        self,
        shape: QPainterPath | QPolygonF | Sequence[tuple[float, float]],
        fill: str | None,
        outline: str | None = None,
        opacity: float = 1.0,
        width: float = 1,
    ) -> None:
        self._use(fill, outline, opacity, width)
        if isinstance(shape, QPainterPath):
            self.painter.drawPath(shape)
        elif isinstance(shape, QPolygonF):
            self.painter.drawPolygon(shape)
        else:
            self.painter.drawPolygon(QPolygonF([QPointF(*point) for point in shape]))


def _draw_tile(
    canvas: Canvas,
    width: int,
    height: int,
    fill: str,
    radius: float,
    outline: str | None,
    opacity: float,
) -> None:
    inset = theme.scale / 2 if outline else 0
    area = QRectF(inset, inset, width - 2 * inset, height - 2 * inset)
    canvas.box(area, fill, radius, outline, opacity)
