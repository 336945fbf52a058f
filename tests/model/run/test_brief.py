import numpy as np
import pytest

from model.run import Run
from model.run.brief import every_round, last_decision
from model.scenario import Scenario
from model.scenario.specs import BanditSpec, PolicySpec, Pull


@pytest.mark.parametrize("kind", ["epsilon-greedy", "ucb", "thompson", "exp3", "gradient", "mwa"])
def test_a_brief_run_has_the_rounds_of_an_ordinary_one(kind):
    bandit = BanditSpec("bernoulli", {"means": [0.3, 0.6, 0.5]})
    scenario = Scenario(bandit, (PolicySpec(kind, pulls=(Pull(2, 1),)),), rounds=9, seed=4)
    run = Run(scenario, interpreted=True)
    for brief in every_round(scenario):
        usual = run.step()
        assert list(vars(brief).values())[:-1] == list(vars(usual).values())[:-1]
        assert brief.decision.sentence == usual.decision.sentence
        np.testing.assert_array_equal(brief.decision.moment.q, usual.decision.moment.q)
    arms, last = last_decision(scenario)
    assert run.t == 9 and arms == run.arms[:8].tolist()
    assert last.sentence == usual.decision.sentence
