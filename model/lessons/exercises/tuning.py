"""Exercises on optimistic starts, gradient bandits, parameter studies and other upper bounds."""

from math import exp, log, sqrt
from random import Random

from model.lessons.answers import Amount
from model.lessons.exercises.exercise import Blank, Exercise, Topic, kind, played
from model.notation import short
from model.scenario import Scenario
from model.scenario.specs import BanditSpec, PolicySpec, Pull
from model.theory.upper_bounds import upper_bounds


@kind("optimistic-start", "Spend an optimistic start", Topic.GREEDY)
def optimistic_start(random: Random) -> Exercise:
    initial, pays = random.randint(8, 20), random.sample(range(7), 2)
    spec = PolicySpec("greedy", {"initial": initial, "step_size": 0.5, "ties": "first"})
    bandit = BanditSpec("gaussian", {"means": pays, "sd": 0})
    *rounds, last = played(Scenario(bandit, (spec,), rounds=6))
    worse = pays.index(min(pays))
    lines = [
        f"Round {each.t}: arm {each.arm + 1} goes from {short(each.decision.moment.q[each.arm])} "
        f"to {short(each.decision.moment.after.q[each.arm, 0])}."
        for each in rounds
    ]
    blanks = [
        Blank(
            f"Q of arm {arm + 1}",
            Amount(float(q), ((pays[arm], "That is the sample mean. A step goes only halfway."),)),
        )
        for arm, q in enumerate(last.decision.moment.q)
    ]
    wasted = sum(each.arm == worse for each in rounds)
    return Exercise(
        f"Arm 1 always pays {pays[0]}, and arm 2 always pays {pays[1]}. Greedy starts both "
        rf"estimates at $Q = {initial}$, gives ties to arm 1, and has the step size $\alpha = 0.5$:"
        r"$$Q \leftarrow Q + \alpha (r - Q)$$ Play five rounds.",
        "\n\n".join(lines),
        (*blanks, Blank(f"Pulls of arm {worse + 1}", Amount(wasted))),
    )


@kind("gradient", "Climb the gradient", Topic.GREEDY)
def gradient(random: Random) -> Exercise:
    arms, step = random.choice((2, 4, 5)), random.choice((0.2, 0.4, 0.5))
    first, second = random.sample(range(1, 9), 2)
    spec = PolicySpec(
        "gradient", {"step_size": step}, pulls=(Pull(1, 1, first), Pull(2, 0, second))
    )
    *_, last = played(Scenario(BanditSpec("gaussian", {"means": [0] * arms}), (spec,), rounds=3))
    own, other = last.decision.moment.kept("preference")[:2].tolist()
    assert last.decision.chances is not None
    chance, baseline = float(last.decision.chances[0]), (first + second) / 2
    push = rf"{short(step)} \cdot ({second} - {short(baseline)})"
    slips = (
        (step * second * (1 - 1 / arms), "Subtract the baseline from the reward."),
        (step * (second - baseline), "Multiply by $1 - p$ too."),
    )
    return Exercise(
        rf"A gradient bandit has {arms} arms, every preference at 0, and $\alpha = {short(step)}$. "
        rf"It pulls arm 1, which pays $r = {second}$ against a baseline of $\bar{{r}} = "
        rf"{short(baseline)}$. That arm's preference gains $\alpha (r - \bar{{r}})(1 - p)$, and "
        r"each other arm's loses $\alpha (r - \bar{r}) p$. Chances are in proportion to $e^H$.",
        rf"Each arm had $p = 1/{arms}$. Arm 1 gets ${push} \cdot {short(1 - 1 / arms)} = "
        f"{short(own)}$, and the others share the opposite, {short(other)} each.\n\n"
        rf"Arm 1 now has the chance ${short(exp(own))} / ({short(exp(own))} + {arms - 1} \cdot "
        f"{short(exp(other))}) = {short(chance, 3)}$.",
        (
            Blank("Preference of arm 1", Amount(own, slips)),
            Blank("Preference of arm 2", Amount(other, ((-other, "It moves the opposite way."),))),
            Blank("Next chance of arm 1", Amount(chance)),
        ),
    )


@kind("study", "Study a parameter", Topic.GREEDY)
def study(random: Random) -> Exercise:
    tries, gap = 2 * random.randint(10, 30), random.randint(1, 8) / 10
    best = random.choice((0.1, 0.2, 0.4))
    rounds = round(2 * tries / best**2)

    def regret(epsilon: float) -> float:
        return gap * tries / epsilon + gap * epsilon * rounds / 2

    return Exercise(
        rf"Here is a rough model of ε-greedy on two arms with the gap $\Delta = {gap}$, over "
        rf"$T = {rounds}$ rounds. Finding the best arm costs ${tries} \Delta / \varepsilon$, and "
        r"exploring for ever costs $\varepsilon \Delta T / 2$. Find the sum of the two for "
        rf"$\varepsilon = {short(best / 2)}$, the $\varepsilon$ that makes it least, and that "
        r"$\varepsilon$ for four times the rounds.",
        rf"At $\varepsilon = {short(best / 2)}$ the sum is ${short(2 * gap * tries / best)} + "
        f"{short(gap * best * rounds / 4)} = {short(regret(best / 2))}$.\n\nIt is least where the "
        rf"two costs are equal: $\varepsilon = \sqrt{{2 \cdot {tries} / T}} = {short(best)}$. "
        "Four times the rounds halve that.",
        (
            Blank(f"Regret at ε = {short(best / 2)}", Amount(regret(best / 2))),
            Blank("The best ε", Amount(best, ((best**2, "Take the square root."),))),
            Blank(
                "The best ε for 4T",
                Amount(best / 2, ((best / 4, "The rounds are under a square root."),)),
            ),
        ),
    )


@kind("better-bounds", "Compare three bounds", Topic.UCB)
def better_bounds(random: Random) -> Exercise:
    arms, n = random.randint(2, 5), 100 * random.randint(1, 5)
    t, q = 5000 * random.randint(1, 6), random.choice((0.1, 0.2, 0.3, 0.4))
    bounds, level, variance = upper_bounds(q, n, t, arms), log(t) / n, q * (1 - q)
    spread = sqrt(2 * variance * level)
    slips = {
        "UCB": ((sqrt(level), "That is the bonus. Add $Q$."),),
        "UCB-V": ((q + spread, r"Add the last term, $3 (\ln t) / n$."),),
        "MOSS": ((q + sqrt(log(t / n) / n), "Divide $t$ by the number of arms too."),),
    }
    return Exercise(
        f"In round $t = {t}$, one of $k = {arms}$ arms has won {round(q * n)} of $n = {n}$ pulls, "
        r"so its variance is $V = Q(1 - Q)$. Find its upper bound for UCB, $Q + \sqrt{(\ln t) / "
        r"n}$; for UCB-V, $$Q + \sqrt{2 V (\ln t) / n} + 3 (\ln t) / n$$ and for MOSS, "
        r"$$Q + \sqrt{\ln(t / kn) / n}$$",
        rf"$Q = {q}$, $V = {short(variance)}$ and $(\ln t) / n = {short(level)}$." + "\n\n"
        f"UCB: ${q} + {short(sqrt(level))} = {short(bounds['UCB'])}$.\n\n"
        f"UCB-V: ${q} + {short(spread)} + {short(3 * level)} = {short(bounds['UCB-V'])}$.\n\n"
        rf"MOSS: ${q} + \sqrt{{(\ln {short(t / arms / n)}) / {n}}} = {short(bounds['MOSS'])}$.",
        tuple(Blank(name, Amount(bounds[name], own)) for name, own in slips.items()),
    )
