"""Each answer is worked out again here, from what the student is shown."""

import re
from math import exp, log, sqrt

import numpy as np
import pytest

from tests.model.lessons.test_exercises import make, number_after, values


def made(kind):
    return [make(kind, seed) for seed in range(12)]


def rows(exercise):
    return np.array([[float(cell) for cell in row[1:]] for row in exercise.table[1:]])


def test_the_leader_is_the_arm_with_the_higher_total_so_far():
    for exercise in made("leader"):
        pays = rows(exercise)
        earned = sum(pays[pays[:, :t].sum(axis=1).argmax(), t] for t in range(7))
        assert values(exercise) == pytest.approx([earned, pays.sum(axis=1).max() - earned])


def test_exp4_charges_each_expert_in_proportion_to_its_advice():
    for exercise in made("exp4"):
        advice, eta = rows(exercise)[0], number_after(r"\\eta = ", exercise)
        weights = np.exp(-eta * advice * (1 - number_after("r = ", exercise)) / advice.mean())
        assert values(exercise) == pytest.approx([advice.mean(), weights[0], weights[-1]])


def test_the_tsallis_chances_that_are_given_add_up_to_one():
    for exercise in made("tsallis"):
        [losses], x = rows(exercise), int(re.search(r"\$x = (-?\d)", exercise.prompt)[1])
        chances = number_after("t = ", exercise) / (losses - x) ** 2
        arm, reward = int(number_after("draws arm ", exercise)) - 1, number_after("r = ", exercise)
        assert chances.sum() == pytest.approx(1)
        new = losses[arm] + (1 - reward) / chances[arm]
        assert values(exercise) == pytest.approx([chances[arm], new])


def test_an_optimist_pulls_the_worse_arm_until_its_estimate_has_sunk():
    for exercise in made("optimistic-start"):
        pays = [number_after(f"{arm} always pays ", exercise) for arm in (1, 2)]
        q, counts = [number_after("Q = ", exercise)] * 2, [0, 0]
        for _ in range(5):
            arm = q.index(max(q))
            q[arm], counts[arm] = (q[arm] + pays[arm]) / 2, counts[arm] + 1
        assert values(exercise) == pytest.approx([*q, counts[pays.index(min(pays))]])


def test_the_gradient_takes_from_the_others_what_it_gives_the_pulled_arm():
    for exercise in made("gradient"):
        patterns = "has ", r"\\alpha = ", "r = ", r"\\bar\{r\} = "
        arms, step, reward, baseline = (number_after(each, exercise) for each in patterns)
        other = -step * (reward - baseline) / arms
        own = -other * (arms - 1)
        chance = exp(own) / (exp(own) + (arms - 1) * exp(other))
        assert values(exercise) == pytest.approx([own, other, chance])


def test_the_best_epsilon_of_the_study_is_the_lowest_point_of_its_curve():
    grid = np.arange(1, 1001) / 1000
    for exercise in made("study"):
        patterns = r"\\Delta = ", "T = ", r"costs \$", r"\\varepsilon = "
        gap, rounds, tries, asked = (number_after(each, exercise) for each in patterns)
        best = [grid[(tries / grid + grid * t / 2).argmin()] for t in (rounds, 4 * rounds)]
        regret = gap * (tries / asked + asked * rounds / 2)
        assert values(exercise) == pytest.approx([regret, *best])


def test_three_bounds_follow_their_formulas():
    for exercise in made("better-bounds"):
        t, k, wins, n = (number_after(each, exercise) for each in ("t = ", "k = ", "won ", "n = "))
        q, level = wins / n, log(t) / n
        bonuses = sqrt(level), sqrt(2 * q * (1 - q) * level) + 3 * level, sqrt(log(t / k / n) / n)
        assert values(exercise) == pytest.approx([q + bonus for bonus in bonuses])
