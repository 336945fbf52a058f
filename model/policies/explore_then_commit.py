"""Try every arm a set number of times, then keep the one that did best."""

import numpy as np

from model import limits
from model.engine.block import Block
from model.engine.compiled import compiled
from model.notation import counted
from model.parameters import Number
from model.policies.choosing import take_highest
from model.policies.contract import TIES, Family, Memory, Policy
from model.policies.greedy import estimate
from model.policies.reason import Moment, Reason
from model.policies.simple import in_turn, stay


@compiled
def choose(b: Block, t: int, pulls_per_arm: float) -> None:
    if t <= pulls_per_arm * b.arms:
        in_turn(b, t)
    elif t == pulls_per_arm * b.arms + 1:
        take_highest(b, t, estimate, ())
        for run in range(b.runs):
            b.memo[0, run] = b.arm[run]
            for arm in range(b.arms):
                b.state[0, arm, run] = b.q[arm, run]  # kept for the explanation
    else:
        stay(b, t)


def explain(m: Moment) -> Reason:
    each = m.values["pulls_per_arm"]
    end = each * m.setting.arms
    name = m.name(m.choice)
    if m.t <= end:
        sentence = f"Until round {end:,} it gives each arm {counted(each, 'pull')}. Next is {name}."
        return Reason(sentence, m.record, np.array([m.choice]))
    if m.t == end + 1:
        sentence = f"Exploration is over, and it commits for good. {m.highest('Q')}"
        return Reason(sentence, m.record, m.allowed, m.scores)
    return Reason(
        f"It committed to {name} after round {end:,}, and nothing since can change its mind.",
        lambda arm: (f"Q after round {end:,}", f"= {m.show(m.state(0)[arm])}"),
        np.array([m.choice]),
    )


EXPLORE_THEN_COMMIT = Policy(
    id="explore-then-commit",
    name="Explore-then-commit",
    family=Family.GREEDY,
    summary="Pulls every arm m times, then the one with the best average for good.",
    formula=r"m \text{ pulls each, then the highest } Q \text{ for good}",
    parameters=(
        Number(
            "pulls_per_arm",
            "m",
            "The pulls that each arm gets before it commits.",
            10,
            low=1,
            high=limits.ROUNDS,
            whole=True,
            slider=(1, 100),
        ),
        TIES,
    ),
    choose=choose,
    explain=explain,
    memory=Memory(per_arm=1, per_run=1),
    deterministic=True,
    source="Lattimore and Szepesvári (2020), chapter 6",
)
