"""The set-up: the scenario, its bandit, its policies and the length of a run."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from gui.document.run_actions import RunActions
from gui.look.theme import theme
from gui.setup.form import Form
from gui.setup.observed_rates import ObservedRates
from gui.setup.picker import PolicyPicker
from gui.setup.policy_card import PolicyCard
from gui.widgets.controls import Button, Label, column, discard, row, set_tip
from gui.widgets.grouped_choice import GroupedChoice
from model import limits
from model.editing import edits
from model.editing.kinds import change_kind
from model.errors import InputError
from model.notation import capital
from model.parameters import Number, Numbers
from model.presets import FIRST, presets
from model.scenario import BATCH, GOAL, NOTE, ROUNDS, RUNS, SEED, TITLE, Scenario
from model.scenario.bandit_kinds import names_by_group

RUN = Number(
    "run", "Run no.", "Which of Compare's runs Play shows.", 1, low=1, high=limits.RUNS, whole=True
)
HEADINGS = {
    "SCENARIO": "A bandit, the policies that play it, and for how long. Choose one, or edit any.",
    "BANDIT": "The slot machines. Each is an arm, and μ is what it pays on average.",
    "POLICIES": "A policy is a rule for choosing an arm. Click one to follow it.",
    "RUN": "A run is one game, from its first round to its last.",
}


def _heading(text: str) -> Label:
    return Label(text, "section", tip=HEADINGS[text])


class SetupPanel(QScrollArea):
    preset_chosen = Signal(str)

    def __init__(self, run_actions: RunActions) -> None:
        super().__init__()
        self.setObjectName("side")
        self.setAccessibleName("Set-up")
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self._run_actions, self._document = run_actions, run_actions.document
        self.preset, self.kind = GroupedChoice("Scenario"), GroupedChoice("Kind of bandit")
        self.kind.offer_groups(names_by_group())
        self.kind_problem = Label("", "error", wrap=True)
        self.secret = Label("The true means are hidden.", "note", wrap=True)
        self.remarks = Label("", "note", wrap=True)
        self.observed = ObservedRates()
        self.bandit_form, self.run_form = (
            Form(run_actions.change_bandit),
            Form(self._change_setting),
        )
        self.add_arm = Button("+ Add arm", run_actions.add_arm, "link")
        self.remove_arm = Button(
            "− Remove",
            run_actions.remove_last_arm,
            "link",
            "Remove the last arm",
        )
        self.more = Button("⋯", self.refresh, "quiet", "More settings of the bandit")
        self.more_run = Button(
            "⋯", self.refresh, "quiet", "The goal, batches, the title, the note and the run on show"
        )
        for button in (self.more, self.more_run):
            button.setCheckable(True)
        self.cards: list[PolicyCard] = []
        self._card_lines = column(gap=6)
        self.add_policy = Button("+ Add policy", self.pick_policy, "link")
        self.new_luck = Button("New luck", run_actions.new_luck, tip="Another seed (N)")
        self.old_defaults = Label(
            "This file keeps the defaults that it was made with, so it replays the same run.",
            "note",
            wrap=True,
        )
        self.update_defaults = Button(
            "Use today's defaults",
            lambda: run_actions.attempt("use today's defaults", Scenario.with_todays_defaults),
            "link",
            "Defaults that follow the scale of the rewards",
        )
        sections = (
            column(_heading("SCENARIO"), self.preset, gap=5),
            column(
                row(_heading("BANDIT"), None, self.more),
                self.kind,
                self.kind_problem,
                self.secret,
                self.observed,
                self.bandit_form,
                self.remarks,
                row(self.add_arm, None, self.remove_arm),
                gap=4,
            ),
            column(
                _heading("POLICIES"),
                self.old_defaults,
                row(self.update_defaults, None),
                self._card_lines,
                row(self.add_policy, None),
                gap=5,
            ),
            column(
                row(_heading("RUN"), None, self.more_run),
                self.run_form,
                self.new_luck,
                gap=4,
            ),
        )
        inside = QWidget()
        inside.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        inside.setLayout(column(*sections, None, gap=14, margin=12))
        self.setWidget(inside)
        self.kind_problem.hide()
        self.preset.chosen.connect(self._choose_preset)
        self.kind.chosen.connect(self._choose_kind)
        self._document.changed.connect(self._follow_document)
        self._document.opened.connect(self._start_afresh)
        self._is_stale = True

    def sizeHint(self) -> QSize:
        return QSize(theme.px(236), 400)

    def _follow_document(self) -> None:
        """While it is put away, as behind a lesson, making its fields would be half of a click."""
        self._is_stale = True
        if not self.isHidden():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self.refresh()

    def refresh(self) -> None:
        self._is_stale = False
        scenario, scene = self._document.scenario, self._document.scene
        self._show_presets()
        self._show_bandit()
        while len(self.cards) > len(scenario.policies):
            discard(self.cards.pop())
        while len(self.cards) < len(scenario.policies):
            self.cards.append(PolicyCard(self._run_actions, len(self.cards)))
            self._card_lines.addWidget(self.cards[-1])
        for card in self.cards:
            card.refresh()
        for part in (self.old_defaults, self.update_defaults):
            part.setVisible(scenario.has_old_defaults)
        self.add_policy.setEnabled(len(self.cards) < limits.POLICIES)
        more, compares = self.more_run.isChecked(), scene.screen == "compare"
        stops = any(spec.policy.stops for spec in scenario.policies)
        shown = [
            *([GOAL] if more or scenario.identifies or stops else []),
            ROUNDS,
            *[RUNS] * (compares or more),
            SEED,
            *([BATCH] if more or scenario.batch > 1 else []),
            *[RUN] * (more or (scene.run > 0 and not compares)),
        ]
        shown += [TITLE, *[NOTE] * (not scene.hidden)] * more
        values = vars(scenario) | {"run": scene.run + 1}
        self.run_form.show_values(shown, values, values)

    def _start_afresh(self) -> None:
        """Half-typed entries and stretched sliders belonged to the scenario that is leaving."""
        while self.cards:
            discard(self.cards.pop())
        for form in (self.bandit_form, self.run_form):
            form.show_values([], {}, {})

    def _show_presets(self) -> None:
        document = self._document
        unchanged = document.work.preset if not document.modified else None
        own = {} if unchanged else {"": "Edited: " * document.modified + document.scenario.title}
        groups = {"": own}
        for preset in presets().values():
            title = "" if preset.group == presets()[FIRST].group else preset.group
            groups.setdefault(title, {})[preset.id] = preset.title
        self.preset.offer_groups(groups)
        self.preset.choose(unchanged or "")
        set_tip(self.preset, "" if document.scene.hidden else document.scenario.note)

    def _show_bandit(self) -> None:
        spec, hidden = self._document.scenario.bandit, self._document.scene.hidden
        more = self.more.isChecked()
        self.kind.choose(spec.kind)
        set_tip(self.kind, spec.declaration.summary)
        self.kind_problem.say("")
        shown = []
        for parameter in spec.declaration.parameters:
            given = parameter.key in spec.given
            optional = parameter.advanced or (parameter.default is None and not given)
            if parameter.key == "means" and "trials" in spec.given:
                optional = True  # they are shown with their counts
            if parameter.applies and not parameter.applies(spec.values):
                continue
            if type(parameter) is Numbers and parameter.secret and not given:
                continue  # a prior draws them
            if (more or not optional) and not (hidden and parameter.secret):
                shown.append(parameter)
        self.bandit_form.arms = spec.machines.arms
        self.bandit_form.show_values(shown, spec.values, spec.given)
        self.observed.show_bandit(spec, hidden, more)
        self.secret.setVisible(hidden)
        self.remarks.say(spec.machines.remarks(hidden))
        # A new arm is a copy of the first, which would give a hidden mean away.
        self.add_arm.setEnabled(not hidden and spec.machines.arms < limits.ARMS)
        self.remove_arm.setEnabled(spec.machines.arms > 1)

    def pick_policy(self) -> None:
        if len(self.cards) == limits.POLICIES:
            self._run_actions.said.emit(
                f"{limits.POLICIES} policies is the most. Remove one first."
            )
            return
        picker = PolicyPicker(self.window(), self._document.scenario.setting)
        picker.picked.connect(self._add_policy)
        picker.open()

    def _add_policy(self, kind: str) -> None:
        place = len(self._document.scenario.policies)
        self._run_actions.attempt("add a policy", lambda s: edits.add_policy(s, kind), policy=place)

    def _choose_preset(self, name: str) -> None:
        if name in presets():
            self.preset_chosen.emit(name)
        self._show_presets()

    def _choose_kind(self, kind: str) -> None:
        scenario = self._document.scenario
        try:
            if kind != scenario.bandit.kind:
                changed, losses = change_kind(scenario, kind)
                self._document.edit("change the bandit", changed)
                if losses:
                    self._document.said.emit(losses)
        except InputError as error:
            self.kind.choose(scenario.bandit.kind)
            self.kind_problem.say(capital(error.reason))

    def _change_setting(self, key: str, value: Any, gesture: object) -> None:
        parameter = self.run_form.fields[key].parameter
        value = parameter.check(parameter.default if value is None else value)
        if key == "run":
            self._document.view(run=value - 1)
        else:
            self._document.edit(
                f"change the {key}", replace(self._document.scenario, **{key: value})
            )
        self.refresh()
