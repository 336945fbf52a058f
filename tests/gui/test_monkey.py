import pytest

from tests.gui.monkey import Monkey


@pytest.mark.parametrize("seed", [1, 2])
def test_random_use_never_puts_the_views_at_odds_with_the_model(app, seed, tmp_path):
    with Monkey(app.window, seed, tmp_path) as monkey:
        for _ in range(400):
            monkey.act()
    assert monkey.checked > 0
