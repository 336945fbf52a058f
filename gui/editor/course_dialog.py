"""Putting a course together: which lessons, in which order, under which headings."""

import uuid
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QFormLayout,
    QLineEdit,
    QWidget,
)

from gui.editor.course_list import NAME, CourseList, LessonList, item_for
from gui.look.theme import theme
from gui.widgets import file_dialogs
from gui.widgets.controls import Button, Choice, Label, column, row
from gui.widgets.dialogs import ask
from gui.widgets.saving import save_text
from gui.widgets.waiting import wait_for
from model.errors import Cancelled, InputError
from model.lessons import catalogue, course_file, lesson_file
from model.lessons.course_file import Course
from model.lessons.drafting.lessons import free_name
from model.lessons.lesson import Lesson
from model.lessons.page_reader import TITLE
from model.lessons.routes import routes, whole_route
from model.notation import capital


class CourseDialog(QDialog):
    saved = Signal(object)  # the Path

    def __init__(self, parent: QWidget, course: Course | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Edit the course" if course else "Make a course")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        course = course or Course(uuid.uuid4().hex[:12], "", "", whole_route().id, (), {})
        self._id = course.id
        self.title = QLineEdit(course.title, maxLength=TITLE.longest, placeholderText="My course")
        self.summary = QLineEdit(course.summary, maxLength=lesson_file.SUMMARY.longest)
        self.route = Choice("Notation", {key: f"As in “{r.title}”" for key, r in routes().items()})
        self.route.choose(course.follows)
        self.offered, self.order = LessonList("Built-in lessons"), CourseList(course)
        self.problem = Label("", "error", wrap=True)
        self.add = Button("Add ›", self._add_chosen)
        self.add_file = Button("Add a lesson file…", self._choose_files)
        self.add_heading = Button("Add a heading", self.order.add_heading, "link")
        self.up = Button("↑", partial(self.order.move_by, -1), "chip", "Move up")
        self.down = Button("↓", partial(self.order.move_by, 1), "chip", "Move down")
        self.remove = Button("Remove", self.order.remove_selected, "chip")
        self.undo = Button("Undo", partial(self.order.travel, True), "link")
        self.redo = Button("Redo", partial(self.order.travel, False), "link")
        self.save = Button("Save the course…", self._save, "primary")
        self._lay_out()
        for name in whole_route().lessons:
            self.offered.addItem(item_for(catalogue.listing(name).title, name))
        for keys, back in (("Ctrl+Z",), True), (("Ctrl+Shift+Z", "Ctrl+Y"), False):
            for key in keys:
                QShortcut(QKeySequence(key), self, partial(self.order.travel, back))
        self.order.changed.connect(self._refresh)
        self.offered.itemActivated.connect(self._add_chosen)
        self._refresh()
        self._select_nearest()
        self._as_opened = self._state()

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.addRow("Title", self.title)
        form.addRow("Summary", self.summary)
        form.addRow("Notation", self.route)
        offer = row(Label("Built-in lessons", "title"))
        offer.addStrut(self.undo.sizeHint().height())
        left = column(offer, self.offered, row(self.add_file, None, self.add))
        tools = row(self.add_heading, None, self.up, self.down, self.remove, gap=2)
        tools.addStrut(self.add.sizeHint().height())
        heading = row(Label("Your course", "title"), None, self.undo, self.redo)
        right = column(heading, self.order, tools)
        note = Label("One file holds it all. Students double-click it.", "muted")
        foot = row(note, None, Button("Cancel", self.reject), self.save)
        self.setLayout(
            column(form, row(left, right, gap=16), self.problem, foot, gap=12, margin=16)
        )
        self.problem.hide()
        self.resize(theme.px(760), min(theme.px(640), self.screen().availableSize().height() - 80))

    def _refresh(self) -> None:
        taken = set(self.order.names)
        for item in self.offered.all_items:
            item.setHidden(item.data(NAME) in taken)
        self.undo.setEnabled(bool(self.order.versions.undoable))
        self.redo.setEnabled(bool(self.order.versions.redoable))
        self.problem.say("")
        if self.focusWidget() in (self.title, self.summary):  # which would take Ctrl+Z for itself
            self.order.setFocus()

    def _add_chosen(self) -> None:
        chosen = [x for x in self.offered.all_items if x.isSelected() and not x.isHidden()]
        self.order.add_lessons([item.data(NAME) for item in chosen])
        self._select_nearest()

    def _select_nearest(self) -> None:
        """The first lesson still on offer from the cursor on, so that Enter adds one more."""
        place, items = max(0, self.offered.currentRow()), self.offered.all_items
        if left := [x for x in (*items[place:], *reversed(items[:place])) if not x.isHidden()]:
            self.offered.clearSelection()
            self.offered.setCurrentItem(left[0])

    def _choose_files(self) -> None:
        filters = f"Lessons (*{lesson_file.SUFFIX});;All files (*)"
        self.add_files(file_dialogs.several_to_open(self, "Add lessons", filters))

    def add_files(self, paths: list[Path]) -> None:
        for path in paths:
            read = partial(lesson_file.load, path, str(path), False)
            try:
                self._add_own(path.stem, wait_for(self, f"Reading {path.name}…", read))
            except Cancelled:
                return
            except InputError as error:
                self.problem.say(str(error))
                return

    def _add_own(self, stem: str, lesson: Lesson) -> None:
        """A newer version keeps the name of the old, under which students' progress is kept."""
        name = free_name(stem, whole_route().lessons)
        if name in self.order.names and self.order.own[name].title != lesson.title:
            text = f"Is “{lesson.title}” a newer version of “{self.order.own[name].title}”?"
            is_newer = ask(self, "Add a lesson", text, "Replace it", "Keep both", safe=True)
            if is_newer is None:
                return
            name = (
                name if is_newer else free_name(stem, (*whole_route().lessons, *self.order.names))
            )
        self.order.add_own(name, lesson)

    def _state(self) -> Course:
        own = {name: self.order.own[name] for name in self.order.names if name in self.order.own}
        words = self.title.text().strip() or "My course", self.summary.text().strip()
        return Course(self._id, *words, self.route.currentData(), self.order.chapters, own)

    def _save(self) -> None:
        course = self._state()
        if not course.chapters:
            self.problem.say("Add a lesson first.")
            return
        try:
            text = wait_for(
                self, "Putting the course together…", lambda _: course_file.dumps(course)
            )
            kinds = {course_file.SUFFIX: "Course"}
            if path := file_dialogs.to_save(self, "Save the course", course.title, kinds):
                save_text(self, path, text)
                self.accept()
                self.saved.emit(path)
        except Cancelled:
            return
        except InputError as error:
            self.problem.say(capital(str(error)))

    def reject(self) -> None:
        if self._state() != self._as_opened:
            answer = ask(self, "Unsaved work", "Save this course?", "Save", "Discard")
            if answer:
                self._save()
            if answer is not False:
                return
        super().reject()
