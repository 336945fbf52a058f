"""UCB with a fixed confidence level δ."""

from math import inf, log, sqrt

from model.engine.block import Block
from model.engine.compiled import compiled, where
from model.notation import capital, short
from model.parameters import Number
from model.policies.choosing import Arm, take_highest
from model.policies.contract import TIES, Family, Policy
from model.policies.reason import Moment, Reason, optimism


@compiled
def score(arm: Arm, t: int, width: float) -> float:
    """Q + √(2 ln(1/δ) / n). At δ = 0 every bound is infinite, and the limit is the fewest pulls."""
    bound = where(arm.n > 0, arm.q + width * arm.error, inf)
    return where(width < inf, bound, -arm.n)


@compiled
def choose(b: Block, t: int, delta: float) -> None:
    take_highest(b, t, score, (sqrt(-2 * log(delta)) if delta > 0 else inf,))


def explain(m: Moment) -> Reason:
    delta = m.values["delta"]
    if delta > 0:
        level = short(abs(log(delta)), 3)
        return optimism(m, lambda arm: f"{m.show(m.q[arm])} + √(2·{level} / {short(m.n[arm])})")
    tie = f" {capital(m.several(m.leaders))} tie." if len(m.leaders) > 1 else ""
    return Reason(
        f"At δ = 0 every bound is infinite, so it takes the least-pulled arm: "
        f"{m.name(m.choice)}.{tie}",
        lambda arm: ("bound = ∞", f"n = {short(m.n[arm])}"),
        m.allowed,
        interval=(m.q - inf, m.q + inf),
    )


UCB_DELTA = Policy(
    id="ucb-delta",
    name="UCB(δ)",
    family=Family.OPTIMISTIC,
    summary="UCB whose bounds each fail with probability at most δ, whatever the round.",
    formula=r"Q + \sqrt{2 \ln(1/\delta) \,/\, n}",
    parameters=(
        Number(
            "delta",
            "δ",
            "Near 1 it exploits, near 0 it explores. Left out, 1/T².",
            low=0,
            high=1,
            slider=(1e-8, 1),
            logarithmic=True,
            tuned=lambda setting, values: 1 / setting.rounds**2,
        ),
        TIES,
    ),
    choose=choose,
    explain=explain,
    deterministic=True,
    source="Lattimore and Szepesvári (2020), chapter 7",
)
