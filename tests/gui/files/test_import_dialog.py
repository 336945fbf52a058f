"""The import dialog, driven as a user would."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.widgets import file_dialogs
from model.importing.options import ABOUT
from tests.gui.setup.test_setup import pick

GAMBLES = "choice,gain,loss\nA,80,0\nB,40,0\nA,80,-200\nB,40,-20\n"


@pytest.fixture
def settled(qtbot):
    def wait():
        qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
        dialog = QApplication.activeModalWidget()
        qtbot.waitUntil(lambda: not dialog.background.running, timeout=30_000)
        return dialog

    return wait


@pytest.fixture
def opened(app, settled):
    def open_(origin):
        app.window.file_actions.import_from(origin)
        return settled()

    return open_


def listed_arms(dialog):
    table = dialog.arms
    return [
        [table.item(line, place).text() for place in range(4)] for line in range(table.rowCount())
    ]


def imported_means(app, dialog):
    app.click(dialog.button)
    bandit = app.document.scenario.bandit
    return dict(zip(bandit.names, bandit.given.get("means", bandit.machines.means), strict=True))


def test_pasted_counts_are_previewed_with_their_intervals_and_imported(app, settled):
    QApplication.clipboard().setText("headline\timpressions\tclicks\nA\t200\t50\nB\t100\t10\n")
    app.press("Ctrl+V")
    dialog = settled()
    assert dialog.preview.item(1, 0).text() == "B"
    assert listed_arms(dialog)[1] == ["B", "100", "0.1", "0.0552 to 0.174"]
    assert imported_means(app, dialog) == {"A": 0.25, "B": 0.1} and app.document.modified


def test_a_doubt_is_a_choice_among_readings_and_not_an_error(app, qtbot, opened, settled):
    dialog = opened(GAMBLES)
    assert not dialog.problem.text() and not dialog.button.isEnabled()
    assert "A: −20;  B: 30" in dialog.readings.item(0).text()
    for line, mean in ((1, "80"), (0, "−20")):
        place = dialog.readings.visualItemRect(dialog.readings.item(line)).center()
        qtbot.mouseClick(dialog.readings.viewport(), Qt.MouseButton.LeftButton, pos=place)
        assert listed_arms(settled())[0][2] == mean
    assert imported_means(app, dialog) == {"A": -20, "B": 30}


def test_a_reading_can_be_chosen_from_the_keyboard(app, qtbot, opened, settled):
    dialog = opened(GAMBLES)
    qtbot.keyClick(dialog.readings, Qt.Key.Key_Space)
    assert imported_means(app, settled()) == {"A": -20, "B": 30}


def test_a_sum_of_costs_can_be_set_up_by_hand(app, opened, settled):
    dialog = opened(GAMBLES)
    for key, name in (("reward 0", "gain"), ("reward 1", "loss")):
        pick(dialog.form.fields[key].choice, name)
        settled()
    app.click(dialog.form.fields["lower_is_better"].switch)
    assert settled().arms.horizontalHeaderItem(2).text() == "Mean cost"
    assert imported_means(app, dialog) == {"A": 20, "B": -30}


def test_several_words_can_win_in_only_some_rows(app, opened, settled):
    dialog = opened("site,arm,relief\n1,A,Full\n1,A,Some\n1,B,None\n1,B,Full\n2,A,None\n2,B,None\n")
    app.type(dialog.form.fields["where"].entry, "site=1")
    for key, name in (("reward 0", "relief"), ("win 0", "Full"), ("win 1", "Some")):
        pick(settled().form.fields[key].choice, name)
    assert imported_means(app, settled()) == {"A": 1, "B": 0.5}


def test_a_dropped_file_lets_the_user_choose_its_columns(app, settled, tmp_path):
    path = tmp_path / "log.csv"
    path.write_text("colour,size,x,y\n" + "red,S,1,0\nblue,S,0,0\nred,L,1,1\nblue,L,1,0\n" * 3)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    button, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    app.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, button, keys))
    for key, value in (("shape", "a row for each pull"), ("arm", "size"), ("reward 0", "x")):
        pick(settled().form.fields[key].choice, value)
    assert imported_means(app, settled()) == {"S": 0.5, "L": 1}


def test_a_second_file_is_a_second_arm(app, opened, settled, tmp_path, monkeypatch):
    (tmp_path / "old.csv").write_text("sale\n1\n0\n")
    (tmp_path / "new.csv").write_text("sale\n1\n1\n")
    monkeypatch.setattr(file_dialogs, "to_open", lambda *_: tmp_path / "new.csv")
    app.click(opened(tmp_path / "old.csv").add_file)
    assert imported_means(app, settled()) == {"old": 0.5, "new": 1}


def test_every_option_for_a_text_file_has_a_control(app, opened, settled, tmp_path):
    (tmp_path / "log.csv").write_text("arm,outcome\nA,cured\nB,ill\nA,ill\n")
    dialog, shown = opened(tmp_path / "log.csv"), set()
    app.click(dialog.more)
    pick(dialog.form.fields["reward 0"].choice, "outcome")
    for shape in ("counts for each arm", "a column for each arm", None):
        shown |= {key.split()[0] for key in settled().form.fields}
        pick(dialog.form.fields["shape"].choice, shape or "a row for each pull")
    assert set(ABOUT) - shown == {"sheet", "sheets_are_arms"}
    settled().reject()


def test_a_header_row_past_the_data_is_refused_and_can_be_taken_back(app, opened, settled):
    dialog = opened("arm\ttrials\twins\nA\t10\t3\nB\t10\t5")
    app.click(dialog.more)
    for header, works in (("40", False), ("1", True)):
        app.type(dialog.form.fields["header"].entry, header)
        assert settled().button.isEnabled() == works
        assert ("from row 40 on (see “Header”)" in dialog.problem.text()) != works
    dialog.reject()


def test_enter_imports_a_file_that_needs_no_choice(app, opened):
    dialog = opened("variant,visitors,sales\nA,100,5\nB,100,9\n")
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    assert list(app.document.scenario.bandit.names) == ["A", "B"]
