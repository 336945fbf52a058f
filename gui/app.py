"""Start the window, and keep it up whatever goes wrong."""

import signal
import sys
import traceback
from collections.abc import Callable
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from gui.main_window import MainWindow
from gui.widgets.dialogs import tell
from model import VERSION
from model.engine.warmup import everything
from model.places import RESOURCES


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
        if sys.stderr:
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


def make_application() -> QApplication:
    app = QApplication.instance() or QApplication(["banditscope"])
    assert isinstance(app, QApplication)
    app.setApplicationName("Banditscope")
    app.setApplicationVersion(VERSION)
    app.setDesktopFileName("banditscope")
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "banditscope.svg")))
    return app


def run(prepare: Callable[[MainWindow], None]) -> int:
    """`prepare` may open something in the window before it shows."""
    # A worker that wants the interpreter back must not keep the window waiting for the usual 5 ms.
    sys.setswitchinterval(0.0005)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = make_application()
    window = MainWindow()
    prepare(window)
    sys.excepthook = ErrorReporter(window)
    window.show()
    app.processEvents()
    window.warmup.prepare(everything())
    QTimer.singleShot(0, window, window.keeper.offer_recovery)
    return app.exec()
