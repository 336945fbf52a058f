"""A course's lessons and headings in their order, with undo."""

from dataclasses import dataclass, field

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem

from gui.document.undo import Versions
from gui.look.theme import theme
from model.lessons import catalogue
from model.lessons.course_file import Chapters, Course
from model.lessons.lesson import Lesson

NAME = Qt.ItemDataRole.UserRole  # of a lesson; a heading has none


class LessonList(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName("lessons")
        self.setAccessibleName(name)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def all_items(self) -> list[QListWidgetItem]:
        return [self.item(place) for place in range(self.count())]


def item_for(text: str, name: str | None) -> QListWidgetItem:
    item = QListWidgetItem(text)
    item.setData(NAME, name)
    if name is None:
        item.setFont(theme.font(14, True))
        item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
    return item


@dataclass(frozen=True)
class _Version:
    rows: tuple[tuple[str, str | None], ...]  # each one's text and NAME
    own: dict[str, Lesson]
    current: int = field(compare=False)


class CourseList(LessonList):
    changed = Signal()

    def __init__(self, course: Course) -> None:
        super().__init__("Your course")
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.own, self.versions = dict(course.own), Versions[_Version]()
        for heading, names in course.chapters:
            if heading:
                self.addItem(item_for(heading, None))
            for name in names:
                self.addItem(item_for(self._title_of(name), name))
        self._now = self._version()
        self.itemChanged.connect(self._note)

    @property
    def names(self) -> list[str]:
        return [name for item in self.all_items if (name := item.data(NAME))]

    @property
    def chapters(self) -> Chapters:
        """A heading with nothing under it is left out, and so is one with no words."""
        chapters: list[tuple[str, list[str]]] = [("", [])]
        for item in self.all_items:
            if name := item.data(NAME):
                chapters[-1][1].append(name)
            elif item.text().strip():
                chapters.append((item.text().strip(), []))
        return tuple((title, tuple(names)) for title, names in chapters if names)

    def _title_of(self, name: str) -> str:
        own = self.own.get(name)
        return f"{own.title} (your own)" if own else catalogue.listing(name).title

    def _version(self) -> _Version:
        rows = tuple((item.text(), item.data(NAME)) for item in self.all_items)
        return _Version(rows, dict(self.own), self.currentRow())

    def _note(self) -> None:
        """Call after each edit."""
        if (version := self._version()) != self._now:
            self.versions.remember(self._now)
            self._now = version
            self.changed.emit()

    def travel(self, back: bool) -> None:
        self._now = self.versions.travel(self._version(), back)
        self.own, top = dict(self._now.own), self.verticalScrollBar().value()
        self.clear()
        for text, name in self._now.rows:
            self.addItem(item_for(text, name))
        self.verticalScrollBar().setValue(top)
        self._select(self._now.current)
        self.changed.emit()

    def _select(self, place: int) -> None:
        self.clearSelection()
        self.setCurrentRow(place)

    def _insert(self, item: QListWidgetItem) -> None:
        place = self.currentRow() + 1 if self.selectedItems() else self.count()
        self.insertItem(place, item)
        self._select(place)

    def add_lessons(self, names: list[str]) -> None:
        for name in names:
            self._insert(item_for(self._title_of(name), name))
        self._note()

    def add_own(self, name: str, lesson: Lesson) -> None:
        """In the place of the one with that name, if there is one."""
        self.own[name] = lesson
        if name not in self.names:
            self.add_lessons([name])
            return
        place = [item.data(NAME) for item in self.all_items].index(name)
        self._select(place)
        self.item(place).setText(self._title_of(name))
        self._note()

    def add_heading(self) -> None:
        self._insert(item := item_for(f"Week {self.count() - len(self.names) + 1}", None))
        self._note()
        self.editItem(item)

    def move_by(self, by: int) -> None:
        place = self.currentRow()
        if place >= 0 and 0 <= place + by < self.count():
            self.insertItem(place + by, self.takeItem(place))
            self._select(place + by)
            self._note()

    def remove_selected(self) -> None:
        for item in self.selectedItems():
            self.takeItem(self.row(item))
        self._note()

    def dropEvent(self, event: QDropEvent) -> None:
        super().dropEvent(event)
        self._note()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.remove_selected()
        else:
            super().keyPressEvent(event)
