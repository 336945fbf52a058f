"""What an exercise is, and the runs that exercises are made from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, lru_cache
from random import Random

from model.lessons.answers import Answer
from model.notation import short
from model.policies.reason import Reason
from model.run import Round
from model.run.brief import every_round, last_decision
from model.scenario import Scenario
from model.scenario.specs import BanditSpec, PolicySpec
from model.theory.tree import Tree, outcome_tree

CLEAR_LEAD = 0.02  # between two scores: what two decimals can settle


class Topic(Enum):
    """In the order of a course. Only those that have exercises are listed."""

    REGRET = "Reward and regret"
    GREEDY = "Greedy and ε-greedy"
    UCB = "Upper confidence bounds"
    BAYES = "Bayesian play"
    ADVERSARY = "Experts and adversaries"
    CONTEXT = "Contexts and features"
    WINNER = "Finding the winner"
    LOWER_BOUNDS = "Lower bounds"


@dataclass(frozen=True)
class Blank:
    label: str
    answer: Answer


@dataclass(frozen=True)
class Record:
    """What an arm has paid so far."""

    wins: int
    pulls: int


@dataclass(frozen=True)
class TreeSettings:
    means: tuple[float, ...]
    policy: str
    rounds: int

    def grown(self) -> Tree:
        return outcome_tree(self.means, PolicySpec(self.policy), self.rounds)


@dataclass(frozen=True)
class Exercise:
    """Its prompt, remarks and solution are lesson text. Its labels and table are plain."""

    prompt: str
    solution: str
    asked: tuple[Blank, ...] = ()  # below the table
    table: tuple[tuple[str | Blank, ...], ...] = ()
    machines: tuple[Record, ...] = ()  # to be clicked, in place of typing an arm
    last_pull: tuple[int, int] | None = None  # the arm, from 0, and its reward
    after: "Callable[[int], Exercise] | None" = None  # the next round, given this one's arm
    tree: TreeSettings | None = None  # drawn with the solution

    @cached_property
    def blanks(self) -> tuple[Blank, ...]:
        cells = (cell for row in self.table for cell in row if isinstance(cell, Blank))
        return (*cells, *self.asked)


Maker = Callable[[Random], Exercise]


@dataclass(frozen=True)
class Kind:
    id: str
    title: str
    topic: Topic
    make: Maker
    on_paper: Maker


def kind(
    id: str, title: str, topic: Topic, on_paper: Maker | None = None
) -> Callable[[Maker], Kind]:
    """Declare a kind. One that goes round by round needs another question for paper."""
    return lambda make: Kind(id, title, topic, make, on_paper or make)


def fresh_means(random: Random, arms: int) -> list[float]:
    """Tenths, all different, so that the arithmetic can be done by hand."""
    return [tenths / 10 for tenths in random.sample(range(1, 10), arms)]


def fresh_scenario(random: Random, means: list[float], spec: PolicySpec, rounds: int) -> Scenario:
    bandit = BanditSpec("bernoulli", {"means": means})
    return Scenario(bandit, (spec,), rounds=rounds, seed=random.randrange(2**32))


def played(scenario: Scenario) -> list[Round]:
    return list(every_round(scenario))


@lru_cache(maxsize=512)
def reason_after(bandit: BanditSpec, spec: PolicySpec, rounds: int) -> Reason:
    """What the policy holds once these rounds are over."""
    return last_decision(Scenario(bandit, (spec,), rounds=rounds + 1))[1].reason


def means_text(means: Sequence[float]) -> str:
    return ", ".join(rf"$\mu({arm}) = {short(mean)}$" for arm, mean in enumerate(means, 1))


def history(rounds: Sequence[Round]) -> tuple[tuple[str, ...], ...]:
    return (
        ("Round", *(str(each.t) for each in rounds)),
        ("Arm", *(str(each.arm + 1) for each in rounds)),
        ("Reward", *(short(each.reward) for each in rounds)),
    )
