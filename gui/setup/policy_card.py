"""One policy in the set-up. A click on it makes the machines and the table follow that policy."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QEnterEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy

from gui.document.run_actions import RunActions
from gui.look.theme import dashes, theme
from gui.setup.form import Form
from gui.widgets.canvas import Canvas
from gui.widgets.controls import Button, column, row, set_property, set_tip
from model.notation import counted
from model.scenario.specs import LABEL


class NameButton(Button):
    """The policy's line, as the plots draw it, and its label."""

    def __init__(self, index: int) -> None:
        super().__init__("", role="name")
        self._index = index
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(80), theme.px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        y, px = self.height() / 2, theme.px
        with QPainter(self) as painter:
            canvas = Canvas(painter)
            canvas.line((2, y), (px(22), y), theme.policy(self._index), 2.2, dashes(self._index))
            width = canvas.text(
                px(29), y, self.accessibleName(), bold=True, room=self.width() - px(29)
            )
            if self.hasFocus():
                canvas.rule(px(29), px(29) + width, y + px(9), theme.colours.accent)


class PolicyCard(QFrame):
    """Its ⋯ and × show only while it is followed, pointed at or tabbed into."""

    def __init__(self, run_actions: RunActions, index: int) -> None:
        super().__init__()
        self.setObjectName("policy")
        self._document, self._index = run_actions.document, index
        self.name = NameButton(index)
        self.name.clicked.connect(self._follow)
        self.more = Button("⋯", self.refresh, "quiet", "More settings")
        self.more.setCheckable(True)
        self.remove = Button(
            "×", lambda: run_actions.remove_policy(index), "quiet", "Remove this policy"
        )
        self.form = Form(self._commit, lambda: theme.policy(index))
        self.release = Button("", self._release, "link")
        top = row(self.name, self.more, self.remove, gap=0)
        top.setStretch(0, 1)
        layout = column(top, self.form, self.release, gap=2)
        layout.setContentsMargins(9, 6, 6, 6)
        self.setLayout(layout)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._show_buttons)

    def refresh(self) -> None:
        scenario = self._document.scenario
        spec, setting, more = (
            scenario.policies[self._index],
            scenario.setting,
            self.more.isChecked(),
        )
        set_property(self, "followed", self._index == self._document.scene.policy)
        if self.name.accessibleName() != scenario.labels[self._index]:
            self.name.setAccessibleName(scenario.labels[self._index])
            self.name.update()
        set_tip(self.name, f"{scenario.labels[self._index]}\n{spec.policy.summary}")
        self.remove.setEnabled(len(scenario.policies) > 1)
        shown = [
            parameter
            for parameter in sorted(spec.applicable(setting), key=lambda each: each.advanced)
            if more or not parameter.advanced or parameter.key in spec.given
        ]
        values = spec.values(setting) | {"label": spec.label}
        self.form.arms = setting.arms
        self.form.show_values([*shown, *[LABEL] * more], values, spec.given)
        text = (
            f"Clear your {counted(len(spec.pulls), 'pull')}"
            if spec.policy.human
            else f"Free {counted(len(spec.pulls), 'fixed round')}"
        )
        self.release.setText(text)
        self.release.setAccessibleName(text)
        self.release.setVisible(bool(spec.pulls))
        self._show_buttons()

    def _show_buttons(self) -> None:
        focus = QApplication.focusWidget()
        in_use = self.underMouse() or (focus is not None and self.isAncestorOf(focus))
        for button in (self.more, self.remove):
            button.setVisible(in_use or self.more.isChecked() or bool(self.property("followed")))

    def enterEvent(self, event: QEnterEvent) -> None:
        self._show_buttons()

    def leaveEvent(self, event: QEvent) -> None:
        self._show_buttons()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        self._document.view(policy=self._index)

    def _commit(self, key: str, value: Any, gesture: object) -> None:
        scenario = self._document.scenario
        spec = scenario.policies[self._index]
        if key == "label":
            spec = replace(spec, label=value or "")
        else:  # a label that quotes a number would turn false
            stale = any(character.isdigit() for character in spec.label) or "=" in spec.label
            spec = replace(spec.changed(**{key: value}), label="" if stale else spec.label)
        self._document.edit(
            f"change {key}", scenario.with_policy(self._index, spec), gesture=gesture
        )

    def _release(self) -> None:
        scenario = self._document.scenario
        spec = replace(scenario.policies[self._index], pulls=())
        self._document.edit("clear the fixed pulls", scenario.with_policy(self._index, spec))
