"""The lesson that is being written, the page on show, and the history of edits."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Signal

from gui.document.undo import Versions
from gui.editor.views import View
from gui.widgets.background import Background
from model.errors import InputError
from model.lessons.drafting import lessons, steps
from model.lessons.drafting.proofs import Proof, Readers, proof_of
from model.lessons.lesson import Page
from model.lessons.lesson_file import step_from
from model.lessons.page_reader import Table, kind_of


@dataclass(frozen=True)
class Version:
    table: Table
    place: int = 0  # of the step on show
    index: int = 0  # of its page


class Draft(QObject):
    """An edit raises InputError, and changes nothing, unless its only faults are in its words."""

    changed = Signal(object)  # the `typist` of the edit, whose own field is already up to date
    proofed = Signal()  # `proof` or `faults` has changed

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._readers, self._proofreader = Readers(), Background(self)
        self._proofreader.arrived.connect(self._keep_proof)
        self._proofs: dict[int, Proof] = {}  # by the id of the step's table
        self._typist: object = None
        self.versions = Versions[Version]()
        self.now = Version(lessons.new_lesson())
        self.saved: Table | None = self.table
        self.reader = self._readers.of(self.table)

    @property
    def table(self) -> Table:
        return self.now.table

    @property
    def steps(self) -> list[Table]:
        return list(self.table["step"])

    @property
    def step(self) -> Table:
        return self.steps[self.now.place]

    @property
    def page(self) -> Table:
        return steps.pages_of(self.step)[self.now.index]

    def read_page(self) -> Page:
        return step_from(self.step, self._readers.of(self.table)).pages[self.now.index]

    @property
    def modified(self) -> bool:
        return self.saved is not self.table and self.saved != self.table

    @property
    def proof(self) -> Proof | None:
        """Of the step on show, once its formulas have been typeset."""
        return self._proofs.get(id(self.step))

    @property
    def faults(self) -> list[InputError | None]:
        proofs = (self._proofs.get(id(step)) for step in self.steps)
        return [proof.fault if proof else None for proof in proofs]

    @property
    def busy(self) -> bool:
        return self._proofreader.running

    def _show(self, version: Version, typist: object = None) -> None:
        place = max(0, min(version.place, len(version.table["step"]) - 1))
        count = len(steps.pages_of(version.table["step"][place]))
        self.now, self._typist = (
            Version(version.table, place, min(version.index, count - 1)),
            typist,
        )
        self.reader = reader = self._readers.of(self.table)
        kept = {id(step) for step in self.steps}
        self._proofs = {key: proof for key, proof in self._proofs.items() if key in kept}
        due = {id(step): step for step in (self.step, *self.steps) if id(step) not in self._proofs}

        def proofread(abandoned: Any) -> Iterator[Proof]:
            return (proof_of(step, reader) for step in due.values() if not abandoned())

        self._proofreader.start(proofread, awaited=True)
        self.changed.emit(typist)
        self.proofed.emit()

    def _keep_proof(self, proof: Proof) -> None:
        self._proofs[id(proof.table)] = proof
        if proof.table is self.step or proof.fault:
            self.proofed.emit()

    def open(self, table: Table, unsaved: bool = False, place: int = 0) -> None:
        self.versions, self._proofs = Versions(), {}
        self.saved = None if unsaved else table
        self._show(Version(table, place))

    def reload(self, table: Table) -> None:
        """Take in the file's new version. Undo goes back to the one before."""
        self.saved, self._proofs = table, {}
        self._commit(Version(table, self.now.place, self.now.index))

    def mark_saved(self, table: Table) -> None:
        self.saved, self._typist = table, None

    def go_to(self, place: int, index: int = 0) -> None:
        if (place, index) != (self.now.place, self.now.index):
            self._show(Version(self.table, place, index))

    def _commit(self, version: Version, typist: object = None) -> None:
        """Edits in a row by one `typist`, such as a field or one drag of a slider, undo as one."""
        if version.table == self.table:
            self.go_to(version.place, version.index)
            return
        if typist is None or typist != self._typist:
            self.versions.remember(self.now)
        self._show(version, typist)

    def undo(self) -> None:
        self._show(self.versions.travel(self.now, back=True))

    def redo(self) -> None:
        self._show(self.versions.travel(self.now, back=False))

    def _put(
        self,
        step: Table,
        typist: object = None,
        table: Table | None = None,
        index: int | None = None,
    ) -> None:
        """In place of the step on show. `table` is the lesson with what the step newly needs."""
        table, all_steps, place = table or self.table, self.steps, self.now.place
        step_from(step, self._readers.of(table))
        all_steps[place] = step
        index = self.now.index if index is None else index
        self._commit(Version(lessons.with_steps(table, all_steps), place, index), typist)

    def _insert(self, step: Table, table: Table) -> None:
        """After the step on show, or in place of the empty one that a new lesson starts with."""
        step_from(step, self._readers.of(table))
        all_steps = [] if self.steps == [lessons.text_step()] != [step] else self.steps
        place = min(self.now.place + 1, len(all_steps))
        all_steps.insert(place, step)
        self._commit(Version(lessons.with_steps(table, all_steps), place))

    def edit_lesson(self, changes: Table, typist: object = None) -> None:
        table = {key: value for key, value in (self.table | changes).items() if value != ""}
        self._commit(
            Version({"title": lessons.UNTITLED} | table, self.now.place, self.now.index), typist
        )

    def edit_step(self, changes: Table, typist: object = None) -> None:
        self._put(steps.with_keys(self.step, changes), typist)

    def edit_page(self, changes: Table, typist: object = None) -> None:
        self._put(steps.with_page(self.step, self.now.index, changes), typist)

    def edit_setting(self, key: str, value: Any, typist: object = None) -> None:
        self._put(steps.with_setting(self.step, self.now.index, key, value), typist)

    def _keys_of(self, view: View) -> tuple[Table, Table]:
        if view.scenario is None:
            return self.table, view.keys
        table, name = lessons.with_scenario(self.table, view.scenario, self.reader.scenarios)
        return table, view.keys | {"scenario": name}

    def choose_picture(self, changes: Table, view: View | None = None) -> None:
        """`view` gives a scenario to a page that has none."""
        table, keys = self._keys_of(view) if view else (self.table, {})
        keys = {key: keys[key] for key in keys if key not in ("settings", "code")}
        self._put(steps.with_picture(self.step, self.now.index, keys | changes), table=table)

    def add_text(self) -> None:
        self._insert(lessons.text_step(), self.table)

    def add_view(self, view: View) -> None:
        table, keys = self._keys_of(view)
        self._insert(steps.with_view(lessons.text_step(), 0, keys), table)

    def capture(self, view: View, for_reveal: bool = False) -> None:
        """For the page on show; or with `for_reveal`, never for the first."""
        table, keys = self._keys_of(view)
        step, index = self.step, max(self.now.index, for_reveal)
        if index == len(steps.pages_of(step)):
            step = steps.with_new_page(step, 0)
        own = kind_of(steps.pages_of(step)[index])
        is_chosen = view.is_chosen or bool(view.scenario and own.refusal(view.scenario))
        self._put(steps.with_view(step, index, keys, is_chosen), table=table, index=index)

    def add_image(self, data: bytes, replacing: bool = False) -> None:
        """As a step of its own, unless the page on show has nothing on it yet."""
        table, name = lessons.with_image(self.table, data)
        keys = {"picture": "image", "image": name}
        if replacing or self.page.get("body") == "":
            self._put(steps.with_picture(self.step, self.now.index, keys), table=table)
        else:
            self._insert(keys, table)

    def add_page(self) -> None:
        self._put(steps.with_new_page(self.step, self.now.index), index=self.now.index + 1)

    def remove_page(self) -> None:
        self._put(steps.without_page(self.step, self.now.index), index=max(0, self.now.index - 1))

    def duplicate(self) -> None:
        self._insert(dict(self.step), self.table)

    def delete(self) -> None:
        all_steps = self.steps
        del all_steps[self.now.place]
        self._commit(Version(lessons.with_steps(self.table, all_steps), self.now.place))

    def move_to(self, place: int) -> None:
        all_steps = self.steps
        if 0 <= place < len(all_steps):
            all_steps.insert(place, all_steps.pop(self.now.place))
            self._commit(Version(self.table | {"step": all_steps}, place, self.now.index))

    def stop(self) -> None:
        self._proofreader.abandon()
        self._proofreader.wait()
