"""Kernels that write a draw from each arm's posterior, or its quantile, into `score`.

A posterior is a rule of an arm's total reward, its pulls and its prior. It returns the two shapes
of a Beta, or the mean and standard deviation of a normal. A normal of infinite spread scores
infinity. `Block.program` has each arm's prior in turn: two numbers for a Beta, three for a normal.
"""

from math import inf

import numpy as np

from model.arrays import Floats
from model.engine.block import Block
from model.engine.compiled import compiled, where
from model.engine.hooks import Rule
from model.engine.luck import (
    SECOND,
    THIRD,
    again,
    bits_at,
    fill_normals,
    gamma,
    gamma_trial,
    uniform,
)
from model.engine.maths import normal_quantile


@compiled
def beta_prior(b: Block, arm: int) -> tuple[float, float]:
    return b.program[2 * arm], b.program[2 * arm + 1]


@compiled
def standard_normals(b: Block, t: int, arm: int, sequence: np.uint64, into: Floats) -> None:
    """One for each run, from the policy's own luck."""
    for run in range(b.runs):
        b.bits[run] = bits_at(b.coins[run] ^ sequence, t, arm)
    fill_normals(b, into)


@compiled
def _gammas(b: Block, t: int, arm: int, sequence: np.uint64, shapes: Floats, into: Floats) -> None:
    """Nearly all are settled by the first trial, which runs side by side."""
    standard_normals(b, t, arm, sequence, into)
    for run in range(b.runs):
        into[run] = gamma_trial(shapes[run], into[run], uniform(again(b.bits[run])))
    for run in range(b.runs):
        if into[run] < 0:
            into[run] = gamma(b.bits[run], shapes[run])


@compiled
def draw_betas(b: Block, t: int, posterior: Rule) -> None:
    """X / (X + Y) is Beta(α, β) for X ~ Γ(α) and Y ~ Γ(β)."""
    alphas, betas, x, y = b.work[0], b.work[1], b.work[2], b.work[3]
    for arm in range(b.arms):
        prior = beta_prior(b, arm)
        for run in range(b.runs):
            shapes = posterior(b.total[arm, run], b.n[arm, run], *prior)
            alphas[run], betas[run] = shapes
        for side in range(2):
            _gammas(b, t, arm, THIRD if side else SECOND, b.work[side], b.work[2 + side])
        for run in range(b.runs):
            b.score[arm, run] = x[run] / (x[run] + y[run])


@compiled
def _normal_points(b: Block, arm: int, z: Floats, posterior: Rule) -> None:
    prior = b.program[3 * arm], b.program[3 * arm + 1], b.program[3 * arm + 2]
    for run in range(b.runs):
        mean, sd = posterior(b.total[arm, run], b.n[arm, run], *prior)
        b.score[arm, run] = where(sd < inf, mean + sd * z[run], inf)


@compiled
def draw_normals(b: Block, t: int, posterior: Rule) -> None:
    for arm in range(b.arms):
        standard_normals(b, t, arm, SECOND, b.work[0])
        _normal_points(b, arm, b.work[0], posterior)


@compiled
def normal_quantiles(b: Block, t: int, posterior: Rule) -> None:
    """At the level 1 − 1/t."""
    z = normal_quantile(1 / t)
    for run in range(b.runs):
        b.work[0, run] = z
    for arm in range(b.arms):
        _normal_points(b, arm, b.work[0], posterior)
