"""Under the preview: which picture the page has, at which round, and its settings."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from gui.editor.boxes import Line
from gui.editor.draft import Draft
from gui.plots.measures import COMPARE_ANSWERS, PLAY_ANSWERS
from gui.setup.fields import Field, OptionField, simple_field
from gui.setup.form import ArmSliders
from gui.widgets.controls import Button, Choice, Label, Switch, column, discard, row, set_property
from gui.widgets.grouped_choice import GroupedChoice, Groups
from model.errors import InputError
from model.lessons.lesson import Page
from model.lessons.page_reader import dials_of
from model.lessons.pictures import pictures
from model.lessons.pictures.kind import Source
from model.notation import capital
from model.parameters import Flag, Number, Numbers, Option, Parameter

LABEL_WIDTH, ACROSS = 64, 2
_GROUPS = {
    Source.RUN: "One run",
    Source.RUNS: "Many runs",
    Source.SWEEP: "Many runs",
    Source.SETTINGS: "An idea, with no scenario",
}
_CODE = Flag("code", "Pseudocode", "The policy's rule, beside the picture.", False)
_UNTIL = Number("until", "Click to", "Play single rounds up to this one.", whole=True, unset="none")


def _plot(page: Page) -> Option:
    choices = ("regret", "reward", "share")
    identifies = page.scenario is not None and page.scenario.setting.identifies
    answers = COMPARE_ANSWERS if page.kind.source.is_many else PLAY_ANSWERS
    words = "What the curves show."
    return Option(
        "plot", "Plot", words, "regret", choices=("regret", *answers) if identifies else choices
    )


def _offered(page: Page) -> Groups:
    """Text, tables and images first. Of the pictures of runs, those that suit its scenario."""
    groups: dict[str, dict[str, str]] = {title: {} for title in ("", *_GROUPS.values())}
    for kind in pictures().values():
        if not (page.scenario and kind.refusal(page.scenario)):
            groups[_GROUPS.get(kind.source, "")][kind.id] = kind.summary
    return groups


class PictureBar(QWidget):
    picture_chosen = Signal(object)  # its id
    said = Signal(str)

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.picture, self.policy = GroupedChoice("Picture"), Choice("Policy")
        self.round, self.means = Line("Round", "0", 12), Switch("True means")
        self.round.setMaximumWidth(80)
        self.settings = Button("Settings", role="chip", tip="What the picture shows")
        self.settings.setCheckable(True)
        self.open_view = Button("Change it in Play", role="link")
        tip = "Show on this page what Play or Compare shows now"
        self.capture = Button("Capture the view", role="link", tip=tip)
        self.fields: dict[str, Field] = {}
        self._made_for: object = None
        self._run, self._form, self._grid = QWidget(), QWidget(), QGridLayout()
        line = row(Label("Round", "muted"), self.round, self.policy, self.means)
        line.setStretchFactor(self.policy, 1)
        self._run.setLayout(line)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(22)
        self._form.setLayout(self._grid)
        top = row(Label("Picture", "muted"), self.picture, self.settings)
        top.setStretchFactor(self.picture, 1)
        links = row(self.open_view, self.capture, None, gap=16)
        self.setLayout(column(top, self._run, self._form, links))
        self.picture.chosen.connect(self.picture_chosen)
        self.policy.chosen.connect(lambda place: self._edit("policy", int(place)))
        self.means.clicked.connect(lambda shown: self._edit("hidden", None if shown else True))
        self.round.typed.connect(self._round_typed)
        self.settings.toggled.connect(lambda: self.show_page(None))
        draft.changed.connect(self.show_page)

    def _edit(self, key: str, value: Any, typist: object = None) -> bool:
        try:
            self._draft.edit_page({key: value}, typist)
        except InputError as error:
            self.said.emit(capital(error.reason))
            return False
        return True

    def _round_typed(self, text: str) -> None:
        value = int(text) if text.strip().isdecimal() else text.strip()
        set_property(self.round, "wrong", not self._edit("round", value, self.round))

    def show_page(self, typist: object) -> None:
        page = self._draft.read_page()
        source = page.kind.source
        self.picture.offer_groups(_offered(page))
        self.picture.choose(page.picture)
        self._run.setVisible(source is Source.RUN)
        self.open_view.setVisible(source.is_scenario)
        self.open_view.setText(f"Change it in {'Compare' if source.is_many else 'Play'}")
        if page.scenario:
            self.policy.offer({str(n): label for n, label in enumerate(page.scenario.labels, 1)})
            self.policy.choose(str(page.scene.policy + 1))
            self.means.setChecked(not page.scene.hidden)
        if typist is not self.round:
            self.round.show_text(page.scene.round)
            set_property(self.round, "wrong", False)
        own = self._page_parameters(page)
        self.settings.setVisible(bool(own or page.kind.settings))
        self._form.setVisible(self.settings.isChecked() and bool(own or page.kind.settings))
        if self.settings.isChecked():
            self._show_settings(page, own)

    def _page_parameters(self, page: Page) -> list[Parameter]:
        """Keys of the page that are set as its picture's settings are."""
        found: list[Parameter] = [_CODE, _UNTIL] if page.kind.source is Source.RUN else []
        found += [_plot(page)] if page.picture in ("curves", "progress") else []
        if dials := dials_of(page):
            words = "A slider on the stage."
            found.append(Option("dial", "Slider", words, "none", choices=("none", *dials)))
        return found

    def _show_settings(self, page: Page, own: list[Parameter]) -> None:
        kind, values = page.kind, dict(page.settings)
        lists = [len(values[each.key]) for each in kind.settings if isinstance(each, Numbers)]
        if self._made_for != (kind, lists, own):
            self._made_for = kind, lists, own
            self._make(page, own)
        values |= {each.key: self._draft.page.get(each.key, each.default) for each in own}
        for key, field in self.fields.items():
            is_list = isinstance(field, ArmSliders)
            value = np.asarray(values[key]) if is_list else values[key]
            field.show_value(value, value is not None)

    def _make(self, page: Page, own: list[Parameter]) -> None:
        for field in self.fields.values():
            discard(field)
        self.fields = {}
        for each in (*page.kind.settings, *own):
            commit = partial(self._commit, each, any(each is other for other in own))
            if isinstance(each, Numbers):
                field = ArmSliders(each, commit, len(page.settings[each.key]))
            else:
                field = simple_field(each, commit, LABEL_WIDTH, None)
            if isinstance(field, OptionField) and isinstance(each, Option):
                field.choice.offer({key: page.kind.labels.get(key, key) for key in each.choices})
            self._grid.addWidget(field, *divmod(len(self.fields), ACROSS))
            self._grid.setColumnStretch(len(self.fields) % ACROSS, 1)
            self.fields[each.key] = field

    def _commit(self, each: Parameter, is_own: bool, value: Any, gesture: object = None) -> None:
        value = (
            None if value is None or str(value) == "" else np.asarray(each.check(value)).tolist()
        )
        value = None if str(value) == str(each.default) else value
        if is_own:
            self._draft.edit_page({each.key: value}, gesture)
        else:
            self._draft.edit_setting(each.key, value, gesture)
