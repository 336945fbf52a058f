"""The Compare screen: its cards, and the wiring from the jobs to them."""

from functools import partial

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QStackedWidget

from gui.compare.by_arm import ByArm
from gui.compare.controller import CompareController
from gui.compare.curves import CurvesCard
from gui.compare.rewards import Rewards
from gui.compare.spread import Spread
from gui.compare.summary import Summary
from gui.compare.theory import Theory
from gui.document.player import FRAME_MS
from gui.document.run_actions import RunActions
from gui.look.theme import theme
from gui.widgets.canvas import Canvas
from gui.widgets.cards import Board, Card, split
from gui.widgets.controls import Button, Label, Tabs, row
from gui.widgets.picture import Picture
from model import comparison
from model.comparison.summary import best_values
from model.notation import counted
from model.run import reward_shapes
from model.simulation.warmup import Warmup, needs_of

SIDES = {"spread": "Spread", "arms": "By arm", "rewards": "Arms", "theory": "Theory"}
RANKS = {"Best": 0, "Median": 0.5, "Worst": 1}
BY_SPEED = {"Best": "Quickest", "Median": "Median", "Worst": "Slowest"}


class Progress(Picture):
    least = preferred = (120, 26)

    def __init__(self) -> None:
        super().__init__("Progress")
        self.text, self.share = "", 1.0

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        colours, px, y = theme.colours, theme.px, area.center().y()
        bar = QRectF(0, y - px(3), px(110) if self.share < 1 else 0, px(6))
        canvas.box(bar, colours.border, px(3))
        canvas.box(
            QRectF(0, bar.top(), bar.width() * self.share, bar.height()), colours.accent, px(3)
        )
        left = bar.width() + (px(10) if self.share < 1 else 0)
        canvas.text(left, y, self.text, 13, colours.muted, room=area.width() - left)


class CompareScreen(Board):
    def __init__(self, run_actions: RunActions, warmup: Warmup) -> None:
        self.document, self._warmup = run_actions.document, warmup
        self.controller = controller = CompareController(run_actions, warmup)
        self.jobs = controller.jobs
        self.curves = self.curves_card = CurvesCard(controller)
        self.spread, self.by_arm, self.rewards, self.theory = Spread(), ByArm(), Rewards(), Theory()
        self.side, self._sides = Tabs(SIDES), QStackedWidget()
        for page in (self.spread, self.by_arm, self.rewards, self.theory):
            self._sides.addWidget(page)
        self.side_card = Card("Details", self._sides, self.side, None)
        self.side_card.caption = lambda: self.document.scenario.title
        self.summary = Summary()
        self.summary_card = Card("Summary", self.summary)
        self.summary_card.caption = lambda: self.document.scenario.title
        self.progress, self.stop = Progress(), Button("Cancel", controller.cancel_or_resume, "link")
        self.more = Button(
            "", controller.play_more_runs, "link", "Enough to settle a close race (R)"
        )
        self.ranked = {
            name: Button(
                name,
                partial(controller.open_ranked, rank),
                "link",
                f"Open the followed policy's {name.lower()} run in Play",
            )
            for name, rank in RANKS.items()
        }
        self.wrong = Button(
            "Wrong", controller.open_wrong, "link", "Open a run that named a wrong arm in Play"
        )
        strip = QFrame()
        strip.setObjectName("card")
        line = row(
            self.progress,
            self.stop,
            self.more,
            Label("   Open a run:", "muted"),
            *self.ranked.values(),
            self.wrong,
            gap=10,
        )
        line.setStretch(0, 1)
        line.setContentsMargins(12, 5, 12, 5)
        strip.setLayout(line)
        top = split("compare-top", True, (self.curves, 60), (self.side_card, 40))
        self._halves = split("compare", False, (top, 1), (self.summary_card, 0))
        super().__init__(self._halves, below=strip)
        self._rows = 0
        self._retry = QTimer(self, singleShot=True, interval=100)
        self._retry.timeout.connect(self._show_results)
        self._details = QTimer(self, singleShot=True)
        self._details.timeout.connect(self._show_details)
        self.document.changed.connect(self._follow_document)
        self.jobs.progressed.connect(self._show_progress)
        self.jobs.changed.connect(self._show_news)
        self.jobs.stopped.connect(self.theory.stop)
        controller.changed.connect(self._show_results)
        self.side.chosen.connect(self._choose_side)
        self.theory.toggled.connect(controller.toggle_line)
        self.spread.opened.connect(controller.open_run)
        self.summary.followed.connect(run_actions.follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_document()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # a minimised window works on
            self.jobs.leave()
            self._retry.stop()
            self._details.stop()

    def _choose_side(self, side: str) -> None:
        self.document.view(side=side)

    def _follow_document(self) -> None:
        scenario, scene = self.document.scenario, self.document.scene
        if not self.isVisible() or scene.screen == "play":
            return
        if self.document.hides_means or not comparison.automatic(scenario):
            self.jobs.leave()
        else:
            self.jobs.want(scenario, scene.plot == "sweep")
        self._show_news()

    def _show_news(self) -> None:
        """While results stream in, the details follow a frame after the curves."""
        jobs = self.jobs
        if jobs.running and jobs.outcome and self.spread.outcome and not self.controller.obstacle:
            self.curves.refresh()
            if (jobs.outcome, jobs.stale) != (self.spread.outcome, self.spread.stale):
                self._details.start(0)
            elif not self._details.isActive():  # or they would meet the next results
                self._details.start(3 * FRAME_MS)
        else:
            self._show_results()

    def _show_results(self) -> None:
        self._details.stop()
        self._show_details()
        self.curves.refresh()

    def _show_details(self) -> None:
        jobs, scenario, scene = self.jobs, self.document.scenario, self.document.scene
        outcome, side = self.controller.outcome, scene.side
        self.side.choose(side)
        self._sides.setCurrentIndex(list(SIDES).index(side))
        if side == "theory":
            lines = self.controller.offered_lines
            self.theory.show_lines(outcome.scenario if outcome else None, lines, scene)
        self.spread.show_outcome(outcome, jobs.stale)
        jobs.sheet = self.spread.sheet if side == "spread" else None
        self.by_arm.show_outcome(outcome, jobs.stale)
        self._show_rewards(side == "rewards" and not self.document.hides_means)
        rows = len(comparison.automatic(scenario))
        self.summary.show_outcome(outcome, jobs.stale, scene.policy, rows, self._caption())
        if self._rows != rows:  # the summary takes just the room that it needs
            self._rows = rows
            self._halves.setSizes([self.height(), 1])
        races = outcome is not None and outcome.spread.of_stops
        for name, button in self.ranked.items():
            button.setEnabled(outcome is not None and not jobs.stale)
            button.setText(BY_SPEED[name] if races else name)
        self.wrong.setVisible(scenario.identifies)
        self.wrong.setEnabled(self.controller.erring is not None)
        self._show_progress()

    def _caption(self) -> str:
        scenario, scene, outcome = (
            self.document.scenario,
            self.document.scene,
            self.controller.outcome,
        )
        sentences = [outcome.caption] if outcome else []
        if scene.plot == "sweep" and self.jobs.swept and scenario.sweep and outcome:
            best = "" if self.jobs.sweep_is_stale else best_values(self.jobs.swept.curves)
            sentences = [best, "The table is for the set-up as it stands."]
        sentences += comparison.notes(scenario)
        if scene.what_ifs:
            sentences.append("What-ifs apply in Play only.")
        return " ".join(sentences).strip()

    def _show_rewards(self, shown: bool) -> None:
        scenario, run = self.document.scenario, self.document.scene.run
        sampling = reward_shapes.sampler(scenario) if shown else None
        if sampling is None:
            reason = (
                f"This picture is for up to {reward_shapes.MOST_ARMS} arms whose means stay put."
            )
            self.rewards.show_shapes([], reason if shown else "")
        elif not self._warmup.ready(needs_of(sampling)):
            self.rewards.show_shapes([], self._warmup.status)
            self._retry.start()
        else:
            drawn = "" if scenario.machines.means is not None else f" in run {run + 1:,}"
            heading = f"Each arm's {scenario.machines.rewards.noun}s{drawn}"
            self.rewards.show_shapes(reward_shapes.reward_shapes(scenario, run), heading)

    def _show_progress(self) -> None:
        jobs, scenario, progress = self.jobs, self.document.scenario, self.progress
        size = f"{counted(scenario.runs, 'run')} of {counted(scenario.rounds, 'round')}"
        halted = not (jobs.running or jobs.complete or self.controller.obstacle)
        progress.share = min(jobs.job.progress, 0.999) if jobs.running else 1
        progress.text = jobs.describe() if jobs.running else size
        if halted:
            done = jobs.outcome.runs if jobs.outcome and not jobs.stale else 0
            progress.text = f"Cancelled after {done:,} of {size}"
        progress.setAccessibleDescription(progress.text)
        progress.update()
        self.stop.setText("Start again" if halted else "Cancel")
        self.stop.setVisible(jobs.running or halted)
        more = None if self.document.scene.plot == "sweep" else self.controller.more_runs
        self.more.setText(f"Play {more or 0:,} runs")
        self.more.setVisible(more is not None)
