"""Keep many-run results in step with the scenario."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from PySide6.QtCore import QObject, QTimer, Signal

from gui.compare.cloud import DotImage
from gui.compare.outcome import Outcome, Swept
from gui.widgets.background import Background
from model import comparison
from model.comparison import sweep
from model.comparison.results import Result
from model.scenario import Scenario
from model.scenario.specs import Sweep
from model.simulation.warmup import Warmup, needs_of
from model.theory.lines import along_sweep

# A job this young is left to finish. Otherwise a moving slider would cancel every one.
GRACE_SECONDS = 0.045
MANY_RUNS = 5000  # past this, finding the quantiles on demand would hold the window up


def _reusable(old: Outcome | None, scenario: Scenario) -> list[Result]:
    """Finished results of the policies that an edit has not touched."""
    if old is None or (old.scenario.world, old.scenario.runs) != (scenario.world, scenario.runs):
        return []
    done = {old.scenario.policies[r.index]: r for r in old.results if r.runs == scenario.runs}
    pairs = enumerate(zip(scenario.policies, scenario.labels, strict=True))
    return [replace(done[spec], index=i, label=label) for i, (spec, label) in pairs if spec in done]


def _swept(scenario: Scenario, axis: Sweep, job: comparison.Job) -> Iterator[Swept]:
    """No more often than the window can draw them, and with the theory once all is played."""
    shown, curves = 0.0, []
    for curves in sweep.stream(scenario, axis, job):
        if time.monotonic() > shown + 0.1 and not all(curve.whole for curve in curves):
            shown = time.monotonic()
            yield Swept(scenario, curves, [])
    yield Swept(scenario, curves, along_sweep(scenario))


class Jobs(QObject):
    changed = Signal()  # there are new results, or the old ones have gone stale
    progressed = Signal()
    stopped = Signal()  # for good, as the window closes

    def __init__(self, warmup: Warmup, parent: QObject) -> None:
        super().__init__(parent)
        self._warmup = warmup
        self.outcome: Outcome | None = None
        self.swept: Swept | None = None
        self.scenario: Scenario | None = None  # what is wanted
        self.problem = ""
        self.quantiles = False  # whether the screen will ask for them
        self.sheet: DotImage | None = None  # the size that the screen will ask for clouds at
        self.groundwork: Callable[[Scenario], object] | None = None  # done first, by the worker
        self.job = comparison.Job()
        self._sweeps = self._pending = False
        self._started = 0.0
        self._background = Background(self)
        self._background.arrived.connect(self._arrived)
        self._background.finished.connect(self._finished)
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._tick)

    @property
    def running(self) -> bool:
        return self._pending or self._background.running

    @property
    def stale(self) -> bool:
        return self.outcome is not None and self.outcome.scenario != self.scenario

    @property
    def sweep_is_stale(self) -> bool:
        return self.swept is not None and self.swept.scenario != self.scenario

    @property
    def _compared(self) -> bool:
        return self.outcome is not None and not self.stale and self.outcome.whole

    @property
    def complete(self) -> bool:
        scenario = self.scenario
        if not (self._sweeps and scenario and scenario.sweep):
            return self._compared
        whole = self.swept is not None and all(curve.whole for curve in self.swept.curves)
        return self._compared and whole and not self.sweep_is_stale

    def describe(self) -> str:
        return self._warmup.status or "Starting…" if self._pending else self.job.describe()

    def want(self, scenario: Scenario, sweeps: bool) -> None:
        if scenario == self.scenario and (self._sweeps or not sweeps):
            return
        self.scenario, self._sweeps = scenario, sweeps
        self.resume()

    def resume(self) -> None:
        self.problem = ""
        if self.complete:
            self.cancel()
        else:
            self._pending = True
            self._timer.start()
            self._tick()
        self.changed.emit()

    def cancel(self) -> None:
        self._pending = False
        self._abandon()
        self._timer.stop()
        self.progressed.emit()

    def leave(self) -> None:
        """Nobody is looking: stop, and start again when results are next wanted."""
        self.cancel()
        self.scenario = None

    def stop(self) -> None:
        self.cancel()
        self._background.wait()
        self.stopped.emit()

    def _abandon(self) -> None:
        self.job.cancel()
        self._background.abandon()

    def _tick(self) -> None:
        young = self._background.running and time.perf_counter() < self._started + GRACE_SECONDS
        if self._pending and self.scenario and not young:
            self._abandon()
            if self._warmup.ready(needs_of(self.scenario, many_runs=True)):
                self._start(self.scenario)
        self._timer.setInterval(15 if self._pending else 100)
        self.progressed.emit()

    def _start(self, scenario: Scenario) -> None:
        job = self.job = comparison.Job()
        known, axis = _reusable(self.outcome, scenario), scenario.sweep if self._sweeps else None
        job.total = comparison.pulls_in(scenario) - len(known) * scenario.rounds * scenario.runs
        job.total += sweep.pulls_in(scenario) if axis else 0
        swept, is_blank = _swept(scenario, axis, job) if axis else iter(()), self.swept is None
        groundwork = self.groundwork

        def work(abandoned: Callable[[], bool]) -> Iterator[object]:
            if groundwork:
                groundwork(scenario)
            if is_blank:  # the plot on show gets its first points before the table gets its rows
                yield from islice(swept, 1)
            for results in filter(None, comparison.stream(scenario, job, known=known)):
                outcome, sheet = Outcome.of(scenario, results), self.sheet
                if self.quantiles or (outcome.whole and scenario.runs > MANY_RUNS):
                    for result in results:
                        _ = result.quantiles
                if sheet:
                    for cloud in outcome.clouds:
                        cloud.depths(sheet)
                yield outcome
            yield from swept

        self._pending, self._started = False, time.perf_counter()
        self._background.start(work)

    def _arrived(self, result: Outcome | Swept) -> None:
        if isinstance(result, Outcome):
            self.outcome = result
        else:
            self.swept = result
        self.changed.emit()

    def _finished(self, problem: str) -> None:
        if self._pending:
            self._tick()
            return
        self._timer.stop()
        self.problem = problem
        if problem:
            self.changed.emit()
        self.progressed.emit()
