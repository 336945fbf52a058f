"""What the parts share."""

import multiprocessing
import time
from collections.abc import Callable, Mapping
from statistics import median

from model.simulation.simulator import compile_one
from model.simulation.warmup import everything

Figures = dict[str, float | dict[str, float | None]]


def seconds(job: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    job()
    return clock() - start


def _once_quiet(job: Callable[[], object], clock: Callable[[], float]) -> float:
    """JAX's threads work on for some 10 ms after it returns, which would count for the next job."""
    for _ in range(50):
        if seconds(lambda: time.sleep(0.005)) < 0.0005:
            break
    return seconds(job, clock)


def in_turns(
    jobs: Mapping[str, Callable[[], object]],
    turns: int = 5,
    clock: Callable[[], float] = time.process_time,
) -> dict[str, float]:
    """Median seconds after a warm-up. The jobs take turns, so that a busy spell hits them alike."""
    times = [
        {name: _once_quiet(job, clock) for name, job in jobs.items()} for _ in range(turns + 1)
    ]
    return {name: median(turn[name] for turn in times[1:]) for name in jobs}


def _load_everything() -> None:
    for function in everything():
        compile_one(function)


def compile_everything() -> None:
    """In another process first, as the app does, so that the compiler's memory is not counted."""
    process = multiprocessing.get_context("spawn").Process(target=_load_everything)
    process.start()
    process.join()
    _load_everything()
