"""The table of rounds for an exercise sheet: CSV, Markdown or LaTeX, with cells left blank."""

import re
from collections.abc import Callable, Collection, Generator
from itertools import chain

from model.errors import InputError
from model.files.tables import to_csv
from model.run.round_table import Cell, RoundTable

MOST_ROWS = 100_000
ROWS_AT_ONCE = 500
_SYMBOLS = """alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho
    sigma tau upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega
    leq geq neq approx infty"""
_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "-": "-{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
    # pdfLaTeX stops at these in text.
    **{
        character: f"$\\{name}$"
        for character, name in zip(
            "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ≤≥≠≈∞",
            _SYMBOLS.split(),
            strict=True,
        )
    },
    "−": "$-$",
    "√": r"$\surd$",
    **{low: f"$_{digit}$" for digit, low in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}


_IN_LATEX = str.maketrans(_LATEX)


def latex_text(text: str) -> str:
    return text.translate(_IN_LATEX)


def _number(value: float) -> str:
    return f"{value:z.4f}".rstrip("0").removesuffix(".")


def _markdown(rows: list[list[Cell]]) -> str:
    def cell(value: Cell) -> str:
        if isinstance(value, str):
            return re.sub(r"([\\`*_\[\]<>|&~$!#])", r"\\\1", value)
        return "" if value is None else _number(value)

    lines = ["| " + " | ".join(map(cell, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|" + " ---: |" * len(rows[0]), *lines[1:], ""])


def _latex(rows: list[list[Cell]]) -> str:
    def cell(value: Cell) -> str:
        if isinstance(value, str):
            return latex_text(value)
        return "" if value is None else f"${_number(value)}$"

    lines = [" & ".join(map(cell, row)) + r" \\ \hline" for row in rows]
    start = r"\begin{tabular}{|" + "r|" * len(rows[0]) + r"} \hline"
    return "\n".join([start, *lines, r"\end{tabular}", ""])


FORMATS: dict[str, tuple[str, Callable[[list[list[Cell]]], str]]] = {
    ".csv": ("CSV", to_csv),
    ".md": ("Markdown", _markdown),
    ".tex": ("LaTeX", _latex),
}


def gathered(table: RoundTable, first: int, last: int) -> Generator[float, None, list[list[Cell]]]:
    """The rows, of a run that may be slow and is not yet computed. It yields the share done."""
    if last - first >= MOST_ROWS:
        raise InputError(f"a table may have at most {MOST_ROWS:,} rows. `trace` prints any number.")
    run, rows = table.run, []
    while run.computed < last and not run.finished:
        run.compute_more()
        yield run.computed / last / 2
    last = min(last, run.computed)
    for start in range(first, last + 1, ROWS_AT_ONCE):
        stop, share = min(start + ROWS_AT_ONCE - 1, last), (start - first) / (last - first + 1)
        yield from ((1 + share) / 2 for _ in chain([0], run.replay(start, stop)))
        rows += table.rows(start, stop)
    return rows


def handout(
    headings: list[str],
    rows: list[list[Cell]],
    suffix: str,
    blank: Collection[str] = (),
    filled: int = 0,
) -> str:
    """The columns named in `blank` are left empty, except in the first `filled` rows."""
    unsolved = [
        [None if name in blank else cell for name, cell in zip(headings, row, strict=True)]
        for row in rows[filled:]
    ]
    return FORMATS[suffix][1]([[*headings], *rows[:filled], *unsolved])
