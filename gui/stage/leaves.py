"""Words that are too long for their room go on over further clicks, and never in smaller type."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from gui.stage.canvas import StageCanvas
from gui.widgets.canvas import Place
from gui.widgets.text_layout import Layout, Span

LAST = 10_000  # stands for the last leaf, however many there are
Draw = Callable[[StageCanvas, float], object]  # it is given the top


class _Survey(StageCanvas):
    """Notes what should not be cut through."""

    def __init__(self, painter: QPainter, notation: str) -> None:
        super().__init__(painter)
        self.notation = notation
        self.lines: list[Span] = []
        self.paragraphs: list[Span] = []
        self.wholes: list[Span] = []

    def stamp(self, place: Place, *arguments: Any) -> None:
        """Nothing is painted."""

    def keep_whole(self, box: QRectF) -> None:
        self.wholes.append((box.top(), box.bottom()))

    def wrote(self, layout: Layout, top: float) -> None:
        self.lines += [(top + above, top + below) for above, below in layout.lines]
        self.paragraphs += [(top + above, top + below) for above, below in layout.paragraphs]


def _cuts(notation: str, draw: Draw, height: float, room: float) -> list[float]:
    """Where each leaf starts: between lines, and not in a box or a short paragraph."""
    image = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        draw(survey := _Survey(painter, notation), 0)
    wholes = [(top, bottom) for top, bottom in survey.wholes if bottom - top <= room]
    wholes += [(top, bottom) for top, bottom in survey.paragraphs if bottom - top < 0.4 * room]
    wholes += [(w.box.top(), w.box.bottom()) for w in survey.writings if not w.is_prose]
    wholes += survey.lines
    cuts = [0.0]
    while (limit := cuts[-1] + room) < height:
        tops = sorted({top for top, _ in wholes + survey.wholes if cuts[-1] + 60 < top <= limit})
        clear = (y for y in reversed(tops) if not any(a + 1 < y < b - 1 for a, b in wholes))
        cuts.append(next(clear, limit))
    return cuts


def draw_in_leaves(canvas: StageCanvas, area: QRectF, height: float, draw: Draw) -> None:
    """Of something so tall, the part that is on the canvas's leaf."""
    if height <= area.height() + 1:
        draw(canvas, area.top())
        return
    cuts = _cuts(canvas.notation, draw, height, max(200, area.height()))
    leaf = min(canvas.leaf, len(cuts) - 1)
    canvas.leaves = max(canvas.leaves, len(cuts))
    start, end = [*cuts, height + 6][leaf : leaf + 2]
    with canvas.only_between(area.top() - 2, area.top() + end - start - 2):
        draw(canvas, area.top() - start)
