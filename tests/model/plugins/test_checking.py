from math import log, sqrt

import numpy as np
import pytest

from model.errors import InputError
from model.plugins import checking
from model.plugins.checking import check, likeliest, reference_for
from model.plugins.findings import Outcome
from model.run import Run
from tests.making import example, scenario

START = """
import random
from math import exp, inf, log, sqrt
class Mine:
    def __init__(self, n_arms, c=1.0, epsilon=0.1):
        self.k, self.c, self.epsilon = n_arms, c, epsilon
        self.n, self.total, self.kept = [0] * n_arms, [0] * n_arms, [inf] * n_arms
        self.q = [0.0] * n_arms
    def update(self, arm, reward):
        self.n[arm] += 1
        self.total[arm] += reward
        self.q[arm] += (reward - self.q[arm]) / self.n[arm]
        self.kept[arm] = self.q[arm] + self.c * sqrt(log(sum(self.n) + 1) / self.n[arm])
    def best(self, scores):
        return random.choice([a for a in range(self.k) if scores[a] == max(scores)])
    def select_arm(self, t):
        n, total, q = self.n, self.total, self.q
"""
RULES = {
    "ucb": "u = [q[a] + sqrt(log(t) / n[a]) if n[a] else inf for a in range(3)];"
    "return self.best(u)",
    "epsilon-greedy": "return random.randrange(3) if random.random() < 0.1 else self.best(q)",
    "thompson": "return self.best([random.betavariate(1 + w, 1 + m - w) "
    "for w, m in zip(total, n)])",
    "softmax": "return random.choices(range(3), [exp(each / 0.1) for each in q])[0]",
}


@pytest.fixture
def checked(install, monkeypatch):
    monkeypatch.setattr(checking, "PULLS", 6000)

    def run(kind, old="", new=""):
        assert old in RULES[kind]
        assert install(f"{START}        {RULES[kind].replace(old, new)}") == []
        made = scenario("mine", rounds=100)
        return check(made, made.policies[0], reference_for(made, made.policies[0], kind))

    return run


@pytest.mark.parametrize("kind", RULES)
def test_a_correct_class_agrees(checked, kind):
    assert checked(kind).outcome is Outcome.AGREES


def test_trying_the_arms_in_order_is_no_slip(checked):
    found = checked("ucb", "self.best(u)", "n.index(0) if 0 in n else self.best(u)")
    assert found.outcome is Outcome.AGREES and "first tries the arms" in found.text


def first_departure(runs):
    """The earliest round and run in which the class does not take a highest bound."""
    places = []
    for index in range(runs):
        records = Run(scenario("mine", rounds=100), 0, index).records(1, 100)
        n, total = np.zeros(3), np.zeros(3)
        for t, (arm, reward) in enumerate(zip(records.arm, records.reward, strict=True), 1):
            u = [w / m + sqrt(log(t) / m) if m else np.inf for w, m in zip(total, n, strict=True)]
            if u[arm] < max(u) - 1e-9:
                places.append((t, index))
                break
            n[arm], total[arm] = n[arm] + 1, total[arm] + reward
    return min(places)


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ("log(t) / n[a]", "log(n[a]) / t", "t and n are swapped"),
        ("q[a] +", "total[a] // n[a] +", ""),
        ("self.best(u)", "self.best(self.kept)", ""),
        ("log(t)", "2 * log(t - 1)", "c = √2 and t counting only the pulls so far"),
    ],
    ids=["t and n swapped", "an integer mean", "a stale bound", "UCB1"],
)
def test_a_slip_is_found_in_its_first_round(checked, old, new, hint):
    found = checked("ucb", old, new)
    assert found.outcome is Outcome.IMPOSSIBLE
    assert (found.own.t, found.run) == first_departure(60)
    assert found.own.arm == found.theirs.arm not in found.theirs.reason.possible
    assert hint in found.text and bool(hint) == ("fits" in found.text)


@pytest.mark.parametrize(("kind", "scores"), [("ucb", "u"), ("epsilon-greedy", "q")])
def test_ties_to_the_first_arm_are_told_apart(checked, kind, scores):
    found = checked(kind, f"self.best({scores})", f"{scores}.index(max({scores}))")
    assert found.outcome is Outcome.TIES and "the first of the tied arms" in found.text
    assert found.own.arm == found.theirs.moment.leaders[0]


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("epsilon-greedy", "< 0.1", "> 0.1"),
        ("epsilon-greedy", "randrange(3)", "randrange(2)"),
        ("epsilon-greedy", "< 0.1", "< 0.2"),
        ("thompson", "1 + m - w", "1 + m"),
        ("softmax", "each / 0.1", "each * 0.1"),
    ],
)
def test_wrong_chances_show_in_the_frequencies(checked, kind, old, new):
    assert checked(kind, old, new).outcome is Outcome.FREQUENCIES


def test_the_built_in_and_its_values_are_guessed_from_the_names(install):
    install(f"{START}        return 0".replace("Mine", "EpsGreedyAgent").replace("0.1", "0.25"))
    made = scenario("eps-greedy-agent")
    kind = likeliest(made, made.policies[0])
    assert kind == "epsilon-greedy"
    assert reference_for(made, made.policies[0], kind).given == {"epsilon": 0.25}


def test_a_bandit_with_no_means_is_refused():
    made = scenario("ucb", bandit=example("unknown"))
    with pytest.raises(InputError, match="no true means"):
        check(made, made.policies[0], made.policies[0])
