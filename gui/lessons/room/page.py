"""The room's page: a bar of controls over its slides and tables."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QInputDialog, QMenu, QStackedWidget, QWidget

from gui.lessons.room import slides
from gui.lessons.room.desk import Desk
from gui.lessons.room.new_challenge import NewChallenge
from gui.lessons.room.picture import RoomPicture
from gui.lessons.room.tables import RoomTables
from gui.look.theme import theme
from gui.widgets import file_dialogs
from gui.widgets.cards import Board, Card, split
from gui.widgets.controls import Button, Choice, Label, Switch, Tabs, column, row
from gui.widgets.dialogs import ask, tell
from gui.widgets.saving import save_text
from gui.widgets.waiting import wait_for
from model.errors import Cancelled, InputError, within
from model.files import tables
from model.files.disk import read_bytes
from model.lessons.room import codes, shelf
from model.notation import capital
from model.scenario import Scenario
from model.scenario.scene import Scene
from model.simulation.warmup import Warmup

VIEWS = {"codes": "Codes", "spread": "Result", "exploring": "Exploring", "games": "Games"}
SLIDES = {
    "codes": slides.draw_codes,
    "spread": slides.draw_spread,
    "exploring": slides.draw_exploring,
}


class RoomPage(QWidget):
    said = Signal(str)
    replayed = Signal(object, object)  # a Scenario and a Scene, for Play to open

    def __init__(self, warmup: Warmup) -> None:
        super().__init__()
        self.random, self.desk = np.random.default_rng(), Desk(warmup, self)
        self.picture, self.tables, self._pages = RoomPicture(), RoomTables(), QStackedWidget()
        self._pages.addWidget(self.picture)
        self._pages.addWidget(self.tables)
        self.board = Board(split("", True, (Card("The room", self._pages), 1)))
        self.back, self.challenges = Button("‹ Lessons", role="link"), Choice("Challenge")
        self.views = Tabs(VIEWS, tips={"spread": "This shows the machines' chances"})
        self.names = Switch("Names")
        self.new = Button("New challenge…", self.ask_for_new)
        self.paste = Button("Paste codes", self.paste_codes, "primary", "From any text (Ctrl+V)")
        self.more = Button("More…", self._offer_more, "link")
        self.challenges.setMaximumWidth(theme.px(340))
        parts = self.challenges, self.views, self.names, None, self.more, self.new, self.paste
        top = row(self.back, *parts, gap=12)
        top.setStretch(1, 4)
        top.setContentsMargins(14, 10, 12, 0)
        faults = Label("", "error", wrap=True)
        faults.setIndent(14)
        self.setLayout(column(top, faults, self.board, gap=0))
        faults.say("\n".join(self.desk.unreadable[:3]))
        self.challenges.chosen.connect(self.desk.choose)
        for changed in (self.desk.changed, self.views.chosen, self.names.toggled):
            changed.connect(self._refresh)
        for view in (self.picture, self.tables):
            view.chosen.connect(self.replay)
        self.tables.struck.connect(self._strike)
        self._refresh()

    def _refresh(self) -> None:
        showing = replace(self.desk.showing, named=self.names.isChecked())
        challenge, kept = showing.challenge, (c.challenge for c in self.desk.collections.values())
        if challenge != self.picture.showing.challenge:  # its machines may still be secret
            self.views.choose("codes")
            self.picture.mark(0)
        newest = sorted(kept, key=lambda each: each.made, reverse=True)
        self.challenges.offer({c.id: f"{c.scenario.title}, {c.made[:10]} ({c.id})" for c in newest})
        self.challenges.choose(challenge.id if challenge else "")
        for control in (self.challenges, self.views, self.names, self.paste):
            control.setVisible(challenge is not None)
        view = self.views.current
        self.picture.show_slide(SLIDES.get(view, slides.draw_codes), showing)
        if view not in SLIDES:
            self.tables.show_room(showing)
        self._pages.setCurrentWidget(self.picture if view in SLIDES else self.tables)

    def turn(self, forwards: bool) -> None:
        keys = list(VIEWS)
        place = keys.index(self.views.current) + (1 if forwards else -1)
        if self.desk.current and 0 <= place < len(keys):
            self.views.choose(keys[place])
            self._refresh()

    @contextmanager
    def _telling(self, title: str) -> Iterator[None]:
        try:
            yield
        except Cancelled:
            return
        except InputError as error:
            tell(self, title, str(error) if error.place else capital(str(error)))

    def ask_for_new(self) -> NewChallenge:
        dialog = NewChallenge(self, self.random)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.wanted.connect(partial(self._make, dialog))
        dialog.open()
        return dialog

    def _make(self, dialog: NewChallenge, scenario: Scenario) -> None:
        """The challenge is kept first, so that no page exists whose codes could not be read."""
        if path := self._ask_for_page(dialog, scenario):
            with self._telling("Cannot save the challenge"):
                self.desk.keep(shelf.new_challenge(scenario, self.random))
                dialog.accept()
                self._write_page(path)

    def _ask_for_page(self, parent: QWidget, scenario: Scenario) -> Path | None:
        return file_dialogs.to_save(parent, "Save the page", scenario.title, {".html": "Web page"})

    def _write_page(self, path: Path) -> None:
        challenge = self._current.challenge
        save_text(self, path, wait_for(self, "Dealing the rewards…", lambda _: challenge.page()))
        self.said.emit(f"Saved {path.name}. Post it, and paste the codes here, today or any day.")

    @property
    def _current(self) -> shelf.Collection:
        assert self.desk.current is not None
        return self.desk.current

    def paste_codes(self) -> None:
        """The text itself is never shown, since a chat is full of names."""
        self.add_codes(QApplication.clipboard().text())

    def add_codes(self, text: str) -> None:
        if self.desk.current is None:
            self.said.emit("Make a challenge first, or open a copy of one under More.")
            return
        with self._telling("Cannot keep these codes"):
            found = wait_for(self, "Finding the codes…", lambda _: Counter(codes.find_codes(text)))
            self.said.emit(self.desk.add(found))

    def replay(self, number: int) -> None:
        challenge, entry = self._current.challenge, self.desk.showing.entries[number - 1]
        scenario = challenge.game(entry.played.arms, entry.label(self.names.isChecked()))
        self.replayed.emit(scenario, Scene(run=entry.deal, round=scenario.rounds))

    def _strike(self, number: int) -> None:
        label = self.desk.showing.entries[number - 1].label(self.names.isChecked())
        question = f"Leave out the game of {label}? Pasting its code brings it back."
        if ask(self, "Leave out a game", question, "Leave it out", ""):
            with self._telling("Cannot leave it out"):
                self.desk.strike(number)

    def _offer_more(self) -> None:
        menu, has_one = QMenu(self), self.desk.current is not None
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        entries: tuple[tuple[str, Callable[[], None], bool], ...] = (
            ("Type a code…", self._type_code, has_one),
            ("Read codes from a file…", self.read_codes, has_one),
            ("Save the page again…", self.save_page, has_one),
            ("Save the games as a spreadsheet…", self.save_games, bool(self.desk.showing.results)),
            ("Save a copy for another computer…", self.save_copy, has_one),
            ("Open a copy…", self.open_copy, True),
        )
        for text, act, enabled in entries:
            menu.addAction(text, act).setEnabled(enabled)
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _type_code(self) -> None:
        dialog = QInputDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Type a code")
        dialog.setLabelText("Capitals and hyphens do not matter.")
        dialog.textValueSelected.connect(self.add_codes)
        dialog.open()

    def read_codes(self) -> None:
        if path := file_dialogs.to_open(self, "Read codes", "Text (*.txt *.csv);;All files (*)"):
            with self._telling("Cannot read the codes"), within(str(path)):
                data = read_bytes(path, shelf.MOST_BYTES)
                self.add_codes(data.decode(json.detect_encoding(data), "replace"))

    def save_page(self) -> None:
        if path := self._ask_for_page(self, self._current.challenge.scenario):
            with self._telling("Cannot save the page"):
                self._write_page(path)

    def _save(self, title: str, kinds: dict[str, str], text: str) -> None:
        if path := file_dialogs.to_save(self, title, self._current.challenge.scenario.title, kinds):
            with self._telling("Cannot save the file"):
                tables.write(path, text)
                self.said.emit(f"Saved {path.name}.")

    def save_games(self) -> None:
        if results := self.desk.showing.results:
            text = results.spreadsheet(self.names.isChecked())
            self._save("Save the games", {".csv": "Spreadsheet"}, text)

    def save_copy(self) -> None:
        kinds = {shelf.SUFFIX: "Challenge, with its secrets"}
        self._save("Save a copy", kinds, shelf.dumps(self._current))

    def open_copy(self) -> None:
        if path := file_dialogs.to_open(self, "Open a copy", f"Challenges (*{shelf.SUFFIX})"):
            with self._telling("Cannot open the challenge"):
                self.desk.keep(shelf.load(path))
