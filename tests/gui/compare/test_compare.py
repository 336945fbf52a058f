from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from model.comparison import compare
from model.files import scenario_file
from tests.gui.reading import texts_of
from tests.gui.setup.test_setup import pick
from tests.making import toml


@pytest.fixture
def screen(app):
    app.press("C")
    return app.bench.compare


def test_one_key_shows_the_models_results(app, screen):
    results = compare(app.document.scenario)
    plot = screen.curves.view.plot
    assert "Mean regret against the best arm; band: 95%" in plot.y_name
    assert [line.y[-1] for line in plot.lines] == [result.regret_mean[-1] for result in results]
    assert f"{results[0].mean:.1f} ± {results[0].se:.1f}" in texts_of(screen.summary)


def test_one_key_turns_to_the_median(app, screen):
    results = compare(app.document.scenario)
    app.press("U")
    plot = screen.curves.view.plot
    assert "10% to 90%" in plot.y_name and plot.lines[1].y[-1] == pytest.approx(results[1].median)


def test_old_curves_stay_dimmed_until_the_new_ones_come(app, screen):
    slider = app.bench.setup.cards[0].form.fields["c"].slider
    slider.setValue(slider.maximum())
    assert screen.curves.view.dimmed and screen.curves.view.plot.lines
    app.settle()
    new = screen.jobs.outcome
    assert not screen.curves.view.dimmed
    assert [r.mean for r in new.results] == [r.mean for r in compare(app.document.scenario)]


def test_a_policy_that_an_edit_leaves_alone_is_not_played_again(app, screen):
    old = screen.jobs.outcome
    app.type(app.bench.setup.cards[0].form.fields["c"].entry, "2")
    assert screen.jobs.outcome.results[1].regret_mean is old.results[1].regret_mean


def test_a_dot_opens_exactly_that_run(app, screen):
    result = screen.jobs.outcome.results[1]
    across, up = screen.spread.dots(1, screen.spread.area())
    worst = result.run_at(1)
    app.click(screen.spread, QPoint(round(across[worst]), round(up[worst])))
    assert not app.bench.comparing and app.frame.followed == 1
    assert app.frame.run.row(200)[4] == result.regret_by_run[app.frame.run.index] > result.median


@pytest.mark.parametrize(("name", "pick"), [("Best", np.min), ("Worst", np.max)])
def test_best_and_worst_open_in_play_without_any_what_if(app, name, pick):
    app.press("Right", "X", "C")
    result = app.bench.compare.jobs.outcome.results[0]
    app.click(app.bench.compare.ranked[name])
    assert app.frame.run.row(200)[4] == pick(result.regret_by_run) and not app.frame.what_ifs


def test_the_two_formulas_are_shown_to_agree(app, screen):
    app.click(screen.side.buttons["arms"])
    ucb, texts = screen.jobs.outcome.results[0], texts_of(screen.by_arm)
    assert f"round by round: {ucb.mean:.1f}" in texts
    assert (
        f"0.3 × {ucb.pulls_mean[0]:.1f} + 0.2 × {ucb.pulls_mean[1]:.1f} = {ucb.mean:.1f}" in texts
    )


def test_the_summary_sorts(app, screen):
    heading = QPoint(round(screen.summary.width() * 0.35), 8)
    for descending in (False, True):
        app.click(screen.summary, heading)
        means = [row.result.mean for row in screen.summary.rows]
        assert means == sorted(means, reverse=descending)


def test_theory_lines_come_on_together(app, screen):
    app.press("T")
    assert [line.label for line in screen.curves.view.plot.lines if line.aside] == [
        "UCB bound",
        "ε slope",
        "Lai–Robbins",
    ]


def test_a_theory_line_is_switched_off_alone(app, screen):
    app.press("T")
    app.click(screen.theory.switches["ucb-1"])
    assert sum(line.aside for line in screen.curves.view.plot.lines) == 2


def test_the_wheel_zooms_and_a_double_click_undoes_it(app, screen):
    view, place = screen.curves.view, QPointF(200, 200)
    wheel = QWheelEvent(
        place,
        view.mapToGlobal(place),
        QPoint(),
        QPoint(0, 480),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(view.viewport(), wheel)
    assert 0 < view.ranges[0][1] - view.ranges[0][0] < 150
    QTest.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton)
    assert view.ranges is None


def test_the_axes_can_be_logarithmic(app, screen):
    app.press("L", "Shift+L")
    assert screen.curves.view.plot.ranges[0] == pytest.approx((0, np.log10(200)))


@pytest.fixture
def bar(app, screen):
    app.click(screen.curves.tabs.buttons["sweep"])
    return screen.curves.sweep_bar


def test_a_sweep_is_kept_with_the_scenario(app, bar):
    pick(bar.quantity, "epsilon")
    app.type(bar.points, "5")
    assert app.document.scenario.sweep.values == (0, 0.25, 0.5, 0.75, 1)


def test_only_the_swept_policy_has_a_best_value_marked(app, screen, bar):
    pick(bar.quantity, "epsilon")
    app.settle()
    flat, swept, _ = screen.curves.view.plot.lines
    assert flat.starred is None and swept.starred == np.argmin(swept.y)


def test_a_file_that_opens_on_its_sweep_shows_points_before_the_table(app, screen):
    jobs, seen = screen.jobs, []
    jobs.changed.connect(lambda: seen.append((bool(jobs.swept), bool(jobs.outcome))))
    app.window.file_actions.open_preset("commit-sweep")
    app.settle()
    assert next(filter(any, seen)) == (True, False) and jobs.complete
    (curve, *_), axis = jobs.swept.curves, app.document.scenario.sweep
    assert tuple(curve.values) == axis.values and jobs.job.progress == 1


def test_a_sweep_out_of_range_is_refused_with_the_cause(app, bar):
    pick(bar.quantity, "epsilon")
    app.type(bar.low, "-1")
    assert "out of range" in bar.problem.text()


def test_each_policy_is_given_its_own_range(app, screen, bar):
    pick(bar.quantity, "own")
    pick(bar.policy, "1")
    for entry, text in ((bar.low, "1/16"), (bar.high, "0.25"), (bar.points, "3")):
        app.type(entry, text)
    ucb, epsilon, _ = screen.curves.view.plot.lines
    assert epsilon.x.tolist() == [0.0625, 0.125, 0.25] and ucb.x[-1] > 1


def test_a_sweep_can_count_only_the_last_rounds(app, screen, bar):
    pick(bar.quantity, "epsilon")
    pick(bar.measure, "reward")
    app.settle()
    whole = screen.curves.view.plot.lines[0].y[0]
    app.type(bar.last, "50")
    plot = screen.curves.view.plot
    assert "over the last 50 rounds" in plot.y_name and plot.lines[0].y[0] > whole


def test_both_bounds_are_drawn_along_the_gap(app):
    app.preset("commit-or-ucb")
    lines = {line.label: line for line in app.bench.compare.curves.view.plot.lines}
    assert (lines["Commit, gap known"].y < lines["commit bound"].y).all()
    assert (lines["UCB(δ)"].y < lines["UCB(δ) bound"].y).all()


def test_the_view_is_saved_and_comes_back(app, screen, tmp_path):
    app.press("T")
    app.click(screen.theory.switches["ucb-1"])
    app.press("L", "Shift+L", "U", "V", "V")
    scenario_file.save(tmp_path / "view.bandit", app.document.scenario, app.document.scene)
    app.preset("testbed")
    app.document.open(*scenario_file.load_with_scene(tmp_path / "view.bandit"))
    app.settle()
    plot = screen.curves.view.plot
    assert plot.log_x and plot.log_y and plot.y_name.startswith("Median")
    assert screen.by_arm.isVisible()
    assert [line.short_name for line in screen.controller.theory_lines] == [
        "ε slope",
        "Lai–Robbins",
    ]


def test_more_runs_are_offered_for_a_close_race_and_settle_it(app):
    rivals = 'kind = "ucb"', 'kind = "ucb"; c = 1.3'
    app.load(toml('kind = "bernoulli"; means = [0.4, 0.7]', *rivals, top="rounds = 200; runs = 20"))
    app.press("C")
    screen = app.bench.compare
    offer = screen.more.text()
    app.click(screen.more)
    assert offer == f"Play {app.document.scenario.runs:,} runs"
    assert "clearly" in screen.summary.caption and not screen.more.isVisible()


def ghosts(screen):
    return {line.label: line.y[-1] for line in screen.curves.view.plot.lines if line.ghost}


def test_a_pin_keeps_the_curve_that_an_edit_changes(app, screen):
    before = screen.jobs.outcome.results[0]
    app.click(screen.curves.pin)
    app.type(app.bench.setup.cards[0].form.fields["c"].entry, "2")
    assert ghosts(screen) == {"UCB before": before.regret_mean[-1]}
    app.press("G")
    assert ghosts(screen) == {"UCB before": before.reward_mean[-1]}


def test_a_pin_is_let_go_by_its_key(app, screen):
    app.press("Shift+B", "N")
    assert len(ghosts(screen)) == 3
    app.press("Shift+B")
    assert not ghosts(screen) and not screen.curves.pin.isChecked()


def test_a_pin_keeps_a_sweep(app, screen, bar):
    pick(bar.quantity, "epsilon")
    app.settle()
    before = screen.curves.view.plot.lines[1].y[-1]
    app.press("Shift+B", "Shift+A")
    assert ghosts(screen)["ε-greedy before"] == before


def test_a_pin_does_not_follow_into_another_scenario(app, screen):
    app.press("Shift+B")
    app.preset("testbed")
    assert not ghosts(screen)


def test_a_presets_note_goes_with_an_edit_and_comes_back_with_undo(app):
    note = app.document.scenario.note
    app.press("Shift+A")
    assert note and not app.document.scenario.note
    app.press("Ctrl+Z")
    assert app.document.scenario.note == note


def test_the_testbed_shows_its_reward_distributions(app):
    app.preset("testbed")
    screen = app.bench.compare
    app.click(screen.side.buttons["rewards"])
    assert [shape.mean for shape in screen.rewards.shapes] == app.frame.outlook.means.tolist()


def test_a_job_of_hours_shows_its_estimate_and_cancels(app, screen, qtbot):
    app.document.edit("grow", replace(app.document.scenario, rounds=10_000_000, runs=100_000))
    qtbot.waitUntil(lambda: "left" in screen.progress.text, timeout=30_000)
    app.click(screen.stop)
    assert screen.progress.text.startswith("Cancelled") and screen.stop.text() == "Start again"


def test_one_run_one_arm_and_you_are_explained(app):
    app.load(
        toml(
            'kind = "bernoulli"; means = [0.5]',
            'kind = "you"',
            'kind = "ucb"',
            top="runs = 1; rounds = 1",
        )
    )
    app.press("C", "V", "V", "V", "V", "L", "Shift+L", "G", "G")
    caption = app.bench.compare.summary.caption
    assert "One run has no error band" in caption and "“You” is left out" in caption


def test_undoing_the_opening_of_a_run_gives_the_what_if_back_to_its_own_run(app):
    app.press("Shift+Right", "X", "C")
    before = app.document.scene
    app.press("Ctrl+Shift+B")
    assert app.document.scene.run > 0 and not app.document.scene.what_ifs
    app.press("Ctrl+Z")
    assert app.document.scene == before


def test_theory_lines_stay_with_their_scenario(app):
    app.press("C", "T")
    assert app.bench.compare.controller.theory_lines
    app.preset("two-drugs")
    app.press("Ctrl+2")
    controller = app.bench.compare.controller
    assert controller.offered_lines and not controller.theory_lines


def test_the_theory_tab_says_why_naming_an_arm_has_no_lines(app, screen):
    app.document.edit("goal", replace(app.document.scenario, goal="identify"), side="theory")
    app.settle()
    [label] = screen.theory.widget().findChildren(QLabel)
    assert "set the goal to “regret”" in label.text()
