import re

import pytest
from PIL import Image
from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from gui.files.timeline_figure import TimelineFigure
from gui.look.theme import arm_colour
from gui.widgets import waiting
from gui.widgets.canvas import Canvas
from tests.gui.setup.test_setup import pick
from tests.making import toml


def figure_dialog(app):
    app.window.exporter.save_panel(app.play.curves_card)
    return QApplication.activeModalWidget()


def test_a_figure_has_the_size_and_words_that_were_chosen(app, name_file):
    app.press("End")
    dialog, path = figure_dialog(app), name_file("a.svg")
    before = dialog.preview.image
    pick(dialog.form.fields["size"].choice, "your own")
    app.settle()
    for key, text in (("width", "12,7"), ("height", "10.16"), ("type", "9"), ("title", "Mine")):
        app.type(dialog.form.fields[key].entry, text)
    assert before.width() == 1920 and dialog.preview.image.size().toTuple() == (1500, 1200)
    app.click(dialog.save_button)
    drawn = path.read_text("utf-8")
    assert 'width="127mm" height="101.6mm"' in drawn and ">Mine<" in drawn
    assert "Run 1, with 200 rounds" in drawn


def test_the_size_is_remembered_for_the_next_figure(app, name_file):
    dialog, path = figure_dialog(app), name_file("a.pdf")
    pick(dialog.form.fields["size"].choice, "column")
    app.click(dialog.copy_button)
    app.click(figure_dialog(app).save_button)
    width = re.search(rb"MediaBox \[0 0 (\S+)", path.read_bytes())[1]
    assert float(width) == pytest.approx(8.5 / 2.54 * 72, abs=1)


def test_type_too_large_for_the_page_is_refused(app):
    dialog = figure_dialog(app)
    pick(dialog.form.fields["size"].choice, "column")
    app.type(dialog.form.fields["type"].entry, "30")
    assert "out of range" in dialog.form.fields["type"].problem.text()
    dialog.reject()


def test_the_timeline_spends_its_width_on_the_rounds_played(app):
    pulls = "pulls = [{t=1,arm=2}, {t=2,arm=1}, {t=3,arm=1}, {t=4,arm=3}]"
    app.load(toml('kind = "bernoulli"; means = [0.4, 0.5, 0.7]', f'kind = "ucb"; {pulls}'))
    app.press("Right", "Right", "Right", "Right")
    image = QImage(900, 180, QImage.Format.Format_RGB32)
    image.fill(0xFFFFFF)
    with QPainter(image) as painter:
        TimelineFigure(app.frame, 4).draw(Canvas(painter), QRectF(image.rect()))
    found = [image.pixelColor(x, 50).name() for x in (100, 300, 600, 860)]
    assert found == [arm_colour(arm) for arm in (1, 0, 0, 2)]


@pytest.mark.parametrize("command", ["Rounds as an animation…", "Rounds as PDF pages…"])
def test_rounds_export_with_a_picture_for_each(app, name_file, command):
    path = name_file("rounds.gif" if "animation" in command else "rounds.pdf")
    app.window.commands.run(command)
    dialog = QApplication.activeModalWidget()
    app.type(dialog.form.fields["last"].entry, "3")
    if path.suffix == ".gif":
        with Image.open(path) as film:
            assert film.n_frames == 3
    else:
        assert len(re.findall(rb"/Type /Page\b", path.read_bytes())) == 3


@pytest.mark.parametrize(
    "command", ["The table of rounds…", "Rounds as an animation…", "Rounds as PDF pages…"]
)
def test_an_export_far_ahead_of_the_run_can_be_cancelled(app, name_file, monkeypatch, command):
    bandit = 'kind = "bernoulli"; prior = "uniform"; arms = 100'
    app.load(toml(bandit, 'kind = "ucb"', top="rounds = 10_000_000"))
    monkeypatch.setattr(waiting, "UNANNOUNCED_SECONDS", 0)
    path = name_file("late.csv")
    app.window.commands.run(command)
    dialog = QApplication.activeModalWidget()
    dialog.values |= {"first": 9_999_991, "last": 10_000_000}
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().close())
    dialog.export()
    assert not path.exists() and app.frame.run.computed < 10_000_000 and dialog.isVisible()
    dialog.reject()


def test_a_bracket_in_right_to_left_text_is_mirrored(qapp):
    def painted(text):
        image = QImage(60, 60, QImage.Format.Format_RGB32)
        image.fill(0xFFFFFF)
        with QPainter(image) as painter:
            Canvas(painter).text(10, 30, text, 30)
        return image

    right_to_left_mark = "\u200f"
    assert painted(f"{right_to_left_mark}(") == painted(")") != painted("(")


def test_the_summary_is_whole_in_a_narrow_column(app, name_file):
    bandit = 'kind = "gaussian"; means = [1200, 1450, 980]; sd = 300'
    app.load(toml(bandit, 'kind = "ucb"', 'kind = "epsilon-greedy"; epsilon = 0.25'))
    app.press("Ctrl+2")
    app.qtbot.waitUntil(lambda: app.bench.compare.jobs.complete, timeout=60_000)
    app.press("Ctrl+E")
    menu = QApplication.activePopupWidget()
    assert [action.text() for action in menu.actions()] == ["Curves", "Summary", "Details"]
    menu.actions()[1].trigger()
    menu.close()
    dialog, path = QApplication.activeModalWidget(), name_file("a.svg")
    pick(dialog.form.fields["size"].choice, "column")
    app.click(dialog.save_button)
    drawn = path.read_text("utf-8")
    assert "Mean regret ± s.e." in drawn and "…" not in drawn
