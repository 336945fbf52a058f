"""One lesson, a click at a time: the stage, the fuller text, and the way off the path and back."""

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QStackedWidget, QWidget

from gui.lessons.bar import Bar
from gui.lessons.games import Games
from gui.lessons.panel import Panel
from gui.lessons.parts import framed, holding
from gui.look.theme import theme
from gui.stage.board import StageBoard
from gui.stage.leaves import LAST
from gui.stage.stage import Stage
from gui.widgets.cards import Board
from gui.widgets.controls import Button, Label, column, order_tabs, row
from gui.workbench.workbench import Workbench
from model import presets
from model.files import scenario_file
from model.lessons.lesson import Lesson, Route, Step
from model.lessons.pictures.many_runs import in_compare
from model.lessons.slides import Slide, slides_of
from model.simulation.warmup import Warmup

NARROWEST, WIDEST = 280, 400  # the panel
LAST_PULL_MS = 1500  # for a game's last reward to be seen, before its ending
BENCH = 655  # the least width that holds both columns of Play or of Compare


class Reader(QWidget):
    moved = Signal()  # to another slide
    ended = Signal(bool)  # it was turned past the last step (True) or back from the first
    experimented = Signal()  # the workbench has taken the stage's place
    handed_over = Signal(object, object)

    def __init__(self, bench: Workbench, warmup: Warmup) -> None:
        super().__init__()
        self.bench = bench
        self.lesson: Lesson | None = None
        self.slides: list[list[Slide]] = []  # of each step
        self.place = self.index = 0  # of the step, and of the slide within it
        self.onward = "Finish"  # what follows the last step
        self.experimenting = self.presenting = False
        self.corrections = True
        self._route: Route | None = None
        self._left_at: dict[int, int] = {}  # by step, the slide that was last on show
        self._answers: dict[int, int | str | None] = {}
        self._games = Games()
        self.panel, self.stage = Panel(), Stage(warmup, bench.run_actions)
        self.bar, self._board = Bar(self.stage), StageBoard(self.stage)
        self._ending = QTimer(self, singleShot=True, interval=LAST_PULL_MS)
        self._ending.timeout.connect(self._forwards)
        self._was_over = True
        self.keep = Button(
            "Keep this scenario", self._hand_over, "link", "Open it outside the lessons"
        )
        self.resume = Button("Back to the lesson", self.show_slide, "primary")
        note = Label("Change anything. The lesson keeps your place.", "muted", wrap=True)
        line = row(note, self.keep, self.resume, gap=12)
        line.setStretch(0, 1)
        line.setContentsMargins(14, 4, 12, 5)
        self._staged, free = (
            column(self._board, gap=0),
            column(framed(line, "header"), bench, gap=0),
        )
        self._staged.setStretch(0, 1)
        free.setStretch(1, 1)
        self._scenes = QStackedWidget()
        self._scenes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for layout in (self._staged, free):
            self._scenes.addWidget(holding(layout))
        self.setLayout(row(self.panel, self._scenes, gap=0))
        bench.setup.hide()
        self._connect()
        self.set_presenting(False)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if not self.experimenting:  # choices and fields come and go
            order_tabs(self.panel, self._board, *([] if self.bar.floats else [self.bar]))
        return super().focusNextPrevChild(forwards)

    def _connect(self) -> None:
        bench, panel = self.bench, self.panel
        bench.setup.installEventFilter(self)
        bench.setup.preset_chosen.connect(self._open_preset)
        bench.player.moved.connect(self._name_buttons)
        bench.player.changed.connect(self._name_buttons)
        bench.player.moved.connect(self._watch_game)
        bench.document.changed.connect(self._follow_screen)
        for buttons in (panel, self.bar):
            buttons.next.clicked.connect(self._forwards)
            buttons.back.clicked.connect(self._back)
            buttons.experiment.clicked.connect(self.toggle_experiment)
        panel.reset.clicked.connect(self.reset_step)
        panel.steps.chosen.connect(self.go_to)
        panel.question.answered.connect(self.answer)
        self.stage.step_chosen.connect(self.go_to)
        self.stage.chosen.connect(self.answer)

    @property
    def steps(self) -> list[Step]:
        return [own[0].step for own in self.slides]

    @property
    def slide(self) -> Slide:
        return self.slides[self.place][self.index]

    @property
    def told(self) -> bool:
        """Whether the step has nothing left to show."""
        return self.index == len(self.slides[self.place]) - 1

    @property
    def finished(self) -> bool:
        return self.place == len(self.slides) - 1 and self.told

    @property
    def is_live(self) -> bool:
        """Whether the commands for a scenario have one to act on."""
        return self.experimenting or self.slide.page.scenario is not None

    @property
    def board(self) -> Board:
        return self.bench.board if self.experimenting else self._board

    def open(self, lesson: Lesson, route: Route, place: int) -> None:
        """A place of −1 means the last slide of all."""
        self._forget(None)
        self.lesson, self._route = lesson, route
        self.slides = slides_of(lesson, route, self.corrections)
        self._answers.clear()
        self._left_at = {len(self.slides) - 1: len(self.slides[-1]) - 1} if place < 0 else {}
        self.go_to(len(self.slides) - 1 if place < 0 else min(place, len(self.slides) - 1))

    def set_corrections(self, shown: bool) -> None:
        self.corrections = shown
        if self.lesson and self._route:
            self.slides = slides_of(self.lesson, self._route, shown)
            self.go_to(self.place)

    def set_presenting(self, presenting: bool) -> None:
        self.presenting, self.stage.studying = presenting, not presenting
        if presenting:
            self._staged.removeWidget(self.bar)
            self.bar.setParent(self.stage)
            self.bench.setup.hide()
        else:
            self._staged.addWidget(self.bar)
        self.bar.set_floating(presenting)
        self.bar.hold("")
        self._share_width()

    def go_to(self, place: int) -> None:
        self.place = place
        self.index = min(self._left_at.get(place, 0), len(self.slides[place]) - 1)
        self.show_slide()

    def reset_step(self) -> None:
        undoable = self.slide.page.scenario is not None
        self._forget(self.place)
        self._answers.pop(self.place, None)
        self.index = 0
        self._show(onwards=False, undoable=undoable)

    def _forget(self, step: int | None) -> None:
        self.stage.feed.leave()
        self._games.forget(step)

    def answer(self, given: int | str | None) -> None:
        if self.panel.question.isAncestorOf(QApplication.focusWidget() or self):
            self.panel.next.setFocus()  # what has the focus is about to go
        self._answers[self.place], self.index = given, 1
        self._show(onwards=not self.experimenting)

    def show_slide(self) -> None:
        self._show(onwards=False, undoable=self.experimenting)

    def _show(self, onwards: bool, undoable: bool = False) -> None:
        """With `undoable`, Undo takes back the reset, or the end of the experiment."""
        slide, given = self.slide, self._answers.get(self.place)
        lasting = self.stage, self.panel.next, self.panel.back, self.bar.next, self.bar.back
        if not any(widget.hasFocus() for widget in lasting):
            self._take_focus()
        returning = self.experimenting and undoable
        self._ending.stop()
        self._note_game()
        self._set_experimenting(False)
        self._left_at[self.place] = self.index
        self.stage.given = given if isinstance(given, int) else None
        if slide.page.scenario is None:  # nothing is opened, so an experiment's screen would stay
            self.bench.document.view(screen="play")
        start = self._games.resume(self.place, slide.page) if slide.page.scenario else None
        leaf = self.stage.leaf if returning else 0
        self.stage.show_slide(slide, onwards, start)
        self.stage.leaf = leaf
        if not undoable:
            self.bench.document.forget_history()
        self.panel.show_slide(slide, given)
        self.panel.practise.setVisible(self.finished and bool(self.lesson and self.lesson.practice))
        self.bar.show_page(slide.page)
        self._name_buttons()
        self.moved.emit()

    def _note_game(self) -> None:
        left = self.stage.feed.slide
        if left and self.bench.player.side_by_side:
            self.stage.feed.toggle_beside()
        if left and left.page.scenario:
            self._games.note(left.place, left.page, self.bench.document)

    def _take_focus(self) -> None:
        """From a control that may be about to hide: Qt would hand it on, and Space with it."""
        if self.isVisible():
            self.setFocus()

    def _rounds_left(self) -> bool:
        player, rounds = self.bench.player, self.slide.rounds
        return len(rounds) > 1 and player.t < min(rounds[-1], player.end)

    def _watch_game(self) -> None:
        """The last pull of a game turns the page, if the next one is its ending."""
        frame, slide = self.bench.player.frame, self.stage.feed.slide
        over = frame is None or frame.game_is_over
        later = slide.step.pages[slide.index + 1 :] if slide and frame else ()
        if self.bench.player.side_by_side:
            self._ending.stop()
        elif over and not self._was_over and later and later[0].picture == "ending":
            self._ending.start()
        elif not (over and later):
            self._ending.stop()
        self._was_over = over

    def _name_buttons(self) -> None:
        if not self.slides:
            return
        if self.experimenting:
            name = "Come back"
        elif self._rounds_left() or self.bench.player.side_by_side:
            name = "Next round"
        elif self.index == 0 and self.slide.step.question:
            name = "Show the answer"
        else:
            name = self.onward if self.finished else "Next"
        self.panel.next.setText(name)
        self.panel.next.setAccessibleName(name)

    def turn(self, forwards: bool) -> None:
        """Through a page's leaves and rounds, then the step's pages, then on; and in reverse."""
        feed, player = self.stage.feed, self.bench.player
        if self.experimenting:
            self.show_slide()
        elif player.side_by_side:
            player.step(forwards)
        elif forwards and feed.moving:
            feed.finish_moving()
        elif (forwards or player.t not in self.slide.rounds[1:]) and self.stage.turn_leaf(forwards):
            self._name_buttons()
        elif forwards and self._rounds_left():
            player.step()
        elif forwards and not self.told:
            self.index += 1
            self._show(onwards=True)
        elif not forwards and player.t in self.slide.rounds[1:]:
            player.step(False)
        elif not forwards and self.index:
            self.index -= 1
            if self.index == 0:
                self._answers.pop(self.place, None)
            self.show_slide()
            self._skip_rounds()
            self.stage.show_leaf(LAST)
        else:
            self.skip(forwards)

    def _skip_rounds(self) -> None:
        if self._rounds_left():
            self.bench.player.seek(self.slide.rounds[-1])

    def _forwards(self) -> None:
        self.turn(True)

    def _back(self) -> None:
        self.turn(False)

    def skip(self, forwards: bool) -> None:
        place = self.place + (1 if forwards else -1)
        if 0 <= place < len(self.slides):
            self.go_to(place)
        else:
            self.ended.emit(forwards)

    def toggle_experiment(self) -> None:
        if self.experimenting:
            self.show_slide()
        elif self.is_live:
            self.bench.setup.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """However the set-up is shown or hidden, that starts or ends an experiment."""
        if event.type() == QEvent.Type.ShowToParent and not self.experimenting:
            self._experiment()
        elif event.type() == QEvent.Type.HideToParent and self.experimenting:
            self.show_slide()
        return False

    def _follow_screen(self) -> None:
        """The stage needs only Play's runs, so asking for Compare is asking for the workbench."""
        if self.stage.feed.slide and self.bench.document.scene.screen == "compare":
            self.bench.setup.show()

    def _experiment(self) -> None:
        document, page, settings = self.bench.document, self.slide.page, self.stage.feed.settings
        self._ending.stop()
        self._note_game()
        self.stage.feed.leave()
        self._set_experimenting(True)
        if page.kind.source.is_many:
            document.view(**in_compare(page.picture, settings))
        self.experimented.emit()

    def _set_experimenting(self, on: bool) -> None:
        if on != self.experimenting:
            self.experimenting = on
            self._take_focus()
            self.bench.setup.setVisible(on)
            self.bench.board.show_alone(None)
            self._scenes.setCurrentIndex(on)
            self.panel.experiment.setEnabled(not on)
            self._share_width()
            self._name_buttons()

    def _share_width(self) -> None:
        width = max(NARROWEST, min(0.27 * self.width() / theme.scale, WIDEST))
        self.panel.setFixedWidth(theme.px(width))
        self.panel.set_type_size(min(17, 14 + (width - NARROWEST) // 36))
        needed = theme.px(width + BENCH) + self.bench.setup.sizeHint().width()
        self.panel.setHidden(self.presenting or (self.experimenting and self.width() < needed))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.slides:
            self._share_width()
            self.stage.refresh()

    def _open_preset(self, name: str) -> None:
        scenario, scene = scenario_file.load_with_scene(presets.presets()[name].path)
        self.bench.document.open(scenario, scene, preset=name)

    def _hand_over(self) -> None:
        self.handed_over.emit(self.bench.document.scenario, self.bench.document.scene)

    def stop(self) -> None:
        self.stage.stop()
        self.bar.stop()
        self._ending.stop()
