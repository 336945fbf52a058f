"""Set homework: choose the exercises and the class, beside a preview of the first sheet."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from gui.lessons.homework.choosing import ExerciseList
from gui.lessons.homework.pages import Page, Pages
from gui.lessons.homework.writing import file_names, homework_files, unprintable
from gui.lessons.solution_tree import SolutionTree
from gui.look.theme import theme
from gui.widgets import file_dialogs
from gui.widgets.background import Background
from gui.widgets.canvas import Canvas
from gui.widgets.controls import Button, Choice, Label, Switch, Tabs, column, row, set_property
from gui.widgets.dialogs import ask
from gui.widgets.picture import Picture
from gui.widgets.saving import save_files
from gui.widgets.waiting import step_through
from model.errors import Cancelled, InputError, within
from model.lessons import homework
from model.lessons.homework import Homework, Sheet
from model.lessons.homework.glyphs import glyphs_of
from model.lessons.text import Kind, formulas_in
from model.notation import capital, counted, listed
from model.parameters import Number

FIRST_EXERCISES = ("regret", "exploration", "be-ucb")


class Preview(Picture):
    least = (200, 280)

    def __init__(self) -> None:
        super().__init__("Preview of the first student's page")
        self.page: Page | None = None

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        if self.page is None:
            return
        size, painter = self.page.size, canvas.painter
        scale = min((area.width() - 2) / size.width(), (area.height() - 2) / size.height())
        paper = QRectF(area.center().x() - scale * size.width() / 2, 1, 0, 0)
        paper.setSize(size * scale)
        canvas.box(paper, "#ffffff", 0, theme.colours.faint)
        painter.translate(paper.topLeft())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(scale, scale)
        self.page.paint(painter)


def _first_sheet(
    work: Homework, solved: bool, abandoned: Callable[[], bool]
) -> Iterator[tuple[Homework, bool, Sheet]]:
    """With its formulas ready, which can take half a second."""
    sheet = next(work.sheets())
    for exercise in (question.exercise for question in sheet.questions):
        for span in formulas_in(exercise.prompt) + formulas_in(exercise.solution if solved else ""):
            if abandoned():
                return
            glyphs_of(span.text, span.kind is Kind.INLINE)
    yield work, solved, sheet


def _entry(name: str, text: str) -> QLineEdit:
    entry = QLineEdit(text)
    entry.setAccessibleName(name)
    return entry


def _whole(entry: QLineEdit, low: int, high: int) -> int:
    with within(entry.accessibleName()):
        return int(Number("", "", "", low=low, high=high, whole=True).check(entry.text()))


class HomeworkDialog(QDialog):
    """It is hidden and not deleted when closed, so a pasted class is there the next time."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Set homework")
        self._pages: list[Page] = []
        self._place = 0
        self._tree = SolutionTree()
        self._tree.setParent(self)
        self._tree.hide()
        self.exercises = ExerciseList(FIRST_EXERCISES)
        self.every = Button("", self.exercises.choose_all_or_none, "link")
        self.title = _entry("Title", homework.TITLE)
        self.students, self.seed = (
            _entry("Students", "30"),
            _entry("Seed", str(homework.fresh_seed())),
        )
        self.names = QPlainTextEdit(
            placeholderText="Or paste names, one to a line", tabChangesFocus=True
        )
        self.names.setAccessibleName("Names")
        self.paper = Choice("Paper", {paper: paper.title() for paper in homework.PAPERS})
        self.two_sided, self.latex = Switch("For two-sided printing"), Switch("LaTeX source too")
        self.preview, self.shown = Preview(), Tabs({"sheet": "Sheet", "solutions": "Solutions"})
        self.turn = Button("", self._turn, "link")
        self.status = Label("", "muted", wrap=True)
        self.save = Button("Save to a folder…", self.choose_folder, "primary")
        self.turn.hide()
        self.typesetter = Background(self)
        self.typesetter.arrived.connect(self._show_sheet)
        self._lay_out()
        for changed in (
            self.exercises.changed,
            *(entry.textChanged for entry in (self.title, self.students, self.seed, self.names)),
            self.paper.chosen,
            self.two_sided.toggled,
            self.shown.chosen,
        ):
            changed.connect(self.refresh)

    def _lay_out(self) -> None:
        px, form = theme.px, QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for field in (self.title, self.seed, self.paper):
            form.addRow(field.accessibleName(), field)
        note = Label("The same seed gives the same set. Keep it from the class.", "note", wrap=True)
        exercises = column(row(Label("Exercises", "title"), None, self.every), self.exercises)
        settings = column(
            Label("Class", "title"),
            row(Label("Students"), self.students),
            self.names,
            Label("Sheets", "title"),
            form,
            note,
            self.two_sided,
            self.latex,
        )
        preview = column(row(self.shown, None, self.turn), self.preview)
        preview.setStretch(1, 1)
        body = row(exercises, settings, preview, gap=px(18))
        body.setStretch(2, 1)
        self.exercises.setFixedWidth(px(265))
        self.names.setFixedWidth(px(235))
        for entry in (self.title, self.students, self.seed):
            entry.setMaximumWidth(px(185))
        foot = row(self.status, Button("Close", self.reject), self.save)
        foot.setStretch(0, 1)
        lines = column(body, foot, gap=px(12), margin=px(16))
        lines.setStretch(0, 1)
        self.setLayout(lines)
        screen = self.screen().availableGeometry()
        self.resize(min(px(1100), screen.width() - 30), min(px(790), screen.height() - 70))
        self.students.setFocus()  # or Enter would press the first link

    def homework(self) -> Homework:
        """Raises InputError."""
        names = homework.read_names(self.names.toPlainText())
        if not self.exercises.chosen:
            raise InputError("choose at least one exercise.")
        return Homework(
            self.exercises.chosen,
            names or _whole(self.students, 1, homework.MOST_STUDENTS),
            _whole(self.seed, 0, homework.LARGEST_SEED),
            self.title.text(),
            self.paper.currentData(),
            self.two_sided.isChecked(),
        )

    def _say(self, text: str, is_problem: bool = False) -> None:
        self.status.setText(capital(text))
        set_property(self.status, "role", "error" if is_problem else "muted")

    def refresh(self) -> None:
        kinds = len(self.exercises.boxes)
        self.every.setText("None" if len(self.exercises.chosen) == kinds else f"All {kinds}")
        self.every.setAccessibleName(self.every.text())
        self.students.setEnabled(not self.names.toPlainText().strip())
        try:
            work = self.homework()
        except InputError as error:
            self._say(str(error), True)
            self.save.setEnabled(False)
            return
        if not self.students.isEnabled():
            self.students.blockSignals(True)
            self.students.setText(str(work.size))
            self.students.blockSignals(False)
        self.typesetter.start(partial(_first_sheet, work, self.shown.current == "solutions"))
        self.save.setEnabled(True)
        warning, questions = unprintable(work), counted(len(work.exercises), "question")
        summary = f"{questions} for {counted(work.size, 'student')}, with solutions and answers."
        self._say(warning or summary, bool(warning))

    def _show_sheet(self, made: tuple[Homework, bool, Sheet]) -> None:
        work, solved, sheet = made
        self._pages = Pages(work, solved, self._tree).of(sheet)
        self._turn(0)

    def done(self, result: int) -> None:
        self.typesetter.abandon()
        self.typesetter.wait()
        super().done(result)

    def _turn(self, pages: int = 1) -> None:
        self._place = (self._place + pages) % len(self._pages)
        self.preview.page = self._pages[self._place]
        self.preview.update()
        self.turn.setText(f"{self.preview.page.place} ›")
        self.turn.setAccessibleName(self.turn.text())
        self.turn.setVisible(len(self._pages) > 1)

    def choose_folder(self) -> None:
        if folder := file_dialogs.to_folder(self, "Save the homework in"):
            self.write(folder)

    def write(self, folder: Path) -> None:
        names = file_names(self.latex.isChecked())
        if there := [name for name in names if (folder / name).exists()]:
            question = f"This folder already has {listed(there)}."
            if not ask(self, "Set homework", question, "Replace them", "Keep them"):
                return
        work = self.homework()
        steps = homework_files(work, folder, self.latex.isChecked(), self._tree)
        words = f"Writing {counted(work.size, 'sheet')}, with solutions…"
        try:
            save_files(self, step_through(self, words, steps))
        except Cancelled:
            self._say("Cancelled. No file was written.")
        except InputError as error:
            self._say(str(error), True)
        else:
            self._say(f"Saved {listed(names)} in {folder}, with seed {work.seed}.")


def open_homework(parent: QWidget) -> HomeworkDialog:
    window = parent.window()
    dialog = window.findChild(HomeworkDialog) or HomeworkDialog(window)
    dialog.refresh()
    dialog.open()
    return dialog
