"""Small parts that the lessons, the contents and the exercises share."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QSizePolicy, QWidget

from gui.lessons.prose import wrapping_policy
from gui.look.theme import blend, theme
from gui.widgets.canvas import CENTRE, Canvas
from gui.widgets.controls import Button, discard, set_property
from gui.widgets.text_layout import Layout, lay_out
from model.lessons.text import spoken


def framed(layout: QLayout, name: str = "card") -> QFrame:
    """`name` is what the style sheet knows it by."""
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)


def draw_mark(canvas: Canvas, x: float, y: float, right: bool, ink: str) -> None:
    """A tick or a cross, so that colour is never the only sign."""
    unit = theme.scale
    tick, cross = ((-4, 0, -1, 3), (-1, 3, 4, -3)), ((-3, -3, 3, 3), (-3, 3, 3, -3))
    for x1, y1, x2, y2 in tick if right else cross:
        canvas.line((x + x1 * unit, y + y1 * unit), (x + x2 * unit, y + y2 * unit), ink, 2)


class Scroller(QScrollArea):
    """Scrolls up and down only, and shows what is behind it. Its bar lights up with the focus."""

    def __init__(self, name: str, inside: QWidget) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(inside)
        inside.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        self.verticalScrollBar().rangeChanged.connect(self._stop_tab_if_it_scrolls)

    def _stop_tab_if_it_scrolls(self, _: int, most: int) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if most else Qt.FocusPolicy.NoFocus)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent):
            set_property(self.verticalScrollBar(), "driven", event.gotFocus())
        return super().event(event)


def holding(layout: QLayout) -> QWidget:
    """A widget that takes the width it is given."""
    widget = QWidget()
    widget.setLayout(layout)
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return widget


class Option(Button):
    """A choice whose words wrap and may hold formulas. `right` is None until it is marked."""

    def __init__(self, letter: str, words: str, notation: str, size: float) -> None:
        super().__init__("")
        self.words, self._notation, self.type_size = words, notation, size
        self.letter = letter
        self.right: bool | None = None
        self.setAccessibleName(spoken(words, notation))
        self.setSizePolicy(wrapping_policy())

    def _laid_out(self, width: int) -> Layout:
        return lay_out(self.words, self._notation, width - theme.px(42), self.type_size)

    def heightForWidth(self, width: int) -> int:
        return round(self._laid_out(width).height) + theme.px(13)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px, layout = theme.colours, theme.px, self._laid_out(self.width())
        ink = {None: colours.faint, True: colours.good, False: colours.error}[self.right]
        fill, edge = blend(colours.card, ink, 0.1), ink
        if self.right is None:
            lit = self.hasFocus() or self.underMouse()
            fill, edge = (colours.tint, colours.accent) if lit else (colours.card, colours.border)
        with QPainter(self) as painter:
            canvas, y = Canvas(painter), self.height() / 2
            canvas.box(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), fill, px(8), edge)
            if self.right is None:
                canvas.text(px(17), y, self.letter, self.type_size, colours.accent, CENTRE, True)
            else:
                canvas.dot(px(17), y, px(9), ink)
                draw_mark(canvas, px(17), y, self.right, colours.card)
            layout.paint(painter, px(34), y - layout.height / 2, colours.text)
