"""From a click of the clicker to a painted step, over every step of every lesson.

A picture of many runs counts as there once it is painted, and
its runs then stream in; the time until they are all there is given apart. Before that
come the first visit to the list, and each lesson's first opening from it.
"""

import gc
import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from statistics import median
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.spells import Spell, spell
from benchmarks.timing import Figures, compile_everything
from gui.look.theme import theme
from gui.shell.collector import Collector
from gui.shell.main_window import MainWindow
from gui.shell.read_ahead import read_ahead
from model.lessons.catalogue import lessons
from model.simulation.simulator import compile_one
from model.simulation.warmup import needs_of

READING_MS = 250  # far less than anybody takes, but enough for the next step to be prepared


def _compile() -> None:
    for step in (step for lesson in lessons().values() for step in lesson.steps):
        for page in step.pages:
            for function in needs_of(page.scenario, True) if page.scenario else ():
                compile_one(function)


def _idle(milliseconds: int) -> None:
    """In an event loop, as the app is. QTest.qWait would keep the interpreter from the workers."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def _wait(busy: Callable[[], bool]) -> None:
    QApplication.processEvents()
    while busy():
        _idle(1)


def _click(window: MainWindow, act: Callable[[], object]) -> Spell:
    def answer() -> None:
        act()
        _wait(lambda: window.shows_bench() and window.bench().player.busy)
        window.repaint()

    _idle(READING_MS)
    return spell(answer)


def _open_each(window: MainWindow) -> list[Spell]:
    """From the last to the first, so that none has been prepared as the one that comes next."""
    screen, opened = window.lessons, []
    for name in reversed(screen.contents.route.lessons):
        opened.append(_click(window, partial(screen.contents.chosen.emit, name)))
        screen.show_contents()
    return opened


def _walk(window: MainWindow) -> tuple[list[Spell], list[Spell]]:
    screen, painted, complete = window.lessons, [], []
    many = screen.reader.stage.feed.many
    while screen.reading or not painted:
        painted.append(click := _click(window, partial(screen.turn, True)))
        if screen.reading and screen.reader.slide.page.kind.source.is_many:
            rest = spell(partial(_wait, lambda: many.busy))
            complete.append(Spell(click.wall + rest.wall, click.cpu + rest.cpu))
    return painted, complete


def _row(spells: list[Spell]) -> dict[str, float | None]:
    wall, cpu = zip(*spells, strict=True)
    return {"median ms": median(wall), "worst ms": max(wall), "worst CPU ms": max(cpu)}


def measure() -> Figures:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, BANDITSCOPE_HOME=home):
        compile_everything()
        sys.setswitchinterval(0.0005)  # this, the collector and reading ahead, as the app does
        Collector(application)
        window = MainWindow()
        window.showNormal()
        window.resize(1920, 1080)
        read_ahead(window)
        _idle(3000)
        first, opened = _click(window, window.go_to_lessons), _open_each(window)
        _compile()
        gc.collect()  # the compiler's garbage, which the app leaves in another process
        window.lessons.set_presenting(True)
        with patch.object(theme, "calm", True):  # a reveal then goes straight to its round
            painted, complete = _walk(window)
        window.close()
    application.processEvents()
    return {
        "the first visit to Lessons": _row([first]),
        "opening a lesson for the first time": _row(opened),
        "a click": _row(painted),
        "a click, until all its runs are there": _row(complete),
    }
