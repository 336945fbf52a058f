"""The keys of a lesson file that make a page, and how a `then` changes them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from model import presets
from model.errors import InputError, quoted, within
from model.files import toml_text
from model.files.scenario_file import SUFFIXES, scenario_from, scene_from
from model.lessons import text
from model.lessons.formulas import NOTATIONS
from model.lessons.lesson import Callout, Page, Rows
from model.lessons.pictures import pictures
from model.lessons.pictures.kind import PictureKind, Source
from model.parameters import (
    Flag,
    Number,
    Text,
    checked,
    items_of,
    one_of,
    with_defaults,
    with_known_keys,
)
from model.scenario import Scenario

MOST_FORMULAS, LONGEST_TEXT, MOST_CALLOUTS = 1000, 4000, 3
TITLE = Text("title", "", "", longest=80)
SCENE_KEYS = ("run", "round", "policy", "plot", "hidden", "what_ifs")
SCENARIO_KEYS = ("scenario", *SCENE_KEYS, "until", "versions", "code")
_PICTURE_KEYS = ("picture", "settings", "table", "body", "image", "dial", "wide", "card")
PAGE_KEYS = ("title", "say", "callouts", *_PICTURE_KEYS, *SCENARIO_KEYS)
Table = dict[str, Any]
OWN_KEYS = {
    "table": "table",
    "body": "words",
    "image": "image",
}  # each with the picture that has it


def needed(table: Table, key: str, example: str) -> Any:
    if table.get(key) in (None, ""):
        raise InputError(f"is missing. Add a line such as {key} = {example}.", key)
    return table[key]


@cache
def preset_table(name: str) -> Table:
    """Only ever a built-in one, so that a lesson cannot make the app read a file. It is shared."""
    path = presets.presets()[one_of("preset", name, presets.presets())].path
    return toml_text.parse(path.read_text("utf-8"))


@cache
def preset_scenario(name: str, defaults_of_format_1: bool = False) -> Scenario:
    return scenario_from(preset_table(name) | ({"format": 1} if defaults_of_format_1 else {}))


def kind_of(given: Table) -> PictureKind:
    name = given.get("picture") or next((OWN_KEYS[key] for key in OWN_KEYS if key in given), None)
    name = name or needed(given, "picture", '"machines"')
    with within("picture"):
        return pictures()[one_of("picture", name, pictures())]


def stray_keys(kind: PictureKind) -> list[str]:
    """Those that mean nothing beside this picture."""
    strays = [*(() if kind.source.is_scenario else SCENARIO_KEYS)]
    strays += [key for key, owner in OWN_KEYS.items() if owner != kind.id]
    return strays + (["code", "until"] if kind.source.is_many else [])


def carried_on(before: Table, changes: Table) -> Table:
    """The next page's keys. Callouts never carry on, and a picture takes its own keys with it."""
    kept = {key: value for key, value in before.items() if key not in ("callouts", "until")}
    if before.get("until"):
        kept["round"] = before["until"]
    kind = kind_of(changes if changes.keys() & {"picture", *OWN_KEYS} else before)
    if kind is not kind_of(before):
        gone = {*_PICTURE_KEYS, "code", *(() if kind.source.is_scenario else SCENARIO_KEYS)}
        gone |= {"hidden", "what_ifs"} if kind.source.is_many else set()
        kept = {key: value for key, value in kept.items() if key not in gone}
    elif isinstance(new := changes.get("settings"), dict):
        old = before.get("settings")
        changes = changes | {"settings": (old if isinstance(old, dict) else {}) | new}
    return kept | changes


@dataclass
class PageReader:
    trusted: bool  # its formulas are known to typeset
    is_format_1: bool = False
    scenarios: dict[str, Scenario] = field(default_factory=dict)
    images: dict[str, bytes] = field(default_factory=dict)
    formulas: int = 0
    between_formulas: Callable[[], None] = lambda: None  # may raise Cancelled

    def words(self, value: Any, *place: str) -> str:
        with within(*place):
            if isinstance(value, bool) or not isinstance(value, str | int | float):
                raise InputError(f"{quoted(value)} is not text. Put it in quotes.")
            words = str(value).strip()
            if len(words) > LONGEST_TEXT:
                raise InputError(f"is longer than {LONGEST_TEXT:,} characters. Split the step.")
            if any(character in words for character in "\b\f"):
                raise InputError("has an escape. Put LaTeX in 'single quotes'.")
            self.formulas += len(text.formulas_in(words))
            if self.formulas > MOST_FORMULAS:
                raise InputError(f"the lesson has over {MOST_FORMULAS:,} formulas. Split it.")
            for notation in () if self.trusted else NOTATIONS:
                text.typeset(words, notation, self.between_formulas)
            return words

    def scenario(self, name: Any) -> Scenario:
        if not isinstance(name, str):
            raise InputError("must be the name of a preset, or of one of the [scenarios].")
        if name in self.scenarios:
            return self.scenarios[name]
        if name.lower().endswith(SUFFIXES):
            raise InputError("a lesson names no other file. Copy its keys under [scenarios.NAME].")
        known = one_of("scenario", name, (*self.scenarios, *presets.presets()))
        return self.scenarios.get(known) or preset_scenario(known, self.is_format_1)

    def page(self, given: Table) -> Page:
        kind = kind_of(given)
        for key in stray_keys(kind):
            if key in given:
                raise InputError(f"means nothing beside the picture “{kind.id}”. Remove it.", key)
        with within("settings"):
            named = with_known_keys(given.get("settings", {}), (s.key for s in kind.settings))
            settings = checked(kind.settings, {k: v for k, v in named.items() if v != ""})
        plain = (TITLE, Flag("code", "", ""), Flag("wide", "", ""))
        values = checked(plain, {each.key: given.get(each.key) for each in plain})
        values.setdefault("wide", kind.wide)
        values["title"] = text.plain(values.get("title", ""))
        page = Page(
            picture=kind.id,
            settings=with_defaults(kind.settings, settings),
            say=self.words(given.get("say", ""), "say"),
            body=self.words(given.get("body", ""), "body"),
            card=self.words(given.get("card", ""), "card"),
            callouts=self._callouts(given.get("callouts"), kind),
            **values,
        )
        if kind.source is Source.ROWS:
            rows = needed(given, "table", '[["Arm", "Mean"], [1, 0.4]]')
            with within("table"):
                page = replace(page, rows=self._rows(rows))
        elif kind.source is Source.IMAGE:
            page = replace(page, image=self._image(needed(given, "image", '"image-1"')))
        elif kind.source.is_scenario:
            page = self._with_scenario(page, given)
        with within("dial"):
            if given.get("dial"):
                page = replace(page, dial=one_of("dial", given["dial"], dials_of(page)))
        return page

    def _image(self, name: Any) -> bytes:
        if not isinstance(name, str) or name not in self.images:
            advice = "A lesson names no other file: paste the image in the editor."
            raise InputError(f"{quoted(name)} is not one of its [images]. {advice}", "image")
        return self.images[name]

    def _rows(self, value: Any) -> Rows:
        rows = []
        for number, row in enumerate(items_of(value, 40, '[["Arm", "Mean"], [1, 0.4]]'), 1):
            with within(f"row {number}"):
                rows.append(tuple(self.words(cell) for cell in items_of(row, 8, '["A", "B"]')))
                if len(rows[-1]) != len(rows[0]):
                    raise InputError(f"needs {len(rows[0])} cells, as row 1 has.")
        return tuple(rows)

    def _callouts(self, value: Any, kind: PictureKind) -> tuple[Callout, ...]:
        found = []
        with within("callouts"):
            example = '[{ at = "arm 2", text = "…" }]'
            for entry in items_of(value, MOST_CALLOUTS, example) if value else ():
                given = with_known_keys(entry, ("at", "text"))
                at = given.get("at", [])
                with within("at"):
                    targets = tuple(map(kind.target, at if isinstance(at, list) else [at]))
                found.append(Callout(targets, self.words(given.get("text", ""), "text")))
        return tuple(found)

    def _with_scenario(self, page: Page, given: Table) -> Page:
        name = needed(given, "scenario", '"three-machines"')
        keys = {key: given[key] for key in SCENE_KEYS if key in given}

        def fitting(name: Any) -> Scenario:
            scenario = self.scenario(name)
            if reason := page.kind.refusal(scenario):
                raise InputError(f"the picture “{page.picture}” {reason}.")
            return scenario

        with within("scenario"):
            scenario = fitting(name)
        scene = scene_from(keys, scenario)
        rounds = [
            Number(key, "", "", low=0, high=scenario.rounds, whole=True)
            for key in ("round", "until")
        ]
        until = checked(rounds, {each.key: given.get(each.key) for each in rounds}).get("until", 0)
        versions = []
        with within("versions"):
            named = given.get("versions", {})
            if not isinstance(named, dict) or len(named) > 3:
                raise InputError('needs up to three labels, as in { "Near" = "two-drugs" }.')
            for label, version in named.items():
                with within(label):
                    versions.append((Text("", "", "", longest=24).check(label), fitting(version)))
                    scene_from(keys, versions[-1][1])
        return replace(page, scenario=scenario, scene=scene, until=until, versions=tuple(versions))


def dials_of(page: Page) -> dict[str, Number]:
    """What can be a slider: the picture's settings, and the followed policy's parameters."""
    policy = page.scenario.policies[page.scene.policy].declared if page.scenario else ()
    numbers = (each for each in (*policy, *page.kind.settings) if isinstance(each, Number))
    return {each.key: each for each in numbers if each.slider}
