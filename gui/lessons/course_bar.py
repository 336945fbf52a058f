"""Over a course's list of lessons: its title, and what can be done with it."""

from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.widgets.controls import Button, Label, row
from gui.widgets.dialogs import ask
from gui.widgets.waiting import wait_for
from model.errors import Cancelled
from model.lessons.course_file import Course
from model.lessons.shelf import Shelf


class CourseBar(QWidget):
    removed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.shelf = Shelf()
        self.course: Course | None = None
        self.title = Label("", "brand", wrap=True)
        self.edit = Button("Edit this course…", role="link")
        self.remove = Button("Remove…", self._remove, "link", "Take this course off your list")
        line = row(self.title, self.edit, self.remove, gap=16)
        line.setStretch(0, 1)
        self.setLayout(line)

    def refresh(self, route: str) -> None:
        """It shows only if a course on the list has this route."""
        if unread := self.shelf.unread():
            with suppress(Cancelled):
                wait_for(self, "Reading your courses…", lambda _: self.shelf.read(unread))
        self.course = self.shelf.courses.get(route)
        self.title.setText(self.course.title if self.course else "")
        self.setVisible(self.course is not None)

    def _remove(self) -> None:
        course = self.course
        assert course is not None
        text = f"Take “{course.title}” off your list? Its file brings it back, with your progress."
        if ask(self, "Remove the course", text, "Remove it", ""):
            self.shelf.remove(course.route.id)
            self.removed.emit()
