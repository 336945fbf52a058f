"""Text alone, as large as fits. Each paragraph, or item of a list, can be pointed at."""

from PySide6.QtCore import QRectF

from gui.stage.canvas import SMALL, StageCanvas
from gui.stage.leaves import draw_in_leaves
from gui.stage.shown import Shown
from model.lessons.text import blocks

SIZES = (52, 48, 44, 40, 36, 32, 30, SMALL)
APART = 0.6  # in ems


def draw(canvas: StageCanvas, area: QRectF, shown: Shown) -> None:
    slide, question = shown.slide, shown.slide.step.question
    body = question.text if question and slide.shows_question else slide.page.body
    # A page that only adds to the list keeps the size and the place of what was there.
    bodies = [page.body for page in slide.step.pages if page.body.startswith(body)]
    fullest = blocks(max([body, *bodies], key=len))
    for size in SIZES:
        heights = [canvas.laid_out(each, area.width(), size).height for each in fullest]
        spare = area.height() - sum(heights) - APART * size * (len(heights) - 1)
        if spare >= 0:
            break
    area = area.adjusted(0, min(70, max(0, spare / 3)), 0, 0)
    layouts = [canvas.laid_out(block, area.width(), size) for block in blocks(body)]

    def draw_blocks(canvas: StageCanvas, top: float) -> None:
        for number, (block, layout) in enumerate(zip(blocks(body), layouts, strict=True), 1):
            name = f"item {number}"
            left = min((piece.box.left() for piece in layout.pieces), default=0)
            canvas.target(name, QRectF(area.left() + left, top, layout.width - left, layout.height))
            with canvas.part(name):
                top += canvas.prose(area.left(), top, area.width(), block, size) + APART * size

    height = sum(layout.height for layout in layouts) + APART * size * (len(layouts) - 1)
    draw_in_leaves(canvas, area, height, draw_blocks)
