"""A message that floats over a window for a few seconds."""

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.look.theme import theme
from gui.widgets.canvas import Canvas
from gui.widgets.speech import announce


class Toast(QWidget):
    """At the top, where it hides nothing of the run, and to the right of the window's `tabs`."""

    def __init__(self, parent: QWidget, tabs: QWidget | None = None) -> None:
        super().__init__(parent)
        self._tabs = tabs
        self.text = ""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        parent, self.text = self.parentWidget(), text
        assert parent is not None
        tabs, px = self._tabs, theme.px
        least = tabs.mapTo(parent, tabs.rect().topRight()).x() if tabs and tabs.isVisible() else 0
        natural = round(theme.width(text, 14)) + px(40)
        width = round(min(natural, 0.8 * parent.width(), parent.width() - least - px(16)))
        height = px(20 + 19 * min(5, int(natural / width + 0.999)))
        self.setGeometry(max(least + px(8), (parent.width() - width) // 2), px(6), width, height)
        self.setAccessibleName(text)
        announce(self, text)
        self.show()
        self.raise_()
        self.update()
        self._timer.start(2500 + 40 * len(text))

    def dismiss(self) -> None:
        self._timer.stop()
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            canvas, area = Canvas(painter), QRectF(self.rect())
            canvas.box(area, theme.colours.text, theme.px(9))
            canvas.paragraph(area.adjusted(12, 0, -12, 0), self.text, 14, theme.colours.card, True)
