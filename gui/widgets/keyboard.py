"""Keys that work on every keyboard: the digit row by its place, and no shortcut on a character."""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

Modifier = Qt.KeyboardModifier
# The system's codes for the keys from 1 to 0. X11 and Wayland have the same.
DIGIT_ROWS = {"win32": range(2, 12), "darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29)}
DIGIT_ROW = dict(zip(DIGIT_ROWS.get(sys.platform, range(10, 20)), "1234567890", strict=True))
ALT_GR = 0x80 if sys.platform == "linux" else 0  # there, Qt reports it only as a native modifier
TEXT_SIZE_KEYS = (Qt.Key.Key_Minus, Qt.Key.Key_Plus)


def key_sequence(key: str, system: str = sys.platform) -> QKeySequence:
    """On a Mac, ⌥ types characters, so Control takes Alt's place. Qt calls that key Meta."""
    return QKeySequence(key.replace("Alt+", "Meta+") if system == "darwin" else key)


def _digit_of(event: QKeyEvent) -> str:
    """The digit on this key, where the layout would give it only with Shift."""
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    digit, held = DIGIT_ROW.get(code), event.modifiers()
    if not digit or event.key() == ord(digit) or event.nativeModifiers() & ALT_GR:
        return ""
    if not Qt.Key.Key_Space < event.key() < Qt.Key.Key_Escape:
        return ""  # no character: a virtual keyboard or a phone's clicker has codes of its own
    if held == Modifier.ControlModifier:
        return "" if event.key() in TEXT_SIZE_KEYS else digit
    alt = Modifier.MetaModifier if sys.platform == "darwin" else Modifier.AltModifier
    return digit if held in (Modifier.NoModifier, alt) else ""


class DigitRow(QObject):
    """A filter for a window's QWindow. On AZERTY, é is 2, except where text is being typed."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and (digit := _digit_of(event))):
            return False
        focus = QApplication.focusWidget() or QApplication.activeWindow()
        if focus is None or QApplication.activePopupWidget():
            return False
        typing = focus.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        if typing and event.modifiers() == Modifier.NoModifier:
            return False
        event.accept()  # or else the shortcut of its own character would act
        if event.type() == QEvent.Type.KeyPress:
            press = QKeyEvent(event.type(), ord(digit), event.modifiers(), digit)
            QApplication.sendEvent(focus, press)
        return True
