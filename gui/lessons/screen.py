"""The Lessons screen: the contents, a lesson, the exercises or the glossary."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from gui.lessons.commands import shows_corrections
from gui.lessons.contents import Contents
from gui.lessons.glossary import Glossary
from gui.lessons.practice import Practice
from gui.lessons.preloader import Preloader
from gui.lessons.reader import Reader
from gui.lessons.saving_slides import save_slides
from gui.look.preferences import Preferences
from gui.look.theme import colour, theme
from gui.widgets.cards import Board
from gui.widgets.dialogs import ask, tell
from gui.widgets.file_dialogs import to_open
from gui.widgets.shared_files import FileWatcher
from gui.widgets.waiting import Report, wait_for
from gui.workbench.workbench import Workbench
from model import presets
from model.errors import Cancelled, InputError
from model.lessons import catalogue, course_file
from model.lessons.lesson import Lesson, Step
from model.lessons.lesson_file import SUFFIX
from model.lessons.progress import Progress
from model.simulation.warmup import Warmup

if TYPE_CHECKING:
    from gui.lessons.room.page import RoomPage

TRIAL = "trial"  # the id of a lesson that is being tried out from the editor


def _found(name: str, report: Report) -> Lesson:
    return catalogue.find_lesson(name, False, report)


class LessonsScreen(QStackedWidget):
    """It has a workbench of its own, so a lesson never touches the user's open scenario."""

    changed = Signal()  # `shows_bench` or `board` may have
    handed_over = Signal(object, object)  # a Scenario and a Scene, for the main workbench to open
    replayed = Signal(object, object)  # the same, of a finished game that is kept elsewhere

    def __init__(self, warmup: Warmup) -> None:
        super().__init__()
        self.progress, self._warmup = Progress(), warmup
        self.bench = Workbench(presets.load(presets.FIRST), warmup, unseen=True)
        self.bench.player.start()
        self.contents = Contents(self.progress)
        self.reader: Reader = Reader(self.bench, warmup)
        self.reader.corrections = shows_corrections()
        self.addWidget(self.contents)
        self.addWidget(self.reader)
        self._before_glossary: QWidget = self.contents
        contents, panel = self.contents, self.reader.panel
        contents.chosen.connect(self._open_listed)
        for button, act in (
            (contents.practice, self.show_practice),
            (contents.glossary, self.toggle_glossary),
            (self.reader.bar.contents, self.show_contents),
            (panel.contents, self.show_contents),
            (panel.glossary, self.toggle_glossary),
            (panel.practise, self.show_practice),
        ):
            button.clicked.connect(act)
        self.reader.moved.connect(self._moved)
        self.reader.experimented.connect(self.changed)
        self.reader.ended.connect(self._ended)
        self.reader.handed_over.connect(self.handed_over)
        self.watcher = FileWatcher(self)
        self.watcher.changed.connect(self._reload)
        self._preloader = Preloader(self.reader.stage, warmup)
        self._plan()

    @cached_property
    def practice(self) -> Practice:
        page = Practice(self.progress)
        page.back.clicked.connect(self.show_contents)
        self.addWidget(page)
        return page

    @cached_property
    def glossary(self) -> Glossary:
        page = Glossary()
        page.back.clicked.connect(self.toggle_glossary)
        self.addWidget(page)
        return page

    @cached_property
    def room(self) -> "RoomPage":
        from gui.lessons.room.page import RoomPage  # here, since a student seldom needs it

        page = RoomPage(self._warmup)
        page.back.clicked.connect(self.show_contents)
        page.said.connect(self.bench.run_actions.said)
        page.replayed.connect(self.replayed)
        self.addWidget(page)
        return page

    @property
    def in_room(self) -> bool:
        return "room" in vars(self) and self.currentWidget() is self.room

    @property
    def reading(self) -> bool:
        return self.currentWidget() is self.reader

    @property
    def shows_bench(self) -> bool:
        return self.reading and self.reader.is_live

    @property
    def on_stage(self) -> bool:
        return self.reading and not self.reader.experimenting

    @property
    def board(self) -> Board | None:
        page = self.currentWidget()
        if isinstance(page, Glossary):
            return page.board
        if self.in_room:
            return self.room.board
        return self.reader.board if self.reading else None

    def minimumSizeHint(self) -> QSize:
        """Every page gives way, so that visiting the lessons never enlarges the window."""
        return QSize(0, 0)

    def hasHeightForWidth(self) -> bool:
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(theme.colours.window))

    def _show(self, page: QWidget) -> None:
        if page is not self.currentWidget():
            self.bench.player.set_playing(False)
            self.setFocus()  # or it would pass to a button, which Space would then press
            self.setCurrentWidget(page)
        self.changed.emit()

    def show_contents(self) -> None:
        self.watcher.watch(None)
        self.contents.refresh()
        self._show(self.contents)

    def show_practice(self) -> None:
        """From a lesson, the exercise that goes with it. One that is under way is kept."""
        lesson = self.reader.lesson if self.reading else None
        self._show(self.practice)
        self.practice.resume(lesson.practice if lesson else "")

    def set_homework(self) -> None:
        from gui.lessons.homework.dialog import open_homework  # few visits need it

        open_homework(self)

    def show_room(self) -> None:
        self._show(self.room)

    def toggle_glossary(self) -> None:
        page = self.currentWidget()
        if page is self.glossary:
            self._show(self._before_glossary)
        else:
            self._before_glossary = page or self.contents
            with suppress(Cancelled):
                self.glossary.show_route(self.contents.route)
                self._show(self.glossary)

    def open_lesson(self, name: str) -> None:
        """By id, or by the path of a lesson or a course. Raises InputError or Cancelled."""
        if name.startswith(course_file.PREFIX):
            self.contents.refresh()  # which reads a course that was too large to read at once
        if name in self.contents.route.own:
            self._open_listed(name)
        elif catalogue.is_course(name):
            self._join(Path(name))
        else:
            self._open(wait_for(self, "Typesetting the lesson…", partial(_found, name)))

    def open_or_tell(self, name: str, refused: Callable[[], object] | None = None) -> bool:
        """Whether it opened. `refused` takes the place of the message about a bad file."""
        try:
            self.open_lesson(name)
        except Cancelled:
            return False
        except InputError as error:
            what = "course" if catalogue.is_course(name) else "lesson"
            (refused or partial(tell, self, f"The {what} cannot be opened", str(error)))()
            return False
        return True

    def _join(self, path: Path) -> None:
        read = partial(course_file.read, path, False)
        course, source = wait_for(self, "Typesetting the course…", read)
        is_kept = self.contents.join(course, source)
        self.show_contents()
        where = "is on your list" if is_kept else "is open, but there is nowhere to keep a copy"
        self.bench.run_actions.said.emit(f"“{course.title}” {where}.")

    def try_out(self, lesson: Lesson, place: int) -> None:
        """One that is still being written, in which no progress is kept."""
        self._open(replace(lesson, id=TRIAL), place)

    @property
    def is_trial(self) -> bool:
        return self.reader.lesson is not None and self.reader.lesson.id == TRIAL

    @property
    def path(self) -> Path | None:
        """Of the lesson that is open, if it has a file of its own."""
        file = self.reader.lesson.file if self.reader.lesson else None
        return file.path if file else None

    def _reload(self) -> None:
        reader, said = self.reader, self.bench.run_actions.said
        if reader.lesson is None or (path := self.path) is None:
            return
        try:
            lesson = wait_for(self, "Typesetting the lesson…", partial(_found, reader.lesson.id))
        except Cancelled:
            return
        except InputError as error:  # it may be half typed, so a dialog would be in the way
            said.emit(f"Not reloaded. {InputError(error.reason, path.name, *error.place[1:])}")
            return
        index = reader.index
        reader.open(lesson, self.contents.route, reader.place)
        reader.index = min(index, len(reader.slides[reader.place]) - 1)
        reader.show_slide()
        self.watcher.watch(lesson.file)
        said.emit(f"Reloaded {path.name}, which has changed.")

    def _open_listed(self, name: str) -> None:
        self._open(catalogue.lesson_on(self.contents.route, name))

    def _open(self, lesson: Lesson, place: int | None = None) -> None:
        self.reader.onward = "Next lesson" if self._neighbour(lesson, True) else "Finish"
        place = self.progress.places.get(lesson.id, 0) if place is None else place
        self.reader.open(lesson, self.contents.route, place)
        self.watcher.watch(lesson.file)
        self._show(self.reader)

    def choose_file(self) -> None:
        filters = f"Lessons and courses (*{SUFFIX} *{course_file.SUFFIX});;All files (*)"
        if path := to_open(self, "Open a lesson or a course", filters):
            self.open_or_tell(str(path))

    def save_slides(self) -> None:
        """The lesson that is open, or from the list, the whole route."""
        route, lesson = self.contents.route, self.reader.lesson if self.reading else None
        lessons = [lesson] if lesson else catalogue.lessons_on(route)
        if said := save_slides(self, (lesson or route).title, lessons, route):
            self.bench.run_actions.said.emit(said)

    def reset_progress(self) -> None:
        question = "Forget your scores, and also which lessons you have finished?"
        answer = ask(self, "Reset progress", question, "Reset everything", "Only the scores")
        if answer is not None:
            self.progress.reset(lessons=answer)
            self.show_contents()

    def _neighbour(self, lesson: Lesson, later: bool) -> str | None:
        names = self.contents.route.lessons
        place = names.index(lesson.id) + (1 if later else -1) if lesson.id in names else -1
        return names[place] if 0 <= place < len(names) else None

    def _ended(self, forwards: bool) -> None:
        assert self.reader.lesson is not None
        if name := self._neighbour(self.reader.lesson, forwards):
            lesson = catalogue.lesson_on(self.contents.route, name)
            self._open(lesson, 0 if forwards else -1)
        else:
            self.show_contents()

    def _moved(self) -> None:
        reader = self.reader
        assert reader.lesson is not None
        if not self.is_trial:
            self.progress.visit(reader.lesson.id, reader.place, reader.finished)
        self._plan()
        self.changed.emit()

    def _coming(self) -> Iterator[Step]:
        """The steps that are likely to be wanted next, the soonest first."""
        reader, name = self.reader, self.contents.due()
        if self.reading and reader.lesson:
            yield from reader.steps[reader.place : reader.place + 2]
            name = self._neighbour(reader.lesson, True) or name
        yield catalogue.lesson_on(self.contents.route, name).steps_on(self.contents.route)[0]

    def _plan(self) -> None:
        self._preloader.plan(self._coming(), self.contents.route.notation)

    def turn(self, forwards: bool) -> None:
        """The clicker."""
        page = self.currentWidget()
        if isinstance(page, Reader):
            page.turn(forwards)
        elif self.in_room:
            self.room.turn(forwards)
        elif isinstance(page, Glossary):
            self.toggle_glossary()
        elif isinstance(page, Practice) and forwards:
            page.sheet.advance()
        elif forwards:
            self.contents.resume()
        else:
            self.show_contents()

    def skip(self, forwards: bool) -> None:
        if self.reading:
            self.reader.skip(forwards)

    def reset_step(self) -> None:
        if self.reading:
            self.reader.reset_step()

    def toggle_corrections(self) -> None:
        Preferences().set("corrections", not self.reader.corrections)
        self.reader.set_corrections(not self.reader.corrections)

    def back_to_slide(self) -> bool:
        """Put down the pen or the spotlight, or come back from a digression, if there is one."""
        reader = self.reader
        if self.on_stage and reader.stage.tools.held:
            reader.stage.tools.strokes.clear()
            reader.bar.hold("")
        elif self.on_stage and self.bench.player.side_by_side:
            reader.stage.feed.toggle_beside()
        elif self.reading and reader.experimenting and reader.presenting:
            reader.show_slide()
        else:
            return False
        return True

    def toggle_tool(self, tool: str) -> None:
        if self.on_stage:
            self.reader.bar.toggle_tool(tool)

    def toggle_experiment(self) -> None:
        if self.reading:
            self.reader.toggle_experiment()

    def set_presenting(self, presenting: bool) -> None:
        self.reader.set_presenting(presenting)

    def stop(self) -> None:
        if "room" in vars(self):
            self.room.desk.stop()
        self.watcher.watch(None)
        self._preloader.stop()
        self.reader.stop()
        self.bench.stop()
