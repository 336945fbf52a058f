"""Every run as a dot. A click on one opens that run in Play."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent

from gui.compare.cloud import DotImage
from gui.compare.dots import describe_run
from gui.compare.lanes import Lanes
from gui.compare.outcome import Outcome
from gui.look.theme import colour, theme
from gui.plots.axes import Scale
from gui.plots.plot import kept_inside
from gui.widgets.canvas import CENTRE, LEFT, Canvas
from model.arrays import Counts, Floats

ROUND_DOTS = 100  # beyond this many, dots are painted as one image
CROSS, MOST_CROSSES = 3, 300  # for wrong answers
OPACITIES = (0, 130, 170, 200, 225, 240)  # by the number of dots on a pixel


class Spread(Lanes):
    opened = Signal(int, int)  # the policy's place and the run

    def __init__(self) -> None:
        super().__init__("Spread of the runs")
        self._hover: tuple[int, int] | None = None
        self.sheet: DotImage | None = None  # the size that clouds were last wanted at
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_outcome(self, outcome: Outcome | None, stale: bool) -> None:
        if outcome is not self.outcome:
            self._hover = None
        super().show_outcome(outcome, stale)

    def _scale(self, outcome: Outcome, lane: QRectF) -> Scale:
        return Scale(*outcome.spread.range, lane.left(), max(lane.right(), lane.left() + 1))

    def _body(self, lane: QRectF) -> QRectF:
        """Where the dots go: under the lane's name, or if it is too low for that, to its left."""
        if lane.height() > theme.px(36):
            return lane.adjusted(0, theme.px(18), 0, -theme.px(3))
        return lane.adjusted(0, 1, -min(theme.px(110), 0.36 * lane.width()), -theme.px(3))

    def dots(self, place: int, area: QRectF) -> tuple[Floats, Floats]:
        assert self.outcome is not None
        cloud, body = self.outcome.clouds[place], self._body(self.lanes(area)[place])
        across = body.left() + cloud.across * body.width()
        return across, body.top() + 2 + cloud.down * (body.height() - 4)

    def run_at(self, point: QPointF) -> tuple[int, int] | None:
        for place, lane in enumerate(self.lanes(self.area())):
            if lane.top() <= point.y() < lane.bottom() and not self.stale:
                across, up = self.dots(place, self.area())
                distances = np.hypot(across - point.x(), up - point.y())
                distances[self._crosses(place)] -= theme.px(CROSS + 2)  # they lie on top
                return place, int(np.argmin(distances))
        return None

    def _crosses(self, place: int) -> Counts:
        """The runs that are marked as wrong."""
        answers = self.outcome.results[place].answers if self.outcome else None
        return np.flatnonzero(answers.wrong_by_run if answers else ())[:MOST_CROSSES]

    def _draw_wrong(self, canvas: Canvas, area: QRectF, place: int) -> None:
        if len(runs := self._crosses(place)):
            (across, up), size = self.dots(place, area), theme.px(CROSS)
            for x, y in zip(across[runs].tolist(), up[runs].tolist(), strict=True):
                canvas.marker(x, y, size + theme.px(3), _draw_cross, size)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover = self.run_at(event.position())
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        found = self.run_at(event.position())
        if found and self.outcome and event.button() == Qt.MouseButton.LeftButton:
            self.opened.emit(self.outcome.results[found[0]].index, found[1])

    def draw_outcome(self, canvas: Canvas, area: QRectF, outcome: Outcome) -> None:
        colours, px, lanes = theme.colours, theme.px, self.lanes(area)
        x, foot = self._scale(outcome, self._body(lanes[0])), lanes[-1].bottom()
        dots = outcome.spread
        for value, text in x.ticks(px(28 if dots.of_arms else 56), dots.of_arms):
            canvas.fill(x(value), lanes[0].top(), x(value) + max(1, px(0.8)), foot, colours.grid)
            at = kept_inside(x(value), text, area)
            canvas.text(at, foot + px(11), text, 12, colours.muted, CENTRE)
        for place, (result, lane) in enumerate(zip(outcome.results, lanes, strict=True)):
            ink, body = theme.policy(result.index), self._body(lane)
            self._draw_dots(canvas, area, place, body, ink)
            self._draw_wrong(canvas, area, place)
            middle = body.center().y()
            if middles := dots.middles(result):
                _draw_middles(canvas, body, x(middles[0]), x(middles[1]))
            if body.top() > lane.top() + 1:
                self.label(canvas, lane, result, dots.figures(result))
            else:
                left = body.right() + px(10)
                canvas.text(left, middle, result.label, 11, ink, LEFT, True, area.right() - left)
        heading = dots.heading if canvas.painter.device() is self else dots.title
        if self._hover and canvas.painter.device() is self:
            (place, run), (across, up) = self._hover, self.dots(self._hover[0], area)
            canvas.dot(across[run], up[run], px(5), colours.card, colours.accent)
            heading = describe_run(outcome.scenario, outcome.results[place], run)
        canvas.text(area.left(), area.top() + px(9), heading, 12, colours.muted, room=area.width())

    def _draw_dots(self, canvas: Canvas, area: QRectF, place: int, body: QRectF, ink: str) -> None:
        assert self.outcome is not None
        if self.outcome.results[place].runs <= ROUND_DOTS:
            for point in zip(*self.dots(place, area), strict=True):
                canvas.dot(*point, theme.px(2.6), ink)
            return
        dot = max(2, theme.px(2.4))
        sheet = DotImage(int(body.width()) + dot, max(0, int(body.height()) - 4) + dot, dot)
        if canvas.painter.device() is self:
            self.sheet = sheet
        depths = self.outcome.clouds[place].depths(sheet)
        image = QImage(depths.data, *sheet[:2], sheet.width, QImage.Format.Format_Indexed8)
        image.setColorTable([colour(ink, opacity / 255).rgba() for opacity in OPACITIES])
        corner = round(body.left() - dot / 2), round(body.top() + 2 - dot / 2)
        ready = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        canvas.painter.drawImage(*corner, ready)


def _draw_cross(canvas: Canvas, x: float, y: float, size: int) -> None:
    for ink, width in ((theme.colours.card, 3.6), (theme.colours.error, 1.7)):
        for side in (-size, size):
            canvas.line((x - size, y - side), (x + size, y + side), ink, width)


def _draw_middles(canvas: Canvas, body: QRectF, mean: float, median: float) -> None:
    colours, size = theme.colours, theme.px(6)
    y, reach = body.center().y(), min(body.height() / 2, theme.px(16))
    for ink, width in ((colours.card, 4.5), (colours.text, 2)):
        canvas.line((median, y - reach), (median, y + reach), ink, width)
    corners = [(mean - size, y), (mean, y - size), (mean + size, y), (mean, y + size)]
    canvas.shape(corners, colours.card, colours.text, width=1.5)
