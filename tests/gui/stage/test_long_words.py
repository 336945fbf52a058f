"""Words that do not fit go on to further leaves, in type that a room can read."""

import re
from dataclasses import replace

import pytest

from gui.stage.canvas import StageCanvas
from gui.stage.deck import deck
from gui.stage.faults import SHAPES, faults, survey
from gui.widgets.formula_breaks import halves
from gui.widgets.text_layout import Layout

WORDS = [f"w{number}" for number in range(500)]
TEXT = "\\n\\n".join(" ".join(WORDS[start : start + 100]) for start in range(0, 500, 100))
ROWS = [[word, "a"] for word in WORDS[:39]]


def leaves_of(shown, size, monkeypatch):
    """The words that are really painted on each."""
    painted = []
    monkeypatch.setattr(StageCanvas, "stamp", lambda self, _, draw, *how: draw(self, *how))
    monkeypatch.setattr(Layout, "paint", lambda self, *_: painted[-1].extend(self.pieces))
    painted.append([])
    for leaf in range(survey(shown, size).leaves):
        painted.append([])
        canvas = survey(replace(shown, leaf=leaf), size)
        assert min(each.size for each in canvas.writings) >= 28
        assert max(each.box.bottom() for each in canvas.writings if each.is_prose) < 1000
    return [[p.text for p in pieces if re.fullmatch(r"w\d+", p.text)] for pieces in painted[1:]]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    "keys, words",
    [
        (f'scenario = "fixed"\npicture = "machines"\ncard = "{TEXT}"', WORDS),
        (f'picture = "tree"\nwide = true\ncard = "{TEXT}"', WORDS),
        (f'body = "{TEXT}"', WORDS),
        (f"table = {[['Name', 'Rule'], *ROWS]}", WORDS[:39]),
    ],
    ids=["beside", "below", "alone", "table"],
)
def test_every_word_is_shown_once(sheets, monkeypatch, shape, keys, words):
    leaves = leaves_of(sheets(keys)[0].shown, SHAPES[shape], monkeypatch)
    assert len(leaves) > 1 and [word for leaf in leaves for word in leaf] == words


def test_a_question_stays_with_its_choices(sheets):
    keys = f'scenario = "fixed"\npicture = "machines"\ncard = "{" ".join(WORDS[:70])}"\n'
    shown = sheets(f'{keys}question = "Which?"\nchoices = ["P", "Q", "R"]\nanswer = 1')[0].shown
    canvas = survey(replace(shown, leaf=1), SHAPES["4:3"])
    assert {"Which?", "P", "Q", "R"} <= {each.text for each in canvas.writings}


def test_slides_have_a_page_for_each_leaf(sheets):
    [sheet] = sheets(f'body = "{TEXT}"')
    pdf = deck([sheet.shown], "T", lambda shown, fault: None)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == sheet.canvas.leaves > 1


def test_a_wide_formula_takes_more_lines(sheets):
    formula = " = ".join([r"\frac{a + b}{c} + \sqrt{x + y}"] * 4)
    [sheet] = sheets(f"scenario = 'fixed'\npicture = 'machines'\ncard = '$${formula}$$'")
    assert faults(sheet.shown) == []


@pytest.mark.parametrize(
    "latex, parts",
    [
        ("a + b = c + d + e", ("a + b ", "= c + d + e")),
        (r"\left(a + b\right) - c^+", (r"\left(a + b\right) ", "- c^+")),
        (r"-\frac{a + b}{c = d}", None),
    ],
)
def test_a_formula_is_cut_only_outside_its_groups(latex, parts):
    assert halves(latex) == parts
