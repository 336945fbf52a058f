from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QLineEdit, QMessageBox

from gui.lessons import preloader
from gui.lessons import screen as screen_module
from gui.look.theme import theme
from model.errors import InputError
from model.lessons.progress import Progress
from model.lessons.routes import routes


def test_the_notes_route_has_its_own_order_notation_and_steps(app, screen):
    app.window.resize(1024, 768)
    screen.contents.routes.chosen.emit("notes")
    app.click(screen.contents.start)
    reader, order, own = screen.reader, [], []
    while screen.reading:
        order.append(reader.lesson.id)
        own += [route for step in reader.steps for route in step.routes]
        assert reader.panel.text.notation == "notes"
        reader.go_to(len(reader.steps) - 1)
        screen.skip(True)
    assert tuple(order) == routes()["notes"].lessons
    assert set(own) == {"notes"} and Progress().route == "notes"


def test_the_clicker_plays_a_table_round_by_round_and_back(app, visit):
    reader = visit("regret")
    app.press(*["PgDown"] * 3, "PgUp")
    assert (reader.place, app.frame.t) == (0, 2)
    app.press(*["PgDown"] * 9)
    assert (reader.place, app.frame.t) == (1, 10)
    app.press("PgDown", "PgUp")
    assert (reader.place, reader.index) == (1, 0)


def test_a_choice_is_marked_and_then_the_scene_shows_the_truth(app, visit):
    reader = visit("ucb", 2)
    assert not reader.panel.reveal.isVisible()
    app.click(reader.panel.question.options[1])
    marks = {option.words: option.right for option in reader.panel.question.options}
    assert marks == {"Arm 2": False, "Arm 3": True}
    assert reader.panel.reveal.isVisible()
    assert (app.frame.t, app.frame.chosen) == (10, 2)


def test_an_unreadable_number_is_asked_for_again_and_a_slip_is_named(app, visit):
    reader = visit("regret", 3)
    box = reader.panel.question
    app.type(box.entry, "about one")
    assert reader.index == 0 and "not a number" in box.problem.text()
    app.type(box.entry, "1,0")
    assert "realised" in box.verdict.text
    assert not app.document.scene.hidden
    app.click(reader.panel.reset)
    app.type(box.entry, "13/10")
    assert box.verdict.text == "*Right: 1.3.*"


def test_the_clicker_works_while_an_answer_is_being_typed(app, visit):
    reader = visit("regret", 3)
    reader.panel.question.entry.setFocus()
    app.press("PgDown")
    assert reader.index == 1


def test_revealing_the_means_keeps_your_pulls(app, visit):
    visit("machines")
    app.press("2", "4", "4", "PgDown")
    assert app.frame.run.arms[:3].tolist() == [1, 3, 3]
    assert (app.frame.t, app.frame.hidden) == (3, False)


def test_a_reveal_plays_up_to_its_round(app, visit, monkeypatch):
    reader = visit("greedy", 2)
    monkeypatch.setattr(theme, "calm", False)
    reader.turn(True)
    assert reader.stage.feed.moving and app.frame.t == 10
    reader.turn(True)
    app.settle()
    assert (reader.place, app.frame.t) == (1, 300)


def test_an_experiment_touches_neither_the_lesson_nor_the_open_scenario(app, visit):
    app.window.resize(1024, 768)
    own, reader = app.window.document.scenario, visit("greedy", 2)
    app.click(reader.panel.experiment)
    assert app.bench.setup.isVisible() and not reader.panel.isVisible()
    app.press("Shift+A", "Right")
    assert app.document.scenario.machines.arms == 4
    app.click(reader.resume)
    assert (app.document.scenario, app.frame.t) == (reader.slide.page.scenario, 10)
    assert reader.panel.isVisible() and not app.bench.setup.isVisible()
    assert app.window.document.scenario == own


def test_space_plays_once_an_experiment_has_begun(app, visit):
    app.window.resize(1024, 768)
    visit("greedy", 2).panel.experiment.setFocus()
    app.press("Space", "Space")
    assert app.window.in_lessons and app.bench.player.playing


def test_an_experiment_can_be_kept(app, visit):
    reader = visit("greedy", 2)
    app.press("S", "Shift+A")
    app.click(reader.keep)
    assert not app.window.in_lessons
    assert app.window.document.scenario.machines.arms == 4


def test_the_next_steps_policies_are_prepared(app, visit, qtbot, monkeypatch):
    names = set()
    monkeypatch.setattr(app.window.warmup, "prepare", lambda needs: names.update(needs.values()))
    visit("context")
    qtbot.waitUntil(lambda: "LinUCB" in names)


def test_the_next_steps_formulas_are_typeset_in_advance(app, visit, qtbot, monkeypatch):
    typeset = set()
    ready = SimpleNamespace(outlines=lambda latex, inline: typeset.add(latex))
    monkeypatch.setattr(preloader, "typesetting", ready)
    visit("adversary", 2)
    qtbot.waitUntil(lambda: any(r"\frac{1 - r}{p}" in x for x in typeset))


def test_the_glossary_returns_to_where_it_was_opened(app, screen, visit):
    reader = visit("ucb", 2)
    app.press("Ctrl+Shift+G")
    assert any("Half the width" in part.text for part in screen.glossary.board.table.parts())
    assert not screen.shows_bench
    app.click(screen.glossary.back)
    assert screen.reading and reader.place == 1


def test_progress_is_kept_between_launches_until_it_is_reset(app, visit, open_window, monkeypatch):
    visit("regret", 5)
    app.press("PgDown", "PgDown", "Ctrl+PgDown")
    later = open_window()
    screen = later.window.go_to_lessons()
    assert screen.contents.tiles["regret"].finished
    later.click(screen.contents.start)
    assert (screen.reader.lesson.id, screen.reader.place) == ("tree", 1)
    monkeypatch.setattr(screen_module, "ask", lambda *words: True)
    later.window.commands.run("Reset progress…")
    assert not screen.contents.tiles["regret"].finished and not Progress().places


def test_your_own_lesson_opens_and_a_faulty_one_is_explained(app, screen, tmp_path, monkeypatch):
    path = tmp_path / "mine.lesson"
    good = f'title = "<b>Mine"\n[[step]]\ntitle = "One"\ntext = "<img src=x> {"w" * 300}"\n'
    monkeypatch.setattr(screen_module, "to_open", lambda *words: path)
    path.write_text(good + 'picture = "tre"')
    app.press("Ctrl+Shift+O")
    box = screen.findChild(QMessageBox)
    assert "step 1: picture" in box.text() and not screen.reading
    box.accept()
    with pytest.raises(InputError):
        screen.open_lesson(str(tmp_path / "missing.lesson"))
    path.write_text(good + 'picture = "tree"')
    app.press("Ctrl+Shift+O")
    assert screen.reader.panel.text.spoken_name().startswith("<img src=x>")
    app.press("PgDown")
    assert screen.currentWidget() is screen.contents


def test_a_question_can_be_answered_from_the_keyboard(app, visit):
    reader = visit("greedy")
    for _ in range(60):
        if app.window.focusWidget() is reader.panel.question.options[1]:
            break
        QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Tab)
    app.press("Space")
    assert [option.right for option in reader.panel.question.options] == [True]


def test_every_control_has_a_name(screen, visit):
    for name in ("tree", "confidence", "proof", "greedy"):
        visit(name)
    screen.show_practice()
    for page in (
        screen.contents,
        screen.reader.panel,
        screen.practice,
        screen.reader.bar,
    ):
        for kind in (QAbstractButton, QLineEdit, QAbstractSlider):
            controls = [
                w for w in page.findChildren(kind) if w.focusPolicy() != Qt.FocusPolicy.NoFocus
            ]
            assert all(control.accessibleName() for control in controls)


def test_a_game_outlasts_a_turn_of_the_page_and_an_experiment_but_not_a_reset(app, visit):
    reader = visit("machines")
    app.press("1", "2", "3")
    game = app.document.scenario
    app.press("PgDown", "PgUp")
    assert (app.document.scenario, app.frame.t) == (game, 3)
    app.press("Ctrl+Shift+X", "1", "PgDown")
    assert (reader.place, app.document.scenario, app.frame.t) == (0, game, 3)
    app.press("Ctrl+Z")
    assert app.frame.t == 4
    app.click(reader.panel.reset)
    assert app.frame.t == 0


def test_a_game_goes_on_through_the_answer_and_back_and_undo_takes_back_a_reset(app, visit):
    visit("machines")
    app.press("1", "2", "PgDown", "D", "3", "3", "3")
    game = app.document.scenario
    app.press("PgUp")
    assert app.frame.hidden
    app.press("PgDown")
    assert (app.document.scenario, app.frame.t) == (game, 3)
    app.press("Ctrl+Shift+R")
    assert app.frame.t == 0
    app.press("Ctrl+Z")
    assert (app.document.scenario, app.frame.t) == (game, 3)
