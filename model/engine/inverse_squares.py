"""A kernel that draws an arm with chance t/(L − x)², where x makes the chances add up to 1."""

from math import fabs, sqrt

from model.engine.block import Block
from model.engine.compiled import compiled, where
from model.engine.hooks import PerArm, PerRun
from model.engine.weights import draw_by_scores

TOLERANCE = 1e-9  # on the sum of the chances
MOST_PASSES = 50


@compiled
def _add_up(b: Block, root_t: float, losses: PerArm, x: PerRun) -> None:
    """With u = √t/(L − x): `score` gets u², `top` Σu², `lead` the largest u, `work` Σu³ and Σu⁴."""
    cubes, fourths = b.work[0], b.work[1]
    for run in range(b.runs):
        b.top[run] = b.lead[run] = cubes[run] = fourths[run] = 0.0
    for arm in range(0, b.arms - 1, 2):  # two arms share a division, which is the slow part
        for run in range(b.runs):
            first, second = losses[arm, run] - x[run], losses[arm + 1, run] - x[run]
            shared = root_t / (first * second)
            u, v = second * shared, first * shared
            p, q = u * u, v * v
            b.score[arm, run], b.score[arm + 1, run] = p, q
            b.top[run] += p + q
            cubes[run] += p * u + q * v
            fourths[run] += p * p + q * q
            larger = where(u > v, u, v)
            b.lead[run] = where(larger > b.lead[run], larger, b.lead[run])
    if b.arms % 2:
        for run in range(b.runs):
            u = root_t / (losses[b.arms - 1, run] - x[run])
            p = b.score[b.arms - 1, run] = u * u
            b.top[run] += p
            cubes[run] += p * u
            fourths[run] += p * p
            b.lead[run] = where(u > b.lead[run], u, b.lead[run])


@compiled
def _improve(b: Block, root_t: float, x: PerRun) -> None:
    """Halley's step on (Σp)^−½ = 1, which is nearly straight in x.

    A run that has settled stays put, so that it plays the same beside any others.
    """
    cubes, fourths = b.work[0], b.work[1]
    for run in range(b.runs):
        total, cube, largest = b.top[run], cubes[run], b.lead[run]
        short_by = 1 - sqrt(total)
        slope = cube * cube + 1.5 * short_by * (fourths[run] * total - cube * cube)
        slope = where(slope > 0.5 * cube * cube, slope, 0.5 * cube * cube)
        rise = short_by * total * cube
        # No step may take the likeliest arm's chance past 1.
        is_held = rise * largest > (1 - largest) * slope
        step = where(is_held, 1 - largest, rise) / where(is_held, largest, slope)
        x[run] += where(fabs(total - 1) > TOLERANCE, root_t * step, 0.0)


@compiled
def draw_by_inverse_squares(b: Block, t: int, losses: PerArm, x: PerRun) -> None:
    """It leaves the chances in `score`. The search for x starts from the last round's."""
    root_t = sqrt(t - (t - 1) % b.delay if b.delay > 1 else t)  # a batch has one set of chances
    if t == 1:
        for run in range(b.runs):
            x[run] = -sqrt(b.arms)
    for _ in range(MOST_PASSES):
        _add_up(b, root_t, losses, x)
        unsettled = 0
        for run in range(b.runs):
            unsettled += fabs(b.top[run] - 1) > TOLERANCE
        if unsettled == 0:
            break
        _improve(b, root_t, x)
    draw_by_scores(b, t)
