"""The lines from theory that apply to this scenario, each with its formula and a switch."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from gui.widgets.controls import Label, Switch, column
from gui.widgets.typeset import Formula
from model.scenario import Scenario
from model.theory.bounds import Overlay, overlays


class Theory(QScrollArea):
    switched = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Theory")
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.offered: list[Overlay] = []
        self.switches: dict[str, Switch] = {}
        self._own = self._general = False
        self._exceptions: set[str] = set()
        self._listed: object = None

    @property
    def chosen(self) -> list[Overlay]:
        return [
            overlay
            for overlay in self.offered
            if (self._general if overlay.policy is None else self._own)
            != (overlay.id in self._exceptions)
        ]

    def choose_all(self, own: bool, general: bool) -> None:
        """The lines about one policy each, and the lower bounds, which are about all."""
        self._own, self._general, self._exceptions = own, general, set()
        self.switched.emit()

    def clear(self) -> None:
        """For another scenario, whose plot a far higher bound could flatten."""
        self._own, self._general, self._exceptions = False, False, set()

    def show_scenario(self, scenario: Scenario | None, listed: bool) -> None:
        """The list is built only while it is in sight."""
        self.offered = overlays(scenario) if scenario else []
        entries = [
            (overlay, "" if overlay.policy is None else f"For {scenario.labels[overlay.policy]}. ")
            for overlay in self.offered
            if scenario
        ]
        key = scenario is None, [(overlay.id, whose) for overlay, whose in entries]
        if listed and key != self._listed:
            self._listed, self.switches = key, {}
            lines = column(gap=4, margin=2)
            for overlay, whose in entries:
                switch = self.switches[overlay.id] = Switch(overlay.name)
                switch.clicked.connect(partial(self._toggle, overlay.id))
                for widget in (
                    switch,
                    Formula(overlay.latex, 16, 0.5),
                    Label(whose + overlay.note, "note", True),
                ):
                    lines.addWidget(widget)
                lines.addSpacing(10)
            if scenario and not entries:
                lines.addWidget(
                    Label(
                        "No bound here is proved for these policies on this bandit.", "muted", True
                    )
                )
            lines.addStretch(1)
            inside = QWidget()
            inside.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            inside.setLayout(lines)
            self.setWidget(inside)
        chosen = {overlay.id for overlay in self.chosen}
        for name, switch in self.switches.items():
            switch.setChecked(name in chosen)

    def _toggle(self, name: str, _: bool = False) -> None:
        self._exceptions ^= {name}
        self.switched.emit()
