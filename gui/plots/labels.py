"""Labels for points that move about: each goes wherever it is least in the way."""

from math import atan2, cos, pi, sin

import numpy as np
from PySide6.QtCore import QRectF

from gui.look.theme import theme
from gui.widgets.canvas import CENTRE, Canvas, fitted
from model.arrays import Floats

Point = tuple[float, float]
TURNS = (0, 1, -1, 2, -2, 3, -3, 4)  # eighths of a circle, away from the side that is wanted


class Labels:
    def __init__(self, canvas: Canvas, area: QRectF) -> None:
        self._canvas, self._area = canvas, area
        self._taken: list[QRectF] = []
        self._strokes: Floats = np.zeros((2, 0))  # [x or y, point]

    def keep_clear(self, x: float, y: float, reach: float) -> None:
        self._taken.append(QRectF(x - reach, y - reach, 2 * reach, 2 * reach))

    def avoid(self, points: Floats) -> None:
        """Points along a line, which a label crosses only if it must."""
        self._strokes = np.hstack([self._strokes, points.T])

    def put(
        self, at: Point, side: Point, text: str, ink: str, bold: bool = False, size: float = 13
    ) -> QRectF | None:
        """Beside `at`, in the direction of `side` if it can be. None if there is no room."""
        text = fitted(text, self._area.width() / 3, size, bold)[0]
        width, height = (
            min(theme.width(text, size, bold), self._area.width() / 3),
            theme.px(size + 2),
        )
        x, y = self._strokes
        wanted, best, fewest = atan2(side[1], side[0]), None, len(x) + 1
        for gap in (theme.px(10), theme.px(20)):
            for turn in TURNS:
                across, down = cos(wanted + turn * pi / 4), sin(wanted + turn * pi / 4)
                longer = max(abs(across), abs(down))
                left = at[0] + (gap + width / 2) * across / longer - width / 2
                top = at[1] + (gap + height / 2) * down / longer - height / 2
                box = QRectF(left, top, width, height)
                if not self._area.contains(box) or any(map(box.intersects, self._taken)):
                    continue
                right, bottom = left + width, top + height
                crossed = int(np.count_nonzero((left < x) & (x < right) & (top < y) & (y < bottom)))
                if crossed < fewest:
                    best, fewest = box, crossed
                if not fewest:
                    break
            if not fewest:
                break
        if best:
            self._taken.append(best.adjusted(-theme.px(3), 0, theme.px(3), 0))
            middle = best.center()
            self._canvas.text(middle.x(), middle.y(), text, size, ink, CENTRE, bold, width + 1)
        return best
