"""A plot that zooms with the wheel, pans with a drag, and shows everything on a double click."""

from contextlib import AbstractContextManager

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent

from gui.look.theme import colour, theme
from gui.plots.narration import plot_parts
from gui.plots.plot import Plot, Range
from gui.widgets.canvas import Canvas
from gui.widgets.picture import zoom_for
from gui.widgets.reading import Part, Readable

DIMMED = 0.35
USUAL_SIZE = (680, 400)


class ZoomView(Readable, pg.GraphicsView):
    """pyqtgraph's view box turns the mouse into ranges. The plot paints itself, as in an export."""

    def __init__(self, name: str) -> None:
        super().__init__(background=None)  # type: ignore[call-arg]
        self.plot, self.dimmed = Plot(), False
        self.enlarged = False  # it fills the screen
        self._zoomed = False
        self._hover: QPointF | None = None
        self._box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        self._box.disableAutoRange()
        self._box.sigRangeChangedManually.connect(self._moved)
        self.addItem(self._box)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

    def parts(self) -> list[Part]:
        return plot_parts(self.plot)

    def event(self, event: QEvent) -> bool:
        return self.reads(event) or bool(super().event(event))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(240), theme.px(150))

    @property
    def ranges(self) -> tuple[Range, Range] | None:
        across, up = self._box.viewRange()
        return (tuple(across), tuple(up)) if self._zoomed else None

    def show_plot(self, plot: Plot, dimmed: bool = False) -> None:
        """A zoom lasts for as long as the axes mean the same."""
        old, self.plot, self.dimmed = self.plot, plot, dimmed
        same = all(
            getattr(old, key) == getattr(plot, key)
            for key in ("x_range", "log_x", "log_y", "x_name")
        )
        self._zoomed = self._zoomed and same and old.y_name[:12] == plot.y_name[:12]
        self._fit()

    def reset_zoom(self) -> None:
        self._zoomed = False
        self._fit()

    def zoom(self, factor: float) -> None:
        """About the lower left corner, so that the first rounds stay in sight."""
        across, up = self._box.viewRange()
        self._box.scaleBy((factor, factor), QPointF(across[0], up[0]))
        self._moved()

    def _type_size(self) -> AbstractContextManager[None]:
        factor = zoom_for(self.size(), USUAL_SIZE) if self.enlarged else 1
        return theme.using(theme.colours, theme.scale * factor)

    def _fit(self) -> None:
        with self._type_size():
            self._box.setGeometry(self.plot.frame(QRectF(self.rect())))
        (left, right), (low, high) = self.plot.ranges
        height = high - low
        self._box.setLimits(
            xMin=left,
            xMax=right,
            yMin=low - height,
            yMax=high + height,
            minXRange=(right - left) / 1e6,
            minYRange=height / 1e6,
        )
        if not self._zoomed:
            self._box.setRange(xRange=(left, right), yRange=(low, high))
        self.viewport().update()

    def _moved(self) -> None:
        self._zoomed = True
        self.viewport().update()

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        self.plot.draw(canvas, area, self.ranges)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.scene().prepareForPaint()
        area = QRectF(self.rect())
        with self._type_size(), QPainter(self.viewport()) as painter:
            painter.fillRect(area, colour(theme.colours.card))
            canvas = Canvas(painter)
            self.draw(canvas, area)
            if self.dimmed:
                painter.fillRect(area, colour(theme.colours.card, 1 - DIMMED))
            elif self._hover is not None:
                self.plot.draw_read_out(canvas, area, self.ranges, self._hover)
            self.draw_focus(canvas, area)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if "_box" in vars(self):  # pyqtgraph resizes during its own construction
            self._fit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._hover = event.position()
        self.viewport().update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.reset_zoom()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover = None
        self.viewport().update()
