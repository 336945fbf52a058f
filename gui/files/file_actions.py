"""Opening and saving scenarios, without ever losing the open one."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from gui.document.document import Document
from gui.files.recovery import Recovery, Unsaved, abandoned, forget, origin_of, recovered_file
from gui.look.preferences import Preferences
from gui.widgets import file_dialogs
from gui.widgets.actions import Command
from gui.widgets.controls import literal
from gui.widgets.dialogs import ask, tell
from gui.widgets.saving import save_text
from gui.widgets.shared_files import FileWatcher, place_to_save, should_reload
from gui.widgets.waiting import wait_for
from model.errors import Cancelled, InputError
from model.files import scenario_file
from model.files.scenario_source import Source, text_to_save
from model.presets import presets
from model.scenario import Scenario

MOST_RECENT = 8
# The importer cannot read the last two, but it says what to do with them.
DATA_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
LESSON_SUFFIXES = (".lesson", ".course")  # named here, to keep the lessons out of the start-up


class FileActions(QObject):
    """Files open into `document`. Save takes the one `on_show`, which may be a lesson's."""

    said = Signal(str)

    def __init__(
        self,
        window: QWidget,
        document: Document,
        on_show: Callable[[], Document],
        open_lesson: Callable[[Path, Callable[[], object] | None], bool],
        preferences: Preferences,
    ) -> None:
        super().__init__(window)
        self._on_show, self._open_lesson = on_show, open_lesson
        self._window, self._document, self._preferences = window, document, preferences
        self.recovery = Recovery(self, scenario_file.SUFFIXES[0], self._unsaved)
        self.watcher = FileWatcher(window)
        document.changed.connect(self.recovery.schedule)
        self.watcher.changed.connect(self._reload)
        document.changed.connect(self._watch)

    def _unsaved(self) -> Unsaved | None:
        document = self._document
        text = partial(scenario_file.dumps, document.scenario, document.scene)
        return Unsaved(text, document.work.path) if document.modified else None

    def _watch(self) -> None:
        source = self._document.work.source
        self.watcher.watch(source.file if source else None)

    def _read(self, path: Path) -> Source:
        """Raises InputError, or Cancelled if the user gives up on a large file."""
        return wait_for(self._window, f"Reading {path.name}…", lambda _: Source.read(path))

    def _reload(self) -> None:
        document, path = self._document, self._document.work.path
        if path is None or (document.modified and not should_reload(self._window, path)):
            return
        try:
            document.reload(self._read(path))
        except Cancelled:
            return
        except InputError as error:  # it may be half typed, so a dialog would be in the way
            problem = InputError(error.reason, path.name, *error.place[1:])
            self.said.emit(f"Not reloaded. {problem}")
        else:
            self.said.emit(f"Reloaded {path.name}, which another program changed.")

    def stop(self) -> None:
        self.watcher.watch(None)
        self.recovery.stop()

    def may_leave(self) -> bool:
        """Ask about unsaved work. False if the user would rather stay with it."""
        if not self._document.modified:
            return True
        scenario = self._document.scenario
        has_game = any(spec.policy.human and spec.pulls for spec in scenario.policies)
        work = "your game, and any changes to" if has_game else "your changes to"
        text = f"Save {work} “{scenario.title[:80]}”?"
        answer = ask(self._window, "Unsaved work", text, "Save", "Discard")
        return answer is False or (answer is True and self.save(self._document))

    def open_preset(self, name: str) -> None:
        if self.may_leave():
            self._document.open(*scenario_file.load_with_scene(presets()[name].path), preset=name)

    def open_file(self, path: Path, refused: Callable[[], object] | None = None) -> None:
        """`refused` takes the place of the message about a bad file."""
        try:
            source = self._read(path)
        except Cancelled:
            return
        except InputError as error:
            if refused:
                refused()
            else:
                tell(self._window, "Cannot open the file", str(error))
            return
        document, modified = self._document, self._document.modified
        if self.may_leave():
            just_saved = modified and not document.modified and document.work.path == path.resolve()
            if not just_saved:
                document.open(source.scenario, source.scene, source)
            self.remember(path)

    def open_any(self, path: Path, refused: Callable[[], object] | None = None) -> None:
        """A scenario, a lesson, a course, or data to import, by the end of its name."""
        if path.suffix.lower() in DATA_SUFFIXES:
            self.import_from(path)
        elif path.suffix.lower() in LESSON_SUFFIXES:
            if self._open_lesson(path, refused):
                self.remember(path)
        else:
            self.open_file(path, refused)

    def import_from(self, origin: Path | str) -> None:
        from gui.files.import_dialog import ImportDialog  # here, to keep it out of the start-up

        if not self._window.isVisible():  # at the launch, it would open behind the window
            QTimer.singleShot(0, self, lambda: self.import_from(origin))
            return
        dialog = ImportDialog(self._window, origin)
        dialog.imported.connect(self._open_imported)
        dialog.open()

    def choose_and_import(self) -> None:
        filters = f"Data (*{' *'.join(DATA_SUFFIXES)});;All files (*)"
        if path := file_dialogs.to_open(self._window, "Import data", filters):
            self.import_from(path)

    def _open_imported(self, scenario: Scenario) -> None:
        if self.may_leave():
            self._document.open(scenario, unsaved=True)

    def choose_and_open(self) -> None:
        filters = (
            "Scenarios, lessons and courses (*.bandit *.toml *.lesson *.course);;All files (*)"
        )
        if path := file_dialogs.to_open(self._window, "Open", filters):
            self.open_any(path)

    def save(self, document: Document | None = None) -> bool:
        document = document or self._on_show()
        source, choose = document.work.source, partial(self._choose_path, document)
        path = place_to_save(self._window, source.file, choose) if source else choose()
        return path is not None and self.save_to(path, document)

    def _choose_path(self, document: Document) -> Path | None:
        path = document.work.path
        name = f"{path.stem} copy" if path else document.scenario.title
        return file_dialogs.to_save(
            self._window, "Save the scenario", name, {".bandit": "Scenario"}
        )

    def save_as(self, document: Document | None = None) -> bool:
        document = document or self._on_show()
        path = self._choose_path(document)
        return path is not None and self.save_to(path, document)

    def save_to(self, path: Path, document: Document | None = None) -> bool:
        document = document or self._on_show()
        if typing := self._window.focusWidget():
            typing.clearFocus()  # commits what has been typed but not entered
        scenario, scene, source = document.scenario, document.scene, document.work.source
        words = f"Saving {path.name}…"
        try:
            text = wait_for(self._window, words, lambda _: text_to_save(scenario, scene, source))
            file = save_text(self._window, path, text)
        except Cancelled:
            return False
        except InputError as error:
            tell(self._window, "Cannot save", f"{error}\n\nYour work is still open.")
            return False
        document.mark_saved(Source(file, scenario, scene))
        self.remember(path)
        if document is not self._document:  # the title bar does not speak of a lesson's
            self.said.emit(f"Saved this scenario as {path.name}.")
        return True

    def remember(self, path: Path) -> None:
        names = dict.fromkeys([str(path.resolve()), *self._preferences.texts("recent")])
        self._preferences.set("recent", list(names)[:MOST_RECENT])

    def fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for name in self._preferences.texts("recent"):
            menu.addAction(literal(name), partial(self.open_any, Path(name)))
        if menu.isEmpty():
            menu.addAction("Nothing yet").setEnabled(False)

    def offer_recovery(self) -> None:
        """What is put off for later, or cannot be read now, is offered again at the next launch."""
        for path in abandoned():
            try:
                work = self._read(path)
            except (InputError, Cancelled):
                continue
            text = f"Banditscope stopped with unsaved changes to “{work.scenario.title[:80]}”."
            answer = ask(self._window, "Recover your work", text, "Recover", "Discard", "Later")
            if answer:
                self._document.open(work.scenario, work.scene, self._source_of(work), unsaved=True)
                self.recovery.write(wait=True)
            if answer is False or (answer and self.recovery.path.exists()):
                forget(path)
            if answer is not False:
                return

    def _source_of(self, work: Source) -> Source | None:
        if origin := origin_of(work.file.path):
            with suppress(InputError, Cancelled, OSError):
                source = self._read(origin)
                return replace(source, file=recovered_file(source.file, work.file.path))
        return None

    def commands(self) -> list[Command]:
        return [
            Command("File", "Open…", "Ctrl+O", self.choose_and_open),
            Command("File", "Save", "Ctrl+S", self.save),
            Command("File", "Save as…", "Ctrl+Shift+S", self.save_as),
            Command("File", "Import data…", "Ctrl+I", self.choose_and_import, starts_group=True),
            Command(
                "File",
                "Import from the clipboard…",
                "Ctrl+Shift+V",
                lambda: self.import_from(QApplication.clipboard().text()),
            ),
        ]
