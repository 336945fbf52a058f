"""Keeps the time that ziamath spends on a formula in proportion to the formula's size.

ziamath lays each row out twice, first to learn how far its brackets must stretch, so that its
cost doubles with each level of nesting. Importing this module replaces its kind of row with one
that is measured only once, and only if it has something that could stretch.
"""

from typing import Any, ClassVar
from xml.etree.ElementTree import Element, tostring

from ziamath.nodes.mrow import Mrow
from ziamath.nodes.nodetools import elementtext
from ziamath.operators import get_params

MOST_PLACINGS = 2000  # of parts in rows: about 0.15 s
TALLEST = 50_000  # points; a bracket is built of pieces, and nested ones can double in height


class TooIntricate(Exception):
    pass


def _may_stretch(part: Element) -> bool:
    if part.tag not in ("mo", "mi"):
        return part.tag == "mfenced"
    usual = (get_params(elementtext(part), form) for form in ("prefix", "infix", "postfix"))
    return any(part.get("stretchy", each.get("stretchy", "false")) != "false" for each in usual)


class Row(Mrow, tag="mrow"):  # type: ignore[call-arg]
    _placings = 0
    _heights: ClassVar[dict[str, tuple[float, float]]] = {}

    @classmethod
    def begin_formula(cls) -> None:
        cls._placings = 0
        cls._heights.clear()

    def _setup(self, **kwargs: Any) -> None:
        Row._placings += len(self.element)
        if Row._placings > MOST_PLACINGS:
            raise TooIntricate
        super()._setup(**kwargs)

    def _get_height_nostretch(self, line: list[Element], **kwargs: Any) -> tuple[float, float]:
        if not any(_may_stretch(part) for child in line for part in child.iter()):
            return 0, 0  # nothing will ask
        hints = {key: kwargs[key] for key in kwargs.keys() - {"nostretch", "rowymin", "rowymax"}}
        key = repr(([*map(tostring, line)], self.style, sorted(hints.items())))
        if key not in self._heights:
            self._heights[key] = super()._get_height_nostretch(line, **kwargs)
        low, high = self._heights[key]
        if high - low > TALLEST:
            raise TooIntricate
        return low, high
