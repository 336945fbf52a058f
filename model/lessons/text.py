"""Lesson text: words, with lists, *emphasis*, $formulas$ and $$formulas on their own line$$."""

import re
from collections.abc import Callable
from enum import IntEnum
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from model.errors import InputError
from model.files.speaking import said_aloud
from model.lessons import formulas


class Kind(IntEnum):
    WORDS = 0
    STRONG = 1
    INLINE = 2
    DISPLAY = 3
    MARKER = 4  # the bullet or number that starts an item of a list


class Span(NamedTuple):
    kind: Kind
    text: str

    @property
    def is_formula(self) -> bool:
        return self.kind in (Kind.INLINE, Kind.DISPLAY)


Paragraph = tuple[Span, ...]
TEXT_COMMANDS = ("item", "emph", "textbf", "textit", "alert")
BULLET, INNER_BULLET = "•", "–"
# In “$5 and $2”, and in “$5 for $n$ pulls”, the first sign is a price's.
_INLINE = r"\$(?!\d[^$]*(?:\$\d|\s\$[\\A-Za-z]))([^$]+)\$"
_FORMULA = rf"\$\$(.+?)\$\$|{_INLINE}"
_MARKED = re.compile(rf"\\\$|{_FORMULA}|(?<!\w)(\*\*?)(\w[^*$]*)\*\*?|\$\d?")
_LATEX = re.compile(
    rf"\\\$|{_FORMULA}|\\\((?P<inline>.+?)\\\)|\\\[(?P<display>.+?)\\\]"
    r"|\\begin\{(?P<name>equation|align|gather|cases)\*?\}(?P<inside>.+?)\\end\{(?P=name)\*?\}",
    re.DOTALL,
)
_STRESSED = re.compile(r"\\(?:emph|textbf|textit|alert)\{(\w[^{}*$]*)\}")
_LIST = re.compile(r"\\begin\{(itemize|enumerate)\}(.*?)\\end\{\1\}", re.DOTALL)
_SPACES = re.compile(r"[\x00-\x1f\x7f][\x00-\x20\x7f]*| [\x00-\x20\x7f]+")  # but a single space
_ITEM = re.compile(rf"(\s*)([-*{BULLET}]|\d\d?[.)])\s+(?=\S)")


def _in_dollars(found: re.Match[str]) -> str:
    """On one line, so that no row of a formula is taken for an item of a list."""
    if found["inline"]:
        latex = f"${found['inline'].strip()}$"
    elif found["name"] not in (None, "equation"):
        latex = f"$${found[0]}$$"
    elif inside := found["display"] or found["inside"]:
        latex = f"$${inside}$$"
    else:
        latex = found[0]
    return " ".join(latex.split())


def _as_items(found: re.Match[str]) -> str:
    items = (" ".join(item.split()) for item in found[2].split(r"\item")[1:])
    marks = ("-" if found[1] == "itemize" else f"{number}." for number in count(1))
    return "\n\n" + "\n".join(map("{1} {0}".format, items, marks)) + "\n\n"


def _starred(words: str) -> str:
    return _STRESSED.sub(lambda found: f"*{found[1]}*", words)


def _without_latex(text: str) -> str:
    """LaTeX's own ways of marking formulas, lists and stress, in ours."""
    parts, done = [], 0
    for found in _LATEX.finditer(text):
        parts += [_starred(text[done : found.start()]), _in_dollars(found)]
        done = found.end()
    return _LIST.sub(_as_items, "".join(parts) + _starred(text[done:]))


@lru_cache(maxsize=256)
def blocks(text: str) -> tuple[str, ...]:
    """Its paragraphs and the items of its lists, each on one line and as text in its own right."""
    found: list[str] = []
    is_open = False
    list_indent = 0 if re.fullmatch(r"  \S.*", text) else None  # an inner item, on its own
    for line in _without_latex(text).split("\n"):
        item, words = _ITEM.match(line), _SPACES.sub(" ", line).strip()
        # A sentence may happen to wrap just before “12. ”, but a list starts at 1.
        if (
            item
            and item[2][0].isdigit()
            and item[2][:-1] != "1"
            and is_open
            and list_indent is None
        ):
            item = None
        if item:
            list_indent = len(item[1]) if list_indent is None else list_indent
            found.append("  " * (len(item[1]) > list_indent) + words)
        elif words and is_open:
            found[-1] += f" {words}"
        elif words:
            found.append(words)
            list_indent = None
        is_open = bool(words)
    return tuple(found)


@lru_cache(maxsize=4096)
def _spans(block: str, notation: str) -> Paragraph:
    spans, done = [], 0
    if item := _ITEM.match(block):
        bullet = INNER_BULLET if item[1] else BULLET
        mark = item[2] if item[2][0].isdigit() else bullet
        spans, done = [Span(Kind.MARKER, f"{item[1]}{mark} ")], item.end()
    for found in _MARKED.finditer(block, done):
        spans.append(Span(Kind.WORDS, block[done : found.start()]))
        done = found.end()
        if latex := found[1] or found[2]:
            formulas.check(latex)
            kind = Kind.DISPLAY if found[1] else Kind.INLINE
            spans.append(Span(kind, formulas.spelt(latex.strip(), notation)))
        elif found[4]:
            spans.append(Span(Kind.STRONG, found[4]))
        elif found[0] == "$":
            raise InputError(r"a $ has no partner. For a dollar sign, write \$.")
        else:
            spans.append(Span(Kind.WORDS, found[0].lstrip("\\")))
    return tuple(span for span in (*spans, Span(Kind.WORDS, block[done:])) if span.text)


@lru_cache(maxsize=2048)
def paragraphs(text: str, notation: str = "slides") -> tuple[Paragraph, ...]:
    """A blank line starts a new one, and so does a line that starts with - or 1."""
    return tuple(_spans(block, notation) for block in blocks(text))


def as_typed(words: str) -> str:
    """Lesson text that shows these words, whatever stars, backslashes and dollars they have."""
    joiner = "\N{WORD JOINER}"
    words = re.sub(r"[*\\]", rf"\g<0>{joiner}", words).replace("$", r"\$")
    return joiner + words if _ITEM.match(words) else words


def plain(title: str) -> str:
    """For a headline, which is plain text: each short formula in ordinary letters and signs."""
    return re.sub(_INLINE, lambda found: formulas.in_letters(found[1]) or found[0], title)


def formulas_in(text: str, notation: str = "slides") -> list[Span]:
    return [span for each in paragraphs(text, notation) for span in each if span.is_formula]


def typeset(
    text: str, notation: str = "slides", before_each: Callable[[], None] = lambda: None
) -> None:
    """Get every formula ready, or raise InputError for one that cannot be."""
    for span in formulas_in(text, notation):
        before_each()
        formulas.svg(span.text, span.kind is Kind.INLINE)


def spoken(text: str, notation: str = "slides") -> str:
    """For a screen reader: the words, and the formulas as one would read them out."""
    return "\n".join(
        "".join(said_aloud(s.text) if s.is_formula else s.text for s in paragraph)
        for paragraph in paragraphs(text, notation)
    )
