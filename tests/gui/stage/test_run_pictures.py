"""Where the pictures of one run draw things."""

from math import log, sqrt

import pytest

from gui.look.theme import LIGHT, arm_colour

WHITE = LIGHT.card
FIXED = 'picture = "machines"\nscenario = "fixed"\nhidden = true\n'


def test_a_bar_runs_from_its_estimate_up_to_its_bound(sheets):
    [sheet] = sheets(FIXED + 'round = 5\nsettings = { phase = "score" }')
    up, x = sheet.up(0, 1), sheet.place("Arm 3").x()
    bound = 0.5 + sqrt(log(5) / 2)
    assert sheet.ink(x, up(bound)) == sheet.ink(x, up(0.5)) == arm_colour(2)
    assert sheet.ink(x, up(0.8)) != WHITE == sheet.ink(x, up(0.3))
    assert sheet.place(f"{bound:.2f}").x() == pytest.approx(x, abs=2)


def test_a_column_shows_one_moment(sheets):
    paying, updated = sheets(
        FIXED + 'round = 5\nsettings = { phase = "pay", marks = "estimates" }\n'
        'then = { settings = { phase = "update" } }'
    )
    for sheet, record, estimate in ((paying, "won 1 of 1", 1), (updated, "won 1 of 2", 0.5)):
        x = sheet.place("Arm 2").x()
        column = {w.text for w in sheet.canvas.writings if abs(w.box.center().x() - x) < 3}
        assert {record, f"Q = {estimate:.2f}"} <= column


def test_the_axis_holds_still_while_a_bound_falls_and_leaves_a_ghost(sheets):
    before, after = sheets(FIXED + "round = 4\nthen = { round = 5 }")
    assert before.up(0, 2)(1) == after.up(0, 2)(1)
    up, x = after.up(0, 2), after.place("Arm 2").x()
    old, new = 1 + sqrt(log(5)), 0.5 + sqrt(log(6) / 2)
    assert before.ink(x, up(old)) == after.ink(x, up(new)) == arm_colour(1)
    assert after.ink(x, up(old) + 4) != WHITE == after.ink(x, up(old) - 4)


def test_hidden_scores_and_means_are_nowhere_on_the_slide(sheets):
    [sheet] = sheets(
        FIXED + 'round = 5\ncode = true\nsettings = { phase = "score", scores = false }'
    )
    assert not [text for text in sheet.texts if "1.40" in text or "2.27" in text or "μ" in text]
    assert sheet.texts.count("?") == 3


def test_a_callout_dims_the_other_arms_and_points_at_its_own(sheets):
    [sheet] = sheets(FIXED + 'round = 5\ncallouts = [{ at = "arm 3 estimate", text = "Here" }]')
    level = sheet.up(0, 1)(0.5)
    second, third = (sheet.place(f"Arm {arm}").x() for arm in (2, 3))
    assert sheet.ink(third, level) == arm_colour(2)
    assert sheet.ink(second, level) not in (arm_colour(1), WHITE)
    assert LIGHT.accent in {sheet.ink(third + 32, level + offset) for offset in range(-10, 11)}


def test_the_lit_line_of_the_pseudocode_follows_the_round_with_its_numbers(sheets):
    choosing, paying = sheets(
        FIXED + 'round = 5\ncode = true\nsettings = { phase = "choose" }\n'
        'then = { settings = { phase = "pay" } }'
    )
    for sheet, lit in ((choosing, "pull the highest U"), (paying, "see its reward r")):
        lines = ("pull the highest U", "see its reward r")
        tinted = [line for line in lines if sheet.ink(1810, sheet.place(line).y()) == LIGHT.tint]
        assert tinted == [lit]
    assert "1.00 + √(ln 5 / 1) = 2.27" in choosing.texts and "r = 0" in paying.texts


def test_gaps_reach_from_each_mean_to_the_best(sheets):
    [sheet] = sheets('picture = "machines"\nscenario = "fixed"\nsettings = { marks = "gaps" }')
    up, x = sheet.up(0, 1), sheet.place("gap 0.3").x()
    assert x == pytest.approx(sheet.place("Arm 1").x(), abs=2)
    assert sheet.ink(x, up(0.44)) == sheet.ink(x, up(0.66)) != sheet.ink(x, up(0.36))


def test_a_belief_is_widest_at_its_mode(sheets):
    [sheet] = sheets('picture = "machines"\nscenario = "bayesian"\nhidden = true\nround = 40')
    beliefs, up = sheet.shown.outlook.reason.beliefs, sheet.up(0, 1)
    arm = int((beliefs.first + beliefs.second).argmax())
    x, mode = (
        sheet.place(f"Arm {arm + 1}").x(),
        (beliefs.first - 1) / (beliefs.first + beliefs.second - 2 + 1e-9),
    )

    def width(value):
        return sum(sheet.ink(x + d, up(value)) not in (WHITE, LIGHT.grid) for d in range(150))

    assert width(mode[arm] - 0.01) > 2 * width(mode[arm] - 0.25)


def test_chances_are_bars_of_that_height(sheets):
    [sheet] = sheets('picture = "machines"\nscenario = "expert-costs"\nround = 1')
    up, x = sheet.up(0, 100), sheet.place("w = 1.25").x() + 60
    assert sheet.ink(x, up(40)) == arm_colour(1) != sheet.ink(x, up(43.5))


def test_the_coin_shows_the_side_that_the_round_took(sheets):
    clicks = sheets(
        'picture = "machines"\nscenario = "epsilon-schedules"\npolicy = 2\nround = 1\nuntil = 6\n'
        'settings = { phase = "pay" }'
    )
    faces = [sheet.texts[sheet.texts.index("Arm 1") - 3] for sheet in clicks]
    draws = [sheet.shown.outlook.moment.draw for sheet in clicks]
    assert faces == ["explore" if u < 1 / t else "exploit" for t, u in enumerate(draws, 1)]
    assert len(set(faces)) == 2


def test_a_pull_is_the_dark_cell_under_its_round_with_the_totals_below(sheets):
    [sheet] = sheets(
        'picture = "rounds"\nscenario = "fixed"\nround = 5\nsettings = { totals = "regret" }'
    )
    columns = [sheet.targets[f"round {t}"].center().x() for t in range(1, 7)]
    rows = [sheet.place(f"Arm {arm}").y() for arm in (1, 2, 3)]
    dark = [[sheet.ink(x + 45, y) == LIGHT.text for y in rows] for x in columns]
    assert [row.index(True) + 1 if any(row) else None for row in dark] == [1, 2, 3, 3, 2, None]
    regret = sheet.place("0.7")
    assert (regret.x(), regret.y()) == pytest.approx((columns[4], sheet.place("Regret").y()), abs=3)


def test_an_adversarys_ones_are_covered_until_they_are_shown(sheets):
    covered, bare = sheets(
        'picture = "rounds"\nscenario = "adversary"\nround = 3\nsettings = { count = 3 }\n'
        'then = { settings = { cells = "all" } }'
    )
    assert len(covered.places("?")) == 6 and "?" not in bare.texts
    ones = {(round(at.x()), round(at.y())) for at in bare.places("1")}
    assert {(round(at.x()), round(at.y())) for at in covered.places("?")} <= ones


def test_a_runs_curve_is_on_axes_that_already_reach_the_last_round(sheets):
    early, late = sheets(
        'picture = "progress"\nscenario = "sure"\nround = 20\nthen = { round = 100 }'
    )
    for sheet, t in ((early, 20), (late, 100)):
        across, up = sheet.across(0, 100), sheet.up(0, 20)
        assert sheet.ink(across(t), up(t / 4)) == LIGHT.policies[0]
    assert early.across(0, 100)(50) == late.across(0, 100)(50)


def test_a_schedule_is_drawn_at_its_chance_of_exploring(sheets):
    [sheet] = sheets('picture = "coins"\nscenario = "epsilon-schedules"\nround = 100')
    up, x = sheet.up(0, 100), sheet.place("100").x()
    assert sheet.ink(x, up(20)) == LIGHT.policies[2] and sheet.ink(x, up(100)) == LIGHT.policies[3]


def test_a_contexts_means_stand_in_its_row_under_their_arms(sheets):
    [sheet] = sheets('picture = "contexts"\nscenario = "news-site"\nsettings = { cells = "means" }')
    cell = sheet.place("0.15")
    wanted = sheet.place("Article A").x(), sheet.place("Texas").y()
    assert (cell.x(), cell.y()) == pytest.approx(wanted, abs=3)


def test_an_arms_rewards_are_drawn_around_its_mean(sheets):
    [sheet] = sheets('picture = "rewards"\nscenario = "five-arms"')
    up, x = sheet.up(0, 10), sheet.place("Arm 2").x()
    assert LIGHT.text in {sheet.ink(x + 100, up(9) + offset) for offset in (-1, 0, 1)}
    assert sheet.ink(x + 30, up(8.4)) != WHITE == sheet.ink(x + 30, up(5.5))


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Subscription 19", "Subscription 39"], {"19", "39"}),
        (["Rust-coloured pill", "Sky-coloured pill"], {"1", "2"}),
    ],
)
def test_a_narrow_machine_drops_only_a_first_word_that_all_share(sheets, names, shown):
    [sheet] = sheets(
        'picture = "machines"\nscenario = "named"\n[scenarios.named]\npolicy = [{ kind = "ucb" }]\n'
        f'bandit = {{ kind = "bernoulli", means = [0.4, 0.5], names = {names} }}'
    )
    assert shown <= set(sheet.texts)
    assert "pill" not in sheet.texts


def test_a_scoreboard_can_stand_in_the_middle_of_a_history(sheets):
    [sheet] = sheets(
        'picture = "ending"\nscenario = "told"\nround = 1\n[scenarios.told]\n'
        'policy = [{ kind = "ucb" }]\nbandit = { kind = "bernoulli", means = [0.4, 0.5] }\n'
        "history = [{ arm = 1, reward = 1 }, { arm = 2, reward = 0 }]"
    )
    assert "UCB" in sheet.texts
