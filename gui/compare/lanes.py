"""A picture with a lane for each policy."""

from PySide6.QtCore import QRectF

from gui.compare.outcome import Outcome
from gui.plots.zoom import DIMMED
from gui.theme import theme
from gui.widgets.canvas import Canvas
from gui.widgets.picture import Picture


class Lanes(Picture):
    least = (220, 150)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.outcome: Outcome | None = None
        self.stale = False

    def show_outcome(self, outcome: Outcome | None, stale: bool) -> None:
        self.outcome, self.stale = outcome, stale
        self.update()

    def lanes(self, area: QRectF) -> list[QRectF]:
        """Between a line of heading above and an axis or a key below."""
        count = len(self.outcome.results) if self.outcome else 0
        body = area.adjusted(theme.px(6), theme.px(22), -theme.px(22), -theme.px(22))
        height = min(body.height() / max(1, count), theme.px(190))
        return [
            QRectF(body.left(), body.top() + i * height, body.width(), height) for i in range(count)
        ]

    def draw_outcome(self, canvas: Canvas, area: QRectF, outcome: Outcome) -> None:
        raise NotImplementedError

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        if self.outcome:
            canvas.painter.setOpacity(DIMMED if self.stale else 1)
            self.draw_outcome(canvas, area, self.outcome)
            canvas.painter.setOpacity(1)
