import re
import sys
from collections import Counter

from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLineEdit,
    QScrollBar,
    QWidget,
)

from gui.look.theme import DARK, LIGHT, theme
from gui.shell import help as help_pages
from gui.shell.app import ErrorReporter
from gui.shell.help import Manual, Page
from model import plugins
from model.paths import MANUAL
from model.policies.catalogue import set_plugged_in
from model.run import Run
from model.simulation.warmup import Warmup
from scripts.manual.pages import generated


def test_no_two_commands_share_a_key(app):
    commands = [command for command, _ in app.window.commands.by_text.values()]
    keys = Counter(
        QKeySequence(key).toString() for command in commands for key in command.keys.split()
    )
    assert "" not in keys and max(keys.values()) == 1


def test_every_control_has_an_accessible_name(app):
    for keys in ("Ctrl+1", "Ctrl+2"):
        app.press(keys)
        controls = [
            w
            for kind in (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit)
            for w in app.window.findChildren(kind)
        ]
        assert not [
            w
            for w in controls
            if w.isVisible() and not (w.accessibleName() or isinstance(w, QScrollBar))
        ]


def test_a_focused_control_keeps_its_own_keys_but_the_clicker_always_works(app):
    field = app.bench.setup.cards[0].form.fields["c"]
    field.slider.setFocus()
    app.press("Right")
    assert (app.frame.t, app.frame.scenario.labels[0]) == (0, "UCB, c = 1.01")
    field.entry.setFocus()
    app.press("PgDown", "PgDown", "PgUp")
    assert app.frame.t == 1


def test_presenting_fills_the_screen_blanks_and_comes_back(app):
    window = app.window
    app.press("F5", "B")
    assert (
        window.isFullScreen() and app.bench.setup.isHidden() and window.appearance.blank.isVisible()
    )
    app.press("B", "Right", "Esc")
    assert app.frame.t == 1 and not window.isFullScreen() and app.bench.setup.isVisible()
    assert theme.scale == 1


def test_each_panel_can_fill_the_screen(app):
    alone = []
    for _ in range(4):
        app.press("Shift+F")
        [card] = app.play.cards()
        alone.append(card.name)
        assert card.width() > 1100
    app.press("Shift+F")
    assert sorted(alone) == sorted(card.name for card in app.play.cards())


def test_help_lists_the_keys_and_shows_the_manual(app):
    app.press("?")
    dialog = QApplication.activeModalWidget()
    assert "Jump to the end" in dialog.findChild(Page).toPlainText()
    dialog.close()
    app.press("F1")
    assert len(app.window.findChild(Manual).page.toPlainText()) > 500


def test_every_page_of_the_manual_keeps_its_headings(app):
    app.press("F1")
    manual = app.window.findChild(Manual)
    shown = []
    for path in MANUAL.glob("*.md"):
        manual.follow(QUrl(path.name))
        shown.append(manual.page.toPlainText().splitlines())
    for path in MANUAL.glob("*.md"):
        headings = re.findall(r"(?m)^##+ (.*)", path.read_text("utf-8").replace("`", ""))
        assert any(set(headings) <= set(lines) for lines in shown), path.name


def test_the_manual_opens_on_the_students_page_and_a_link_goes_to_its_heading(app):
    app.press("F1")
    manual = app.window.findChild(Manual)
    assert manual.contents.currentItem().text().startswith("Start here")
    manual.page.anchorClicked.emit(QUrl("reference.md#presets"))
    top = manual.page.cursorForPosition(QPoint(20, 20))
    assert top.block().text() == "Presets"


def test_the_manual_typesets_every_formula_in_the_themes_ink(app, monkeypatch):
    drawn, image = [], help_pages.formula_image
    monkeypatch.setattr(
        help_pages, "formula_image", lambda *given: drawn.append(theme.colours) or image(*given)
    )
    app.press("F1")
    manual = app.window.findChild(Manual)
    manual.follow(QUrl("reference.md"))
    manual.page.document().size()
    formulas = (MANUAL / "reference.md").read_text("utf-8").count("```math")
    assert manual.page.toHtml().count('src="formula:') == formulas > 20
    assert set(drawn) == {LIGHT}
    app.window.appearance.set_dark(True)
    manual.page.document().size()
    assert drawn[-1] is DARK


def test_an_unexpected_error_shows_one_dialog_and_the_app_stays_up(app, qtbot):
    report = ErrorReporter(app.window)
    try:
        raise KeyError("surprise")
    except KeyError:
        report(*sys.exc_info())
        report(*sys.exc_info())
    app.settle()
    box = QApplication.activeModalWidget()
    assert "KeyError: 'surprise'" in box.detailedText()
    box.close()
    app.press("Right")
    assert app.frame.t == 1 and QApplication.activeModalWidget() is None


def test_a_broken_plug_in_is_reported_and_the_app_carries_on(app, qtbot):
    plugins.write_template()
    plugins.write_template().write_text("\nimport nothing_like_this")
    app.press("Ctrl+R")
    qtbot.waitUntil(lambda: not app.window.plugins.background.running, timeout=60_000)
    box = QApplication.activeModalWidget()
    assert "my_policy_2.py, line 2" in box.text()
    box.close()
    app.load('[bandit]\nkind = "bernoulli"\nmeans = [0.4, 0.5]\n[[policy]]\nkind = "my-policy-1"')
    app.press("End")
    set_plugged_in({})
    assert app.frame.decision.sentence


def test_rounds_can_be_played_while_the_compiler_is_at_work(open_window, monkeypatch, qtbot):
    ready = Warmup.ready
    monkeypatch.setattr(Warmup, "ready", lambda self, needs: setattr(self, "status", "Compiling…"))
    app = open_window()
    app.press("Shift+Right")
    preview = app.frame.run.rows(1, 20)
    assert app.frame.run.interpreted and app.window.header.status.text == "Compiling…"
    monkeypatch.setattr(Warmup, "ready", ready)
    qtbot.waitUntil(lambda: not app.frame.run.interpreted, timeout=120_000)
    assert (app.frame.t, app.window.header.status.text) == (20, "")
    assert (Run(app.frame.scenario).rows(1, 20) == preview).all()


def test_a_damaged_settings_file_is_passed_over(home, compile_at_once, open_window):
    (home / "settings.ini").write_bytes(
        b"[General]\ntheme=@Size(1 2)\ntext_size=9\ngeometry=x\nrecent=@Point(1 2)\n\xff\x00["
    )
    app = open_window()
    assert theme.scale == 1 and app.window.preferences.texts("recent") == []


def test_the_generated_pages_are_current(app):
    for name, text in generated(app.window).items():
        assert (MANUAL / name).read_text("utf-8") == text, "run scripts/screenshots"


def test_every_widget_is_set_in_the_apps_font(app):
    assert {widget.font().family() for widget in app.window.findChildren(QWidget)} == {"Inter"}


def test_a_change_of_theme_leaves_nothing_of_the_old_one(app, open_window):
    """Qt does not promise this of a style sheet that is replaced while the window shows."""
    app.press("Ctrl+D")
    fresh = open_window()
    assert app.bench.setup.grab().toImage() == fresh.bench.setup.grab().toImage()
    assert app.play.grab().toImage() == fresh.play.grab().toImage()
