"""Practice: the kinds of exercise by topic, with their scores, beside the one being worked."""

from functools import partial
from random import Random

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QStackedWidget, QWidget

from gui.lessons.parts import Scroller, framed, holding
from gui.lessons.worksheet import Worksheet
from gui.look.theme import theme
from gui.widgets.controls import Button, Label, column, row
from model.lessons.exercises import KINDS, TOPICS
from model.lessons.exercises.exercise import Topic
from model.lessons.progress import Progress

LIST_WIDTH = 290
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight


class Practice(QWidget):
    """Only one topic is unfolded, so the list stays short. Each kind keeps its own worksheet."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress, self.random = progress, Random()
        self.kind = next(iter(KINDS))
        self.back = Button("‹ Lessons", role="link", tip="Back to the list (Ctrl+L)")
        self.topics: dict[Topic, Button] = {}
        self.buttons: dict[str, Button] = {}
        self.scores: dict[str, Label] = {}
        self._tallies: dict[Topic, Label] = {}
        self._sheets: dict[str, tuple[Scroller, Worksheet]] = {}
        self._last = {topic: kinds[0].id for topic, kinds in TOPICS.items()}
        self._grid, self._pages = self._list(), QStackedWidget()
        note = "Scores count first attempts. You may type 0.5, 1/2, 4.5-3.6 or exp(-1.08)."
        self._side = framed(
            column(
                row(self.back, None),
                Label("Practice", "brand"),
                Scroller("Kinds of exercise", holding(column(self._grid, None))),
                Label(note, "note", wrap=True),
            )
        )
        self.setLayout(row(self._side, framed(column(self._pages, margin=8)), gap=10, margin=12))
        self._measure()

    def _list(self) -> QGridLayout:
        grid, group = QGridLayout(), QButtonGroup(self)
        grid.setColumnStretch(1, 1)
        for topic, kinds in TOPICS.items():
            self.topics[topic] = Button(topic.value, partial(self._unfold, topic), "name")
            self._tallies[topic], line = Label("", "note"), grid.rowCount()
            grid.addWidget(self.topics[topic], line, 0, 1, 2)
            grid.addWidget(self._tallies[topic], line, 2, _RIGHT)
            for place, kind in enumerate(kinds, line + 1):
                button = Button(kind.title, partial(self.resume, kind.id), "chip")
                button.setCheckable(True)
                group.addButton(button)
                self.buttons[kind.id], self.scores[kind.id] = button, Label("", "note")
                grid.addWidget(button, place, 1, _LEFT)
                grid.addWidget(self.scores[kind.id], place, 2, _RIGHT)
        return grid

    def _measure(self) -> None:
        px = theme.px
        self._side.setFixedWidth(px(LIST_WIDTH))
        self._side.setContentsMargins(px(12), px(12), px(12), px(12))
        self._grid.setHorizontalSpacing(0)
        self._grid.setVerticalSpacing(px(3))
        self._grid.setColumnMinimumWidth(0, px(8))
        for button in self.topics.values():
            button.setMinimumHeight(px(34))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.layout():
            self._measure()

    @property
    def sheet(self) -> Worksheet:
        return self._sheets[self.kind][1]

    def _unfold(self, topic: Topic) -> None:
        self.resume(self._last[topic])

    def resume(self, kind: str = "") -> None:
        """Go to this kind, or else stay with the same. Its exercise is as it was left."""
        self.kind = kind or self.kind
        topic = KINDS[self.kind].topic
        self._last[topic] = self.kind
        if self.kind not in self._sheets:
            sheet = Worksheet(KINDS[self.kind].title)
            sheet.marked.connect(self._marked)
            sheet.another_wanted.connect(self._start)
            self._sheets[self.kind] = Scroller("Exercise", sheet), sheet
            self._pages.addWidget(self._sheets[self.kind][0])
            self._start()
        self._pages.setCurrentWidget(self._sheets[self.kind][0])
        self.sheet.take_focus()
        self.buttons[self.kind].setChecked(True)
        for name, each in KINDS.items():
            self.buttons[name].setVisible(each.topic is topic)
            self.scores[name].setVisible(each.topic is topic)
        self.show_scores()

    def _start(self) -> None:
        fresh = KINDS[self.kind].make(self.random)
        if fresh == self.sheet.exercise:  # some kinds have only a few hundred questions
            fresh = KINDS[self.kind].make(self.random)
        self.sheet.show_exercise(fresh)

    def _marked(self, right: bool) -> None:
        self._progress.attempt(self.kind, right)
        self.show_scores()

    def _score(self, *names: str) -> str:
        tried = sum(self._progress.tried.get(name, 0) for name in names)
        right = sum(self._progress.right.get(name, 0) for name in names)
        return f"{right} of {tried}" if tried else ""

    def show_scores(self) -> None:
        for name, label in self.scores.items():
            label.setText(self._score(name))
        for topic, kinds in TOPICS.items():
            folded = topic is not KINDS[self.kind].topic
            self.topics[topic].setText(f"{'▸' if folded else '▾'}  {topic.value}")
            self._tallies[topic].setText(self._score(*(k.id for k in kinds)) if folded else "")
