"""Lessons as a PDF: a 16:9 page for each click, drawn as on the stage, with real text."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from gui.stage.faults import faults_on
from gui.stage.leaves import LAST
from gui.stage.page import paint
from gui.stage.shown import Shown, Stills
from model.errors import within
from model.lessons.lesson import Lesson, Route
from model.lessons.slides import slides_of

SIZE = QSizeF(1920, 1080)
DOTS_AN_INCH = 144


def clicks_of(
    lessons: Sequence[Lesson],
    route: Route,
    asides: bool,
    report: Callable[[float], None] = lambda share: None,
) -> list[Shown]:
    """It plays every run that they show. Any thread may call it."""
    slides = [s for lesson in lessons for own in slides_of(lesson, route, asides) for s in own]
    stills, found = Stills(), []
    for done, slide in enumerate(slides):
        report(done / len(slides))
        with within(slide.lesson, f"step {slide.place + 1}"):
            found += stills.of(slide)
    return found


def writing(
    pages: Sequence[Shown], title: str, warn: Callable[[Shown, str], object]
) -> Generator[float, None, bytes]:
    """Yields the share that is done. `warn` is told of whatever would be hard to read."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setResolution(DOTS_AN_INCH)
    pdf.setPageSize(QPageSize(SIZE / DOTS_AN_INCH, QPageSize.Unit.Inch))
    pdf.setPageMargins(QMarginsF())
    pdf.setTitle(title)
    pdf.setCreator("Banditscope")
    with QPainter(pdf) as painter:
        for number, shown in enumerate(pages):
            leaf, leaves = 0, 1
            while leaf < leaves:
                if number or leaf:
                    pdf.newPage()
                # The later rounds of a slide are played once its words have all been shown.
                again = number and pages[number - 1].slide is shown.slide
                canvas = paint(painter, SIZE, replace(shown, leaf=LAST if again else leaf))
                for fault in faults_on(canvas, SIZE):
                    warn(shown, fault)
                leaf, leaves = leaf + 1, 1 if again else canvas.leaves
            yield number / len(pages)
    return bytes(buffer.data().data())


def deck(pages: Sequence[Shown], title: str, warn: Callable[[Shown, str], object]) -> bytes:
    steps = writing(pages, title, warn)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return bytes(end.value)
