"""A range of rounds as an animated GIF, or as a PDF with a page for each.

A picture has the machines, the reason and the plot.
"""

import io
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from gui.document.frame import Frame, Phase
from gui.files.figures import SLIDE, Figure, saving_pdf
from gui.look.theme import colour, theme
from gui.play.arms_view import ArmsView
from gui.play.curves import progress_plot
from gui.play.vectors_view import VectorsView
from gui.play.why import Why
from gui.widgets.canvas import Canvas
from gui.widgets.saving import save_files
from gui.widgets.waiting import Report, step_through, wait_for
from model.errors import InputError
from model.run.plane import is_planar

WIDTH, HEIGHT = 1120, 630
MOST_FRAMES = 300  # a longer range skips rounds evenly
MOST_PAGES = 300
PAGE = replace(SLIDE, type_size=11.5)
Steps = Generator[float, None, None]


def to_pillow(image: QImage) -> Image.Image:
    image = image.convertToFormat(QImage.Format.Format_RGB888)
    size = image.width(), image.height()
    return Image.frombytes(
        "RGB", size, bytes(image.constBits()), "raw", "RGB", image.bytesPerLine()
    )


def palette_of(pictures: list[Image.Image]) -> Image.Image:
    strip = np.vstack([np.asarray(picture)[::2, ::2] for picture in pictures])
    return Image.fromarray(strip).quantize(255, Image.Quantize.MEDIANCUT)


class RoundPicture(QWidget):
    """Draws one round after another, on axes that stay still. It is never shown itself."""

    def __init__(self, parent: QWidget, frame: Frame, measure: str, last: int) -> None:
        super().__init__(parent)
        self.hide()
        self._frame, self._measure, self._last = frame, measure, last
        self._heights = (0.0, 1.0)
        self._arms = VectorsView() if is_planar(frame.scenario) else ArmsView()
        self._why = Why()
        self._why.typeset = True
        for view, height in ((self._arms, 460), (self._why, 140)):
            view.setParent(self)
            view.resize(680, height)

    def prepare(self) -> Steps:
        """Play on to the last round, whose plot sets the axes."""
        runs = (*self._frame.runs, *self._frame.ghosts.values())
        for done, run in enumerate(runs):
            while run.computed < self._last and not run.finished:
                run.compute_more()
                yield (done + run.computed / self._last) / len(runs)
            if run.error and run.computed < self._last:
                raise run.error
        yield from (1.0 for _ in self.go_to(self._last))
        self._heights = progress_plot(self._frame, self._measure).ranges[1]

    def go_to(self, t: int) -> Steps:
        """Replay all that the picture needs, a little at a time."""
        self._frame = frame = replace(
            self._frame, t=t, beyond=0, reached=t, phase=Phase.PAY, slow_motion=False
        )
        yield from frame.run.approach(frame.t)
        for run in (*frame.runs, *frame.ghosts.values()):
            yield from run.replay(min(t, run.length), min(t, run.length))
        yield 1.0

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        frame, px = self._frame, theme.px
        left = QRectF(area.left(), area.top(), 0.62 * area.width(), area.height())
        places = left.adjusted(0, 0, 0, -px(148)), left.adjusted(0, left.height() - px(140), 0, 0)
        views: tuple[ArmsView | VectorsView | Why, ...] = self._arms, self._why
        for view, place in zip(views, places, strict=True):
            view.show_frame(frame)
            if not isinstance(view, VectorsView):
                view.refresh(frame.chosen)
            view.draw(canvas, place)
        right = area.adjusted(left.width() + px(24), 0, 0, 0)
        title = f"{frame.scenario.labels[frame.followed]}, round {frame.t:,}"
        canvas.text(right.left(), right.top() + px(16), title, 18, bold=True, room=right.width())
        plot = progress_plot(frame, self._measure)
        plot = replace(plot, x_range=(0, self._last), y_range=self._heights)
        plot.draw(canvas, right.adjusted(0, px(38), 0, 0))

    def image(self) -> Image.Image:
        image = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
        with theme.using(theme.colours, 1.0), QPainter(image) as painter:
            painter.fillRect(image.rect(), colour(theme.colours.card))
            self.draw(Canvas(painter), QRectF(image.rect()).adjusted(16, 12, -12, -10))
        return to_pillow(image)


@contextmanager
def _prepared(window: QWidget, frame: Frame, measure: str, last: int) -> Iterator[RoundPicture]:
    picture = RoundPicture(window, frame, measure, last)
    try:
        step_through(window, "Playing the rounds…", picture.prepare())
        yield picture
    finally:
        picture.deleteLater()


def _images(picture: RoundPicture, rounds: list[int], keep: Callable[[Image.Image], None]) -> Steps:
    for done, t in enumerate(rounds):
        yield from (done / len(rounds) for _ in picture.go_to(t))
        keep(picture.image())


def _encoded(images: list[Image.Image], per_second: float, report: Report) -> bytes:
    def rest() -> Iterator[Image.Image]:
        for done, image in enumerate(images[1:]):
            report(done / len(images))
            yield image

    durations, data = [round(1000 / per_second)] * (len(images) - 1) + [2000], io.BytesIO()
    images[0].save(
        data, "GIF", save_all=True, append_images=rest(), duration=durations, loop=0, optimize=False
    )
    return data.getvalue()


def save_gif(
    window: QWidget, frame: Frame, measure: str, rounds: range, per_second: float, path: Path
) -> None:
    """Raises InputError or Cancelled, as does `save_pages`."""
    count = min(len(rounds), MOST_FRAMES)
    shown = np.linspace(rounds[0], rounds[-1], count).round().astype(int).tolist()
    samples: list[Image.Image] = []
    images: list[Image.Image] = []

    def keep(image: Image.Image) -> None:
        images.append(image.quantize(palette=palette, dither=Image.Dither.NONE))

    with _prepared(window, frame, measure, rounds[-1]) as picture:
        # One palette serves all frames. It comes from a few, spread over the range.
        picks, words = shown[:: max(1, count // 12)] + shown[-1:], "Choosing the colours…"
        step_through(window, words, _images(picture, picks, samples.append))
        palette = wait_for(window, words, lambda _: palette_of(samples))
        step_through(window, "Drawing the rounds…", _images(picture, shown, keep))
    data = wait_for(window, "Writing the file…", partial(_encoded, images, per_second))
    save_files(window, {path: data})


def check_pages(rounds: range) -> None:
    if len(rounds) > MOST_PAGES:
        raise InputError(f"a PDF may have at most {MOST_PAGES} rounds. Choose a shorter range.")


def save_pages(
    window: QWidget, frame: Frame, measure: str, rounds: range, caption: str, path: Path
) -> None:
    def pages(picture: RoundPicture) -> Steps:
        with saving_pdf(path, PAGE, frame.scenario.title) as (pdf, painter):
            for done, t in enumerate(rounds):
                yield from (done / len(rounds) for _ in picture.go_to(t))
                if done:
                    pdf.newPage()
                Figure(picture, "", caption, PAGE).paint(painter)

    with _prepared(window, frame, measure, rounds[-1]) as picture:
        step_through(window, "Drawing the rounds…", pages(picture))
