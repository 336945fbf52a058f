"""The notes that go with a picture: a card, a callout, the choices, a dial and so on."""

from dataclasses import dataclass
from math import ceil, log10

from PySide6.QtCore import QPointF, QRectF

from gui.look.theme import blend, theme
from gui.plots.axes import Scale
from gui.stage.axes import with_powers
from gui.stage.canvas import SMALL, Change, StageCanvas, width_of
from gui.stage.pseudocode import code_height, draw_code
from gui.stage.shown import Shown
from gui.widgets.canvas import CENTRE, RIGHT
from model.lessons.lesson import Callout, Page, Question
from model.lessons.page_reader import dials_of
from model.notation import short

PAD, CORNER = 28, 20
ANSWER = 86  # the height of the box for a number
LETTERS = "ABCDEF"
AMBER = "#d98200"


class Note:
    def height(self, canvas: StageCanvas, width: float, size: float) -> float:
        raise NotImplementedError

    def level(self, canvas: StageCanvas, body: QRectF, alone: bool) -> float:
        """How far down a column it would like its middle to be."""
        return body.center().y() if alone else body.top()

    def side(self, canvas: StageCanvas, body: QRectF) -> float:
        """Likewise, how far along a row."""
        return body.center().x()

    def draw(self, canvas: StageCanvas, box: QRectF, size: float) -> None:
        raise NotImplementedError


@dataclass
class Card(Note):
    text: str

    def height(self, canvas: StageCanvas, width: float, size: float) -> float:
        return canvas.laid_out(self.text, width - 2 * PAD, size).height + 40

    def level(self, canvas: StageCanvas, body: QRectF, alone: bool) -> float:
        return body.top()

    def draw(self, canvas: StageCanvas, box: QRectF, size: float) -> None:
        canvas.box(box, theme.colours.well, CORNER)
        canvas.prose(box.left() + PAD, box.top() + 20, box.width() - 2 * PAD, self.text, size)


@dataclass
class Aside(Note):
    heading: str
    text: str

    def height(self, canvas: StageCanvas, width: float, size: float) -> float:
        return canvas.laid_out(self.text, width - 2 * PAD, size).height + 92

    def draw(self, canvas: StageCanvas, box: QRectF, size: float) -> None:
        colours, left = theme.colours, box.left() + PAD
        canvas.box(box, blend(colours.card, AMBER, 0.14), CORNER, AMBER, width=3)
        ink = blend(AMBER, colours.text, 0.35)
        canvas.text(left, box.top() + 44, self.heading, size, ink, bold=True)
        canvas.prose(left, box.top() + 72, box.width() - 2 * PAD, self.text, size)


def _nearest(box: QRectF, point: QPointF) -> QPointF:
    return QPointF(
        min(max(point.x(), box.left()), box.right()), min(max(point.y(), box.top()), box.bottom())
    )


@dataclass
class Pointer(Note):
    callout: Callout

    def _target(self, canvas: StageCanvas) -> QRectF | None:
        return canvas.targets.get(self.callout.at[0]) if self.callout.at else None

    def height(self, canvas: StageCanvas, width: float, size: float) -> float:
        return canvas.laid_out(self.callout.text, width - 2 * PAD, size).height + 40

    def level(self, canvas: StageCanvas, body: QRectF, alone: bool) -> float:
        """A long arrow comes in at a slant, so as not to be taken for a line of the picture."""
        target = self._target(canvas) or body
        reach = body.left() + 0.68 * body.width() - target.right()
        return target.center().y() - (0.26 * reach if reach > 350 else 0)

    def side(self, canvas: StageCanvas, body: QRectF) -> float:
        return (self._target(canvas) or body).center().x()

    def draw(self, canvas: StageCanvas, box: QRectF, size: float) -> None:
        colours, target, room = theme.colours, self._target(canvas), box.width() - 2 * PAD
        if target and target.left() < box.right() and target.right() > box.left():
            # Under the picture, it takes only the width that it needs, and moves to its target.
            width = canvas.laid_out(self.callout.text, room, size).width + 2 * PAD
            left = min(max(target.center().x() - width / 2, box.left()), box.right() - width)
            box = QRectF(left, box.top(), width, box.height())
        if target and canvas.sees(box.center().y()):
            if target.right() < box.left():  # from the side, it aims at the middle
                target = QRectF(target.left(), target.center().y(), target.width(), 1)
            start = _nearest(box.adjusted(PAD, PAD, -PAD, -PAD), target.center())
            canvas.painter.save()
            canvas.painter.setClipping(False)  # the target need not be level with this leaf
            canvas.arrow(start, _nearest(target.adjusted(-10, -10, 10, 10), start), colours.accent)
            canvas.painter.restore()
        canvas.box(box, colours.accent, CORNER)
        left, top = box.left() + PAD, box.top() + 20
        canvas.prose(left, top, room, self.callout.text, size, colours.on_accent)


@dataclass
class Choices(Note):
    """The question with its lettered choices; and once it is answered, the answer."""

    question: Question
    answered: bool
    given: int | None

    def _places(self) -> list[int]:
        places = range(len(self.question.choices))
        return [p for p in places if not self.answered or p in (self.question.right, self.given)]

    def _grid(self, canvas: StageCanvas, width: float, size: float) -> tuple[int, float, float]:
        """How many go across, and the width and height of each."""
        texts = [self.question.choices[place] for place in self._places()]
        across = len(texts) if width > 600 else 1
        widest = max(canvas.laid_out(text, 4000, size).width for text in texts)
        if widest + 104 > 2 * width / across:  # it would take more than two lines
            across = ceil(across / 2)
        each = min((width - 14 * (across - 1)) / across, max(590, widest + 110))
        return across, each, 38 + max(canvas.laid_out(t, each - 96, size).height for t in texts)

    def _asked(self, canvas: StageCanvas, width: float, size: float) -> float:
        text = "" if self.answered else self.question.text
        return canvas.laid_out(text, width, size, True).height + 14 if text else 0

    def height(self, canvas: StageCanvas, width: float, size: float) -> float:
        if not self.question.choices:
            return self._asked(canvas, width, size) + ANSWER
        across, _, height = self._grid(canvas, width, size)
        rows = ceil(len(self._places()) / across)
        return self._asked(canvas, width, size) + rows * (height + 14) - 14

    def level(self, canvas: StageCanvas, body: QRectF, alone: bool) -> float:
        return body.center().y() if alone else body.bottom()

    def draw(self, canvas: StageCanvas, box: QRectF, size: float) -> None:
        question, top = self.question, box.top() + self._asked(canvas, box.width(), size)
        if not self.answered:
            canvas.prose(box.left(), box.top(), box.width(), question.text, size, bold=True)
        if question.amount:
            answer = short(question.amount.value) if self.answered else "?"
            room = QRectF(box.left(), top, min(box.width(), 590), ANSWER)
            self._draw_box(canvas, room, theme.colours.good)
            x, y = room.left() + PAD, room.center().y()
            canvas.text(x, y, f"Answer: {answer}", size, bold=True, room=room.width() - 2 * PAD)
            return
        across, width, height = self._grid(canvas, box.width(), size)
        for order, place in enumerate(self._places()):
            row, column = divmod(order, across)
            corner = box.left() + column * (width + 14), top + row * (height + 14)
            self._draw_choice(canvas, QRectF(*corner, width, height), place, size)

    def _draw_box(self, canvas: StageCanvas, box: QRectF, ink: str) -> None:
        """It takes its colour once the question is answered."""
        canvas.keep_whole(box)
        fill = blend(theme.colours.card, ink, 0.1) if self.answered else None
        canvas.box(box, fill, 16, ink if self.answered else theme.colours.border, width=3)

    def _draw_choice(self, canvas: StageCanvas, box: QRectF, place: int, size: float) -> None:
        colours, text, y = theme.colours, self.question.choices[place], box.center().y()
        ink = colours.good if place == self.question.right else colours.error
        self._draw_box(canvas, box, ink)
        if not self.answered:
            ink = colours.accent
            canvas.on_click(box, {"choice": place})
        canvas.text(box.left() + 40, y, LETTERS[place], size, ink, CENTRE, True)
        height = canvas.laid_out(text, box.width() - 96, size).height
        canvas.prose(box.left() + 76, y - height / 2, box.width() - 96, text, size)


@dataclass
class Code(Note):
    shown: Shown

    def height(self, canvas: StageCanvas, width: float, size: float) -> float:
        return code_height(self.shown, width)

    def level(self, canvas: StageCanvas, body: QRectF, alone: bool) -> float:
        return body.top()

    def draw(self, canvas: StageCanvas, box: QRectF, size: float) -> None:
        draw_code(canvas, box, self.shown)


@dataclass
class Dial(Note):
    shown: Shown
    page: Page

    def height(self, canvas: StageCanvas, width: float, size: float) -> float:
        return 180

    def level(self, canvas: StageCanvas, body: QRectF, alone: bool) -> float:
        return body.top()

    def _value(self) -> float | None:
        shown, key = self.shown, self.page.dial
        if key in shown.settings or shown.scenario is None:
            return shown.settings.get(key)
        return shown.scenario.policies[shown.scene.policy].values(shown.scenario.setting).get(key)

    def draw(self, canvas: StageCanvas, box: QRectF, size: float) -> None:
        colours, number, value = theme.colours, dials_of(self.page)[self.page.dial], self._value()
        assert number.slider is not None
        canvas.box(box, colours.well, CORNER)
        low, high = map(log10, number.slider) if number.logarithmic else number.slider
        x = Scale(low, high, box.left() + 44, box.right() - 44, number.logarithmic)
        y = box.top() + 98
        canvas.line((x.start, y), (x.end, y), colours.border, 12)
        for end, side in zip(number.slider, (0, RIGHT), strict=True):
            at = x(end) + 32 * side - 16
            canvas.text(at, y + 50, with_powers(short(end, 3)), SMALL, colours.muted, side)
        if value is None:  # the followed policy has no such parameter
            return
        name = f"{number.symbol} = {with_powers(short(value, 3))}"
        canvas.text(box.center().x(), box.top() + 42, name, 36, None, CENTRE, True, box.width())
        knob = canvas.glide("dial", x.inside(value))
        canvas.line((x.start, y), (knob, y), colours.accent, 12)
        canvas.dot(knob, y, 24, colours.accent)
        canvas.dot(knob, y, 10, colours.on_accent)

        def turned(point: QPointF) -> Change:
            new = x.value_at(min(max(point.x(), x.start), x.end))
            return {number.key: round(new) if number.whole else float(f"{new:.2g}")}

        canvas.on_drag(box, turned)


@dataclass
class Versions(Note):
    shown: Shown
    page: Page

    def height(self, canvas: StageCanvas, width: float, size: float) -> float:
        return 76

    def level(self, canvas: StageCanvas, body: QRectF, alone: bool) -> float:
        return body.top()

    def draw(self, canvas: StageCanvas, box: QRectF, size: float) -> None:
        colours, versions = theme.colours, self.page.versions
        canvas.box(box, colours.well, CORNER)
        needs = [width_of(label, SMALL, True) + 30 for label, _ in versions]
        left = box.left()
        for (label, scenario), need in zip(versions, needs, strict=True):
            tab = QRectF(left, box.top(), box.width() * need / sum(needs), box.height())
            left, chosen, middle = tab.right(), scenario == self.shown.scenario, tab.center()
            if chosen:
                canvas.box(tab.adjusted(6, 6, -6, -6), colours.tint, 15, colours.accent, width=3)
            ink = colours.accent if chosen else colours.muted
            canvas.text(middle.x(), middle.y(), label, 30, ink, CENTRE, True, tab.width() - 24)
            canvas.on_click(tab, {"version": label})
