"""Exercises on spending a budget, on when to stop, and on an A/B test."""

from itertools import accumulate
from math import log, sqrt
from random import Random

from model.engine.boundaries import boundary
from model.engine.evidence import threshold
from model.lessons.answers import Amount
from model.lessons.exercises.exercise import Blank, Exercise, Topic, kind
from model.notation import fixed, short
from model.policies.ab_test import z_score
from model.policies.budgeted import halving


@kind("halving", "Spend a budget by halving", Topic.WINNER)
def spend_by_halving(random: Random) -> Exercise:
    arms, budget = random.randint(5, 16), 50 * random.randint(6, 50)
    phases = halving(arms, budget)
    pulls, count = [each for each, _ in phases], len(phases)
    sizes = [arms, *(kept for _, kept in phases[:-1])]
    sums = "\n\n".join(
        rf"Phase {phase}: ${size}$ arms get $\lfloor {budget} / ({size} \cdot {count}) \rfloor = "
        rf"{each}$ pulls each, which makes ${total}$ so far."
        for phase, (size, each, total) in enumerate(
            zip(sizes, pulls, accumulate(pulls), strict=True), 1
        )
    )
    even = ((budget // arms, "That is the even split, which drops no arm."),)
    return Exercise(
        f"Sequential halving has {budget:,} pulls for {arms} arms. It has "
        r"$R = \lceil \log_2 k \rceil$ phases. In each, all $m$ survivors get "
        r"$\lfloor T / (m R) \rfloor$ pulls, and the best $\lceil m/2 \rceil$ go on.",
        f"{arms} arms need $R = {count}$ phases.\n\n{sums}\n\n"
        f"An even split would give every arm only {budget // arms} pulls.",
        (
            Blank("Phases", Amount(count)),
            Blank("Pulls of an arm that goes out first", Amount(pulls[0], even)),
            Blank("All the winner's pulls", Amount(sum(pulls), even)),
        ),
    )


@kind("stopping", "Is the evidence enough?", Topic.WINNER)
def weigh_the_evidence(random: Random) -> Exercise:
    while True:
        pulls = [10 * random.randint(3, 15) for _ in range(3)]
        means = [tenths / 10 for tenths in sorted(random.sample(range(1, 16), 3), reverse=True)]
        delta, t = random.choice((0.1, 0.05, 0.01)), sum(pulls)
        zs = [
            pulls[0] * n / (pulls[0] + n) * (means[0] - q) ** 2 / 2
            for n, q in zip(pulls[1:], means[1:], strict=True)
        ]
        if 0.3 < abs(min(zs) - (level := threshold(t, delta))) < 4:
            break
    lines = [
        rf"Against arm {arm + 1}: $Z = \frac{{{pulls[0]} \cdot {pulls[arm]}}}"
        rf"{{{pulls[0] + pulls[arm]}}} \cdot \frac{{{short(means[0] - means[arm])}^2}}{{2}} = "
        f"{fixed(zs[arm - 1])}$."
        for arm in (1, 2)
    ]
    verdict = "above it, so it names arm 1" if min(zs) > level else "below it, so it must go on"
    lines.append(
        rf"With $t = {t}$, the threshold is $\ln((1 + {fixed(log(t))}) / {delta}) = "
        f"{fixed(level)}$. The smaller $Z$ is {verdict}."
    )
    doubled = "That leaves out the division by 2."
    once = ((log(1 / delta), r"That is $\ln(1/\delta)$, which allows for only one look."),)
    return Exercise(
        "Three arms pay normal rewards with a standard deviation of 1. The evidence that the "
        r"leader $b$ beats arm $a$ is "
        r"$$Z = \frac{n_b n_a}{n_b + n_a} \cdot \frac{(Q_b - Q_a)^2}{2}$$"
        r"After $t$ pulls in all, Track-and-Stop stops if every $Z$ is above "
        rf"$\ln((1 + \ln t) / \delta)$. Take $\delta = {delta}$.",
        "\n\n".join(lines),
        (
            *(
                Blank(f"Z against arm {a}", Amount(z, ((2 * z, doubled),)))
                for a, z in enumerate(zs, 2)
            ),
            Blank("Threshold", Amount(level, once)),
        ),
        (("Arm", "1", "2", "3"), ("Pulls n", *map(str, pulls)), ("Average Q", *map(short, means))),
    )


@kind("ab-test", "Read an A/B test", Topic.WINNER)
def read_a_test(random: Random) -> Exercise:
    while True:
        n, first = 100 * random.randint(4, 20), random.randint(40, 160)
        second, looks = first + random.randint(10, 50), random.choice((2, 5, 10, 20))
        squares = sum(wins * (1 - wins / n) for wins in (first, second))
        z, limit = z_score((second - first) / n, n, n, squares), boundary(looks, 0.05, "pocock")[0]
        if 1.5 < z < 3.2 and min(abs(z - 1.96), abs(z - limit)) > 0.05:
            break
    pooled = (first + second) / (2 * n)
    alone = "significant" if z > 1.96 else "not significant"
    among = "enough" if z > limit else "not enough"
    slips = ((z * sqrt(2), "Both averages are noisy, so their variances add: use $2/n$."),)
    return Exercise(
        "Two pages each had the same number of visitors. With $p$ the share of all visitors who "
        r"bought, $$z = \frac{Q_B - Q_A}{\sqrt{p (1 - p) \cdot 2/n}}$$"
        f"One look needs $|z| > 1.96$. This is one of {looks} looks, for which Pocock's limit is "
        f"${fixed(limit)}$. Find $p$, in percent, and $z$.",
        rf"$p = {first + second}/{2 * n} = {fixed(pooled, 4)}$, so "
        rf"$$z = \frac{{{second - first}/{n}}}"
        rf"{{\sqrt{{{fixed(pooled, 4)} \cdot {fixed(1 - pooled, 4)} \cdot 2/{n}}}}} = {fixed(z)}$$"
        f"As the only look, that is {alone}. As one of {looks}, it is {among} to stop.",
        (Blank("p, in percent", Amount(100 * pooled)), Blank("z", Amount(z, slips))),
        (("Page", "A", "B"), ("Visitors", f"{n:,}", f"{n:,}"), ("Sales", str(first), str(second))),
    )
