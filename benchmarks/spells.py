"""How long a piece of work holds the window up."""

import time
from collections.abc import Callable
from typing import NamedTuple

from benchmarks.timing import seconds


class Spell(NamedTuple):
    """In milliseconds."""

    wall: float
    cpu: float  # of the window's thread, which a busy machine disturbs far less


def spell(job: Callable[[], object]) -> Spell:
    start = time.thread_time()
    wall = seconds(job, time.perf_counter)
    return Spell(1000 * wall, 1000 * (time.thread_time() - start))
