"""Several runs worked on as one, for a kernel whose sums should stay in the processor's registers.

A kernel is written for one run, as in `b.state[slot, arm, run]`, with arithmetic, comparisons,
`abs`, `where` and the functions here. In machine code, `in_lanes` also passes it several
neighbouring runs in the place of `run`, and each expression is then that many numbers. The
arithmetic is the same, to the last bit. `simulation/numba_lanes.py` is the compiler's side.
"""

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats
from model.engine.block import Block
from model.engine.compiled import compiled, where
from model.engine.hooks import Arguments, Rule

LANES = 32
VECTOR = 8  # the runs that a plain loop takes at once, on the widest processors
FEW_ARMS = 10  # up to here, reading every arm side by side beats fetching one for each run

Lanes = int  # one run, or several


def whole_lanes(runs: int, count: int) -> int:
    """Compiled, `runs` rounded down to a multiple of `count`. Plain Python takes each alone."""
    return 0


def lanes_from(first: int, count: int) -> Lanes:
    return first


def each_of(run: Lanes) -> range:
    return range(run, run + 1)


def marks_of(condition: bool) -> int:
    """A bit for each lane, which is set where the condition holds."""
    return int(condition)


def lowest_marked(run: Lanes, marks: int) -> int:
    """The first run whose bit is set."""
    return run


def pair_at(table: Floats, bits: NDArray[np.uint64], run: Lanes) -> tuple[float, float]:
    """The entry that the lowest byte of bits[run] names, and the next one."""
    place = int(bits[run]) & 255
    return table[place], table[place + 1]


@compiled
def padded(runs: int) -> int:
    """Rounded up where that nearly fills the lanes, since runs left over are played one by one."""
    for step in (LANES, VECTOR):
        if 2 * (runs % step) > step:
            return runs + step - runs % step
    return runs


@compiled
def first_in_lanes(b: Block, count: int, kernel: Rule, arguments: Arguments) -> None:
    """Call kernel(b, run, *arguments) so as to cover each of the first `count` runs once."""
    wide, narrow = whole_lanes(count, LANES), whole_lanes(count, VECTOR)
    for first in range(0, wide, LANES):
        kernel(b, lanes_from(first, LANES), *arguments)
    for first in range(wide, narrow, VECTOR):
        kernel(b, lanes_from(first, VECTOR), *arguments)
    for run in range(narrow, count):
        kernel(b, run, *arguments)


@compiled
def in_lanes(b: Block, kernel: Rule, arguments: Arguments) -> None:
    first_in_lanes(b, b.runs, kernel, arguments)


@compiled
def _one_by_one(b: Block, run: Lanes) -> bool:
    return len(each_of(run)) == 1 or b.arms > FEW_ARMS


@compiled
def of_pulled(b: Block, run: Lanes, pulled: int, one: Floats, two: Floats) -> tuple[float, float]:
    """Each table's [pulled, run], for pulled = b.arm[run]. It may overwrite `top` and `lead`."""
    if _one_by_one(b, run):
        for each in each_of(run):
            b.top[each], b.lead[each] = one[b.arm[each], each], two[b.arm[each], each]
        return b.top[run], b.lead[run]
    first, second = one[0, run], two[0, run]
    for arm in range(1, b.arms):
        first = where(pulled == arm, one[arm, run], first)
        second = where(pulled == arm, two[arm, run], second)
    return first, second


@compiled
def set_pulled(b: Block, run: Lanes, pulled: int, table: Floats, value: float) -> None:
    """table[pulled, run] = value, for pulled = b.arm[run]. It may overwrite `lead`."""
    if _one_by_one(b, run):
        b.lead[run] = value
        for each in each_of(run):
            table[b.arm[each], each] = b.lead[each]
        return
    for arm in range(b.arms):
        table[arm, run] = where(pulled == arm, value, table[arm, run])
