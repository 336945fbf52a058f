"""Where a formula that is too wide can go on to another line."""

import re

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_OPENING, _CLOSING = ("{", r"\left", r"\begin"), ("}", r"\right", r"\end")
_SIGNS = (  # the better places first
    {r"\quad", r"\qquad", r"\Rightarrow", r"\implies", r"\iff"},
    {"=", "<", ">", r"\le", r"\leq", r"\ge", r"\geq", r"\approx", r"\leftarrow", r"\gets", r"\sim"},
    {"+", "-", r"\cdot", r"\times"},
)


def halves(latex: str) -> tuple[str, str] | None:
    """Cut before a sign near the middle, which is in no group. The second half starts with it."""
    depth, before, places = 0, "", []
    for token in _TOKEN.finditer(latex):
        depth += (token[0] in _OPENING) - (token[0] in _CLOSING)
        if depth == 0 and before not in ("", "^", "_", "("):
            places.append((token.start(), token[0]))
        before = token[0].strip() or before
    for reach in (0.3, 0.5):
        for signs in _SIGNS:
            apart = {at: abs(at / len(latex) - 0.5) for at, sign in places if sign in signs}
            if apart and apart[at := min(apart, key=apart.__getitem__)] < reach:
                return latex[:at], latex[at:]
    return None
