"""What the parts share."""

import time
from collections.abc import Callable, Mapping
from statistics import median

from model.engine.simulator import compile_one
from model.engine.warmup import everything

Figures = dict[str, float | dict[str, float | None]]


def seconds(job: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    job()
    return clock() - start


def in_turns(
    jobs: Mapping[str, Callable[[], object]],
    turns: int = 5,
    clock: Callable[[], float] = time.process_time,
) -> dict[str, float]:
    """Median seconds after a warm-up. The jobs take turns, so that a busy spell hits them alike."""
    times = [{name: seconds(job, clock) for name, job in jobs.items()} for _ in range(turns + 1)]
    return {name: median(turn[name] for turn in times[1:]) for name in jobs}


def compile_everything() -> None:
    for function in everything():
        compile_one(function)
