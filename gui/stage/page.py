"""A whole slide: the headline, a sentence, the picture, its notes, and the place in the lesson."""

from dataclasses import dataclass, replace
from importlib import import_module
from types import ModuleType

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from gui.look.theme import colour, theme
from gui.stage.beside import draw_beside, title_of
from gui.stage.canvas import SMALL, StageCanvas
from gui.stage.notes import Arrangement, notes_of
from gui.stage.shown import Shown
from gui.widgets.canvas import CENTRE, RIGHT
from gui.widgets.motion import Motion
from model.lessons.slides import Slide

LINES = 1080
NARROWEST, WIDEST, TALLEST = 1440, 2160, 1260  # beyond these shapes, the page has borders
HEADLINE, SENTENCE = 60, 36


def drawing_of(picture: str) -> ModuleType:
    return import_module(f"gui.stage.pictures.{picture.replace('-', '_')}")


def _words(shown: Shown) -> tuple[str, str] | None:
    """A headline and a sentence that the picture gives in place of the page's."""
    words = getattr(drawing_of(shown.slide.page.picture), "words", None)
    return words(shown) if words and shown.ready else None


@dataclass(frozen=True)
class Fit:
    """How the page lies on a screen or a sheet."""

    page: QSizeF
    zoom: float
    left: int
    top: int

    @classmethod
    def of(cls, size: QSizeF) -> "Fit":
        zoom = max(0.01, min(size.height() / LINES, size.width() / NARROWEST))
        page = QSizeF(
            round(min(size.width() / zoom, WIDEST)), round(min(size.height() / zoom, TALLEST))
        )
        spare = (size - page * zoom) / 2
        return cls(page, zoom, round(spare.width()), round(spare.height()))


def paint(
    painter: QPainter, size: QSizeF, shown: Shown, motion: Motion | None = None
) -> StageCanvas:
    """Fill this much of the painter's device. What is returned says where everything went."""
    fit = Fit.of(size)
    painter.fillRect(QRectF(0, 0, size.width(), size.height()), colour(theme.colours.card))
    painter.save()
    painter.translate(fit.left, fit.top)
    painter.scale(fit.zoom, fit.zoom)
    try:
        with theme.using(theme.colours, 1.0):
            canvas = StageCanvas(painter, fit.zoom, motion)
            _draw(canvas, fit.page, shown)
    finally:
        painter.restore()
    return canvas


def _draw(canvas: StageCanvas, size: QSizeF, shown: Shown) -> None:
    slide, page, colours = shown.slide, shown.slide.page, theme.colours
    canvas.notation, canvas.leaf = slide.notation, shown.leaf
    margin = 88 if size.width() > 1700 else 56
    body = QRectF(margin, 0, size.width() - 2 * margin, size.height() - 84)
    title, say = (title_of(shown), "") if shown.beside else _words(shown) or (page.title, page.say)
    canvas.text(margin, 84, title, HEADLINE, bold=True, room=body.width())
    if shown.beside:
        draw_beside(canvas, body.adjusted(0, 140, 0, 0), shown)
        return
    canvas.prose(margin, 134, body.width(), say, SENTENCE, colours.muted)
    # The picture keeps its place through the step, so that nothing moves but what is meant to.
    alike = [
        index
        for index, other in enumerate(slide.step.pages)
        if (other.picture, other.wide) == (page.picture, page.wide)
    ]
    says = (say, *(slide.step.pages[index].say for index in alike))
    body.setTop(160 + max(canvas.laid_out(each, body.width(), SENTENCE).height for each in says))
    slides = [slide, *(replace(slide, index=index, aside="") for index in alike)]
    plans = [Arrangement(canvas, body, page.wide, notes_of(shown, each)) for each in slides]
    taken = max(plan.taken for plan in plans)
    if shown.studying and not page.wide:  # the stage is small, and has no room to keep empty
        taken = canvas.glide("notes", plans[0].taken)
    area = body.adjusted(0, 0, 0, -taken) if page.wide else body.adjusted(0, 0, -taken, 0)
    canvas.focus = tuple(name for callout in page.callouts for name in callout.at)
    if shown.ready:
        drawing_of(page.picture).draw(canvas, area, shown)
    else:
        middle = area.center()
        canvas.text(
            middle.x(), middle.y(), shown.waiting, 32, colours.muted, CENTRE, False, area.width()
        )
    plans[0].draw(taken)
    _draw_foot(canvas, body, slide)


def _draw_foot(canvas: StageCanvas, body: QRectF, slide: Slide) -> None:
    colours, y = theme.colours, body.bottom() + 44
    pitch, room = min(54, 0.4 * body.width() / slide.count), 0.55 * body.width()
    if canvas.leaves > 1:
        leaf, right = min(canvas.leaf + 1, canvas.leaves), body.right() - slide.count * pitch - 24
        words = f"part {leaf} of {canvas.leaves}{' ›' if leaf < canvas.leaves else ''}"
        width = canvas.text(right, y, words, SMALL, colours.accent, RIGHT, True)
        canvas.on_click(QRectF(right - width, y - 24, width, 48), {"leaf": leaf % canvas.leaves})
        room -= width
    canvas.text(body.left(), y, slide.lesson, SMALL, colours.muted, room=room)
    for place in range(slide.count):
        dash = QRectF(body.right() - (slide.count - place - 0.2) * pitch, y - 5, 0.8 * pitch, 10)
        canvas.box(dash, colours.accent if place <= slide.place else colours.border, 5)
        canvas.on_click(dash.adjusted(-4, -24, 4, 24), {"step": place})
