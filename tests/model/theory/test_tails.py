from math import comb, log, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.theory import tails


def test_the_lectures_example():
    assert tails.exact_tail(100, 0.5, 10) == pytest.approx(0.05689, abs=5e-6)
    assert tails.chernoff(100, 10) == pytest.approx(0.27067, abs=5e-6)


@pytest.mark.parametrize("p", [0, 0.3, 1])
def test_the_chances_are_binomial(p):
    assert tails.binomial(9, p) == pytest.approx(
        [comb(9, wins) * p**wins * (1 - p) ** (9 - wins) for wins in range(10)]
    )


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.integers(1, 400), st.floats(0, 1), st.floats(1e-4, 1))
def test_no_interval_misses_more_often_than_it_promises(n, p, delta):
    away = n * tails.chernoff_radius(n, delta)
    assert tails.chernoff(n, away) == pytest.approx(delta)
    assert tails.exact_tail(n, p, away) <= delta
    assert tails.exact_tail(n, p, n * tails.sub_gaussian_radius(n, delta)) <= 2 * delta**4


def test_the_slides_delta_gives_ucbs_radius():
    assert tails.chernoff_radius(9, 2 / 100**2) == pytest.approx(sqrt(log(100) / 9))
    assert tails.ucb_radius(9, 100) == pytest.approx(sqrt(log(100) / 9))


def test_at_the_threshold_two_radii_fill_the_gap():
    assert 2 * tails.ucb_radius(tails.pull_threshold(10_000, 0.3), 10_000) == pytest.approx(0.3)


def test_samples_follow_their_distributions():
    wins = tails.sample_wins(40, 0.3, 50_000, 1)
    assert (wins.mean(), wins.var()) == pytest.approx((12, 8.4), rel=0.02)
    credits = tails.importance_weighted(0.25, 0.6, 100_000, 1)
    assert np.unique(credits) == pytest.approx([0, 2.4])
    assert credits.mean() == pytest.approx(0.6, rel=0.02)
