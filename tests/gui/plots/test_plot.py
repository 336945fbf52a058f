"""Where a plot draws things, read against its own tick labels."""

from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from gui.look.theme import theme
from gui.plots.plot import Line, Plot
from gui.plots.strokes import draw_paths, polygon, thinned
from gui.widgets.canvas import Canvas, pen
from tests.gui.drawing import drawn

pytestmark = pytest.mark.usefixtures("qapp")
AREA = QRectF(0, 0, 800, 500)
X = np.array([0.0, 40, 100])
Y = np.array([0.0, 30, 20])


def test_a_line_passes_through_its_points():
    seen = drawn(Plot([Line("A", X, Y, 0)]), AREA)
    [line] = seen.marks("line", theme.policy(0))
    assert seen.axis("x", "0", "100")(line.x) == pytest.approx(X, abs=0.1)
    assert seen.axis("y", "0", "30")(line.y) == pytest.approx(Y, abs=0.1)


def test_a_band_reaches_its_bounds():
    seen = drawn(Plot([Line("A", X, Y, 0, band=(Y - 5, Y + 10))]), AREA)
    [band] = seen.marks("shape", theme.policy(0))
    assert seen.axis("y", "0", "30")(band.y) == pytest.approx([*Y + 10, *Y[::-1] - 5], abs=0.1)


def test_logarithmic_axes_put_points_by_their_ticks():
    x, y = np.array([1.0, 30, 1000]), np.array([1.0, 7, 100])
    seen = drawn(Plot([Line("A", x, y, 0)], log_x=True, log_y=True), AREA)
    [line] = seen.marks("line", theme.policy(0))
    assert seen.axis("x", "1", "1,000", log=True)(line.x) == pytest.approx(x, rel=0.01)
    assert seen.axis("y", "1", "100", log=True)(line.y) == pytest.approx(y, rel=0.01)


def test_each_grid_line_runs_through_its_label():
    seen = drawn(Plot([Line("A", X, Y, 0)]), AREA)
    heights = [rule.y[0] for rule in seen.marks("box", theme.colours.grid)]
    assert seen.axis("y", "0", "30")(np.array(heights)) == pytest.approx(range(0, 31, 5), abs=0.1)


def test_a_label_stands_at_the_end_of_its_line():
    seen = drawn(Plot([Line("A", X, Y, 0), Line("B", X, Y / 2, 1)]), AREA)
    up = seen.axis("y", "0", "30")
    assert [up(seen.find(text).y) for text in ("A: 20.0", "B: 10.0")] == pytest.approx([20, 10])


def test_labels_of_lines_that_end_together_do_not_overlap():
    seen = drawn(Plot([Line("A", X, Y, 0), Line("B", X, Y, 1)]), AREA)
    assert not seen.find("A").box.intersects(seen.find("B").box)


def test_the_starred_point_is_ringed():
    seen = drawn(Plot([Line("A", X, Y, 0, dots=True, starred=1)]), AREA)
    [ring] = seen.marks("dot", outline=theme.policy(0))
    place = seen.axis("x", "0", "100")(ring.x[0]), seen.axis("y", "0", "30")(ring.y[0])
    assert place == pytest.approx((40, 30), abs=0.1)


def test_a_zoomed_line_keeps_its_values():
    plot = Plot([Line("A", X, Y, 0)])
    zoomed = SimpleNamespace(draw=partial(plot.draw, view=((20, 50), (10, 40))))
    seen = drawn(zoomed, AREA)
    [line] = seen.marks("line", theme.policy(0))
    assert seen.axis("x", "20", "50")(line.x[1]) == pytest.approx(40, abs=0.1)
    assert seen.axis("y", "10", "40")(line.y[1]) == pytest.approx(30, abs=0.1)


def test_the_read_out_marks_the_nearest_point_of_whichever_line_is_there():
    plot = Plot([Line("A", X[:2], Y[:2], 0), Line("B", X[1:], Y[1:], 1)])

    def draw(canvas, area):
        plot.draw(canvas, area)
        plot.draw_read_out(canvas, area, None, plot.frame(area).bottomRight() - QPointF(9, 9))

    seen = drawn(SimpleNamespace(draw=draw), AREA)
    [dot] = seen.marks("dot")
    assert (
        seen.axis("y", "0", "30")(dot.y[0]) == pytest.approx(20) and "round t = 100" in seen.texts
    )


def test_the_pieces_of_the_screen_light_the_pixels_of_the_curve():
    x = np.linspace(0, 100, 2000)
    plot, image = Plot([Line("A", x, 0.3 * x, 0)]), QImage(800, 500, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        plot.draw(Canvas(painter), AREA)
    seen = drawn(plot, AREA)
    darkest = min(range(30, 450), key=lambda row: image.pixelColor(400, row).lightness())
    expected = 0.3 * seen.axis("x", "0", "100")(400)
    assert seen.axis("y", "0", "30")(darkest) == pytest.approx(expected, abs=0.2)


@pytest.mark.parametrize("dashes, opacity", [((), 1), ((3, 2), 1), ((), 0.4)])
def test_a_line_in_pieces_looks_like_one_that_is_drawn_whole(dashes, opacity):
    x = np.linspace(10, 290, 60)
    y = 50 + 30 * np.sin(x / 30) + 12 * (np.arange(60) == 40)

    def pixels(draw):
        image = QImage(600, 200, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(2)
        image.fill(theme.colours.card)
        with QPainter(image) as painter:
            painter.setOpacity(opacity)
            draw(Canvas(painter))
        return np.frombuffer(image.constBits(), np.uint8).astype(int)

    def whole(canvas):
        canvas.painter.setPen(pen("#000000", 5, dashes))
        canvas.painter.drawPolyline(polygon(x, y))

    pieces = pixels(lambda canvas: draw_paths(canvas, [(x, y)], "#000000", 5, dashes))
    assert np.abs(pieces - pixels(whole)).sum() < 0.04 * (255 - pixels(whole)).sum()


def test_thinning_a_curve_keeps_a_spike():
    x, y = np.linspace(0, 500, 10_000), np.zeros(10_000)
    y[10], y[7000] = 90, -40
    across, up = thinned(x, y)
    assert (up.min(), up.max()) == (-40, 90) and len(across) < 600
