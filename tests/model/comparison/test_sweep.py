from dataclasses import replace

import numpy as np
import pytest

from model import presets
from model.comparison import Job, compare, summary, sweep
from model.editing import edits, sweeps
from model.errors import InputError
from model.files import scenario_file
from model.run import Run
from model.simulation import layout
from tests.making import bernoulli, example, policy, scenario

OWN = ["epsilon", "c", ""], [[0.1, 0.2], [0.2, 1, 2], []]


def swept(made, parameter, values, measure="regret", last=None):
    return replace(made, sweep=sweep.checked_sweep(made, parameter, values, measure, last))


def curves_of(made, job=None):
    *_, curves = sweep.stream(made, made.sweep, job or Job())
    return curves


@pytest.fixture
def own():
    return swept(scenario("epsilon-greedy", "ucb", "round-robin", rounds=60, runs=50), *OWN)


def test_each_policy_is_played_over_its_own_range(own):
    epsilon, ucb, _ = curves_of(own)
    assert (epsilon.values.tolist(), ucb.values.tolist()) == ([0.1, 0.2], [0.2, 1, 2])
    alone = compare(replace(own, policies=tuple(policy("ucb", c=c) for c in (0.2, 1, 2))))
    assert ucb.means.tolist() == [result.mean for result in alone]


def test_a_policy_with_nothing_to_vary_is_played_once_and_drawn_across(own):
    job = Job()
    flat = curves_of(own, job)[2]
    assert flat.values.tolist() == [0.1, 0.2, 1, 2] and flat.means == pytest.approx(10)
    assert (job.total, job.progress) == (60 * 50 * (2 + 3 + 1), 1)


def test_own_ranges_are_saved(own):
    assert scenario_file.loads(scenario_file.dumps(own)) == own


def test_a_new_policy_gets_a_range_of_its_own(own):
    *old, new = sweeps.ranges_of(edits.add_policy(own, "gradient").sweep)
    assert old == sweeps.ranges_of(own.sweep) and new[0] == "step_size" and len(new[1]) > 3


def test_a_removed_policy_takes_only_its_own_range_along(own):
    left, _ = edits.remove_policy(own, (), 0)
    assert left.sweep == swept(left, ["c", ""], [[0.2, 1, 2], []]).sweep


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("c", [[1], [2], [3]]), "a key and a list for each policy"),
        ((OWN[0], [[0.1], [-1, 1], []]), "out of range"),
        (("rounds", [1, 2.5, 4]), "not a whole number"),
        (("c", [1, 2], "regret", 10), 'needs measure = "reward"'),
    ],
)
def test_a_wrong_sweep_is_refused_with_its_cause(own, arguments, cause):
    with pytest.raises(InputError, match=cause):
        swept(own, *arguments)


def test_checking_a_sweep_makes_only_a_few_of_its_points(monkeypatch):
    made, points, at = swept(scenario("ucb"), "gap", np.linspace(0.001, 0.7, 200)), [], sweep.at
    monkeypatch.setattr(sweep, "at", lambda *point: points.append(point) or at(*point))
    assert sweeps.with_fitting_sweep(replace(made, seed=5)).sweep == made.sweep
    assert len(points) <= 3


@pytest.mark.parametrize(
    ("made", "key", "values"),
    [
        (scenario("ucb"), "gap", [0.01, 0.1, 0.6]),
        (scenario("ucb"), "arms", [2, 4, 8]),
        (scenario("ucb"), "rounds", [10, 100, 300]),
        (scenario("ucb", bandit=example("gaussian")), "bandit.sd", [0.1, 1, 3]),
    ],
)
def test_no_value_of_the_world_is_named_best(made, key, values):
    curves = curves_of(swept(replace(made, rounds=300, runs=100), key, values))
    assert np.ptp(curves[0].means) > 1
    assert (curves[0].best, summary.best_values(curves)) == (None, "")


def test_no_value_is_named_best_where_luck_explains_the_curve():
    curves = curves_of(swept(scenario("ucb", rounds=200, runs=30), "c", [1, 1.01, 1.02]))
    assert np.ptp(curves[0].means) > 0
    assert summary.best_values(curves) == "No value of c is clearly best for UCB."


def test_a_best_value_comes_with_those_that_are_about_as_good():
    made = scenario("explore-then-commit", bandit=bernoulli(0.2, 0.7), runs=2000)
    [curve] = curves_of(swept(made, "pulls_per_arm", [2, 12, 13, 14, 50]))
    assert 13 in curve.about_as_good and not {2, 50} & set(curve.about_as_good)
    assert "are close" in summary.best_values([curve])


def test_a_best_value_at_the_end_of_its_range_is_said_to_be_there():
    curves = curves_of(swept(scenario("ucb", rounds=200), "c", [2, 4, 8]))
    assert summary.best_values(curves) == "UCB does best at c = 2, where its range ends."


def test_a_first_sweep_of_the_gap_follows_the_noise():
    made = scenario("ucb", bandit=example("gaussian").changed(sd=50))
    assert sweeps.first_values(made, "gap")[::10] == [0.5, 50]


def test_a_label_that_gives_the_swept_value_is_not_used_along_it():
    made = replace(presets.load("testbed-ucb"), rounds=5, runs=2)
    assert curves_of(swept(made, "epsilon", [0.2, 0.3]))[1].label == "ε-greedy"


@pytest.mark.parametrize(("last", "counted"), [(1, 1), (25, 25), (None, 60), (500, 60)])
def test_the_reward_is_averaged_over_the_last_rounds(last, counted):
    made = scenario(policy("ucb", c=2), bandit=example("drifting"), rounds=60, runs=20)
    [curve] = curves_of(swept(made, "c", [2], "reward", last))
    paid = np.array([Run(made, 0, run).rows(1, 60)[-counted:, layout.REWARD] for run in range(20)])
    assert curve.means[0] == pytest.approx(paid.mean())
    assert curve.errors[0] == pytest.approx(paid.mean(1).std(ddof=1) / 20**0.5)


def test_under_drift_a_constant_step_size_earns_more_at_the_end_than_the_sample_mean():
    study = presets.load("drifting-study")
    bandit = study.bandit.changed(drift=0.05)  # as far in 8,000 rounds as the preset's in 200,000
    made = replace(study, bandit=bandit, policies=study.policies[:2], rounds=8000)
    constant, plain = curves_of(swept(made, "epsilon", [1 / 64, 1 / 16], "reward", 4000))
    assert constant.means.min() > plain.means.max()


@pytest.mark.parametrize(("gap", "m"), [(0.05, 1), (0.1, 367), (0.5, 67), (1, 23)])
def test_a_known_gap_follows_the_swept_one(gap, m):
    made = presets.load("commit-or-ucb")
    point = sweep.at(made, made.sweep, gap)
    assert point.policies[0].values(point.setting)["pulls_per_arm"] == m


def test_a_slow_sweep_shows_one_policy_first_and_ends_the_same(monkeypatch):
    made = scenario("greedy", "ucb", rounds=50, runs=20)
    axis = sweep.checked_sweep(made, "c", [1, 2], "regret")
    *_, usual = sweep.stream(made, axis, Job())
    monkeypatch.setattr(sweep, "SLOW_PULLS", 0)
    first, *_, last = sweep.stream(made, axis, Job())
    assert [len(curve.means) for curve in first] == [1, 0]
    assert [c.means.tolist() for c in last] == [c.means.tolist() for c in usual]
