"""Work that can wait, done on the window's thread in slices between which a click is heard."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer


class Slices(QObject):
    def __init__(self, parent: QObject, pause_ms: int) -> None:
        super().__init__(parent)
        self._pause_ms = pause_ms
        self._work: Iterator[object] = iter(())
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._do_one)

    def start(self, work: Iterator[object], delay_ms: int = 0) -> None:
        """In place of any earlier work. Each item that it yields ends a slice."""
        self._work = work
        self._timer.start(delay_ms)

    def postpone(self, delay_ms: int) -> None:
        if self._timer.isActive():
            self._timer.start(delay_ms)

    def stop(self) -> None:
        self._timer.stop()
        self._work = iter(())

    def _do_one(self) -> None:
        for _ in self._work:
            self._timer.start(self._pause_ms)
            break
