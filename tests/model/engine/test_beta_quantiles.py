"""Bayes-UCB's short cuts never change its choice."""

import numpy as np
import pytest

from model.comparison import compare
from model.run import Run
from model.scenario.specs import BanditSpec
from model.simulation.simulator import Simulator
from tests.making import bernoulli, policy, scenario

MANY = np.random.default_rng(1).random(40)


@pytest.mark.parametrize(
    ("bandit", "prior"),
    [
        (bernoulli(0.5, 0.5), {}),
        (bernoulli(*MANY), {}),
        (bernoulli(*MANY / 50), {"prior_alpha": 0.5, "prior_beta": 0.5}),
        (bernoulli(1, 1, 0.999, 0), {"prior_beta": 0.1}),
        (BanditSpec("beta", {"means": [0.4, 0.45, 0.5, 0.1]}), {"prior_alpha": 3}),
    ],
)
def test_it_pulls_what_working_out_every_quantile_would(bandit, prior):
    made = scenario(policy("bayes-ucb", **prior), bandit=bandit, rounds=1500, runs=8)
    simulator, regrets = Simulator(made, made.policies[0]), []
    for run in range(made.runs):
        block = simulator.block(1)
        block.watched = 1
        simulator.play(block, run, 1, made.rounds)
        assert np.isfinite(block.score).all()
        regrets.append(block.regret[0])
    assert compare(made)[0].regret_by_run.tolist() == regrets
    assert Run(made).seek(made.rounds).regret == regrets[0]
