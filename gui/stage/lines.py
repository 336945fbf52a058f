"""A line plot on the stage: thick lines, each named at its end."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gui.plots.axes import Scale
from gui.plots.ends import spread_out
from gui.plots.plot import Line, Plot
from gui.plots.strokes import band, draw_paths, stroke, thinned
from gui.stage.axes import FOOT, Y_SPACING, draw_x_axis, draw_y_axis
from gui.stage.canvas import SMALL, StageCanvas, width_of, wrapped
from model.arrays import Floats
from model.notation import percent

LINE = 34  # of a label
Ranges = tuple[tuple[float, float], tuple[float, float]]


def draw_curve(
    canvas: StageCanvas, x: Floats, y: Floats, ink: str, width: float = 6, dashed: bool = False
) -> None:
    x, y = thinned(x, y)
    if len(x) > 60 and np.abs(np.diff(y, 2)).sum() > 0.5 * (x[-1] - x[0]):
        stroke(canvas, x, y, ink, min(width, 3))  # a jagged line is clearer thin
        return
    every = max(1, len(x) // 160)
    path = np.append(x[::every], x[-1]), np.append(y[::every], y[-1])
    draw_paths(canvas, [path], ink, width, (3, 2) if dashed else ())


def draw_lines(
    canvas: StageCanvas,
    area: QRectF,
    plot: Plot,
    names: Sequence[str],
    ranges: Ranges | None = None,
    figures: Sequence[str] | None = None,
) -> tuple[Scale, Scale]:
    """`names` are the lines' targets. Under each label goes a figure, or else its last value."""
    across, up = ranges or plot.ranges
    figures = figures or [plot.show(line.y[-1]) if len(line.y) else "" for line in plot.lines]
    widest = max(
        [
            96 if any(figures) or any(line.label for line in plot.lines) else 20,
            *(width_of(line.label, 30, True) for line in plot.lines),
        ]
    )
    right = area.right() - min(widest + 22, 0.34 * area.width())
    low, high = (canvas.glide(("range", side, plot.log_y), end) for side, end in enumerate(up))
    y = Scale(low, high, area.bottom() - FOOT, area.top() + 66, plot.log_y)
    show = percent if plot.in_percent else None
    ticks = (show(value) if show else text for value, text in y.ticks(Y_SPACING))
    left = area.left() + 18 + max([64, *(width_of(text, SMALL) for text in ticks)])
    x = Scale(*across, left, right, plot.log_x)
    canvas.text(area.left(), area.top() + 18, plot.y_name, 30, bold=True, room=area.width())
    draw_y_axis(canvas, y, left, right, show)
    draw_x_axis(canvas, x, y.start, plot.x_name, plot.whole_x)
    drawn = [each for each in zip(plot.lines, names, figures, strict=True) if len(each[0].x)]
    canvas.painter.save()
    canvas.painter.setClipRect(
        QRectF(left - 14, y.end - 14, right - left + 28, y.start - y.end + 28)
    )
    for line, name, _ in sorted(drawn, key=lambda each: canvas.lit(each[1])):
        with canvas.part(name):
            _draw_line(canvas, line, x, y)
    canvas.painter.restore()
    _label_ends(canvas, QRectF(right + 22, y.end, area.right() - right - 22, 0), x, y, drawn)
    return x, y


def _draw_line(canvas: StageCanvas, line: Line, x: Scale, y: Scale) -> None:
    part = slice(int(np.searchsorted(line.x, 0, "right")) if x.log else 0, None)
    across, up = x(line.x[part]), y(line.y[part])
    if line.band and len(across) > 1:
        band(canvas, across, y(line.band[0][part]), y(line.band[1][part]), line.ink)
    if len(across) > 1:
        draw_curve(canvas, across, up, line.ink, 4 if line.aside else 6, line.aside)
    if line.dots or len(across) == 1:
        for point in zip(across, up, strict=True):
            canvas.dot(*point, 9, line.ink)


def _broken(label: str, room: float) -> list[str]:
    """Into lines: at a space, but not around “=”, or else at a word's last hyphen."""
    words = [
        word if width_of(word, SMALL, True) <= room else "- ".join(word.rsplit("-", 1))
        for word in label.replace(" = ", "\N{NBSP}=\N{NBSP}").split(" ")
    ]
    lines = wrapped(" ".join(words), room)
    return [line.replace("\N{NBSP}", " ") for line in lines] or [""]


def _label_ends(
    canvas: StageCanvas, margin: QRectF, x: Scale, y: Scale, drawn: list[tuple[Line, str, str]]
) -> None:
    drawn = sorted(drawn, key=lambda each: -each[0].y[-1])
    room = (y.start - y.end + 40) / max(1, len(drawn))
    most = max(1, int(room // LINE))  # a figure is given up before any of a name
    names = [_broken(line.label, margin.width()) for line, _, _ in drawn]
    texts = [
        [*name[: most - 1], " ".join(name[most - 1 :])] if len(name) >= most else [*name, figure]
        for name, (_, _, figure) in zip(names, drawn, strict=True)
    ]
    tallest = max([2, *map(len, texts)])
    levels = [y.inside(line.y[-1]) for line, _, _ in drawn]
    places = spread_out(levels, min(LINE * tallest + 8, room), y.end, y.start - LINE * tallest / 2)
    for (line, name, figure), own, level, place in zip(drawn, texts, levels, places, strict=True):
        # A line that has not reached the margin yet takes its label along.
        left, own, width = min(margin.left(), x(line.x[-1]) + 22), own if own[-1] else own[:-1], 0.0
        with canvas.part(name):
            if not line.aside and not line.dots:
                canvas.dot(x(line.x[-1]), level, 9, line.ink)
            for row, text in enumerate(own):
                at, room = place + LINE * (row - (len(own) - 1) / 2), margin.right() - left + 1
                used = canvas.text(left, at, text, 30, line.ink, 0, text != figure, room)
                width = max(width, used)
        canvas.target(name, QRectF(left, place - LINE, width, 2 * LINE))


def point_on(line: Line, at: float, x: Scale, y: Scale) -> QPointF:
    return QPointF(x.inside(at), y.inside(float(np.interp(at, line.x, line.y))))
