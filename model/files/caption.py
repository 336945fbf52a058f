"""The small print of a figure: what was run, and with which parameters."""

from collections.abc import Iterable

import numpy as np

from model.comparison.sweep import axis_name
from model.notation import counted, short
from model.parameters import Flag, Names, Numbers, Parameter, Values
from model.scenario import Scenario
from model.scenario.specs import PolicySpec

MOST_NUMBERS = 12  # of a list that is spelt out


def _settings(parameters: Iterable[Parameter], values: Values) -> list[str]:
    words = []
    for parameter in parameters:
        value = values[parameter.key]
        if value is None or isinstance(parameter, Names):
            continue
        if isinstance(parameter, Flag):
            words += [parameter.in_label(value)] if value != parameter.default else []
        elif not isinstance(parameter, Numbers):
            words.append(parameter.in_label(value))
        elif isinstance(value, np.ndarray) and value.ndim == 1 and len(value) <= MOST_NUMBERS:
            numbers = [short(number) for number in value]
            between = "; " if "," in "".join(numbers) else ", "  # (1,200, 980) reads as three
            words.append(f"{parameter.symbol} = ({between.join(numbers)})")
    return words


def _bandit(scenario: Scenario, hidden: bool) -> str:
    bandit = scenario.bandit
    shown = [
        each
        for each in bandit.declaration.parameters
        if not (hidden and each.secret) and each.key != "arms"
        if each.applies is None or each.applies(bandit.values)
    ]
    arms = counted(scenario.machines.arms, "arm")
    return f"{bandit.declaration.name}: {', '.join([arms, *_settings(shown, bandit.values)])}."


def _policy(scenario: Scenario, label: str, spec: PolicySpec) -> str:
    """Nothing, if its label has said it all."""
    setting, sweep = scenario.setting, scenario.sweep
    shown = [
        each
        for each in spec.declared
        if each.key in spec.given or not each.advanced
        if each.applies is None or each.applies(spec.told(setting))
        if sweep is None or each.key != sweep.key_of(scenario.labels.index(label))
    ]
    words = [spec.policy.name, *_settings(shown, spec.values(setting))]
    news = [word for word in words if f", {word}, " not in f", {label}, "]
    return f"{label}: {', '.join(news)}." if news else ""


def caption(scenario: Scenario, run: int | None = None, hidden: bool = False) -> str:
    """Of one run, counted from 0, or else of all. A swept parameter has no single value to give."""
    which = counted(scenario.runs, "run") if run is None else f"Run {run + 1:,}"
    batches = f" in batches of {scenario.batch:,}" if scenario.batch > 1 else ""
    rounds = counted(scenario.rounds, "round") + batches
    rounds = f"up to {rounds}, to identify the best arm" if scenario.identifies else rounds
    pairs = zip(scenario.labels, scenario.policies, strict=True)
    sentences = [
        f"{which}{' of' if run is None else ', with'} {rounds}, seed {scenario.seed}.",
        _bandit(scenario, hidden),
        *(_policy(scenario, label, spec) for label, spec in pairs),
    ]
    if scenario.history:
        given = f"A history of {counted(len(scenario.history), 'round')}"
        if scenario.machines.known:
            sentences.append(f"{given} comes first.")
        else:
            sentences[0] = f"{given}."
    if scenario.sweep:
        sentences.append(f"The sweep varies: {axis_name(scenario, scenario.sweep)}.")
    return " ".join(filter(None, sentences))
