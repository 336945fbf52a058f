import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.lessons import course_bar
from gui.shell.main_window import MainWindow
from gui.widgets import file_dialogs
from model.lessons import course_file, shelf
from model.lessons.routes import routes

LESSON = 'format = 2\ntitle = "Mine"\n[[step]]\ntext = "One"\n[[step]]\ntext = "Two"\n'
COURSE = """title = "Statistics & 2"
lessons = ["mine", "tree"]
[lesson.mine]
title = "Mine"
step = [{ text = "One" }, { text = "Two" }, { text = "Three" }]
"""


def test_a_course_is_put_together_saved_and_edited_again(app, tmp_path, monkeypatch):
    (lesson := tmp_path / "tree.lesson").write_text(LESSON)
    monkeypatch.setattr(file_dialogs, "to_save", lambda *words: tmp_path / "mine.course")
    app.window.commands.run("Make a course…")
    dialog = QApplication.activeModalWidget()
    dialog.title.setText("Bandits")
    dialog.offered.setCurrentRow(2)
    app.click(dialog.add)
    dialog.add_files([lesson])
    app.click(dialog.up)
    app.click(dialog.add_heading)
    app.click(dialog.save)
    first, _ = course_file.read(tmp_path / "mine.course")
    assert first.chapters == (("", ("tree-2",)), ("Week 1", ("tree",)))
    contents = app.window.lessons.contents
    assert [tile.accessibleName()[:7] for tile in contents.tiles.values()] == ["1. Mine", "2. Why "]
    lesson.write_text(LESSON.replace("Two", "Newer"))
    app.click(contents.courses.edit)
    dialog = QApplication.activeModalWidget()
    dialog.add_files([lesson])
    app.click(dialog.save)
    [second] = contents.courses.shelf.courses.values()
    assert second.route.lessons == first.route.lessons
    assert second.own["tree-2"].steps[1].pages[0].body == "Newer"


@pytest.mark.parametrize("quick_bytes", [shelf.QUICK_BYTES, 0], ids=["small", "large"])
def test_a_course_stays_on_the_list_with_its_progress_after_its_file_has_gone(
    app, open_window, tmp_path, monkeypatch, quick_bytes
):
    monkeypatch.setattr(shelf, "QUICK_BYTES", quick_bytes)
    (path := tmp_path / "mine.course").write_text(COURSE)
    app.window.open_path(path)
    path.unlink()
    app.press("PgDown", "PgDown")
    app.window.close()
    again = open_window()
    again.window.resume()
    reader = again.window.lessons.reader
    assert (reader.lesson.title, reader.place) == ("Mine", 1)
    again.press("PgDown", "PgDown")
    assert reader.lesson.id == "tree"
    again.press("Ctrl+L")
    assert again.window.lessons.contents.tally.text() == "1 of 2 finished."


def test_each_enter_adds_the_next_built_in_lesson(app):
    app.window.commands.run("Make a course…")
    dialog = QApplication.activeModalWidget()
    for key in (Qt.Key.Key_Return, Qt.Key.Key_Return, Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(dialog.offered, key)
    assert dialog.order.names == ["machines", "regret", "greedy"]
    dialog.done(0)


def test_a_removed_course_is_gone_at_the_next_launch(app, open_window, tmp_path, monkeypatch):
    (path := tmp_path / "mine.course").write_text(COURSE)
    app.window.open_path(path)
    monkeypatch.setattr(course_bar, "ask", lambda *words: True)
    contents = app.window.lessons.contents
    app.click(contents.courses.remove)
    assert contents.route.id == "all" and contents.routes.count() == len(routes())
    assert not open_window().window.lessons.contents.courses.shelf.courses


def test_a_window_that_opens_on_a_course_fits_a_small_screen(compile_at_once, qtbot, tmp_path):
    (path := tmp_path / "mine.course").write_text(COURSE)
    qtbot.addWidget(window := MainWindow())
    window.open_path(path)
    window.show()
    QApplication.processEvents()
    assert window.minimumSizeHint().width() <= 1024


def test_each_change_to_a_course_is_undone_and_redone(app, tmp_path):
    (lesson := tmp_path / "mine.lesson").write_text(LESSON)
    app.window.commands.run("Make a course…")
    dialog = QApplication.activeModalWidget()
    order, seen = dialog.order, []

    def state():
        last = order.own["mine"].steps[1].pages[0].body if "mine" in order.own else None
        return [item.text() for item in order.all_items], last, dialog.offered.item(0).isHidden()

    def add_newer():
        lesson.write_text(LESSON.replace("Two", "Newer"))
        dialog.add_files([lesson])

    for place in range(3):
        dialog.offered.item(place).setSelected(True)
    for edit in (
        dialog.add.click,
        lambda: dialog.add_files([lesson]),
        dialog.up.click,
        add_newer,
        lambda: QTest.keyClick(order, Qt.Key.Key_Delete),
    ):
        seen.append(state())
        edit()
        assert state() != seen[-1]
    last = state()
    for earlier in reversed(seen):
        app.click(dialog.undo)
        assert state() == earlier
    assert not dialog.undo.isEnabled()
    dialog.activateWindow()
    QApplication.processEvents()
    for later in (*seen[1:], last):
        QTest.keySequence(order, QKeySequence("Ctrl+Shift+Z"))
        assert state() == later
    dialog.accept()
