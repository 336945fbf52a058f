"""What would be hard to read on a slide, for its author to mend."""

from itertools import combinations

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPainter

from gui.stage.canvas import SMALL, StageCanvas
from gui.stage.page import Fit, paint
from gui.stage.shown import Shown
from model.errors import quoted

SHAPES = {"16:9": QSize(1920, 1080), "4:3": QSize(1440, 1080)}


def faults_on(canvas: StageCanvas, page: QSizeF) -> list[str]:
    """Of a slide that has just been painted."""
    whole, writings = QRectF(0, 0, page.width(), page.height()), canvas.writings
    found = [f"{quoted(each.text)} is too small" for each in writings if each.size < SMALL - 0.5]
    found += [
        f"{quoted(each.text)} is cut off"
        for each in writings
        if each.cut or not whole.contains(each.box)
    ]
    found += [
        f"{quoted(one.text)} runs into {quoted(other.text)}"
        for one, other in combinations(writings, 2)
        if one.box.intersects(other.box)
    ]
    if canvas.leaves > 1:  # a target may be on another leaf
        return found + ([] if canvas.leaf else [f"the words go on over {canvas.leaves} parts"])
    missing = (name for name in canvas.focus if name not in canvas.targets)
    return found + [f"there is no {quoted(name)} to point at" for name in missing]


def survey(shown: Shown, size: QSize) -> StageCanvas:
    """Where everything goes on a page of this size. Only a corner is really painted."""
    image = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        return paint(painter, QSizeF(size), shown)


def faults(shown: Shown) -> list[str]:
    """On a wide screen and on an old projector."""
    return [
        f"at {name}, {fault}"
        for name, size in SHAPES.items()
        for fault in faults_on(survey(shown, size), Fit.of(QSizeF(size)).page)
    ]
