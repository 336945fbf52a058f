"""Where the pictures of many runs, and those with no scenario, draw things."""

from math import log, log10, sqrt

import pytest
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QImage, QPainter

from gui.look.theme import LIGHT, arm_colour
from gui.stage.faults import faults
from gui.stage.page import drawing_of, paint
from gui.widgets.motion import Motion
from model.lessons.pictures import pictures
from model.theory import tails

WHITE, FIRST, SECOND = LIGHT.card, *LIGHT.policies[:2]


def test_a_curve_and_a_line_are_at_their_values_and_a_covered_curve_is_absent(sheets):
    [sheet] = sheets(
        'picture = "curves"\nscenario = "sure"\n'
        'settings = { covered = 2, line = 12, line_label = "Limit" }'
    )
    across, up = sheet.across(0, 100), sheet.up(0, 20)
    assert sheet.ink(across(100), up(25)) == FIRST and "Commit" not in sheet.texts
    assert sheet.targets["line"].center().y() == pytest.approx(up(12), abs=2)
    assert LIGHT.muted in {sheet.ink(across(90) + offset, up(12)) for offset in range(24)}


@pytest.mark.parametrize(("mark", "gap"), [("worst", 0.5), ("best", 0.1)])
def test_a_sweep_rings_the_point_that_is_asked_for(sheets, mark, gap):
    [sheet] = sheets(f'picture = "sweep"\nscenario = "sure"\nsettings = {{ mark = "{mark}" }}')
    x, y = sheet.across(0.1, 0.5)(gap), sheet.up(0, 20)(50 * gap)
    ring = sheet.targets["policy 1 mark"].center()
    assert (ring.x(), ring.y()) == pytest.approx((x, y), abs=2) and sheet.ink(x, y - 20) == FIRST


def test_each_clump_of_runs_is_a_bar_with_its_share(sheets):
    [sheet] = sheets('picture = "spread"\nscenario = "sure"\nsettings = { bins = 9 }')
    across, stuck = sheet.across(0, 40), sheet.shown.runs.results[1].regret_by_run > 40
    label = sheet.place(f"{stuck.mean():.0%}")
    assert label.x() == pytest.approx(across(49.5), abs=3)
    assert sheet.ink(label.x(), label.y() + 40) == SECOND
    assert sheet.place("100%").x() == pytest.approx(across(25), abs=10)


def test_equal_pulls_are_equal_bars(sheets):
    [sheet] = sheets('picture = "pulls"\nscenario = "sure"')
    first, second = sheet.places("50")
    assert first.x() == pytest.approx(second.x())
    assert [sheet.ink(at.x() - 60, at.y()) for at in (first, second)] == [*map(arm_colour, (0, 1))]


def test_a_ranking_has_its_line_on_the_bars_scale_and_covers_what_is_to_be_guessed(sheets):
    [sheet] = sheets(
        'picture = "ranking"\nscenario = "sure"\nsettings = { covered = 2, line = 50 }'
    )
    y = sheet.place("25.0").y()
    bar = [x for x in range(1920) if sheet.ink(x, y) == FIRST]
    assert sheet.place("50").x() - bar[0] == pytest.approx(2 * len(bar), abs=6)
    assert sheet.place("?").x() < bar[0] + 60


def test_a_tree_has_a_row_for_each_leaf_and_then_for_each_list_of_arms(sheets):
    apart, merged = sheets('picture = "tree"\nthen = { settings = { collapsed = true } }')
    assert apart.place("0 1 1").y() == pytest.approx(apart.place("0.294").y(), abs=1)
    assert apart.place("0 0 0").y() < apart.place("0 1 1").y() < apart.place("1 1 1").y()
    assert merged.place("1 1 2").y() == pytest.approx(merged.place("0.24").y(), abs=1)
    assert len([name for name in merged.targets if name.startswith("leaf")]) == 3


def test_a_trees_totals_stand_at_their_values(sheets):
    [sheet] = sheets('picture = "tree"\nsettings = { show = "spread" }')
    across, label = sheet.across(0, 3), sheet.place("60%")
    assert label.x() == pytest.approx(across(1.8), abs=2)
    assert sheet.ink(label.x(), label.y() + 50) == LIGHT.accent


def test_the_tails_begin_at_lambda_and_their_share_waits_for_the_answer(sheets):
    asked, told = sheets(
        'picture = "tail"\nsettings = { bound = false }\nthen = { settings = { bound = true } }'
    )
    across, floor = told.across(30, 70), told.place("50").y() - 45
    inks = [told.ink(across(wins) + 6, floor) for wins in (40, 41, 59, 60)]
    assert inks == [LIGHT.accent, LIGHT.border, LIGHT.border, LIGHT.accent]
    assert told.texts.count("2.8%") == 2 and "2.8%" not in asked.texts


def test_chernoffs_bound_is_marked_above_the_exact_tail(sheets):
    [sheet] = sheets('picture = "tail"\nsettings = { show = "bound" }')
    x, up = sheet.across(0, 20)(10), sheet.up(0, 1)
    assert (sheet.ink(x + 4, up(0.271)), sheet.ink(x + 4, up(0.057))) == (SECOND, FIRST)


def test_exactly_the_intervals_that_miss_are_red(sheets):
    [sheet] = sheets('picture = "intervals"\nsettings = { n = 40, delta = 0.5 }')
    up, radius = sheet.up(0, 1), sqrt(log(4) / 80)
    for number, wins in enumerate(tails.sample_wins(40, 0.5, 100, 1), 1):
        x, outer = sheet.targets[f"interval {number}"].center().x(), wins / 40 + 0.9 * radius
        outer = outer if abs(outer - 0.5) > 0.01 else wins / 40 - 0.9 * radius
        assert sheet.ink(x, up(outer)) != WHITE
        assert (sheet.ink(x, up(outer)) == LIGHT.error) == (abs(wins / 40 - 0.5) >= radius)


def test_the_worse_arms_bound_is_two_radii_above_its_mean(sheets):
    arms, curve = sheets('picture = "proof"\nthen = { settings = { show = "bound" } }')
    bound = 0.5 + 2 * sqrt(log(10_000) / 150)
    assert arms.ink(arms.place("Worse arm").x() + 55, arms.up(0.5, 1)(bound)) == arm_colour(1)
    ten, hundred = curve.place("10").x(), curve.place("100").x()
    x = ten + (hundred - ten) * log10(15)
    assert curve.ink(x, curve.up(0.5, 1)(bound) + 12) == arm_colour(1)


def test_a_credit_is_drawn_in_each_round_in_which_the_arm_is_drawn(sheets):
    [sheet] = sheets('picture = "estimate"\nsettings = { average = false }')
    across, up = sheet.across(0, 40), sheet.up(0, 2)
    tall = [sheet.ink(across(t), up(2.35)) == LIGHT.accent for t in range(1, 41)]
    assert tall == (tails.importance_weighted(0.25, 0.6, 2000, 1)[:40] > 0).tolist()
    assert "r" not in sheet.texts


def test_the_agent_knows_only_of_the_arm_that_it_pulled(sheets):
    [sheet] = sheets('picture = "loop"')
    [pulled] = [text[-1] for text in sheet.texts if text.startswith("Action: pull arm")]
    known = min(sheet.places(f"Arm {pulled}"), key=lambda at: at.y()).x()
    blank = [at.x() for at in sheet.places("nothing yet")]
    assert len(blank) == 2 and min(abs(x - known) for x in blank) > 100


def test_a_called_out_row_of_a_table_is_lit(sheets):
    [sheet] = sheets(
        'table = [["A", "B"], ["one", "x"], ["two", "y"]]\ncallouts = [{ at = "row 2" }]'
    )
    x = sheet.targets["row 2"].right() - 20
    assert [sheet.ink(x, sheet.place(text).y()) == LIGHT.tint for text in ("one", "two")] == [0, 1]


def test_choices_are_lettered_and_the_answer_keeps_its_letter(sheets):
    asked, told = sheets('picture = "loop"\nchoices = ["Yes", "No", "Perhaps"]\nanswer = 2')
    for letter, choice in zip("ABC", ("Yes", "No", "Perhaps"), strict=True):
        assert asked.place(letter).y() == pytest.approx(asked.place(choice).y(), abs=3)
    assert {"B", "No"} <= set(told.texts) and not {"A", "Yes"} & set(told.texts)


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        (f'card = "{"word " * 300}"', "the words go on over"),
        (f'card = "${"W" * 80}$"', "is too small"),
        (f'then = {{ title = "{"W" * 80}" }}', "is cut off"),
        ('callouts = [{ at = "leaf 9" }]', "there is no “leaf 9” to point at"),
    ],
)
def test_a_slide_that_would_be_hard_to_read_is_found_out(sheets, keys, fault):
    assert any(fault in found for found in faults(sheets(f'picture = "tree"\n{keys}')[-1].shown))


def test_every_declared_picture_has_a_drawing():
    assert all(callable(drawing_of(name).draw) for name in pictures())


def test_an_axis_does_not_glide_between_a_regret_and_its_logarithm(sheets):
    step = 'picture = "curves"\nscenario = "sure"\nsettings = { high = 5000 }\n'
    straight, logarithmic = sheets(step + "then = { settings = { log_y = true } }")
    motion, image = Motion(), QImage(1920, 1080, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        for sheet in (straight, logarithmic):
            motion.begin_frame()
            canvas = paint(painter, QSizeF(1920, 1080), sheet.shown, motion)
    assert [each.text for each in canvas.writings] == logarithmic.texts
