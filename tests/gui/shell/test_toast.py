import pytest


@pytest.mark.parametrize("words", [3, 12, 60])
def test_a_message_leaves_the_tabs_in_sight(app, words):
    window, tabs = app.window, app.window.header.tabs
    window.resize(1024, 700)
    window.toast.say("Message " * words)
    assert window.toast.x() > tabs.mapTo(window, tabs.rect().topRight()).x()
    assert window.rect().contains(window.toast.geometry())
