"""Colours by role, the font, and the size of everything."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF

from model.paths import RESOURCES

FAMILY = "Inter"
_IN_NUMBERS = "0123456789.,−+/=×%()√ Qlnw"
# Okabe and Ito's colours first. A number or a name always goes with an arm's colour.
ARM_COLOURS = (
    *("#0072b2", "#d98200", "#009e73", "#c2639b", "#3f9fd6", "#cf5400"),
    *("#7560c9", "#8c8a12", "#22808c", "#9c4a5e", "#66788f", "#8a5a2b"),
)
# In pen widths. With the label at the line's end, they tell policies apart without colour.
DASHES = ((), (4, 2.5), (1, 2), (6, 2, 1, 2), (9, 3), (2.5, 2, 1, 2, 1, 2))


@dataclass(frozen=True)
class Palette:
    window: str
    card: str
    well: str  # a sunken area on a card
    border: str
    grid: str
    text: str
    muted: str
    faint: str
    accent: str
    on_accent: str
    tint: str  # behind what is selected
    error: str
    good: str
    policies: tuple[str, ...]


LIGHT = Palette(
    window="#f3f4f8",
    card="#ffffff",
    well="#f0f2f7",
    border="#d9dde7",
    grid="#e6e9f0",
    text="#1a2033",
    muted="#5d667e",
    faint="#98a0b3",
    accent="#4a3fd1",
    on_accent="#ffffff",
    tint="#ebe9fd",
    error="#c0282d",
    good="#00795a",
    policies=("#4a3fd1", "#c72c7e", "#475069", "#00838f", "#b35c00", "#4f7d14", "#8e44ad"),
)
DARK = Palette(
    window="#11141d",
    card="#1b202d",
    well="#252b3b",
    border="#353d52",
    grid="#2c3345",
    text="#eceff7",
    muted="#a3acc2",
    faint="#69738c",
    accent="#9a92ff",
    on_accent="#14122e",
    tint="#2e2d58",
    error="#ff8a8a",
    good="#4fd6a8",
    policies=("#9a92ff", "#ff7ab8", "#c0c8dc", "#3fd0dc", "#ffb057", "#a4d65e", "#d9a0f5"),
)


class Theme:
    """Painted widgets read this as they paint. `gui/look/style.py` applies it to the others."""

    def __init__(self) -> None:
        self.colours = LIGHT
        self.scale = 1.0
        self.calm = False  # reduced motion

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def font(self, size: float, bold: bool = False) -> QFont:
        return font(round(size * self.scale) or 1, bold)

    def metrics(self, size: float, bold: bool = False) -> QFontMetricsF:
        return _metrics(max(1, self.px(size)), bold)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return text_width(text, round(size * self.scale) or 1, bold)

    def policy(self, index: int) -> str:
        return self.colours.policies[index % len(self.colours.policies)]

    @contextmanager
    def using(self, colours: Palette, scale: float) -> Iterator[None]:
        """For painting a figure in another style than the window's."""
        before = self.colours, self.scale
        self.colours, self.scale = colours, scale
        try:
            yield
        finally:
            self.colours, self.scale = before


theme = Theme()


def arm_colour(arm: int) -> str:
    return ARM_COLOURS[arm % len(ARM_COLOURS)]


def arm_ink(arm: int) -> str:
    """For an arm's number or name written on a card, where the darker colours need lifting."""
    return blend(arm_colour(arm), "#ffffff", 0.3) if theme.colours is DARK else arm_colour(arm)


def dashes(policy: int) -> tuple[float, ...]:
    return DASHES[policy % len(DASHES)]


@cache
def colour(name: str, opacity: float = 1.0) -> QColor:
    made = QColor(name)
    made.setAlphaF(opacity)
    return made


@cache
def blend(name: str, other: str, share: float) -> str:
    """This share of the way from one colour to the other."""
    one, two = QColor(name), QColor(other)
    pairs = ((one.red(), two.red()), (one.green(), two.green()), (one.blue(), two.blue()))
    return "#" + "".join(f"{round(a + share * (b - a)):02x}" for a, b in pairs)


@cache
def load_fonts() -> None:
    # Qt fills each letter of over 64 screen pixels as a shape, which takes fifteen times as long.
    os.environ.setdefault("QT_MAX_CACHED_GLYPH_SIZE", "256")
    for path in sorted((RESOURCES / "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(path))


@cache
def font(pixels: int, bold: bool, shaped: bool = True) -> QFont:
    """Shaping is a third of the cost of drawing a number, and changes nothing in Latin text."""
    load_fonts()
    font = QFont(FAMILY)
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setKerning(False)
    font.setFeature(QFont.Tag("calt"), 0)  # Inter would turn -> into an arrow, and 2x3 into 2×3
    plain, unshaped = QFont.StyleStrategy.NoSubpixelAntialias, QFont.StyleStrategy.PreferNoShaping
    font.setStyleStrategy(plain if shaped else plain | unshaped)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font


@cache
def _metrics(pixels: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(pixels, bold))


@cache
def _advances(pixels: int, bold: bool) -> dict[str, float]:
    """Of the characters of numbers. With no kerning, their widths simply add up."""
    return {each: _metrics(pixels, bold).horizontalAdvance(each) for each in _IN_NUMBERS}


@lru_cache(maxsize=4096)
def text_width(text: str, pixels: int, bold: bool) -> float:
    if not text.strip(_IN_NUMBERS):
        return sum(map(_advances(pixels, bold).__getitem__, text))
    return _metrics(pixels, bold).horizontalAdvance(text)
