"""Functions that compiled code needs and the maths library lacks.

A call to the library's `log` or `exp` stops a loop from vectorising. The versions here are plain
arithmetic, good to a few units in the last place.
"""

from math import erfc, exp, inf, lgamma, log, log1p, pi, sqrt

import numpy as np

from model.engine.compiled import compiled, compiled_apart, where

LN2_HIGH = 0.6931471803691238  # ln 2 in two parts, so that a multiple of the first is exact
LN2_LOW = 1.9082149292705877e-10
ROUNDER = 1.5 * 2.0**52  # adding it leaves the nearest whole number in the low bits
ROOT_HALF = np.float64(sqrt(0.5)).view(np.uint64)
ONE = np.float64(1).view(np.uint64)
TWO_TO_52 = np.float64(2.0**52).view(np.uint64)
MANTISSA = np.uint64(2**52 - 1)
MANTISSA_BITS = np.uint64(52)


@compiled
def as_float(bits: np.uint64) -> float:
    return np.uint64(bits).view(np.float64)


@compiled
def as_bits(x: float) -> np.uint64:
    return np.float64(x).view(np.uint64)


@compiled
def quick_log(x: float) -> float:
    """ln x for a positive, normal x: x = 2ᵉ·m with m near 1, and ln m = 2·artanh((m−1)/(m+1))."""
    bits = as_bits(x) + (ONE - ROOT_HALF)
    e = as_float((bits >> MANTISSA_BITS) | TWO_TO_52) - (2.0**52 + 1023)
    m = as_float((bits & MANTISSA) + ROOT_HALF)
    s = (m - 1) / (m + 1)
    z = s * s
    zz = z * z
    even = 2 / 3 + zz * (2 / 7 + zz * (2 / 11 + zz * (2 / 15 + zz * (2 / 19))))
    odd = 2 / 5 + zz * (2 / 9 + zz * (2 / 13 + zz * (2 / 17)))
    return e * LN2_HIGH + (2 * s + (s * z * (even + z * odd) + e * LN2_LOW))


@compiled
def quick_exp(x: float) -> float:
    """eˣ = 2ᵉ·eʳ with r small. It is 0 below −700, and stops growing at 700."""
    held = where(x > 700, 700.0, x)
    shifted = held * (1 / log(2)) + ROUNDER
    e = shifted - ROUNDER
    r = held - e * LN2_HIGH - e * LN2_LOW
    z = r * r
    even = 1 / 2 + z * (
        1 / 24 + z * (1 / 720 + z * (1 / 40320 + z * (1 / 3628800 + z / 479001600)))
    )
    odd = 1 / 6 + z * (1 / 120 + z * (1 / 5040 + z * (1 / 362880 + z * (1 / 39916800))))
    power = as_float((as_bits(shifted) << MANTISSA_BITS) + ONE)
    return where(x < -700, 0.0, power * (1 + (r + z * (even + r * odd))))


@compiled_apart
def normal_quantile(tail: float) -> float:
    """The z that a standard normal exceeds with probability `tail`."""
    if tail >= 1:
        return -inf
    smaller = min(tail, 1 - tail)
    z = sqrt(-2 * log(2 * smaller))
    for _ in range(6):  # Newton's method on the logarithm of the tail, which is concave
        beyond = erfc(z / sqrt(2)) / 2
        z += log(beyond / smaller) * beyond * sqrt(2 * pi) * exp(z * z / 2)
    return z if tail <= 0.5 else -z


@compiled_apart
def _beta_fraction(a: float, b: float, x: float) -> float:
    """The continued fraction in the incomplete beta function (DLMF 8.17.22), summed forwards."""
    older_top, older_bottom, top = 0.0, 1.0, 1.0
    for m in range(100_000):
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        middle_top, middle_bottom = top + odd * older_top, 1 + odd * older_bottom
        scale = 1 / (middle_bottom + even)
        newest = (middle_top + even * top) * scale
        older_top, older_bottom = middle_top * scale, middle_bottom * scale
        if abs(newest - top) <= 1e-12 * abs(newest):
            return newest
        top = newest
    return top


@compiled_apart
def beta_quantile(a: float, b: float, tail: float, z: float) -> float:
    """The x that Beta(a, b) exceeds with probability `tail`. `z` is the normal's, to start from."""
    if tail >= 1:
        return 0.0
    log_beta = lgamma(a) + lgamma(b) - lgamma(a + b)
    # The log-odds y have a log-concave density, so Newton's method on ln P(Y > y) converges.
    y = log(a / b) + z * sqrt(1 / (a + 0.5) + 1 / (b + 0.5))
    for _ in range(60):
        log_x, log_rest = -log1p(exp(-y)), -log1p(exp(y))
        x = exp(log_x)
        log_density = a * log_x + b * log_rest - log_beta
        if x > (a + 1) / (a + b + 2):
            log_beyond = log_density + log(_beta_fraction(b, a, exp(log_rest)) / b)
        else:
            log_beyond = log1p(-exp(log_density) * _beta_fraction(a, b, x) / a)
        step = (log_beyond - log(tail)) * exp(log_beyond - log_density)
        y += min(step, 20.0)
        if abs(step) < 1e-6:  # what remains is of the order of its square
            break
    return 1 / (1 + exp(-y))


@compiled
def beta_quantile_bracket(a: float, b: float, z: float) -> tuple[float, float]:
    """Bounds on the log-odds of `beta_quantile`, in plain arithmetic, for z ≥ 0.

    The middle is the Cornish–Fisher series, to the fifth cumulant. Log-odds are the difference of
    two log-gamma variables, so each cumulant is a short series in 1/(shape − ½). The margin is
    about twice the largest error over all shapes and levels, as a test checks. A shape below 2 is
    raised to 2, which moves the quantile one way and so leaves a bound on only one side.
    """
    has_low, has_high = a >= 2, b >= 2
    a, b = where(has_low, a, 2.0), where(has_high, b, 2.0)
    p, q, zz = 1 / (a - 0.5), 1 / (b - 0.5), z * z
    squares, cubes = q * q - p * p, p * p * p + q * q * q
    fourths = squares * (p * p + q * q)
    variance = p + q - cubes * (1 / 12)
    spread, per_variance = sqrt(variance), 1 / variance
    # The third, fourth and fifth cumulants, over the variance to the power 1, 2 and 2.
    third = (squares - fourths / 4) * per_variance
    fourth, fifth = 2 * cubes * per_variance**2, 6 * fourths * per_variance**2
    skewed = third * third * per_variance
    middle = (
        quick_log(q * (a - 0.5))
        - squares * (1 / 24)
        + spread * (z + fourth * (z * (zz - 3) / 24) - skewed * (z * (2 * zz - 5) / 36))
        + third * ((zz - 1) / 6 - fourth * ((zz * zz - 5 * zz + 2) / 24))
        + third * skewed * ((12 * zz * zz - 53 * zz + 17) / 324)
        + fifth * ((zz * zz - 6 * zz + 3) / 120)
    )
    small = where(p > q, p, q)
    rough = 0.08 + 0.03 * z * zz + (0.3 + 0.02 * z * zz * zz) * small * small
    margin = rough * small * small * sqrt(small) + 1e-7
    return where(has_low, middle - margin, -inf), where(has_high, middle + margin, inf)
