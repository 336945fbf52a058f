import csv
import re

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from cli.commands import run
from gui.lessons.homework import dialog as dialog_module
from gui.lessons.homework.dialog import HomeworkDialog
from gui.lessons.homework.pages import BOTTOM, TOP, Pages
from gui.lessons.solution_tree import SolutionTree
from model.lessons.exercises import KINDS
from model.lessons.homework import Homework


def page_count(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def rows_of(folder):
    return list(csv.DictReader((folder / "answers.csv").read_text("utf-8-sig").splitlines()))


@pytest.fixture
def dialog(app, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    app.press("Ctrl+Shift+H")
    made = app.window.findChild(HomeworkDialog)
    yield made
    made.reject()


def save(app, dialog):
    app.click(dialog.save)
    app.qtbot.waitUntil(lambda: "questions for" not in dialog.status.text(), timeout=60_000)


def test_the_window_and_the_command_write_the_same_set(app, dialog, tmp_path):
    dialog.names.setPlainText("Zoë\n<b>Li</b>\n")
    dialog.seed.setText("42")
    app.click(dialog.latex)
    app.qtbot.waitUntil(lambda: not dialog.typesetter.running, timeout=60_000)
    assert dialog.preview.page.owner == "Zoë" and dialog.students.text() == "2"
    dialog.preview.grab()
    save(app, dialog)
    assert page_count(tmp_path / "sheets.pdf") == 2 and (tmp_path / "solutions.tex").exists()
    names, again = tmp_path / "names.txt", tmp_path / "again"
    names.write_text("Zoë\r\n<b>Li</b>", "utf-16")
    words = ["--exercises", "regret,exploration,be-ucb", "--seed", "42", "--output", str(again)]
    assert run(["worksheet", *words, "--names", str(names)]) == 0
    assert rows_of(again) == rows_of(tmp_path) and rows_of(again)[-1]["student"] == "<b>Li</b>"


def test_cancelling_leaves_the_earlier_set_alone(app, dialog, tmp_path, monkeypatch):
    (tmp_path / "answers.csv").write_text("earlier")
    monkeypatch.setattr(dialog_module, "ask", lambda *_: True)
    dialog.students.setText("2000")
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().reject())
    dialog.save.click()
    assert "Cancelled" in dialog.status.text()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_one_click_chooses_every_exercise_and_the_next_none(app, dialog):
    app.click(dialog.every)
    assert dialog.homework().exercises == tuple(KINDS)
    app.click(dialog.every)
    assert "at least one" in dialog.status.text()


def test_a_class_that_cannot_be_read_is_explained_and_not_saved(dialog):
    dialog.students.setText("lots")
    assert dialog.status.text().startswith("Students") and not dialog.save.isEnabled()


def test_a_file_that_cannot_be_written_stops_the_whole_set(qapp, tmp_path, capsys):
    (tmp_path / "answers.csv").mkdir()
    assert run(f"worksheet --exercises tree --students 2 --output {tmp_path}".split()) == 2
    assert "answers.csv" in capsys.readouterr().err and not (tmp_path / "sheets.pdf").exists()


@pytest.mark.parametrize("solved", [False, True])
def test_every_kind_stays_on_its_pages_and_two_sided_sheets_fill_their_leaves(qtbot, solved):
    qtbot.addWidget(tree := SolutionTree())
    homework = Homework(tuple(KINDS), 2, 3, paper="letter", two_sided=True)
    for sheet in homework.sheets():
        pages = Pages(homework, solved, tree).of(sheet)
        assert len(pages) % 2 == 0
        for page in pages:
            assert sum(x.height for x in page.strips) < page.size.height() - TOP - BOTTOM + 1
