"""Work on another thread, with its results handed back on the window's."""

import os
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress

from PySide6.QtCore import QObject, Qt, Signal

from model.errors import Cancelled, InputError


class Background(QObject):
    """One task counts at a time. Whatever an earlier one still sends is dropped."""

    arrived = Signal(object)
    finished = Signal(str)  # the reason, if the input was at fault
    _sent = Signal(int, bool, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running = False
        self._task = 0
        self._threads: list[threading.Thread] = []
        self._sent.connect(self._receive, Qt.ConnectionType.QueuedConnection)

    def start(self, work: Callable[[Callable[[], bool]], Iterable[object]]) -> None:
        """`work` is given a function that says whether it has been abandoned."""
        self._task += 1
        self.running = True
        thread = threading.Thread(target=self._run, args=(self._task, work), daemon=True)
        self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
        thread.start()

    def abandon(self) -> None:
        self._task += 1
        self.running = False

    def wait(self, seconds: float | None = None) -> None:
        for thread in self._threads:
            thread.join(seconds)

    def _run(self, task: int, work: Callable[[Callable[[], bool]], Iterable[object]]) -> None:
        if sys.platform == "linux":  # where a thread has its own priority, the window comes first
            with suppress(OSError):
                os.nice(5)
        failure: Exception | None = None
        try:
            for result in work(lambda: task != self._task):
                if task == self._task:
                    self._sent.emit(task, False, result)
        except Cancelled:
            pass
        except Exception as error:
            failure = error
        if task == self._task:
            self._sent.emit(task, True, failure)

    def _receive(self, task: int, last: bool, result: object) -> None:
        if task != self._task:
            return
        if not last:
            self.arrived.emit(result)
            return
        self.running = False
        self.finished.emit(str(result or ""))
        if isinstance(result, Exception) and not isinstance(result, InputError):
            raise result
