"""Every way that a few rounds can go, and the total reward counted in two ways."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QRectF

from gui.look.theme import theme
from gui.plots.axes import Scale
from gui.stage.axes import FOOT, draw_x_axis
from gui.stage.branches import draw_branches
from gui.stage.canvas import SMALL, StageCanvas, width_of
from gui.stage.shown import Shown
from gui.widgets.canvas import CENTRE, RIGHT
from model.lessons.pictures.ideas import TOTALS
from model.notation import percent
from model.scenario.specs import PolicySpec
from model.theory.tree import Node, Tree, mean_reward, outcome_tree, realised_reward

# With its usual ten pulls an arm, it would never commit within a tree's few rounds.
_GIVEN = {"explore-then-commit": {"pulls_per_arm": 1}}
WAYS: dict[str, Callable[[Node], float]] = {"realised": realised_reward, "mean": mean_reward}


@lru_cache(maxsize=16)
def _tree(means: tuple[float, ...], kind: str, rounds: int) -> Tree:
    return outcome_tree(means, PolicySpec(kind, _GIVEN.get(kind, {})), rounds)


def _figures(tree: Tree, way: str, totals: str) -> str:
    told = [
        f"expectation {tree.expectation(WAYS[way]):.3f}",
        f"variance {tree.variance(WAYS[way]):.3f}",
        f"regret {tree.expected_regret:z.3f}",
    ]
    return ", ".join(told[: TOTALS.index(totals)])


def draw(canvas: StageCanvas, area: QRectF, shown: Shown) -> None:
    tree = _tree(tuple(map(float, shown["means"])), shown["policy"], shown["rounds"])
    if shown["show"] == "spread":
        _draw_spreads(canvas, area, tree, shown["totals"])
        return
    merged = canvas.glide("merged", shown["collapsed"], 1.1)
    draw_branches(canvas, area.adjusted(0, 0, 0, -70), tree, merged)
    text = _figures(tree, "mean" if shown["collapsed"] else "realised", shown["totals"])
    y, ink = area.bottom() - 28, theme.colours.accent
    width = canvas.text(
        area.right() - 10, y, text or "expectation ?", 38, ink, RIGHT, True, area.width() - 10
    )
    canvas.target("totals", QRectF(area.right() - 10 - width, y - 22, width, 44))


def _draw_spreads(canvas: StageCanvas, area: QRectF, tree: Tree, totals: str) -> None:
    colours, foot = theme.colours, area.bottom() - FOOT
    x = Scale(-0.3, tree.rounds + 0.3, area.left(), area.right())
    draw_x_axis(canvas, x, foot, "total reward", True)
    height, centre = (foot - area.top()) / 2, x(tree.expected_reward)
    spreads = [defaultdict[float, float](float) for _ in WAYS]
    for total, chances in zip(WAYS.values(), spreads, strict=True):
        for leaf in tree.leaves:
            chances[round(total(leaf), 9)] += leaf.chance
    tallest = max(max(chances.values()) for chances in spreads)
    for order, (way, chances) in enumerate(zip(WAYS, spreads, strict=True)):
        top, ink = area.top() + order * height, colours.accent if order else colours.muted
        y = Scale(0, tallest, top + height - 12, top + 100)
        used = canvas.text(area.left(), top + 26, way.capitalize(), 36, ink, 0, True)
        figures = _figures(tree, way, min(totals, "variance", key=TOTALS.index))
        canvas.text(area.right(), top + 26, figures, 32, None, RIGHT, room=area.width() - used - 20)
        canvas.line((x.start, y.start), (x.end, y.start), colours.border, 2)
        canvas.line((centre, y.start), (centre, y.end), colours.faint, 3, (2, 2))
        free = area.left()
        for value, chance in sorted(chances.items()):
            canvas.box(QRectF(x(value) - 20, y(chance), 40, y.start - y(chance)), ink, 5)
            text = percent(round(chance, 2))
            half = width_of(text, SMALL) / 2
            if x(value) - half > free and chance >= 0.005:
                canvas.text(x(value), y(chance) - 22, text, SMALL, None, CENTRE)
                free = x(value) + half + 2
        left, right = x(min(chances)) - 20, x(max(chances)) + 20
        canvas.target(way, QRectF(left, y.start - 90, right - left, 80))
