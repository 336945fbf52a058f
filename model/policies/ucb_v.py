"""UCB-V: a steady arm needs a smaller bonus than a noisy one."""

from math import inf, log, sqrt

from model.engine.block import Block
from model.engine.compiled import compiled, where
from model.notation import short
from model.policies.choosing import Arm, take_highest
from model.policies.contract import TIES, Family, Memory, Policy, needs_unit_rewards
from model.policies.reason import Moment, Reason, optimism


@compiled
def score(arm: Arm, t: int) -> float:
    """Q + √(2V ln t / n) + 3 ln t / n, with V the variance that `learn_variance` keeps."""
    bonus = (sqrt(2 * arm.kept * log(t)) + 3 * log(t) * arm.error) * arm.error
    return where(arm.n > 0, arm.q + bonus, inf)


@compiled
def choose(b: Block, t: int) -> None:
    take_highest(b, t, score, ())


@compiled
def learn_variance(b: Block, t: int) -> None:
    """Slot 0 is the biased sample variance. Slots 1 and 2 are Σ(r − c)² and c, the first reward.

    Measuring from c keeps the variance of large rewards accurate, and wins and losses exact.
    """
    for run in range(b.runs):
        arm = b.arm[run]
        n = b.n[arm, run]
        centre = b.state[2, arm, run] = b.reward[run] if n == 1 else b.state[2, arm, run]
        b.state[1, arm, run] += (b.reward[run] - centre) ** 2
        excess = b.total[arm, run] - n * centre
        b.state[0, arm, run] = max(0.0, (n * b.state[1, arm, run] - excess**2) / (n * n))


def explain(m: Moment) -> Reason:
    def terms(arm: int) -> str:
        share = f"{short(log(m.t), 4)}/{short(m.n[arm])}"
        return f"{m.show(m.q[arm])} + √(2·{short(m.state(0)[arm], 3)}·{share}) + 3·{share}"

    return optimism(m, terms)


UCB_V = Policy(
    id="ucb-v",
    name="UCB-V",
    family=Family.OPTIMISTIC,
    summary="Scales the bonus by each arm's own variance V.",
    formula=r"Q + \sqrt{2 V \ln t \,/\, n} + 3 \ln t \,/\, n",
    parameters=(TIES,),
    choose=choose,
    learn=learn_variance,
    explain=explain,
    memory=Memory(per_arm=3),
    refusal=needs_unit_rewards,
    deterministic=True,
    source="Audibert, Munos and Szepesvári (2009)",
)
