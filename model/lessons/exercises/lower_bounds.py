"""Exercises on what no policy can avoid."""

from math import log
from random import Random

import numpy as np

from model.lessons.answers import Amount
from model.lessons.exercises.exercise import Blank, Exercise, Topic, fresh_means, kind, means_text
from model.notation import fixed, short
from model.theory.bounds import lai_robbins_constant
from model.theory.two_worlds import error_bound, relative_entropy

ENTROPY = r"$$d(p, q) = p \ln\frac{p}{q} + (1 - p) \ln\frac{1 - p}{1 - q}$$"


def _entropy(p: float, q: float) -> Amount:
    value = float(relative_entropy(p, q))
    slips = (
        (float(relative_entropy(q, p)), "That is $d(q, p)$. The order matters."),
        (value / log(10), r"That uses $\log_{10}$. The logarithm here is the natural one, $\ln$."),
        (p * log(p / q), "That counts only the wins. The losses are evidence too."),
    )
    return Amount(value, slips)


def _worked(p: float, q: float) -> str:
    terms = (rf"{short(a)} \ln({short(a)}/{short(b)})" for a, b in ((p, q), (1 - p, 1 - q)))
    value = fixed(float(relative_entropy(p, q)), 5)
    return f"$d({short(p)}, {short(q)}) = {' + '.join(terms)} = {value}$"


@kind("two-worlds", "Tell two worlds apart", Topic.LOWER_BOUNDS)
def two_worlds(random: Random) -> Exercise:
    tenths = random.randint(1, 7)
    p, q = tenths / 10, (tenths + random.choice((1, 2))) / 10
    n, risk = random.randint(5, 20), random.choice((0.05, 0.01, 0.001))
    d, floor = float(relative_entropy(p, q)), float(error_bound(n, p, q))
    pulls = log(1 / (2 * risk)) / d
    half = "That leaves out the half."
    return Exercise(
        f"An arm wins with chance $p = {short(p)}$ in one world, and $q = {short(q)}$ in another. "
        "After $n$ pulls, a test names the world. Its two chances of being wrong add up to at "
        rf"least $\frac{{1}}{{2}} e^{{-n d}}$, where {ENTROPY} What is that floor for $n = {n}$? "
        f"At what $n$ has it fallen to {short(risk)}?",
        f"{_worked(p, q)}.\n\n"
        rf"The floor is $\frac{{1}}{{2}} e^{{-{fixed(n * d, 4)}}} = {short(floor)}$."
        "\n\n"
        rf"It is {short(risk)} at $n = \ln({short(1 / (2 * risk))}) / d = {fixed(pulls, 1)}$. "
        "With fewer pulls, no test can be that sure.",
        (
            Blank("d(p, q)", _entropy(p, q)),
            Blank(f"Floor after {n} pulls", Amount(floor, ((2 * floor, half),))),
            Blank("Pulls", Amount(pulls, ((log(1 / risk) / d, half),), tolerance=1)),
        ),
    )


@kind("lai-robbins", "Find the Lai–Robbins constant", Topic.LOWER_BOUNDS)
def lai_robbins(random: Random) -> Exercise:
    means = fresh_means(random, 3)
    best = max(means)
    worse = {arm: mean for arm, mean in enumerate(means, 1) if mean < best}
    entropies = [float(relative_entropy(mean, best)) for mean in worse.values()]
    constant = lai_robbins_constant(np.array(means))
    pairs = zip(worse.values(), entropies, strict=True)
    terms = " + ".join(f"{short(best - mean)}/{fixed(d, 5)}" for mean, d in pairs)
    slips = ((sum(1 / d for d in entropies), "That counts the pulls. Each costs its arm's gap."),)
    return Exercise(
        f"Three arms pay 0 or 1, with {means_text(means)}. In the long run, a policy that does "
        r"well on every bandit pulls each worse arm at least $(\ln T) / d(\mu(a), \mu^*)$ times, "
        rf"where {ENTROPY} So its regret is at least $C \ln T$. Find $C$.",
        "\n\n".join(f"For arm {arm}, {_worked(mean, best)}." for arm, mean in worse.items())
        + f"\n\nEach pull costs its arm's gap, so $C = {terms} = {fixed(constant, 3)}$.",
        (
            *(Blank(f"d for arm {arm}", _entropy(mean, best)) for arm, mean in worse.items()),
            Blank("C", Amount(constant, slips)),
        ),
    )
