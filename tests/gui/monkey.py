"""Random clicks, keys, edits and file operations on the real window, checked after each one.

python -m tests.gui.monkey ACTIONS [SEED]

With an even seed, a screen reader is running.
"""

import os
import random
import sys
import tempfile
import time
from collections import deque
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, qInstallMessageHandler
from PySide6.QtGui import QAccessible, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QWidget,
)
from shiboken6 import isValid

from gui.setup.form import ArmSliders, GridField
from gui.shell.collector import Collector
from gui.widgets.controls import Choice, Slider
from gui.widgets.picture import Picture
from gui.widgets.reading import Readable
from gui.widgets.speech import Voice
from model.notation import fixed
from model.policies.catalogue import set_plugged_in
from model.presets import presets
from model.run import Run
from model.scenario.scene import with_what_ifs
from tests.gui.monkey_visits import HISTORIES, VISITS
from tests.gui.reading import texts_of

TYPED = [
    "",
    "0",
    "1",
    "2",
    "7",
    "30",
    "0.5",
    "0,25",
    "1/3",
    "-1",
    "1e-9",
    "1e99",
    "nan",
    "<b>x</b>",
    "=1+1",
    "Q + 1/n",
    "1/(t-9)",
    "ln(Q)",
    "2, 1",
    r"*Is* $\frac{1}{n}$ small?",
    "$5 & {",
]
PASTED = [
    "a,b\n1,0\n0,1\n",
    "arm;reward\nx;0,5\ny;2\nx;3",
    "0.2\t0.9\n1\t0",
    "0.3\n0.6\n",
    *HISTORIES,
    "nonsense",
    "",
]
NEVER = {"Quit", "Reload plug-ins", "New policy", "New compiled policy", "Edit my policy"}
NEVER |= {"Add a policy from a Python file…", "Show the plug-ins folder"}
NEVER |= {"Save as slides…"}  # a whole route takes many seconds
# These restyle or rebuild much of the window, and would take most of the time.
SELDOM = (
    "theme",
    "text",
    "Present",
    "Manual",
    "Keys",
    "figure",
    "picture",
    "animation",
    "Lessons",
    "Extend",
)
STAY = 40  # actions on a screen that was visited, before any command may leave it
LEFT = Qt.MouseButton.LeftButton


class Monkey:
    def __init__(self, window, seed, folder, checks=True):
        self.checks = checks
        self.window, self.folder = window, folder
        self.random = random.Random(seed)
        self.log = deque(maxlen=12)
        self.checked = 0
        self._frame = None
        self._listens, self._staying = seed % 2 == 0, 0
        self._stubs = ExitStack()
        window.main.run_actions.random = np.random.default_rng(seed)

    def __enter__(self):
        """Only the system's file dialogs and the blocking questions are stood in for."""

        def to_open(*_):
            return self.random.choice([*sorted(self.folder.iterdir()), self.folder / "none"])

        def to_save(parent, title, name, kinds):
            return self.folder / f"{self.random.randrange(3)}{self.random.choice(list(kinds))}"

        def several_to_open(*_):
            return [to_open()]

        def to_folder(*_):
            return self.folder / "homework"

        for stub in (to_open, several_to_open, to_save, to_folder):
            self._stubs.enter_context(patch(f"gui.widgets.file_dialogs.{stub.__name__}", stub))
        answer = patch.object(
            QMessageBox, "exec", lambda box: self.random.choice(box.buttons()).click()
        )
        self._stubs.enter_context(answer)
        self._stubs.enter_context(patch("gui.files.film.MOST_FRAMES", 3))
        self._stubs.enter_context(patch("gui.shell.plugin_menu.QDesktopServices"))
        QAccessible.setActive(self._listens)
        return self

    def __exit__(self, *_):
        while top := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            top.close()
        QAccessible.setActive(False)
        for voice in self.window.findChildren(Voice):
            voice.findChild(QTimer).stop()
        plugins = self.window.plugins
        self.window.authoring.may_leave = plugins.may_leave = lambda: True
        while plugins.pending:
            QApplication.processEvents()
        if "editing" in vars(plugins):
            plugins.editing.editor.code.document().setModified(False)
        self._stubs.close()
        set_plugged_in({})

    def pick(self, top, kind):
        found = [w for w in top.findChildren(kind) if w.isVisible() and w.isEnabled()]
        widget = self.random.choice(found) if found else None
        self.log.append(
            (kind.__name__, widget and (widget.accessibleName() or type(widget).__name__))
        )
        return widget

    def point_in(self, widget):
        return QPoint(
            self.random.randrange(widget.width() or 1), self.random.randrange(widget.height() or 1)
        )

    def press_key(self, top):
        commands = getattr(top, "commands", self.window.commands)
        command, _ = self.random.choice(list(commands.by_text.values()))
        rare = any(word in command.text or word == command.menu for word in SELDOM)
        if command.text not in NEVER and command.keys and not (rare and self.random.random() < 0.9):
            self.log.append(command.text)
            QApplication.clipboard().setText(self.random.choice(PASTED))
            QTest.keySequence(top.focusWidget() or top, QKeySequence(command.keys.split()[0]))

    def move_on(self, top):
        key = self.random.choice(
            [
                "Right",
                "Right",
                "Left",
                "Space",
                "End",
                "Shift+Right",
                "PgDown",
                "1",
                "2",
                "P",
                "Shift+S",
                "Esc",
            ]
        )
        self.log.append(key)
        QTest.keySequence(top.focusWidget() or top, QKeySequence(key))

    def click_button(self, top):
        button = self.pick(top, QAbstractButton)
        if button and not (
            button.text() in ("Present", "Leave", "Lessons") and self.random.random() < 0.9
        ):
            QTest.mouseClick(button, LEFT)

    def use_picture(self, top):
        if picture := self.pick(top, Picture):
            place = self.point_in(picture)
            picture.tip_at(QPointF(place))
            self.drag(picture, place)

    def drag(self, widget, place):
        QTest.mousePress(widget, LEFT, pos=place)
        QTest.mouseMove(widget, place := self.point_in(widget))
        QTest.mouseRelease(widget, LEFT, pos=place)

    def drag_slider(self, top):
        if slider := self.pick(top, Slider):
            self.drag(slider, self.point_in(slider))

    def scroll(self, top):
        if (widget := self.pick(top, QWidget)) is not None:
            place, turn = (
                QPointF(self.point_in(widget)),
                QPoint(0, self.random.choice([-360, 120, 960])),
            )
            modifiers, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
            wheel = QWheelEvent(
                place, place, QPoint(), turn, Qt.MouseButton.NoButton, modifiers, phase, False
            )
            QApplication.sendEvent(widget, wheel)

    def type_text(self, top):
        if entry := self.pick(top, QLineEdit):
            self.log.append(text := self.random.choice(TYPED))
            entry.setFocus()
            entry.selectAll()
            entry.insert(text)
            QTest.keyClick(entry, Qt.Key.Key_Return)
            QApplication.processEvents()  # a list commits what was typed a moment later
            if isValid(top):
                top.setFocus()

    def type_lines(self, top):
        if (box := self.pick(top, QPlainTextEdit)) and not box.isReadOnly():
            box.setFocus()
            if self.random.random() < 0.4:
                box.undo()
            else:
                self.log.append(text := self.random.choice([*TYPED, *PASTED]))
                box.insertPlainText(text)

    def click_row(self, top):
        if view := self.pick(top, QAbstractItemView):
            QTest.mouseClick(view.viewport(), LEFT, pos=self.point_in(view.viewport()) / 3)

    def use_keyboard(self, top):
        """Tab to a picture, go through its parts, and press Enter."""
        if picture := self.pick(top, Readable):
            picture.setFocus(Qt.FocusReason.TabFocusReason)
            assert isinstance(picture.in_words(), str)
            keys = self.random.choices(["Down", "Down", "Up"], k=self.random.randint(1, 4))
            for key in (*keys, self.random.choice(["Return", "Tab"])):
                QTest.keySequence(picture, QKeySequence(key))

    def visit(self, top, visit=None):
        visit = visit or self.random.choice(VISITS)
        self.log.append(visit.__name__)
        visit(self.window, self.random)
        self._staying = STAY

    def come_back(self):
        """To the main window, as far as unsaved work allows."""
        for other in self.others():
            other.close()
        self.window.activateWindow()
        QApplication.processEvents()

    def others(self):
        kinds = Qt.WindowType.Window, Qt.WindowType.Dialog
        tops = (w for w in QApplication.topLevelWidgets() if w is not self.window)
        found = [w for w in tops if w.isVisible() and w.windowType() in kinds]
        return sorted(found, key=lambda w: type(w).__name__)

    def choose(self, top):
        if (choice := self.pick(top, Choice)) and choice.count():
            choice.setCurrentIndex(self.random.randrange(choice.count()))
            self.log.append(choice.currentText())
            choice.activated.emit(choice.currentIndex())

    def open_preset(self, top):
        self.log.append(name := self.random.choice(list(presets())))
        self.window.file_actions.open_preset(name)

    def resize(self, top):
        self.log.append("resize")
        self.window.resize(self.random.randint(900, 1300), self.random.randint(600, 800))

    def act(self):
        popup, dialog = QApplication.activePopupWidget(), QApplication.activeModalWidget()
        self._staying = max(0, self._staying - 1)
        odds = {
            self.click_button: 14,
            self.use_picture: 10,
            self.use_keyboard: 6,
            self.drag_slider: 7,
            self.type_text: 6,
            self.type_lines: 3,
            self.click_row: 2,
            self.choose: 3,
            self.scroll: 3,
        }
        if popup:
            actions = popup.actions() if isinstance(popup, QMenu) else []
            popup.close()
            if actions:
                self.random.choice(actions).trigger()
        else:
            top = dialog or self.random.choice(self.others() or [self.window])
            if top is not self.window:
                odds[QWidget.close] = 1 if self._staying else 20
                odds[self.press_key] = 10 * hasattr(top, "commands")
            elif self._staying:
                odds[self.move_on] = 8
            else:
                odds |= {self.press_key: 30, self.move_on: 25}
                odds[self.visit] = 2 if self.checks else 0  # many actions in one, so not timed
                odds |= {self.open_preset: 1, self.resize: 1}
            if QApplication.activeWindow() is not top:
                top.activateWindow()
                QApplication.processEvents()
            self.random.choices(list(odds), list(odds.values()))[0](top)
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if self.checks:
            self.check()

    def check(self):
        bench = self.window.bench()
        scenario, scene, play, frame = (
            bench.document.scenario,
            bench.document.scene,
            bench.play,
            bench.player.frame,
        )
        if bench.setup.isVisible():  # or else it catches up when it is shown
            assert len(bench.setup.cards) == len(scenario.policies)
        if scene.hidden and bench.setup.isVisible():
            fields = bench.setup.bandit_form.fields.values()
            assert not [
                f for f in fields if isinstance(f, ArmSliders | GridField) and f.parameter.secret
            ]
        if bench.comparing and bench.isVisible():
            outcome = bench.compare.summary.outcome
            assert not (
                bench.document.hides_means
                and (
                    outcome or bench.compare.curves.view.plot.lines or bench.compare.rewards.shapes
                )
            )
            if outcome and not bench.compare._details.isActive():  # they follow a frame later
                assert bench.compare.summary.stale or outcome.scenario == scenario
        assert all(
            view.frame is frame
            for view in (
                play.arms_view,
                play.why,
                play.rounds,
                play.curves,
                play.transport.timeline,
            )
        )
        assert frame is None or frame.hidden == bench.document.hides_means
        if frame is None or frame is self._frame or bench.player.busy or not play.isVisible():
            return
        self._frame = frame
        assert (frame.scenario, frame.followed) == (scenario, scene.policy)
        assert frame.clock == scene.round
        if frame.hidden:
            shown = [text for view in (play.arms_view, play.rounds) for text in texts_of(view)]
            assert not {"μ", "μ*", "avg", "Mean", "Regret"} & set(shown)
            assert not [text for text in shown if "μ =" in text or "avg =" in text]
            assert not play.curves.plot.y_name.startswith(("Regret", "Share"))
            assert not play.means.plot.lines
        if not 0 < frame.played <= 20_000:
            return
        spec = with_what_ifs(scenario, scene.what_ifs, scene.policy)
        truth = Run(scenario, spec, scene.run).seek(frame.played)
        self.checked += 1
        row = frame.run.row(frame.played)
        assert (row[0], row[1]) == (truth.arm, truth.reward)
        assert row[4] == truth.regret or not scenario.machines.known
        if scene.plot == ("lost" if scenario.identifies else "regret") and not frame.hidden:
            assert play.curves.plot.lines[scene.policy].y[-1] == truth.regret
        if frame.played - 1 in play.rounds.visible(play.rounds.area()) and not frame.hidden:
            regret = 0 if abs(truth.regret) < 1e-11 else truth.regret
            assert {fixed(regret, places) for places in range(3)} & set(texts_of(play.rounds))
        if frame.played == frame.t:
            assert frame.decision.sentence == truth.decision.sentence
            assert frame.chosen == (truth.decision.answer if frame.ending else truth.arm)
            pulls = (frame.run.arms[: frame.played] == truth.arm).sum()
            assert frame.tallies(truth.arm)[0] == pulls


def main(actions, seed=1):
    """Reports each kind of fault once, with the actions before it, and carries on."""
    import traceback

    import psutil

    os.environ["BANDITSCOPE_HOME"] = tempfile.mkdtemp()
    from gui.shell.main_window import MainWindow
    from model.simulation.simulator import compile_one
    from model.simulation.warmup import everything

    Collector(QApplication([]))
    for function in everything():
        compile_one(function)
    window, faults, began = MainWindow(), {}, time.monotonic()
    window.showNormal()

    def report(text):
        key = text.strip().splitlines()[-3:][0]
        faults[key] = faults.get(key, 0) + 1
        if faults[key] == 1:
            print(f"FAULT after {list(monkey.log)}\n{text}", flush=True)

    sys.excepthook = lambda kind, error, trace: report("".join(traceback.format_exception(error)))
    qInstallMessageHandler(lambda kind, place, text: "This plugin" in text or report(text))
    with Monkey(window, seed, Path(tempfile.mkdtemp())) as monkey:
        for done in range(1, actions + 1):
            try:
                monkey.act()
            except Exception:
                report(traceback.format_exc())
            if done % 2000 == 0 or done == actions:
                megabytes, widgets = (
                    psutil.Process().memory_info().rss / 1e6,
                    len(QApplication.allWidgets()),
                )
                print(
                    f"{done} actions, {time.monotonic() - began:.0f} s, {monkey.checked} replays, "
                    f"{sum(faults.values())} faults, {megabytes:.0f} MB, {widgets} widgets",
                    flush=True,
                )
    window.file_actions.may_leave = window.authoring.may_leave = lambda: True
    window.close()
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
