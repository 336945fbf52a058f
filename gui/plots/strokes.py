"""Curves at a cost set by the pixels, however many points they have."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import cast

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPen, QPolygonF
from shiboken6 import wrapInstance

from gui.look.theme import blend, colour, theme
from gui.widgets.canvas import Canvas, pen
from model.arrays import Counts, Floats

Points = NDArray[np.complex128]  # x + iy
FAR = 20_000  # pixels; Qt's rasteriser is slow or wrong on points much further out
THICK = 6.5  # screen pixels; in a wider line, a sharp corner needs rounding
MOST_CORNERS = 200  # with more, a line is a blur of noise, in which no one corner shows


@cache
def _maker() -> Callable[[Floats, Floats], QPolygonF]:
    from pyqtgraph.functions import arrayToQPolygonF  # here, to keep it out of the first paint

    return arrayToQPolygonF  # type: ignore[no-any-return]


def polygon(x: Floats, y: Floats) -> QPolygonF:
    return _maker()(*np.minimum(np.maximum((x, y), -FAR), FAR))


def column_starts(x: Floats, pixels: float) -> Counts:
    """The first point in each column of this width, and the last point of all."""
    edges = x[0] + pixels * np.arange(1, min(x[-1] - x[0], 2 * FAR) / pixels)
    if x[0] < -FAR:  # zoomed far in, the point before the plot may be a long way off
        edges += -FAR - x[0]
    starts = np.concatenate(((0,), x.searchsorted(edges), (len(x) - 1, len(x))))
    return starts[:-1][starts[:-1] < starts[1:]]


def thinned(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The least and the greatest y in each column of two pixels, so that no spike is lost."""
    if len(x) <= max(2, x[-1] - x[0]):
        return x, y
    starts = column_starts(x, 2)
    first, low, high = y[starts], np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)
    # Where the curve only rises or falls through a column, one point is enough.
    rough = high - low > np.abs(first - np.append(first[1:], first[-1])) + 1
    if not rough.any():
        return x[starts], first
    pairs = np.array([np.where(rough, low, first), high]).T
    keep = np.array([np.ones(len(starts), bool), rough]).T
    return x[starts].repeat(2)[keep.ravel()], pairs[keep]


def _dashed(points: Points, pattern: Floats) -> tuple[Points, Points]:
    """The starts and ends of the pieces that have ink. The pattern is in pixels."""
    along = np.append(0, np.abs(points[1:] - points[:-1]).cumsum())
    marks = np.tile(pattern, int(along[-1] / pattern.sum()) + 1).cumsum()
    cuts = np.sort(np.append(along, marks[marks < along[-1]]))
    inked, points = marks.searchsorted(cuts[:-1], "right") % 2 == 0, np.interp(cuts, along, points)
    return points[:-1][inked], points[1:][inked]


def _draw_pieces(canvas: Canvas, starts: Points, ends: Points, ink: str, width: float) -> None:
    """Those that meet are lengthened, to close the seam and to fill the outside of the bend."""
    kept = starts != ends
    starts, ends, painter = starts[kept], ends[kept], canvas.painter
    ways = (ends - starts) / np.abs(ends - starts)
    joined, bends = starts[1:] == ends[:-1], np.abs(ways[1:] - ways[:-1])
    sharp = joined & (bends > 0.6)
    if width * canvas.ratio > THICK and 0 < np.count_nonzero(sharp) <= MOST_CORNERS:
        corners, bends = starts[1:][sharp], bends * ~sharp
        painter.setPen(pen(ink, width))
        painter.drawPoints(_maker()(corners.real, corners.imag))
    reach = (0.4 / canvas.ratio + 0.18 * width * bends) * joined
    starts[1:] -= reach * ways[1:]
    ends[:-1] += reach * ways[:-1]
    if len(lines := np.column_stack([starts, ends])):  # laid out as Qt's own array of lines is
        painter.setPen(_flat_pen(ink, width))
        painter.drawLines(cast(QLineF, wrapInstance(lines.ctypes.data, QLineF)), len(lines))


def draw_paths(
    canvas: Canvas,
    paths: Sequence[tuple[Floats, Floats]],
    ink: str,
    width: float,
    dashes: tuple[float, ...] = (),
) -> None:
    """Lines through these x and y, so many pixels wide.

    Qt fills a wide line as one shape, in a time that grows as the square of its wiggles. So on a
    screen each straight piece goes alone, which is up to eighty times as fast.
    """
    painter = canvas.painter
    if not (canvas.has_pixels and paths):
        painter.setPen(pen(ink, width, dashes))
        for x, y in paths:
            painter.drawPolyline(polygon(x, y))
        return
    pieces = []
    for x, y in paths:
        points = np.minimum(np.maximum(x, -FAR), FAR) + 1j * np.minimum(np.maximum(y, -FAR), FAR)
        points = points[~np.isnan(points)]
        is_dashed = dashes and len(points) > 1
        pieces.append(
            _dashed(points, width * np.array(dashes)) if is_dashed else (points[:-1], points[1:])
        )
    starts, ends = (np.concatenate(each) for each in zip(*pieces, strict=True))
    # Pieces overlap, so ink that let the card show through would be darker at every joint.
    opacity = painter.opacity()
    painter.setOpacity(1)
    _draw_pieces(canvas, starts, ends, blend(theme.colours.card, ink, round(opacity, 2)), width)
    painter.setOpacity(opacity)


@lru_cache(maxsize=256)
def _flat_pen(ink: str, width: float) -> QPen:
    return QPen(colour(ink), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap)


def stroke(
    canvas: Canvas, x: Floats, y: Floats, ink: str, width: float, dashes: tuple[float, ...] = ()
) -> None:
    """A jagged line is clearer thin, and its dashes would only turn to speckle."""
    x, y = thinned(x, y)
    rises = y[1:] - y[:-1]
    if len(x) > 60 and np.abs(rises[1:] - rises[:-1]).sum() > 1.5 * (x[-1] - x[0]):
        width, dashes = 0.7 * width, ()
    draw_paths(canvas, [(x, y)], ink, width * theme.scale, dashes)


def band(canvas: Canvas, x: Floats, one: Floats, other: Floats, ink: str) -> None:
    if canvas.is_raster and np.abs(one - other).max() < 2 * theme.scale:
        return  # it would be narrower than the line drawn over it
    starts = column_starts(x, 4)
    top = np.minimum.reduceat(np.minimum(one, other), starts)
    bottom = np.maximum.reduceat(np.maximum(one, other), starts)
    at = x[starts]
    canvas.shape(polygon(np.append(at, at[::-1]), np.append(top, bottom[::-1])), ink, opacity=0.16)
