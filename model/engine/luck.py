"""Addressed luck: every random number is a pure function of where it is needed.

A run has a key for its rewards and one for each kind of policy. The number for round t and arm a
is position t·STRIDE + a of the SplitMix64 sequence (Steele, Lea and Flood, 2014) that starts at
the key. So all policies meet the same luck, and going back changes nothing.
"""

import zlib
from math import erfc, exp, fabs, log, pi, sqrt

import numpy as np

from model.arrays import Floats
from model.engine.block import Block
from model.engine.compiled import compiled, compiled_apart, where
from model.engine.lanes import Lanes, in_lanes, lowest_marked, marks_of, pair_at
from model.engine.maths import ONE, as_float

GOLDEN = np.uint64(0x9E3779B97F4A7C15)
STRIDE = 10_007  # more than the most arms
REWARDS = 0  # the stream of the bandit; a policy's is `stream_of` its kind
TIE_COIN, DRAW_COIN = range(2)  # a policy's coins in one round
# Combined with a key by exclusive or, these give it further sequences.
SECOND = np.uint64(0xD1B54A32D192ED03)
THIRD = np.uint64(0x8CB92BA72F3D8DD7)


def stream_of(kind: str) -> int:
    return 1 + zlib.crc32(kind.encode())


@compiled
def mix(z: np.uint64) -> np.uint64:
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@compiled
def again(bits: np.uint64) -> np.uint64:
    """Fresh bits that follow from these, for a method that needs several numbers."""
    return mix(bits + GOLDEN)


@compiled
def run_key(seed: int, stream: int, run: int) -> np.uint64:
    key = mix(again(np.uint64(seed)) + np.uint64(stream) * GOLDEN)
    return mix(key + np.uint64(run) * GOLDEN)


@compiled
def bits_at(key: np.uint64, t: int, arm: int) -> np.uint64:
    return mix(key + np.uint64(t * STRIDE) * GOLDEN + np.uint64(arm) * GOLDEN)


@compiled
def uniform(bits: np.uint64) -> float:
    """In [0, 1), from the top 52 bits."""
    return as_float((bits >> np.uint64(12)) | ONE) - 1


def _ziggurat(layers: int = 256, tail: float = 3.6541528853610088) -> tuple[Floats, Floats]:
    """Right-hand edges of equal-area layers under exp(−x²/2), and the curve's height at each."""
    area = tail * exp(-(tail**2) / 2) + sqrt(pi / 2) * erfc(tail / sqrt(2))
    edges = [area / exp(-(tail**2) / 2), tail]
    while len(edges) < layers:
        edges.append(sqrt(-2 * log(area / edges[-1] + exp(-(edges[-1] ** 2) / 2))))
    edges.append(0.0)
    return np.array(edges), np.array([exp(-x * x / 2) for x in edges])


EDGES, HEIGHTS = _ziggurat()


@compiled
def _point(bits: np.uint64) -> tuple[int, float]:
    layer = np.int64(bits & np.uint64(255))
    return layer, np.int64(bits) * 2.0**-63 * EDGES[layer]  # type: ignore[return-value]


@compiled
def _is_under_curve(layer: int, x: float, height: float) -> bool:
    """height < exp(−x²/2). From the layer's corner, a short series nearly always settles it."""
    d = (EDGES[layer] ** 2 - x * x) / 2  # between 0 and 0.73, so the rest of eᵈ is under d³/4
    excess = height - HEIGHTS[layer] * (1 + d + d * d / 2)
    if abs(excess) > HEIGHTS[layer] * (d * d * d / 4 + 1e-12):
        return bool(excess < 0)
    return height < exp(-x * x / 2)


@compiled_apart
def _normal_at_edge(bits: np.uint64) -> float:
    while True:
        layer, x = _point(bits)
        if fabs(x) < EDGES[layer + 1]:
            return x
        bits = mix(bits ^ SECOND)
        if layer == 0:
            while True:
                beyond = -log(1 - uniform(bits)) / EDGES[1]
                bits = again(bits)
                if -2 * log(1 - uniform(bits)) > beyond * beyond:
                    return float(EDGES[1] + beyond if x > 0 else -EDGES[1] - beyond)
                bits = again(bits)
        height = HEIGHTS[layer] + uniform(bits) * (HEIGHTS[layer + 1] - HEIGHTS[layer])
        if _is_under_curve(layer, x, height):
            return x
        bits = again(bits)


@compiled
def normal(bits: np.uint64) -> float:
    """A standard normal, by the ziggurat method (Marsaglia and Tsang, 2000)."""
    layer, x = _point(bits)
    return x if fabs(x) < EDGES[layer + 1] else _normal_at_edge(bits)


@compiled
def _normals(b: Block, run: Lanes, into: Floats) -> None:
    edge, next_edge = pair_at(EDGES, b.bits, run)
    x = into[run] = b.bits.view(np.int64)[run] * 2.0**-63 * edge
    at_edge = marks_of(abs(x) >= next_edge)
    while at_edge:
        each = lowest_marked(run, at_edge)
        into[each] = _normal_at_edge(b.bits[each])
        at_edge &= at_edge - 1


@compiled
def fill_normals(b: Block, into: Floats) -> None:
    """`normal` of each run's `bits`."""
    in_lanes(b, _normals, (into,))


@compiled
def gamma_trial(shape: float, z: float, u: float) -> float:
    """Marsaglia and Tsang's Gamma(shape ≥ 1) from a normal and a uniform, or −1 if in doubt.

    It accepts by a lower bound on their test that needs no logarithm, and so vectorises.
    """
    d = shape - 1 / 3
    y = z / sqrt(9 * d)
    sure = (1 - u) * where(y < 0, 1 + y, 1.0) > 0.75 * d * (y * y) * (y * y)
    return where(sure & (shape >= 1), d * (1 + y) * (1 + y) * (1 + y), -1.0)


@compiled_apart
def gamma(bits: np.uint64, shape: float) -> float:
    """Gamma(shape). Its first trial is `gamma_trial` of normal(bits) and uniform(again(bits))."""
    factor = 1.0
    if shape < 1:
        factor = (1 - uniform(mix(bits ^ THIRD))) ** (1 / shape)
        shape += 1
    d = shape - 1 / 3
    while True:
        z = normal(bits)
        bits = again(bits)
        u = uniform(bits)
        sample = gamma_trial(shape, z, u)
        if sample >= 0:
            return factor * sample
        root = 1 + z / sqrt(9 * d)
        v = root * root * root
        if v > 0 and u < exp(z * z / 2 + d * (1 - v + log(v))):
            return factor * d * v
        bits = again(bits)


@compiled
def beta(bits: np.uint64, a: float, b: float) -> float:
    wins = gamma(bits, a)
    return wins / (wins + gamma(mix(bits + THIRD), b))
