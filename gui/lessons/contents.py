"""The list of lessons, along whichever route is chosen."""

from functools import partial
from itertools import dropwhile
from math import ceil

from PySide6.QtCore import QEvent, QRectF, QSize, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from gui.lessons.course_bar import CourseBar
from gui.lessons.parts import Scroller, clear, draw_mark, holding
from gui.look.theme import theme
from gui.widgets.canvas import CENTRE, Canvas
from gui.widgets.controls import Button, Choice, Label, column, literal, order_tabs, row
from gui.widgets.text_layout import lay_out
from model.lessons.catalogue import Listing, listing_on
from model.lessons.course_file import Course
from model.lessons.lesson import Route
from model.lessons.progress import Progress
from model.lessons.routes import routes, whole_route
from model.notation import counted

TILE_WIDTH = 290  # at least
MOST_ACROSS = 4


class Tile(Button):
    def __init__(self, number: int, lesson: Listing, share: float, finished: bool) -> None:
        super().__init__("")
        self._number, self._lesson, self._share, self.finished = number, lesson, share, finished
        self.setAccessibleName(f"{number}. {lesson.title}")
        self.setAccessibleDescription(lesson.summary + " Finished." * finished)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(TILE_WIDTH), theme.px(100))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(100))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px, lit = theme.colours, theme.px, self.hasFocus() or self.underMouse()
        left, room = px(56), self.width() - px(66)
        with QPainter(self) as painter:
            canvas, area = Canvas(painter), QRectF(self.rect()).adjusted(1, 1, -1, -1)
            canvas.box(area, colours.card, px(10), colours.accent if lit else colours.grid)
            canvas.dot(px(29), px(28), px(15), colours.good if self.finished else colours.tint)
            if self.finished:
                draw_mark(canvas, px(29), px(28), True, colours.card)
            else:
                canvas.text(px(29), px(28), str(self._number), 14, colours.accent, CENTRE, True)
            canvas.text(left, px(22), self._lesson.title, 16, bold=True, room=room)
            lay_out(self._lesson.summary, "slides", room, 13).paint(
                painter, left, px(35), colours.muted
            )
            if self._share:
                bar = QRectF(px(15), px(52), px(28), px(4))
                canvas.box(bar, colours.border, px(2))
                bar.setWidth(bar.width() * self._share)
                canvas.box(bar, colours.accent, px(2))


class Contents(QWidget):
    """The chapters after the core stay folded until they are asked for, or are next."""

    chosen = Signal(str)  # a lesson's id

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress, self._wanted = progress, progress.route
        self.courses, self.routes = CourseBar(), Choice("Order of the lessons")
        self.routes.setMinimumContentsLength(24)
        self.courses.removed.connect(lambda: self._follow(whole_route().id))
        self.routes.chosen.connect(self._follow)
        self.summary, self.tally = Label("", "muted", wrap=True), Label("", "note", wrap=True)
        self.start = Button("Start", self.resume, "primary", "PageDown")
        self.practice, self.glossary = Button("Practice"), Button("Glossary")
        self.for_lecturers = Button(
            "For lecturers…", tip="Homework, a game for the room, slides, and lessons of your own"
        )
        self.further = Button("", self._fold_or_unfold, "name")
        self._unfolded: bool | None = None  # None until the user has chosen
        self.tiles: dict[str, Tile] = {}
        self._headings: dict[str, Label] = {}
        self._grid, self._across = QGridLayout(), 0
        self._grid.setSpacing(10)
        order = Label("Order", "muted")
        top = row(
            order, self.routes, None, self.for_lecturers, self.glossary, self.practice, self.start
        )
        self._lines = column(top, self.courses, self.summary, self._grid, self.tally, None, gap=10)
        self._inside = holding(self._lines)
        self.further.setParent(self._inside)
        self._scroller = Scroller("Lessons", self._inside)
        self.setLayout(column(self._scroller))

    def showEvent(self, event: QShowEvent) -> None:
        """The list reads every file, which a launch straight into one lesson need not wait for."""
        if not self.tiles:
            self.refresh()

    @property
    def route(self) -> Route:
        course = self.courses.shelf.courses.get(self._wanted)
        return course.route if course else routes().get(self._wanted, whole_route())

    def join(self, course: Course, source: str) -> bool:
        """Put it on the list, and turn to it. False if it will be gone at the next launch."""
        is_kept = self.courses.shelf.add(course, source)
        self._follow(course.route.id)
        return is_kept

    def _show_routes(self) -> None:
        self.courses.refresh(self._wanted)
        self.routes.offer(
            {name: each.title for name, each in (routes() | self.courses.shelf.courses).items()}
        )
        self.routes.choose(self.route.id)

    def due(self) -> str:
        """The lesson that was left open, or else the first that is unfinished."""
        names, progress = self.route.lessons, self._progress
        left_open = [progress.last] * (
            progress.last in names and progress.last not in progress.finished
        )
        return next(iter(left_open + [n for n in names if n not in progress.finished]), names[0])

    def resume(self) -> None:
        self.chosen.emit(self.due())

    def _follow(self, route: str) -> None:
        self._wanted = route
        self._progress.follow(route)
        self.refresh()

    def _choose(self, name: str, _: bool = False) -> None:
        self.chosen.emit(name)

    def refresh(self) -> None:
        self._show_routes()
        route, progress = self.route, self._progress
        self.summary.say(route.summary)
        done = sum(name in progress.finished for name in route.lessons)
        unsaved = "" if progress.saved else " Progress cannot be saved: its folder is not writable."
        self.tally.setText(f"{done} of {len(route.lessons)} finished.{unsaved}")
        begun = done or progress.places.get(self.due())
        self.start.setText(literal("Continue" if begun else "Start"))
        self.start.setAccessibleName(f"{self.start.text()}: {listing_on(route, self.due()).title}")
        self._grid.removeWidget(self.further)
        clear(self._grid)
        self.tiles = {}
        for number, name in enumerate(route.lessons, 1):
            lesson = listing_on(route, name)
            share = min(1, progress.places.get(name, 0) / lesson.steps)
            tile = self.tiles[name] = Tile(number, lesson, share, name in progress.finished)
            tile.clicked.connect(partial(self._choose, name))
            self._grid.addWidget(tile, number, 0)
        self._headings = {title: Label(title, "title") for title, _ in route.chapters if title}
        self._across = 0
        self._arrange()
        self._show_further()

    def _further_chapters(self) -> dict[str, tuple[str, ...]]:
        route = self.route
        beyond = dropwhile(lambda chapter: chapter[0] != route.further, route.chapters)
        return dict(beyond) if route.further else {}

    def _show_further(self) -> None:
        chapters = self._further_chapters()
        names = [name for lessons in chapters.values() for name in lessons]
        unfolded = self.due() in names if self._unfolded is None else self._unfolded
        for part in (*map(self._headings.get, chapters), *map(self.tiles.get, names)):
            assert part is not None
            part.setVisible(unfolded)
        words = f"Going further: {counted(len(names), 'more lesson')}, to take in any order"
        self.further.setText(f"{'▾' if unfolded else '▸'}  {words}")
        self.further.setAccessibleName(f"{words}. {'Shown' if unfolded else 'Folded'}")
        self.further.setVisible(bool(names))

    def _fold_or_unfold(self) -> None:
        self._unfolded = self._headings[self.route.further].isHidden()
        self._show_further()
        if self._unfolded:  # they open below the edge of the window
            QTimer.singleShot(0, self, self._scroll_to_further)

    def _scroll_to_further(self) -> None:
        self._scroller.verticalScrollBar().setValue(self.further.y())

    def focusNextPrevChild(self, forwards: bool) -> bool:
        order_tabs(self._inside)  # the tiles are made afresh at each visit
        return super().focusNextPrevChild(forwards)

    def _arrange(self) -> None:
        side = max(theme.px(16), (self.width() - theme.px(1300)) // 2)
        self._lines.setContentsMargins(side, theme.px(14), side, theme.px(10))
        across = min(MOST_ACROSS, max(1, (self.width() - 2 * side) // theme.px(TILE_WIDTH - 10)))
        self.further.setMinimumHeight(theme.px(44))
        if across != self._across:
            self._across = across
            line = 0
            for title, names in self.route.chapters if self.tiles else ():
                if title and title == self.route.further:
                    self._grid.removeWidget(self.further)
                    self._grid.addWidget(self.further, line, 0, 1, across)
                    line += 1
                if title:
                    self._grid.removeWidget(self._headings[title])
                    self._grid.addWidget(self._headings[title], line, 0, 1, across)
                for place, name in enumerate(names):
                    down, over = divmod(place, across)
                    self._grid.removeWidget(self.tiles[name])
                    self._grid.addWidget(self.tiles[name], line + bool(title) + down, over)
                line += bool(title) + ceil(len(names) / across)
            for place in range(MOST_ACROSS):
                self._grid.setColumnStretch(place, place < across)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.layout():
            self._arrange()
