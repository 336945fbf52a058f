from gui.document.supply import Supply
from gui.shell.welcome import GAME


def test_secret_machines_stay_hidden_while_a_history_takes_their_place(app, monkeypatch):
    app.preset(GAME)
    game = app.document.scenario
    monkeypatch.setattr(Supply, "work", lambda *arguments: None)  # the new runs are slow to come
    app.window.commands.run("With no true means")
    assert not app.document.scenario.machines.known
    assert (app.frame.scenario, app.frame.hidden) == (game, True)
    app.bench.player.stop()
