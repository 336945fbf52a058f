"""The Gittins table. The higher an index, the stronger its colour."""

from functools import lru_cache

from PySide6.QtCore import QRectF

from gui.look.theme import blend, theme
from gui.stage.canvas import StageCanvas
from gui.stage.records import Cell, draw_records
from gui.stage.shown import Shown
from model.engine.calibration import Indices
from model.notation import fixed, short
from model.simulation.warmup import Needs
from model.theory.exploring import MOST_RECORD
from model.theory.optimal_play import gittins_table

_table = lru_cache(maxsize=16)(gittins_table)


def needs(shown: Shown) -> Needs:
    return dict.fromkeys(
        [Indices.kernel(), Indices(2 * MOST_RECORD, shown["discount"])], "the Gittins table"
    )


def draw(canvas: StageCanvas, area: QRectF, shown: Shown) -> None:
    colours, discount, answered = theme.colours, shown["discount"], shown["answer"]
    table = _table(MOST_RECORD, discount)

    def cell_of(wins: int, losses: int) -> Cell:
        chance, index = (wins + 1) / (wins + losses + 2), table[wins, losses]
        value = index if answered else chance
        tip = f"Index {fixed(index, 4)}: a chance of {fixed(chance, 4)}, plus what it may teach."
        fill = blend(colours.card, colours.accent, round(0.55 * value**2, 2))
        return Cell(fixed(value, 3).removeprefix("0"), fill, colours.text, tip if answered else "")

    heading = f"Gittins index, at γ = {short(discount, 3)}" if answered else "Chance of a win"
    draw_records(canvas, area, heading, cell_of)
