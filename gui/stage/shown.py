"""All that a picture is drawn from."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from gui.document.frame import Frame
from gui.document.runs import RunSet
from model.comparison import Job, compare, sweep
from model.comparison.results import Result
from model.comparison.sweep import SweepCurve
from model.lessons.pictures.kind import Source
from model.lessons.slides import Slide, learnt
from model.parameters import Values
from model.policies.pseudocode import Phase
from model.run import Run
from model.run.decision import Decision
from model.scenario import Scenario
from model.scenario.scene import Scene


@dataclass(frozen=True, eq=False)
class Runs:
    """Many runs of a scenario: each policy's results, or its curve along the sweep."""

    scenario: Scenario
    results: list[Result]
    curves: list[SweepCurve]


@dataclass(frozen=True, eq=False)
class Shown:
    """A slide, and what has become of it: its settings can be changed, and its run played on."""

    slide: Slide
    settings: Values
    scenario: Scenario | None = None
    scene: Scene = Scene()  # noqa: RUF009 (it is frozen)
    frame: Frame | None = None
    many: Runs | None = None
    since: int | None = None  # the rounds learnt from when last at rest, which leave a ghost
    spin: float = 1.0  # how far the reels have got
    waiting: str = ""  # said while there is nothing to draw
    compiled: bool = True  # many runs of the scenario can be played without a wait
    solving: bool = False  # what the picture `needs` is still being worked out
    given: int | None = None  # the choice that was picked
    studying: bool = False  # the question and the fuller text are beside the stage
    leaf: int = 0  # of words that are too long for one
    beside: bool = False  # the policies stand side by side, in place of the slide

    def __getitem__(self, key: str) -> Any:
        return self.settings[key]

    @property
    def ready(self) -> bool:
        source = self.slide.page.kind.source
        if self.solving:
            return False
        return not source.is_scenario or bool(self.many if source.is_many else self.frame)

    @property
    def run_frame(self) -> Frame:
        assert self.frame is not None
        return self.frame

    @property
    def phase(self) -> Phase:
        """The page's own, unless slow motion is taking the round apart."""
        if self.run_frame.t == 0:
            return Phase.UPDATE
        if self.run_frame.slow_motion:
            return self.run_frame.phase
        return Phase[self.settings.get("phase", "update").upper()]

    @property
    def outlook(self) -> Decision:
        """The round whose pull the policy's present knowledge decides: this one, or the next."""
        frame = self.run_frame
        ahead = self.phase is Phase.UPDATE and not (frame.error and 0 < frame.t == frame.end)
        return decision_of(frame.run, frame.t + ahead)

    @property
    def runs(self) -> Runs:
        assert self.many is not None
        return self.many


@lru_cache(maxsize=32)
def decision_of(run: Run, t: int) -> Decision:
    """Kept, because every frame of a glide asks for the same few."""
    return run.decision(t)


def played(scenario: Scenario, source: Source) -> Runs:
    if source is Source.SWEEP:
        assert scenario.sweep is not None
        return Runs(scenario, [], list(sweep.stream(scenario, scenario.sweep, Job()))[-1])
    return Runs(scenario, compare(scenario), [])


class Stills:
    """Slides as they come up when nothing is touched. It computes as it goes, so it can be slow."""

    def __init__(self) -> None:
        self._many: dict[tuple[Scenario, Source], Runs] = {}
        self._runs: RunSet | None = None

    def of(self, slide: Slide) -> list[Shown]:
        """One for each click."""
        page, since = slide.page, slide.since
        shown, source = Shown(slide, page.settings, page.scenario, page.scene), page.kind.source
        if page.scenario is None:
            return [shown]
        if source.is_many:
            key = page.scenario, source
            self._many[key] = self._many.get(key) or played(*key)
            return [replace(shown, many=self._many[key])]
        self._runs = runs = RunSet(page.scenario, page.scene, False, self._runs)
        for run in runs:
            run.compute(max(1, slide.span[1]))
        found = []
        for t in sorted({min(t, runs.end) for t in slide.rounds}):
            facts = runs.runs, runs.ghosts, runs.what_ifs, page.scene.policy, t, t, runs.end
            frame = Frame(
                page.scenario, *facts, page.scene.hidden or not page.scenario.machines.known
            )
            found.append(replace(shown, frame=frame, since=since))
            since = learnt(t, page.settings)
        return found
