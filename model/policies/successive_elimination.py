"""Pull the surviving arms in turn, and drop any that is surely worse than another."""

from math import inf, log, sqrt

import numpy as np

from model.engine.block import Block
from model.engine.compiled import compiled
from model.notation import capital
from model.parameters import Number
from model.policies.contract import Family, Memory, Policy
from model.policies.reason import Moment, Reason, Working
from model.policies.simple import stay

DROPPED, RADIUS = range(2)  # slots of `state`; DROPPED holds the round


@compiled
def radius(n: float, k: int, delta: float, sd: float) -> float:
    """All these intervals hold at once, for ever, with probability at least 1 − δ."""
    return sd * sqrt(2 * log(4 * k * n * n / delta) / n) if n > 0 else inf


@compiled
def next_survivor(b: Block, run: int, start: int) -> int:
    while start < b.arms and b.state[DROPPED, start, run]:
        start += 1
    return start


@compiled
def learn(b: Block, t: int, delta: float, sd: float) -> None:
    for run in range(b.runs):
        arm = b.arm[run]
        b.state[RADIUS, arm, run] = radius(b.n[arm, run], b.arms, delta, sd)
        turn = next_survivor(b, run, int(b.memo[0, run]) + 1)
        if turn == b.arms:  # every survivor has had its turn
            floor = -inf
            for other in range(b.arms):
                if b.n[other, run] > 0 and not b.state[DROPPED, other, run]:
                    floor = max(floor, b.q[other, run] - b.state[RADIUS, other, run])
            for other in range(b.arms):
                beaten = b.q[other, run] + b.state[RADIUS, other, run] < floor
                if beaten and b.n[other, run] > 0 and not b.state[DROPPED, other, run]:
                    b.state[DROPPED, other, run] = t
            turn = next_survivor(b, run, 0)
        b.memo[0, run] = turn


def explain(m: Moment) -> Reason:
    dropped = m.state(DROPPED)
    radii = np.where(m.n > 0, m.state(RADIUS), inf)
    left = np.flatnonzero(dropped == 0)
    name = m.name(m.choice)
    if len(left) == 1:
        sentence = f"Only {name} is left."
    else:
        sentence = f"{capital(m.several(left))} are still in the race, and {name} is next in turn."

    def working(arm: int) -> Working:
        if m.n[arm] == 0:
            return "untried", "still in"
        fate = f"out in round {dropped[arm]:,.0f}" if dropped[arm] else "still in"
        return f"{m.show(m.q[arm])} ± {m.show(radii[arm])}", fate

    update = m.usual_update()
    if len(out := np.flatnonzero(m.after.state[DROPPED, :, 0] == m.t)):
        update += f" It drops {m.several(out)}: the whole interval is below another's."
    return Reason(
        sentence,
        working,
        np.array([m.choice]),
        interval=(m.q - radii, m.q + radii),
        active=1.0 * (dropped == 0),
        update=update,
    )


SUCCESSIVE_ELIMINATION = Policy(
    id="successive-elimination",
    name="Successive elimination",
    family=Family.OPTIMISTIC,
    summary="Pulls the surviving arms in turn, and drops one whose interval falls below another's.",
    formula=r"Q \pm \sigma \sqrt{2 \ln(4kn^2/\delta) \,/\, n}",
    parameters=(
        Number(
            "delta",
            "δ",
            "The most chance of ever dropping the best arm. σ is the bandit's, or half its range.",
            0.05,
            low=1e-100,
            high=1,
            slider=(1e-4, 1),
            logarithmic=True,
        ),
    ),
    derive=lambda values, setting: (setting.rewards.sd,),
    choose=stay,
    learn=learn,
    explain=explain,
    memory=Memory(per_arm=2, per_run=1),
    deterministic=True,
    source="Even-Dar, Mannor and Mansour (2006)",
)
