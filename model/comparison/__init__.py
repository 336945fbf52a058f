"""Many runs of every policy, on several threads, with progress and cancellation.

The runs are cut into batches by the scenario alone, and batches are merged in order, so no digit
of a result depends on the number of threads.
"""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from model.arrays import Counts, Floats
from model.bandits.contract import Benchmark
from model.comparison import risks
from model.comparison.results import Answers, Result
from model.engine.block import busy_bytes
from model.engine.lanes import LANES
from model.errors import Cancelled, InputError
from model.notation import counted, duration, listed
from model.scenario import Scenario
from model.scenario.oddities import best_arms
from model.simulation import finals, layout
from model.simulation.plain.simulator import ClassSimulator, simulator_for
from model.simulation.simulator import adversary_of, summariser
from model.simulation.thinning import graded

WHOLE_CURVE = 10_000  # rounds kept before a curve is thinned
SAMPLE_BYTES = 48_000_000  # for the quantiles of all policies together
BATCH_WORK = 30_000_000  # rounds × runs × (arms + 8): a few milliseconds
MANY_SLOTS = 8  # with so much to read for each arm, the fastest cache matters more than width
NO_MEANS = "this bandit has no true means, so there are no runs to compare: only its history."


def default_threads() -> int:
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    return len(cores) if cores else os.cpu_count() or 1


def automatic(scenario: Scenario) -> list[int]:
    """The places of the policies that can play many runs: all but a human."""
    return [index for index, spec in enumerate(scenario.policies) if not spec.policy.human]


def notes(scenario: Scenario) -> list[str]:
    """What a reader of the results must be told."""
    pairs = list(zip(scenario.policies, scenario.labels, strict=True))
    humans = [f"“{label}”" for spec, label in pairs if spec.policy.human]
    fixed = [label for spec, label in pairs if spec.pulls and not spec.policy.human]
    found = []
    if humans:
        verb = "are" if len(humans) > 1 else "is"
        found.append(f"{listed(humans)} {verb} left out: a person cannot play every run.")
    if fixed:
        found.append(f"The fixed pulls of {listed(fixed)} hold in every run.")
    if scenario.history and scenario.machines.known:
        given = counted(len(scenario.history), "round")
        found.append(f"Every run starts with the history's {given}.")
    return found


class Job:
    """Shared by whoever waits and whoever works: how far it has come, and whether to stop."""

    def __init__(self, threads: int | None = None) -> None:
        self.threads = threads or default_threads()
        self.cancelled = False
        self.total = 0  # pulls
        self._done = 0
        self._began: float | None = None
        self._controls: dict[int, Counts] = {}
        self._lock = threading.Lock()

    @property
    def progress(self) -> float:
        with self._lock:
            under_way = sum(int(each[layout.PULLS_DONE]) for each in self._controls.values())
            return (self._done + under_way) / self.total if self.total else 0.0

    def begin(self) -> None:
        """Start the clock, once nothing is left to compile."""
        self._began = self._began or time.monotonic()

    def describe(self) -> str:
        share = self.progress
        if self._began is None:
            return "Preparing the engine…"
        spent = time.monotonic() - self._began
        if share == 0 or spent < 0.3:
            return f"{share:.0%}"
        return f"{share:.0%}, about {duration(spent * (1 - share) / share)} left"

    def cancel(self) -> None:
        """Takes effect within one round."""
        with self._lock:
            self.cancelled = True
            for control in self._controls.values():
                control[layout.CANCELLED] = 1

    def attend(self, work: Callable[[Counts], int | None]) -> int | None:
        control = np.zeros(16, np.int64)  # a cache line to itself
        with self._lock:
            control[layout.CANCELLED] = self.cancelled
            self._controls[id(control)] = control
        outcome = work(control)
        with self._lock:
            self._done += int(self._controls.pop(id(control))[layout.PULLS_DONE])
        if self.cancelled:
            raise Cancelled
        return outcome


@dataclass(frozen=True)
class _Batch:
    runs: int
    sums: Floats
    by_arm: Floats


class _Ledger:
    """One policy's statistics, as they grow."""

    def __init__(self, scenario: Scenario, index: int, marks: Counts, last: int | None) -> None:
        self.scenario, self.index, self.marks = scenario, index, marks
        self.t, self.sample_t = marks[:, 0].copy(), marks[marks[:, 1] >= 0, 0]
        self.simulator = simulator_for(scenario, scenario.as_played(scenario.policies[index]))
        self.samples = np.empty((len(self.sample_t), scenario.runs), np.float32)
        self.finals = np.zeros((finals.ROWS, scenario.runs))
        self.counted = min(last or scenario.rounds, scenario.rounds)  # towards the reward
        self.runs = 0
        self.mean, self.squares, self.reward, self.hits = np.zeros((4, len(marks)))
        self.by_arm = np.zeros((4, scenario.machines.arms))
        # Wide enough to vectorise, and narrow enough to stay in the cache.
        sizes = self.simulator.spec.block_sizes(scenario.setting, 1)
        per_run = busy_bytes(sizes)
        is_light = per_run < 4000 and sizes["slots"] < MANY_SLOTS
        self.width = 4 * LANES if is_light else LANES if per_run < 2e6 else 4
        self.work = scenario.rounds * (scenario.machines.arms + 8)  # of one run
        if self.simulator.spec.policy.can_be_sure:  # weighing evidence is dear
            self.work *= 8
        self.batch = self.width * max(1, BATCH_WORK // (self.work * self.width))
        if isinstance(self.simulator, ClassSimulator):
            self.width, self.batch = 1, self.simulator.runs_in_a_batch

    def play(self, job: Job, first: int) -> _Batch:
        if job.cancelled:
            raise Cancelled
        simulator, end = self.simulator, min(first + self.batch, self.scenario.runs)
        block = simulator.block(self.width)
        sums, by_arm = np.zeros((len(self.t), 5)), np.zeros_like(self.by_arm)
        inputs = (block.header(), block.memory, simulator.plan, simulator.fixed, first, end)
        skipped, early_pulls = (
            self.scenario.rounds - self.counted,
            np.zeros((block.arms, self.width)),
        )
        outputs = (self.marks, sums, self.samples, self.finals, early_pulls, by_arm)
        if isinstance(simulator, ClassSimulator):
            job.attend(lambda control: simulator.summarise(control, first, end, skipped, *outputs))
        elif t := job.attend(lambda control: summariser()(*inputs, skipped, *outputs, control)):
            # After an exception, this is the block's first run.
            run = min(int(block.fault[3] + block.fault[2]), end - 1)
            raise simulator.error(run, t, min(self.width, end - run))
        return _Batch(end - first, sums, by_arm)

    def merge(self, batch: _Batch) -> None:
        """Chan, Golub and LeVeque's update of a mean and a sum of squared deviations."""
        pivot, excess, squares, reward, hits = batch.sums.T
        shift = pivot + excess / batch.runs - self.mean
        runs = self.runs + batch.runs
        within = np.maximum(squares - excess**2 / batch.runs, 0)
        self.squares = self.squares + within + shift**2 * (self.runs * batch.runs / runs)
        self.mean = self.mean + shift * (batch.runs / runs)
        self.reward, self.hits = self.reward + reward, self.hits + hits
        self.by_arm = self.by_arm + batch.by_arm
        self.runs = runs

    def _answers(self, ends: Floats) -> Answers:
        stop, arm, sure, wrong = ends[finals.STOP : finals.WRONG + 1]
        tests = self.scenario.policies[self.index].policy.can_be_sure or bool(sure.any())
        can_err = best_arms(self.scenario) < self.scenario.machines.arms
        return Answers(stop, arm, sure, wrong, tests, can_err)

    def result(self) -> Result:
        scenario, runs = self.scenario, self.runs
        ends = self.finals[:, :runs]
        constant = scenario.machines.benchmark is Benchmark.BEST_ARM
        return Result(
            index=self.index,
            label=scenario.labels[self.index],
            kind=scenario.policies[self.index].kind,
            t=self.t,
            regret_mean=self.mean,
            regret_sd=np.sqrt(self.squares / max(1, runs - 1)),
            reward_mean=self.reward / runs,
            best_arm_share=self.hits / runs,
            regret_by_run=ends[finals.REGRET],
            reward_by_run=ends[finals.REWARD] / self.counted,
            stuck_by_run=risks.stuck(scenario, ends, self.counted),
            pulls_mean=self.by_arm[0] / runs,
            regret_by_arm=self.by_arm[1] / runs if constant else None,
            bias_by_arm=self.by_arm[3] / np.maximum(self.by_arm[2], 1) if constant else None,
            sample_t=self.sample_t,
            samples=self.samples[:, :runs],  # type: ignore[arg-type]
            answers=self._answers(ends) if scenario.identifies else None,
            stake=risks.stake(scenario, ends),
            certain=risks.is_certain(scenario, scenario.policies[self.index]),
            sees_all=scenario.policies[self.index].policy.sees_all,
        )


@lru_cache(maxsize=4)
def _marks(rounds: int, curves: bool, samples: int) -> Counts:
    """A row for each round to take statistics in: the round, and its place in the samples or −1.

    The samples are for the quantiles, and are spread to suit a linear and a logarithmic axis.
    """
    t = graded(rounds, WHOLE_CURVE, 500) if curves else np.array([rounds])
    wanted = np.concatenate(
        [np.geomspace(1, rounds, samples // 3), np.linspace(1, rounds, samples * 2 // 3)]
    )
    sampled = np.unique(np.searchsorted(t, np.minimum(wanted.round(), rounds)))
    marks = np.column_stack([t, np.full(len(t), -1)])
    marks[sampled, 1] = np.arange(len(sampled))
    return marks


def pulls_in(scenario: Scenario) -> int:
    return scenario.rounds * scenario.runs * len(automatic(scenario))


def stream(
    scenario: Scenario,
    job: Job,
    curves: bool = True,
    every: float | None = 0.1,
    known: Sequence[Result] = (),
    only: Sequence[int] = (),
    last: int | None = None,
) -> Iterator[list[Result]]:
    """Yield the results so far about `every` so many seconds, and last of all the whole.

    A list is empty until every policy has some runs. The `known` results are not played again.
    `only` gives the places of the policies to play, where that is not all of them.
    With `last`, each run's reward is the average of only that many rounds at its end.
    Raises Cancelled if the job is.
    """
    if not scenario.machines.known:
        raise InputError(NO_MEANS)
    places = only or automatic(scenario)
    if not places:
        raise InputError("there is nothing to compare. Add a policy that plays by itself.")
    job.total = job.total or pulls_in(scenario)
    for _ in adversary_of(scenario).preparing() if scenario.target else ():
        if job.cancelled:
            raise Cancelled
    rows = min(150, max(12, SAMPLE_BYTES // (4 * scenario.runs * len(places))))
    ledgers = [
        _Ledger(scenario, index, _marks(scenario.rounds, curves, rows), last)
        for index in places
        if index not in (r.index for r in known)
    ]

    def so_far() -> list[Result]:
        return sorted([*known, *(ledger.result() for ledger in ledgers)], key=lambda r: r.index)

    summariser()
    batches = [(first, each) for each in ledgers for first in range(0, scenario.runs, each.batch)]
    waiting = deque(sorted(batches, key=lambda batch: batch[0]))
    under_way: deque[tuple[_Ledger, Future[_Batch]]] = deque()
    shown = time.monotonic()
    job.begin()
    if every is None and len(batches) == 1 and ledgers[0].work * scenario.runs <= BATCH_WORK:
        ledgers[0].merge(ledgers[0].play(job, 0))  # too brief to repay starting a thread
        yield so_far()
        return
    with ThreadPoolExecutor(job.threads, "compare") as pool:
        try:
            while waiting or under_way:
                while waiting and len(under_way) < 4 * job.threads + 12:
                    first, ledger = waiting.popleft()
                    under_way.append((ledger, pool.submit(ledger.play, job, first)))
                if wait([under_way[0][1]], 0.1).done:
                    ledger, future = under_way.popleft()
                    ledger.merge(future.result())
                if every and time.monotonic() > shown + every and (waiting or under_way):
                    ready = all(ledger.runs for ledger in ledgers)
                    yield so_far() if ready else []
                    shown = time.monotonic()
        except BaseException:
            job.cancel()
            raise
    yield so_far()


def compare(scenario: Scenario, threads: int | None = None, curves: bool = True) -> list[Result]:
    return deque(stream(scenario, Job(threads), curves, every=None), maxlen=1)[0]
