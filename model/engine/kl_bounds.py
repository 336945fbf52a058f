"""The kernel that finds each arm's largest mean x with n·kl(Q, x) ≤ level.

Solving for x is dear, but testing an x is cheap. So each run solves for the arm it pulled last,
and then only for the arms that pass the test at that arm's bound.
"""

from math import inf, sqrt

import numpy as np

from model.engine.block import Block
from model.engine.compiled import compiled, compiled_apart, where
from model.engine.hooks import PerArm
from model.engine.maths import quick_exp, quick_log

# Rows of `work`: a queue of (arm, run) pairs to solve, laid side by side so that it vectorises.
ARM, RUN, Q, LIMIT, X, LOG_X, LOG_REST = range(7)
NEAREST = 1e-13  # how close x may come to 0 or 1
STEPS = 3


@compiled
def entropy(q: float) -> float:
    return -q * quick_log(max(q, 1e-300)) - (1 - q) * quick_log(max(1 - q, 1e-300))


@compiled
def first_guess(q: float, budget: float, limit: float) -> float:
    """The least of several upper bounds on x. `limit` is budget + entropy(q)."""
    near = q + min(sqrt(2 * budget * (1 - q)), budget + sqrt(budget * (budget + 2 * q)))
    far = 1 - quick_exp(-limit / max(1 - q, NEAREST))
    return min(near, far, q + sqrt(budget / 2), 1 - NEAREST)


@compiled
def improve(q: float, limit: float, x: float) -> float:
    """A step of Halley's method on −q ln x − (1 − q) ln(1 − x) = limit."""
    excess = -q * quick_log(x) - (1 - q) * quick_log(1 - x) - limit
    rise, spread = x - q, x * (1 - x)
    bend = q * (1 - x) * (1 - x) + (1 - q) * x * x
    step = excess * spread * rise / max(rise * rise - excess * bend / 2, rise * rise / 2, 1e-300)
    return min(x - step, 1 - NEAREST)


@compiled_apart
def solve(b: Block, count: int, level: float, entropies: PerArm) -> None:
    """Write the bounds of the first `count` pairs in the queue."""
    for item in range(count):
        arm, run = np.uint32(b.work[ARM, item]), np.uint32(b.work[RUN, item])
        b.work[Q, item] = b.q[arm, run]
        b.work[X, item] = level / max(b.n[arm, run], 1)
        b.work[LIMIT, item] = b.work[X, item] + entropies[arm, run]
    for item in range(count):
        b.work[X, item] = first_guess(b.work[Q, item], b.work[X, item], b.work[LIMIT, item])
    for _ in range(STEPS):
        for item in range(count):
            x = max(b.work[X, item], NEAREST)
            b.work[X, item] = improve(b.work[Q, item], b.work[LIMIT, item], x)
    for item in range(count):
        arm, run = np.uint32(b.work[ARM, item]), np.uint32(b.work[RUN, item])
        bound = 1.0 if b.work[Q, item] >= 1 else b.work[X, item]
        b.score[arm, run] = bound if b.n[arm, run] > 0 else inf


@compiled
def kl_upper_bounds(b: Block, level: float, entropies: PerArm) -> None:
    """Write into `score` each bound that could be the highest. The others get −∞."""
    for run in range(b.runs):
        b.work[ARM, run], b.work[RUN, run] = b.arm[run], run
    solve(b, b.runs, level, entropies)
    for run in range(b.runs):
        # The bar stands a little below that bound, so that no tie or near miss is ruled out.
        bar = b.top[run] = b.work[X, run] * (1 - 1e-6) if not b.watched else 0.0
        b.work[LOG_X, run] = quick_log(max(bar, NEAREST))
        b.work[LOG_REST, run] = quick_log(1 - bar)
    count = 0
    for arm in range(b.arms):
        for run in range(b.runs):
            q = b.q[arm, run]
            kl = -q * b.work[LOG_X, run] - (1 - q) * b.work[LOG_REST, run] - entropies[arm, run]
            passes = (q >= b.top[run]) | (b.n[arm, run] * kl <= level)
            solved, untried = b.arm[run] == arm, b.n[arm, run] == 0
            known = where(untried, inf, where(q >= 1, 1.0, -inf))
            b.score[arm, run] = b.score[arm, run] if solved else known
            b.bits[run] = np.uint64(passes & (not solved) & (known < 0))
        for run in range(b.runs):
            if b.bits[run]:
                b.work[ARM, count], b.work[RUN, count] = arm, run
                count += 1
                if count == b.runs:
                    solve(b, count, level, entropies)
                    count = 0
    solve(b, count, level, entropies)


@compiled
def track_entropy(b: Block, t: int, entropies: PerArm) -> None:
    """Keep the entropy of each arm's Q, which is the part of kl(Q, x) that x does not change."""
    for run in range(b.runs):
        b.top[run] = b.q[b.arm[run], run]
    for run in range(b.runs):
        b.top[run] = entropy(b.top[run])
    for run in range(b.runs):
        entropies[b.arm[run], run] = b.top[run]
