"""Exercises on following the leader, on EXP4 and on Tsallis-INF."""

from math import exp
from random import Random

from model.lessons.answers import Amount
from model.lessons.exercises.exercise import (
    Blank,
    Exercise,
    Topic,
    kind,
    played,
    reason_after,
)
from model.notation import short
from model.policies.advice import Advised
from model.scenario import Scenario
from model.scenario.specs import BanditSpec, PolicySpec, Pull

# Whole numbers for which the chances t/(L − x)² add up to 1: t, and then each arm's L − x.
INVERSE_SQUARES = ((16, 6, 6, 12), (24, 6, 12, 12), (36, 9, 9, 18), (54, 9, 18, 18), (144, 15, 20))


@kind("leader", "Follow the leader", Topic.ADVERSARY)
def leader(random: Random) -> Exercise:
    # A head start of a fraction rules out ties, and round 2 overturns it.
    first = random.sample((random.randint(1, 9) / 10, 1.0), 2)
    rows = [first, [float(reward < 1) for reward in first]]
    rows += [random.sample((0.0, 1.0), 2) for _ in range(5)]
    spec = PolicySpec("follow-the-leader", pulls=(Pull(1, 0),))
    rounds = played(Scenario(BanditSpec("table", {"rewards": rows}), (spec,), rounds=len(rows)))
    earned, regret = rounds[-1].realised_reward, rounds[-1].regret
    hindsight = sum(map(max, rows))
    slips = ((hindsight - earned, "Compare with the best single arm, not each round's best."),)
    return Exercise(
        "Both rewards are shown after every round. A policy pulls arm 1 in round 1, and from then "
        "on the arm with the higher total so far. Find its total reward, and its regret against "
        "the best single arm in hindsight.",
        f"It pulls arms {', '.join(str(each.arm + 1) for each in rounds)}, and earns "
        f"${' + '.join(short(each.reward) for each in rounds)} = {short(earned)}$.\n\n"
        f"The better arm's total is {short(earned + regret)}, so the regret is "
        f"${short(earned + regret)} - {short(earned)} = {short(regret)}$.",
        (Blank("Its total reward", Amount(earned)), Blank("Its regret", Amount(regret, slips))),
        (
            ("Round", *(str(each.t) for each in rounds)),
            *((f"Arm {arm + 1}", *(short(row[arm]) for row in rows)) for arm in range(2)),
        ),
    )


@kind("exp4", "Update EXP4", Topic.CONTEXT)
def exp4(random: Random) -> Exercise:
    backers, others = random.randint(1, 2), random.randint(1, 2)
    eta, reward = random.randint(2, 16) / 20, random.randint(0, 7) / 10
    advice = ["1"] * backers + ["2"] * others + ["any"]
    count = len(advice)
    spec = PolicySpec("exp4", {"advice": "; ".join(advice), "eta": eta}, pulls=(Pull(1, 0),))
    reason = reason_after(BanditSpec("table", {"rewards": [[reward] * 2]}), spec, 1)
    assert isinstance(reason, Advised)
    weights = (reason.shares / reason.shares[backers]).tolist()  # that expert's is still 1
    p, loss = (backers + 0.5) / count, 1 - reward
    forgotten = ((backers / count, f"Expert {count} gives it half of its weight too."),)
    undivided = ((exp(-eta * loss), "Divide the loss by the chance $p$ of the pull."),)
    in_full = ((weights[0], "It gave the arm only $E = 1/2$, so it is charged half as much."),)
    return Exercise(
        rf"EXP4 has {count} experts, each of weight 1, and $\eta = {short(eta)}$. The table has "
        "the chance $E$ that each gives each arm, and an arm's chance $p$ is the weighted average "
        f"of those. It draws arm 1, which pays $r = {short(reward)}$. Update the weights:"
        r"$$w \leftarrow w \cdot \exp({-\eta} E (1 - r) / p)$$",
        f"Arm 1 had $p = {short(backers + 0.5)} / {count} = {short(p)}$, so its estimated loss is "
        f"${short(loss)} / {short(p)} = {short(loss / p)}$.\n\n"
        rf"Expert 1 gets $\exp({{-{short(eta)}}} \cdot {short(loss / p)}) = {short(weights[0])}$. "
        f"Expert {count} has half that exponent, and gets {short(weights[-1])}.",
        (
            Blank("The chance that arm 1 had", Amount(p, forgotten)),
            Blank("New weight of expert 1", Amount(weights[0], undivided)),
            Blank(f"New weight of expert {count}", Amount(weights[-1], in_full)),
        ),
        (
            ("Expert", *map(str, range(1, count + 1))),
            *(
                (f"Arm {arm + 1}", *map(short, reason.experts.advice[0, :, arm].tolist()))
                for arm in range(2)
            ),
        ),
    )


@kind("tsallis", "Update Tsallis-INF", Topic.ADVERSARY)
def tsallis(random: Random) -> Exercise:
    t, *distances = random.choice(INVERSE_SQUARES)
    random.shuffle(distances)
    x = random.choice([shift for shift in range(-2, 5) if shift])
    arm, reward = random.randrange(len(distances)), random.randint(1, 8) / 10
    loss, p = distances[arm] + x, t / distances[arm] ** 2
    new = loss + (1 - reward) / p
    unsquared = ((t / distances[arm], "Square the distance $L - x$."),)
    slips = (
        (loss + 1 - reward, "Divide the loss by the chance $p$ of the pull."),
        (loss + reward / p, "The loss is $1 - r$, not $r$."),
    )
    return Exercise(
        f"In round $t = {t}$, Tsallis-INF has these estimated losses $L$. Its chances are "
        rf"$$p = t / (L - x)^2$$ and $x = {x}$ makes them add up to 1. It draws arm {arm + 1}, "
        f"which pays $r = {short(reward)}$, and adds $(1 - r)/p$ to that arm's $L$.",
        f"Arm {arm + 1} had $p = {t} / {distances[arm]}^2 = {short(p)}$.\n\n"
        f"Its $L$ becomes ${loss} + {short(1 - reward)} / {short(p)} = {short(new)}$.",
        (
            Blank(f"The chance that arm {arm + 1} had", Amount(p, unsquared)),
            Blank("Its new L", Amount(new, slips)),
        ),
        (
            ("Arm", *map(str, range(1, len(distances) + 1))),
            ("L", *(str(distance + x) for distance in distances)),
        ),
    )
