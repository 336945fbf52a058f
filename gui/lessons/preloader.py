"""Getting the steps that come next ready, while the one on show is being read."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module

from gui.stage.many_runs import Wanted
from gui.stage.page import drawing_of
from gui.stage.stage import Stage
from gui.widgets.slices import Slices
from model.errors import InputError
from model.files import typesetting
from model.lessons import text
from model.lessons.lesson import Step
from model.simulation.warmup import Warmup, needs_of

QUIET_MS = 120  # after the stage is painted, in case another frame or click follows at once
QUICK_PULLS = 200_000_000  # more are played only when they are asked for


class Preloader:
    def __init__(self, stage: Stage, warmup: Warmup) -> None:
        self._many, self._warmup = stage.feed.many, warmup
        self._slices = Slices(stage, pause_ms=1)
        stage.painted.connect(partial(self._slices.postpone, QUIET_MS))

    def plan(self, steps: Iterable[Step], notation: str) -> None:
        """In place of any earlier plan. `steps` is only read as the work reaches them."""
        self._slices.start(self._work(steps, notation), QUIET_MS)

    def stop(self) -> None:
        self._slices.stop()

    def _work(self, steps: Iterable[Step], notation: str) -> Iterator[object]:
        wanted: list[Wanted] = []
        yield import_module("pyqtgraph.functions")  # for the first curve
        for step in steps:
            for page in step.pages:
                yield drawing_of(page.picture)
                source = page.kind.source
                for scenario in filter(None, (page.scenario, *dict(page.versions).values())):
                    self._warmup.prepare(needs_of(scenario, source.is_many))
                    if source.is_many and scenario.rounds * scenario.runs < QUICK_PULLS:
                        wanted.append(Wanted.of(page, scenario))
                        self._many.prepare(wanted)
                    yield None
            for words in step.texts():
                for span in text.formulas_in(words, notation):
                    with suppress(InputError):  # it is raised again where the formula is shown
                        yield typesetting.outlines(span.text, span.kind is text.Kind.INLINE)
