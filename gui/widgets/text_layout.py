"""Text with formulas, laid out and painted here. It never passes through Qt's rich text."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from gui.look.theme import colour, theme
from gui.widgets.formula_breaks import halves
from gui.widgets.typeset import formula_renderer
from model.errors import InputError
from model.files.typesetting import POINTS
from model.lessons.text import Kind, Paragraph, paragraphs

HALL = 28  # the least size of type for a room
INDENT = 1.2  # of an item of a list, in ems
MATHS = 1.14  # the formulas' font looks smaller than the text's
ABOVE, BELOW, BETWEEN = 1.03, 0.39, 0.55  # a line about its baseline, and a paragraph gap, in ems
Span = tuple[float, float]  # a top and a bottom


class Piece(NamedTuple):
    """A word or a formula. `box` is where it goes, or at first its size about the baseline."""

    kind: Kind
    text: str
    box: QRectF
    shrunk: float = 1.0  # a formula is made smaller where it would not fit

    def moved(self, across: float, down: float) -> "Piece":
        return Piece(self.kind, self.text, self.box.translated(across, down), self.shrunk)


def _formula(kind: Kind, latex: str, em: float, room: float) -> Piece:
    view = formula_renderer(latex, theme.colours.text, kind is Kind.INLINE).viewBoxF()
    scale = min(MATHS * em / POINTS, room / max(1, view.width()))
    box = QRectF(QPointF(0, view.top() * scale), view.size() * scale)
    return Piece(kind, latex, box, min(1, scale * POINTS / em))


def _formulas(kind: Kind, latex: str, size: float, room: float) -> list[Piece]:
    """In several pieces, if one would have to shrink too far."""
    whole = _formula(kind, latex, theme.px(size), room)
    least = HALL if size >= HALL else 0.75 * size
    if size * whole.shrunk < least and (parts := halves(latex)):
        with suppress(InputError):
            return [piece for part in parts for piece in _formulas(kind, part, size, room)]
    return [whole]


def _clusters(paragraph: Paragraph, size: float, bold: bool, room: float) -> list[list[Piece]]:
    """The pieces between one place where a line may break and the next."""
    em = theme.px(size)
    clusters: list[list[Piece]] = [[]]
    for span in paragraph:
        if span.kind is Kind.DISPLAY:
            clusters += [*([piece] for piece in _formulas(span.kind, span.text, size, room)), []]
        elif span.kind is Kind.INLINE:
            first, *rest = _formulas(span.kind, span.text, size, room - em)
            clusters[-1].append(first)
            clusters += [[piece] for piece in rest]
        else:
            kind = Kind.STRONG if bold else span.kind
            for word in re.split("( )", span.text):
                width = theme.width(word, size, kind is Kind.STRONG)
                if word == " ":
                    clusters.append([])
                elif width <= room:
                    clusters[-1].append(Piece(kind, word, QRectF(0, -ABOVE * em, width, em)))
                else:  # too long for any line, so it is cut
                    most = max(1, int(room / em))
                    for part in (word[i : i + most] for i in range(0, len(word), most)):
                        box = QRectF(0, -ABOVE * em, theme.width(part, size, True), em)
                        clusters.append([Piece(kind, part, box)])
    return [cluster for cluster in clusters if any(piece.text for piece in cluster)]


def _lines(clusters: list[list[Piece]], space: float, room: float) -> list[list[Piece]]:
    lines: list[list[Piece]] = []
    x = room
    for cluster in clusters:
        width, apart = sum(piece.box.width() for piece in cluster), cluster[0].kind is Kind.DISPLAY
        if apart or x + width > room + 0.5 or not lines:
            lines.append([])
            x = (room - width) / 2 if apart else 0
        for piece in cluster:
            lines[-1].append(piece.moved(x, 0))
            x += piece.box.width()
        x += room if apart else space
    return lines


@dataclass(frozen=True)
class Layout:
    pieces: tuple[Piece, ...]
    size: float
    width: float
    height: float
    lines: tuple[Span, ...]
    paragraphs: tuple[Span, ...]

    @property
    def smallest(self) -> float:
        """The size of its smallest type."""
        return self.size * min((piece.shrunk for piece in self.pieces), default=1)

    def paint(self, painter: QPainter, left: float, top: float, ink: str) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for piece in self.pieces:
            box = piece.box.translated(left, round(top))
            if piece.kind in (Kind.INLINE, Kind.DISPLAY):
                formula_renderer(piece.text, ink, piece.kind is Kind.INLINE).render(painter, box)
            else:
                painter.setFont(theme.font(self.size, piece.kind is Kind.STRONG))
                painter.setPen(colour(ink))
                painter.drawText(QPointF(box.left(), box.top() + ABOVE * box.height()), piece.text)


@lru_cache(maxsize=1024)
def _layout(text: str, notation: str, room: int, size: float, bold: bool, _: float) -> Layout:
    em, y = theme.px(size), 0.0
    pieces: list[Piece] = []
    rows: list[Span] = []
    blocks: list[Span] = []
    for paragraph in paragraphs(text, notation):
        marker = paragraph[0].text if paragraph[0].kind is Kind.MARKER else ""
        y += BETWEEN * em * bool(pieces) * (0.5 if marker else 1)
        inner = INDENT * em if marker.startswith(" ") else 0
        indent = inner + max(INDENT * em, theme.width(marker.lstrip(), size)) if marker else 0
        width = max(2 * em, room - indent)
        clusters = _clusters(paragraph[1:] if marker else paragraph, size, bold, width)
        lines = _lines(clusters, theme.width(" ", size), width)
        start = y
        for place, line in enumerate(lines):
            if marker and not place:
                box = QRectF(inner - indent, -ABOVE * em, em, em)
                line.append(Piece(Kind.WORDS, marker.strip(), box))
            margin = 0.4 * em * (line[0].kind is Kind.DISPLAY)
            baseline = round(y + margin + max(ABOVE * em, *(-piece.box.top() for piece in line)))
            pieces += [piece.moved(indent, baseline) for piece in line]
            rows.append((y, baseline + margin + max(BELOW * em, *(p.box.bottom() for p in line))))
            y = rows[-1][1]
        blocks.append((start, y))
    right = max((piece.box.right() for piece in pieces), default=0)
    return Layout(tuple(pieces), size, right, y, tuple(rows), tuple(blocks))


def lay_out(text: str, notation: str, room: float, size: float, bold: bool = False) -> Layout:
    return _layout(text, notation, max(theme.px(30), int(room)), size, bold, theme.scale)


def column_widths(
    rows: Sequence[Sequence[str]], notation: str, room: float, size: float
) -> list[float]:
    """For a table. Narrow columns get all that they want, and the wide ones share the rest."""
    wanted = [
        max(lay_out(cell, notation, 4000, size, True).width for cell in column)
        + theme.px(2.2 * size)
        for column in zip(*rows, strict=True)
    ]
    if sum(wanted) <= room:
        return [width * min(room / sum(wanted), 1.5) for width in wanted]
    widths = list(wanted)
    for done, place in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        widths[place] = min(wanted[place], room / (len(wanted) - done))
        room -= widths[place]
    return widths
