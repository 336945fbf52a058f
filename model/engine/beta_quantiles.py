"""The kernel that finds which arms' Beta posteriors have the highest quantile at 1 − 1/t.

An exact quantile is dear, so few are worked out. Each run has a floor, which its highest quantile
is known to reach. Most arms fall below it by a cheap bracket, or by a ceiling: the arm's quantile
in a later round, which holds while it is idle. All three are log-odds. Arms and runs often share a
posterior, so the numbered rows of `memo` keep what has been worked out.
"""

from math import exp, inf, isnan, log, nan

import numpy as np

from model.engine.block import Block
from model.engine.compiled import compiled, compiled_apart, where
from model.engine.hooks import PerArm, Rule
from model.engine.luck import GOLDEN, mix
from model.engine.maths import as_bits, beta_quantile, beta_quantile_bracket, normal_quantile
from model.engine.posteriors import beta_prior

MEMO_ROWS = 64  # four for each entry: α, β, the round and the quantile
ROUGH_BELOW = 30  # with a smaller shape, a ceiling is tighter than a bracket
SLACK = 1e-7  # more than the error in an exact quantile's log-odds
AHEAD = (3, 24, 240)  # ceilings to try, the loosest first: each lasts about t / this
FLOOR, LEADER, RIVALS = range(3)  # rows of `work`


@compiled_apart
def _quantile(b: Block, alpha: float, beta: float, t: int, z: float) -> float:
    """In round t. `z` is the normal's, or NaN if that is not yet known."""
    key = mix(as_bits(alpha) + mix(as_bits(beta)) + np.uint64(t) * GOLDEN)
    row = 4 * np.int64(key % np.uint64(MEMO_ROWS // 4))
    column = (key >> np.uint64(32)) * np.uint64(b.runs) >> np.uint64(32)
    entry = b.memo[row : row + 4, column]
    if entry[0] != alpha or entry[1] != beta or entry[2] != t:
        entry[0], entry[1], entry[2] = alpha, beta, t
        entry[3] = beta_quantile(alpha, beta, 1 / t, normal_quantile(1 / t) if isnan(z) else z)
    return float(entry[3])


@compiled
def _log_odds(x: float) -> float:
    """Nearer to 1 than this, too few digits are left."""
    return log(max(x, 1e-300) / (1 - min(x, 1 - SLACK)))


@compiled
def _ceiling(b: Block, alpha: float, beta: float, t: int) -> float:
    """Just above the quantile in round t. An arm with no wins has a closed form."""
    x = 1 - exp(-log(t) / beta) if alpha == 1 else _quantile(b, alpha, beta, t, nan)
    return _log_odds(x) + SLACK if x < 1 - SLACK else 40.0


@compiled
def _later_round(t: int, divisor: int) -> int:
    """A round number, so that many ceilings are for the same one."""
    step = 1
    while 2 * step <= t // divisor:
        step *= 2
    return (t // step + 2) * step


@compiled
def _shapes(b: Block, arm: int, run: int, posterior: Rule) -> tuple[float, float]:
    shapes: tuple[float, float] = posterior(b.total[arm, run], b.n[arm, run], *beta_prior(b, arm))
    return shapes


@compiled
def _count_rivals(b: Block) -> None:
    """`score` has a bound from above on each arm's log-odds."""
    floor, rivals = b.work[FLOOR], b.work[RIVALS]
    for run in range(b.runs):
        rivals[run] = 0.0
    for arm in range(b.arms):
        for run in range(b.runs):
            rivals[run] += where(b.score[arm, run] < floor[run], 0.0, 1.0)


@compiled
def beta_quantiles(
    b: Block,
    t: int,
    posterior: Rule,
    ceiling: PerArm,
    ceiling_ends: PerArm,
    ceiling_pulls: PerArm,
) -> None:
    """Write into `score` the quantile of every arm that could have the highest.

    The others get −∞, and an arm that is left alone in the running gets 1.
    """
    z, floor, leader, rivals = normal_quantile(1 / t), b.work[FLOOR], b.work[LEADER], b.work[RIVALS]
    if b.watched or t == 1:
        for arm in range(b.arms):
            for run in range(b.runs):
                b.score[arm, run] = _quantile(b, *_shapes(b, arm, run, posterior), t, z)
        return
    for run in range(b.runs):
        floor[run], leader[run] = -inf, 0.0
    for arm in range(b.arms):
        prior = beta_prior(b, arm)
        for run in range(b.runs):
            holds = (t <= ceiling_ends[arm, run]) & (b.n[arm, run] == ceiling_pulls[arm, run])
            ceiling[arm, run] = where(holds, ceiling[arm, run], inf)
        for run in range(b.runs):
            alpha, beta = posterior(b.total[arm, run], b.n[arm, run], *prior)
            low, high = beta_quantile_bracket(alpha, beta, z)
            b.score[arm, run] = where(ceiling[arm, run] < high, ceiling[arm, run], high)
            leader[run] = where(low > floor[run], arm, leader[run])
            floor[run] = where(low > floor[run], low, floor[run])
    _count_rivals(b)
    for run in range(b.runs):
        if rivals[run] > 1:
            exact = _quantile(b, *_shapes(b, int(leader[run]), run, posterior), t, z)
            floor[run] = _log_odds(exact) - SLACK
    for arm in range(b.arms):
        for run in range(b.runs):
            in_the_running = where(rivals[run] > 1, inf, 1.0)
            b.score[arm, run] = where(b.score[arm, run] < floor[run], -inf, in_the_running)
    ends = _later_round(t, AHEAD[0]), _later_round(t, AHEAD[1]), _later_round(t, AHEAD[2])
    for arm in range(b.arms):
        for run in range(b.runs):
            if b.score[arm, run] < inf:
                continue
            alpha, beta = _shapes(b, arm, run, posterior)
            if min(alpha, beta) < ROUGH_BELOW and arm != leader[run]:
                for end in ends:
                    if ceiling[arm, run] < inf and end >= ceiling_ends[arm, run]:
                        continue  # it has a tighter one
                    ceiling[arm, run] = _ceiling(b, alpha, beta, end)
                    ceiling_ends[arm, run], ceiling_pulls[arm, run] = end, b.n[arm, run]
                    if ceiling[arm, run] < floor[run]:
                        break
            ruled_out = ceiling[arm, run] < floor[run]
            b.score[arm, run] = -inf if ruled_out else _quantile(b, alpha, beta, t, z)
