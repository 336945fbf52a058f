from model.files.caption import caption
from model.scenario.specs import BanditSpec
from tests.making import bernoulli, policy, scenario

MADE = scenario(
    policy("epsilon-greedy", epsilon=0.25), "ucb", bandit=bernoulli(0.4, 0.7), rounds=2000, runs=50
)


def test_a_caption_gives_the_runs_the_arms_and_what_the_labels_leave_out():
    words = caption(MADE)
    assert words.startswith("50 runs of 2,000 rounds, seed 1.") and "μ = (0.4, 0.7)" in words
    assert "UCB: c = 1" in words


def test_a_caption_keeps_hidden_means_hidden():
    words = caption(MADE, run=16, hidden=True)
    assert words.startswith("Run 17,") and "0.7" not in words


def test_means_in_their_thousands_are_told_apart():
    bandit = BanditSpec("gaussian", {"means": [1200, 1450, 980]})
    assert "μ = (1,200; 1,450; 980)" in caption(scenario("ucb", bandit=bandit))
