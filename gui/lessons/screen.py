"""The Lessons screen."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.widgets.cards import Board
from gui.widgets.controls import row
from gui.workbench import Workbench
from model import presets
from model.engine.warmup import Warmup


class LessonsScreen(QWidget):
    """It has a workbench of its own, so a lesson never touches the user's open scenario."""

    changed = Signal()  # `shows_bench` or `board` may have
    handed_over = Signal(object, object)  # a Scenario and a Scene, for the main workbench to open

    def __init__(self, warmup: Warmup) -> None:
        super().__init__()
        self.bench = Workbench(presets.load(presets.FIRST), warmup)
        self.setLayout(row(self.bench))

    @property
    def shows_bench(self) -> bool:
        return True

    @property
    def board(self) -> Board | None:
        return self.bench.board

    def open_lesson(self, name: str) -> None:
        """By id, or by the path of a lesson file. Raises InputError."""

    def turn(self, forwards: bool) -> None:
        """The clicker."""

    def set_presenting(self, presenting: bool) -> None:
        pass

    def stop(self) -> None:
        self.bench.stop()
