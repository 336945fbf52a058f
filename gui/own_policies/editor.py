"""A small editor for one file of the plug-ins folder. It saves; loading is for others."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from gui.look.theme import theme
from gui.own_policies.code_view import CodeView
from gui.widgets.controls import Button, Choice, Label, column, row, set_property
from gui.widgets.dialogs import ask, tell
from gui.widgets.file_dialogs import to_save
from gui.widgets.saving import save_text
from gui.widgets.shared_files import FileWatcher, place_to_save, should_reload
from gui.widgets.speech import Voice
from model import plugins
from model.errors import Cancelled, InputError
from model.files.text_file import TextFile


class Editor(QWidget):
    saved = Signal()
    opened = Signal()  # another file, or another program's version of this one

    def __init__(
        self, parent: QWidget, check: Callable[[], object], show_folder: Callable[[], object]
    ) -> None:
        super().__init__(parent, Qt.WindowType.Dialog)  # which stays in front of the window
        self.path: Path | None = None  # as the plug-ins know it, even if it is a link
        self._file: TextFile | None = None
        self.code, self.files, self.status = CodeView(), Choice("File"), Label(wrap=True)
        self.status.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.files.setMinimumContentsLength(18)
        self.run = Button("Save and run", self.save, "primary", "Ctrl+S")
        self.check = Button("Check my policy…", check, tip="Against the built-in that it should be")
        top = row(self.files, None, Button("Show the folder", show_folder, "link"))
        way_out = Label("Esc leaves the code", "note", wrap=True)  # since Tab indents
        foot = row(way_out, self.check, self.run)
        foot.setStretch(0, 1)
        layout = column(top, self.code, self.status, foot, margin=12)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._watcher, self._voice = FileWatcher(self), Voice(self, self.status.text)
        self._watcher.changed.connect(self._changed_elsewhere)
        self.files.chosen.connect(lambda name: self.open(Path(name)))
        self.code.modificationChanged.connect(self.setWindowModified)
        for keys, act in (("Ctrl+S", self.save), ("Ctrl+R", self.save), ("Ctrl+W", self.close)):
            QShortcut(QKeySequence(keys), self, act)
        self._place_beside(parent)

    def _place_beside(self, window: QWidget) -> None:
        """Over the right of the window, so that the machines stay in sight."""
        area = window.geometry()
        width = min(theme.px(720), max(area.width() * 35 // 100, theme.px(440)))
        height = min(theme.px(600), area.height() - theme.px(150))
        self.setGeometry(area.right() - width - 8, area.top() + theme.px(100), width, height)

    @property
    def modified(self) -> bool:
        return self.code.document().isModified()

    def open(self, path: Path) -> bool:
        is_open = path == self.path and self.isVisible()
        opens = is_open or (self.may_leave() and self._read(path))
        self.list_files()
        if opens:
            self.show()
            self.raise_()
            self.activateWindow()
            self.code.setFocus()
            self.opened.emit()
        return opens

    def list_files(self) -> None:
        paths = sorted({*plugins.files(), *filter(None, [self.path])})
        self.files.offer({str(path): path.name for path in paths})
        self.files.choose(str(self.path))

    def _read(self, path: Path) -> bool:
        try:
            file = TextFile.read(path, plugins.MOST_BYTES)
        except InputError as error:
            tell(self if self.isVisible() else self.parentWidget(), "Cannot open it", str(error))
            return False
        scroll = self.code.verticalScrollBar()
        place = scroll.value() if path == self.path else 0
        self.code.setPlainText(file.text)
        scroll.setValue(place)
        self._hold(path, file)
        return True

    def _hold(self, path: Path, file: TextFile) -> None:
        self.path, self._file = path, file
        self._watcher.watch(file)
        self.setWindowTitle(f"{path.name.replace('[*]', '[*][*]')}[*] – Your policy")
        self.code.document().setModified(False)
        self.say("")

    def _changed_elsewhere(self) -> None:
        if self.path and (not self.modified or should_reload(self, self.path)):
            self._read(self.path)
            self.opened.emit()

    def save(self) -> bool:
        if not (self.path and self._file):
            return False
        name = f"{self.path.stem}_copy.py"
        place = place_to_save(
            self, self._file, lambda: to_save(self, "Save a copy", name, {".py": "Python"})
        )
        if place is None:
            return False
        try:
            file = save_text(self, place, self.code.toPlainText())
        except Cancelled:
            return False
        except InputError as error:
            tell(self, "Cannot save", str(error))
            return False
        if place != self._file.path:  # the copy is safe, so the file itself comes back
            return self._read(self.path)
        self._hold(self.path, file)
        self.saved.emit()
        return True

    def say(self, text: str, is_fault: bool = False, line: int | None = None) -> None:
        set_property(self.status, "role", "fault" if is_fault else "muted")
        self.status.setText(text)
        self._voice.speak_afresh()
        if not self.modified:  # or else the line is that of the file, and not of this text
            self.code.mark(line)

    def may_leave(self) -> bool:
        if not (self.modified and self.path):
            return True
        text = f"Save your changes to {self.path.name}?"
        wanted = ask(self, "Unsaved changes", text, "Save", "Discard")
        if wanted is False:
            self.code.document().setModified(False)
        return self.save() if wanted else wanted is False

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.may_leave():
            self._watcher.watch(None)
        else:
            event.ignore()
