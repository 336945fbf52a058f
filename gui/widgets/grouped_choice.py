"""A drop-down list that stays short, by keeping most of its entries in submenus."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from gui.widgets.controls import Choice, literal

Groups = Mapping[str, Mapping[str, str]]


class GroupedChoice(Choice):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._groups: Groups = {}

    def offer_groups(self, groups: Groups) -> None:
        """Each group's entries, by its title. Those under "" are in sight at once."""
        self._groups = {title: group for title, group in groups.items() if group}
        self.offer({key: text for group in groups.values() for key, text in group.items()})

    def showPopup(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setMinimumWidth(self.width())
        menu.aboutToHide.connect(self.hidePopup)
        start = None
        for title, entries in self._groups.items():
            holder = QMenu(literal(title), menu) if title else menu
            for key, text in entries.items():
                action = holder.addAction(literal(text), partial(self._pick, key))
                action.setCheckable(True)
                action.setChecked(key == self.currentData())
                if action.isChecked() and not title:
                    start = action
            if title:
                entry = menu.addMenu(holder)
                entry.setCheckable(True)
                entry.setChecked(self.currentData() in entries)
            else:
                menu.addSeparator()
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        menu.setActiveAction(start or menu.actions()[0])

    def _pick(self, key: str) -> None:
        self.choose(key)
        self.activated.emit(self.currentIndex())
