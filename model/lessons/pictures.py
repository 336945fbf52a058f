"""The pictures that a step can show in place of a scenario, and the settings of each."""

from math import exp
from typing import Any

from model.parameters import Flag, Number, Numbers, Option, Parameter
from model.policies.catalogue import deterministic_kinds
from model.theory.tree import MOST_ROUNDS

MOST_ARMS = 4
LOOP_ROUNDS = 12
TOTALS = ("hidden", "expectation", "variance", "all")  # each adds to the one before


def _dial(
    key: str, symbol: str, help: str, default: float, low: float, high: float, **more: Any
) -> Number:
    return Number(key, symbol, help, default, low=low, high=high, slider=(low, high), **more)


_PULLS = _dial("n", "Pulls n", "How often the arm is pulled.", 100, 1, 400, whole=True)
_CHANCE = _dial("p", "Mean p", "The chance of a win.", 0.5, 0, 1)
# The default is Chernoff's bound at n = 100 and λ = 10.
_DELTA = _dial("delta", "Risk δ", "The chance of a miss.", 2 * exp(-2), 1e-4, 1, logarithmic=True)
_COUNT = {"whole": True, "logarithmic": True}

PICTURES: dict[str, tuple[Parameter, ...]] = {
    "loop": (_dial("t", "Round t", "The round on show.", 1, 1, LOOP_ROUNDS, whole=True),),
    "tree": (
        Option("policy", "Policy", "Who pulls.", "switch-on-loss", choices=deterministic_kinds()),
        _dial("rounds", "Rounds T", "The depth of the tree.", 3, 1, MOST_ROUNDS, whole=True),
        Numbers("means", "μ", "Each arm's mean.", (0.4, 0.7), low=0, high=1, most=MOST_ARMS),
        Flag("collapsed", "Count means", "Merge the leaves that pull the same arms.", False),
        Option("totals", "Totals", "How much to show under the tree.", "all", choices=TOTALS),
    ),
    "tail": (_PULLS, _CHANCE, _DELTA, Flag("bound", "Show the answer", "And the bound.", True)),
    "intervals": (
        _PULLS,
        _CHANCE,
        _DELTA,
        Option("radius", "Radius", "Whose interval.", "slides", choices=("slides", "notes")),
    ),
    "proof": (
        _dial("n", "Pulls n", "The pulls of the worse arm.", 150, 10, 30_000, **_COUNT),
        _dial("t", "Round t", "The round.", 10_000, 100, 1_000_000, **_COUNT),
        _dial("gap", "Gap Δ", "How far the worse arm's mean is below the best.", 0.2, 0.05, 0.6),
        Flag("thresholds", "Show thresholds", "4 ln t / Δ², and the slides' 4 ln t / Δ.", True),
    ),
    "estimate": (
        _dial("p", "Chance p", "How often the arm is drawn.", 0.25, 0.02, 1),
        _dial("reward", "Reward r", "What it pays in every round.", 0.6, 0, 1),
        Flag("average", "Show the average", "The credits so far, over the rounds so far.", True),
    ),
}
