"""Small controls. None takes the focus on a click, so Space and the arrows keep driving the run."""

import math
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QSlider,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
    QVBoxLayout,
    QWidget,
)

from gui.look.theme import theme
from gui.widgets.canvas import Canvas
from gui.widgets.speech import Spoken, announce, words_changed
from gui.widgets.tips import plain_tip

L = TypeVar("L", bound=QBoxLayout)
TAB_FOCUS = Qt.FocusPolicy.TabFocus
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)
_SLIDER_KEYS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End)


def claims(event: QEvent, *keys: Qt.Key) -> bool:
    """Keep these keys for the widget with the focus, ahead of the window's shortcuts."""
    asked = event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)
    if asked and event.key() in keys:  # type: ignore[attr-defined]
        event.accept()
        return True
    return False


def literal(text: str) -> str:
    """For a button or a menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def set_property(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet looks at."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def set_tip(widget: QWidget, text: str) -> None:
    """Plain text. Setting a tooltip costs an event even when it is the same."""
    if widget.toolTip() != (tip := plain_tip(text)):
        widget.setToolTip(tip)
        widget.setAccessibleDescription(text)  # or a reader would get the tooltip's markup


def _filled(layout: L, parts: tuple[QWidget | QLayout | None, ...], gap: int, margin: int) -> L:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: QWidget | QLayout | None, gap: int = 8, margin: int = 0) -> QHBoxLayout:
    """None stretches."""
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: QWidget | QLayout | None, gap: int = 8, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin)


def discard(widget: QWidget) -> None:
    """Safe even from inside one of the widget's own signals."""
    widget.hide()
    parent = widget.parentWidget()
    if parent and (layout := parent.layout()):
        layout.removeWidget(widget)
    widget.deleteLater()


def order_tabs(*parts: QWidget) -> None:
    """Let Tab go through each part in turn, in reading order, and not as its controls were made."""
    for first, second in pairwise(each for part in parts for each in _in_reading_order(part)):
        QWidget.setTabOrder(first, second)


def _in_reading_order(parent: QWidget) -> list[QWidget]:
    """It goes by their places: PySide keeps what `QLayout.itemAt` returns after Qt has deleted it,
    and later crashes.
    """
    middles = {
        widget: widget.mapTo(parent, widget.rect().center())
        for widget in parent.findChildren(QWidget)
        if widget.focusPolicy() & TAB_FOCUS and widget.isVisible()
    }
    places, line = {}, -math.inf
    for widget, middle in sorted(middles.items(), key=lambda pair: pair[1].y()):
        line = middle.y() if middle.y() > line + theme.px(8) else line
        places[widget] = line, middle.x()
    return sorted(places, key=places.__getitem__)


class Label(QLabel):
    """Always plain text."""

    def __init__(self, text: str = "", role: str = "", wrap: bool = False, tip: str = "") -> None:
        super().__init__()
        set_tip(self, tip)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        if wrap:  # a long word must not widen the panel
            policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            policy.setHeightForWidth(True)
            self.setSizePolicy(policy)
        self.setText(text)

    def say(self, text: str) -> None:
        """Show this, or with no text take no room."""
        if self.property("role") == "error" and text != self.text():
            announce(self, text)
        self.setText(text)
        self.setHidden(not text)


class Button(QPushButton):
    def __init__(
        self, text: str, act: Callable[[], object] | None = None, role: str = "", tip: str = ""
    ) -> None:
        super().__init__(literal(text))
        self.setProperty("role", role)
        self.setFocusPolicy(TAB_FOCUS)
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        set_tip(self, tip)
        self.setAccessibleName(text if len(text) > 1 else tip)
        if act:
            self.clicked.connect(lambda: act())

    def setText(self, text: str) -> None:
        """Its name follows, unless it was given one of its own."""
        if len(text) > 1 and (not self.text() or self.text() == literal(self.accessibleName())):
            self.setAccessibleName(text.replace("&&", "&"))
        super().setText(text)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would leave the rest of a group to the arrows, but those belong to the run."""
        super().focusInEvent(event)
        for button in group.buttons() if (group := self.group()) else ():
            button.setFocusPolicy(TAB_FOCUS)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.group() and event.key() in _ARROWS:  # Qt would check another without clicking it
            event.ignore()
        elif event.key() in ENTER:  # Qt would ignore it, or press a dialog's default button
            self.click()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        return claims(event, Qt.Key.Key_Space) or super().event(event)


class Tabs(QWidget):
    """Buttons of which one is chosen."""

    chosen = Signal(str)

    def __init__(
        self, choices: Mapping[str, str], role: str = "chip", tips: Mapping[str, str] | None = None
    ) -> None:
        super().__init__()
        tips = tips or {}
        self.buttons = {
            key: Button(text, None, role, tips.get(key, "")) for key, text in choices.items()
        }
        self._group = QButtonGroup(self)
        for button in self.buttons.values():
            button.setCheckable(True)
            self._group.addButton(button)
        self._group.buttonClicked.connect(self._clicked)
        self.setLayout(row(*self.buttons.values(), gap=2))
        self.choose(next(iter(choices)))

    @property
    def current(self) -> str:
        return next(key for key, button in self.buttons.items() if button.isChecked())

    def choose(self, key: str) -> None:
        self.buttons[key].setChecked(True)

    def _clicked(self, button: QAbstractButton) -> None:
        self.chosen.emit(self.current)


class Switch(QCheckBox):
    def __init__(self, text: str, size: float = 14) -> None:
        super().__init__()
        self._size = size
        self.setFocusPolicy(TAB_FOCUS)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(text)

    def sizeHint(self) -> QSize:
        width = theme.width(self.accessibleName(), self._size)
        return QSize(theme.px(44) + round(width), theme.px(24))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    def event(self, event: QEvent) -> bool:
        return claims(event, Qt.Key.Key_Space) or super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, unit, y, on = theme.colours, theme.scale, self.height() / 2, self.isChecked()
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.45)
            canvas = Canvas(painter)
            track = QRectF(unit, y - 9 * unit, 33 * unit, 18 * unit)
            ring = colours.text if self.hasFocus() else None
            canvas.box(track, colours.accent if on else colours.faint, 9 * unit, ring)
            canvas.dot((25 if on else 10) * unit, y, 7 * unit, colours.card)
            room = self.width() - 41 * unit
            canvas.text(41 * unit, y, self.accessibleName(), self._size, room=room)


class Slider(Spoken, QSlider):
    """From 0 to `steps`. A click goes straight to the place. `reads` says what that stands for."""

    spoken_role = QAccessible.Role.Slider

    def __init__(
        self, name: str, steps: int, reads: Callable[[], str], ink: Callable[[], str] | None = None
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._reads, self._ink = reads, ink
        self.setRange(0, steps)
        self.setAccessibleName(name)
        self.setFocusPolicy(TAB_FOCUS)

    def spoken_name(self) -> str:
        """Qt would give a reader the handle's place, such as 10 for 0.10, as the value."""
        return f"{self.accessibleName()}: {self._reads()}"

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        words_changed(self, name=True)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        words_changed(self, name=True)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(44), theme.px(20))

    def show_value(self, value: int) -> None:
        """Move the handle without signalling."""
        self.blockSignals(True)
        self.setValue(value)
        self.blockSignals(False)

    def event(self, event: QEvent) -> bool:
        return claims(event, *_SLIDER_KEYS) or super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the panel

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(event.button() == Qt.MouseButton.LeftButton)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            inset = theme.px(9)
            share = (event.position().x() - inset) / max(1, self.width() - 2 * inset)
            self.setValue(round(share * self.maximum()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, inset, y = theme.colours, theme.px(9), self.height() / 2
        ink = self._ink() if self._ink else colours.accent
        x = inset + (self.width() - 2 * inset) * self.value() / max(1, self.maximum())
        with QPainter(self) as painter:
            canvas = Canvas(painter)
            canvas.line((inset, y), (self.width() - inset, y), colours.border, 4)
            canvas.line((inset, y), (x, y), ink, 4)
            canvas.dot(x, y, 7 * theme.scale, ink if self.hasFocus() else colours.card, ink)


class Choice(QComboBox):
    """A drop-down list whose entries have keys."""

    chosen = Signal(object)

    def __init__(self, name: str, choices: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAccessibleDescription(name)  # on Linux, Qt gives its entry as its name
        self.setFocusPolicy(TAB_FOCUS)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setMaxVisibleItems(40)
        self._offered: list[tuple[str, str]] = []
        self.offer(choices or {})
        self.activated.connect(self._activated)

    def offer(self, choices: Mapping[str, str]) -> bool:
        """Returns whether they are new."""
        if self._offered == list(choices.items()):
            return False
        self._offered = list(choices.items())
        self.clear()
        for key, text in choices.items():
            self.addItem(text, key)
        return True

    def choose(self, key: str) -> None:
        self.setCurrentIndex(self.findData(key))

    def _activated(self) -> None:
        self.chosen.emit(self.currentData())

    def paintEvent(self, event: QPaintEvent) -> None:
        """As Qt paints it, but a long entry ends in dots and not in half a letter."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        whole, part = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(whole, option, part, self).width()
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideRight, room
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(whole, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + theme.px(24))
        self.view().setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        super().showPopup()

    def event(self, event: QEvent) -> bool:
        return claims(event, Qt.Key.Key_Space) or super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
