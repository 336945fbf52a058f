"""One exercise: its words, its table or machines, its blanks, and how it was marked."""

from itertools import pairwise

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QWidget

from gui.lessons.machines import Machines
from gui.lessons.parts import clear
from gui.lessons.prose import Prose
from gui.lessons.solution_tree import SolutionTree
from gui.look.theme import theme
from gui.widgets.controls import ENTER, Button, Label, column, row, set_property
from model.errors import InputError
from model.lessons.answers import Verdict
from model.lessons.exercises.exercise import Blank, Exercise
from model.notation import capital


class Entry(QLineEdit):
    def __init__(self, blank: Blank, width: int) -> None:
        super().__init__()
        self.blank, self._width = blank, width
        self.setAccessibleName(blank.label)
        self.setMaxLength(120)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.textEdited.connect(lambda: set_property(self, "wrong", False))

    def sizeHint(self) -> QSize:
        return QSize(theme.px(self._width), super().sizeHint().height())


class Worksheet(QWidget):
    marked = Signal(bool)  # once for each exercise: whether the first attempt was right
    another_wanted = Signal()

    def __init__(self, title: str) -> None:
        super().__init__()
        self.exercise = Exercise("", "")
        self.entries: list[Entry] = []
        self.done = self._attempted = False
        self._pulled = ""  # the arm that this round of a run was answered with
        self.title = Label(title, "brand", wrap=True)
        self.prompt, self.feedback = Prose(17).announced(), Prose(16).announced()
        self.solution = Prose(16, fill="well").announced()
        self.machines, self._table, self._asked = Machines(), QGridLayout(), QGridLayout()
        self.tree = SolutionTree()
        self.machines.pulled.connect(self._pull)
        self.check = Button("Check", self.submit, "primary", "Enter")
        self.give_up = Button("Show the solution", self.show_solution)
        self.another = Button("New exercise", self.another_wanted.emit)
        self._lines = column(
            self.title,
            self.prompt,
            self.machines,
            row(None, self._table, None),
            row(self._asked, None),
            row(self.check, self.give_up, self.another, None),
            self.feedback,
            self.tree,
            self.solution,
            None,
        )
        self.setLayout(self._lines)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A line of text that is too long is hard to read."""
        px = theme.px
        side = max(0, (self.width() - px(760)) // 2) + px(12)
        self._lines.setContentsMargins(side, px(12), side, px(12))
        self._lines.setSpacing(px(14))
        for grid in (self._table, self._asked):
            grid.setHorizontalSpacing(px(22))
            grid.setVerticalSpacing(px(6))

    def show_exercise(self, exercise: Exercise) -> None:
        self.setFocus()  # so that the focus does not wander off as the old entries go
        self.exercise, self.entries, self._attempted, self._pulled = exercise, [], False, ""
        self.done = not exercise.blanks
        self.prompt.say(exercise.prompt)
        self.machines.show_exercise(exercise)
        for prose in (self.feedback, self.solution):
            prose.say("")
        self.tree.hide()
        for grid in (self._table, self._asked):
            clear(grid)
        for down, cells in enumerate(exercise.table):
            for over, cell in enumerate(cells):
                widget: QWidget
                if isinstance(cell, Blank):
                    widget = self._entry(cell, 96)
                else:
                    widget = Label(cell, "muted" if 0 in (down, over) else "brand")
                self._table.addWidget(widget, down, over, Qt.AlignmentFlag.AlignCenter)
        for down, blank in enumerate(() if exercise.machines else exercise.asked):
            self._asked.addWidget(Label(blank.label), down, 0)
            self._asked.addWidget(self._entry(blank, 190), down, 1)
        chain = [self.prompt, self.machines, *self.entries, self.check, self.give_up, self.another]
        for one, other in pairwise(chain):
            self.setTabOrder(one, other)
        self._show_buttons()
        self.take_focus()

    def take_focus(self) -> None:
        empty = [entry for entry in self.entries if not entry.text().strip()]
        stops: list[QWidget] = [*empty, *self.entries, self.machines]
        stops[0].setFocus()

    def _entry(self, blank: Blank, width: int) -> Entry:
        self.entries.append(Entry(blank, width))
        return self.entries[-1]

    def _show_buttons(self) -> None:
        running = self.exercise.after is not None
        self.check.setText("Next round" if running else "Check")
        self.check.setVisible(self.done if running else bool(self.entries) and not self.done)
        self.give_up.setVisible(not self.done)
        set_property(self.another, "role", "primary" if self.done and not running else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes to the next empty blank, or else checks, or else moves on."""
        if event.key() not in ENTER:
            super().keyPressEvent(event)
            return
        empty = [entry for entry in self.entries if not entry.text().strip()]
        if empty and not any(entry.hasFocus() for entry in empty):
            empty[0].setFocus()
        else:
            self.submit()

    def advance(self) -> None:
        """The clicker: the solution, and then what comes next."""
        if self.done:
            self.submit()
        else:
            self.show_solution()

    def _count(self, right: bool) -> None:
        if not self._attempted:
            self._attempted = True
            self.marked.emit(right)

    def submit(self) -> None:
        if self.done and self.exercise.after:
            self.show_exercise(self.exercise.after(int(self._pulled)))
        elif self.done:
            self.another_wanted.emit()
        elif self.entries:
            self._mark_entries()

    def _mark_entries(self) -> None:
        verdicts: dict[Entry, Verdict] = {}
        for entry in self.entries:
            try:
                verdicts[entry] = entry.blank.answer.mark(entry.text())
            except InputError as error:
                self._ask_again(f"{entry.blank.label}: {error.reason}")
                entry.setFocus()
                entry.selectAll()
                return
        wrong = [entry for entry, verdict in verdicts.items() if not verdict.right]
        self._count(not wrong)
        for entry in self.entries:
            set_property(entry, "wrong", entry in wrong)
        if not wrong:
            self._finish("*Right.*")
            return
        lines = [f"*{e.blank.label}:* not yet. {verdicts[e].remark}" for e in wrong[:3]]
        self.feedback.say("\n\n".join(lines), ink="error")
        wrong[0].setFocus()
        wrong[0].selectAll()

    def _ask_again(self, reason: str) -> None:
        typed_safely = reason.replace("\\", "").replace("$", r"\$").replace("*", "∗")
        self.feedback.say(f"{capital(typed_safely)} Nothing has been marked.", ink="muted")

    def _pull(self, arm: int) -> None:
        if self.done:
            return
        try:
            verdict = self.exercise.asked[0].answer.mark(str(arm))
        except InputError as error:
            self._ask_again(error.reason)
            return
        self._count(verdict.right)
        if not verdict.right:
            self.feedback.say(f"*Not arm {arm}.* {verdict.remark}", ink="error")
        elif self.exercise.after:
            self.show_exercise(self.exercise.after(arm))
            paid = f" It paid {self.exercise.last_pull[1]}." if self.exercise.last_pull else ""
            self.feedback.say(f"*Arm {arm} was right.*{paid}", ink="good")
        else:
            self._finish(f"*Arm {arm} is right.*")

    def show_solution(self) -> None:
        self._count(False)
        self._pulled = self.exercise.blanks[0].answer.solution
        for entry in self.entries:
            entry.setText(entry.blank.answer.solution)
            set_property(entry, "wrong", False)
        self.take_focus()
        self._finish("")

    def _finish(self, praise: str) -> None:
        self.done = True
        self.feedback.say(praise, ink="good")
        self.solution.say(self.exercise.solution)
        if self.exercise.tree:
            self.tree.show_tree(self.exercise.tree)
            self.tree.show()
        for entry in self.entries:
            entry.setReadOnly(True)
        if self.check.hasFocus():
            self.another.setFocus()
        self._show_buttons()
