"""Keyboards other than the American one."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from gui.widgets.keyboard import DIGIT_ROW, key_sequence

Modifier = Qt.KeyboardModifier
# What types a character. Windows reports AltGr as Ctrl+Alt, and on a Mac Alt is ⌥.
TYPING = {"win32": Modifier.ControlModifier | Modifier.AltModifier, "darwin": Modifier.AltModifier}
CODES = {digit: code for code, digit in DIGIT_ROW.items()}


@pytest.mark.parametrize("system", TYPING)
def test_no_shortcut_swallows_a_typed_character(app, system):
    keys = [key for each, _ in app.window.commands.by_text.values() for key in each.keys.split()]
    held = {key: key_sequence(key, system)[0].keyboardModifiers() for key in keys}
    assert [key for key in keys if held[key] & ~Modifier.ShiftModifier == TYPING[system]] == []


def press(app, digit, character, native=0):
    """The key in this digit's place, as the system would send it."""
    code, key = CODES[digit], ord(character.upper())
    event = QKeyEvent(QEvent.Type.KeyPress, key, Modifier.NoModifier, code, code, native, character)
    QApplication.sendEvent(app.window.windowHandle(), event)
    app.settle()


def test_the_digit_row_of_azerty_pulls_arms(app):
    app.press("Y")
    for digit, character in ("2é", "1&", '3"'):
        press(app, digit, character)
    assert [pull.arm for pull in app.frame.run.spec.pulls] == [1, 0, 2]


def test_the_digit_row_of_azerty_still_types_its_letters(app):
    entry = next(each for each in app.window.findChildren(QLineEdit) if each.isVisible())
    entry.setFocus()
    entry.clear()
    press(app, "2", "é")
    assert entry.text() == "é"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere AltGr is an ordinary modifier")
def test_a_bracket_typed_with_alt_gr_is_not_a_digit(app):
    speed = app.bench.player.speed
    press(app, "5", "[", native=0x80)
    assert app.bench.player.speed == speed - 1


def test_an_arrow_from_a_virtual_keyboard_is_no_digit_whatever_its_code(app):
    app.press("Y")
    code, key = CODES["2"], Qt.Key.Key_Right
    event = QKeyEvent(QEvent.Type.KeyPress, key, Modifier.NoModifier, code, code, 0, "")
    QApplication.sendEvent(app.window.windowHandle(), event)
    app.settle()
    assert not app.frame.run.spec.pulls
