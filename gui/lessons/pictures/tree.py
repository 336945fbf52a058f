"""The outcome tree, whose leaves slide together when means are counted in place of rewards."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, QVariantAnimation
from PySide6.QtGui import QMouseEvent, QPainterPath

from gui.lessons.pictures.board import Figure, PictureBoard, Settings, draw_x_axis
from gui.plots.axes import Scale
from gui.setup.fields import OptionField
from gui.setup.form import ArmSliders
from gui.theme import arm_colour, blend, theme
from gui.widgets.canvas import CENTRE, RIGHT, Canvas
from gui.widgets.cards import Card, split
from gui.widgets.controls import Button, discard, row
from model.lessons.pictures import MOST_ARMS, TOTALS
from model.notation import short
from model.parameters import Numbers, Values
from model.policies.catalogue import deterministic_kinds, policies
from model.specs import PolicySpec
from model.theory.tree import Node, Path, Tree, mean_reward, outcome_tree, realised_reward

# With its usual ten pulls an arm, it would never commit within a tree's few rounds.
_GIVEN = {"explore-then-commit": {"pulls_per_arm": 1}}


@lru_cache(maxsize=4)
def _tree(means: tuple[float, ...], kind: str, rounds: int) -> Tree:
    return outcome_tree(means, PolicySpec(kind, _GIVEN.get(kind, {})), rounds)


def tree_of(settings: Settings) -> Tree:
    return _tree(tuple(map(float, settings["means"])), settings["policy"], settings["rounds"])


def _spaced(numbers: tuple[int, ...], first: int = 0) -> str:
    return " ".join(str(number + first) for number in numbers)


class Branches(Figure):
    least = (360, 200)

    def __init__(self, settings: Settings) -> None:
        super().__init__("Outcome tree", settings)
        self.merged = 0.0  # from 0, with a row for each leaf, to 1, with one for each path
        self._pointer: QPointF | None = None
        self.setMouseTracking(True)

    def describe(self) -> str:
        tree = tree_of(self.settings)
        return f"{len(tree.leaves)} leaves, which pull {len(tree.paths)} different lists of arms."

    def _rows(self, area: QRectF) -> list[float]:
        """How far down each leaf is."""
        tree, top = tree_of(self.settings), area.top() + theme.px(30)
        height, rows = area.bottom() - top, [0.0] * len(tree.leaves)
        for order, path in enumerate(tree.paths):
            for place in path.leaves:
                apart, together = (place + 0.5) / len(rows), (order + 0.5) / len(tree.paths)
                rows[place] = top + height * (apart + self.merged * (together - apart))
        return rows

    def _pointed_at(self, point: QPointF) -> tuple[int, Path]:
        rows = self._rows(self.area())
        place = min(range(len(rows)), key=lambda leaf: abs(rows[leaf] - point.y()))
        return place, next(path for path in tree_of(self.settings).paths if place in path.leaves)

    def tip_at(self, point: QPointF) -> str:
        place, path = self._pointed_at(point)
        leaf = tree_of(self.settings).leaves[place]
        lines = [f"Arms {_spaced(path.arms, 1)}", f"Mean reward {short(path.mean_reward)}"]
        if self.merged == 1:
            return "\n".join([*lines, f"Probability {short(path.chance)}"])
        return "\n".join(
            [*lines, f"Rewards {_spaced(leaf.rewards)}", f"Probability {short(leaf.chance)}"]
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def _places(self, area: QRectF, rows: list[float]) -> list[list[QPointF]]:
        """Of each node. Once merged, those that have pulled the same arms coincide."""
        tree, left = tree_of(self.settings), area.left() + theme.px(16)
        step = (area.right() - self._columns(area)[0] - theme.px(6) - left) / tree.rounds
        places = []
        for depth, level in enumerate(tree.levels):
            span, points = len(rows) // len(level), []
            for index in range(len(level)):
                own = rows[index * span : (index + 1) * span]
                arms = tree.leaves[index * span].arms[: depth + 1]
                kin = [rows[p.leaves[0]] for p in tree.paths if p.arms[: depth + 1] == arms]
                apart, together = (min(own) + max(own)) / 2, (min(kin) + max(kin)) / 2
                points.append(
                    QPointF(left + depth * step, apart + self.merged * (together - apart))
                )
            places.append(points)
        return places

    def _columns(self, area: QRectF) -> tuple[float, float, float]:
        """The width of the leaves' table, and where its last two columns end, from the right."""
        first = theme.px(max(64, 14 * self.settings["rounds"]) + 8)
        return first + theme.px(170), theme.px(84), theme.px(6)

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        tree, colours, px = tree_of(self.settings), theme.colours, theme.px
        rows, merged = self._rows(area), self.merged == 1
        places = self._places(area, rows)
        lit: tuple[int, ...] = ()
        if self._pointer is not None and canvas.painter.device() is self:
            place, path = self._pointed_at(self._pointer)
            lit = path.leaves if merged else (place,)
        self._draw_edges(canvas, tree, places, lit, area.height() - px(30))
        for depth, points in enumerate(places[:-1]):
            count = len({point.y() for point in points}) if merged else len(points)
            radius = min(px(13), 0.42 * (area.height() - px(30)) / count)
            name = f"t = {depth + 1}"
            canvas.text(points[0].x(), area.top() + px(12), name, 12, colours.muted, CENTRE)
            for index, point in enumerate(points):
                arm = tree.levels[depth + 1][2 * index].arms[-1]
                canvas.dot(point.x(), point.y(), radius, arm_colour(arm))
                if radius >= px(7):
                    size = 14 if radius > px(10) else 11
                    canvas.text(point.x(), point.y(), str(arm + 1), size, "#ffffff", CENTRE, True)
        if self.merged in (0, 1):
            self._draw_leaves(canvas, area, rows, lit)

    def _draw_edges(
        self,
        canvas: Canvas,
        tree: Tree,
        places: list[list[QPointF]],
        lit: tuple[int, ...],
        room: float,
    ) -> None:
        colours, px, labels = theme.colours, theme.px, []
        for depth in range(1, tree.rounds + 1):
            edges: dict[tuple[float, float], list[int]] = {}
            for index, end in enumerate(places[depth]):
                edges.setdefault((places[depth - 1][index // 2].y(), end.y()), []).append(index)
            nodes, bright = tree.levels[depth], {leaf >> (tree.rounds - depth) for leaf in lit}
            through: defaultdict[float, float] = defaultdict(float)
            for (start_y, _), own in edges.items():
                through[start_y] += sum(nodes[index].chance for index in own)
            for own in edges.values():
                start, end = places[depth - 1][own[0] // 2], places[depth][own[0]]
                chance, middle = sum(nodes[index].chance for index in own), (start + end) / 2
                curve = QPainterPath(start)
                curve.cubicTo(middle.x(), start.y(), middle.x(), end.y(), end.x(), end.y())
                ink = blend(
                    colours.card, arm_colour(nodes[own[0]].arms[-1]), 0.55 if chance else 0.15
                )
                canvas.shape(
                    curve, None, colours.accent if bright & set(own) else ink, width=1 + 6 * chance
                )
                if room / len(edges) < px(30) or end.x() - start.x() < px(92):
                    continue
                if self.merged == 0:
                    mean, won = tree.means[nodes[own[0]].arms[-1]], own[0] % 2
                    labels.append(
                        (middle, f"{'win' if won else 'lose'} {short(mean if won else 1 - mean)}")
                    )
                elif self.merged == 1 and 1e-12 < chance < through[start.y()] - 1e-12:
                    labels.append((middle, short(chance / through[start.y()], 3)))
        for middle, text in labels:
            width = theme.width(text, 12) + px(8)
            canvas.box(
                QRectF(middle.x() - width / 2, middle.y() - px(8), width, px(16)),
                colours.card,
                px(8),
            )
            canvas.text(middle.x(), middle.y(), text, 12, colours.muted, CENTRE)

    def _draw_leaves(
        self, canvas: Canvas, area: QRectF, rows: list[float], lit: tuple[int, ...]
    ) -> None:
        tree, colours, px = tree_of(self.settings), theme.colours, theme.px
        left, second, third = (area.right() - offset for offset in self._columns(area))
        if self.merged:
            headings = "Arms", "Mean"
            entries = [
                (p.leaves[0], _spaced(p.arms, 1), p.chance, p.mean_reward) for p in tree.paths
            ]
        else:
            headings = "Rewards", "Realised"
            entries = [
                (i, _spaced(n.rewards), n.chance, n.realised_reward)
                for i, n in enumerate(tree.leaves)
            ]
        pitch, likeliest = (
            (area.height() - px(30)) / len(entries),
            max(entry[2] for entry in entries),
        )
        size = min(15, int(0.85 * pitch / theme.scale))

        def write(
            y: float, cells: tuple[str, str, str], size: float, ink: str | None = None
        ) -> None:
            canvas.text(left + px(4), y, cells[0], size, ink)
            canvas.text(second, y, cells[1], size, ink, RIGHT)
            canvas.text(third, y, cells[2], size, ink, RIGHT, ink is None)

        write(area.top() + px(12), (headings[0], "Probability", headings[1]), 12, colours.muted)
        for place, name, chance, total in entries:
            height, y = min(0.8 * pitch, px(26)), rows[place]
            bar = QRectF(left, y - height / 2, (area.right() - left) * chance / likeliest, height)
            strength = 0.45 if size < 10 else 0.3 if place in lit else 0.12
            canvas.box(bar, blend(colours.card, colours.accent, strength), min(px(5), height / 2))
            if size >= 10:
                write(y, (name, short(chance, 3), short(total)), size)
        for place, name, chance, total in entries if size < 10 else ():
            if place in lit:  # too many to label, so only the one that is pointed at is
                y = min(rows[place], area.bottom() - px(12))
                canvas.box(
                    QRectF(left, y - px(11), area.right() - left, px(22)), colours.tint, px(5)
                )
                write(y, (name, short(chance, 3), short(total)), 13)


class Totals(Figure):
    """The distribution of the total, counted in both ways."""

    least = (360, 118)

    def describe(self) -> str:
        tree = tree_of(self.settings)
        return (
            f"Expected reward {short(tree.expected_reward)}, "
            f"and expected regret {short(round(tree.expected_regret, 12))}."
        )

    def refresh(self) -> None:
        self.setAccessibleDescription(self.describe() if self.settings["totals"] == "all" else "")
        self.update()

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        tree, colours, px = tree_of(self.settings), theme.colours, theme.px
        shown = TOTALS.index(self.settings["totals"])
        if not shown:
            canvas.paragraph(
                area, "The totals are hidden: make your prediction first.", 14, colours.muted, True
            )
            return
        ways: list[tuple[str, Callable[[Node], float], str]] = [
            ("Realised", realised_reward, colours.muted)
        ]
        ways += [("Mean", mean_reward, colours.accent)] * self.settings["collapsed"]
        split_at, floor = area.right() - px(270), area.bottom() - px(38)
        x = Scale(-0.3, tree.rounds + 0.3, area.left() + px(8), split_at - px(16))
        draw_x_axis(canvas, x, floor, "total reward", True)
        spreads = [self._spread(tree.leaves, total) for _, total, _ in ways]
        y = Scale(0, max(max(spread.values()) for spread in spreads), floor, area.top() + px(4))
        for order, spread in enumerate(spreads):
            width, ink = (px(5), colours.accent) if order else (px(22), colours.faint)
            for value, chance in spread.items():
                canvas.box(
                    QRectF(x(value) - width / 2, y(chance), width, floor - y(chance)), ink, px(2)
                )
        line, columns = area.center().y() - px(40), (area.right() - px(84), area.right() - px(6))
        for edge, name in zip(columns[:shown], ("Expectation", "Variance"), strict=False):
            canvas.text(edge, line, name, 12, colours.muted, RIGHT)
        for name, total, ink in ways:
            line += px(25)
            canvas.text(split_at, line, name, 15, ink, bold=True)
            for edge, value in zip(
                columns[:shown], (tree.expectation(total), tree.variance(total)), strict=False
            ):
                canvas.text(edge, line, f"{value:.3f}", 15, None, RIGHT, True)
        if self.settings["totals"] == "all":
            canvas.text(split_at, line + px(25), "Regret", 15)
            canvas.text(columns[0], line + px(25), f"{tree.expected_regret:z.3f}", 15, None, RIGHT)

    def _spread(
        self, leaves: tuple[Node, ...], total: Callable[[Node], float]
    ) -> dict[float, float]:
        chances: dict[float, float] = {}
        for leaf in leaves:
            value = round(total(leaf), 9)
            chances[value] = chances.get(value, 0) + leaf.chance
        return chances


class TreeBoard(PictureBoard):
    def __init__(self) -> None:
        settings = Settings()
        self.branches = Branches(settings)
        totals = Card("Totals", Totals("Totals", settings))
        cards = split("", False, (Card("Outcome tree", self.branches), 1), (totals, 0))
        super().__init__("tree", settings, cards)
        self._means: ArmSliders | None = None
        self.add_arm = Button("+ Add arm", lambda: self._resize(1), "link")
        self.remove_arm = Button(
            "− Remove", lambda: self._resize(-1), "link", "Remove the last arm"
        )
        self.grid.addLayout(row(self.add_arm, self.remove_arm, None), 2, 1)
        policy = self.fields["policy"]
        assert isinstance(policy, OptionField)
        policy.choice.offer({kind: policies()[kind].name for kind in deterministic_kinds()})
        self._slide = QVariantAnimation(self, duration=700)
        self._slide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._slide.valueChanged.connect(self._slid)

    def show_settings(self, values: Values, smoothly: bool = False) -> None:
        if not smoothly:
            self._slide.stop()
            self.branches.merged = float(values["collapsed"])
        super().show_settings(values, smoothly)

    def _resize(self, by: int) -> None:
        means = list(self.settings["means"])
        self.change("means", [*means, 0.5] if by > 0 else means[:-1])

    def refresh(self) -> None:
        means, parameter = np.asarray(self.settings["means"]), self.parameters["means"]
        assert isinstance(parameter, Numbers)
        if self._means is None or len(self._means.fields) != len(means):
            if self._means:
                discard(self._means)
            self._means = ArmSliders(
                parameter, lambda value, _: self.change("means", value), len(means)
            )
            self.grid.addWidget(self._means, 2, 0)
        self._means.show_value(means, True)
        self.add_arm.setEnabled(len(means) < MOST_ARMS)
        self.remove_arm.setEnabled(len(means) > 2)
        super().refresh()
        goal, sliding = (
            float(self.settings["collapsed"]),
            self._slide.state() == QVariantAnimation.State.Running,
        )
        if goal != (self._slide.endValue() if sliding else self.branches.merged):
            start = goal if theme.calm else self.branches.merged
            self._slide.stop()
            self._slide.setKeyValues([(0.0, start), (1.0, goal)])
            self._slid(start)
            if start != goal:
                self._slide.start()

    def _slid(self, merged: float) -> None:
        self.branches.merged = merged
        self.branches.update()

    def stop(self) -> None:
        self._slide.stop()
        self._slid(float(self.settings["collapsed"]))
