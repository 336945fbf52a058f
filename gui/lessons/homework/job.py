"""Write homework between the window's events, with progress and Cancel."""

import time
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from gui.lessons.homework.writing import file_names, write_homework
from gui.lessons.solution_tree import SolutionTree
from gui.look.theme import theme
from gui.widgets.controls import Button, Label, column, row
from model.errors import InputError
from model.lessons.homework import Homework
from model.notation import listed

STEP_SECONDS = 0.03  # of work between one look at the window's events and the next


class Job(QDialog):
    """Painting reads the theme, so it stays on the window's thread."""

    ended = Signal(str, bool)  # what to tell the user, and whether it is a problem

    def __init__(
        self, parent: QWidget, homework: Homework, folder: Path, latex: bool, tree: SolutionTree
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Set homework")
        self._steps, self._size = write_homework(homework, folder, latex, tree), homework.size
        self._saved = f"Saved {listed(file_names(latex))} in {folder}, with seed {homework.seed}."
        self._outcome = "Cancelled. No file was written.", False
        self.doing, self.bar = Label("Making up the questions"), QProgressBar(textVisible=False)
        self.bar.setRange(0, homework.size)
        self.bar.setValue(0)
        self.cancel = Button("Cancel", self.reject)
        self.setLayout(column(self.doing, self.bar, row(None, self.cancel), gap=12, margin=18))
        self.setMinimumWidth(theme.px(360))
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._step)
        self._timer.start()

    def _step(self) -> None:
        try:
            until, number = time.perf_counter() + STEP_SECONDS, next(self._steps)
            while time.perf_counter() < until:
                number = next(self._steps)
        except StopIteration:
            self._outcome = self._saved, False
            self.accept()
        except InputError as error:
            self._outcome = str(error), True
            self.reject()
        except Exception:  # the next step would look like the end of a finished job
            self.reject()
            raise
        else:
            self.doing.setText(f"Writing sheet {number:,} of {self._size:,}, and its solutions")
            self.bar.setValue(number - 1)

    def done(self, result: int) -> None:
        self._timer.stop()
        self._steps.close()
        self.ended.emit(*self._outcome)
        super().done(result)
        self.deleteLater()
