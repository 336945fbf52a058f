import gc
import threading

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.look.style import apply_style
from gui.look.theme import LIGHT, theme
from gui.shell.main_window import MainWindow
from gui.widgets.keyboard import key_sequence
from model import presets
from model.files import scenario_file
from model.simulation.simulator import compile_one
from model.simulation.warmup import Warmup


class Driver:
    """Works the real window as a user does, and waits for it to catch up."""

    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot

    @property
    def bench(self):
        return self.window.bench()

    @property
    def document(self):
        return self.bench.document

    @property
    def play(self):
        return self.bench.play

    @property
    def frame(self):
        return self.bench.player.frame

    def settle(self):
        def calm():
            bench = self.bench
            return not (bench.player.busy or (bench.comparing and bench.compare.jobs.running))

        QApplication.processEvents()
        self.qtbot.waitUntil(calm, timeout=60_000)
        QApplication.processEvents()  # Compare's details follow its curves

    def press(self, *keys):
        for key in keys:
            if QApplication.activeWindow() is not self.window:
                self.window.activateWindow()
                QApplication.processEvents()
            QTest.keySequence(QApplication.focusWidget() or self.window, key_sequence(key))
            self.settle()

    def click(self, widget, point=None, modifier=Qt.KeyboardModifier.NoModifier):
        place = widget.rect().center() if point is None else point
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, modifier, place)
        self.settle()

    def type(self, entry, text):
        entry.setFocus()
        entry.selectAll()
        entry.insert(text)
        QTest.keyClick(entry, Qt.Key.Key_Return)
        self.settle()

    def preset(self, name):
        self.document.open(*scenario_file.load_with_scene(presets.locate(name)), preset=name)
        self.settle()

    def load(self, text):
        self.document.open(scenario_file.loads(text), preset="test")
        self.settle()


@pytest.fixture
def compile_at_once(monkeypatch):
    """Compile in this process, and only what a test uses."""

    def ready(self, needs):
        for function in needs:
            compile_one(function)
        return True

    monkeypatch.setattr(Warmup, "ready", ready)
    monkeypatch.setattr(Warmup, "prepare", lambda self, needs: None)


def _widget_count():
    """Without the one that Qt 6.10 makes for the desktop on first need, and keeps."""
    desktop = 0x11
    return sum(each.windowType().value != desktop for each in QApplication.allWidgets())


@pytest.fixture
def open_window(qtbot):
    """Opens windows, and fails the test if one leaves a widget, a timer or a thread behind."""
    threads, widgets, windows = set(threading.enumerate()), _widget_count(), []

    def open_one():
        windows.append(MainWindow())
        window = windows[-1]
        window.showNormal()
        window.resize(1440, 900)
        window.activateWindow()
        driver = Driver(window, qtbot)
        driver.settle()
        return driver

    yield open_one
    while windows:
        window = windows.pop()
        window.file_actions.may_leave = window.authoring.may_leave = lambda: True
        window.close()
        window.warmup.stop(wait=None)
        assert not [timer for timer in window.findChildren(QTimer) if timer.isActive()]
        window.deleteLater()
        del window
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if _widget_count() > widgets:
        gc.collect()
    assert _widget_count() <= widgets
    assert set(threading.enumerate()) <= threads
    theme.colours, theme.scale = LIGHT, 1.0
    apply_style()


@pytest.fixture
def app(compile_at_once, open_window):
    return open_window()
