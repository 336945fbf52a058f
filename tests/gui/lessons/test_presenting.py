"""A lesson before a room, worked with the clicker and the mouse."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from gui.lessons import bar
from gui.lessons import reader as reader_module
from gui.look.preferences import Preferences
from gui.look.theme import LIGHT, theme
from gui.widgets import file_dialogs
from model.editing import edits
from model.lessons.progress import Progress


@pytest.fixture
def present(app, visit):
    def go(name, step=1):
        reader = visit(name, step)
        app.press("F5")
        app.window.resize(1280, 720)
        settle(app)
        return reader

    return go


def settle(app):
    app.settle()
    stage = app.window.lessons.reader.stage
    app.qtbot.waitUntil(lambda: not stage.feed.many.busy, timeout=60_000)
    stage.repaint()


def texts(stage):
    stage.repaint()
    return [each.text for each in stage.drawn.writings]


def place_of(stage, text):
    stage.repaint()
    box = next(each.box for each in stage.drawn.writings if each.text == text)
    return stage.to_screen().map(box.center()).toPoint()


def test_presenting_leaves_only_the_stage_until_the_mouse_moves(app, present):
    reader = present("ucb", 2)
    assert reader.stage.size() == app.window.size() and not reader.bar.isVisible()
    reader.bar._timer.setInterval(bar.LINGER_MS // 50)
    QTest.mouseMove(reader.stage, QPoint(300, 200))
    QTest.mouseMove(reader.stage, QPoint(310, 200))
    assert reader.bar.next.isVisible()
    app.qtbot.waitUntil(reader.bar.isHidden)
    app.press("Esc")
    assert reader.panel.isVisible() and reader.bar.isVisible() and app.window.header.isVisible()


def test_right_and_left_do_what_the_page_keys_do(app, screen):
    app.press("Right")
    reader = screen.reader
    app.press("Right", "Right")
    assert (reader.lesson.id, reader.place, reader.index) == ("machines", 1, 0)
    app.press("Left")
    assert (reader.place, reader.index) == (0, 1)


def test_a_click_on_a_lettered_choice_answers_and_a_wrong_one_stays_beside_the_right(app, present):
    stage = present("ucb", 2).stage
    app.click(stage, place_of(stage, "A"))
    assert {"A", "C"} <= set(texts(stage)) and "B" not in texts(stage)
    assert "1.52" in texts(stage)


def test_a_student_has_the_same_scene_with_the_question_beside_it(visit):
    reader = visit("ucb", 2)
    assert reader.slide.page.title in texts(reader.stage) and "A" not in texts(reader.stage)
    assert [option.letter for option in reader.panel.question.options] == ["A", "B", "C"]


def test_bars_glide_to_their_new_values(app, visit, monkeypatch):
    stage = visit("ucb", 3).stage
    stage.repaint()
    monkeypatch.setattr(theme, "calm", False)
    start, levels = stage.drawn.targets["arm 3 top"].y(), []
    app.press("PgDown")

    def at_rest():
        stage.repaint()
        levels.append(stage.drawn.targets["arm 3 top"].y())
        return not stage._motion.moving

    app.qtbot.waitUntil(at_rest)
    assert levels == sorted(levels) and start <= levels[0] and len(set(levels)) > 1


def test_the_delta_dial_changes_the_policy_and_one_drag_undoes_as_one(app, present):
    stage = present("delta").stage
    right = place_of(stage, "1") + QPoint(8, -30)
    QTest.mousePress(stage, Qt.MouseButton.LeftButton, pos=right - QPoint(200, 0))
    QTest.mouseMove(stage, right)
    QTest.mouseRelease(stage, Qt.MouseButton.LeftButton, pos=right)
    app.settle()
    assert app.frame.run.spec.given["delta"] == 1 and "δ = 1" in texts(stage)
    app.press("Ctrl+Z")
    assert "δ = 0.1" in texts(stage)


def test_dragging_the_worse_arms_bound_below_the_best_mean_puts_it_out(app, present):
    stage = present("proof", 2).stage
    app.click(stage, QPoint(place_of(stage, "Worse arm").x(), place_of(stage, "0.6").y()))
    assert stage.feed.settings["n"] == pytest.approx(3684, rel=0.05)
    assert any(text.endswith("the worse arm is out") for text in texts(stage))


def test_a_version_is_switched_on_the_stage(app, present):
    stage = present("delta", 5).stage
    app.press("PgDown")
    assert app.document.scenario.bandit.kind == "bernoulli"
    app.click(stage, place_of(stage, "Wide rewards"))
    assert app.frame.scenario.bandit.kind == "gaussian"


def test_a_pictures_settings_are_live_and_outlast_the_answer(app, visit):
    reader = visit("confidence", 3)
    app.type(reader.bar.form.fields["n"].entry, "90")
    reader.setFocus()
    app.press("N", "PgDown")
    assert {"n": 90, "luck": 2, "delta": 0.05}.items() <= reader.stage.feed.settings.items()


def test_the_pen_draws_until_the_page_turns_and_the_spotlight_darkens_the_rest(app, present):
    stage = present("tree").stage
    app.press("W")
    QTest.mousePress(stage, Qt.MouseButton.LeftButton, pos=QPoint(900, 20))
    QTest.mouseMove(stage, QPoint(1000, 20))
    QTest.mouseRelease(stage, Qt.MouseButton.LeftButton, pos=QPoint(1000, 20))
    assert stage.grab().toImage().pixelColor(950, 20).name() == LIGHT.error
    app.press("PgDown", "Q")
    image = stage.grab().toImage()
    assert image.pixelColor(950, 20).name() == LIGHT.card
    assert image.pixelColor(10, 10).lightness() < 128
    app.press("Esc")
    assert not stage.tools.held and app.window.appearance.presenting


def test_a_games_last_pull_turns_the_machines_over_and_it_can_be_played_again(
    app, present, monkeypatch
):
    reader = present("machines")
    reader._ending.setInterval(reader_module.LAST_PULL_MS // 100)
    app.click(reader.stage, place_of(reader.stage, "Arm 2"))
    app.press(*"2" * 29)
    app.qtbot.waitUntil(lambda: reader.index == 1)
    won = app.frame.run.records(30, 30).realised.item()
    assert {f"You won {won:.0f} of 30", "30 pulls"} <= set(texts(reader.stage))
    assert any(text.startswith("you beat") for text in texts(reader.stage))
    assert reader.stage.faults() == []
    app.press("N")
    assert app.frame.hidden and texts(reader.stage).count("chance ?") == 4


def test_many_runs_are_played_for_their_page_and_open_in_compare_as_they_were(app, visit):
    reader = visit("bayesian", 4)
    app.press("PgDown", "L")
    settle(app)
    assert {"Thompson", "UCB", "Greedy"} <= set(texts(reader.stage))
    app.press("Ctrl+Shift+X")
    assert app.bench.comparing and app.document.scene.log_x


def test_corrections_can_be_switched_off_for_good(app, screen, visit):
    screen.contents.routes.chosen.emit("slides")
    reader = visit("tree", 4)
    app.press("PgDown", "PgDown")
    assert "In the lecture" in texts(reader.stage)
    app.window.commands.run("Show corrections to the lecture")
    assert "In the lecture" not in texts(reader.stage) and reader.told
    assert Preferences().text("corrections") == "false"


def test_the_clicker_goes_through_a_whole_lesson_and_back_from_the_next(app, visit):
    reader, seen = visit("tree"), []
    while reader.lesson.id == "tree":
        seen.append((reader.place, reader.index))
        app.press("PgDown")
    assert seen == [(place, index) for place in range(5) for index in (0, 1)]
    assert Progress().finished == {"tree"}
    app.press("PgUp")
    assert (reader.lesson.id, reader.place, reader.index) == ("tree", 4, 1)


def test_a_slide_is_copied_and_a_lesson_is_saved_as_slides(app, visit, tmp_path, monkeypatch):
    visit("tree")
    [card] = app.window.board().cards()
    app.window.exporter.copy_panel(card)
    assert not QApplication.clipboard().image().isNull()
    monkeypatch.setattr(file_dialogs, "to_save", lambda *_: tmp_path / "tree.pdf")
    app.window.commands.run("Save as slides…")
    assert (tmp_path / "tree.pdf").read_bytes().count(b"/Type /Page\n") == 10


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_the_floating_controls_are_whole_and_as_large_as_the_slides_text(app, present, size):
    reader = present("ucb", 2)
    app.window.resize(*size)
    QApplication.processEvents()
    reader.stage.stirred.emit()
    QApplication.processEvents()
    buttons = [each for each in reader.bar.findChildren(QAbstractButton) if each.isVisible()]
    assert len(buttons) > 8
    assert all(each.width() >= each.sizeHint().width() for each in buttons)
    assert min(each.font().pixelSize() for each in buttons) >= 28 * size[1] / 1080


def test_an_experiment_in_compare_does_not_follow_into_a_step_with_no_scenario(app, visit):
    reader = visit("adversary")
    app.press("C")
    assert reader.experimenting and app.bench.comparing
    app.press("Ctrl+PgDown")
    assert reader.slide.page.picture == "estimate"
    assert not reader.experimenting and not app.bench.comparing


def test_the_clicker_goes_through_a_long_text_and_back(app, present, tmp_path):
    path = tmp_path / "long.lesson"
    step = f'title = "T"\nscenario = "three-machines"\nround = 3\ntext = "{"word " * 230}"'
    path.write_text(f'title = "Long"\n[[step]]\n{step}\nuntil = 4\nthen = {{ round = 9 }}')
    reader = present(str(path))
    seen = []
    for key in ["PgDown"] * 3 + ["PgUp"] * 4:
        seen.append((reader.bench.player.t, *(t for t in texts(reader.stage) if "part" in t)))
        app.press(key)
    forwards = [(3, "part 1 of 2 ›"), (3, "part 2 of 2"), (4, "part 2 of 2")]
    assert seen == [*forwards, (9, "part 1 of 2 ›"), *forwards[::-1]]


def test_policies_go_side_by_side_on_the_stage_and_the_slide_comes_back(app, present):
    reader = present("ucb", 3)
    app.press("PgDown")
    stage, t = reader.stage, reader.bench.player.t
    before = texts(stage)
    app.press("Shift+S")
    reader.bench.run_actions.attempt("add", lambda old: edits.add_policy(old, "thompson"))
    app.press("Right", "PgDown")
    settle(app)
    assert {f"On the same luck: round {t + 2}", "UCB", "Thompson"} <= set(texts(stage))
    assert stage.faults() == []
    app.press("Esc")
    settle(app)
    assert texts(stage) == before and app.window.appearance.presenting


def test_escape_comes_back_from_an_experiment_before_it_stops_presenting(app, present):
    reader = present("ucb", 3)
    app.press("Ctrl+Shift+X")
    assert reader.bench.play.transport.timeline.frame is reader.bench.player.frame is not None
    app.press("Esc")
    assert not reader.experimenting and app.window.appearance.presenting
