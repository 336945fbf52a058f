"""Kernels that fit each arm's reward to the features x by ridge regression.

Each arm keeps its weights θ and A⁻¹ = (λI + Σxxᵀ)⁻¹, which the Sherman–Morrison formula updates.
They fill the numbered slots of `state`, and `memo` is scratch of the same size.
"""

from math import fabs, inf, isnan, sqrt
from typing import NamedTuple

from model.engine.block import Block
from model.engine.compiled import compiled, where
from model.engine.hooks import Arguments, Rule
from model.engine.lanes import Lanes, in_lanes, of_pulled, set_pulled
from model.engine.luck import SECOND
from model.engine.posteriors import standard_normals

# Slots of `state`: this round's θ·x and xᵀA⁻¹x, then θ, then the lower triangle of A⁻¹.
ESTIMATE, DOUBT, THETA = range(3)


class Fit(NamedTuple):
    """What one arm's regression says of this round's x."""

    estimate: float  # θ·x
    width: float  # √(xᵀA⁻¹x)
    z: float  # a standard normal


@compiled
def cell(dimensions: int, row: int, column: int) -> int:
    low, high = min(row, column), max(row, column)
    return THETA + dimensions + high * (high + 1) // 2 + low


@compiled
def start_fits(b: Block, t: int, ridge: float) -> None:
    for row in range(b.dimensions):
        for arm in range(b.arms):
            for run in range(b.runs):
                b.state[cell(b.dimensions, row, row), arm, run] = 1 / ridge


@compiled
def _weighed(b: Block, run: Lanes, arm: int, first: int, end: int) -> float:
    """Σ state[slot]·memo[slot]."""
    total = 0.0
    for slot in range(first, end):
        total += b.state[slot, arm, run] * b.memo[slot, run]
    return total


@compiled
def _predict(b: Block, run: Lanes, prior_mean: float) -> None:
    # `memo` gets what each slot is to weigh: xᵢ for θᵢ, and xᵢxⱼ for a cell of A⁻¹.
    slot = first = THETA + b.dimensions
    for row in range(b.dimensions):
        x = b.memo[THETA + row, run] = b.features[row, run]
        for column in range(row):
            b.memo[slot + column, run] = 2 * x * b.features[column, run]
        b.memo[slot + row, run] = x * x
        slot += row + 1
    for arm in range(b.arms):
        b.state[ESTIMATE, arm, run] = _weighed(b, run, arm, THETA, first) + prior_mean
        b.state[DOUBT, arm, run] = _weighed(b, run, arm, first, slot)


@compiled
def predict(b: Block, prior_mean: float) -> None:
    """Work out ESTIMATE and DOUBT for this round's x. A `prior_mean` of NaN is a flat prior."""
    if isnan(prior_mean):  # offered only where x = (1), so the fit is the sample mean
        for arm in range(b.arms):
            for run in range(b.runs):
                b.state[ESTIMATE, arm, run] = b.total[arm, run] / max(b.n[arm, run], 1)
                b.state[DOUBT, arm, run] = 1 / b.n[arm, run]
        return
    in_lanes(b, _predict, (prior_mean,))


@compiled
def _refit(b: Block, run: Lanes) -> None:
    size, pulled = b.dimensions, b.arm[run]
    for slot in range(0, b.slots, 2):  # the pulled arm's are copied to `memo`, to be worked on
        other = min(slot + 1, b.slots - 1)
        b.memo[slot, run], b.memo[other, run] = of_pulled(
            b, run, pulled, b.state[slot], b.state[other]
        )
    shrink = 1 / (1 + b.memo[DOUBT, run])
    step = (b.reward[run] - b.memo[ESTIMATE, run]) * shrink
    for row in range(size):
        first = slot = cell(size, row, 0)
        v = 0.0
        for column in range(size):  # along the row to the diagonal, and then down
            v += b.memo[slot, run] * b.features[column, run]
            slot += 1 if column < row else column + 1
        set_pulled(b, run, pulled, b.state[THETA + row], b.memo[THETA + row, run] + v * step)
        b.memo[THETA + row, run] = v
        for column in range(row + 1):
            value = b.memo[first + column, run] - v * b.memo[THETA + column, run] * shrink
            set_pulled(b, run, pulled, b.state[first + column], value)


@compiled
def refit(b: Block, t: int, prior_mean: float) -> None:
    """With v = A⁻¹x: θ += v·(r − θ·x)/(1 + xᵀv), and A⁻¹ −= vvᵀ/(1 + xᵀv)."""
    if isnan(prior_mean):
        return
    if b.delay > 1:  # this result's x is not the one that was last predicted for
        predict(b, prior_mean)
    in_lanes(b, _refit, ())


def slots_for(dimensions: int) -> int:
    return cell(dimensions, dimensions - 1, dimensions - 1) + 1


@compiled
def sample_fits(b: Block, t: int, rule: Rule, arguments: Arguments, prior_mean: float) -> None:
    """Write rule(fit, …) into `score`, with a fresh standard normal in each fit."""
    predict(b, prior_mean)
    for arm in range(b.arms):
        standard_normals(b, t, arm, SECOND, b.top)
        for run in range(b.runs):
            width = sqrt(fabs(b.state[DOUBT, arm, run]))
            fit = Fit(b.state[ESTIMATE, arm, run], width, b.top[run])
            b.score[arm, run] = where(width < inf, rule(fit, *arguments), inf)
