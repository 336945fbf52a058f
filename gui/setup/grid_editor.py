"""A dialog for a list or a grid, which takes a paste from a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from PySide6.QtCore import QItemSelectionModel, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QDialog,
    QDialogButtonBox,
    QTableView,
    QWidget,
)

from gui.look.theme import theme
from gui.setup.grid_cells import Cells
from gui.widgets.controls import ENTER, Button, Label, column, row
from gui.widgets.waiting import wait_for
from model.editing.grid import TypedGrid
from model.editing.rearranging import FOLLOWERS
from model.errors import Cancelled, InputError, quoted
from model.files.tables import to_csv
from model.notation import capital
from model.parameters import Grid, Numbers, Parameter, Values

Result = TypeVar("Result")


def _is_heading(cells: tuple[str, ...]) -> bool:
    return all(re.match(r"\s*([^\W\d]|$)", cell) and not _is_number_word(cell) for cell in cells)


def _is_number_word(cell: str) -> bool:
    """A row of these is faulty data, which must be reported and not passed over."""
    return cell.strip().lower() in ("nan", "na", "n/a", "inf", "true", "false")


def _pasted(text: str, parameter: Parameter) -> tuple[list[tuple[str, ...]], str]:
    """The cells in the clipboard's text, and any heading above them."""
    separator = next((mark for mark in "\t;" if mark in text), ",")
    is_grid = isinstance(parameter, Grid)
    if not is_grid and "\n" in text.strip():
        separator = "\t"  # in a single column, a comma belongs to its cell
    try:
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        block = [tuple(line) for line in lines if any(line)]  # which the collector passes over
    except csv.Error as error:
        raise InputError(f"the clipboard is not a table: {error}.") from None
    first = 0
    if isinstance(parameter, Numbers):
        first = next((place for place, line in enumerate(block) if not _is_heading(line)), 0)
    heading, block = ", ".join(c for line in block[:first] for c in line if c), block[first:]
    return block if is_grid else [(cell,) for line in block for cell in line], heading


class GridView(QTableView):
    """Enter goes down a row, as in a spreadsheet, and never closes the dialog."""

    finished = Signal()  # Ctrl+Enter

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:  # Enter, while typing
            self._go_down()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            QTimer.singleShot(0, self, self.finished.emit)  # after Qt's queued commit of the cell
        elif self.state() != self.State.EditingState:
            self._go_down()

    def _go_down(self) -> None:
        here = self.currentIndex()
        if (below := here.siblingAtRow(here.row() + 1)).isValid():
            self.setCurrentIndex(below)


class GridEditor(QDialog):
    def __init__(
        self, parent: QWidget, parameter: Parameter, values: Values, commit: Callable[[Any], None]
    ) -> None:
        """Raises Cancelled if the user gives up on a large grid."""
        grid = wait_for(parent, "Opening the table…", lambda _: TypedGrid.of(values[parameter.key]))
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(parameter.symbol)
        self._commit = commit
        self.cells = Cells(parameter, values, self)
        self.cells.reset_to(grid)
        self.table = GridView()
        self.table.finished.connect(self.apply)
        self.table.setAccessibleName(parameter.symbol)
        self.table.setModel(self.cells)
        # To paint itself, a heading would ask each cell under it whether it is selected.
        self.table.horizontalHeader().setSelectionModel(QItemSelectionModel(self.cells, self))
        self.table.horizontalHeader().setDefaultSectionSize(theme.px(84))
        self.table.horizontalHeader().setStretchLastSection(not self.cells.is_grid)
        self.table.setCurrentIndex(self.cells.index(0, 0))
        self.problem, self.note = Label("", "error", wrap=True), Label("", "muted", wrap=True)
        self.note.hide()
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.apply)
        buttons.rejected.connect(self.reject)
        self._leads = parameter.key not in FOLLOWERS  # its size is its own to change
        self._counted = self._leads and values.get("counts") is not None
        hint = f"{parameter.help} Type, or paste from a spreadsheet."
        if self._leads:
            hint += " Type in the last row to add one. To remove one, click its heading and press"
            hint += " Delete; columns work alike." if self.cells.is_grid else " Delete."
        hint += " Ctrl+Enter applies it."
        replace_all = Button("Replace all by pasting", self.replace_all)
        self.setLayout(
            column(
                Label(hint, "muted", True),
                self.table,
                self.note,
                self.problem,
                row(replace_all, None, buttons),
                margin=14,
            )
        )
        keys = QKeySequence.StandardKey
        for key, act in (
            (keys.Paste, self.paste),
            (keys.Copy, self.copy),
            (keys.Delete, self.erase),
        ):
            QShortcut(QKeySequence(key), self.table, act)
        self.resize(theme.px(560), theme.px(440))

    def _work(self, words: str, work: Callable[[], Result]) -> Result:
        return wait_for(self, words, lambda _: work())

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            with suppress(Cancelled):
                yield
        except InputError as error:
            self.problem.setText(capital(str(error)))

    def _paste_into(self, grid: TypedGrid, top: int, left: int) -> TypedGrid | None:
        text, parameter = QApplication.clipboard().text(), self.cells.parameter

        def paste() -> tuple[TypedGrid | None, str]:
            block, heading = _pasted(text, parameter)
            return grid.with_block(top, left, block) if block else None, heading

        with self._reporting():
            pasted, heading = self._work("Pasting…", paste)
            self.note.say(f"The heading {quoted(heading)} was left out." if heading else "")
            return pasted
        return None

    def paste(self) -> None:
        corner = self.table.currentIndex()
        if grid := self._paste_into(self.cells.grid, max(0, corner.row()), max(0, corner.column())):
            self.cells.grow_to(grid)

    def replace_all(self) -> None:
        if grid := self._paste_into(TypedGrid(), 0, 0):
            self.cells.reset_to(grid)
            if self._counted:
                self.note.say(f"{self.note.text()} Each of these values counts once.".strip())

    def _selected(self) -> list[tuple[range, range]]:
        """As ranges of rows and columns, since Qt takes seconds to list a large selection."""
        return [
            (range(part.top(), part.bottom() + 1), range(part.left(), part.right() + 1))
            for part in self.table.selectionModel().selection()  # type: ignore[attr-defined]
        ]

    def copy(self) -> None:
        if areas := self._selected():
            grid, (lines, places) = self.cells.grid, areas[0]
            block = ([grid.cell(line, place) for place in places] for line in lines)
            with self._reporting():
                text = self._work("Copying…", lambda: to_csv(block, "\t"))
                QApplication.clipboard().setText(text)

    def erase(self) -> None:
        """Whole rows or columns go. Other cells are emptied."""
        cells, grid, areas = self.cells, self.cells.grid, self._selected()
        lines = [down for down, across in areas if len(across) == cells.columnCount()]
        places = [across for down, across in areas if len(down) == cells.rowCount()]
        with self._reporting():
            if self._leads and (lines or places):
                cells.reset_to(self._work("Deleting…", lambda: grid.without(lines, places)))
            else:
                cells.grow_to(self._work("Deleting…", lambda: grid.emptied(areas)))

    def apply(self) -> None:
        self.table.setFocus()  # commits the cell being typed
        grid, parameter = self.cells.grid, self.cells.parameter
        with self._reporting():
            self._commit(self._work("Checking the table…", lambda: grid.value(parameter)))
            self.accept()
