"""Tab follows the order in which a screen is read, and Enter presses what it has reached."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.widgets.controls import Button


def tabbed_through(app, start, count):
    start.setFocus()
    reached = []
    for _ in range(count):
        app.press("Tab")
        reached.append(QApplication.focusWidget())
    return reached


def test_a_steps_choices_come_before_the_button_that_gives_the_answer_away(app):
    screen = app.window.go_to_lessons()
    screen.open_lesson("machines")
    screen.reader.go_to(1)
    app.settle()
    panel = screen.reader.panel
    assert tabbed_through(app, panel.steps, 3) == panel.question.options


def test_enter_opens_the_lesson_that_has_the_focus(app):
    screen = app.window.go_to_lessons()
    app.settle()
    screen.contents.tiles["regret"].setFocus()
    app.press("Return")
    assert screen.reading and screen.reader.lesson.id == "regret"


def test_enter_on_a_dialogs_cancel_does_not_do_its_main_action(app):
    app.press("A")
    picker = QApplication.activeModalWidget()
    QTest.keyClick(picker.findChild(Button), Qt.Key.Key_Return)
    assert not picker.isVisible() and len(app.document.scenario.policies) == 3


def test_a_history_is_typed_without_reaching_for_its_line(app):
    app.press("Shift+H", "2")
    QTest.keyClicks(QApplication.focusWidget(), ", 0.5")
    app.press("Return")
    assert [(pull.arm, pull.reward) for pull in app.document.scenario.history] == [(1, 0.5)]


def test_a_historys_controls_come_before_the_transport(app):
    app.press("Shift+H")
    editor = app.play.history.editor
    assert tabbed_through(app, app.play.why, 2) == [editor.table, editor.arm_keys[0]]


def test_space_plays_after_coming_back_from_a_lesson(app):
    app.press("Ctrl+3", "PgDown", "Ctrl+1", "Space")
    assert app.bench.player.playing and QApplication.activePopupWidget() is None
