"""The gradient bandit: climb the expected reward by adjusting a preference for each arm."""

from model.engine.block import Block
from model.engine.compiled import compiled
from model.notation import fixed, short
from model.parameters import Flag, Number
from model.policies.choosing import draw_exponentially
from model.policies.contract import Family, Memory, Policy
from model.policies.reason import Moment, Reason, lottery


@compiled
def choose(b: Block, t: int) -> None:
    draw_exponentially(b, t, b.state[0], 1.0)


@compiled
def learn(b: Block, t: int, step_size: float, baseline: float) -> None:
    """H(a) ← H(a) + α·(r − baseline)·([a was pulled] − p(a)). The baseline includes this round."""
    for run in range(b.runs):
        b.memo[0, run] += b.reward[run]
        b.top[run] = step_size * (b.reward[run] - baseline * b.memo[0, run] / t)
    for arm in range(b.arms):
        for run in range(b.runs):
            pulled = 1.0 if b.arm[run] == arm else 0.0
            b.state[0, arm, run] += b.top[run] * (pulled - b.score[arm, run])


def explain(m: Moment) -> Reason:
    baseline = m.after.memo[0, 0] / m.t if m.values["baseline"] else 0
    before, after = m.state(0)[m.arm], m.after.state[0, m.arm, 0]
    update = (
        f"The reward is {short(m.reward, 3)} against a baseline of {short(baseline, 3)}, so the "
        f"preference for {m.name(m.arm)} goes from {fixed(before, 3)} to {fixed(after, 3)}."
    )
    return lottery(m, lambda arm: f"H = {fixed(m.state(0)[arm])}", update=update)


GRADIENT = Policy(
    id="gradient",
    name="Gradient",
    family=Family.WEIGHTS,
    summary="Raises its preference H for an arm that pays more than the baseline.",
    formula=r"p \propto e^{H}, \quad H \leftarrow H + \alpha (r - \bar{r})([a = a_t] - p)",
    parameters=(
        Number(
            "step_size",
            "α",
            "How far a preference moves.",
            0.1,
            low=0,
            high=1000,
            slider=(0.01, 4),
            logarithmic=True,
        ),
        Flag("baseline", "Baseline", "Compare each reward with the average so far, not 0.", True),
    ),
    choose=choose,
    learn=learn,
    explain=explain,
    memory=Memory(per_arm=1, per_run=1),
    source="Sutton and Barto (2018), section 2.8",
)
