"""Results with all that the screen says of them, worked out away from the window's thread."""

from dataclasses import dataclass

from model import summary
from model.results import Result
from model.scenario import Scenario


@dataclass(frozen=True, eq=False)
class Outcome:
    scenario: Scenario
    results: list[Result]
    rows: list[summary.Row]
    caption: str

    @classmethod
    def of(cls, scenario: Scenario, results: list[Result]) -> "Outcome":
        return cls(scenario, results, summary.rows(results), summary.caption(scenario, results))

    @property
    def runs(self) -> int:
        return min(result.runs for result in self.results)

    @property
    def whole(self) -> bool:
        return self.runs == self.scenario.runs
