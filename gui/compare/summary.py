"""The summary table. A click on a heading sorts by it, and one on a row follows that policy."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent

from gui.compare.outcome import Outcome
from gui.look.theme import dashes, theme
from gui.plots.zoom import DIMMED
from gui.widgets.canvas import LEFT, RIGHT, Canvas
from gui.widgets.picture import ScrollingPicture
from gui.widgets.reading import Part, sentences
from model.comparison.summary import COLUMNS, Row, columns

ROW, CAPTION = 25, 38
SMALLEST_ZOOM = 0.6  # past this, a long label is cut
EDGES = (0, 0.25, 0.415, 0.51, 0.605, 0.685, 1)  # of the columns, as shares of the width
ANSWER_EDGES = (0, 0.27, 0.48, 0.57, 0.735, 0.855, 1)


class Summary(ScrollingPicture):
    announced = True
    followed = Signal(int)

    def __init__(self) -> None:
        super().__init__("Summary", Qt.Orientation.Vertical)
        self.outcome: Outcome | None = None
        self.stale, self.policy, self.caption = False, 0, ""
        self.sorted_by: int | None = None  # at first, the scenario's order
        self.descending = False
        self._lines = 3
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_outcome(
        self, outcome: Outcome | None, stale: bool, policy: int, lines: int, caption: str
    ) -> None:
        shown = self.outcome, self.stale, self.policy, self._lines, self.caption
        if (outcome, stale, policy, lines, caption) == shown:
            return
        self.outcome, self.stale, self.policy, self.caption = outcome, stale, policy, caption
        if lines != self._lines:
            self._lines = lines
            self.updateGeometry()
        if self._voice:
            self._voice.speak_soon()
        self.refresh()

    def news(self) -> str:
        """Only of finished results, and only the first figure of each policy."""
        if self.outcome is None or self.stale or not self.outcome.whole:
            return ""
        firsts = (f"{row.cells[0]}: {row.cells[1]}" for row in self.rows)
        return sentences([self.caption, list(self._columns)[1], *firsts])

    def in_words(self) -> str:
        return sentences([self.caption, super().in_words()])

    def read_item(self, item: int) -> Part:
        row, area, height = self.rows[item], self.area(), theme.px(ROW)
        cells = list(zip(self._columns, row.cells, strict=True))[1:]
        text = f"{row.cells[0]}: {', '.join(f'{name} {cell}' for name, cell in cells if cell)}"
        box = QRectF(0, (item - self.visible(area).start + 1) * height, area.width(), height)
        return Part(
            text, box, None if self.stale else partial(self.followed.emit, row.result.index)
        )

    def sizeHint(self) -> QSize:
        return QSize(theme.px(420), theme.px(ROW) * (1 + min(self._lines, 6)) + theme.px(CAPTION))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    @property
    def rows(self) -> list[Row]:
        rows, by = self.outcome.rows if self.outcome else [], self.sorted_by
        return (
            rows
            if by is None
            else sorted(rows, key=lambda row: row.keys[by], reverse=self.descending)
        )

    @property
    def _columns(self) -> dict[str, str]:
        return columns(self.outcome.scenario) if self.outcome else COLUMNS

    @property
    def _edges(self) -> tuple[float, ...]:
        return EDGES if self._columns is COLUMNS else ANSWER_EDGES

    def sort(self, column: int) -> None:
        self.descending = column == self.sorted_by and not self.descending
        self.sorted_by = column
        self.update()

    def sort_by_next(self) -> None:
        self.sort(0 if self.sorted_by is None else (self.sorted_by + 1) % len(self._columns))

    def items(self) -> int:
        return len(self.outcome.rows) if self.outcome else 0

    def capacity(self, area: QRectF) -> int:
        return int((area.height() - theme.px(CAPTION)) / theme.px(ROW)) - 1

    def _column_at(self, point: QPointF) -> int:
        return sum(point.x() > edge * self.area().width() for edge in self._edges[1:-1])

    def tip_at(self, point: QPointF) -> str:
        return list(self._columns.values())[self._column_at(point)]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        shown, line = self.visible(self.area()), int(event.position().y() // theme.px(ROW))
        if line == 0:
            self.sort(self._column_at(event.position()))
        elif shown.start + line - 1 in shown and not self.stale:
            self.followed.emit(self.rows[shown.start + line - 1].result.index)

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        """A figure cannot be scrolled or widened, so there the whole table shrinks to fit."""
        if self.outcome is None:
            return
        zoom = 1 if canvas.painter.device() is self else self._zoom_for(area)
        canvas.painter.save()
        canvas.painter.scale(zoom, zoom)
        self._draw_table(canvas, QRectF(area.topLeft() / zoom, area.size() / zoom))
        canvas.painter.restore()

    def _zoom_for(self, area: QRectF) -> float:
        widths, px = [area.width()], theme.px
        for place, name in enumerate(self._columns):
            cells = [theme.width(row.cells[place], 14, not place) for row in self.rows]
            widest = max(theme.width(name, 12, True), *cells) + px(12 if place else 42)
            widths.append(widest / (self._edges[place + 1] - self._edges[place]))
        height = px(ROW) * (len(self.rows) + 1) + px(CAPTION) + 1
        return min(max(SMALLEST_ZOOM, area.width() / max(widths)), area.height() / height)

    def _draw_table(self, canvas: Canvas, area: QRectF) -> None:
        colours, px, height = theme.colours, theme.px, theme.px(ROW)
        edges = [area.left() + share * area.width() for share in self._edges]
        edges[0], edges[-1] = edges[0] + px(36), edges[-1] - px(6)

        def line(cells: list[str], y: float, size: int, ink: str | None, bold: bool) -> None:
            for place, text in enumerate(cells):
                x, align = (edges[place + 1], RIGHT) if place else (edges[0], LEFT)
                canvas.text(
                    x,
                    y,
                    text,
                    size,
                    ink,
                    align,
                    bold or not place,
                    edges[place + 1] - edges[place] - px(4),
                )

        arrow = "↓ " if self.descending else "↑ "
        headings = [
            arrow + name if place == self.sorted_by else name
            for place, name in enumerate(self._columns)
        ]
        line(headings, area.top() + height / 2 - px(2), 12, colours.muted, True)
        canvas.rule(area.left(), area.right(), area.top() + height - px(3), colours.grid)
        canvas.painter.setOpacity(DIMMED if self.stale else 1)
        shown = self.visible(area)
        for place, row in enumerate(self.rows[shown.start : shown.stop], 1):
            box, index = (
                QRectF(area.left(), area.top() + place * height, area.width(), height),
                row.result.index,
            )
            if index == self.policy and canvas.painter.device() is self:
                canvas.box(box, colours.tint, px(5))
            y = box.center().y()
            canvas.line(
                (box.left() + px(7), y),
                (box.left() + px(28), y),
                theme.policy(index),
                2.2,
                dashes(index),
            )
            line(list(row.cells), y, 14, None, False)
        top = area.top() + (len(shown) + 1) * height
        canvas.paragraph(
            QRectF(area.left() + px(6), top, area.width() - px(6), px(CAPTION)), self.caption
        )
        canvas.painter.setOpacity(1)
