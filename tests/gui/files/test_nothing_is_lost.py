import os
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from gui.widgets import file_dialogs, shared_files
from model.files import scenario_file
from tests.gui.setup.test_setup import pick
from tests.making import toml

TYPED = """# mine
rounds = 20
[bandit]
kind = "bernoulli"
means = [0.4, 0.7]
[[policy]]
kind = "ucb"
"""
THEIRS = TYPED.replace("20", "30")


@pytest.fixture
def opened(app, name_file):
    path = name_file("class.bandit")
    path.write_text(TYPED)
    app.press("Ctrl+O")
    return path


@pytest.fixture
def replies(monkeypatch):
    """The answers to give, in order. It fails if a question is left over, or one too many."""
    waiting = []
    for module in (shared_files, file_dialogs):
        monkeypatch.setattr(module, "ask", lambda *_, **__: waiting.pop(0))
    yield waiting
    assert not waiting


def test_a_file_swapped_in_by_an_editor_is_reloaded_each_time(app, opened, qtbot):
    app.press("Right", "Right")
    for rounds in (30, 40):
        opened.with_name("draft").write_text(TYPED.replace("20", str(rounds)))
        os.replace(opened.with_name("draft"), opened)
        qtbot.waitUntil(lambda rounds=rounds: app.document.scenario.rounds == rounds)
    assert app.document.round == 2 and not app.document.modified
    app.press("Ctrl+Z")
    assert app.document.scenario.rounds == 30 and app.document.modified


def test_a_half_typed_file_leaves_the_scenario_open(app, opened):
    opened.write_text("rounds = ")
    app.window.file_actions.watcher.check()
    assert app.document.scenario.rounds == 20 and "line 1" in app.window.toast.text


@pytest.mark.parametrize(("reload", "rounds"), [(True, 30), (False, 20)])
def test_a_change_under_unsaved_work_is_asked_about_once(app, opened, replies, reload, rounds):
    app.press("N")
    opened.write_text(THEIRS)
    replies.append(reload)
    for _ in range(2):
        app.window.file_actions.watcher.check()
    assert (app.document.scenario.rounds, app.document.modified) == (rounds, not reload)


@pytest.mark.parametrize(("reply", "rounds"), [(None, 30), (True, 30), (False, 20)])
def test_saving_over_a_newer_file_asks(app, opened, replies, name_file, reply, rounds):
    copy = name_file("copy.bandit")
    opened.write_text(THEIRS)
    replies.append(reply)
    app.window.file_actions.save()
    assert scenario_file.load(opened).rounds == rounds and copy.exists() == bool(reply)


def test_our_own_save_and_a_touch_are_not_changes(app, opened, replies):
    app.press("N", "Ctrl+S", "N")
    opened.touch()
    app.window.file_actions.watcher.check()
    app.press("Ctrl+S")
    assert opened.read_text().startswith("# mine\n")
    assert scenario_file.load(opened) == app.document.scenario


def test_a_read_only_file_is_left_alone_and_a_copy_offered(app, opened, replies, name_file):
    copy = name_file("copy.bandit")
    opened.chmod(0o444)
    replies.append(True)
    app.press("N", "Ctrl+S")
    assert opened.read_text() == TYPED and scenario_file.load(copy) == app.document.scenario


@pytest.mark.parametrize("typed", ["week 3", "week 3.1"])
def test_a_name_that_exists_once_its_suffix_is_added_is_asked_about(
    app, tmp_path, monkeypatch, replies, typed
):
    (tmp_path / f"{typed}.svg").touch()
    names = iter([typed, "other"])
    monkeypatch.setattr(  # as GNOME's dialog answers
        QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / next(names)), "SVG drawing")
    )
    replies.append(False)
    kinds = {".png": "PNG picture", ".svg": "SVG drawing"}
    assert file_dialogs.to_save(app.window, "", "", kinds) == tmp_path / "other.svg"


def restarted(app, open_window):
    app.window.close()
    again = open_window()
    again.window.resume()
    again.settle()
    return again


def test_a_restart_opens_the_same_file_at_the_same_round(app, opened, open_window):
    app.press("Right", "Right", "Right", "H")
    again = restarted(app, open_window)
    assert again.document.work.path == opened and again.document.scene == app.document.scene


def test_a_restart_opens_the_same_preset_and_lesson(app, open_window):
    app.preset("two-drugs")
    app.window.go_to_lessons().open_lesson("greedy")
    window = restarted(app, open_window).window
    assert window.document.work.preset == "two-drugs"
    assert window.in_lessons and window.lessons.reading


def test_a_restart_passes_over_a_file_that_has_gone(app, opened, open_window):
    app.press("Right")
    opened.unlink()
    again = restarted(app, open_window)
    assert (again.document.work.preset, again.document.round) == ("three-machines", 0)


def test_a_change_of_kind_says_what_it_could_not_keep(app):
    app.load(toml('kind = "gaussian"; means = [100, 104, 101]', 'kind = "random"'))
    pick(app.bench.setup.kind, "bernoulli")
    assert app.document.scenario.machines.means.tolist() == [0.1, 0.9, 0.3]
    assert "rescaled" in app.window.toast.text


@pytest.mark.parametrize("cancels", [False, True])
def test_a_slow_disk_leaves_the_window_alive_and_cancel_leaves_the_file(
    app, opened, qtbot, monkeypatch, cancels
):
    document, is_quick = app.window.document, threading.Event()
    document.edit("rounds", replace(document.scenario, rounds=40))
    monkeypatch.setattr(os, "fsync", lambda _: is_quick.wait(30))

    def meanwhile():
        if cancels:
            QApplication.activeModalWidget().reject()
        else:
            is_quick.set()

    QTimer.singleShot(0, meanwhile)  # which needs the window's thread
    assert app.window.file_actions.save() != cancels
    assert is_quick.is_set() != cancels
    is_quick.set()
    qtbot.waitUntil(lambda: not list(opened.parent.glob(".*.bandit")))
    assert document.modified == cancels
    assert scenario_file.load(opened).rounds == (20 if cancels else 40)
