"""Rows of lesson text, as large as fits."""

from functools import partial

from PySide6.QtCore import QRectF

from gui.look.theme import theme
from gui.stage.canvas import SMALL, StageCanvas
from gui.stage.leaves import draw_in_leaves
from gui.stage.shown import Shown
from gui.widgets.text_layout import column_widths

SIZES = (48, 44, 40, 36, 32, 30, SMALL)


def draw(canvas: StageCanvas, area: QRectF, shown: Shown) -> None:
    colours, rows = theme.colours, shown.slide.page.rows

    def heights_of(row: int, widths: list[float], size: float) -> list[float]:
        cells = enumerate(zip(rows[row], widths, strict=True))
        return [
            canvas.laid_out(text, w - size, size, 0 in (row, i)).height for i, (text, w) in cells
        ]

    for size in SIZES:
        widths = column_widths(rows, canvas.notation, area.width(), size)
        heights = [max(heights_of(row, widths, size)) + 0.45 * size for row in range(len(rows))]
        wraps = size > 40 and max(heights) > 2.6 * size
        if sum(heights) <= area.height() and not wraps:
            break
    spare = min(1.1 * size, max(0, area.height() - sum(heights)) / len(rows))
    heights = [height + spare for height in heights]

    def draw_rows(some: range, canvas: StageCanvas, top: float) -> None:
        for row in some:
            box = QRectF(area.center().x() - sum(widths) / 2, top, sum(widths), heights[row])
            top, x, name = box.bottom(), box.left() + 0.6 * size, f"row {row}"
            canvas.target(name, box)
            canvas.keep_whole(box)
            if canvas.lit(name):
                canvas.box(box.adjusted(0, 2, 0, -2), colours.tint, 14, colours.accent, width=3)
            elif row % 2:
                canvas.box(box, colours.well, 14)
            with canvas.part(*([name] if row else [])):
                parts = zip(rows[row], widths, heights_of(row, widths, size), strict=True)
                for column, (text, width, height) in enumerate(parts):
                    ink, y = None if row else colours.accent, box.center().y() - height / 2
                    canvas.prose(x, y, width - size, text, size, ink, 0 in (row, column))
                    x += width

    top = area.top() + 0.3 * max(0, area.height() - sum(heights))
    fixed = int(heights[0] < 0.4 * area.height())  # the headings, which are on every leaf
    draw_rows(range(fixed), canvas, top)
    rest = area.adjusted(0, top + sum(heights[:fixed]) - area.top(), 0, 0)
    draw_in_leaves(canvas, rest, sum(heights[fixed:]), partial(draw_rows, range(fixed, len(rows))))
