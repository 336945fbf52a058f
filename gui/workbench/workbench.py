"""One scenario with its set-up, Play and Compare. The window has one, and so do the lessons."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from gui.document.document import Document
from gui.document.player import Player
from gui.document.run_actions import RunActions
from gui.look.preferences import Preferences
from gui.play.screen import PlayScreen
from gui.setup.panel import SetupPanel
from gui.widgets.cards import Board
from gui.widgets.controls import order_tabs, row
from gui.widgets.tips import explain_focus
from model.scenario import Scenario
from model.simulation.warmup import Warmup

if TYPE_CHECKING:
    from gui.compare.screen import CompareScreen


class Workbench(QWidget):
    def __init__(
        self,
        scenario: Scenario,
        warmup: Warmup,
        preferences: Preferences | None = None,
        unseen: bool = False,
    ) -> None:
        """One that may stay `unseen`, as behind a lesson, makes Play only when that is needed."""
        super().__init__()
        self._warmup, self._preferences = warmup, preferences
        self.document = Document(scenario, self)
        self.player = Player(self.document, warmup, self)
        self.run_actions = RunActions(self.player, self)
        self.setup = SetupPanel(self.run_actions)
        self.comparing = False
        self._screens = QStackedWidget()
        self.setLayout(row(self.setup, self._screens, gap=0))
        self.document.changed.connect(self._show_screen)
        if not unseen:
            self._screens.setCurrentWidget(self.play)

    @cached_property
    def play(self) -> PlayScreen:
        screen = PlayScreen(self.run_actions, self._warmup)
        self._add(screen)
        return screen

    @cached_property
    def compare(self) -> "CompareScreen":
        """Made on first use, to keep it out of the first paint."""
        from gui.compare.screen import CompareScreen

        screen = CompareScreen(self.run_actions, self._warmup)
        self._add(screen)
        return screen

    def _add(self, board: Board) -> None:
        self._screens.addWidget(board)
        for splitter in board.findChildren(QSplitter) if self._preferences else ():
            if self._preferences and (
                state := self._preferences.state(f"layout/{splitter.objectName()}")
            ):
                splitter.restoreState(state)
            splitter.splitterMoved.connect(partial(self._remember, splitter))

    def _remember(self, splitter: QSplitter, *_: int) -> None:
        if self._preferences:
            self._preferences.set(f"layout/{splitter.objectName()}", splitter.saveState())

    @property
    def board(self) -> Board:
        return self.compare if self.comparing else self.play

    def _show_screen(self) -> None:
        screen = self.document.scene.screen
        self.comparing = self.comparing if screen == "lessons" else screen == "compare"
        if self._screens.count() or self.comparing or self.isVisible():
            self._screens.setCurrentWidget(self.board)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_screen()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        order_tabs(self.setup, *self.board.in_reading_order())  # their controls come and go
        moved = super().focusNextPrevChild(forwards)
        explain_focus()
        return moved

    def stop(self) -> None:
        """End the timers and threads."""
        self.player.stop()
        if "play" in vars(self):
            self.play.ending.stop()
            if self.play.shows_history:
                self.play.history.reviews.follow(None)
        if "compare" in vars(self):
            self.compare.jobs.stop()
