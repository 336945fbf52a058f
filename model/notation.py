"""Numbers as people write and read them."""

import re
from collections.abc import Sequence

from model.errors import InputError, quoted

_HALVES_UP = 1 + 4e-16  # 0.125 is shown as 0.13, as at school, and not as the even 0.12
_FORMATS = [f"z,.{decimals}f" for decimals in range(20)]
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*")


def read_number(text: str, whole: bool = False) -> float:
    """Read 0.5, 0,5, 1/2, 50% or 5e-1; and 10,000 or 10 000 where a whole number is due."""
    plain = re.sub(r"[\s_']", "", text).lower().replace("−", "-")
    if plain.count("/") == 1:
        above, below = (read_number(part) for part in plain.split("/"))
        if below == 0:
            raise InputError(f"{quoted(text)} divides by zero.")
        return above / below
    scale = 100 if plain.endswith("%") else 1
    plain = plain.removesuffix("%")
    if grouped := _GROUPED.fullmatch(plain):
        if whole or grouped[2]:
            return float(plain.replace(grouped[1], "")) / scale
        if grouped[1] == ",":
            raise InputError(
                f"{quoted(text)} is ambiguous. "
                f"Write {plain.replace(',', '')} or {plain.replace(',', '.')}."
            )
    if not _DECIMAL.fullmatch(plain):
        raise InputError(f"{quoted(text)} is not a number.")
    value = float(plain.replace(",", "."))
    return float(f"{value / scale:.15g}") if scale > 1 else value


def fixed(value: float, decimals: int = 2) -> str:
    """A set number of decimals, with a true minus sign and no “−0.00”."""
    value = float(value)
    if -1e10 < value < 1e10:
        text = format(value * _HALVES_UP, _FORMATS[decimals])
        return text.replace("-", "−") if value < 0 else text
    return f"{value:.3g}".replace("inf", "∞").replace("-", "−")


def short(value: float, figures: int = 4) -> str:
    """As few digits as say it: 3, 0.25, 1,200, 2.5e−05."""
    value = float(value)
    if value.is_integer() or abs(value) >= 10 ** (figures - 1):
        return fixed(value, 0)
    return f"{value * _HALVES_UP:z.{figures}g}".replace("-", "−")


def percent(share: float) -> str:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    return f"{100 * share * _HALVES_UP:.1f}".removesuffix(".0") + "%"


def counted(count: float, noun: str) -> str:
    return f"{short(count)} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def duration(seconds: float) -> str:
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 1.5 * size:
            return counted(round(seconds / size), unit)
    return counted(max(1, round(seconds)), "second")
