"""Opening and saving the lesson that is being written, without ever losing it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gui.editor.draft import Draft
from gui.files.recovery import Recovery, Unsaved, forget, origin_of, recovered_file
from gui.widgets import file_dialogs
from gui.widgets.dialogs import ask, tell
from gui.widgets.saving import save_text
from gui.widgets.shared_files import FileWatcher, place_to_save, should_reload
from gui.widgets.waiting import Report, wait_for
from model.errors import Cancelled, InputError, within
from model.files.text_file import TextFile
from model.lessons import lesson_file, lesson_text
from model.lessons.drafting.proofs import ForgivingReader
from model.lessons.lesson_file import SUFFIX
from model.lessons.page_reader import Table


@dataclass(frozen=True)
class Source:
    file: TextFile
    table: Table


def _read(path: Path, report: Report) -> Source:
    with within(str(path)):
        file = TextFile.read(path, lesson_file.MOST_BYTES)
        table = lesson_file.parse(file.text)
        lesson = lesson_file.lesson_from(table, str(path), False, report, ForgivingReader)
        return Source(file, dict(lesson.table))


class DraftFiles(QObject):
    said = Signal(str)
    changed = Signal()  # `source` has

    def __init__(self, window: QWidget, draft: Draft) -> None:
        super().__init__(window)
        self._window, self._draft = window, draft
        self.source: Source | None = None
        self.recovery, self.watcher = Recovery(self, SUFFIX, self._unsaved), FileWatcher(window)
        self.watcher.changed.connect(self._reload)
        draft.changed.connect(self.recovery.schedule)

    @property
    def path(self) -> Path | None:
        return self.source.file.path if self.source else None

    def _unsaved(self) -> Unsaved | None:
        draft = self._draft
        return (
            Unsaved(partial(lesson_text.dumps, draft.table), self.path) if draft.modified else None
        )

    def _belong_to(self, source: Source | None) -> None:
        self.source = source
        self.watcher.watch(source.file if source else None)
        self.changed.emit()

    def _read(self, path: Path) -> Source:
        """Raises InputError or Cancelled."""
        return wait_for(self._window, f"Reading {path.name}…", partial(_read, path))

    def may_leave(self) -> bool:
        """Ask about unsaved work. False if the user would rather stay with it."""
        if not self._draft.modified:
            return True
        self._window.show()
        text = f"Save your changes to the lesson “{self._draft.table['title']}”?"
        answer = ask(self._window, "Unsaved work", text, "Save", "Discard")
        return answer is False or (answer is True and self.save())

    def start(self, table: Table, place: int = 0) -> bool:
        """On a lesson that has no file yet."""
        if may := self.may_leave():
            self.drop(table, place)
        return may

    def drop(self, table: Table, place: int = 0) -> None:
        """The same, and without asking."""
        self._draft.open(table, place=place)
        self._belong_to(None)
        self.recovery.write()

    def open(self, path: Path, place: int = 0) -> bool:
        if self.path == path.resolve():
            self._draft.go_to(place)
            return True
        try:
            source = self._read(path)
        except Cancelled:
            return False
        except InputError as error:
            tell(self._window if self._window.isVisible() else None, "Cannot open it", str(error))
            return False
        if may := self.may_leave():
            self._draft.open(source.table, place=place)
            self._belong_to(source)
        return may

    def choose_and_open(self) -> None:
        filters = f"Lessons (*{SUFFIX});;All files (*)"
        if path := file_dialogs.to_open(self._window, "Open a lesson", filters):
            self.open(path)

    def _reload(self) -> None:
        path = self.path
        if path is None or (self._draft.modified and not should_reload(self._window, path)):
            return
        try:
            source = self._read(path)
        except Cancelled:
            return
        except InputError as error:  # it may be half typed, so a dialog would be in the way
            self.said.emit(f"Not reloaded. {InputError(error.reason, path.name, *error.place[1:])}")
        else:
            self._draft.reload(source.table)
            self._belong_to(source)
            self.said.emit(f"Reloaded {path.name}, which another program changed.")

    def _choose_path(self) -> Path | None:
        name = f"{self.path.stem} copy" if self.path else str(self._draft.table["title"])
        return file_dialogs.to_save(self._window, "Save the lesson", name, {SUFFIX: "Lesson"})

    def save(self) -> bool:
        source, choose = self.source, self._choose_path
        path = place_to_save(self._window, source.file, choose) if source else choose()
        return path is not None and self.save_to(path)

    def save_as(self) -> bool:
        path = self._choose_path()
        return path is not None and self.save_to(path)

    def save_to(self, path: Path) -> bool:
        table, source = self._draft.table, self.source

        def text_and_fault(report: Report) -> tuple[str, str]:
            written = (source.file.text, source.table) if source else ()
            text = lesson_text.text_to_save(table, *written)
            try:
                lesson_file.lesson_from(table, path.name, False, report)
            except InputError as error:
                return text, str(error)
            return text, ""

        try:
            text, fault = wait_for(self._window, f"Saving {path.name}…", text_and_fault)
            file = save_text(self._window, path, text)
        except Cancelled:
            return False
        except InputError as error:
            tell(self._window, "Cannot save", f"{error}\n\nYour work is still open.")
            return False
        self._draft.mark_saved(table)
        self._belong_to(Source(file, table))
        self.recovery.write()
        unready = f"Saved, but only the editor can open it until this is mended: {fault}"
        self.said.emit(unready if fault else f"Saved {path.name}.")
        return True

    def offer_recovery(self, path: Path, parent: QWidget) -> bool | None:
        """True if it is now open, False if it was discarded, and None if it is left for later."""
        try:
            work = self._read(path)
        except (InputError, Cancelled):
            return None
        text = f"Banditscope stopped with unsaved changes to the lesson “{work.table['title']}”."
        answer = ask(parent, "Recover your lesson", text, "Recover", "Discard", "Later")
        if answer and not self.may_leave():
            return None
        if answer:
            source = self._source_of(path)
            self._draft.open(work.table, unsaved=True)
            self._belong_to(source)
            self.recovery.write(wait=True)
        if answer is False or (answer and self.recovery.path.exists()):
            forget(path)
        return answer

    def _source_of(self, recovered: Path) -> Source | None:
        if origin := origin_of(recovered):
            with suppress(InputError, Cancelled, OSError):
                source = self._read(origin)
                return replace(source, file=recovered_file(source.file, recovered))
        return None

    def stop(self) -> None:
        self.watcher.watch(None)
        self.recovery.stop()
