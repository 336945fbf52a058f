"""One student's sheet or solutions, as pages that a PDF or a preview paints."""

from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate, pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPageSize, QPainter

from gui.lessons.homework.lines import (
    BODY,
    GREY,
    INK,
    RULE,
    SHADE,
    Strip,
    gap,
    print_font,
    prose,
    width_of,
    write,
)
from gui.lessons.solution_tree import SolutionTree
from gui.look.theme import LIGHT, colour, theme
from gui.widgets.canvas import Canvas, pen
from model.lessons.exercises.exercise import Blank, TreeSettings
from model.lessons.homework import INSTRUCTIONS, Homework, Question, Sheet, written

DOTS_AN_INCH = 144
PAGE_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
SIDE, TOP, BOTTOM = 112, 92, 116  # the margins
SMALL = 16
LEAST_ROOM, MOST_ROOM = 80, 330  # for working, under a question
TREE_SCALE = 1.3
Block = list[Strip]  # it is kept on one page


def _height(block: Block) -> float:
    return sum(strip.height for strip in block)


def _draw_down(painter: QPainter, strips: list[Strip], top: float) -> None:
    for strip in strips:
        strip.draw(painter, top)
        top += strip.height


@lru_cache(maxsize=4096)
def _fitting(text: str, room: float, size: int, bold: bool = False) -> int:
    """The size at which the text fits, for a name is never cut short."""
    return max(4, min(size, int(size * room / max(1, width_of(text, size, bold)))))


def _write_own(
    painter: QPainter, y: float, text: str, room: float, size: int, bold: bool, ink: str
) -> None:
    """A user's text, which may read from the right."""
    painter.setFont(print_font(_fitting(text, room, size, bold), bold))
    painter.setPen(colour(ink))
    painter.drawText(QPointF(0, y), text)


def _rule(painter: QPainter, left: float, right: float, y: float, ink: str = RULE) -> None:
    painter.setPen(pen(ink, 1.2))
    painter.drawLine(QLineF(left, y, right, y))


@dataclass(frozen=True)
class Page:
    size: QSizeF
    strips: list[Strip]
    owner: str
    place: str

    def paint(self, painter: QPainter) -> None:
        room, foot = self.size.width() - 2 * SIDE, self.size.height() - BOTTOM + 44
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        painter.translate(SIDE, 0)
        _draw_down(painter, self.strips, TOP)
        _write_own(painter, foot, self.owner, room - 160, SMALL, False, GREY)
        write(painter, room - width_of(self.place, SMALL), foot, self.place, SMALL, ink=GREY)
        painter.translate(-SIDE, 0)


class Pages:
    """Lays sheets out. `tree` is lent to draw the solutions' trees."""

    def __init__(self, homework: Homework, solved: bool, tree: SolutionTree) -> None:
        self._homework, self._solved, self._tree = homework, solved, tree
        self.size = QPageSize(PAGE_SIZES[homework.paper]).size(QPageSize.Unit.Inch) * DOTS_AN_INCH
        self._width, self._depth = self.size.width() - 2 * SIDE, self.size.height() - TOP - BOTTOM
        self.title = homework.title + (": solutions" if solved else "")

    def of(self, sheet: Sheet) -> list[Page]:
        return self.filled(sheet, [x for each in sheet.questions for x in self.blocks(each)])

    def filled(self, sheet: Sheet, blocks: list[Block]) -> list[Page]:
        """From the blocks of its questions."""
        filled: list[list[Block]] = [[]]
        used = (heading := self._heading(sheet)).height
        for block in blocks:
            if used + _height(block) > self._depth and filled[-1]:
                filled.append([])
                used = 0
            filled[-1].append(block)
            used += _height(block)
        bodies = [self._spread([heading], filled[0]), *(self._spread([], x) for x in filled[1:])]
        if self._homework.two_sided and len(bodies) % 2:
            bodies.append([])
        return [
            Page(self.size, body, sheet.owner, f"Page {number} of {len(bodies)}")
            for number, body in enumerate(bodies, 1)
        ]

    def _spread(self, start: Block, blocks: list[Block]) -> Block:
        """On a sheet, what is left of the page becomes room for working."""
        spare = (self._depth - sum(map(_height, [start, *blocks]))) / len(blocks)
        room = gap(0 if self._solved else max(0, min(spare, MOST_ROOM - LEAST_ROOM)))
        return [*start, *(strip for block in blocks for strip in (*block, room))]

    def _heading(self, sheet: Sheet) -> Strip:
        width, number = self._width, f"Sheet {sheet.number}"
        note = f"Seed {self._homework.seed}" if self._solved else INSTRUCTIONS

        def draw(painter: QPainter, top: float) -> None:
            _write_own(painter, top + 32, self.title, width - 150, 34, True, INK)
            write(painter, width - width_of(number), top + 32, number)
            if sheet.name:
                _write_own(painter, top + 78, sheet.name, width, 26, False, INK)
            elif not self._solved:
                write(painter, 0, top + 82, "Name")
                _rule(painter, 68, 0.62 * width, top + 85)
            write(painter, 0, top + height - 24, note, SMALL + 1, ink=GREY)
            _rule(painter, 0, width, top + height - 8, INK)

        height = 90 if self._solved and not sheet.name else 142
        return Strip(height, draw)

    def blocks(self, question: Question) -> list[Block]:
        exercise = question.exercise

        def title(painter: QPainter, top: float) -> None:
            write(painter, 0, top + 40, f"{question.number}.  {question.title}", BODY + 3, True)

        asked = [Strip(54, title)]
        asked += [line for lines in prose(exercise.prompt, self._width) for line in lines]
        if exercise.table:
            asked.append(self._table(question))
        for first in range(0, len(exercise.asked), 2):
            pair = exercise.asked[first : first + 2]
            asked.append(Strip(36 if self._solved else 50, partial(self._answers, question, pair)))
        if not self._solved:
            return [[*asked, gap(LEAST_ROOM)]]
        asked.append(gap(12))
        if exercise.tree:
            height = 40 + 54 * len(exercise.tree.grown().paths)
            asked.append(Strip(height + 12, partial(self._draw_tree, exercise.tree, height)))
        first_lines, *rest = map(_shaded, prose(exercise.solution, self._width - 22))
        return [asked + first_lines, *rest]

    def _answers(
        self, question: Question, pair: tuple[Blank, ...], painter: QPainter, top: float
    ) -> None:
        half, y = self._width / 2, top + (26 if self._solved else 38)
        for place, blank in enumerate(pair):
            caption = f"{question.caption(blank)}:"
            size = _fitting(caption, half - 130, BODY)
            end = place * half + width_of(caption, size) + 10
            write(painter, place * half, y, caption, size)
            if self._solved:
                write(painter, end, y, written(blank.answer), bold=True)
            else:
                _rule(painter, end, min(end + 200, (place + 1) * half - 24), y + 4)

    def _table(self, question: Question) -> Strip:
        rows, solved = question.exercise.table, self._solved
        wanted = [
            max(width_of(cell) + 32 if isinstance(cell, str) else 88 for cell in column)
            for column in zip(*rows, strict=True)
        ]
        wanted = [max(width, 64) for width in wanted]
        squeeze = min(1, self._width / sum(wanted))
        left = (self._width - squeeze * sum(wanted)) / 2
        edges = list(accumulate((squeeze * width for width in wanted), initial=left))
        depths = (46 if not solved and Blank in map(type, row) else 34 for row in rows)
        levels = list(accumulate(depths, initial=6))

        def draw(painter: QPainter, top: float) -> None:
            ys = [top + level for level in levels]
            painter.fillRect(QRectF(left, ys[0], edges[-1] - left, ys[1] - ys[0]), colour(SHADE))
            painter.setPen(pen(RULE, 1.2))
            across = [QLineF(left, y, edges[-1], y) for y in ys]
            painter.drawLines([*across, *(QLineF(x, ys[0], x, ys[-1]) for x in edges)])
            for row, (high, low) in zip(rows, pairwise(ys), strict=True):
                for cell, (start, end) in zip(row, pairwise(edges), strict=True):
                    if isinstance(cell, Blank) and not solved:
                        write(painter, start + 4, high + 16, question.letter(cell), 15, ink=GREY)
                        continue
                    text, bold = (
                        (cell, False) if isinstance(cell, str) else (written(cell.answer), True)
                    )
                    size = _fitting(text, end - start - 6, BODY, bold)
                    x = (start + end - width_of(text, size, bold)) / 2
                    write(painter, x, (high + low) / 2 + 0.36 * size, text, size, bold)

        return Strip(levels[-1] + 8, draw)

    def _draw_tree(self, tree: TreeSettings, height: float, painter: QPainter, top: float) -> None:
        self._tree.show_tree(tree)
        with theme.using(LIGHT, TREE_SCALE):
            self._tree.draw(Canvas(painter), QRectF(10, top, self._width - 20, height))


def _shaded(lines: list[Strip]) -> Block:
    """A paragraph of a solution, set off from its question by a bar."""
    height = _height(lines)

    def draw(painter: QPainter, top: float) -> None:
        painter.fillRect(QRectF(0, top, 5, height + 0.5), colour("#c8c8c8"))
        painter.translate(22, 0)
        _draw_down(painter, lines, top)
        painter.translate(-22, 0)

    return [Strip(height, draw)]
