"""The room plays: from a new challenge to a student's game in Play."""

from collections import Counter

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from gui.lessons.room.new_challenge import NewChallenge
from gui.stage.faults import faults_on
from gui.stage.page import Fit
from gui.widgets import file_dialogs
from model.lessons.room import shelf
from tests.rooms import challenge, code

SURE = challenge(means=(0, 1, 0), rounds=6)
ADA, BEN = code(SURE, 1, [0] * 6, "<i>Ada"), code(SURE, 2, [0, 1, 1, 1, 1, 1], "Ben")


def enter(app):
    app.press("Ctrl+Shift+Y")
    return app.window.lessons.room


def paste(app, text):
    QApplication.clipboard().setText(text)
    app.press("Ctrl+V")
    desk = app.window.lessons.room.desk
    app.qtbot.waitUntil(lambda: bool(desk.showing.results), timeout=30_000)


def words(room):
    room.picture.grab()
    return [each.text for each in room.picture.drawn.writings]


@pytest.fixture
def room(app):
    shelf.keep(shelf.Collection(SURE, Counter()))
    page = enter(app)
    paste(app, f"ada: {ADA}, ben: {BEN.lower()} and {BEN[:-2]}")
    return page


def test_a_new_challenge_writes_its_page_and_is_kept(app, tmp_path, monkeypatch):
    monkeypatch.setattr(file_dialogs, "to_save", lambda *_: tmp_path / "game.html")
    room = enter(app)
    app.click(room.new)
    dialog = room.findChild(NewChallenge)
    dialog.rounds.setText("60")
    assert "at most 50 rounds" in dialog.fault.text() and not dialog.save.isEnabled()
    dialog.rounds.setText("5")
    app.click(dialog.save)
    [kept], _ = shelf.kept()
    assert f'"id":"{kept.challenge.id}"' in (tmp_path / "game.html").read_text("utf-8")
    assert "4 secret machines and 5 pulls. Win all you can." in words(room)


def test_pasting_counts_the_games_and_lists_the_rest_but_gives_no_mean_away(room):
    texts = words(room)
    assert {"2", "games are in", "1 damaged"} <= set(texts) and "100%" not in texts


def test_pasted_codes_are_there_in_the_next_window(room, open_window):
    assert len(enter(open_window()).desk.showing.entries) == 2


def test_codes_of_an_earlier_challenge_find_their_way_to_it(app, room):
    room.desk.keep(shelf.Collection(challenge("ZZZZ"), Counter()))
    paste(app, code(SURE, 3, [1] * 6))
    assert room.desk.showing.challenge == SURE and len(room.desk.showing.entries) == 3


def test_a_dot_stands_at_its_regret_and_opens_that_game_with_its_review(app, room):
    app.press("Right")
    assert {"The room won 2.5 of 6, on average", "100%", "3.5"} <= set(words(room))
    drawn, fit = room.picture.drawn, Fit.of(room.picture.area().size())
    six = max((w.box.center() for w in drawn.writings if w.text == "6"), key=QPointF.x)
    dot = drawn.handles[-1].box
    assert dot.center().x() == pytest.approx(six.x(), abs=dot.width() / 2)
    app.click(room.picture, (dot.center() * fit.zoom + QPointF(fit.left, fit.top)).toPoint())
    review = app.play.ending.review_picture
    app.qtbot.waitUntil(review.isVisible)
    assert (app.frame.scenario.labels[0], review.judged[0].won) == ("Player 1", 0)
    assert not app.document.modified


def test_names_are_hidden_until_asked_for_and_stay_text(app, room):
    app.press("Right", "Right")
    assert "<i>Ada" not in words(room)
    app.click(room.names)
    assert "<i>Ada" in words(room)
    app.press("Right")
    assert room.tables.games.model().index(0, 0).data() == "<i>Ada"


def test_a_game_that_is_left_out_stays_out(app, room, monkeypatch):
    monkeypatch.setattr("gui.lessons.room.page.ask", lambda *_: True)
    app.click(room.views.buttons["games"])
    room.tables.games.sortByColumn(2, room.tables.games.horizontalHeader().sortIndicatorOrder())
    room.tables.games.selectRow(0)
    app.click(room.tables.strike)
    assert list(shelf.kept()[0][0].codes) == [ADA, BEN[:-2]]


def test_the_games_are_sorted_by_keyboard(app, room):
    app.click(room.views.buttons["games"])
    games = room.tables.games
    games.setFocus()
    assert games.selected == 0
    for place in range(games.rows.columnCount()):
        app.press("O")
        cells = [cells[place] for _, cells in games.rows.rows]
        assert games.horizontalHeader().sortIndicatorSection() == place and cells == sorted(cells)


def test_no_text_overlaps_on_an_old_projector(app, room):
    app.window.resize(1024, 768)
    app.click(room.names)
    for _ in range(2):
        app.press("Right")
        words(room)
        assert faults_on(room.picture.drawn, Fit.of(room.picture.area().size()).page) == []


def test_a_copy_carries_the_challenge_and_its_codes_elsewhere(room, home, tmp_path, monkeypatch):
    for name in ("to_save", "to_open"):
        monkeypatch.setattr(file_dialogs, name, lambda *_: tmp_path / "week.challenge")
    room.save_copy()
    (home / "challenges" / "FGRY.challenge").unlink()
    room.open_copy()
    [kept], _ = shelf.kept()
    assert kept.challenge == SURE and list(kept.codes) == [ADA, BEN, BEN[:-2]]


def test_codes_are_read_from_a_forms_export(room, tmp_path, monkeypatch):
    path = tmp_path / "form.csv"
    path.write_text(f"Name\tCode\r\nZoë\t{code(SURE, 9, [2] * 6)}\r\n", "utf-16")
    monkeypatch.setattr(file_dialogs, "to_open", lambda *_: path)
    room.read_codes()
    assert room.desk.showing.entries[2].played.arms == (2,) * 6
