"""A dialog for a list or a grid, which takes a paste from a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QDialog,
    QDialogButtonBox,
    QTableView,
    QWidget,
)

from gui.theme import theme
from gui.widgets.controls import Button, Label, column, row
from model.errors import InputError, quoted
from model.files.tables import to_csv
from model.notation import capital
from model.parameters import Grid, Names, Numbers, Parameter

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_SHOWN = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole)


class Cells(QAbstractTableModel):
    """Rows of whatever was typed, with one spare row, and a spare column for a grid."""

    def __init__(self, parameter: Parameter, value: Any, parent: QWidget) -> None:
        super().__init__(parent)
        self.parameter, self.is_grid = parameter, isinstance(parameter, Grid)
        items = () if value is None else value
        self.rows: list[list[Any]] = [np.atleast_1d(item).tolist() for item in items]
        self._width = max(map(len, self.rows), default=1)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows) + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._width + 1 if self.is_grid else 1

    def cell(self, line: int, place: int) -> Any:
        return (
            self.rows[line][place] if line < len(self.rows) and place < len(self.rows[line]) else ""
        )

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        value = self.cell(index.row(), index.column()) if role in _SHOWN else None
        return f"{value:.15g}" if isinstance(value, float) else value

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        parameter, across = self.parameter, orientation == Qt.Orientation.Horizontal
        if isinstance(parameter, Grid):
            return f"{parameter.per if across else parameter.row} {section + 1}"
        item = f"{parameter.per} " if isinstance(parameter, Numbers) else ""
        return parameter.symbol if across else f"{item}{section + 1}"

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.put(index.row(), index.column(), [[value]])
        return True

    def put(self, top: int, left: int, block: list[list[str]]) -> None:
        if (extra := top + len(block) - len(self.rows)) > 0:
            self.beginInsertRows(_ROOT, len(self.rows) + 1, len(self.rows) + extra)
            self.rows += [[] for _ in range(extra)]
            self.endInsertRows()
        if self.is_grid and (width := left + max(map(len, block))) > self._width:
            self.beginInsertColumns(_ROOT, self._width + 1, width)
            self._width = width
            self.endInsertColumns()
        for line, cells in zip(self.rows[top:], block, strict=False):
            line += [""] * (left - len(line))
            line[left : left + len(cells)] = [cell.strip() for cell in cells]
        self.dataChanged.emit(
            self.index(top, 0), self.index(top + len(block) - 1, self.columnCount() - 1)
        )

    def remove(self, lines: set[int], places: set[int]) -> None:
        self.beginResetModel()
        self.rows = [
            [cell for place, cell in enumerate(cells) if place not in places]
            for line, cells in enumerate(self.rows)
            if line not in lines
        ]
        self._width = max([1, *map(len, self.rows)])
        self.endResetModel()

    def clear(self) -> None:
        self.beginResetModel()
        self.rows, self._width = [], 1
        self.endResetModel()

    def value(self) -> Any:
        """Empty cells at the ends are not there. One in the middle is an error, never a 0."""
        rows = [_trimmed(line) for line in self.rows]
        if isinstance(self.parameter, Names):
            return [line[0] if line else "" for line in _trimmed(rows)] or None
        rows = [line or [""] for line in _trimmed(rows)]
        return (rows if self.is_grid else [line[0] for line in rows]) or None


def _trimmed(items: list[Any]) -> list[Any]:
    end = len(items)
    while end and items[end - 1] in ("", []):
        end -= 1
    return items[:end]


def _is_heading(cells: list[str]) -> bool:
    return all(re.match(r"\s*([^\W\d]|$)", cell) and not _is_number_word(cell) for cell in cells)


def _is_number_word(cell: str) -> bool:
    """A row of these is faulty data, which must be reported and not passed over."""
    return cell.strip().lower() in ("nan", "na", "n/a", "inf", "true", "false")


class Sheet(QTableView):
    """Enter goes down a row, as in a spreadsheet, and never closes the dialog."""

    finished = Signal()  # Ctrl+Enter

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:  # Enter, while typing
            self._go_down()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.finished.emit()
        elif self.state() != self.State.EditingState:
            self._go_down()

    def _go_down(self) -> None:
        here = self.currentIndex()
        if (below := here.siblingAtRow(here.row() + 1)).isValid():
            self.setCurrentIndex(below)


class GridEditor(QDialog):
    def __init__(
        self, parent: QWidget, parameter: Parameter, value: Any, commit: Callable[[Any], None]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(parameter.symbol)
        self._commit = commit
        self.cells = Cells(parameter, value, self)
        self.table = Sheet()
        self.table.finished.connect(self.apply)
        self.table.setAccessibleName(parameter.symbol)
        self.table.setModel(self.cells)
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
        hint = f"{parameter.help} Type in the last row to add one, or paste from a spreadsheet."
        hint += (
            " To remove a row or column, click its heading and press Delete." * self.cells.is_grid
        )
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

    def _clipboard(self) -> list[list[str]]:
        text = QApplication.clipboard().text()
        separator = next((mark for mark in "\t;" if mark in text), ",")
        if not self.cells.is_grid and "\n" in text.strip():
            separator = "\t"  # in a single column, a comma belongs to its cell
        try:
            block = [
                line
                for line in csv.reader(io.StringIO(text, newline=""), delimiter=separator)
                if any(line)
            ]
        except csv.Error as error:
            self.problem.setText(f"The clipboard is not a table: {error}.")
            return []
        if isinstance(self.cells.parameter, Numbers):
            first = next((place for place, line in enumerate(block) if not _is_heading(line)), 0)
            left_out = quoted(", ".join(cell for line in block[:first] for cell in line if cell))
            self.note.say(f"The heading {left_out} was left out." if first else "")
            block = block[first:]
        return block if self.cells.is_grid else [[cell] for line in block for cell in line]

    def paste(self) -> None:
        if block := self._clipboard():
            corner = self.table.currentIndex()
            self.cells.put(max(0, corner.row()), max(0, corner.column()), block)

    def replace_all(self) -> None:
        if block := self._clipboard():
            self.cells.clear()
            self.cells.put(0, 0, block)

    def copy(self) -> None:
        for part in list(self.table.selectionModel().selection())[:1]:  # type: ignore[call-overload]
            lines, places = (
                range(part.top(), part.bottom() + 1),
                range(part.left(), part.right() + 1),
            )
            block = [[self.cells.cell(line, place) for place in places] for line in lines]
            QApplication.clipboard().setText(to_csv(block, "\t"))

    def erase(self) -> None:
        """Whole rows or columns go. Other cells are emptied."""
        chosen = self.table.selectionModel()
        lines = {index.row() for index in chosen.selectedRows()}
        places = {index.column() for index in chosen.selectedColumns()}
        if self.cells.is_grid and (lines or places):
            self.cells.remove(lines, places)
            return
        for part in chosen.selection():  # type: ignore[attr-defined]
            height = min(part.bottom() + 1, len(self.cells.rows)) - part.top()
            if height > 0:
                self.cells.put(part.top(), part.left(), [[""] * part.width()] * height)

    def apply(self) -> None:
        try:
            self._commit(self.cells.value())
        except InputError as error:
            self.problem.setText(capital(str(error)))
        else:
            self.accept()
