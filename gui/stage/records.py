"""A table with a cell for each record of an arm: wins across, and losses down."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QRectF

from gui.look.theme import theme
from gui.stage.canvas import SMALL, StageCanvas
from gui.widgets.canvas import CENTRE, RIGHT
from model.theory.exploring import MOST_RECORD

SIZE = MOST_RECORD + 1


class Cell(NamedTuple):
    text: str
    fill: str
    ink: str
    tip: str = ""


def draw_records(
    canvas: StageCanvas, area: QRectF, heading: str, cell_of: Callable[[int, int], Cell]
) -> None:
    colours, grid = theme.colours, area.adjusted(130, 90, 0, 0)
    width, height = grid.width() / SIZE, grid.height() / SIZE
    canvas.text(area.left(), area.top() + 16, heading, 30, bold=True, room=area.width())
    canvas.text(grid.left() - 8, grid.top() - 24, "wins", SMALL, colours.muted, RIGHT)
    canvas.text(area.left(), grid.top() + height / 2, "losses", SMALL, colours.muted)
    for count in range(SIZE):
        x, y = grid.left() + (count + 0.5) * width, grid.top() + (count + 0.5) * height
        canvas.text(x, grid.top() - 24, str(count), SMALL, colours.muted, CENTRE, True)
        canvas.text(grid.left() - 12, y, str(count), SMALL, colours.muted, RIGHT, True)
    for wins, losses in product(range(SIZE), repeat=2):
        cell, name = cell_of(wins, losses), f"wins {wins} losses {losses}"
        box = QRectF(grid.left() + wins * width, grid.top() + losses * height, width, height)
        box.adjust(2, 2, -2, -2)
        canvas.fill(box.left(), box.top(), box.right(), box.bottom(), cell.fill)
        if canvas.lit(name):
            canvas.box(box, None, 2, colours.text, width=5)
        x, y = box.center().x(), box.center().y()
        canvas.text(x, y, cell.text, 30, cell.ink, CENTRE, room=box.width() - 2)
        canvas.target(name, box)
        canvas.tip(box, cell.tip)
