"""Bayes-UCB: the score is the posterior's quantile at 1 − 1/t."""

from math import inf

from model.engine.beta_quantiles import MEMO_ROWS, beta_quantiles
from model.engine.block import Block
from model.engine.compiled import compiled
from model.engine.hooks import PerArm
from model.engine.posteriors import normal_quantiles
from model.notation import percent
from model.policies import priors
from model.policies.choosing import take_highest, written
from model.policies.contract import TIES, Family, Memory, Policy
from model.policies.pseudocode import scoring
from model.policies.reason import Moment, Reason
from model.policies.thompson import beta_posterior, normal_posterior


@compiled
def choose(
    b: Block,
    t: int,
    is_beta: float,
    ceiling: PerArm,
    ceiling_ends: PerArm,
    ceiling_pulls: PerArm,
) -> None:
    if is_beta:
        beta_quantiles(b, t, beta_posterior, ceiling, ceiling_ends, ceiling_pulls)
    else:
        normal_quantiles(b, t, normal_posterior)
    take_highest(b, t, written)


def explain(m: Moment) -> Reason:
    sentence = f"It takes each posterior's {percent(1 - 1 / m.t)} point. {m.highest('quantile')}"
    if m.t == 1 and m.scores[0] < inf:
        sentence = (
            f"In round 1 the level 1 − 1/t is 0, so all arms tie, and it takes {m.name(m.choice)}."
        )
    return priors.explain_beliefs(m, (beta_posterior, normal_posterior), "quantile", sentence)


BAYES_UCB = Policy(
    id="bayes-ucb",
    name="Bayes-UCB",
    family=Family.BAYESIAN,
    summary="Pulls the arm whose posterior has the highest quantile at 1 − 1/t.",
    formula=r"\text{the } (1 - 1/t) \text{ quantile of the posterior}",
    parameters=(*priors.PRIORS, TIES),
    pseudocode=scoring("U(a) = its 1 − 1/t quantile", "U", priors.UPDATE_POSTERIOR),
    derive=priors.derive,
    program=priors.program,
    prefers_unit=priors.prefers_beta,
    choose=choose,
    explain=explain,
    memory=Memory(per_run=MEMO_ROWS),
    reads_q=False,
    deterministic=True,
    source="Kaufmann, Cappé and Garivier (2012), with c = 0",
)
