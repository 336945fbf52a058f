"""Results for the pictures of many runs, kept for a while and played ahead of the click."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gui.compare.jobs import Jobs
from gui.stage.page import drawing_of
from gui.stage.shown import Runs
from model.lessons.lesson import Page
from model.lessons.pictures.kind import Source
from model.scenario import Scenario
from model.simulation.warmup import Warmup

KEPT = 8


class Wanted(NamedTuple):
    scenario: Scenario
    source: Source
    groundwork: Callable[[Scenario], object] | None

    @classmethod
    def of(cls, page: Page, scenario: Scenario) -> "Wanted":
        groundwork = getattr(drawing_of(page.picture), "groundwork", None)
        return cls(scenario, page.kind.source, groundwork)


class ManyRuns(QObject):
    changed = Signal()

    def __init__(self, warmup: Warmup, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = Jobs(warmup, self)
        self.jobs.changed.connect(self._arrived)
        self.jobs.progressed.connect(self._progressed)
        self._kept: dict[Wanted, Runs] = {}
        self._wanted: Wanted | None = None
        self._under_way: Wanted | None = None
        self._later: list[Wanted] = []
        self._partial: Runs | None = None

    @property
    def runs(self) -> Runs | None:
        """Those wanted, or while they are played, as many as there are."""
        return self._kept.get(self._wanted) or self._partial if self._wanted else None

    @property
    def busy(self) -> bool:
        return bool(self._wanted and self._wanted not in self._kept and self.jobs.running)

    @property
    def status(self) -> str:
        return self.jobs.problem or f"Playing the runs: {self.jobs.describe()}"

    def want(self, wanted: Wanted | None, keep_showing: bool = False) -> None:
        """With `keep_showing`, the old results stay until new ones come, as while a dial turns."""
        if wanted != self._wanted:
            self._partial, self._wanted = self.runs if keep_showing else None, wanted
            self._carry_on()

    def prepare(self, later: Iterable[Wanted]) -> None:
        self._later = list(later)
        self._carry_on()

    def _carry_on(self) -> None:
        due = (each for each in (self._wanted, *self._later) if each and each not in self._kept)
        task = next(due, None)
        if task != self._under_way:
            self._under_way = task
            self.jobs.leave()
            if task:
                self.jobs.groundwork = task.groundwork
                self.jobs.want(task.scenario, task.source is Source.SWEEP)

    def _arrived(self) -> None:
        jobs, task = self.jobs, self._under_way
        if task is None or jobs.stale or jobs.outcome is None:
            return
        scenario, source, _ = task
        curves = jobs.swept.curves if jobs.swept and not jobs.sweep_is_stale else []
        if source is Source.SWEEP and not curves:
            return
        runs = Runs(scenario, jobs.outcome.results, curves)
        if jobs.complete:
            self._kept = dict([*self._kept.items(), (task, runs)][-KEPT:])
            self._later = [each for each in self._later if each != task]
            self._carry_on()
        elif task == self._wanted:
            self._partial = runs
        if task == self._wanted:
            self.changed.emit()

    def _progressed(self) -> None:
        if self._wanted and self.runs is None:
            self.changed.emit()

    def stop(self) -> None:
        self._wanted, self._later, self._under_way = None, [], None
        self.jobs.stop()
