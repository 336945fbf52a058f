"""A formula as glyphs of the mathematical font, which keeps a long PDF small and quick.

Typesetting takes 10 ms or more, and each student's formulas have other numbers. But all digits are
equally wide, so each shape of formula is typeset once, and then has its digits exchanged.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import count
from typing import Any, NamedTuple

from model.files.typesetting import POINTS, laid_out

Bar = tuple[float, float, float, float]  # left, top, width and height
# Raised and lowered digits have narrower forms of unequal widths, so they are part of the shape.
_DIGIT = re.compile(r"[_^](?:\{[^{}]*\}|[0-9])|(?P<digit>[0-9])")


@dataclass(frozen=True, eq=False)
class Shape:
    """Lengths are in ems, from the left end of the baseline, with y downwards."""

    places: tuple[tuple[float, float, float], ...]  # x, y and size
    bars: tuple[Bar, ...]
    width: float
    above: float
    below: float


class Glyphs(NamedTuple):
    indices: tuple[int, ...]  # in the font
    shape: Shape


def font_file() -> str:
    return str(files("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf")


def _leaves(node: Any, x: float, y: float) -> Iterator[tuple[Any, float, float]]:
    if hasattr(node, "nodexy"):
        for (right, down), child in zip(node.nodexy, node.nodes, strict=False):
            yield from _leaves(child, x + right / POINTS, y + down / POINTS)
    elif not getattr(node, "phantom", False):
        yield node, x, y


def _typeset(latex: str, inline: bool) -> Glyphs:
    root = laid_out(latex, inline, lambda formula: formula.node)
    indices, places, bars = [], [], []
    for leaf, x, y in _leaves(root, 0, 0):
        if hasattr(leaf, "length"):
            bars.append((x, y, leaf.length / POINTS, leaf.lw / POINTS))
        elif glyph := getattr(leaf, "glyph", None):
            # A tall bracket or root is put together from several glyphs.
            parts, offsets = getattr(glyph, "glyphs", [glyph]), getattr(glyph, "offsets", [0])
            for part, offset in zip(parts, offsets, strict=True):
                shift = leaf.funit_to_points(offset) / POINTS
                place = (x, y - shift) if getattr(glyph, "vert", True) else (x + shift, y)
                indices.append(part.index)
                places.append((*place, leaf.size / POINTS))
    box = root.bbox
    extent = box.xmax / POINTS, box.ymax / POINTS, -box.ymin / POINTS
    return Glyphs(tuple(indices), Shape(tuple(places), tuple(bars), *extent))


@cache
def _digits() -> tuple[int, ...]:
    return _typeset("0123456789", True).indices


@lru_cache(maxsize=2048)
def _shape(pieces: tuple[str, ...], inline: bool) -> tuple[Glyphs, dict[int, int]]:
    """The formula with a digit between each two pieces, and which digit each such glyph is.

    Glyphs need not come in the order of the source. So each digit is made to spell its own
    place, one decimal figure at a time.
    """
    owners: dict[int, int] = {}
    for power in count():
        figures = [str(place // 10**power % 10) for place in range(len(pieces) - 1)]
        latex = "".join(
            piece + figure for piece, figure in zip(pieces, [*figures, ""], strict=True)
        )
        made = _typeset(latex, inline)
        for place, index in enumerate(made.indices):
            if index in _digits():
                owners[place] = owners.get(place, 0) + _digits().index(index) * 10**power
        if len(figures) <= 10 ** (power + 1):
            break
    return made, owners


@lru_cache(maxsize=1024)
def glyphs_of(latex: str, inline: bool) -> Glyphs:
    marked = _DIGIT.sub(lambda found: "\0" if found["digit"] else found[0], latex)
    digits = "".join(_DIGIT.findall(latex))
    model, owners = _shape(tuple(marked.split("\0")), inline)
    if len(owners) != len(digits):  # some are in another style, such as bold
        return _typeset(latex, inline)
    indices = list(model.indices)
    forms = _digits()
    for place, owner in owners.items():
        indices[place] = forms[int(digits[owner])]
    return Glyphs(tuple(indices), model.shape)
