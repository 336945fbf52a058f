"""Exercises whose answer is an arm: one round of UCB, or a whole run with each pull checked."""

from dataclasses import replace
from functools import partial
from itertools import takewhile
from math import log, sqrt
from random import Random

from model.lessons.answers import Amount, AnyArm
from model.lessons.exercises.exercise import (
    CLEAR_LEAD,
    Blank,
    Exercise,
    Kind,
    Record,
    Topic,
    fresh_means,
    fresh_scenario,
    kind,
)
from model.notation import capital, counted, fixed, short
from model.run import Round, Run
from model.run.brief import every_round, last_decision
from model.run.decision import Decision
from model.scenario import Scenario
from model.scenario.specs import BanditSpec, PolicySpec, Pull

ROUNDS = 10
PAPER_ROUNDS = 9
RULES = {
    "greedy": "greedy pulls the highest $Q$",
    "ucb": r"UCB pulls the highest $Q + \sqrt{(\ln t) / n}$",
    "ucb-delta": r"UCB(δ) pulls the highest $Q + \sqrt{2 \ln(1/\delta) / n}$, with "
    r"$\delta = DELTA$",
}
TERMS = "Before round $t$, an arm has $n$ pulls, whose average reward is $Q$."
Slips = tuple[tuple[frozenset[int], str], ...]


def _rule(spec: PolicySpec) -> str:
    return RULES[spec.kind].replace("DELTA", short(spec.given.get("delta", 0)))


def _is_clear(decision: Decision) -> bool:
    scores = decision.moment.scores
    return all(score == scores.max() or score < scores.max() - CLEAR_LEAD for score in scores)


def _decision(scenario: Scenario, spec: PolicySpec, arms: list[int]) -> Decision:
    """What a policy makes of the round after these pulls."""
    pulls = tuple(Pull(t, arm) for t, arm in enumerate(arms, 1))
    so_far = replace(scenario, policies=(spec.with_pulls(pulls),), rounds=len(arms) + 1)
    return last_decision(so_far)[1]


def _possible(decision: Decision) -> frozenset[int]:
    return frozenset(int(arm) + 1 for arm in decision.reason.possible)


def _slips(scenario: Scenario, arms: list[int]) -> Slips:
    """Each slip is itself a policy, and meets the same rewards."""
    spec = scenario.policies[0]
    if spec.kind == "greedy":
        totals = _decision(scenario, spec, arms).moment.before.total[:, 0]
        richest = frozenset(arm for arm, x in enumerate(totals, 1) if x == totals.max())
        return ((richest, "That arm has won most often, but Q is wins *per pull*."),)
    if len(set(arms)) < scenario.machines.arms:
        return ((frozenset(arm + 1 for arm in arms), "An untried arm has an infinite bound."),)
    if spec.kind == "ucb":
        base_ten = spec.changed(c=1 / sqrt(log(10)))
    else:
        base_ten = spec.changed(delta=spec.given["delta"] ** (1 / log(10)))
    by_base_ten = _possible(_decision(scenario, base_ten, arms))
    by_greed = _possible(_decision(scenario, PolicySpec("greedy"), arms))
    small_bonus = r"That arm wins with $\log_{10}$. The logarithm here is the natural one, $\ln$."
    return (
        (
            by_base_ten & by_greed,
            r"That arm has the highest $Q$. Add the bonus, with $\ln$ and not $\log_{10}$.",
        ),
        (by_base_ten, small_bonus),
        (by_greed, "That arm has the highest $Q$, but the bonus counts too."),
    )


def _worked(decision: Decision, arm: int) -> str:
    terms, result = decision.reason.working(arm)
    if decision.moment.n[arm]:
        return f"{terms} {result}"
    return f"untried, so it scores {short(decision.moment.scores[arm])}"


def _round(scenario: Scenario, decision: Decision, opening: str, slips: Slips) -> Exercise:
    spec = scenario.policies[0]
    moment, allowed = decision.moment, _possible(decision)
    everyone = range(scenario.machines.arms)
    lines = [f"*Arm {arm + 1}:* {_worked(decision, arm)}" for arm in everyone]
    leaders = capital(moment.several(decision.reason.possible))
    lines.append(
        f"{leaders} {'tie, so any of them is right' if len(allowed) > 1 else 'is highest'}."
    )
    untried = "0" if spec.kind == "greedy" else r"$\infty$"
    rule = f"{capital(_rule(spec))}. {TERMS} An untried arm scores {untried}."
    return Exercise(
        f"{opening}\n\n{rule}",
        "\n\n".join(lines),
        (Blank("Arm", AnyArm(allowed, len(everyone), slips)),),
        machines=tuple(Record(int(moment.before.total[a, 0]), int(moment.n[a])) for a in everyone),
    )


def _next_arm(random: Random, on_paper: bool) -> Exercise:
    """Paper cannot answer back, so it needs no slips, each of which takes another run."""
    while True:
        t = random.randint(6, 30)
        scenario = fresh_scenario(random, fresh_means(random, 3), PolicySpec("ucb"), t)
        arms, decision = last_decision(scenario)
        if _is_clear(decision):
            opening = f"It is round $t = {t}$. Which arm does UCB pull?"
            return _round(scenario, decision, opening, () if on_paper else _slips(scenario, arms))


@kind("next-arm", "Name UCB's next arm", Topic.UCB, partial(_next_arm, on_paper=True))
def next_arm(random: Random) -> Exercise:
    return _next_arm(random, on_paper=False)


def _turn(scenario: Scenario, earlier: tuple[int, ...], *pulled: int) -> Exercise:
    """`pulled` is the arm just named, if any, counted from 1."""
    arms = [*earlier, *(arm - 1 for arm in pulled)]
    spec, t = scenario.policies[0], len(arms) + 1
    opening = f"Round $t = {t}$ of {ROUNDS}. Pull the arm that the rule picks."
    exercise = _round(scenario, _decision(scenario, spec, arms), opening, _slips(scenario, arms))
    if not arms:
        return replace(exercise, after=partial(_turn, scenario, ()))
    pulls = tuple(Pull(round_, arm) for round_, arm in enumerate(arms, 1))
    last = Run(scenario, spec.with_pulls(pulls), interpreted=True).seek(len(arms))
    assert last is not None
    exercise = replace(exercise, last_pull=(last.arm, int(last.reward)))
    if t <= ROUNDS:
        return replace(exercise, after=partial(_turn, scenario, tuple(arms)))
    means = ", ".join(short(mean) for mean in last.decision.means)
    ending = (
        f"That is the whole run. The means were ({means}), so these {counted(ROUNDS, 'pull')} "
        f"have a regret of {fixed(last.regret, 1)}."
    )
    return replace(exercise, prompt=ending, solution="", asked=())


def _fresh_spec(policy: str, random: Random) -> PolicySpec:
    given = {"delta": random.choice((0.05, 0.1, 0.2, 0.5))} if policy == "ucb-delta" else {}
    return PolicySpec(policy, given)


def _first_turn(policy: str, random: Random) -> Exercise:
    spec = _fresh_spec(policy, random)
    return _turn(fresh_scenario(random, fresh_means(random, 3), spec, ROUNDS + 1), ())


def _run_on_table(spec: PolicySpec, random: Random) -> tuple[list[list[int]], list[Round]]:
    """Rewards [round][arm], and a run on them that has no close call and changes its arm."""
    spec = spec.changed(ties="first").with_pulls(tuple(Pull(arm + 1, arm) for arm in range(3)))
    while True:
        means = [tenths / 10 for tenths in random.sample(range(3, 8), 3)]
        rewards = [[int(random.random() < mean) for mean in means] for _ in range(PAPER_ROUNDS)]
        if not any(rewards[arm][arm] for arm in range(3)):
            continue
        bandit = BanditSpec("table", {"rewards": rewards})
        coming = every_round(Scenario(bandit, (spec,), rounds=PAPER_ROUNDS))
        rounds = list(takewhile(lambda each: each.t <= 3 or _is_clear(each.decision), coming))
        if len(rounds) == PAPER_ROUNDS and len({each.arm for each in rounds[3:]}) > 1:
            return rewards, rounds


def _whole_run(policy: str, random: Random) -> Exercise:
    """Paper cannot answer back, so it shows what every arm would pay, and ties have a rule."""
    spec = _fresh_spec(policy, random)
    rewards, rounds = _run_on_table(spec, random)
    blanks, lines = [], ["Each line has the scores of arms 1, 2 and 3, and then the pull."]
    for each in rounds[3:]:
        blanks.append(Blank(f"Arm in round {each.t}", AnyArm(frozenset({each.arm + 1}), 3)))
        scores = "; ".join(_worked(each.decision, arm) for arm in range(3))
        lines.append(f"*Round {each.t}:* {scores}. Arm {each.arm + 1} pays {short(each.reward)}.")
    total = rounds[-1].realised_reward
    lines.append(f"The total is {' + '.join(short(x.reward) for x in rounds)} = {short(total)}.")
    return Exercise(
        "The table shows what each arm would pay in each round, but a policy sees only the reward "
        "of the arm that it pulls. Rounds 1 to 3 try each arm once. From then on, "
        f"{_rule(spec)}. {TERMS} A tie goes to the lowest-numbered arm. Play the other rounds, and "
        f"add up the rewards of all {PAPER_ROUNDS}.",
        "\n\n".join(lines),
        (Blank("Total reward", Amount(total)),),
        (
            ("Round", *(str(each.t) for each in rounds)),
            *((f"Arm {arm + 1} pays", *(str(row[arm]) for row in rewards)) for arm in range(3)),
            ("Arm pulled", "1", "2", "3", *blanks),
        ),
    )


def _be(policy: str, name: str, topic: Topic) -> Kind:
    title, on_paper = f"Be the algorithm: {name}", partial(_whole_run, policy)
    return kind(f"be-{policy}", title, topic, on_paper)(partial(_first_turn, policy))


BE_GREEDY = _be("greedy", "greedy", Topic.GREEDY)
BE_UCB = _be("ucb", "UCB", Topic.UCB)
BE_UCB_DELTA = _be("ucb-delta", "UCB(δ)", Topic.UCB)
