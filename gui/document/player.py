"""The transport: it moves a cursor through the runs, and signals each new frame."""

import time
from math import inf

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gui.document.document import Document
from gui.document.frame import Frame, Phase
from gui.document.spin import SpinAnimation
from gui.document.supply import Supply
from model.simulation.warmup import Warmup

# Rounds a second.
SPEEDS = (0.5, 1, 2, 4, 8, 15, 30, 60, 150, 500, 2000, 10_000, 100_000, inf)
ANIMATED_UP_TO = 4
FRAME_MS = 16
MOST_SIDE_BY_SIDE = 3


class Player(QObject):
    moved = Signal()  # there is a new `frame`
    changed = Signal()  # playing, the speed, slow motion, side by side or the status

    def __init__(self, document: Document, warmup: Warmup, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document, self.motion = document, SpinAnimation(self)
        self.frame: Frame | None = None
        self.playing = self.slow_motion = self.side_by_side = False
        self.speed = SPEEDS.index(2)
        self.status = ""
        self._supply = Supply(document, warmup)
        self._phase = Phase.PAY
        self._reached = 0
        self._owed = 0.0  # the part of a step that has come due
        self._spin_seconds: float | None = None  # to start once the wanted frame is there
        self._ticked = time.perf_counter()
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        document.opened.connect(self._forget)
        document.changed.connect(self._follow_document)

    @property
    def busy(self) -> bool:
        """Whether the frame has yet to catch up with the document."""
        return not (self._supply.failure or self._supply.has(self.t, self._explained()))

    @property
    def can_cancel(self) -> bool:
        return self._supply.is_slow

    @property
    def is_animated(self) -> bool:
        """Whether the rounds come slowly enough for the eye to follow one."""
        return not self.playing or SPEEDS[self.speed] <= ANIMATED_UP_TO

    @property
    def t(self) -> int:
        return min(self.document.round, self.end)

    @property
    def end(self) -> int:
        return self._supply.runs.end if self._supply.runs else self.document.scenario.rounds

    def start(self) -> None:
        self._follow_document()

    def stop(self) -> None:
        self.playing = False
        self._timer.stop()
        self.motion.stop()

    def cancel(self) -> None:
        """Stop waiting. It stays where it was, or after an edit goes back to the start."""
        if not self.busy:
            return
        ready, self.playing = self._supply.ready, False
        if self._supply.runs is None:
            self._supply.give_up()
        elif ready and ready.runs is self._supply.runs:
            self.document.round = ready.t
            self.document.view(policy=ready.explained[0])
        else:
            self.document.round = 0
        self.seek(self.document.round)
        self.changed.emit()

    def set_playing(self, playing: bool) -> None:
        if playing and self._supply.failure:
            self._supply.follow_document()  # to try again
        scenario = self.document.scenario
        if playing and self._at_end() and (self.end == scenario.playable or scenario.identifies):
            self.seek(0)
        self.playing = playing
        self._owed = 1.0  # the first step comes at once
        self._ticked = time.perf_counter()
        self._settle()
        self.changed.emit()

    def set_speed(self, speed: int) -> None:
        self.speed = min(max(speed, 0), len(SPEEDS) - 1)
        self.changed.emit()

    def set_slow_motion(self, on: bool) -> None:
        self.slow_motion, self._phase = on, Phase.PAY
        self._settle()
        self.changed.emit()

    def set_side_by_side(self, on: bool) -> None:
        self.side_by_side = on
        self._settle()
        self.changed.emit()

    def seek(self, t: int) -> None:
        self._go(t, Phase.PAY)

    def restart(self) -> None:
        self.set_playing(False)
        self._reached = 0
        self.seek(0)

    def step(self, forwards: bool = True) -> None:
        """A round, or in slow motion a quarter of one."""
        self.set_playing(False)
        self._move(1 if forwards else -1, 0.7)

    def show_pull(self) -> None:
        """Animate the round that an edit has just added or changed."""
        self._reached = self.t
        self._go(self.document.round, Phase.PAY, 0.5)

    def _explained(self) -> tuple[int, ...]:
        """The followed policy, and those that stand beside it: the next ones in the list."""
        followed, count = self.document.scene.policy, len(self.document.scenario.policies)
        shown = min(count, MOST_SIDE_BY_SIDE) if self.side_by_side else 1
        first = min(followed - followed % shown, count - shown)
        return followed, *(place for place in range(first, first + shown) if place != followed)

    def _at_end(self) -> bool:
        return self.t >= self.end and (
            not self.slow_motion or self._phase is Phase.UPDATE or not self.t
        )

    def _move(self, steps: int, seconds: float) -> None:
        t, phase = self.t + steps, Phase.PAY
        if self.slow_motion:
            place = 4 * self.t + (self._phase if self.t else Phase.UPDATE) + steps
            t, quarter = divmod(min(place, 4 * self.end + Phase.UPDATE), 4)
            phase = Phase(quarter)
        pulls = steps == 1 and phase is Phase.PAY and t <= self.end
        self._go(t, phase, seconds if pulls else 0)

    def _go(self, t: int, phase: Phase, seconds: float = 0) -> None:
        self.document.round = min(max(t, 0), self.end)
        self._phase = phase if self.document.round else Phase.PAY
        self._spin_seconds = seconds
        self._settle()

    def _forget(self) -> None:
        self.playing, self._reached, self._phase, self._spin_seconds = False, 0, Phase.PAY, None
        self.frame = None
        self._supply.forget()
        self.motion.stop()
        self.moved.emit()
        self.changed.emit()

    def _follow_document(self) -> None:
        self._supply.follow_document()
        scene, frame = self.document.scene, self.frame
        comparing = scene.screen == "compare"
        if comparing and self.playing:
            self.set_playing(False)
        if (
            comparing
            and not self._supply.runs
            and frame
            and frame.hidden == self.document.hides_means
        ):
            self._timer.start(3 * FRAME_MS)  # Play is out of sight, so a drag need not redo it
        else:
            self._settle()

    def _settle(self, seconds: float = 0.006) -> None:
        """Work for a moment, show the wanted round if it is there, and plan what next."""
        supply = self._supply
        supply.work(self.document.round, self._explained(), seconds)
        busy = self.busy
        if not busy:
            self.document.round = self.t
        self._show(busy)
        if supply.status != self.status:
            self.status = supply.status
            self.changed.emit()
        computing = supply.is_working or (self._works_ahead() and not self.playing)
        interval = 0 if computing else FRAME_MS
        if not (computing or self.playing or supply.waits_for_compiler):
            self._timer.stop()
        elif not self._timer.isActive() or self._timer.interval() != interval:
            self._timer.start(interval)

    def _works_ahead(self) -> bool:
        """On other screens, the cores are needed elsewhere."""
        return self.document.scene.screen == "play" and self._supply.can_work_ahead

    def _show(self, busy: bool) -> None:
        ready, old, hidden = self._supply.ready, self.frame, self.document.hides_means
        if ready is None:
            self.frame = None
        else:
            runs = ready.runs
            if hidden and old and old.scenario.bandit != runs.scenario.bandit:
                self._reached = 0  # rounds ahead would give these other machines away
            self._reached = min(max(self._reached, ready.t), runs.computed)
            new = Frame(
                runs.scenario,
                runs.runs,
                runs.ghosts,
                runs.what_ifs,
                followed=ready.explained[0],
                t=ready.t,
                reached=self._reached,
                end=runs.end,
                hidden=hidden,
                phase=old.phase if busy and old else self._phase if ready.t else Phase.PAY,
                slow_motion=self.slow_motion,
                beside=ready.explained[1:],
            )
            self.frame = old if old and old.same_as(new) else new
        if self.frame and not busy and self._spin_seconds is not None:
            self.motion.start(self._spin_seconds)
            self._spin_seconds = None
        if self.frame is not old:
            self.moved.emit()

    def _tick(self) -> None:
        now = time.perf_counter()
        elapsed, self._ticked = min(now - self._ticked, 0.1), now
        if self.playing and not self.busy:
            speed, runs = SPEEDS[self.speed], self._supply.runs
            # "As fast as possible" takes all that has been computed, and a little more.
            ready = runs.computed - self.t + 1 if runs else 0
            self._owed += speed * elapsed if speed < inf else max(ready, 1)
            steps, self._owed = divmod(self._owed, 1)
            if steps:
                self._move(int(steps), min(0.9, 0.7 / speed) if self.is_animated else 0)
            if self._at_end() and not self.busy:
                self.playing = False
                self.changed.emit()
        if self._works_ahead():
            self._supply.work_ahead(0.002 if self.playing else 0.006)
        self._settle()
