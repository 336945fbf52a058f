"""A policy of your own. It is loaded again whenever you save this file."""

from math import inf

from model.engine.compiled import compiled
from model.notation import short
from model.parameters import Number
from model.policies.choosing import Arm
from model.policies.contract import TIES, Family, Policy
from model.policies.reason import Moment, Reason, optimism


@compiled
def score(arm: Arm, t: int, bonus: float) -> float:
    """Q + b / n. An untried arm comes first. After t, each argument is named after a parameter."""
    return arm.q + bonus / arm.n if arm.n > 0 else inf


def explain(m: Moment) -> Reason:
    bonus = short(m.values["bonus"])
    return optimism(m, lambda arm: f"{m.show(m.q[arm])} + {bonus} / {short(m.n[arm])}")


POLICY = Policy(
    id="my-policy",
    name="My policy",
    family=Family.OWN,
    summary="Adds a bonus that falls quickly with each pull.",
    formula=r"Q + b / n",
    parameters=(Number("bonus", "b", "The size of the bonus.", 2.0, low=0, slider=(0, 10)), TIES),
    score=score,
    explain=explain,
)
