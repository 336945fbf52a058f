"""Where a picture draws things, read as a person would: against the labels on its own axes.

seen = drawn(widget)  # or drawn(plot, QRectF(0, 0, 800, 500))
up = seen.axis("y", "0", "10")  # from pixels to values, by two tick labels
[curve] = seen.marks("line", ink=theme.policy(0))
assert up(curve.y[-1]) == pytest.approx(7.5, abs=0.1)
"""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from gui.look.theme import theme
from gui.widgets.canvas import LEFT, Canvas, fitted


@dataclass
class Mark:
    """A "line", "shape", "box", "dot" (its centre) or "image", with its corners in pixels."""

    kind: str
    x: np.ndarray
    y: np.ndarray
    ink: str | None  # a line's colour, or another mark's fill
    outline: str | None = None
    image: QImage | None = None

    @property
    def centre(self):
        return (self.x.min() + self.x.max()) / 2, (self.y.min() + self.y.max()) / 2


@dataclass
class Words:
    text: str  # as shown, so perhaps cut short
    x: float  # the point that it is aligned to
    y: float
    box: QRectF
    ink: str | None = None


class _Painter(QPainter):
    """Notes each mark in the picture's own coordinates, whatever the transform."""

    def __init__(self, image, marks):
        super().__init__(image)
        self.marks = marks

    def _note(self, kind, points, ink=None, image=None):
        placed = [self.transform().map(QPointF(point)) for point in points]
        x, y = np.array([(point.x(), point.y()) for point in placed]).T
        pen, brush = self.pen(), self.brush()
        outline = None if pen.style() == Qt.PenStyle.NoPen else pen.color().name()
        fill = None if brush.style() == Qt.BrushStyle.NoBrush else brush.color().name()
        ink = ink or (outline if kind == "line" else fill)
        self.marks.append(Mark(kind, x, y, ink, outline, image))

    def drawLine(self, line):
        self._note("line", [line.p1(), line.p2()])

    def drawPolyline(self, points):
        self._note("line", points)

    def drawPolygon(self, points):
        self._note("shape", points)

    def drawPath(self, path):
        self._note("shape", path.toFillPolygon())

    def drawRoundedRect(self, area, *radii):
        self._note("box", [area.topLeft(), area.bottomRight()])

    def fillRect(self, *arguments):
        area = QRectF(*arguments[:-1])
        self._note("box", [area.topLeft(), area.bottomRight()], QColor(arguments[-1]).name())

    def drawEllipse(self, centre, *radii):
        self._note("dot", [centre])

    def drawImage(self, x, y, image):
        corners = [QPointF(x, y), QPointF(x + image.width(), y + image.height())]
        self._note("image", corners, image=image.copy())


class _Canvas(Canvas):
    def __init__(self, painter, words):
        super().__init__(painter)
        self.words = words
        self.is_raster = self.has_pixels = False  # so that nothing comes from a cache of pixels

    def text(self, x, y, text, size=14, ink=None, align=LEFT, bold=False, room=1e9):
        if not text:
            return 0
        text, size, width = fitted(text, room, size, bold)
        at, height = self.painter.transform().map(QPointF(x, y)), theme.px(size)
        box = QRectF(at.x() - align * width, at.y() - height / 2, width, height)
        self.words.append(Words(text, at.x(), at.y(), box, ink))
        return width

    def paragraph(self, area, text, *arguments, **options):
        self.words.append(Words(text, area.left(), area.center().y(), area))


@dataclass
class Seen:
    area: QRectF
    all_marks: list[Mark]
    words: list[Words]

    @property
    def texts(self):
        return [words.text for words in self.words]

    def marks(self, kind, ink=None, outline=None):
        """In the order of drawing."""
        return [
            mark
            for mark in self.all_marks
            if mark.kind == kind
            and (ink is None or mark.ink == QColor(ink).name())
            and (outline is None or mark.outline == QColor(outline).name())
        ]

    def find(self, start):
        """The first words that begin like this."""
        return next(words for words in self.words if words.text.startswith(start))

    def axis(self, direction, *labels, log=False):
        """From pixels along "x" or "y" to values, by two tick labels that stand in line."""
        other = "y" if direction == "x" else "x"
        first, second = ([words for words in self.words if words.text == each] for each in labels)
        pairs = [(a, b) for a in first for b in second if getattr(a, other) == getattr(b, other)]
        assert pairs, f"no {direction} axis has {labels}, among {self.texts}"
        start, end = (getattr(words, direction) for words in pairs[0])
        low, high = (np.log(_value(label)) if log else _value(label) for label in labels)

        def value_at(pixel):
            value = low + (pixel - start) * (high - low) / (end - start)
            return np.exp(value) if log else value

        return value_at


def _value(label):
    number = float(label.replace("−", "-").replace(",", "").rstrip("%kM"))
    return number * {"%": 0.01, "k": 1e3, "M": 1e6}.get(label[-1], 1)


def drawn(picture, area=None):
    """All that `picture.draw` paints, in a widget's own area unless another is given."""
    if area is None:
        area = picture.area() if hasattr(picture, "area") else QRectF(picture.rect())
    seen, image = Seen(area, [], []), QImage(1, 1, QImage.Format.Format_RGB32)
    painter = _Painter(image, seen.all_marks)
    try:
        picture.draw(_Canvas(painter, seen.words), area)
    finally:
        painter.end()
    return seen
