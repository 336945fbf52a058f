"""A run gives the same numbers in wide lanes, in narrow ones, on its own, and beside padding."""

import numpy as np
import pytest

from model.comparison import compare
from model.engine import luck
from model.engine.lanes import FEW_ARMS, padded
from model.run import Run
from model.scenario.specs import BanditSpec
from model.simulation.simulator import RuleError
from tests.making import bernoulli, policy, scenario

EVERY_WIDTH = 32 + 8 + 3


def linear(arms, features):
    weights = np.random.default_rng(arms).normal(size=(arms, features))
    return BanditSpec("linear", {"weights": weights})


def coins(arms):
    return bernoulli(*np.linspace(0.1, 0.9, arms))


@pytest.mark.parametrize("arms", [1, 2, 5, FEW_ARMS, FEW_ARMS + 1])
@pytest.mark.parametrize(
    ("spec", "bandit"),
    [
        (policy("linucb"), lambda arms: linear(arms, 3)),
        (policy("linear-thompson"), lambda arms: linear(arms, 4)),
        (policy("exp3", variant="slide", gamma=1), coins),  # its weights leave their range
        (policy("softmax"), coins),
    ],
)
def test_every_run_of_a_block_is_the_run_played_alone(spec, bandit, arms):
    made = scenario(spec, bandit=bandit(arms), rounds=300, runs=EVERY_WIDTH)
    alone = [Run(made, 0, run).seek(300).regret for run in range(EVERY_WIDTH)]
    assert compare(made)[0].regret_by_run.tolist() == alone


@pytest.mark.parametrize(("runs", "places"), [(1, 1), (4, 4), (5, 8), (16, 16), (17, 32), (43, 43)])
def test_a_block_is_padded_only_where_that_nearly_fills_the_lanes(runs, places):
    assert padded(runs) == places


def test_padding_is_left_out_of_every_statistic():
    made = scenario("ucb", rounds=50, runs=17)
    (result,) = compare(made)
    runs = [Run(made, 0, run) for run in range(17)]
    lasts = [run.seek(50) for run in runs]
    assert result.mean == pytest.approx(np.mean([last.regret for last in lasts]))
    assert result.reward_mean[-1] == pytest.approx(np.mean([last.reward for last in lasts]))
    pulls = np.bincount(np.concatenate([run.arms[:50] for run in runs]))
    assert result.pulls_mean == pytest.approx(pulls / 17)


def test_padding_cannot_fail_where_no_real_run_does():
    """The score is NaN once an average is below −2.5, which few runs meet in their two rounds."""

    def fails(runs):
        spec = policy("formula", score="sqrt(Q + 2.5)")
        bandit = BanditSpec("gaussian", {"means": [0]})
        try:
            compare(scenario(spec, bandit=bandit, rounds=2, runs=runs, seed=1))
        except RuleError:
            return True
        return False

    assert (fails(17), fails(32)) == (False, True)


def test_the_series_for_a_wedge_of_the_ziggurat_agrees_with_the_curve():
    random = np.random.default_rng(1)
    for layer in range(1, 256):
        for along, up in random.random((40, 2)):
            x = luck.EDGES[layer + 1] + along * (luck.EDGES[layer] - luck.EDGES[layer + 1])
            curve = np.exp(-x * x / 2)
            for height in (curve * (1 - 1e-9), curve * (1 + 1e-9), curve * (0.9 + up / 5)):
                assert luck._is_under_curve(layer, x, height) == (height < curve)
