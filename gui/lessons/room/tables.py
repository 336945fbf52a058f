"""Every game of a room, and every code that does not count."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from gui.lessons.room.slides import Showing, rejected
from gui.look.theme import theme
from gui.widgets.controls import Button, Label, claims, column, row
from model.lessons.room.results import HEADINGS
from model.notation import fixed
from model.run.round_table import Cell

Index = QModelIndex | QPersistentModelIndex
Row = tuple[int, Sequence[Cell]]  # with its place among the games or the rejects
_SHOWN, _ALIGNED = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole
_TOP = QModelIndex()
SORT_KEY = Qt.Key.Key_O  # as in Compare's summary


class _Rows(QAbstractTableModel):
    def __init__(self, headings: Sequence[str], parent: QWidget) -> None:
        super().__init__(parent)
        self.headings = headings
        self.rows: list[Row] = []

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _SHOWN) -> Any:
        is_heading = role == _SHOWN and orientation == Qt.Orientation.Horizontal
        return self.headings[section] if is_heading else None

    def data(self, index: Index, role: int = _SHOWN) -> Any:
        cell = self.rows[index.row()][1][index.column()]
        if role == _ALIGNED:
            return Qt.AlignmentFlag.AlignCenter
        return None if role != _SHOWN else fixed(cell) if isinstance(cell, float) else str(cell)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        def key(each: Row) -> Any:
            """“Player 9” comes before “Player 10”."""
            cell = each[1][column] if column >= 0 else each[0]
            if not isinstance(cell, str):
                return cell
            return cell.casefold().rstrip("0123456789"), len(cell), cell

        self.beginResetModel()
        self.rows.sort(key=key, reverse=order == Qt.SortOrder.DescendingOrder and column >= 0)
        self.endResetModel()


class Table(QTableView):
    def __init__(self, name: str, headings: Sequence[str]) -> None:
        super().__init__()
        self.rows = _Rows(headings, self)
        self.setModel(self.rows)
        self.setAccessibleName(name)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)

    def event(self, event: QEvent) -> bool:
        return claims(event, SORT_KEY) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == SORT_KEY:
            column = (self.horizontalHeader().sortIndicatorSection() + 1) % self.rows.columnCount()
            self.sortByColumn(column, Qt.SortOrder.AscendingOrder)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A selected row is the only sign of the focus."""
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason and self.selected is None:
            self.selectRow(0)

    def show_rows(self, rows: Sequence[Sequence[Cell]]) -> None:
        header = self.horizontalHeader()
        self.verticalHeader().setDefaultSectionSize(theme.px(28))
        if dict(self.rows.rows) != dict(enumerate(rows)):
            self.rows.rows = list(enumerate(rows))
            self.rows.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())

    @property
    def selected(self) -> int | None:
        chosen = self.selectionModel().selectedRows()
        return self.rows.rows[chosen[0].row()][0] if chosen else None


class RoomTables(QWidget):
    chosen = Signal(int)  # a player's number
    struck = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.games = Table("Games", HEADINGS)
        self.rejects = Table("Codes that do not count", ("Code", "Fault", "Why"))
        self._titles = Label("", "title"), Label("", "title")
        self.open = Button("Open in Play", lambda: self._emit(self.chosen), "link")
        self.strike = Button("Leave out…", lambda: self._emit(self.struck), "link")
        self.games.activated.connect(self.open.click)
        self.games.selectionModel().selectionChanged.connect(self._enable)
        self.games.rows.modelReset.connect(self._enable)
        top = row(self._titles[0], None, self.strike, self.open, gap=16)
        lines = column(top, self.games, self._titles[1], self.rejects, margin=6)
        lines.setStretch(1, 3)
        lines.setStretch(3, 1)
        self.setLayout(lines)
        self._enable()

    def _emit(self, signal: Any) -> None:
        if (place := self.games.selected) is not None:
            signal.emit(place + 1)

    def _enable(self) -> None:
        for button in (self.open, self.strike):
            button.setEnabled(self.games.selected is not None)

    def show_room(self, showing: Showing) -> None:
        results, rejects = showing.results, showing.rejects
        rows = [results.row(game, showing.named) for game in results.games] if results else []
        self.games.show_rows(rows)
        self.rejects.show_rows([(each.code, each.kind, each.reason) for each in rejects])
        self._titles[0].setText("Games" if results else showing.waiting)
        self._titles[1].say(rejected(rejects) and f"Not counted: {rejected(rejects)}")
        self.rejects.setVisible(bool(rejects))
