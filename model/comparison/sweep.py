"""Final results as one quantity varies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from model import comparison
from model.arrays import Floats
from model.bandits.contract import Benchmark
from model.comparison.intervals import share_range
from model.comparison.ranking import RISK
from model.comparison.results import Band, Result, critical_value, standard_error, student_band
from model.errors import InputError, within
from model.notation import counted, short
from model.parameters import Number, Numbers, Option, one_of
from model.scenario import BATCH, ROUNDS, Scenario
from model.scenario.specs import PolicySpec, Sweep, arm_lists

VALUES = Numbers("values", "Values", "Where to measure.", per="value", most=200)
# Where the goal is to identify.
ANSWER_MEASURES = {
    "stop": "Mean round of stopping",
    "error": "Share of runs that name a wrong arm",
    "sure": "Share of runs that end sure",
}
SHARES = ("error", "sure")
MEASURE = Option(
    "measure", "Measure", "What to plot.", "regret", choices=("regret", "reward", *ANSWER_MEASURES)
)
LAST = replace(ROUNDS, key="last", help="How many rounds at the end count towards the reward.")
PAIRED_RUNS = 2000  # kept for each point, to tell how alike two points' runs are
SLOW_PULLS = 5_000_000  # for one policy at one value
GAP = Number(
    "gap", "Gap Δ", "How far every other arm is below the best.", low=0, slider=(0.01, 0.4)
)
ARMS = Number("arms", "Arms k", "The number of arms.", low=1, whole=True, slider=(2, 50))
HORIZON = replace(ROUNDS, symbol="Rounds T", slider=(10, 10_000), logarithmic=True)
BATCHES = replace(BATCH, slider=(1, 1000), logarithmic=True)


def numbers_of(spec: PolicySpec, scenario: Scenario) -> dict[str, Number]:
    return {
        parameter.key: parameter
        for parameter in spec.applicable(scenario.setting)
        if isinstance(parameter, Number)
    }


def quantities(scenario: Scenario) -> dict[str, Number]:
    """What this scenario can be swept over. A bandit's own keys start with “bandit.”."""
    found: dict[str, Number] = {}
    for spec in scenario.policies:
        found = found | numbers_of(spec, scenario) | found
    bandit = scenario.bandit
    own = {
        f"bandit.{parameter.key}": parameter
        for parameter in bandit.declaration.parameters
        if isinstance(parameter, Number) and (parameter.applies or bool)(bandit.values)
        if not (parameter.unset and bandit.values[parameter.key] is None)  # it would change kind
    }
    has_means = "means" in bandit.given and scenario.machines.benchmark is Benchmark.BEST_ARM
    # Observed rates and costs are not the true rewards that these two sweeps rewrite.
    has_means = has_means and "trials" not in bandit.given and not scenario.machines.rewards.costs
    if has_means and scenario.machines.arms > 1:
        found["gap"] = GAP
    listed = arm_lists(bandit.declaration.parameters, bandit.given) or any(
        arm_lists(spec.policy.parameters, spec.given) for spec in scenario.policies
    )
    if (own.pop("bandit.arms", None) or has_means) and not listed:  # which new arms would lack
        found["arms"] = ARMS
    found |= own | {"rounds": HORIZON}
    batched = replace(scenario.setting, batch=2)
    if not any(spec.policy.objection(batched) for spec in scenario.policies):
        found["batch"] = BATCHES
    return found


def axis_name(scenario: Scenario, sweep: Sweep) -> str:
    if isinstance(sweep.parameter, str):
        return quantities(scenario)[sweep.parameter].symbol
    numbers = (_own_number(scenario, sweep, index) for index in range(len(scenario.policies)))
    return ", ".join(dict.fromkeys(number.symbol for number in numbers if number))


def measures(scenario: Scenario) -> tuple[str, ...]:
    """Those that suit the goal, the most telling first."""
    if not scenario.identifies:
        return "regret", "reward"
    if any(spec.policy.can_be_sure for spec in scenario.policies):
        return "stop", "error", "sure", "regret"
    return "error", "stop", "sure", "regret"


def measure_name(scenario: Scenario, sweep: Sweep) -> str:
    if sweep.measure in ANSWER_MEASURES:
        return ANSWER_MEASURES[sweep.measure]
    if sweep.measure == "regret":
        return f"Final regret against {scenario.machines.benchmark.value}"
    longest = sweep.values[-1] if sweep.parameter == "rounds" else scenario.rounds
    some = sweep.last is not None and sweep.last < longest
    rounds = f"the last {counted(sweep.last or 0, 'round')}" if some else "all rounds"
    return f"Average {scenario.machines.rewards.noun} over {rounds}"


def _own_number(scenario: Scenario, sweep: Sweep, index: int) -> Number | None:
    """The parameter of this policy that is swept, if any is."""
    return numbers_of(scenario.policies[index], scenario).get(sweep.key_of(index))


def at(scenario: Scenario, sweep: Sweep, value: float) -> Scenario:
    """The scenario with the swept quantity set to this value."""
    key, bandit = sweep.parameter, scenario.bandit
    scenario = replace(scenario, sweep=None)
    if key == "rounds":
        return replace(scenario, rounds=int(HORIZON.check(value)))
    if key == "batch":
        return replace(scenario, batch=int(BATCHES.check(value)))
    if key == "gap":
        means = bandit.given["means"]
        others = np.full(len(means), float(f"{means.max() - GAP.check(value):.14g}"))
        others[means.argmax()] = means.max()
        told = tuple(
            spec.changed(known_gap=value) if "known_gap" in spec.given else spec
            for spec in scenario.policies
        )
        return replace(scenario, bandit=bandit.changed(means=others), policies=told)
    if key == "arms" and "means" in bandit.given:  # the best arm, then the others over and over
        means = bandit.given["means"]
        others = np.delete(means, means.argmax()) if len(means) > 1 else means
        means = np.append(np.resize(others, int(ARMS.check(value)) - 1), means.max())
        return replace(scenario, bandit=bandit.changed(means=means, names=None))
    if key == "arms":
        return replace(scenario, bandit=bandit.changed(arms=value, names=None))
    if isinstance(key, str) and key.startswith("bandit."):
        return replace(scenario, bandit=bandit.changed(**{key.removeprefix("bandit."): value}))
    own = sweep.own_values
    specs = [
        spec.changed(**{sweep.key_of(index): value})
        if _own_number(scenario, sweep, index) and (not own or value in own[index])
        else spec
        for index, spec in enumerate(scenario.policies)
    ]
    return replace(scenario, policies=tuple(specs))


def _checked_keys(scenario: Scenario, parameter: object) -> str | tuple[str, ...]:
    if not isinstance(parameter, list | tuple):
        return one_of("quantity", parameter, quantities(scenario))
    if len(parameter) != len(scenario.policies) or not any(parameter):
        raise InputError("as a list, it needs one key for each policy.")
    pairs = zip(parameter, scenario.policies, strict=True)
    return tuple(
        "" if key == "" else one_of("key", key, numbers_of(spec, scenario)) for key, spec in pairs
    )


def _rising(values: object) -> tuple[float, ...]:
    return tuple(sorted(set(VALUES.check(values).tolist())))


def _with_values(keys: str | tuple[str, ...], values: object) -> Sweep:
    if not (isinstance(values, list | tuple) and values and isinstance(values[0], list | tuple)):
        return Sweep(keys, _rising(values))
    if isinstance(keys, str) or len(values) != len(keys):
        raise InputError("as lists, they need a key and a list for each policy.")
    own = []
    for number, (key, each) in enumerate(zip(keys, values, strict=True), 1):
        with within(f"policy {number}"):
            own.append(_rising(each) if key else ())
    return Sweep(keys, tuple(sorted(set().union(*own))), own_values=tuple(own))


def checked_sweep(
    scenario: Scenario, parameter: object, values: object, measure: object, last: object = None
) -> Sweep:
    """A sweep whose every point is a valid scenario."""
    with within("parameter"):
        keys = _checked_keys(scenario, parameter)
    with within("measure"):
        measured = MEASURE.check(measure)
        if measured not in measures(scenario):
            others = ", ".join(measures(scenario))
            raise InputError(f"does not suit the goal “{scenario.goal}”. Give one of {others}.")
    with within("last"):
        if last is not None and measured != "reward":
            raise InputError('needs measure = "reward". Regret is always that of the whole run.')
        rounds = None if last is None else int(LAST.check(last))
    with within("values"):
        sweep = replace(_with_values(keys, values), measure=measured, last=rounds)
        # What a quantity allows is a range, of whole numbers or of any. So a few values stand
        # for the rest, which matters because a large scenario is slow to make.
        for each in sweep.own_values or (sweep.values,):
            fractions = [value for value in each if not value.is_integer()]
            for value in sorted({*each[:1], *each[-1:], *fractions[:1]}):
                with within(f"at {short(value)}"):
                    at(scenario, sweep, value)
    return sweep


def is_logarithmic(values: Sequence[float]) -> bool:
    """Whether they are spread more evenly on a logarithmic axis than on a linear one."""
    if len(values) < 3 or values[0] <= 0:
        return False
    logarithmic, linear = (
        np.diff(x).max() / (x[-1] - x[0]) for x in (np.log(values), np.array(values))
    )
    in_equal_ratios = logarithmic * (len(values) - 1) < 1.01
    wide = values[-1] >= 30 * values[0]
    return bool(
        (logarithmic < linear and (wide or in_equal_ratios)) or values[-1] > 1e4 * values[0]
    )


@dataclass(frozen=True, eq=False)
class SweepCurve:
    """One policy's measure at the values that have been played so far."""

    index: int
    label: str
    values: Floats
    means: Floats
    errors: Floats | None  # standard errors; None for one run
    samples: Sequence[Floats]  # for each value, the measure in the first runs
    runs: int
    symbol: str  # of the policy's own parameter; "" where the world is swept, or nothing
    whole: bool  # every value has been played
    lower_is_better: bool
    is_share: bool = False  # of the runs

    @property
    def band(self) -> Band | None:
        """The 95% interval for each mean."""
        if self.is_share:
            return share_range(self.means, self.runs)
        return None if self.errors is None else student_band(self.means, self.errors, self.runs)

    @property
    def _extreme(self) -> int:
        return int(self.means.argmin() if self.lower_is_better else self.means.argmax())

    @cached_property
    def _correlations(self) -> Floats:
        """Of each value's runs with those of the best, which come from their sharing the luck."""
        off = np.array(self.samples)
        off -= off[:, :1]  # so that runs which agree leave exactly 0
        off -= off.mean(axis=1, keepdims=True)
        sizes = np.linalg.norm(off, axis=1)
        products = sizes * sizes[self._extreme]
        return np.asarray(off @ off[self._extreme] / np.where(products > 0, products, np.inf))

    def _near(self, errors: float) -> Floats:
        """The values whose means are within so many standard errors of the best."""
        assert self.errors is not None
        own, best = self.errors, self.errors[self._extreme]
        variance = own**2 + best**2 - 2 * self._correlations * own * best
        margin = errors * np.sqrt(np.maximum(variance, 0))
        return np.extract(np.abs(self.means - self.means[self._extreme]) <= margin, self.values)

    @cached_property
    def best(self) -> int | None:
        """The place of the best value: only for the policy's own parameter, since nobody picks
        the world, and only if luck cannot explain the whole curve."""
        count = len(self.values)
        if not (self.symbol and self.whole) or self.errors is None or count < 2:
            return None
        strict = NormalDist().inv_cdf(1 - RISK / (count * (count - 1)))
        strict *= critical_value(self.runs) / NormalDist().inv_cdf(0.975)  # wider for few runs
        return self._extreme if len(self._near(strict)) < count else None

    @property
    def about_as_good(self) -> Floats:
        """The values that cannot be told from the best, with it."""
        return self._near(critical_value(self.runs))


def _stays_the_same(scenario: Scenario, sweep: Sweep, index: int) -> bool:
    key = sweep.key_of(index)
    of_policies = not key or any(key in numbers_of(spec, scenario) for spec in scenario.policies)
    return of_policies and not _own_number(scenario, sweep, index) and not scenario.target


def pulls_in(scenario: Scenario) -> int:
    sweep, rounds = scenario.sweep, 0
    if sweep is None:
        return 0
    for index in comparison.automatic(scenario):
        values = sweep.values_of(index)
        points = 1 if _stays_the_same(scenario, sweep, index) else len(values)
        rounds += int(sum(values)) if sweep.parameter == "rounds" else scenario.rounds * points
    return rounds * scenario.runs


class _Point(NamedTuple):
    mean: float
    error: float
    sample: Floats


def _measured(scenario: Scenario, result: Result, sweep: Sweep) -> _Point:
    by_run, error = result.regret_by_run, result.se or 0
    if (answers := result.answers) and sweep.measure == "stop":
        by_run, error = answers.stop_by_run, answers.stop_se or 0
    elif answers and sweep.measure in SHARES:
        by_run = answers.wrong_by_run if sweep.measure == "error" else answers.sure_by_run
        # Runs that all agree get the error that one more run, which differed, would give them.
        error = standard_error(by_run) or 1 / (result.runs + 1)
    elif sweep.measure == "reward":
        by_run = scenario.machines.rewards.sign * result.reward_by_run
        error = standard_error(by_run) or error / int(result.t[-1])
    return _Point(float(by_run.mean()), error, by_run[:PAIRED_RUNS].copy())


def _labels(scenario: Scenario, sweep: Sweep) -> tuple[str, ...]:
    """Without the swept parameter: “ε = 0.1” would be untrue of a curve along ε."""
    specs = []
    for index, spec in enumerate(scenario.policies):
        if number := _own_number(scenario, sweep, index):
            label = "" if f"{number.symbol} = " in spec.label else spec.label
            spec = replace(spec.changed(**{number.key: None}), label=label)
        elif sweep.parameter == "gap" and "known_gap" in spec.given:
            name = spec.changed(known_gap=None).default_label
            spec = replace(spec, label=spec.label or f"{name}, gap known")
        specs.append(spec)
    return replace(scenario, policies=tuple(specs)).labels


def _steps(scenario: Scenario, sweep: Sweep) -> list[tuple[float, list[int]]]:
    """Each value with its policies. Of slow ones, the first goes alone, so that it shows sooner."""
    places = comparison.automatic(scenario)
    steps = [(v, [index for index in places if v in sweep.values_of(index)]) for v in sweep.values]
    value, due = steps[0]
    if scenario.rounds * scenario.runs > SLOW_PULLS and len(due) > 1:
        steps[:1] = (value, due[:1]), (value, due[1:])
    return steps


def stream(scenario: Scenario, sweep: Sweep, job: comparison.Job) -> Iterator[list[SweepCurve]]:
    """Yield the curves after each point. Every point meets the same luck."""
    job.total = job.total or pulls_in(scenario)
    places, labels = comparison.automatic(scenario), _labels(scenario, sweep)
    found: dict[int, list[_Point]] = {index: [] for index in places}
    known: list[Result] = []

    def curve(index: int) -> SweepCurve:
        values, number = sweep.values_of(index), _own_number(scenario, sweep, index)
        points = found[index]
        means, errors = np.array([point[:2] for point in points]).reshape(-1, 2).T
        return SweepCurve(
            index,
            labels[index],
            np.array(values[: len(means)]),
            means,
            errors if scenario.runs > 1 else None,
            [point.sample for point in points],
            scenario.runs,
            # Haste and errors trade off, so neither alone makes a value the best.
            symbol=number.symbol if number and not scenario.identifies else "",
            whole=len(means) == len(values),
            lower_is_better=sweep.measure == "regret" or scenario.machines.rewards.costs,
            is_share=sweep.measure in SHARES,
        )

    for value, due in _steps(scenario, sweep):
        if due:
            point = at(scenario, sweep, value)
            *_, results = comparison.stream(point, job, False, None, known, due, sweep.last)
            known = [each for each in results if _stays_the_same(scenario, sweep, each.index)]
            for result in results:
                if result.index in due:
                    found[result.index].append(_measured(scenario, result, sweep))
        yield [curve(index) for index in places]
