"""The map of where exploring pays: which arm the perfect player pulls, for each record of arm 1."""

from PySide6.QtCore import QRectF

from gui.look.theme import arm_colour, blend, theme
from gui.stage.canvas import SMALL, StageCanvas
from gui.stage.records import Cell, draw_records
from gui.stage.shown import Shown
from model.notation import counted, fixed
from model.theory.exploring import dilemma


def draw(canvas: StageCanvas, area: QRectF, shown: Shown) -> None:
    colours, left = theme.colours, shown["left"]
    stays, leaves = (blend(colours.card, arm_colour(arm), 0.22) for arm in (0, 1))

    def cell_of(wins: int, losses: int) -> Cell:
        own = dilemma(wins, losses, left)
        text = f"{fixed(100 * own.chance, 0)}%"
        tip = f"Arm 1 is worth {fixed(own.known, 3)}, and the untried arm {fixed(own.untried, 3)}."
        if own.lead > 0 and own.chance > 0.5:
            return Cell(text, colours.accent, colours.on_accent, tip)
        return Cell(text, stays if own.lead < 0 else leaves, colours.text, tip)

    heading = f"Arm 1's chance of a win, with {counted(left, 'round')} left"
    draw_records(canvas, area.adjusted(0, 0, 0, -56), heading, cell_of)
    x, y = area.left(), area.bottom() - 18
    key = ("pull arm 1", stays), ("try arm 2", leaves), ("try it, against the odds", colours.accent)
    for text, fill in key:
        canvas.box(QRectF(x, y - 15, 30, 30), fill, 6)
        x += 72 + canvas.text(x + 40, y, text, SMALL)
