"""The scenarios that come with the app. A preset's id is its file's name."""

import os
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from model.errors import InputError, unknown
from model.files import scenario_file, toml_text
from model.paths import RESOURCES
from model.scenario import Scenario

FOLDER = RESOURCES / "scenarios"
FIRST = "three-machines"
# The policies that a first course needs, which are offered ahead of the rest.
USUAL_POLICIES = ("you", "greedy", "epsilon-greedy", "ucb", "thompson", "exp3")
# A note rests on the bandit, the rounds and every policy, except those of these presets.
NOTES_ON_THE_BANDIT = (
    "beat-the-machines",
    "headlines",
    "news-site",
    "pricing",
    "streptomycin",
    "testbed",
)
NOTES_ON_KINDS = ("linear", "three-machines", "your-formula")


@dataclass(frozen=True)
class Preset:
    id: str
    group: str
    title: str
    note: str
    path: Path


@cache
def presets() -> dict[str, Preset]:
    """In the order, and with the groups, of index.toml."""
    found = {}
    for group, ids in toml_text.parse((FOLDER / "index.toml").read_text("utf-8")).items():
        for name in ids:
            path = FOLDER / f"{name}.bandit"
            table = toml_text.parse(path.read_text("utf-8"))
            found[name] = Preset(name, group, table["title"], table["note"], path)
    return found


def locate(name: str) -> Path:
    """The file of this name, or else the preset's."""
    path = Path(name)
    if name.lower() in presets() and not os.path.isfile(name):
        return presets()[name.lower()].path
    if path.suffix or len(path.parts) > 1 or os.path.exists(name):
        return path
    raise InputError(f"no such file, and {unknown('preset', name, presets()).reason}")


def load(name: str) -> Scenario:
    """The scenario in a file, or the preset with this id."""
    return scenario_file.load(locate(name))


def _basis(name: str, scenario: Scenario) -> object:
    """What this preset's note makes claims about."""
    if name in NOTES_ON_THE_BANDIT:
        return scenario.bandit
    if name in NOTES_ON_KINDS:
        kinds = [spec.kind for spec in scenario.policies]
        return scenario.bandit.kind, scenario.machines.arms, scenario.machines.dimensions, kinds
    return scenario.bandit, scenario.rounds, [replace(spec, label="") for spec in scenario.policies]


def without_outdated_note(before: Scenario, after: Scenario) -> Scenario:
    """`after`, less a preset's note that the edit has overtaken. Anyone else's note stays."""
    if not after.note or after.note != before.note:
        return after
    name = next((each.id for each in presets().values() if each.note == after.note), None)
    if name is None or _basis(name, before) == _basis(name, after):
        return after
    return replace(after, note="")
