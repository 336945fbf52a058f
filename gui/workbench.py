"""One scenario with its set-up, Play and Compare. The window has one, and so do the lessons."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget, QWidget

from gui.document import Document
from gui.play.director import Director
from gui.play.player import Player
from gui.play.screen import PlayScreen
from gui.setup.panel import SetupPanel
from gui.widgets.cards import Board
from gui.widgets.controls import row
from model.engine.warmup import Warmup
from model.scenario import Scenario

if TYPE_CHECKING:
    from gui.compare.screen import CompareScreen


class Workbench(QWidget):
    def __init__(self, scenario: Scenario, warmup: Warmup) -> None:
        super().__init__()
        self._warmup = warmup
        self.document = Document(scenario, self)
        self.player = Player(self.document, warmup, self)
        self.director = Director(self.player, self)
        self.setup = SetupPanel(self.director)
        self.play = PlayScreen(self.director)
        self._screens = QStackedWidget()
        self._screens.addWidget(self.play)
        self.setLayout(row(self.setup, self._screens, gap=0))
        self.document.changed.connect(self._show_screen)

    @cached_property
    def compare(self) -> "CompareScreen":
        """Made on first use, to keep it out of the first paint."""
        from gui.compare.screen import CompareScreen

        screen = CompareScreen(self.director, self._warmup)
        self._screens.addWidget(screen)
        return screen

    @property
    def comparing(self) -> bool:
        return self._screens.currentWidget() is not self.play

    @property
    def board(self) -> Board:
        return self.compare if self.comparing else self.play

    def _show_screen(self) -> None:
        screen = self.document.scene.screen
        if screen != "lessons":
            self._screens.setCurrentWidget(self.compare if screen == "compare" else self.play)

    def stop(self) -> None:
        """End the timers and threads."""
        self.player.stop()
        if "compare" in vars(self):
            self.compare.jobs.stop()
