"""The history's table, above buttons and a line for adding rounds to it."""

from functools import partial

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QSizePolicy, QWidget

from gui.document.history_actions import HistoryActions
from gui.document.reviews import Reviews
from gui.look.theme import theme
from gui.play.history.table import ARM, REMOVE, REWARD, WHOLE_ROW, HistoryTable, amount_in
from gui.widgets.canvas import Canvas
from gui.widgets.controls import Button, Label, claims, column, literal, row, set_property, set_tip
from model.notation import short

MOST_KEYS = 10  # of arms; any other is chosen by its machine, or typed
MOST_OFFERED = 30  # arms in a menu
AMOUNTS = range(-3, 6)
FORMS = (
    "One round: 2, 0.5\nSeveral: (1, 0), (2, 1)  or  A1 = 1, R1 = 0, A2 = 2, R2 = 1\n"
    "Rows or columns from a spreadsheet can be pasted, with arms by number or by name."
)


class Key(Button):
    """As narrow as its row needs."""

    def __init__(self, text: str, name: str) -> None:
        super().__init__(text, role="key")
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(38), theme.px(26))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(14), theme.px(26))


class Line(QLineEdit):
    """Pasted rows keep their lines, so they are read at once and not put in the line."""

    def __init__(self, actions: HistoryActions) -> None:
        super().__init__()
        self._actions = actions
        self.setAccessibleName("Type or paste rounds")
        self.setPlaceholderText("Or type: arm, reward")
        self.setMaxLength(2**30)
        set_tip(self, FORMS)
        self.textEdited.connect(self._edited)
        self.returnPressed.connect(self._enter)

    def _edited(self, text: str) -> None:
        if "\n" in text.strip() and self._actions.add_text(text):
            self.clear()

    def _enter(self) -> None:
        if not self.text().strip():
            self.clearFocus()
        elif self._actions.add_text(self.text()):
            self.clear()

    def event(self, event: QEvent) -> bool:
        asked = event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)
        keys = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
        if asked and not self.text() and any(map(event.matches, keys)):  # type: ignore[attr-defined]
            event.ignore()  # an empty line has nothing to undo, so it is the history's turn
            return True
        return super().event(event)


class CellEntry(QLineEdit):
    def __init__(self, table: HistoryTable, actions: HistoryActions) -> None:
        super().__init__(table)
        self._table, self._actions, self._round = table, actions, 0
        self.setAccessibleName("This round's reward")
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.editingFinished.connect(self._finish)
        table.bar.valueChanged.connect(self._finish)
        self.hide()

    def open(self, t: int, text: str) -> None:
        self._round = t
        inset = theme.px(3)
        self.setGeometry(self._table.cell(t, REWARD).adjusted(0, inset, 6 * inset, -inset))
        self.setText(text)
        self.selectAll()
        self.show()
        self.setFocus()

    def _finish(self) -> None:
        changed = self.isModified() and not self.isHidden()
        self.setModified(False)
        if changed and not self._actions.set_reward(self._round, self.text()) and self.hasFocus():
            self.setModified(True)
        else:
            if self.hasFocus():
                self._table.setFocus()
            self.hide()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and not self.isModified():
            self.hide()
        return claims(event, Qt.Key.Key_Escape) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
            self._actions.refused.emit("")
            self._finish()
        else:
            super().keyPressEvent(event)


class HistoryEditor(QWidget):
    def __init__(self, actions: HistoryActions, reviews: Reviews) -> None:
        super().__init__()
        self._actions, self._reviews, self._document = actions, reviews, actions.document
        self.arm: int | None = None  # of the round that is being added
        self.table, self.line = HistoryTable(reviews), Line(actions)
        self.cell_entry = CellEntry(self.table, actions)
        self.problem = Label("", "error", wrap=True)
        self.arm_keys = [Key(str(arm + 1), f"Arm {arm + 1}") for arm in range(MOST_KEYS)]
        for arm, key in enumerate(self.arm_keys):
            key.setCheckable(True)
            key.clicked.connect(partial(self._arm_clicked, arm))
        self.more_arms = Key("+", "Add an arm")
        self.more_arms.clicked.connect(actions.run_actions.add_arm)
        set_tip(self.more_arms, "Add an arm. One that is never pulled still counts.")
        self.amount_keys = {amount: Key(short(amount), f"Pays {amount}") for amount in AMOUNTS}
        for amount, key in self.amount_keys.items():
            key.clicked.connect(partial(self._amount_clicked, amount))
        self.paste = Button("Paste", self.paste_rounds, "link", f"{FORMS}\n(Ctrl+V)")
        self.clear = Button("Clear", actions.clear, "link", "Remove every round")
        self._names = Label("Arm", "muted"), Label("Reward", "muted")
        layout = column(
            self.table,
            row(self._names[0], *self.arm_keys, self.more_arms, None, gap=3),
            row(self._names[1], *self.amount_keys.values(), None, gap=3),
            row(self.line, self.paste, self.clear, gap=4),
            self.problem,
            gap=4,
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.problem.hide()
        self.table.clicked.connect(self._cell_clicked)
        actions.refused.connect(self._show_problem)
        self._document.changed.connect(self._refresh)
        self._refresh()

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        """An export shows the table alone."""
        self.table.draw(canvas, area)

    def _refresh(self) -> None:
        scenario = self._document.scenario
        machines, rewards = scenario.machines, scenario.machines.rewards
        if self.arm is not None and self.arm >= machines.arms:
            self.arm = None
        for arm, key in enumerate(self.arm_keys):
            key.setVisible(arm < machines.arms)
            key.setChecked(arm == self.arm)
            set_tip(key, scenario.bandit.name(arm) if arm < machines.arms else "")
        self.more_arms.setVisible(not machines.known)
        for amount, key in self.amount_keys.items():
            key.setVisible(
                not machines.known or rewards.low <= rewards.sign * amount <= rewards.high
            )
            key.setEnabled(self.arm is not None)
        self._names[1].setText(rewards.noun.capitalize())
        for name in self._names:
            name.setMinimumWidth(round(theme.width("Reward", 14)) + theme.px(4))
        self.clear.setEnabled(bool(scenario.history))
        self._show_problem("")

    def _show_problem(self, text: str) -> None:
        self.problem.say(text)
        set_property(self.line, "wrong", bool(text and self.line.text()))

    def choose_arm(self, arm: int | None) -> None:
        self.arm = arm
        self._refresh()

    def begin_typing(self, arm: int) -> None:
        """A digit key starts a round in the line, wherever the focus was."""
        self.line.setFocus()
        self.line.insert(str((arm + 1) % 10))

    def _arm_clicked(self, arm: int, checked: bool = True) -> None:
        self.choose_arm(arm)

    def _amount_clicked(self, amount: int, checked: bool = False) -> None:
        if self.arm is not None and self._actions.add(self.arm, amount):
            self.choose_arm(None)

    def paste_rounds(self) -> None:
        self._actions.add_text(QApplication.clipboard().text())

    def _cell_clicked(self, t: int, where: str) -> None:
        self.cell_entry.clearFocus()
        frame, player = self._reviews.frame, self._actions.run_actions.player
        if frame is None or t > len(self._document.scenario.history):
            return
        if where == REMOVE:
            self._actions.remove(t)
            return
        player.set_playing(False)
        player.seek(t)
        if where == REWARD:
            self.cell_entry.open(t, amount_in(frame, t, 12).replace(",", ""))
        elif where in (ARM, WHOLE_ROW):
            menu, bandit = QMenu(self), frame.scenario.bandit
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            if where == WHOLE_ROW:
                noun = bandit.machines.rewards.noun
                menu.addAction(f"Change the {noun}", partial(self._cell_clicked, t, REWARD))
                menu.addAction(f"Remove round {t:,}", partial(self._cell_clicked, t, REMOVE))
                menu.addSeparator()
            for arm in range(min(bandit.machines.arms, MOST_OFFERED)):
                menu.addAction(literal(bandit.name(arm)), partial(self._actions.set_arm, t, arm))
            menu.popup(self.table.mapToGlobal(self.table.cell(t, ARM).bottomLeft()))
