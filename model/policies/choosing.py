"""The ways to choose an arm: take the highest score, draw by weight, or pull a named one."""

from math import inf, isnan
from typing import NamedTuple

import numpy as np

from model.arrays import Floats
from model.engine.block import BAD_SCORE, FIRST, RANDOM_TIES, Block
from model.engine.compiled import compiled, compiled_apart, where
from model.engine.hooks import Arguments, PerRun, Rule, at
from model.engine.lanes import Lanes, first_in_lanes
from model.engine.luck import DRAW_COIN, TIE_COIN, bits_at, uniform
from model.engine.maths import quick_exp
from model.engine.weights import draw_by_scores

FIRST_FREE_COIN = DRAW_COIN + 1
UNSETTLED = -1.0


class Arm(NamedTuple):
    """What is known of one arm before a round. What a score does not read costs nothing."""

    q: float  # the mean of its rewards
    n: float  # its pulls
    error: float  # 1 / √n
    kept: float  # slot 0 of `Block.state`
    score: float  # `Block.score`, for a policy that fills that in itself
    k: int  # the number of arms


@compiled
def score_of(b: Block, arm: int, run: int, t: int, score: Rule, values: Arguments) -> float:
    kept = b.state[0, arm, run]
    known = Arm(b.q[arm, run], b.n[arm, run], b.error[arm, run], kept, b.score[arm, run], b.arms)
    result: float = score(known, t, *at(values, arm, run))
    return result


@compiled
def written(arm: Arm, t: int) -> float:
    return arm.score


@compiled
def coin(b: Block, run: int, t: int, which: int) -> float:
    return uniform(bits_at(b.coins[run], t, which))


@compiled
def _pick_tied(b: Block, place: Lanes) -> None:
    """`lead` comes with a coin, and leaves with an arm."""
    top, tied, passed, arm_picked = b.top[place], 0.0, 0.0, 0.0
    for arm in range(b.arms):
        tied += where(b.score[arm, place] == top, 1.0, 0.0)
    skipped = b.lead[place] * tied
    for arm in range(b.arms - 1):
        passed += where(b.score[arm, place] == top, 1.0, 0.0)
        arm_picked += where(skipped >= passed, 1.0, 0.0)
    b.lead[place] = arm_picked


@compiled_apart
def draw_among_ties(b: Block, t: int, count: int) -> None:
    """For the first `count` runs of the queue, pull any top-scoring arm with equal chances.

    Their scores and `top` stand in the first columns. Tied arms are counted, not searched, so that
    there are no jumps to mispredict.
    """
    for place in range(count):
        b.lead[place] = coin(b, b.queue[place], t, TIE_COIN)
    first_in_lanes(b, count, _pick_tied, ())
    for place in range(count):
        b.arm[b.queue[place]] = np.int32(b.lead[place])


@compiled_apart
def settle(b: Block, t: int, count: int) -> None:
    """Choose for the queued runs by the tie rule, or report a score that is NaN."""
    faulty = False
    for place in range(count):
        faulty |= isnan(b.top[place])
    if b.ties == RANDOM_TIES and not faulty:
        draw_among_ties(b, t, count)
        return
    for place in range(count):
        run, fewest = b.queue[place], inf
        for arm in range(b.arms):
            pulls = 0.0 if b.ties == FIRST else b.n[arm, run]
            if b.score[arm, place] == b.top[place] and pulls < fewest:
                b.arm[run], fewest = arm, pulls
            if isnan(b.score[arm, place]) and not b.fault[0]:
                b.fault[0], b.fault[1], b.fault[2] = BAD_SCORE, arm, run


@compiled
def compare(score: float, arm: int, top: float, lead: float) -> tuple[float, float]:
    """A tie leaves the lead unsettled until a higher score comes; a NaN does so for good."""
    lead = where(score > top, arm, where(score < top, lead, UNSETTLED))
    return where(isnan(score), score, where(score > top, score, top)), lead


@compiled
def scan(b: Block, t: int, score: Rule, values: Arguments) -> None:
    """Keep only each run's top score and its arm. Two arms a pass halve the memory traffic."""
    odd = b.arms % 2
    if odd:
        for run in range(b.runs):
            first = score_of(b, 0, run, t, score, values)
            b.top[run], b.lead[run] = first, where(isnan(first), UNSETTLED, 0.0)
    else:
        for run in range(b.runs):
            b.top[run] = -inf
    for pair in range(b.arms // 2):
        arm = 2 * pair + odd
        for run in range(b.runs):
            top, lead = b.top[run], b.lead[run]
            top, lead = compare(score_of(b, arm, run, t, score, values), arm, top, lead)
            top, lead = compare(score_of(b, arm + 1, run, t, score, values), arm + 1, top, lead)
            b.top[run], b.lead[run] = top, lead


@compiled
def take_highest(b: Block, t: int, score: Rule, values: Arguments = ()) -> None:
    """Pull the arm with the highest score(arm, t, *values).

    A scan settles most runs. The rest queue up with their scores, which leaves `score` whole only
    for a run on its own.
    """
    if b.runs == 1:
        top, lead = -inf, UNSETTLED
        for arm in range(b.arms):
            value = b.score[arm, 0] = score_of(b, arm, 0, t, score, values)
            if not value < top:
                top, lead = compare(value, arm, top, lead)
        b.top[0], b.lead[0] = top, lead
    else:
        scan(b, t, score, values)
    unsettled = 0
    for run in range(b.runs):
        b.arm[run] = np.int32(b.lead[run])
        unsettled += b.lead[run] < 0
    if unsettled == 0:
        return
    if b.runs == 1:
        b.queue[0] = 0
    elif 4 * unsettled > b.runs:  # with so many, it is quicker to treat all side by side
        unsettled = b.runs
        for run in range(b.runs):
            b.queue[run] = run
        for arm in range(b.arms):
            for run in range(b.runs):
                b.score[arm, run] = score_of(b, arm, run, t, score, values)
    else:
        place = np.uint32(0)
        for run in range(b.runs):
            if b.lead[run] < 0:
                b.queue[place], b.top[place] = run, b.top[run]
                for arm in range(b.arms):
                    b.score[arm, place] = score_of(b, arm, run, t, score, values)
                place += np.uint32(1)
    settle(b, t, unsettled)


@compiled
def draw_exponentially(b: Block, t: int, exponents: Floats, scale: float) -> None:
    """Draw with p ∝ exp(scale·exponent), and leave p in `score`. `exponents` is [arm, run]."""
    for run in range(b.runs):
        b.lead[run], b.top[run] = -inf, 0.0
    for arm in range(b.arms):
        for run in range(b.runs):
            exponent = exponents[arm, run]
            b.lead[run] = where(exponent > b.lead[run], exponent, b.lead[run])
    for arm in range(b.arms):
        for run in range(b.runs):  # relative to the largest, so that nothing overflows
            b.score[arm, run] = quick_exp(scale * (exponents[arm, run] - b.lead[run]))
            b.top[run] += b.score[arm, run]
    for run in range(b.runs):
        b.lead[run], b.top[run] = 1 / b.top[run], 1.0
    for arm in range(b.arms):
        for run in range(b.runs):
            b.score[arm, run] *= b.lead[run]
    draw_by_scores(b, t)


@compiled
def explore_with_chance(b: Block, t: int, chance: float) -> None:
    """Toss each run's coin. If it falls below the chance, pull any arm in place of the choice."""
    stretch = b.arms / chance if chance > 1e-300 else 0.0
    for run in range(b.runs):
        u = b.draw[run] = coin(b, run, t, DRAW_COIN)
        # Given that the coin fell below the chance, where it fell is uniform, and names the arm.
        any_arm = where(u * stretch < b.arms, u * stretch, b.arms - 1.0)
        b.arm[run] = np.int32(where(u < chance, any_arm, float(np.int32(b.arm[run]))))


@compiled
def pull(b: Block, arm: int) -> None:
    """The same arm in every run."""
    for run in range(b.runs):
        b.arm[run] = arm


@compiled
def pull_at_random(b: Block, t: int) -> None:
    for run in range(b.runs):
        b.draw[run] = coin(b, run, t, DRAW_COIN)
        b.arm[run] = np.int32(b.draw[run] * b.arms)


@compiled
def remember_choice(b: Block, favourite: PerRun) -> None:
    for run in range(b.runs):
        favourite[run] = b.arm[run]


@compiled
def pull_favourite(b: Block, t: int, favourite: PerRun) -> None:
    for run in range(b.runs):
        b.arm[run] = np.int32(favourite[run])


@compiled
def tried_average(arm: Arm, t: int) -> float:
    return where(arm.n > 0, arm.q, -inf)


@compiled
def name_highest_q(b: Block, t: int) -> None:
    """The answer of a policy that has no rule of its own, when the rounds run out."""
    take_highest(b, t + 1, tried_average, ())
