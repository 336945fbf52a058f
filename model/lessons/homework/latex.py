"""Homework as LaTeX source, for a lecturer who wants to change it."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from unicodedata import name

from model.files.handouts import latex_text
from model.lessons.exercises.exercise import Blank
from model.lessons.homework import INSTRUCTIONS, Homework, Question, Sheet, written
from model.lessons.text import Kind, paragraphs
from model.notation import short
from model.theory.tree import Tree

FontOf = Callable[[str], str]  # the installed font that has a character
# What every TeX engine can set in its usual font: most of the letters of Europe's Latin scripts.
_USUAL = set(map(chr, range(0x20, 0x17F))) - set("ĦħĸĿŀŉŦŧ") | set("ȘșȚț–—‘’“”…")
_PREAMBLE = r"""\usepackage[margin=20mm,bottom=24mm]{geometry}
\usepackage{iftex,amsmath,amssymb,array,fancyhdr,parskip,tikz}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\fi
\pagestyle{fancy}\fancyhf{}\renewcommand{\headrulewidth}{0pt}
\renewcommand{\arraystretch}{1.45}
\newcommand{\sheet}[3]{% title, student, instructions
  \cleardoublepage\setcounter{page}{1}\fancyfoot[L]{\small #2}\fancyfoot[R]{\small\thepage}
  {\Large\bfseries #1\par}{\large #2\par}{\small #3\par}\medskip\hrule}
\newenvironment{question}[2]
  {\par\bigskip\noindent\begin{minipage}{\linewidth}\setlength{\parskip}{6pt}%
   \textbf{#1\quad #2}\par}
  {\end{minipage}\par}
\newcommand{\blank}[2]{\makebox[0.49\linewidth][l]{\rule{0pt}{20pt}#1\enspace\textbf{#2}%
  \ifx\relax#2\relax\hrulefill\fi\quad}\hspace{0pt}}
\newcommand{\cell}[1]{\makebox[11mm][l]{\raisebox{6pt}{\tiny #1}}}
\newcommand{\room}{\par\rule{0pt}{14mm}}% for working
"""
_FORMS = {Kind.STRONG: r"\textbf{%s}", Kind.INLINE: "$%s$", Kind.DISPLAY: r"\[%s\]"}
_OTHER_SCRIPTS = r"""\RequireXeTeX \XeTeXgenerateactualtext=1
\newcommand{\infont}[2]{{\font\own="#1" at \csname f@size\endcsname pt \own #2}}
"""


@lru_cache(maxsize=512)
def _words(text: str) -> str:
    def span(kind: Kind, text: str) -> str:
        is_formula = kind in (Kind.INLINE, Kind.DISPLAY)
        return _FORMS.get(kind, "%s") % (text.replace("−", "-") if is_formula else latex_text(text))

    return "\n\n".join("".join(span(s.kind, s.text) for s in each) for each in paragraphs(text))


class _Names:
    """Text in any script. XeTeX shapes and orders it, given a font that has its letters."""

    def __init__(self, font_of: FontOf) -> None:
        self._font_of = font_of
        self.fonts: dict[str, str] = {}  # the command that stands for each

    def __call__(self, text: str) -> str:
        fonts: list[str] = []
        # A word such as Nguyễn must not change its font half way.
        rare = [c for c in text if c not in _USUAL and name(c, "").startswith("LATIN")]
        latin = self._font_of(rare[0]) if rare else ""
        for character in text:
            if character == " " and fonts:  # a name that reads from the right stays in one piece
                fonts.append(fonts[-1])
            else:
                usual = latin if character.isalpha() else ""
                fonts.append(usual if character in _USUAL else self._font_of(character))
        runs = groupby(zip(fonts, text, strict=True), lambda pair: pair[0])
        return "".join(self._run(font, "".join(c for _, c in run)) for font, run in runs)

    def _run(self, font: str, text: str) -> str:
        if not font:
            return latex_text(text)
        command = self.fonts.setdefault(font, r"\font" + "I" * (len(self.fonts) + 1))
        joined = text.rstrip().replace(" ", "\N{NO-BREAK SPACE}")
        return rf"\infont{{{command}}}{{\detokenize{{{joined}}}}}{text[len(joined) :]}"


def _table(question: Question, solved: bool) -> str:
    def cell(value: str | Blank) -> str:
        if isinstance(value, str):
            return latex_text(value)
        answer = rf"\textbf{{{latex_text(written(value.answer))}}}"
        return answer if solved else rf"\cell{{{question.letter(value)}}}"

    rows = question.exercise.table
    lines = (" & ".join(map(cell, row)) + r" \\ \hline" for row in rows)
    start = r"\begin{center}\small\begin{tabular}{|" + "c|" * len(rows[0]) + r"} \hline"
    return "\n".join([start, *lines, r"\end{tabular}\end{center}"])


def _tree(tree: Tree) -> str:
    """A node for each list of arms so far, and a row for each path."""
    rows: dict[tuple[int, ...], list[int]] = {}
    for row, path in enumerate(tree.paths):
        for depth in range(1, tree.rounds + 1):
            rows.setdefault(path.arms[:depth], []).append(row)
    names = {arms: "n" + "".join(map(str, arms)) for arms in rows}
    chances = {arms: sum(tree.paths[row].chance for row in own) for arms, own in rows.items()}
    lines = [r"\begin{center}\begin{tikzpicture}[x=22mm,y=-9mm,inner sep=2pt]"]
    for arms, own in rows.items():
        place, before = f"({len(arms)},{(own[0] + own[-1]) / 2})", arms[:-1]
        lines.append(rf"\node[circle,draw] ({names[arms]}) at {place} {{{arms[-1] + 1}}};")
        if before:
            chance = short(chances[arms] / chances[before])
            label = rf"node[fill=white] {{\scriptsize {chance}}}" if rows[before] != own else ""
            lines.append(rf"\draw ({names[before]}) -- {label} ({names[arms]});")
    for row, path in enumerate(tree.paths):
        words = f"probability {short(path.chance)}, mean reward {short(path.mean_reward)}"
        lines.append(rf"\node[right] at ({tree.rounds + 0.2},{row}) {{\small {words}}};")
    return "\n".join([*lines, r"\end{tikzpicture}\end{center}"])


def _question(question: Question, solved: bool) -> str:
    exercise = question.exercise
    lines = [rf"\begin{{question}}{{{question.number}}}{{{latex_text(question.title)}}}"]
    lines += [_words(exercise.prompt), ""]
    if exercise.table:
        lines.append(_table(question, solved))
    for blank in exercise.asked:
        answer = latex_text(written(blank.answer)) if solved else ""
        lines.append(rf"\blank{{{latex_text(question.caption(blank))}:}}{{{answer}}}%")
    lines.append(r"\end{question}" if solved else r"\room\end{question}")
    if solved and exercise.tree:
        lines.append(_tree(exercise.tree.grown()))
    lines.append(_words(exercise.solution) if solved else r"\vfill")
    return "\n".join(lines)


class Source:
    """The sheets or the solutions, to which one student after another is added."""

    def __init__(self, homework: Homework, solved: bool, font_of: FontOf) -> None:
        self._homework, self._solved, self._names = homework, solved, _Names(font_of)
        self._title = self._names(homework.title) + (": solutions" if solved else "")
        self._body: list[str] = []

    def add(self, sheet: Sheet) -> None:
        note = INSTRUCTIONS if sheet.name else rf"Name: \rule{{80mm}}{{0.4pt}}\par {INSTRUCTIONS}"
        note = f"Seed {self._homework.seed}, sheet {sheet.number}." if self._solved else note
        self._body.append(rf"\sheet{{{self._title}}}{{{self._names(sheet.owner)}}}{{{note}}}")
        self._body += [_question(question, self._solved) for question in sheet.questions]

    def text(self) -> str:
        paper, sides = self._homework.paper, "twoside" if self._homework.two_sided else "oneside"
        head = rf"\documentclass[11pt,{paper}paper,{sides}]{{article}}" + "\n" + _PREAMBLE
        if commands := self._names.fonts:
            fonts = "".join(f"\\newcommand{{{own}}}{{{font}}}\n" for font, own in commands.items())
            advice = "% Some names need other fonts. On another computer, name fonts that it has.\n"
            head = f"% !TeX program = xelatex\n{head}{_OTHER_SCRIPTS}{advice}{fonts}"
        return "\n\n".join([head + r"\begin{document}", *self._body, "\\end{document}\n"])
