"""The LaTeX of a lesson: known commands only, in either lecture's notation, typeset as SVG."""

import re
from functools import lru_cache

from model.errors import InputError, quoted, unknown
from model.files.typesetting import POINTS, outlines

LONGEST, DEEPEST, TALLEST = 800, 8, 12  # characters, braces, lines
NOTATIONS = ("slides", "notes")
# Each of these commands is spelt as the slides do, or as the notes do.
SYMBOLS = {
    "arms": ("k", "K"),
    "arm": ("a_t", "A_t"),
    "reward": ("r_t", "G_{t,A_t}"),
    "mean": (r"\mu(a)", r"\mu_a"),
    "estimate": ("Q_t(a)", r"\hat{\mu}_{a,t-1}"),
    "pulls": ("n_t(a)", "N_{t-1}(a)"),
    "allpulls": ("n_T(a)", "N_a(T)"),
    "gap": (r"\Delta", r"\Delta_a"),
    "upper": (r"\tilde{\mu}_t(a)", r"\text{UCB}(a,t)"),
    "regret": (r"\mathbf{E}[R_T]", r"\bar{R}_T"),
}
_COMMANDS = """
    alpha beta gamma delta epsilon varepsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau
    phi chi psi omega Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega ell infty
    frac sqrt binom sum prod int lim max min arg ln log exp left right hat bar tilde overline
    text mathbf mathbb mathcal mathrm quad qquad dots ldots cdots cdot times pm mid
    le ge leq geq ne neq approx sim propto in to leftarrow rightarrow Rightarrow lceil rceil
    lfloor rfloor iota vartheta varphi Xi partial nabla forall exists emptyset top perp
    star ast prime
    dfrac tfrac operatorname Pr sup inf liminf limsup det sin cos argmax argmin limits displaystyle
    big Big bigg Bigg bigl bigr Bigl Bigr langle rangle lvert rvert lVert rVert vert Vert
    widehat widetilde vec dot underline underbrace overbrace overset underset stackrel boxed
    textbf textit textrm mbox boldsymbol bm mathsf mathit mathscr mathfrak mathds
    lt gt ll gg leqslant geqslant lesssim gtrsim asymp simeq equiv triangleq coloneqq notin
    subset subseteq cup cap bigcup bigcap setminus neg land lor wedge vee circ colon vdots ddots
    gets mapsto iff implies Leftarrow Leftrightarrow begin end nonumber notag
"""
COMMANDS = (*_COMMANDS.split(), *SYMBOLS)
ENVIRONMENTS = (
    "cases",
    "aligned",
    "align",
    "split",
    "gather",
    "array",
    "matrix",
    "pmatrix",
    "bmatrix",
)
_COMMAND = re.compile(r"\\\\|\\([A-Za-z]+)")
_ACCENTS = ("hat", "bar", "tilde", "vec", "dot", "overline", "underline", "widehat", "widetilde")
_CASES = re.compile(r"\\begin\{cases\}.*?\\end\{cases\}")
_ROWS = re.compile(r"\\begin\{(\w+)\*?\}.*\\end\{\1\*?\}")
# What the typesetter does not know, or sets badly, in words that it does.
_RESPELT = (
    (r"\\(?:operatorname\*?|mathrm)\{arg\W*(max|min)\}|\\arg(max|min)", r"\\arg\\,\\\1\2"),
    (r"\\operatorname\*", r"\\operatorname"),
    (r"\\(?:mathbb|mathds)\s*(?:\{1\}|1)", r"\\mathbf{1}"),
    (r"\\[lr]Vert(?![A-Za-z])", r"\\|"),
    (r"\\(?:nonumber|notag)|\\\\\s*(?=\\end)", ""),
    (r"\\\\\[\w*\.?\w+\]", r"\\\\"),
    (r"\\(begin|end)\{gather\*?\}", r"\\\1{matrix}"),
    (r"\\(begin|end)\{align\}", r"\\\1{aligned}"),
)
_ANY_RESPELT = re.compile("|".join(pattern for pattern, _ in _RESPELT))


@lru_cache(maxsize=1024)
def check(latex: str) -> None:
    """Refuse all but mathematics: no colours, links, styles, definitions or markup."""
    if len(latex) > LONGEST:
        raise InputError(f"a formula has more than {LONGEST} characters. Split it.")
    for name in filter(None, _COMMAND.findall(latex)):
        if name not in COMMANDS:
            advice = unknown("formula command", name, COMMANDS).reason.partition(" Choose from")[0]
            raise InputError(advice)
    for name in re.findall(r"\\(?:begin|end)\s*\{?([^}*]*)", latex):
        if name not in ENVIRONMENTS:
            raise unknown("environment", name, ENVIRONMENTS)
    depth = 0
    for character in re.sub(r"\\[{}]", "", latex):
        depth += (character == "{") - (character == "}")
        if not 0 <= depth <= DEEPEST:
            break
    if depth:
        raise InputError(f"the braces in {quoted(latex)} do not pair up, or go too deep.")
    # The typesetter goes by way of XML, where these could open a tag or an entity.
    words = r"\\(?:text(?:bf|it|rm)?|mbox|operatorname\*?)(?![a-z*])\s*(?!\{[^<>{}&]*\})"
    if "&" in _ROWS.sub("", latex) or re.search(rf'["#]|&\w+;|<\s*[/!?]|{words}', latex):
        raise InputError(f"{quoted(latex)} has markup in it. A formula holds only mathematics.")


@lru_cache(maxsize=1024)
def spelt(latex: str, notation: str) -> str:
    place = NOTATIONS.index(notation)
    if _ANY_RESPELT.search(latex):  # few are, and looking once is far quicker
        for pattern, instead in _RESPELT:
            latex = re.sub(pattern, instead, latex)
    latex = _CASES.sub(lambda cases: cases[0].replace("&", r"&\quad "), latex)
    return _COMMAND.sub(lambda m: f"{{{SYMBOLS[m[1]][place]}}}" if m[1] in SYMBOLS else m[0], latex)


def _on_one_line(fraction: re.Match[str]) -> str:
    """With brackets wherever a reader could take the stroke to reach further, or less far."""
    top, bottom = (
        part if re.fullmatch(r"[\d.]+|√?\w|\\[A-Za-z]+", part) else f"({part})"
        for part in (fraction[1].strip(), fraction[2].strip())
    )
    goes_on = re.match(r"\s*[\w\\(^/]", fraction.string[fraction.end() :])
    follows = re.search(r"[\d/^]\s*$", fraction.string[: fraction.start()])
    return f"({top}/{bottom})" if goes_on or follows else f"{top}/{bottom}"


def in_letters(latex: str) -> str:
    """As plain text, such as “√T” or “ε = 0.1”; or nothing, if plain text cannot say it."""
    from latex2mathml.symbols_parser import convert_symbol  # here, since it reads a long table

    def letters(found: re.Match[str]) -> str:
        if found[1] in ("ln", "log", "exp", "max", "min"):
            return found[1]
        code = convert_symbol(found[0]) if found[1] in COMMANDS else None
        return chr(int(code, 16)) if code and found[1] not in _ACCENTS else found[0]

    latex = spelt(latex, NOTATIONS[0])
    for _ in range(3):  # from the inside outwards
        latex = re.sub(r"\\sqrt\s*\{(\w)\}", r"√\1", latex)
        latex = re.sub(r"\\sqrt\s*\{([^{}]*)\}", r"√(\1)", latex)
        latex = re.sub(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}", _on_one_line, latex)
    latex = re.sub(r"\^\{?([*23])\}?(?!\w)", lambda m: {"2": "²", "3": "³"}.get(m[1], "*"), latex)
    latex = re.sub(r"\\(?:text|mathrm)\{([^{}]*)\}", r"\1", latex)
    said = _COMMAND.sub(letters, latex)
    return "" if "\\" in said else re.sub(r"(?<![_^])\{([^{}]*)\}", r"\1", said)


def svg(latex: str, inline: bool) -> str:
    """A lesson's formula, which has to fit in a column of text."""
    drawn, height = outlines(latex, inline)
    if height > TALLEST * POINTS:  # as happens to round brackets stretched over a sum
        raise InputError(rf"the formula {quoted(latex)} is too tall. Leave out \left and \right.")
    return drawn
