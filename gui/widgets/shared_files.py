"""For editors of a file that other programs may write too: watching it, and saving over it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from gui.widgets.dialogs import ask
from model.files import disk
from model.files.text_file import TextFile

SETTLE_MS = 250  # an editor may save in several steps


class FileWatcher(QObject):
    """Signals once for each version that someone else writes, and never under a dialog."""

    changed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._window = parent
        self._file: TextFile | None = None
        self._told: tuple[int, ...] | None = None
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._timer.timeout.connect(self.check)
        self._watcher.fileChanged.connect(self._check_soon)
        self._watcher.directoryChanged.connect(self._check_soon)

    def watch(self, file: TextFile | None) -> None:
        """Call again after each read and each save. None stops the watch."""
        if file is self._file:
            return
        self._file, self._told = file, None
        self._timer.stop()
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if file:  # its folder too, since most editors save by swapping another file in
            self._watcher.addPaths([str(file.path), str(file.path.parent)])
            self._check_soon()

    def _check_soon(self) -> None:
        if self._file:  # on Windows, news of a file can come after the watch has stopped
            self._timer.start()

    def check(self) -> None:
        file = self._file
        if file is None:
            return
        if QApplication.activeModalWidget() not in (None, self._window.window()):
            self._check_soon()
            return
        if not self._watcher.files():
            self._watcher.addPath(str(file.path))
        if (stamp := disk.stamp(file.path)) != self._told:
            self._told = stamp
            if file.has_changed():
                self.changed.emit()


def should_reload(parent: QWidget, path: Path) -> bool:
    """The question to ask after `changed`, where there is unsaved work."""
    text = f"Another program has changed {path.name}, and you have unsaved changes here."
    return bool(ask(parent, "The file has changed", text, "Reload it", "Keep mine", "", safe=True))


def place_to_save(
    parent: QWidget, file: TextFile, choose_another: Callable[[], Path | None]
) -> Path | None:
    """The file's own path, unless that would lose someone's work. None if the user cancels."""
    name = file.path.name
    if disk.is_read_only(file.path):
        copies = ask(parent, "Cannot save", f"{name} is read-only.", "Save a copy…", "")
    elif file.has_changed():
        text = f"Another program has changed {name} since it was last opened or saved here."
        copies = ask(parent, "The file has changed", text, "Save a copy…", "Replace it")
    else:
        return file.path
    return None if copies is None else choose_another() if copies else file.path
