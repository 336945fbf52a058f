"""Start the window, and keep it up whatever goes wrong."""

import atexit
import os
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import NoReturn

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from gui.shell.collector import Collector
from gui.shell.main_window import MainWindow
from gui.shell.read_ahead import read_ahead
from gui.shell.welcome import GAME, Welcome, is_first_launch
from gui.widgets.dialogs import tell
from model import VERSION, presets
from model.paths import RESOURCES
from model.simulation.warmup import everything


class ErrorReporter:
    """One dialog at a time: a fault in painting would otherwise raise one for every frame."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._seen: set[str] = set()
        self._open = False

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        details = (
            f"Banditscope {VERSION} on {sys.platform}\n{''.join(traceback.format_exception(error))}"
        )
        print(details, file=sys.stderr)
        if not self._open and details not in self._seen:
            self._open = True
            QTimer.singleShot(0, self._window, lambda: self._show(details))

    def _show(self, details: str) -> None:
        self._window.bench().player.stop()
        text = "Something went wrong, but your work is still here. To report it, copy the details."
        box = tell(self._window, "Unexpected error", text, details)
        copy = box.addButton("Copy details", QMessageBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QApplication.clipboard().setText(details))
        box.finished.connect(lambda: self._closed(details))

    def _closed(self, details: str) -> None:
        self._open = False
        self._seen.add(details)


class Application(QApplication):
    """Unlike an event filter, `event` sees only what is sent to the application itself."""

    file_opened = Signal(object)  # a Path: how macOS hands over a double-clicked file

    def __init__(self) -> None:
        # Given the arguments, Qt does not repeat them as file-open events.
        super().__init__(["banditscope", *sys.argv[1:]])
        self.setApplicationName("Banditscope")
        self.setApplicationVersion(VERSION)
        self.setDesktopFileName("banditscope")
        self.setWindowIcon(QIcon(str(RESOURCES / "icons" / "banditscope.svg")))
        Collector(self)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def leave(status: int) -> NoReturn:
    """Tidy up and end the process, without waiting for a thread that may be inside LLVM.

    An ordinary exit would destroy LLVM's static objects under that thread.
    """
    atexit._run_exitfuncs()  # ends the compiling process, closes Qt, removes a temporary cache
    for stream in (sys.stdout, sys.stderr):
        stream.flush()
    os._exit(status)


def welcome(window: MainWindow) -> Welcome | None:
    """Only once, and not over a file or a lesson that was asked for."""
    untouched = window.document.work.preset == presets.FIRST and not window.in_lessons
    untouched = untouched and QApplication.activeModalWidget() is None  # as when importing
    if not (untouched and is_first_launch(window.preferences)):
        return None
    window.preferences.set("welcomed", True)

    def play() -> None:
        window.file_actions.open_preset(GAME)

    dialog = Welcome(window, play, lambda: window.go_to_lessons().contents.resume())
    dialog.open()
    return dialog


def run(prepare: Callable[[MainWindow], None]) -> NoReturn:
    """`prepare` may open something in the window before it shows."""
    # A worker that wants the interpreter back must not keep the window waiting for the usual 5 ms.
    sys.setswitchinterval(0.0005)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = Application()
    window = MainWindow()

    def open_handed_over(path: Path) -> None:
        """macOS hands over a double-clicked file only after the launch."""
        for greeting in window.findChildren(Welcome):
            greeting.reject()
        window.open_path(path)

    app.file_opened.connect(open_handed_over, Qt.ConnectionType.QueuedConnection)
    prepare(window)
    sys.excepthook = ErrorReporter(window)
    window.show()
    app.processEvents()
    # What is on show comes first. These would take the interpreter from it.
    QTimer.singleShot(1000, window, lambda: window.warmup.prepare(everything()))
    QTimer.singleShot(700, window, lambda: read_ahead(window))
    welcome(window)
    window.plugins.when_loaded(window.file_actions.offer_recovery)  # the work may use one
    window.plugins.when_loaded(window.authoring.offer_recovery)
    leave(app.exec())
