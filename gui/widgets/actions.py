"""Commands as records. One declaration gives the menu entry, the key and the line of help."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from gui.widgets.controls import literal
from gui.widgets.keyboard import key_sequence

MENUS = ("&File", "&Edit", "&View", "&Run", "&Policies", "&Compare", "&Lessons", "&Help")


@dataclass(frozen=True)
class Command:
    menu: str  # "Run", or "Run/Pull arm" for a submenu
    text: str
    keys: str  # separated by spaces; the first is shown. Never Ctrl+Alt: that is AltGr on Windows
    act: Callable[[], object]
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None
    starts_group: bool = False


class Actions:
    def __init__(self, window: QMainWindow, titles: Iterable[str] = MENUS) -> None:
        self._window = window
        self.by_text: dict[str, tuple[Command, QAction]] = {}
        self.menus: dict[str, QMenu] = {}
        for title in titles:
            menu = self.menus[title.replace("&", "")] = QMenu(title, window)
            window.menuBar().addMenu(menu)
            menu.aboutToShow.connect(self._refresh)
            menu.aboutToHide.connect(self._enable_all)

    def menu(self, path: str) -> QMenu:
        if path not in self.menus:
            parent, _, title = path.rpartition("/")
            self.menus[path] = QMenu(title, self._window)
            self.menu(parent).addMenu(self.menus[path])
        return self.menus[path]

    def add(self, commands: Iterable[Command]) -> None:
        for command in commands:
            action = QAction(literal(command.text), self._window)
            action.setShortcuts([key_sequence(key) for key in command.keys.split()])
            action.setCheckable(command.checked is not None)
            action.triggered.connect(lambda _=False, command=command: _run(command))
            if command.starts_group:
                is_made = command.menu in self.menus  # or else the submenu itself starts the group
                self.menus[
                    command.menu if is_made else command.menu.rpartition("/")[0]
                ].addSeparator()
            self.menu(command.menu).addAction(action)
            self._window.addAction(action)  # so that its key works while the menus are hidden
            self.by_text[command.text] = command, action

    def pop_up(self, path: str, button: QWidget) -> None:
        """Under a button, those of a submenu's entries that can be used now."""
        menu = QMenu(button)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._refresh()
        menu.addActions([action for action in self.menus[path].actions() if action.isEnabled()])
        self._enable_all()
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def run(self, text: str) -> None:
        _run(self.by_text[text][0])

    def _refresh(self) -> None:
        """States are asked for when a menu opens or a key is pressed, so none can go stale."""
        for command, action in self.by_text.values():
            action.setEnabled(command.enabled is None or command.enabled())
            action.setChecked(bool(command.checked and command.checked()))

    def _enable_all(self) -> None:
        for _, action in self.by_text.values():
            action.setEnabled(True)


def _run(command: Command) -> None:
    if command.enabled is None or command.enabled():
        command.act()
