"""Kernels that draw an arm by its weight, and multiply the pulled arm's weight.

The logarithm of each weight is what is kept, so nothing overflows or is lost. The weights that
are drawn from are those shifted back into range, and only the pulled arm's is worked out afresh.
"""

from math import inf
from typing import NamedTuple

from model.arrays import Floats
from model.engine.block import Block
from model.engine.compiled import compiled, compiled_apart, where
from model.engine.hooks import Arguments, PerArm, PerRun, Rule
from model.engine.lanes import Lanes, in_lanes, lowest_marked, marks_of, of_pulled
from model.engine.learning import fill
from model.engine.luck import DRAW_COIN, bits_at, uniform
from model.engine.maths import quick_exp

# Only a fixed pull can have a smaller chance. Dividing by it would give an infinite estimate.
LEAST_CHANCE = 1e-100


class Drawn(NamedTuple):
    """The pulled arm's result."""

    reward: float
    p: float  # the chance that it had
    k: int  # the number of arms


@compiled
def _count_passed(b: Block, run: Lanes, weights: Floats, whole: float, padding: float) -> None:
    left, passed = whole * b.draw[run], 0.0
    for arm in range(b.arms - 1):  # the last takes whatever is left
        left -= weights[arm, run] + padding
        passed = where(left >= 0, passed + 1, passed)
    b.arm[run] = passed


@compiled
def _toss(b: Block, t: int) -> None:
    for run in range(b.runs):
        b.draw[run] = uniform(bits_at(b.coins[run], t, DRAW_COIN))


@compiled
def _draw_plainly(b: Block, run: Lanes) -> None:
    _count_passed(b, run, b.score, b.top[run], -0.0)


@compiled
def draw_by_scores(b: Block, t: int) -> None:
    """Draw each run's arm in proportion to its scores, which add up to `top`."""
    _toss(b, t)
    in_lanes(b, _draw_plainly, ())


@compiled_apart
def _shift_into_range(b: Block, run: int, logs: PerArm, weights: PerArm, total: PerRun) -> None:
    largest = -inf
    for arm in range(b.arms):
        largest = max(largest, logs[arm, run])
    total[run] = 0
    for arm in range(b.arms):
        logs[arm, run] -= largest
        weights[arm, run] = quick_exp(logs[arm, run])
        total[run] += weights[arm, run]


@compiled
def equal_weights(b: Block, t: int, logs: PerArm, weights: PerArm, total: PerRun) -> None:
    fill(b, weights, 1.0)
    for run in range(b.runs):
        total[run] = b.arms


@compiled
def _draw_padded(
    b: Block,
    run: Lanes,
    share: float,
    weights: PerArm,
    total: PerRun,
    padding: PerRun,
    whole: PerRun,
) -> None:
    stretched = whole[run] = 1 / max(1 - share, LEAST_CHANCE) * total[run]
    pad = padding[run] = share / b.arms * stretched
    _count_passed(b, run, weights, stretched, pad)


@compiled
def draw_by_weights(
    b: Block,
    t: int,
    uniform_share: float,
    weights: PerArm,
    total: PerRun,
    padding: PerRun,
    whole: PerRun,
) -> None:
    """p = (1 − share)·w/Σw + share/k, which is in proportion to w + share/k · Σw/(1 − share)."""
    _toss(b, t)
    in_lanes(b, _draw_padded, (uniform_share, weights, total, padding, whole))
    if b.watched or b.delay > 1:
        for arm in range(b.arms):
            for run in range(b.runs):
                b.score[arm, run] = (weights[arm, run] + padding[run]) / whole[run]


@compiled
def _add_up(b: Block, run: Lanes, logs: PerArm, weights: PerArm, total: PerRun) -> None:
    """Three at a time, so that the additions overlap."""
    found, arm = weights[0, run], 1
    while arm + 3 <= b.arms:
        found += weights[arm, run] + (weights[arm + 1, run] + weights[arm + 2, run])
        arm += 3
    if arm + 2 == b.arms:
        found += weights[arm, run] + weights[arm + 1, run]
    if arm + 1 == b.arms:
        found += weights[arm, run]
    total[run] = found
    out_of_range = marks_of(found < 1e-30) | marks_of(found > 1e30)
    while out_of_range:
        _shift_into_range(b, lowest_marked(run, out_of_range), logs, weights, total)
        out_of_range &= out_of_range - 1


@compiled
def _look_up(
    b: Block, run: Lanes, logs: PerArm, weights: PerArm, padding: PerRun, whole: PerRun
) -> None:
    """The pulled arm's logarithm goes to `top`, and the chance that it had to `lead`."""
    b.top[run], weight = of_pulled(b, run, b.arm[run], logs, weights)
    b.lead[run] = (weight + padding[run]) / whole[run]


@compiled
def reweigh(
    b: Block,
    t: int,
    exponent: Rule,
    arguments: Arguments,
    logs: PerArm,
    weights: PerArm,
    total: PerRun,
    padding: PerRun,
    whole: PerRun,
) -> None:
    """w ← w·exp(exponent(drawn, t, …)) for the pulled arm."""
    in_lanes(b, _look_up, (logs, weights, padding, whole))
    if b.delay > 1:  # earlier results of this batch have moved the weights since the draw
        for run in range(b.runs):
            b.lead[run] = b.score[b.arm[run], run]
    for run in range(b.runs):
        p = where(b.lead[run] > LEAST_CHANCE, b.lead[run], LEAST_CHANCE)
        b.top[run] += exponent(Drawn(b.reward[run], p, b.arms), t, *arguments)
    for run in range(b.runs):  # apart, because one long chain of arithmetic overlaps poorly
        b.lead[run] = quick_exp(b.top[run])
    for run in range(b.runs):
        arm = b.arm[run]
        logs[arm, run], weights[arm, run] = b.top[run], b.lead[run]
    in_lanes(b, _add_up, (logs, weights, total))
