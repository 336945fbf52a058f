"""A dial whose picture must be solved for does not hold the window up."""

from model.engine.calibration import Indices
from model.simulation.warmup import Warmup


def test_the_last_solved_table_stays_up_while_a_drag_goes_on(visit, monkeypatch):
    feed = visit("perfect-player", 4).stage.feed
    solved, asked = {feed.shown()["discount"]}, []

    def ready(warmup, needs):
        asked.extend(need.discount for need in needs if isinstance(need, Indices))
        return asked[-1] in solved

    def drag_to(discount):
        feed.set_value("discount", discount)
        shown = feed.shown()
        assert shown.ready
        return shown["discount"]

    monkeypatch.setattr(Warmup, "ready", ready)
    assert [drag_to(0.95), drag_to(0.96)] == [0.9, 0.9]
    assert 0.96 not in asked
    solved.add(0.95)
    assert drag_to(0.97) == 0.95
    solved.add(0.97)
    assert feed.shown()["discount"] == 0.97
