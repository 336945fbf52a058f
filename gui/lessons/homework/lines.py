"""Words and formulas, broken into lines for paper.

A class's homework has a million words, so each stretch of a line is drawn in one call. Lengths
are in dots of the page.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtCore import QLoggingCategory, QPointF, QRectF
from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QGlyphRun,
    QPainter,
    QRawFont,
    QTextLayout,
)

from gui.look.theme import FAMILY, colour, load_fonts
from model.lessons.homework.glyphs import Glyphs, Shape, font_file, glyphs_of
from model.lessons.text import Kind, Paragraph, paragraphs

BODY = 20  # the size of type, which is 10 points
MATHS = 1.14 * BODY  # the formulas' font looks smaller than the text's
ABOVE, BELOW = 1.08 * BODY, 0.42 * BODY  # a line about its baseline
INK, GREY, RULE, SHADE = "#000000", "#555555", "#8c8c8c", "#f0f0f0"


@dataclass(frozen=True)
class Strip:
    """Something as wide as the text. `draw(painter, top)` paints it."""

    height: float
    draw: Callable[[QPainter, float], None]


def gap(height: float) -> Strip:
    return Strip(height, lambda painter, top: None)


@cache
def print_font(size: int, bold: bool = False) -> QFont:
    """Unlike the window's, it is shaped and not hinted."""
    load_fonts()
    # In search of a font for a name, Qt would log each one that lacks its script.
    QLoggingCategory.setFilterRules("qt.text.font.db=false")
    font = QFont(FAMILY)
    font.setPixelSize(size)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("calt"), 0)  # other forms of ( and = could not be searched for
    return font


@lru_cache(maxsize=8192)
def width_of(text: str, size: int = BODY, bold: bool = False) -> float:
    return QFontMetricsF(print_font(size, bold)).horizontalAdvance(text)


def shaped(text: str, font: QFont) -> tuple[list[QGlyphRun], float]:
    """Its glyphs, with a run for each font that they come from, and the depth of its baseline."""
    layout = QTextLayout(text, font)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return layout.glyphRuns(), line.ascent()


@lru_cache(maxsize=8192)
def _in_print(text: str, size: int, bold: bool) -> tuple[list[QGlyphRun], float]:
    """Most words are on every student's sheet, and shaping is half the cost of drawing them."""
    return shaped(text, print_font(size, bold))


def _draw_words(painter: QPainter, x: float, y: float, text: str, size: int, bold: bool) -> None:
    runs, baseline = _in_print(text, size, bold)
    for run in runs:
        painter.drawGlyphRun(QPointF(x, y - baseline), run)


def write(
    painter: QPainter,
    x: float,
    y: float,
    text: str,
    size: int = BODY,
    bold: bool = False,
    ink: str = INK,
) -> None:
    """From the left end of the baseline."""
    painter.setPen(colour(ink))
    _draw_words(painter, x, y, text, size, bold)


@cache
def _maths_family() -> str:
    """A PDF embeds a font only if the database knows its file."""
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(font_file()))[0]


@cache
def _maths_font(pixels: int) -> QRawFont:
    font = QFont(_maths_family())
    font.setPixelSize(pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return QRawFont.fromFont(font)


@lru_cache(maxsize=1024)
def _blank_runs(shape: Shape, em: int) -> list[tuple[QGlyphRun, list[int]]]:
    """One for each size of glyph, and which of the formula's glyphs are to go into it."""
    runs = []
    for size in {place[2] for place in shape.places}:
        own = [i for i, place in enumerate(shape.places) if place[2] == size]
        run = QGlyphRun()
        run.setRawFont(_maths_font(round(em * size)))
        run.setPositions([QPointF(em * shape.places[i][0], em * shape.places[i][1]) for i in own])
        runs.append((run, own))
    return runs


@dataclass(slots=True)
class _Piece:
    """Words, or else a formula at the size `em`."""

    width: float
    text: str = ""
    bold: bool = False
    glyphs: Glyphs | None = None
    em: int = 0
    apart: bool = False  # on a line of its own
    x: float = 0

    def draw(self, painter: QPainter, y: float) -> None:
        """With the painter's pen."""
        if self.glyphs is None:
            _draw_words(painter, self.x, y, self.text, BODY, self.bold)
            return
        indices, shape = self.glyphs
        for run, own in _blank_runs(shape, self.em):
            run.setGlyphIndexes([indices[i] for i in own])
            painter.drawGlyphRun(QPointF(self.x, y), run)
        for bar in shape.bars:
            painter.fillRect(QRectF(*(self.em * x for x in bar)).translated(self.x, y), colour(INK))


def _clusters(paragraph: Paragraph, room: float) -> list[list[_Piece]]:
    """The pieces between one place where a line may break and the next."""
    clusters: list[list[_Piece]] = [[]]
    for span in paragraph:
        if span.is_formula:
            apart = span.kind is Kind.DISPLAY
            glyphs = glyphs_of(span.text, not apart)
            em = min(round(MATHS), int((room - BODY) / max(1, glyphs.shape.width)))
            piece = _Piece(em * glyphs.shape.width + 1, glyphs=glyphs, em=em, apart=apart)
            clusters[-1:] = [clusters[-1], [piece], []] if apart else [[*clusters[-1], piece]]
            continue
        bold = span.kind is Kind.STRONG
        for place, word in enumerate(span.text.split(" ")):
            if place:
                clusters.append([])
            if word:
                clusters[-1].append(_Piece(width_of(word, BODY, bold), word, bold))
    return [cluster for cluster in clusters if cluster]


def _broken(clusters: list[list[_Piece]], room: float) -> list[list[_Piece]]:
    lines: list[list[_Piece]] = []
    x, space = room, width_of(" ")
    for cluster in clusters:
        width, apart = sum([piece.width for piece in cluster]), cluster[0].apart
        if apart or x + width > room:
            lines.append([])
            x = (room - width) / 2 if apart else 0
        line = lines[-1]
        for piece in cluster:
            if line and line[-1].text and piece.text and line[-1].bold == piece.bold:
                line[-1].text += f" {piece.text}" if piece is cluster[0] else piece.text
            else:
                piece.x = x
                line.append(piece)
            x += piece.width
        x += room if apart else space
    return lines


def _line(pieces: list[_Piece]) -> Strip:
    formulas = [(piece.em, piece.glyphs.shape) for piece in pieces if piece.glyphs]
    margin = 0.4 * BODY if pieces[0].apart else 0
    above = margin + max([ABOVE, *(em * shape.above + 2 for em, shape in formulas)])
    below = margin + max([BELOW, *(em * shape.below + 2 for em, shape in formulas)])

    def draw(painter: QPainter, top: float) -> None:
        painter.setPen(colour(INK))
        for piece in pieces:
            piece.draw(painter, top + above)

    return Strip(above + below, draw)


@lru_cache(maxsize=1024)
def _paragraph(paragraph: Paragraph, room: float) -> list[Strip]:
    return [*map(_line, _broken(_clusters(paragraph, room), room)), gap(0.35 * BODY)]


@lru_cache(maxsize=512)
def prose(text: str, room: float) -> list[list[Strip]]:
    """Lesson text: the lines of each paragraph."""
    return [_paragraph(paragraph, room) for paragraph in paragraphs(text)]
