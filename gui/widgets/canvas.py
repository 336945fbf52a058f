"""A few verbs over QPainter, in the theme's fonts, for a screen, an SVG or a PDF alike."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from gui.theme import colour, theme

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
_WRAPPED = Qt.TextFlag.TextWordWrap.value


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
        text = theme.metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideRight, room + 1)
        width = theme.width(text, size, bold)
    return text, size, width


@lru_cache(maxsize=160)
def _stamped(
    width: int,
    height: int,
    look: tuple[str, float, float],
    draw: Callable[..., None],
    arguments: tuple[Hashable, ...],
) -> QPixmap:
    ratio = look[-1]
    pixmap = QPixmap(math.ceil(width * ratio), math.ceil(height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        draw(Canvas(painter), *arguments)
    return pixmap


class Canvas:
    """Font sizes and pen widths are scaled by the theme. Coordinates and radii are not."""

    def __init__(self, painter: QPainter) -> None:
        self.painter = painter
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster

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
        painter, width = self.painter, theme.width(text, size, bold)
        if width > room:
            text, size, width = fitted(text, room, size, bold)
        painter.setFont(theme.font(size, bold))
        painter.setPen(colour(ink or theme.colours.text))
        painter.drawText(QPointF(x - align * width, y + 0.36 * size * theme.scale), text)
        return width

    def stamp(self, area: QRect, draw: Callable[..., None], *arguments: Hashable) -> None:
        """Paint draw(canvas, *arguments) from the area's corner. On screen it is cached."""
        painter = self.painter
        if not self.is_raster:
            painter.translate(area.topLeft())
            draw(self, *arguments)
            painter.translate(-area.topLeft())
            return
        look = (theme.colours.card, theme.scale, painter.device().devicePixelRatioF())
        painter.drawPixmap(
            area.topLeft(), _stamped(area.width(), area.height(), look, draw, arguments)
        )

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
        self.painter.fillRect(
            QRectF(left, round(y), right - left, max(1, theme.px(0.8))), colour(ink)
        )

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
