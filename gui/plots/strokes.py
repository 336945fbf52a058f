"""Curves at a cost set by the pixels, however many points they have."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPolygonF

from gui.theme import theme
from gui.widgets.canvas import Canvas, pen
from model.engine.block import Floats

FAR = 20_000  # pixels; Qt's rasteriser is slow or wrong on points much further out


def polygon(x: Floats, y: Floats) -> QPolygonF:
    from pyqtgraph.functions import arrayToQPolygonF  # here, to keep it out of the first paint

    made: QPolygonF = arrayToQPolygonF(np.clip(x, -FAR, FAR), np.clip(y, -FAR, FAR))
    return made


def envelope(x: Floats, y: Floats, pixels: float) -> tuple[Floats, Floats, Floats]:
    """The least and the greatest y in each column of this width, so that no spike is lost."""
    starts = np.flatnonzero(np.diff(np.floor(x / pixels), prepend=-np.inf))
    starts = np.union1d(starts, [len(x) - 1])
    return x[starts], np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)


def thinned(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    if len(x) <= max(2, (x[-1] - x[0]) / 2):
        return x, y
    at, low, high = envelope(x, y, 2)
    middle = (low + high) / 2
    # Where the curve only rises or falls through a column, one point says it all.
    travel = np.abs(np.gradient(middle)) if len(middle) > 1 else 0
    rough = high - low > travel + 1
    first = y[np.searchsorted(x, at)]
    pairs = np.column_stack([np.where(rough, low, first), high])
    keep = np.column_stack([np.ones(len(at), bool), rough])
    return np.repeat(at, 2)[keep.ravel()], pairs[keep]


def stroke(
    canvas: Canvas, x: Floats, y: Floats, ink: str, width: float, dashes: tuple[float, ...] = ()
) -> None:
    """A wide antialiased pen is very slow on a jagged line, where a few hairlines look the same."""
    x, y = thinned(x, y)
    painter, points, width = canvas.painter, polygon(x, y), width * theme.scale
    jagged = np.abs(np.diff(y, 2)).sum() > 1.5 * (x[-1] - x[0]) and len(x) > 60
    dashes = () if jagged else dashes  # they would only turn to speckle
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if not canvas.is_raster or len(x) < 40:
        painter.setPen(pen(ink, width * (0.6 if jagged else 1), dashes))
        painter.drawPolyline(points)
        return
    ratio = painter.device().devicePixelRatioF()
    across = max(1, round(width * ratio * (0.7 if jagged else 1)))
    painter.setPen(pen(ink, 0, tuple(length * width * ratio for length in dashes)))
    reach = (across - 1) / 2
    ring = np.linspace(0, 2 * np.pi, 4 * (across - 1) or 1, endpoint=False) + np.pi / 4
    radius = reach * (1.2 if across == 2 else 1)
    offsets = [(radius * np.cos(angle), radius * np.sin(angle)) for angle in ring]
    for dx, dy in offsets + [(0, 0)] * (across > 2):
        painter.translate(dx / ratio, dy / ratio)
        painter.drawPolyline(points)
        painter.translate(-dx / ratio, -dy / ratio)


def band(canvas: Canvas, x: Floats, one: Floats, other: Floats, ink: str) -> None:
    at, top, _ = envelope(x, np.minimum(one, other), 3)
    _, _, bottom = envelope(x, np.maximum(one, other), 3)
    canvas.shape(polygon(np.append(at, at[::-1]), np.append(top, bottom[::-1])), ink, opacity=0.16)
