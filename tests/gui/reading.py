"""Read what a picture paints."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from gui.widgets.canvas import Canvas


class Reader(Canvas):
    def __init__(self, painter):
        super().__init__(painter)
        self.texts = []
        self.is_raster = False  # so that nothing comes from a cache of pixels

    def text(self, x, y, text, *arguments, **options):
        self.texts.append(text)
        return 10

    def paragraph(self, area, text, *arguments, **options):
        self.texts.append(text)


def texts_of(picture):
    image = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        reader = Reader(painter)
        picture.draw(reader, picture.area() if hasattr(picture, "area") else QRectF(picture.rect()))
    return reader.texts
