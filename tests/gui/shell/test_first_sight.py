"""The first screens, menus and lists stay short, and all that they tuck away can be reached."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.setup.picker import FAMILY, KIND
from model.lessons.routes import whole_route
from model.policies.catalogue import built_in
from model.presets import presets
from model.scenario.bandit_kinds import bandits

Key = Qt.Key


def entries(menu):
    return [action for action in menu.actions() if not action.isSeparator()]


def leaves(menu):
    for action in entries(menu):
        yield from leaves(action.menu()) if action.menu() else [action.text()]


def press_in_popup(*keys):
    for key in keys:
        QTest.keyClick(QApplication.activePopupWidget(), key)


def test_no_menu_has_more_than_a_dozen_entries(app):
    lengths = {path: len(entries(menu)) for path, menu in app.window.commands.menus.items()}
    assert max(lengths.values()) <= 12, lengths


def test_the_short_lists_of_scenarios_and_bandits_hold_them_all(app):
    setup = app.bench.setup
    for choice, names in (
        (setup.preset, [preset.title for preset in presets().values()]),
        (setup.kind, [bandit.name for bandit in bandits().values()]),
    ):
        app.click(choice)
        menu = QApplication.activePopupWidget()
        assert len(entries(menu)) <= 14 and sorted(leaves(menu)) == sorted(names)
        menu.close()


def test_a_scenario_in_a_submenu_is_chosen_by_keyboard(app):
    app.bench.setup.preset.setFocus()
    app.press("Space")
    press_in_popup(Key.Key_Up, Key.Key_Right, Key.Key_Down, Key.Key_Return)
    assert app.document.work.preset == "pricing"
    assert app.bench.setup.preset.currentText() == "Pricing a song"


def test_the_pickers_folded_families_hold_every_policy(app):
    app.press("A")
    picker = QApplication.activeModalWidget()

    def items():
        return [picker.list.item(place) for place in range(picker.list.count())]

    assert len(items()) < 20
    found = []
    for family in [item.data(FAMILY) for item in items() if item.data(FAMILY)]:
        picker.list.setCurrentItem(next(item for item in items() if item.data(FAMILY) == family))
        QTest.keyClick(picker.list, Key.Key_Return)
        found += [item.data(KIND) for item in items() if item.data(KIND) and item.data(FAMILY)]
    assert found == list(built_in())
    picker.close()


def test_the_arrows_lead_from_the_pickers_search_into_its_list(app):
    app.press("A")
    picker = QApplication.activeModalWidget()
    picker.activateWindow()
    QApplication.processEvents()
    QTest.keyClicks(picker.search, "exp3")
    for key in (Key.Key_Down, Key.Key_Return):
        QTest.keyClick(picker.focusWidget(), key)
    assert app.document.scenario.labels[3:] == ("EXP3-IX",)


def test_tab_brings_out_the_buttons_of_a_policy_that_is_not_followed(app):
    followed, second, _ = app.bench.setup.cards
    assert followed.remove.isVisible() and not second.remove.isVisible()
    second.name.setFocus()
    app.press("Tab", "Tab", "Space")
    assert app.document.scenario.labels == ("UCB", "Greedy")


def test_an_empty_table_offers_a_history_and_a_played_one_what_ifs(app):
    buttons = app.play.type_history, app.play.what_if, app.play.beside
    assert [button.isVisible() for button in buttons] == [True, False, False]
    app.press("Right")
    assert [button.isVisible() for button in buttons] == [False, True, True]
    app.preset("beat-the-machines")
    assert not app.play.type_history.isVisible()


def in_sight(contents):
    QApplication.processEvents()
    return [name for name, tile in contents.tiles.items() if not tile.isHidden()]


def test_the_lessons_beyond_the_core_unfold_on_a_click(app):
    contents = app.window.go_to_lessons().contents
    assert in_sight(contents) == list(whole_route().lessons[:15])
    app.click(contents.further)
    assert in_sight(contents) == list(whole_route().lessons)
    contents.routes.chosen.emit("notes")
    assert contents.further.isHidden() and len(in_sight(contents)) == 7


def test_the_lessons_beyond_the_core_are_in_sight_once_one_is_next(app):
    screen = app.window.go_to_lessons()
    screen.open_lesson("gradient")
    app.press("Ctrl+L")
    assert "gradient" in in_sight(screen.contents)


def test_the_lecturers_button_leads_to_the_room(app):
    screen = app.window.go_to_lessons()
    app.click(screen.contents.for_lecturers)
    assert "Edit this lesson…" not in leaves(QApplication.activePopupWidget())
    press_in_popup(Key.Key_Down, Key.Key_Down, Key.Key_Return)
    assert screen.in_room
