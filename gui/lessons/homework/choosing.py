"""The kinds of exercise, to be switched on."""

from collections.abc import Iterable

from PySide6.QtCore import QSignalBlocker, Signal

from gui.lessons.parts import Scroller, holding
from gui.widgets.controls import Label, Switch, column
from model.lessons.exercises import TOPICS


class ExerciseList(Scroller):
    changed = Signal()

    def __init__(self, chosen: Iterable[str]) -> None:
        lines = column(gap=3)
        super().__init__("Exercises", holding(lines))
        self.boxes: dict[str, Switch] = {}
        for topic, kinds in TOPICS.items():
            lines.addSpacing(8 if self.boxes else 0)
            lines.addWidget(Label(topic.value, "note"))
            for kind in kinds:
                self.boxes[kind.id] = Switch(kind.title)
                lines.addWidget(self.boxes[kind.id])
        lines.addStretch(1)
        for name in chosen:
            self.boxes[name].setChecked(True)
        for box in self.boxes.values():
            box.toggled.connect(self.changed)

    def choose_all_or_none(self) -> None:
        wanted = len(self.chosen) < len(self.boxes)
        with QSignalBlocker(self):
            for box in self.boxes.values():
                box.setChecked(wanted)
        self.changed.emit()

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(name for name, box in self.boxes.items() if box.isChecked())
