"""The open scenario, what is on show of it, and the history of edits."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from gui.document.undo import UNDO_STEPS
from model import presets
from model.editing.sweeps import with_fitting_sweep
from model.editing.what_ifs import fitting
from model.files.scenario_source import Source
from model.scenario import Scenario
from model.scenario.scene import Scene, WhatIf


@dataclass(frozen=True)
class Work:
    """What undo restores."""

    scenario: Scenario
    what_ifs: tuple[WhatIf, ...] = ()
    source: Source | None = None  # its file, as that was opened or last saved
    preset: str | None = None
    saved: "tuple[Scenario, tuple[WhatIf, ...]] | None" = None  # as it was opened or last saved
    origin: object = field(default_factory=object)  # the same through all edits of one opening

    @property
    def path(self) -> Path | None:
        return self.source.file.path if self.source else None


@dataclass(frozen=True)
class Step:
    name: str
    work: Work
    scene: Scene
    moved: tuple[str, ...] = ()  # the parts of the scene that the edit itself changed


class Document(QObject):
    """`round` moves with every frame, so the player sets it directly and nothing is signalled."""

    changed = Signal()
    said = Signal(str)  # what an edit took with it
    opened = Signal()  # before `changed`, when another scenario takes this one's place

    def __init__(self, scenario: Scenario, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.work = Work(scenario, saved=(scenario, ()))
        self.round = 0
        self._scene = Scene()
        self.undoable: list[Step] = []
        self.redoable: list[Step] = []
        self._gesture: object = None

    @property
    def scenario(self) -> Scenario:
        return self.work.scenario

    @property
    def scene(self) -> Scene:
        if self._scene.round != self.round:
            self._scene = replace(self._scene, round=self.round)
        return self._scene

    @property
    def hides_means(self) -> bool:
        """Because they are secret, or because there are none."""
        return self.scene.hidden or not self.scenario.machines.known

    @property
    def modified(self) -> bool:
        return self.work.saved != (self.scenario, self.work.what_ifs)

    def view(self, **changes: Any) -> None:
        """Change the scene: the run, the round, the followed policy, the screen, and so on."""
        scene = replace(self.scene, **changes)
        if scene != self.scene:
            self._show(self.work, scene)

    def edit(
        self,
        name: str,
        scenario: Scenario,
        what_ifs: tuple[WhatIf, ...] | None = None,
        gesture: object = None,
        **view: Any,
    ) -> None:
        """Edits in a row with the same `gesture`, such as one drag of a slider, undo as one."""
        scenario = presets.without_outdated_note(self.scenario, scenario)
        sweep, scenario = scenario.sweep, with_fitting_sweep(scenario)
        what_ifs = self.work.what_ifs if what_ifs is None else what_ifs
        kept = fitting(what_ifs, scenario)
        if sweep != scenario.sweep:
            part = "Part of the sweep" if scenario.sweep else "The sweep"
            self.said.emit(f"{part} no longer fits, and is gone. Undo brings it back.")
        elif kept != what_ifs:
            self.said.emit("A what-if no longer fits, and is gone. Undo brings it back.")
        if (scenario, kept) == (self.scenario, self.work.what_ifs):
            self.view(**view)
            return
        if gesture is None or gesture != self._gesture:
            self._remember(name, tuple(view))
        self._gesture = gesture
        self._show(
            replace(self.work, scenario=scenario, what_ifs=kept), replace(self.scene, **view)
        )

    def open(
        self,
        scenario: Scenario,
        scene: Scene | None = None,
        source: Source | None = None,
        preset: str | None = None,
        unsaved: bool = False,
    ) -> None:
        """Undo goes back to what was open before."""
        scene = scene or Scene()
        self._remember(f"open {scenario.title}")
        saved = None if unsaved else (scenario, scene.what_ifs)
        self.opened.emit()
        self._show(Work(scenario, scene.what_ifs, source, preset, saved), scene)

    def forget_history(self) -> None:
        self.undoable.clear()
        self.redoable.clear()
        self.changed.emit()

    def reload(self, source: Source) -> None:
        """Take in the file's new version. The view stays, unless the file's own has changed."""
        before = self.work.source
        scene = self.scene if before and before.scene == source.scene else source.scene
        self._remember("reload the file")
        work = replace(self.work, scenario=source.scenario, what_ifs=source.scene.what_ifs)
        self._show(work, scene)
        self.mark_saved(source)

    def mark_saved(self, source: Source) -> None:
        """Steps of this same work now count as changes to the file."""
        origin = self.work.origin
        marks: dict[str, Any] = {
            "source": source,
            "preset": None,
            "saved": (source.scenario, source.scene.what_ifs),
        }
        for steps in (self.undoable, self.redoable):
            steps[:] = [
                replace(s, work=replace(s.work, **marks)) if s.work.origin is origin else s
                for s in steps
            ]
        self._gesture = None
        self._show(replace(self.work, **marks), self.scene)

    def undo(self) -> None:
        self._travel(self.undoable, self.redoable)

    def redo(self) -> None:
        self._travel(self.redoable, self.undoable)

    def _remember(self, name: str, moved: tuple[str, ...] = ()) -> None:
        self.undoable = [*self.undoable[-UNDO_STEPS:], Step(name, self.work, self.scene, moved)]
        self.redoable.clear()
        self._gesture = None

    def _travel(self, source: list[Step], other: list[Step]) -> None:
        if not source:
            return
        step = source.pop()
        other.append(Step(step.name, self.work, self.scene, step.moved))
        self._gesture = None
        played = [spec.rounds_played for spec in self.scenario.policies if spec.policy.human]
        # An edit of the set-up leaves the view alone. An opening or a human's pull takes it along.
        moves = step.work.origin is not self.work.origin or played
        scene = step.scene if moves else self.scene
        scene = replace(scene, hidden=self.scene.hidden or scene.hidden)
        self._show(step.work, replace(scene, **{k: getattr(step.scene, k) for k in step.moved}))

    def _show(self, work: Work, scene: Scene) -> None:
        scene = scene if work.scenario.machines.known else replace(scene, hidden=False)
        policy = min(scene.policy, len(work.scenario.policies) - 1)
        self.work, self._scene = work, replace(scene, policy=policy, what_ifs=work.what_ifs)
        self.round = min(scene.round, work.scenario.rounds)
        self.changed.emit()
