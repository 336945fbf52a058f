"""Greedy takes the highest Q. ε-greedy does too, except when a coin tells it to explore."""

from dataclasses import replace
from math import isnan

import numpy as np

from model.engine.block import Block
from model.engine.compiled import compiled, where
from model.notation import capital, fixed, short
from model.parameters import Number
from model.policies.choosing import DRAW_COIN, Arm, coin, take_highest
from model.policies.contract import TIES, Family, Policy
from model.policies.reason import Coin, Moment, Reason, Working, signed


@compiled
def estimate(arm: Arm, t: int) -> float:
    return arm.q


@compiled
def exploring_chance(t: int, epsilon: float, decay: float) -> float:
    return min(1.0, epsilon / float(t) ** decay)


@compiled
def choose_greedily(b: Block, t: int) -> None:
    take_highest(b, t, estimate, ())


@compiled
def choose_or_explore(b: Block, t: int, _: float, __: float, epsilon: float, decay: float) -> None:
    choose_greedily(b, t)
    chance = exploring_chance(t, epsilon, decay)
    stretch = b.arms / chance if chance > 1e-300 else 0.0
    for run in range(b.runs):
        u = b.draw[run] = coin(b, run, t, DRAW_COIN)
        # Given that the coin fell below the chance, where it fell is uniform, and names the arm.
        any_arm = where(u * stretch < b.arms, u * stretch, b.arms - 1.0)
        b.arm[run] = np.int32(where(u < chance, any_arm, float(np.int32(b.arm[run]))))


@compiled
def begin(b: Block, t: int, initial: float) -> None:
    for arm in range(b.arms):
        for run in range(b.runs):
            b.q[arm, run] = b.state[0, arm, run] = initial


@compiled
def learn(b: Block, t: int, initial: float, step_size: float) -> None:
    """With a step size, Q ← Q + α(r − Q) replaces the sample mean."""
    if isnan(step_size):
        return
    for run in range(b.runs):
        arm = b.arm[run]
        b.state[0, arm, run] += step_size * (b.reward[run] - b.state[0, arm, run])
        b.q[arm, run] = b.state[0, arm, run]


def explain_greedy(m: Moment) -> Reason:
    step = m.values["step_size"]

    def working(arm: int) -> Working:
        if m.n[arm] == 0:
            return "untried: Q₀", f"= {m.show(m.q[arm])}"
        return ("recent average Q", f"= {m.show(m.q[arm])}") if step else m.record(arm)

    update = ""
    if step:
        old = m.q[m.arm]
        update = (
            f"Q of {m.name(m.arm)} moves to {short(old)} + {short(step)}·({short(m.reward)} "
            f"{signed(-old)}) = {short(m.after.q[m.arm, 0])}."
        )
    return Reason(m.highest("Q"), working, m.allowed, m.scores, estimates=m.q, update=update)


def explain_epsilon(m: Moment) -> Reason:
    greedy = explain_greedy(m)
    chance = exploring_chance(m.t, m.values["epsilon"], m.values["decay"])
    name = capital(m.name(m.arm))
    if m.draw < chance:
        luck = ", which greedy could have picked too" if m.choice in m.leaders else ""
        sentence = f"The coin says explore. A uniform draw picks {m.name(m.choice)}{luck}."
    else:
        sentence = f"The coin says exploit. {greedy.sentence}"
    if m.arm not in m.allowed:
        if_fixed = f"{name} is not the greedy choice, so this must be exploration."
    elif len(m.allowed) > 1:
        if_fixed = f"{capital(m.several(m.allowed))} tie, so this needs no exploration."
    else:
        if_fixed = (
            f"{name} has the highest Q, {fixed(m.q[m.arm])}: exploiting, or exploring by luck."
        )
    return replace(
        greedy,
        sentence=sentence,
        possible=np.arange(m.setting.arms) if m.draw < chance else m.allowed,
        coin=Coin(m.draw, chance, "εₜ" if m.values["decay"] else "ε", "explore", "exploit"),
        if_fixed=if_fixed if 0 < chance < 1 else "",
    )


ESTIMATING = (
    Number("initial", "Q₀", "The estimate of an untried arm.", 0.0, slider=(0, 5), advanced=True),
    Number(
        "step_size",
        "α",
        "A constant step towards each reward. Left out, Q is the sample mean.",
        low=1e-9,
        high=1,
        slider=(0.01, 1),
        unset="1/n",
        advanced=True,
    ),
)

GREEDY = Policy(
    id="greedy",
    name="Greedy",
    family=Family.GREEDY,
    summary="Always pulls the arm with the best average so far: all exploitation.",
    formula=r"\text{highest } Q",
    parameters=(*ESTIMATING, TIES),
    begin=begin,
    choose=choose_greedily,
    learn=learn,
    explain=explain_greedy,
    reads_error=False,
    deterministic=True,
    source="Sutton and Barto (2018), sections 2.2 to 2.6",
)

EPSILON_GREEDY = Policy(
    id="epsilon-greedy",
    name="ε-greedy",
    family=Family.GREEDY,
    summary="With probability min(1, ε/tᵈ) pulls any arm, and otherwise the best so far.",
    formula=lambda values: (
        r"\text{any arm with chance }"
        + (r"\varepsilon / t^d" if values["decay"] else r"\varepsilon")
        + r"\text{, else highest } Q"
    ),
    parameters=(
        *ESTIMATING,
        Number("epsilon", "ε", "The chance of exploring, before decay.", 0.1, low=0, slider=(0, 1)),
        Number(
            "decay",
            "d",
            "The chance in round t is ε / tᵈ.",
            0.0,
            low=0,
            high=10,
            slider=(0, 2),
            advanced=True,
        ),
        TIES,
    ),
    begin=begin,
    choose=choose_or_explore,
    learn=learn,
    explain=explain_epsilon,
    reads_error=False,
    source="Sutton and Barto (2018), section 2.2",
)
