"""The lecturer's pen and spotlight. They work in the page's units, so they survive a resize."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QTransform

from gui.look.theme import colour, theme
from gui.plots.strokes import draw_paths
from gui.widgets.canvas import Canvas

PEN, SPOTLIGHT = "pen", "spotlight"
PEN_WIDTH, SPOT_RADIUS = 7, 190


class Tools:
    def __init__(self) -> None:
        self.held = ""  # PEN, SPOTLIGHT or neither
        self.strokes: list[list[tuple[float, float]]] = []
        self.spot: QPointF | None = None

    def press(self, point: QPointF) -> None:
        if self.held == PEN:
            self.strokes.append([(point.x(), point.y())])

    def move(self, point: QPointF, pressed: bool) -> None:
        self.spot = point
        if self.held == PEN and pressed and self.strokes:
            self.strokes[-1].append((point.x(), point.y()))

    def draw(self, painter: QPainter, screen: QRectF, to_screen: QTransform) -> None:
        canvas, zoom, ink = Canvas(painter), to_screen.m11(), theme.colours.error
        for stroke in self.strokes:
            x, y = (zoom * np.array(stroke) + (to_screen.dx(), to_screen.dy())).T
            draw_paths(canvas, [(x, y)], ink, PEN_WIDTH * zoom)
            for end in (0, -1):
                canvas.dot(x[end], y[end], PEN_WIDTH * zoom / 2, ink)
        if self.held == SPOTLIGHT:
            shade = QPainterPath()
            shade.addRect(screen)
            middle = screen.center() if self.spot is None else to_screen.map(self.spot)
            shade.addEllipse(middle, SPOT_RADIUS * zoom, SPOT_RADIUS * zoom)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.fillPath(shade, colour("#000000", 0.62))
