"""Check my policy: does it play as the built-in that it is meant to be?"""

from collections import deque
from collections.abc import Generator, Iterator
from math import sqrt

import numpy as np

from model.errors import InputError
from model.notation import capital, counted, percent, short
from model.parameters import spelling
from model.plugins import habits
from model.plugins.findings import Finding, Outcome
from model.plugins.shadowing import Marks, Shadow
from model.policies import catalogue
from model.policies.contract import Family, Policy
from model.run import Run
from model.run.records import Records
from model.scenario import Scenario
from model.scenario.specs import PolicySpec
from model.simulation.plain.simulator import simulator_for

MOST_ROUNDS, PULLS, MOST_CELLS = 2000, 100_000, 2_000_000
LEAST_RUNS, MOST_RUNS, VARIANT_RUNS = 30, 300, 5
ALL_POSSIBLE = 200  # after this many rounds in a row where any arm would do, it stops asking
OTHER_NAMES = {
    "epsilon": ("eps", "e"),
    "temperature": ("tau", "temp"),
    "initial": ("q0", "initialvalue", "initialq", "qinit", "init"),
    "step_size": ("alpha", "lr", "learningrate"),
    "pulls_per_arm": ("m",),
}


def references(scenario: Scenario) -> list[Policy]:
    """The built-ins that could be meant."""
    return [
        policy
        for policy in catalogue.built_in().values()
        if not (policy.human or policy.sees_all or policy.objection(scenario.setting))
    ]


def likeliest(scenario: Scenario, spec: PolicySpec) -> str:
    """The kind whose name, or other name, takes up most of this policy's own."""
    own = spelling(spec.kind).replace("epsgreedy", "epsilongreedy")
    named = [
        (len(name), policy.id)
        for policy in references(scenario)
        for name in map(spelling, (policy.id, *policy.aliases))
        if name in own and policy.family is not Family.OWN
    ]
    explores = any(spelling(each.key) in ("epsilon", "eps") for each in spec.policy.parameters)
    kind = max(named)[1] if named else "greedy" if explores else "ucb"
    return "epsilon-greedy" if kind == "greedy" and explores else kind


def reference_for(scenario: Scenario, spec: PolicySpec, kind: str) -> PolicySpec:
    """With the policy's own values, for the parameters that it names alike."""
    own = {spelling(key): value for key, value in spec.values(scenario.setting).items()}
    reference = PolicySpec(kind)
    if kind == "ucb" and "ucb1" in spelling(spec.kind):
        reference = reference.changed(c=sqrt(2))
    for parameter in reference.policy.parameters:
        names = spelling(parameter.key), *OTHER_NAMES.get(parameter.key, ())
        value = next((own[name] for name in names if name in own), None)
        try:
            reference = reference if value is None else reference.changed(**{parameter.key: value})
        except InputError:
            continue
    return reference


def _variants(scenario: Scenario, reference: PolicySpec) -> Iterator[tuple[PolicySpec, str]]:
    """UCB as other books have it, and as it is often miscopied."""
    if reference.kind != "ucb":
        return
    c, counts = reference.values(scenario.setting)["c"], "t counting only the pulls so far"
    for size in dict.fromkeys((c, sqrt(2), 1.0, 2.0, sqrt(c), sqrt(2) * c, sqrt(0.5))):
        named = "" if size == c else f"c = {'√2' if size == sqrt(2) else short(size)}"
        for time, remark in (("t", ""), ("t-1", f"{counts}, as in Auer and others' UCB1")):
            remarks = " and ".join(filter(None, (named, remark)))
            for form, words in (
                (f"ln({time})/n", remarks and f"UCB with {remarks}"),
                (f"ln(n)/({time})", "√(ln n / t), in which t and n are swapped"),
            ):
                if words:
                    yield PolicySpec("formula", {"score": f"Q + {size!r}*sqrt({form})"}), words


class _Check:
    def __init__(self, scenario: Scenario, spec: PolicySpec, reference: PolicySpec) -> None:
        self.scenario, self.spec, self.reference = scenario, spec, reference
        self.name = reference.policy.name
        self.rounds = min(scenario.playable, MOST_ROUNDS, MOST_CELLS // scenario.machines.arms)
        self.runs = min(max(PULLS // self.rounds, LEAST_RUNS), MOST_RUNS)
        self._simulator = simulator_for(scenario, scenario.as_played(spec))
        self._free = np.ones(self.rounds, bool)
        for pull in scenario.as_played(spec).pulls:
            self._free[pull.t - 1 : pull.t] = pull.arm is None
        self._all_possible = 0

    def _records(self, run: int, rounds: int) -> Generator[float, None, Records]:
        simulator = self._simulator
        while (ready := simulator.playable(run, 1, rounds)) < rounds:
            yield (run + ready / rounds) / self.runs
        rows = simulator.play(simulator.block(1), run, 1, rounds)
        if len(rows) < rounds:
            raise simulator.error(run, len(rows) + 1)
        return Records(np.arange(1, rounds + 1), rows)

    def _first_impossible(self, shadow: Shadow) -> int | None:
        arms, count = shadow.records.arm, len(shadow.records)
        doubtful: Marks = self._free[:count] & (arms != shadow.wanted)
        doubtful &= ~shadow.leaders[np.arange(count), arms]
        for index in np.flatnonzero(doubtful).tolist():
            if self._all_possible >= ALL_POSSIBLE and index > shadow.pulls.shape[1]:
                break
            possible = shadow.possible(index + 1)
            if not possible[arms[index]]:
                return int(index) + 1
            if index > len(possible):
                self._all_possible = self._all_possible + 1 if possible.all() else 0
        return None

    def _finding(self, outcome: Outcome, text: str, place: tuple[int, int] | None) -> Finding:
        title = outcome.value.format(self.name)
        if place is None:
            return Finding(outcome, title, text)
        t, run = place
        played = Run(self.scenario, self.spec, run)
        shadow = Shadow(self.scenario, self.reference, run, played.records(1, t))
        own = played.decision(t)
        _ = own.reason  # now, since it may have to wait for a worker
        return Finding(outcome, title, text, run, own, shadow.decision(t))

    def _impossible(self, shadow: Shadow, t: int) -> Generator[float, None, Finding]:
        m, possible = shadow.decision(t).moment, np.flatnonzero(shadow.possible(t))
        could = m.name(possible[0]) if len(possible) == 1 else f"one of {m.several(possible)}"
        text = (
            f"In round {t:,} of run {shadow.run + 1:,} it pulled {m.name(m.arm)}. After the same "
            f"pulls and rewards, {self.name} pulls {could}. "
            f"No earlier round of {self.runs:,} runs shows a slip."
        )
        pasts: list[Records] = []
        for variant, words in _variants(self.scenario, self.reference):
            if not Shadow(self.scenario, variant, shadow.run, shadow.records).possible(t)[m.arm]:
                continue
            for run in range(len(pasts), VARIANT_RUNS):
                pasts.append((yield from self._records(run, self.rounds)))
            self._all_possible = 0
            shadows = (Shadow(self.scenario, variant, run, past) for run, past in enumerate(pasts))
            if not any(map(self._first_impossible, shadows)):
                text += f" Every pull of its first {VARIANT_RUNS} runs fits {words}."
                break
            yield 1.0
        return self._finding(Outcome.IMPOSSIBLE, text, (t, shadow.run))

    def _of(self, habit: habits.Habit) -> str:
        shares = (percent(count / habit.rounds) for count in (habit.own, habit.theirs))
        own, theirs = shares
        return (
            f"In {habit.rounds:,} {habit.rounds_named}, it pulled {habit.choice_named} {own} of "
            f"the time. After the same pulls and rewards, {self.name} did so {theirs} of the time."
        )

    def steps(self) -> Generator[float, None, Finding]:
        seen, rounds, earliest = habits.Habits(), self.rounds, None
        for run in range(self.runs):
            records = yield from self._records(run, rounds)
            shadow = Shadow(self.scenario, self.reference, run, records)
            if t := self._first_impossible(shadow):
                earliest, rounds = (shadow, t), t - 1
            elif earliest is None:
                seen.count(shadow, self._free)
            if not rounds:
                break
            yield (run + 1) / self.runs
        if earliest:
            return (yield from self._impossible(*earliest))
        covered = f"{counted(self.runs, 'run')} of {counted(self.rounds, 'round')}"
        possible = f"in {covered}, every pull was one that {self.name} could have made"
        if habit := seen.clearest():
            text = f"{self._of(habit)} That is too far apart for luck."
            return self._finding(Outcome.FREQUENCIES, text, habit.example)
        if habit := seen.about_ties(habits.TIES):
            text = f"{self._of(habit)} Otherwise, {possible}."
            return self._finding(Outcome.TIES, text, habit.example)
        text = f"{capital(possible)}, and each kind of choice came about as often."
        if seen.about_ties(habits.UNTRIED):
            text += " Only the order in which it first tries the arms differs."
        return self._finding(Outcome.AGREES, text, None)


def checking(
    scenario: Scenario, spec: PolicySpec, reference: PolicySpec
) -> Iterator[float | Finding]:
    """Yields the share that is done, and last of all what it found."""
    if not scenario.machines.known:
        raise InputError("this bandit has no true means to play on. Open a scenario that has.")
    if reason := reference.policy.objection(scenario.setting):
        raise InputError(f"{reference.policy.name} {reason}.")
    yield (yield from _Check(scenario, spec, reference).steps())


def check(scenario: Scenario, spec: PolicySpec, reference: PolicySpec) -> Finding:
    found = deque(checking(scenario, spec, reference), maxlen=1)[0]
    assert isinstance(found, Finding)
    return found
