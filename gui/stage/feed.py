"""Keeps a slide live: its scenario is in a document, where any command can change it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from PySide6.QtCore import QEasingCurve, QObject, QTimer, QVariantAnimation, Signal

from gui.document.player import FRAME_MS
from gui.document.run_actions import RunActions
from gui.look.theme import theme
from gui.stage.many_runs import ManyRuns, Wanted
from gui.stage.page import drawing_of
from gui.stage.shown import Shown
from model.errors import InputError
from model.lessons.lesson import Page
from model.lessons.pictures.kind import LUCK
from model.lessons.slides import Slide, learnt
from model.parameters import Values
from model.scenario import Scenario
from model.scenario.scene import Scene
from model.simulation.warmup import Needs, Warmup, needs_of

RETRY_MS = 200


class Feed(QObject):
    changed = Signal()

    def __init__(self, actions: RunActions, warmup: Warmup, parent: QObject) -> None:
        super().__init__(parent)
        self.actions, self.player, self.document = actions, actions.player, actions.document
        self.many = ManyRuns(warmup, self)
        self.slide: Slide | None = None
        self.settings: dict[str, Any] = {}
        self._since: int | None = None  # the rounds learnt from, before the last move
        self._learnt: int | None = None  # and now
        self._before_beside: tuple[Scenario, Scene, int | None] | None = None
        self._solved: Values | None = None  # the settings of the last picture that could be drawn
        self._solving: Values | None = None
        self._sought, self._warmup = 0, warmup
        self._retry = QTimer(self, singleShot=True)
        self._retry.timeout.connect(self.changed)
        self._advance = QVariantAnimation(self)
        self._advance.setEasingCurve(QEasingCurve.Type.InQuad)
        self._advance.valueChanged.connect(self._advanced)
        self.player.moved.connect(self._moved)
        self.document.changed.connect(self._follow_document)
        for signal in (self.player.motion.moved, self.player.changed, self.many.changed):
            signal.connect(self.changed)

    @property
    def moving(self) -> bool:
        """Whether it is playing up to the page's round."""
        return self._advance.state() == QVariantAnimation.State.Running

    def shown(self) -> Shown | None:
        shown = self._gathered()
        needs = (
            shown
            and shown.ready
            and not shown.beside
            and getattr(drawing_of(shown.slide.page.picture), "needs", None)
        )
        return self._once_solved(shown, needs) if shown and needs else shown

    def _once_solved(self, shown: Shown, needs: Callable[[Shown], Needs]) -> Shown:
        """A dragged dial leaves the last solved picture up, and one solve ends before the next."""
        if self._solving and self._warmup.ready(needs(replace(shown, settings=self._solving))):
            self._solved, self._solving = self._solving, None
        if not self._solving and self._warmup.ready(needs(shown)):
            self._solved = shown.settings
            return shown
        self._solving = self._solving or shown.settings
        if self._solved and not shown.scenario:
            self._retry.start(FRAME_MS)
            return replace(shown, settings=self._solved)
        self._retry.start(RETRY_MS)
        return replace(shown, solving=True, waiting=self._warmup.status)

    def _gathered(self) -> Shown | None:
        slide, player, scene = self.slide, self.player, self.document.scene
        if slide is None or slide.page.scenario is None:
            return Shown(slide, self.settings) if slide else None
        shown = Shown(slide, self.settings, self.document.scenario, scene)
        if player.side_by_side:
            spin = player.motion.spin
            return replace(shown, beside=True, frame=player.frame, spin=spin, waiting=player.status)
        if reason := slide.page.kind.refusal(self.document.scenario):
            return replace(shown, waiting=f"This picture {reason}.")
        if not slide.page.kind.source.is_many:
            spin, over = player.motion.spin, bool(player.frame and player.frame.game_is_over)
            if over and not self._warmup.ready(needs_of(self.document.scenario, many_runs=True)):
                shown = replace(shown, compiled=False)
                self._retry.start(RETRY_MS)
            return replace(
                shown, frame=player.frame, since=self._since, spin=spin, waiting=player.status
            )
        if scene.hidden:
            return replace(shown, waiting="These results would give the means away. Press H.")
        return replace(shown, many=self.many.runs, waiting=self.many.status)

    def show(
        self, slide: Slide, onwards: bool = False, start: tuple[Scenario, Scene] | None = None
    ) -> None:
        """`onwards` goes on from the slide on show, and keeps what has been done to it.

        Otherwise the scenario opens afresh, or as `start` has it.
        """
        self.stop()
        self._before_beside = self._solved = self._solving = None
        if self.player.side_by_side:
            self.player.set_side_by_side(False)
        before, page = self.slide.page if onwards and self.slide else None, slide.page
        old = before.settings if before and before.picture == page.picture else {}
        kept = {key: self.settings[key] for key in old if str(old[key]) == str(page.settings[key])}
        self.slide, self.settings = slide, {**page.settings, **kept}
        if before and page.scenario and before.scenario == page.scenario:
            self._go_on(before, page)
        elif page.scenario:
            self._since, self._learnt = slide.since, None
            self.many.want(None)
            self.document.open(*(start or (page.scenario, page.scene)))
        self._follow_document()

    def _go_on(self, before: Page, page: Page) -> None:
        old, new = vars(before.scene), vars(page.scene)
        changes = {f.name: new[f.name] for f in fields(Scene) if new[f.name] != old[f.name]}
        goal, what_ifs = changes.pop("round", None), changes.pop("what_ifs", None)
        since = self._learnt
        self.document.edit("reveal", self.document.scenario, what_ifs, **changes)
        if goal is not None:
            self._play_to(goal, page)
        paying = [each.settings.get("phase") == "pay" for each in (before, page)]
        if paying == [False, True] and goal is None:
            self.player.show_pull()
        self._moved()
        self._since = since

    def _play_to(self, goal: int, page: Page) -> None:
        start = self._sought = self.player.t
        if theme.calm or goal <= start + 1 or page.kind.source.is_many:
            self.player.seek(goal)
            if goal == start + 1:
                self.player.show_pull()
            return
        self._advance.blockSignals(True)
        self._advance.setDuration(min(2000, 250 * (goal - start)))
        self._advance.setKeyValues([(0.0, start), (1.0, goal)])
        self._advance.setCurrentTime(0)
        self._advance.blockSignals(False)
        self._advance.start()

    def _advanced(self, t: int) -> None:
        if self.player.playing or self.player.t != self._sought:  # the reader has taken over
            self._advance.stop()
        else:
            since = self._since
            self.player.seek(t)
            self._since, self._sought = since, self.player.t

    def _moved(self) -> None:
        if frame := self.player.frame:
            now = learnt(frame.t, self.settings)
            if self._learnt not in (None, now) and not self.moving:
                self._since = self._learnt
            self._learnt = now
        self.changed.emit()

    def _follow_document(self) -> None:
        page, scenario = self.slide and self.slide.page, self.document.scenario
        if page and page.kind.source.is_many and not page.kind.refusal(scenario):
            self.many.want(Wanted.of(page, scenario), keep_showing=True)
        else:
            self.many.want(None)
        self.changed.emit()

    def set_value(self, key: str, value: Any, gesture: object = None) -> None:
        """Of a setting, of “bandit.” and its key, or of the followed policy. Raises InputError."""
        assert self.slide is not None
        declared = {each.key: each for each in self.slide.page.kind.settings}
        if key in declared:
            own = declared[key].default if value is None else declared[key].check(value)
            self.settings = {**self.settings, key: own}
            self.changed.emit()
            return
        if key.startswith("bandit."):
            self.actions.change_bandit(key.removeprefix("bandit."), value, gesture)
            return
        scenario, place = self.document.scenario, self.document.scene.policy
        spec = replace(scenario.policies[place].changed(**{key: value}), label="")
        self.document.edit("turn the dial", scenario.with_policy(place, spec), gesture=gesture)

    def toggle(self, key: str, on: object = True, off: object = False) -> None:
        """A setting, if the picture has one that takes these values."""
        if self.slide and key in self.settings:
            with suppress(InputError):
                self.set_value(key, off if self.settings[key] == on else on)

    def new_luck(self) -> None:
        if self.slide and LUCK.key in self.settings:
            self.set_value(LUCK.key, self.settings[LUCK.key] + 1)
        elif self.slide and self.slide.page.scenario and self.actions.humans:
            self.actions.play_again()
        elif self.slide and self.slide.page.scenario:
            self.actions.new_luck()

    def toggle_beside(self) -> None:
        """Stand the policies side by side, or put the slide back as it was. A game goes on."""
        if not (self.slide and self.slide.page.scenario):
            self.actions.said.emit("This step has no machines to put side by side.")
            return
        self.finish_moving()
        self.stop()
        before, document = self._before_beside, self.document
        scene = replace(document.scene, round=self.player.t)
        self._before_beside = None if before else (document.scenario, scene, self._since)
        self.player.set_side_by_side(not before)
        if before and not any(spec.policy.human for spec in before[0].policies):
            document.open(*before[:2])
            self._since, self._learnt = before[2], learnt(before[1].round, self.settings)

    def show_version(self, label: str) -> None:
        assert self.slide is not None
        self.stop()
        self.document.open(dict(self.slide.page.versions)[label], self.slide.page.scene)

    def finish_moving(self) -> None:
        if self.moving:
            self._advance.setCurrentTime(self._advance.duration())

    def stop(self) -> None:
        self._advance.stop()
        self.player.set_playing(False)

    def leave(self) -> None:
        """Show nothing, while the document is put to another use."""
        self.stop()
        self._retry.stop()
        self.slide = None
        self.many.want(None)
