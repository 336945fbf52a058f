"""Which notes a slide has, and where they go: in a column beside the picture, or under it."""

from dataclasses import replace
from functools import partial
from itertools import product

from PySide6.QtCore import QPointF, QRectF

from gui.stage.boxes import Aside, Card, Choices, Code, Dial, Note, Pointer, Versions
from gui.stage.canvas import BODY, SMALL, StageCanvas
from gui.stage.leaves import draw_in_leaves
from gui.stage.shown import Shown
from model.lessons.lesson import EVERY_ROUTE
from model.lessons.slides import Slide

GAP, APART = 22, 52  # between two notes, and between the notes and the picture
SIZES = (BODY + 2, BODY, 30, SMALL)
LEAST_PICTURE = 808  # the width that it has at 4:3


def notes_of(shown: Shown, slide: Slide) -> list[Note]:
    """`slide` is the one on show, or another of its step that room is kept for."""
    page, step = slide.page, slide.step
    if slide.aside:
        general = slide.aside == step.asides.get(EVERY_ROUTE)
        return [Aside("A closer look" if general else "In the lecture", slide.aside)]
    notes: list[Note] = [Card(page.card)] if page.card else []
    words = (step.reveal if slide.index else "") or step.text
    if words and not (shown.studying or page.say or page.card or page.callouts):
        notes.append(Card(words))  # a page with no words of its own, which leaves no room for code
    elif page.code:
        notes.append(Code(shown))
    notes += [Dial(shown, page)] if page.dial else []
    notes += [Versions(shown, page)] if page.versions else []
    notes += [Pointer(callout) for callout in page.callouts if callout.text]
    question = step.question if slide.index <= 1 and not shown.studying else None
    if question and slide.shows_question:
        question = replace(question, text="")
    if step.question and step.question.is_open and slide.index <= 1:
        said = (step.question.answer if slide.index else "") or (question.text if question else "")
        notes += [Card(said)] if said else []
    elif question:
        notes.append(Choices(question, bool(slide.index), shown.given))
    return notes


class Arrangement:
    """`taken` is how much of the body's width, or if `wide` its height, the notes need."""

    def __init__(self, canvas: StageCanvas, body: QRectF, wide: bool, notes: list[Note]) -> None:
        self._canvas, self._body, self._wide, self._notes = canvas, body, wide, notes
        self.taken = 0.0
        if not notes:
            return
        if wide:
            widths = [(body.width() - GAP * (len(notes) - 1)) / len(notes)]
        else:  # long words take more of the picture's room before they go on to another leaf
            usual = max(468, min(590, 0.33 * body.width()))
            widths = [usual, max(usual, min(760, body.width() - APART - LEAST_PICTURE))]
        for self._width, self._size in product(widths, SIZES):
            self._heights = [note.height(canvas, self._width, self._size) for note in notes]
            if self._height() <= self._room():
                break
        self.taken = min(self._height(), self._room()) + APART - 16 if wide else self._width + APART

    def _height(self) -> float:
        if self._wide:
            return max(self._heights)
        return sum(self._heights) + GAP * (len(self._notes) - 1)

    def _room(self) -> float:
        return (0.4 if self._wide else 1) * self._body.height()

    def draw(self, taken: float) -> None:
        """After the picture, whose targets the callouts point at."""
        if not self._notes:
            return
        boxes = self._in_a_row(taken) if self._wide else self._in_a_column()
        placed = list(zip(self._notes, boxes, strict=True))
        for group in ([each] for each in placed) if self._wide else [placed]:
            first, last = group[0][1], group[-1][1]
            area = QRectF(first.topLeft(), QPointF(first.right(), self._body.bottom()))
            draw = partial(self._draw_group, group)
            draw_in_leaves(self._canvas, area, last.bottom() - first.top(), draw)

    def _draw_group(
        self, group: list[tuple[Note, QRectF]], canvas: StageCanvas, top: float
    ) -> None:
        for note, box in group:
            moved = box.translated(0, top - group[0][1].top())
            canvas.keep_whole(moved)
            note.draw(canvas, moved, self._size)

    def _in_a_row(self, taken: float) -> list[QRectF]:
        body, top = self._body, self._body.bottom() - taken + APART - 16
        sides = [note.side(self._canvas, body) for note in self._notes]
        order = sorted(range(len(sides)), key=sides.__getitem__)
        return [
            QRectF(body.left() + order.index(place) * (self._width + GAP), top, self._width, height)
            for place, height in enumerate(self._heights)
        ]

    def _in_a_column(self) -> list[QRectF]:
        """Each note goes as near to where it would like to be as the others allow."""
        body, tops = self._body, list[float]()
        for place, (note, height) in enumerate(zip(self._notes, self._heights, strict=True)):
            highest = tops[-1] + self._heights[place - 1] + GAP if tops else body.top()
            lowest = body.bottom() - sum(self._heights[place:])
            lowest -= GAP * (len(self._notes) - 1 - place)
            level = note.level(self._canvas, body, len(self._notes) == 1)
            tops.append(max(highest, min(level - height / 2, lowest)))
        return [
            QRectF(body.right() - self._width, top, self._width, height)
            for top, height in zip(tops, self._heights, strict=True)
        ]
