"""Kernels that mix experts' advice by their weights, and charge each for its share of a loss.

`program` is the advice, laid out [context, expert, arm]. The numbered rows of `memo` are each
expert's log-weight, and then each one's share of the weight at the last draw.
"""

from math import inf

import numpy as np

from model.engine.block import Block
from model.engine.compiled import compiled, where
from model.engine.hooks import Arguments, Rule
from model.engine.maths import quick_exp
from model.engine.weights import LEAST_CHANCE, Drawn, draw_by_scores


@compiled
def _share_out(b: Block, count: int) -> None:
    """The largest log-weight becomes 0, so that nothing overflows or is lost."""
    for run in range(b.runs):
        b.lead[run], b.top[run] = -inf, 0.0
    for expert in range(count):
        for run in range(b.runs):
            b.lead[run] = where(b.memo[expert, run] > b.lead[run], b.memo[expert, run], b.lead[run])
    for expert in range(count):
        logs, shares = b.memo[expert], b.memo[count + expert]
        for run in range(b.runs):
            logs[run] -= b.lead[run]
            shares[run] = quick_exp(logs[run])
            b.top[run] += shares[run]
    for run in range(b.runs):
        b.lead[run], b.top[run] = 1 / b.top[run], 1.0
    for expert in range(count):
        shares = b.memo[count + expert]
        for run in range(b.runs):
            shares[run] *= b.lead[run]


@compiled
def draw_by_advice(b: Block, t: int, experts: float) -> None:
    """p(a) = Σ share·advice(a), which is left in `score`."""
    count = int(experts)
    _share_out(b, count)
    for arm in range(b.arms):
        for run in range(b.runs):
            b.score[arm, run] = 0.0
    for context in range(b.dimensions):
        here = b.features[context]  # 1 in the runs that have this context, and otherwise 0
        for expert in range(count):
            shares, start = b.memo[count + expert], (context * count + expert) * b.arms
            for arm in range(b.arms):
                advice = b.program[start + arm]
                if advice > 0:
                    for run in range(b.runs):
                        b.score[arm, run] += advice * here[run] * shares[run]
    draw_by_scores(b, t)


@compiled
def reweigh_experts(b: Block, t: int, exponent: Rule, arguments: Arguments, experts: float) -> None:
    """w ← w·exp(advice(a)·exponent(drawn, t, …)) for every expert, where a was pulled."""
    count = int(experts)
    for run in range(b.runs):
        b.queue[run] = b.context[run] * count * b.arms + b.arm[run]
        b.top[run] = 0.0 if b.delay > 1 else b.score[b.arm[run], run]
    if b.delay > 1:  # `score` is for the context of the batch's last round
        for expert in range(count):
            for run in range(b.runs):
                advice = b.program[np.uint32(b.queue[run] + expert * b.arms)]
                b.top[run] += advice * b.memo[count + expert, run]
    for run in range(b.runs):
        p = where(b.top[run] > LEAST_CHANCE, b.top[run], LEAST_CHANCE)
        b.top[run] = exponent(Drawn(b.reward[run], p, b.arms), t, *arguments)
    for expert in range(count):
        logs = b.memo[expert]
        for run in range(b.runs):
            logs[run] += b.program[np.uint32(b.queue[run] + expert * b.arms)] * b.top[run]
