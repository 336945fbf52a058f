"""The window's ways into the lesson editor and the course dialog, and back from them."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from gui.files.recovery import abandoned
from gui.lessons.commands import FOR_LECTURERS
from gui.widgets.actions import Command
from gui.widgets.cards import Card
from gui.workbench.workbench import Workbench
from model.simulation.warmup import Warmup

if TYPE_CHECKING:
    from gui.editor.views import View
    from gui.editor.window import LessonEditor
    from gui.lessons.screen import LessonsScreen
    from model.lessons.course_file import Course
    from model.lessons.lesson import Lesson, Page


class Authoring(QObject):
    """`lessons()` gives the Lessons screen, making it first if need be."""

    def __init__(
        self,
        window: QWidget,
        main: Workbench,
        warmup: Warmup,
        lessons: "Callable[[], LessonsScreen]",
        may_leave_scenario: Callable[[], bool],
    ) -> None:
        super().__init__(window)
        self._window, self._main, self._warmup = window, main, warmup
        self._lessons, self._may_leave_scenario = lessons, may_leave_scenario

    @cached_property
    def editor(self) -> "LessonEditor":
        """Made on first use, to keep it out of the first paint."""
        from gui.editor.window import LessonEditor

        editor = LessonEditor(self._warmup, self._view)
        editor.view_wanted.connect(self._open_view)
        editor.screen_wanted.connect(self._go_to)
        editor.trial_wanted.connect(self._try)
        return editor

    @property
    def _in_lessons(self) -> bool:
        return self._main.document.scene.screen == "lessons"

    def _is_reading(self) -> bool:
        return self._in_lessons and self._lessons().reading

    def _view(self, card: Card | None = None) -> "View":
        from gui.editor.views import view_of_bench, view_of_stage

        if self._is_reading():
            screen = self._lessons()
            if not screen.on_stage:
                return view_of_bench(screen.bench, card)
            if view := view_of_stage(screen.reader.stage.feed):
                return view
        return view_of_bench(self._main, None if self._in_lessons else card)

    def has_view(self) -> bool:
        if not self._is_reading():
            return not self._in_lessons
        page = self._lessons().reader.slide.page
        return not (page.rows or page.image or page.picture == "words")

    def write(self) -> None:
        if self._in_lessons:
            self.editor.follow(self._lessons().contents.route)
        self.editor.come_forward()

    def add_view(self, card: Card | None = None) -> None:
        view = self._view(card)
        self.write()
        self.editor.add_view(view)

    def capture_reveal(self, card: Card | None = None) -> None:
        view = self._view(card)
        self.write()
        self.editor.capture_reveal(view)

    def is_writing(self) -> bool:
        return "editor" in vars(self) and self.editor.isVisible()

    def edit_lesson(self) -> None:
        """Its own file, or else a copy of it."""
        from model.lessons.drafting.lessons import copy_of

        screen, files = self._lessons(), self.editor.files
        lesson, place = screen.reader.lesson, screen.reader.place
        assert lesson is not None
        if screen.is_trial:
            self.editor.draft.go_to(place)
            is_open = True
        elif screen.path:
            is_open = files.open(screen.path, place)
        else:
            is_open = files.start(copy_of(lesson, screen.contents.route), place)
        if is_open:
            self.write()

    def _come_forward(self) -> None:
        self._window.raise_()
        self._window.activateWindow()

    def _go_to(self, screen: str) -> None:
        self._come_forward()
        self._main.document.view(screen=screen)

    def _open_view(self, page: "Page") -> None:
        from model.lessons.pictures.many_runs import in_compare

        assert page.scenario is not None
        document, is_many = self._main.document, page.kind.source.is_many
        scene = replace(page.scene, **(in_compare(page.picture, page.settings) if is_many else {}))
        self._come_forward()
        if (document.scenario, document.scene.what_ifs) == (page.scenario, scene.what_ifs):
            document.view(**vars(scene))
            self._main.player.seek(scene.round)
        elif self._may_leave_scenario():
            document.open(page.scenario, scene)

    def _show_lessons(self) -> "LessonsScreen":
        self._main.player.set_playing(False)
        self._main.document.view(screen="lessons")
        return self._lessons()

    def _try(self, lesson: "Lesson", place: int) -> None:
        self._come_forward()
        self._show_lessons().try_out(lesson, place)

    def make_course(self, course: "Course | None" = None) -> None:
        from gui.editor.course_dialog import CourseDialog

        dialog = CourseDialog(self._window, course)
        dialog.saved.connect(self._open_course)
        dialog.open()

    def _open_course(self, path: Path) -> None:
        self._show_lessons().open_or_tell(str(path))

    def offer_recovery(self) -> None:
        """What is put off for later, or cannot be read now, is offered again at the next launch."""
        for path in abandoned(".lesson"):
            if self.editor.files.offer_recovery(path, self._window):
                self.editor.come_forward()
                return

    def serve(self, screen: "LessonsScreen") -> None:
        contents = screen.contents
        contents.courses.edit.clicked.connect(lambda: self.make_course(contents.courses.course))

    def add_to(self, menu: QMenu, card: Card) -> None:
        """For a right click on a panel."""
        if self.has_view():
            menu.addSeparator()
            menu.addAction("Add this view as a step", partial(self.add_view, card))
            if self.is_writing():
                menu.addAction("Use this view for the reveal", partial(self.capture_reveal, card))

    def may_leave(self) -> bool:
        return "editor" not in vars(self) or self.editor.files.may_leave()

    def stop(self) -> None:
        if "editor" in vars(self):
            self.editor.stop()
            vars(self).pop("editor").deleteLater()  # it is no child, which would stay on top

    def commands(self) -> list[Command]:
        def has_reveal() -> bool:
            return self.has_view() and self.is_writing()

        command = partial(Command, FOR_LECTURERS)
        return [
            command("Write a lesson…", "Ctrl+Shift+L", self.write, starts_group=True),
            command("Add this view as a step", "Ctrl+K", self.add_view, None, self.has_view),
            command(
                "Use this view for the reveal",
                "Ctrl+J",
                self.capture_reveal,
                None,
                has_reveal,
            ),
            command("Edit this lesson…", "", self.edit_lesson, None, self._is_reading),
            command("Make a course…", "", self.make_course),
        ]
