"""Load the user's plug-ins whenever they are saved, report the broken ones, and open the editor."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from gui.widgets.actions import Command
from gui.widgets.background import Background
from gui.widgets.dialogs import tell
from gui.widgets.file_dialogs import to_open
from gui.widgets.shared_files import SETTLE_MS
from gui.workbench.workbench import Workbench
from model import plugins
from model.errors import InputError
from model.paths import plugin_folder
from model.plugins import following
from model.policies.catalogue import built_in, policies

if TYPE_CHECKING:
    from gui.own_policies.check_dialog import CheckDialog
    from gui.own_policies.editing import Editing


class PluginMenu(QObject):
    said = Signal(str)

    def __init__(self, window: QWidget, bench: Workbench) -> None:
        super().__init__(window)
        self._window, self._bench, self._document = window, bench, bench.document
        self._problems: list[plugins.Problem] = []
        self._to_play: Path | None = None  # once it has loaded
        self._asked = self._after_save = self._again = False
        self.background = Background(self)
        self.background.arrived.connect(self._loaded)
        self.background.finished.connect(self._finished)
        self._unloaded = bool(plugins.files())
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._timer.timeout.connect(self._load_changes)
        for signal in (self._watcher.fileChanged, self._watcher.directoryChanged):
            signal.connect(lambda _: self._timer.start())

    @property
    def pending(self) -> bool:
        return self._unloaded or self.background.running

    def when_loaded(self, act: Callable[[], object]) -> None:
        if self.pending:
            self.background.finished.connect(
                lambda _: act(), Qt.ConnectionType.SingleShotConnection
            )
        else:
            QTimer.singleShot(0, self, act)

    def load_once(self) -> None:
        self._watch()
        if self._unloaded:
            self._load()

    def reload(self) -> None:
        if not self.background.running:
            self._asked = True
            self.said.emit("Loading the plug-ins…")
            self._load()

    def _load_changes(self) -> None:
        self._again = self.background.running
        if not self._again:
            self._load(after_save=True)

    def _load(self, after_save: bool = False) -> None:
        def work(abandoned: Callable[[], bool]) -> Iterator[object]:
            yield plugins.reload(only_changed=after_save)

        self._unloaded, self._after_save = False, after_save
        self._watch()
        self.background.start(work)

    def _watch(self) -> None:
        """Again at each load, since most editors save by swapping another file in."""
        paths = {str(path) for path in (plugin_folder(), *plugins.files()) if path.exists()}
        if missing := paths - {*self._watcher.files(), *self._watcher.directories()}:
            self._watcher.addPaths(list(missing))

    def _finished(self) -> None:
        if self._again:
            self._load_changes()

    def _loaded(self, problems: list[plugins.Problem]) -> None:
        fresh = [each for each in problems if not self._after_save or each not in self._problems]
        self._problems, messages = problems, []
        try:
            self._document.edit("reload the plug-ins", following.updated(self._document.scenario))
            if self._to_play and not self._again:
                path, self._to_play = self._to_play, None
                self._play(path)
        except InputError as error:
            messages.append(f"The open scenario stays as it was: {error}")
        if "editing" in vars(self):
            self.editing.loaded(problems)
            fresh = [each for each in fresh if not self.editing.shows(each.path)]
        messages = [*map(str, fresh), *messages]
        if messages and self._after_save:  # a dialog would take the keys from the other editor
            self.said.emit(fresh[0].briefly if fresh else messages[0])
        elif messages:
            box = tell(self._window, "A plug-in was left out", "\n\n".join(messages))
            if fresh:
                opener = box.addButton("Open in the editor", box.ButtonRole.ActionRole)
                opener.clicked.connect(partial(self._open, fresh[0].path))
        if self._asked:
            self._asked = False
            names = [policy.name for kind, policy in policies().items() if kind not in built_in()]
            none = (
                "No plug-in could be loaded." if problems else f"No plug-ins in {plugin_folder()}."
            )
            self.said.emit(f"Plug-ins: {', '.join(names)}." if names else none)

    def _play(self, path: Path) -> None:
        """Follow one of the file's policies, which joins the scenario if none is in it."""
        scenario, scene = following.playing(self._document.scenario, path), self._document.scene
        if places := following.places_from(scenario, path):
            place = scene.policy if scene.policy in places else places[0]
            screen = "play" if scene.screen == "lessons" else scene.screen
            self._document.edit("add your policy", scenario, policy=place, screen=screen)

    @cached_property
    def editing(self) -> "Editing":
        """Made on first use, to keep it out of the first paint."""
        from gui.own_policies.editing import Editing

        editing = Editing(self._window, self._bench.player, self._save_and_check, self.show_folder)
        editing.editor.saved.connect(lambda: self._run(editing.editor.path))
        editing.loaded(self._problems)
        return editing

    def _run(self, path: Path | None) -> None:
        self._to_play = path
        self.editing.loading()
        self._load_changes()

    def _open(self, path: Path) -> None:
        self.editing.editor.open(path)

    def _start_from(self, make: Callable[[], Path]) -> None:
        if not self.editing.editor.may_leave():
            return
        try:
            path = make()
        except InputError as error:
            tell(self._window, "Cannot make the policy's file", str(error))
            return
        self._open(path)
        self._run(path)

    def add_file(self) -> None:
        if path := to_open(self._window, "Add a policy", "Python (*.py)"):
            self._start_from(partial(plugins.copy_in, path))

    def edit(self) -> None:
        """The followed policy's file, or else the one that was saved last."""
        followed = self._document.scenario.policies[self._document.scene.policy]
        latest = max(filter(Path.exists, plugins.files()), key=_saved_at, default=None)
        if path := following.file_of(followed.policy) or latest:
            self._open(path)
        else:
            self._start_from(plugins.write_template)

    def _save_and_check(self) -> None:
        if self.editing.editor.save():
            self.when_loaded(self._check_if_loaded)

    def _check_if_loaded(self) -> None:
        if self.pending:
            self.when_loaded(self._check_if_loaded)
        elif (path := self.editing.editor.path) and plugins.policies_in(path):
            self.check()

    def check(self) -> "CheckDialog | None":
        from gui.own_policies.check_dialog import CheckDialog, own_places

        if not own_places(self._document.scenario):
            self.said.emit("First add a policy of your own: Policies → Your own → New policy.")
            return None
        self._close_checks()
        dialog = CheckDialog(self._window, self._document)
        dialog.show()
        return dialog

    def _close_checks(self) -> None:
        for dialog in self._window.findChildren(QWidget, "check-my-policy"):
            dialog.close()

    def show_folder(self) -> None:
        try:
            QDesktopServices.openUrl(QUrl.fromLocalFile(plugins.made_folder()))
        except InputError as error:
            tell(self._window, "Cannot show the folder", str(error))
        self._watch()

    def may_leave(self) -> bool:
        return "editing" not in vars(self) or self.editing.editor.may_leave()

    def stop(self) -> None:
        self._timer.stop()
        self._watcher.blockSignals(True)
        self.background.abandon()
        self._close_checks()
        if "editing" in vars(self):
            self.editing.editor.close()

    def commands(self) -> list[Command]:
        new = partial(self._start_from, plugins.write_template)
        compiled = partial(self._start_from, partial(plugins.write_template, compiled=True))
        command = partial(Command, "Policies/Your own")
        return [
            command("New policy", "Ctrl+Shift+N", new, starts_group=True),
            command("Add a policy from a Python file…", "Ctrl+Shift+A", self.add_file),
            command("Edit my policy", "Ctrl+Shift+M", self.edit),
            command("Check my policy…", "Ctrl+Shift+K", self.check),
            command("New compiled policy", "Ctrl+Shift+J", compiled, starts_group=True),
            command("Show the plug-ins folder", "Ctrl+Shift+F", self.show_folder),
            command("Reload plug-ins", "Ctrl+R", self.reload),
        ]


def _saved_at(path: Path) -> float:
    return path.stat().st_mtime
