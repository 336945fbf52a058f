"""Import data: a preview, the choice among readings, and what the chosen one comes to."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QPlainTextEdit,
    QScrollArea,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from gui.files.import_form import ImportForm
from gui.files.reading_list import ReadingList
from gui.look.theme import colour, theme
from gui.widgets import file_dialogs
from gui.widgets.background import Background
from gui.widgets.controls import Button, Label, column, row
from model.errors import InputError
from model.importing import Imported, Options, Question, Source, convert, open_data
from model.importing.options import ABOUT, columns_in
from model.importing.source import Origin
from model.notation import capital, short

MOST_COLUMNS, MOST_ARMS = 60, 500  # on show


class _Outcomes(NamedTuple):
    words: list[str]  # of the reward's column


def _table(name: str) -> QTableWidget:
    table = QTableWidget()
    table.setAccessibleName(name)
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    table.verticalHeader().setDefaultSectionSize(theme.px(24))
    return table


def _fill(table: QTableWidget, columns: dict[str, list[str]]) -> None:
    table.setColumnCount(len(columns))
    table.setRowCount(max(map(len, columns.values()), default=0))
    table.setHorizontalHeaderLabels([heading[:40] for heading in columns])
    for place, cells in enumerate(columns.values()):
        for line, cell in enumerate(cells):
            table.setItem(line, place, QTableWidgetItem(cell[:200]))


def _with_control(text: str, option: str) -> str:
    return f"{text.removesuffix('.')} (see “{ABOUT[option].label}”)." if option else text


class ImportDialog(QDialog):
    imported = Signal(object)  # the Scenario

    def __init__(self, parent: QWidget, origin: Path | str) -> None:
        """`origin` is a file, or pasted text."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._origin: Origin = origin if isinstance(origin, str) else [origin]
        self.options = self._asked_with = Options()
        self.source: Source | None = None
        self.outcome: Imported | None = None
        self._question: Question | None = None
        self._words: list[str] = []
        self._mentioned: set[str] = set()  # the options that messages have been about
        self.preview, self.arms = _table("The first rows"), _table("The arms")
        self.arms.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.arms.verticalHeader().hide()
        self.arms_title = Label("THE ARMS", "section")
        self.question, self.readings = Label("", wrap=True), ReadingList()
        self.readings.itemSelectionChanged.connect(self._choose_reading)
        self.problem, self.warning = Label("", "error", True), Label("", wrap=True)
        self.notes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.notes.setAccessibleName("How it was read")
        self.notes.setFixedHeight(theme.px(76))
        self.form = ImportForm(self._change)
        self.more = Button("More options", self._show_form, "link")
        self.more.setCheckable(True)
        self.add_file = Button(
            "+ Add a file", self._add_file, "link", "Each file then holds one arm's rows"
        )
        self.add_file.setHidden(isinstance(origin, str))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.button = buttons.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self._import)
        buttons.rejected.connect(self.reject)
        self._lay_out(buttons)
        self.arms.setFocus()  # or Enter would press the first link, and not Import
        self.resize(
            min(theme.px(980), parent.width() - 40), min(theme.px(700), parent.height() - 60)
        )
        self.background = Background(self)
        self.background.arrived.connect(self._arrived)
        self.finished.connect(self.background.abandon)
        self._change(self.options)

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        inside, left = QWidget(), QScrollArea()
        inside.setLayout(column(self.form, row(self.more, None, self.add_file), None))
        inside.layout().setContentsMargins(0, 0, theme.px(6), 0)  # type: ignore[union-attr]
        left.setWidget(inside)
        left.setWidgetResizable(True)
        left.setFrameShape(QScrollArea.Shape.NoFrame)
        left.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        left.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        left.setFixedWidth(theme.px(290))
        right = column(Label("THE FIRST ROWS", "section"), self.preview, self.question)
        for part in (self.readings, self.arms_title, self.arms, self.problem, self.warning):
            right.addWidget(part)
        for part, share in ((self.preview, 2), (self.readings, 4), (self.arms, 2)):
            right.setStretchFactor(part, share)
        sides = row(column(Label("HOW TO READ IT", "section"), left), right, gap=12)
        self.setLayout(column(sides, self.notes, buttons, margin=16))

    def _change(self, options: Options) -> None:
        self._ask(None)
        self._read(options)

    def _add_file(self) -> None:
        if path := file_dialogs.to_open(self, "Add a file for another arm", "All files (*)"):
            self._origin, self.source = [*map(Path, self._origin), path], None
            self._change(replace(self.options, shape=None, arm=None, columns=()))

    def _read(self, options: Options) -> None:
        origin, known = self._origin, self.source

        def work(abandoned: Callable[[], bool]) -> Iterator[object]:
            try:
                source = known.reopened(options, abandoned) if known else None
                yield (source := source or open_data(origin, options, abandoned))
                yield _Outcomes(source.outcomes(options, abandoned))
                imported = convert(source, options, abandoned)
                yield _Outcomes(source.outcomes(imported.options, abandoned))
                yield imported
            except InputError as error:
                yield error

        names = "the clipboard" if isinstance(origin, str) else ", ".join(p.name for p in origin)
        self.setWindowTitle(f"Import {names}")
        self.options, self.outcome = options, None
        self.button.setEnabled(False)
        self.problem.say("")
        self.warning.say("")
        self.notes.setPlainText("Reading…")
        self.arms.setRowCount(0)
        self._show_form()
        self.background.start(work)

    def _arrived(self, result: object) -> None:
        if isinstance(result, Source) and result is not self.source:
            self.source, shown = result, result.columns[:MOST_COLUMNS]
            _fill(self.preview, {each.name: result.preview(each) for each in shown})
            self.preview.setVerticalHeaderLabels(list(map(str, result.numbers[:100])))
        elif isinstance(result, _Outcomes):
            self._words = result.words
        elif isinstance(result, Question):
            self._ask(result)
            self.notes.setPlainText("Choose a reading, or set the columns on the left.")
        elif isinstance(result, InputError):
            option = getattr(result, "option", "")
            self._mentioned.add(option)
            self.problem.say(_with_control(self._sentence(result), option)[:900])
            self.notes.setPlainText("")
        elif isinstance(result, Imported):
            self._show_outcome(result)
        for part in (self.arms, self.arms_title):  # the readings need the room until one is chosen
            part.setHidden(self.readings.count() > 0 and not self.readings.selectedIndexes())
        self._show_form()

    def _sentence(self, error: InputError) -> str:
        """The title names the file, unless there are several."""
        several = not isinstance(self._origin, str) and len(self._origin) > 1
        place = error.place if several and not self.source else error.place[1:]
        verbs = ("has ", "is ", "cannot ", "could ", "never ", "splits ", "unpacks ", "would ")
        if error.reason.startswith(verbs):
            return capital(f"{', '.join(place) or 'this file'} {error.reason}")
        return capital(f"{', '.join(place)}: {error.reason}" if place else error.reason)

    def _ask(self, question: Question | None) -> None:
        self._question, self._asked_with = question, self.options
        self.readings.offer(question.readings if question else ())
        self.question.say("")
        if question:
            cause = (
                self._sentence(question)[:300]
                if question.place[1:]
                else "This can be read in more than one way."
            )
            self.question.say(f"{cause} Which do you mean?")
            self.readings.setFocus()

    def _choose_reading(self) -> None:
        if self._question and (chosen := self.readings.selectedIndexes()):
            changes = self._question.readings[chosen[0].row()].changes
            self._read(replace(self._asked_with, **changes))

    def _show_outcome(self, outcome: Imported) -> None:
        self.outcome, self.options, arms = outcome, outcome.options, outcome.arms[:MOST_ARMS]
        ends = [[short(end, 3) for end in arm.interval or ()] for arm in arms]
        mean = "Mean cost" if outcome.options.lower_is_better else "Mean"
        columns = {
            "Arm": [arm.name for arm in arms],
            "Count": [short(arm.count) if arm.count else "" for arm in arms],
            mean: [short(arm.mean, 3) for arm in arms],
            "95% interval": list(map(" to ".join, ends)),
        }
        _fill(self.arms, columns)
        self.warning.say(outcome.warning)
        self._mentioned |= {note.option for note in outcome.notes}
        self.notes.setPlainText(" ".join(_with_control(*note) for note in outcome.notes))
        self.button.setEnabled(True)
        self.button.setDefault(True)

    def _show_form(self) -> None:
        options, source = self.options, self.source
        self.more.setText("Fewer options" if self.more.isChecked() else "More options")
        wanted = set(ABOUT) if self.more.isChecked() else self._mentioned
        self.form.show_options(options, source, self._words, wanted)
        used = set(columns_in(options))
        for place, name in enumerate(source.names[:MOST_COLUMNS] if source else ()):
            ink = colour(theme.colours.text if name in used or not used else theme.colours.muted)
            for line in range(self.preview.rowCount()):
                if item := self.preview.item(line, place):
                    item.setForeground(ink)

    def _import(self) -> None:
        if self.outcome:
            self.accept()
            self.imported.emit(self.outcome.scenario)
