"""Every way that a few rounds on win-or-lose arms can go, each with its exact probability."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from model.engine.block import Block
from model.errors import InputError
from model.scenario import Scenario, predictable
from model.scenario.specs import BanditSpec, PolicySpec, Pull
from model.simulation import layout
from model.simulation.simulator import Simulator

MOST_ROUNDS = 6
History = tuple[int, ...]  # the rewards so far


@dataclass(frozen=True)
class Node:
    """The end of some rounds. Arms count from 0, and the totals cover all of these rounds."""

    arms: tuple[int, ...]
    rewards: History
    chance: float
    mean_reward: float

    @property
    def realised_reward(self) -> float:
        return sum(self.rewards)


@dataclass(frozen=True)
class Path:
    """All the leaves that share one list of arms, and so one mean reward."""

    arms: tuple[int, ...]
    chance: float
    mean_reward: float
    leaves: tuple[int, ...]  # their places


@dataclass(frozen=True)
class Tree:
    means: tuple[float, ...]
    levels: tuple[tuple[Node, ...], ...]  # node i has children 2i, after a 0, and 2i + 1, after a 1

    @property
    def rounds(self) -> int:
        return len(self.levels) - 1

    @property
    def leaves(self) -> tuple[Node, ...]:
        return self.levels[-1]

    @cached_property
    def paths(self) -> tuple[Path, ...]:
        leaves = self.leaves
        groups: dict[tuple[int, ...], list[int]] = {}
        for place, leaf in enumerate(leaves):
            groups.setdefault(leaf.arms, []).append(place)
        return tuple(
            Path(arms, sum(leaves[i].chance for i in own), leaves[own[0]].mean_reward, tuple(own))
            for arms, own in groups.items()
        )

    def expectation(self, of: Callable[[Node], float]) -> float:
        return sum(leaf.chance * of(leaf) for leaf in self.leaves)

    def variance(self, of: Callable[[Node], float]) -> float:
        centre = self.expectation(of)
        return self.expectation(lambda leaf: (of(leaf) - centre) ** 2)

    @property
    def expected_reward(self) -> float:
        return self.expectation(mean_reward)

    @property
    def expected_regret(self) -> float:
        return self.rounds * max(self.means) - self.expected_reward


def realised_reward(node: Node) -> float:
    return node.realised_reward


def mean_reward(node: Node) -> float:
    return node.mean_reward


@lru_cache(maxsize=32)
def _choices(spec: PolicySpec, arms: int, rounds: int) -> dict[History, int]:
    """The arm that the policy pulls after each history. It never sees the means, so any will do."""
    bandit = BanditSpec("bernoulli", {"means": [0.5] * arms})
    scenario = Scenario(bandit, (spec,), rounds=rounds)
    simulator, found = Simulator(scenario, spec, interpreted=True), dict[History, int]()

    def grow(block: Block, history: History) -> None:
        t = len(history) + 1
        for reward in (0, 1) if t < rounds else (0,):
            after = block.copy()
            simulator.fix(Pull(t, reward=reward))
            found[history] = int(simulator.play(after, 0, t, 1)[0, layout.ARM])
            if t < rounds:
                grow(after, (*history, reward))

    grow(simulator.block(1), ())
    return found


def outcome_tree(means: Sequence[float], spec: PolicySpec, rounds: int) -> Tree:
    """Ties that would be drawn at random go to the first arm."""
    if not spec.policy.deterministic:
        raise InputError(f"{spec.policy.name} tosses coins, so rewards alone do not fix its pulls.")
    if spec.policy.sees_all:
        raise InputError(f"{spec.policy.name} sees every arm, but a tree has only the pulled one.")
    if not 1 <= rounds <= MOST_ROUNDS:
        raise InputError(f"a tree has from 1 to {MOST_ROUNDS} rounds.")
    choices = _choices(predictable(spec), len(means), rounds)

    def child(node: Node, reward: int) -> Node:
        arm = choices[node.rewards]
        chance = node.chance * (means[arm] if reward else 1 - means[arm])
        total = node.mean_reward + means[arm]
        return Node((*node.arms, arm), (*node.rewards, reward), chance, total)

    levels: list[tuple[Node, ...]] = [(Node((), (), 1.0, 0.0),)]
    for _ in range(rounds):
        levels.append(tuple(child(node, reward) for node in levels[-1] for reward in (0, 1)))
    return Tree(tuple(means), tuple(levels))
