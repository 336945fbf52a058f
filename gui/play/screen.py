"""The Play screen: its cards, and the wiring from the player to them."""

from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QPaintEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMenu, QStackedWidget, QWidget

from gui.document.run_actions import RunActions
from gui.look.theme import theme
from gui.play.arms_view import ArmsView
from gui.play.curves import LivePlot, means_plot, progress_plot, shown_measure
from gui.play.ending_card import EndingCard
from gui.play.narration import news_of
from gui.play.pseudocode import PseudocodeView
from gui.play.side_by_side import SideBySide
from gui.play.table import Rounds
from gui.play.transport import Transport
from gui.play.vectors_view import VectorsView
from gui.play.why import Why
from gui.play.world import World, is_pictured
from gui.plots.measures import MEASURES, PLAY_ANSWERS, on_offer
from gui.plots.strokes import polygon
from gui.widgets.cards import Board, Card, split
from gui.widgets.controls import Button, Tabs, column, literal, row, set_tip
from gui.widgets.speech import Voice
from gui.widgets.typeset import formula_size
from model.errors import Cancelled, InputError
from model.notation import capital, counted
from model.run.plane import is_planar
from model.simulation.warmup import Warmup

if TYPE_CHECKING:
    from gui.play.history.parts import HistoryParts

CODE, NEXT = "code", "next"
TAB_TIPS = {
    "regret": "What each policy has lost so far by not making the best choice",
    "reward": "Each policy's average reward so far",
    "share": "How often each policy has pulled the best arm",
    "vectors": "The arms as vectors, with the ellipse that holds θ",
    "machines": "The arms as machines, each above its own estimate",
    NEXT: "What each policy does in the round after the history",
    "evidence": "How close the followed policy is to naming an arm",
    "lost": "What each policy's search has cost, up to the round in which it stops",
    CODE: "The followed policy's steps, with this round's numbers (K)",
}


def _stack(*pages: QWidget) -> QStackedWidget:
    stack = QStackedWidget()
    for page in pages:
        stack.addWidget(page)
    return stack


class PlayScreen(Board):
    def __init__(self, run_actions: RunActions, warmup: Warmup) -> None:
        player, document = run_actions.player, run_actions.document
        self.run_actions, self.player, self.document = run_actions, player, document
        self.arms_view, self.why, self.rounds, self.world = ArmsView(), Why(), Rounds(), World()
        self.curves = LivePlot("Regret", lambda frame: progress_plot(frame, document.scene.plot))
        self.means = LivePlot("True means over time", means_plot)
        self.code, self.side_by_side = PseudocodeView(), SideBySide()
        self.ending = EndingCard(run_actions, warmup)
        self.measure = Tabs(
            MEASURES | PLAY_ANSWERS | {NEXT: "Next move", CODE: "Pseudocode"}, tips=TAB_TIPS
        )
        self.transport = Transport(player, run_actions)
        self._worlds = _stack(self.world, self.means)
        self.vectors = VectorsView()
        self.arms_as = Tabs({"vectors": "Vectors", "machines": "Machines"}, tips=TAB_TIPS)
        self._machines = _stack(self.arms_view, self.side_by_side, self.vectors)
        self._plots = _stack(self.curves, self.code)
        self.beside = Button(
            "Side by side",
            self.toggle_side_by_side,
            "chip",
            "Up to three policies' machines (Shift+S)",
        )
        self.beside.setCheckable(True)
        self.result = Button("Result", self.ending.reopen, "link", "Back to the scoreboard")
        self.what_if = Button(
            "What if…", self._offer_what_ifs, "link", "Force another arm, or flip the reward"
        )
        self.type_history = Button(
            "Type in a history…",
            self._offer_history,
            tip="Given these pulls and rewards, what next?",
        )
        self.done = Button("Done", self.toggle_history, "link", "Back to the table of rounds")
        self.rounds.setLayout(column(None, row(None, self.type_history, None), None))
        self._tables = _stack(self.rounds)
        self.shows_history = self._wants_history = False
        self.machines_card = Card("Machines", self._machines)
        self.machines_card.lines.insertWidget(0, self.arms_as, 0, Qt.AlignmentFlag.AlignLeft)
        self.arms_as.hide()
        self.why_card = Card("Why this arm", self.why)
        self.rounds_card = Card(
            "Rounds", self._tables, self.result, self.beside, self.what_if, self.done, titled=True
        )
        self.world_card = Card("The bandit", self._worlds)
        self.curves_card = Card("Regret", self._plots, self.measure, None)
        self.curves_card.caption = lambda: document.scenario.title
        self.rounds_card.caption = self.rounds_card.title.text
        left = split("play-left", False, (self.machines_card, 1), (self.why_card, 0))
        self._usual_sizes: list[int] = []
        right = self._right = split(
            "play-right",
            False,
            (self.rounds_card, 11),
            (self.world_card, 6),
            (self.curves_card, 10),
        )
        super().__init__(split("play", True, (left, 58), (right, 42)), below=self.transport)
        self.world_card.hide()
        self.ending.setParent(self)
        self.ending.hide()
        self.result.hide()
        self.rounds.review_with(self.ending.judge)
        self.ending.changed.connect(self._show_ending)
        self.side_by_side.clicked.connect(self._row_clicked)
        set_tip(self.rounds_card.title, "A row for each round. Click one to go to it.")
        self.arms_view.clicked.connect(self._machine_clicked)
        self.vectors.clicked.connect(self._machine_clicked)
        self.vectors.dragged.connect(self._drag)
        self.arms_as.chosen.connect(self._show_frame)
        self.rounds.picked.connect(self._go_to)
        self.measure.chosen.connect(self._choose_measure)
        player.moved.connect(self._show_frame)
        player.motion.moved.connect(self._show_spin)
        player.changed.connect(self._show_status)
        document.changed.connect(self._show_scene)
        document.opened.connect(self._forget_history)
        self._painted = self._slow_motion = False
        self._voice = Voice(self, partial(news_of, player))
        player.changed.connect(self._voice.speak_soon)
        if player.frame:  # it is made late, behind a lesson
            self._show_scene()
            self._show_status()
            self._show_frame()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._finish_loading)

    def _finish_loading(self) -> None:
        """Load the two slow libraries now, while the user is still looking, and not mid-run."""
        self.why.typeset = True
        self.why.update()
        QTimer.singleShot(60, self, lambda: polygon(np.zeros(1), np.zeros(1)))
        QTimer.singleShot(120, self, lambda: formula_size("t", 16))

    def showEvent(self, event: QShowEvent) -> None:
        self._show_frame()

    def copy_rounds(self) -> None:
        count = len(self.rounds.copied_rounds())
        with suppress(Cancelled):
            QApplication.clipboard().setText(self.rounds.as_text())
            self.run_actions.said.emit(f"Copied {counted(count, 'row')}.")

    def _show_frame(self) -> None:
        frame = self.player.frame
        if not self.player.playing:
            self._voice.speak_soon()
        self.arms_view.spin = self.side_by_side.spin = self.player.motion.spin
        machines = frame.scenario.machines if frame else None
        pictured = frame is not None and is_pictured(frame)
        changing = bool(machines and machines.changing) and not pictured
        if self.shows_history:  # which needs the room
            pictured = changing = False
        self.arms_view.show_frame(frame, self.player.is_animated)
        for view in (self.why, self.rounds, self.curves, self.code, self.side_by_side):
            view.show_frame(frame)
        self.vectors.show_frame(frame if self._shows_vectors else None, self.player.is_animated)
        self.world.show_frame(frame if pictured else None)
        self.means.show_frame(frame if changing else None)
        self._show_table_buttons()
        if self.shows_history:
            self.history.reviews.follow(frame)
        if frame:
            noun = "History" if self.shows_history else "Rounds"
            self.rounds_card.title.setText(f"{noun}: {frame.scenario.labels[frame.followed]}")
            self._worlds.setCurrentWidget(self.means if changing else self.world)
            if self.alone is self.world_card and not (pictured or changing):
                self.show_alone(None)
            self.world_card.setVisible(pictured or changing)
            self._show_machines(bool(frame.beside))
        else:
            self.rounds_card.title.setText("Rounds")
        self.ending.follow()
        self.result.setVisible(bool(frame and frame.game_is_over))

    def _show_table_buttons(self) -> None:
        """An empty table offers only a history. The rest need a round to act on."""
        empty = not self.rounds.items()
        self.type_history.setVisible(
            empty and bool(self.player.frame) and not self.run_actions.humans
        )
        self.what_if.setHidden(empty or self.shows_history)
        has_rivals = len(self.document.scenario.policies) > 1
        self.beside.setVisible(has_rivals and (self.player.side_by_side or not empty))

    @property
    def _shows_vectors(self) -> bool:
        frame = self.player.frame
        return bool(frame and is_planar(frame.scenario)) and self.arms_as.current == "vectors"

    def _drag(self, key: str, value: object, gesture: object) -> None:
        try:
            self.run_actions.change_bandit(key, value, gesture)
        except InputError as error:
            self.run_actions.said.emit(capital(str(error)))

    def _show_machines(self, several: bool) -> None:
        """Side by side, each row has its own reason."""
        self.arms_as.setVisible(is_planar(self.document.scenario) and not several)
        alone = self.vectors if self._shows_vectors else self.arms_view
        if (shown := self.side_by_side if several else alone) is not self._machines.currentWidget():
            self._machines.setCurrentWidget(shown)
            if self.alone is self.why_card:
                self.show_alone(None)
            self.why_card.setHidden(several)

    def _show_ending(self) -> None:
        self.cover(self.ending if self.ending.is_due else None)

    def _show_spin(self) -> None:
        spin = self.player.motion.spin
        self.arms_view.show_spin(spin)
        self.side_by_side.show_spin(spin)

    def _show_status(self) -> None:
        player = self.player
        self.arms_view.waiting = player.status
        if self.arms_view.frame is None:
            self.arms_view.update()
        self.beside.setChecked(player.side_by_side)
        if player.slow_motion != self._slow_motion:  # its four steps are the pseudocode's lines
            self._slow_motion = player.slow_motion
            self.show_code(player.slow_motion)

    def _show_scene(self) -> None:
        scene, known = self.document.scene, self.document.scenario.machines.known
        self._show_history(self._wants_history or not known)
        self.done.setVisible(self.shows_history and known)
        offered = [NEXT] if self.shows_history else on_offer(self.document.scenario)
        for key, button in self.measure.buttons.items():
            button.setVisible(key == CODE or key in offered)
        plot = shown_measure(self.document.scenario, scene.hidden, scene.plot)
        noun = self.document.scenario.machines.rewards.noun
        self.measure.buttons["reward"].setText(noun.capitalize())
        self.measure.choose(CODE if self.shows_code else NEXT if self.shows_history else plot)
        for key in ("regret", "share", "lost"):
            self.measure.buttons[key].setEnabled(not scene.hidden)
        self._show_table_buttons()
        if not self.isVisible():  # Qt would keep room for every tab, and so widen the window
            for part in (self.measure, self.curves_card, self.rounds_card):
                if layout := part.layout():
                    layout.activate()
        self.curves.update()

    @cached_property
    def history(self) -> "HistoryParts":
        from gui.play.history.parts import HistoryParts

        return HistoryParts(self.run_actions, self)

    def _show_history(self, shown: bool) -> None:
        """Its views leave their stacks when they are not in use, so that they claim no room."""
        if shown == self.shows_history:
            return
        self.shows_history, parts = shown, self.history
        for stack, view in ((self._tables, parts.editor), (self._plots, parts.next_moves)):
            if shown:
                stack.addWidget(view)
            else:
                stack.removeWidget(view)
        self._tables.setCurrentWidget(parts.editor if shown else self.rounds)
        self._share_room(shown)
        parts.reviews.follow(None)
        self.show_code(False)
        self._show_frame()

    def _share_room(self, for_history: bool) -> None:
        """A history takes room for five rounds where it can, and gives it back afterwards."""
        if not for_history:
            self._right.setSizes(self._usual_sizes)
            return
        self._usual_sizes = self._right.sizes()
        whole = sum(self._usual_sizes) or theme.px(640)  # it may not have been laid out yet
        own = min(max(self._usual_sizes[0], theme.px(390)), whole - theme.px(160))
        self._right.setSizes([own, self._usual_sizes[1], whole - own])

    def _forget_history(self) -> None:
        self._wants_history = False

    def toggle_history(self) -> None:
        """The first rounds on these machines, which keep their true means."""
        self._wants_history = not self._wants_history
        self._show_scene()

    def start_history(self) -> None:
        self._wants_history = False
        self.history.actions.start_afresh()

    def _add_history_entries(self, menu: QMenu) -> None:
        menu.addAction("A history with no true means, as in an exam", self.start_history)
        verb = "Edit" if self.document.scenario.history else "Give"
        menu.addAction(f"{verb} the first rounds on these machines", self.toggle_history)

    def _offer_history(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._add_history_entries(menu)
        menu.popup(self.type_history.mapToGlobal(self.type_history.rect().bottomLeft()))

    @property
    def shows_code(self) -> bool:
        return self._plots.currentWidget() is self.code

    def show_code(self, shown: bool) -> None:
        """The pseudocode takes the plot's place."""
        usual = self.history.next_moves if self.shows_history else self.curves
        self._plots.setCurrentWidget(self.code if shown else usual)
        name = "Next move" if self.shows_history else "Regret"
        self.curves_card.name = "Pseudocode" if shown else name
        self._show_scene()

    def toggle_side_by_side(self) -> None:
        if len(self.document.scenario.policies) == 1 and not self.player.side_by_side:
            self.run_actions.said.emit("Add another policy first: press A.")
        else:
            self.player.set_side_by_side(not self.player.side_by_side)

    def _choose_measure(self, measure: str) -> None:
        if measure in MEASURES | PLAY_ANSWERS:
            self.document.view(plot=measure)
        self.show_code(measure == CODE)

    def _row_clicked(self, policy: int, arm: int, place: QPoint) -> None:
        if not self.run_actions.humans:
            self.run_actions.follow(policy)
        self._machine_clicked(arm, place)

    def _go_to(self, t: int) -> None:
        self.player.set_playing(False)
        self.player.seek(t)

    def _machine_clicked(self, arm: int, place: QPoint) -> None:
        if self.shows_history:
            self.history.editor.choose_arm(arm)
        elif self.run_actions.humans:
            self.run_actions.pull(arm)
        else:
            self._what_if_menu([arm]).popup(place)

    def _offer_what_ifs(self) -> None:
        below = self.what_if.mapToGlobal(self.what_if.rect().bottomLeft())
        self._what_if_menu(list(self.arms_view.visible(self.arms_view.area()))).popup(below)

    def _what_if_menu(self, arms: list[int]) -> QMenu:
        self.player.set_playing(False)
        menu, frame, run_actions = QMenu(self), self.player.frame, self.run_actions
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if frame and frame.decision:
            for arm in arms:
                if arm != frame.decision.arm:
                    text = f"Pull {frame.decision.moment.name(arm)} in round {frame.t:,} instead"
                    menu.addAction(literal(text), partial(run_actions.force_arm, arm))
            menu.addAction(f"Flip the reward of round {frame.t:,}", run_actions.flip_reward)
        else:
            menu.addAction("Play a round first, to ask what if").setEnabled(False)
        if self.document.work.what_ifs:
            menu.addAction("Clear the what-ifs", run_actions.clear_what_ifs)
        if not run_actions.humans:
            menu.addSeparator()
            menu.addAction("Play it yourself", run_actions.join_in)
        menu.addSeparator()
        self._add_history_entries(menu)
        return menu
