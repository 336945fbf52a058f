"""The outcome tree, whose leaves slide together when means are counted in place of rewards."""

from collections import defaultdict

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from gui.look.theme import arm_colour, blend, theme
from gui.stage.canvas import SMALL, StageCanvas, width_of
from gui.widgets.canvas import CENTRE, RIGHT
from model.notation import short
from model.theory.tree import Tree

HEADING = 52


def _spaced(numbers: tuple[int, ...], first: int = 0) -> str:
    return " ".join(str(number + first) for number in numbers)


def draw_branches(canvas: StageCanvas, area: QRectF, tree: Tree, merged: float) -> None:
    """`merged` goes from 0, with a row for each leaf, to 1, with one for each list of arms."""
    body = area.adjusted(0, HEADING, 0, 0)
    rows = _rows(body, tree, merged)
    table = body.adjusted(body.width() - 250 - max(130, 30 * tree.rounds), 0, 0, 0)
    places = _places(tree, rows, merged, body.left() + 36, table.left() - 8)
    _draw_edges(canvas, tree, places, merged, body.height())
    for depth, points in enumerate(places[:-1]):
        count = len({point.y() for point in points}) if merged == 1 else len(points)
        radius = min(30, 0.42 * body.height() / count)
        name = f"t = {depth + 1}" if places[1][0].x() - places[0][0].x() > 90 else str(depth + 1)
        canvas.text(points[0].x(), area.top() + 20, name, SMALL, theme.colours.muted, CENTRE)
        arms = {point.y(): tree.levels[depth + 1][2 * i].arms[-1] for i, point in enumerate(points)}
        for y, arm in arms.items():
            canvas.dot(points[0].x(), y, radius, arm_colour(arm))
            if radius >= 18:
                canvas.text(points[0].x(), y, str(arm + 1), radius + 2, "#ffffff", CENTRE, True)
    if merged in (0, 1):
        _draw_leaves(canvas, table, tree, rows, bool(merged))


def _rows(body: QRectF, tree: Tree, merged: float) -> list[float]:
    """How far down each leaf is."""
    rows = [0.0] * len(tree.leaves)
    for order, path in enumerate(tree.paths):
        for place in path.leaves:
            apart, together = (place + 0.5) / len(rows), (order + 0.5) / len(tree.paths)
            rows[place] = body.top() + body.height() * (apart * (1 - merged) + together * merged)
    return rows


def _places(
    tree: Tree, rows: list[float], merged: float, left: float, right: float
) -> list[list[QPointF]]:
    """Of each node. Once merged, those that have pulled the same arms coincide."""
    places = []
    for depth, level in enumerate(tree.levels):
        span, points = len(rows) // len(level), []
        x = left + (right - left) * depth / tree.rounds
        kin: defaultdict[tuple[int, ...], list[float]] = defaultdict(list)
        for path in tree.paths:
            kin[path.arms[: depth + 1]].append(rows[path.leaves[0]])
        middles = {arms: (min(own) + max(own)) / 2 for arms, own in kin.items()}
        for first in range(0, len(rows), span):
            own = rows[first : first + span]
            apart, together = (
                (min(own) + max(own)) / 2,
                middles[tree.leaves[first].arms[: depth + 1]],
            )
            points.append(QPointF(x, apart * (1 - merged) + together * merged))
        places.append(points)
    return places


def _draw_edges(
    canvas: StageCanvas, tree: Tree, places: list[list[QPointF]], merged: float, room: float
) -> None:
    colours, labels = theme.colours, []
    for depth in range(1, tree.rounds + 1):
        edges: dict[tuple[float, float], list[int]] = {}
        for index, end in enumerate(places[depth]):
            edges.setdefault((places[depth - 1][index // 2].y(), end.y()), []).append(index)
        nodes = tree.levels[depth]
        through: defaultdict[float, float] = defaultdict(float)
        for (start_y, _), own in edges.items():
            through[start_y] += sum(nodes[index].chance for index in own)
        for own in edges.values():
            start, end = places[depth - 1][own[0] // 2], places[depth][own[0]]
            chance, middle = sum(nodes[index].chance for index in own), (start + end) / 2
            curve, arm = QPainterPath(start), nodes[own[0]].arms[-1]
            if len(edges) > 16:  # too flat for a bend to show
                curve.lineTo(end)
            else:
                curve.cubicTo(middle.x(), start.y(), middle.x(), end.y(), end.x(), end.y())
            ink = blend(colours.card, arm_colour(arm), 0.55 if chance else 0.15)
            canvas.shape(curve, None, ink, width=2 + 14 * chance)
            length = end.x() - start.x()
            if room / len(edges) < 64 or length < 120:
                continue
            if merged == 0:
                mean, won = tree.means[arm], own[0] % 2
                word = ("win " if won else "lose ") if length > 200 else ""
                at = QPointF(middle.x() + 0.08 * length, (middle.y() + 2 * end.y()) / 3)
                labels.append((at, f"{word}{short(mean if won else 1 - mean, 2)}"))
            elif merged == 1 and 1e-12 < chance < through[start.y()] - 1e-12:
                labels.append((middle, short(chance / through[start.y()], 3)))
    for at, text in labels:
        width = width_of(text, SMALL) + 14
        canvas.box(QRectF(at.x() - width / 2, at.y() - 17, width, 34), colours.card, 17)
        canvas.text(at.x(), at.y(), text, SMALL, colours.muted, CENTRE)


def _draw_leaves(
    canvas: StageCanvas, table: QRectF, tree: Tree, rows: list[float], merged: bool
) -> None:
    colours = theme.colours
    if merged:
        entries = [(p.leaves[0], _spaced(p.arms, 1), p.chance, p.mean_reward) for p in tree.paths]
    else:
        leaves = enumerate(tree.leaves)
        entries = [(i, _spaced(n.rewards), n.chance, n.realised_reward) for i, n in leaves]
    headings = ("Arms", "Chance", "Means") if merged else ("Rewards", "Chance", "Total")
    pitch, likeliest = table.height() / len(entries), max(entry[2] for entry in entries)

    def write(y: float, cells: tuple[str, str, str], size: float, ink: str | None = None) -> None:
        canvas.text(table.left() + 10, y, cells[0], size, ink, room=table.width() - 240)
        canvas.text(table.right() - 116, y, cells[1], size, ink, RIGHT, room=110)
        canvas.text(table.right() - 10, y, cells[2], size, ink, RIGHT, ink is None, 96)

    write(table.top() - HEADING + 20, headings, SMALL, colours.muted)
    for order, (place, name, chance, total) in enumerate(entries, 1):
        height, y = min(0.82 * pitch, 64), rows[place]
        row = QRectF(table.left(), y - height / 2, table.width(), height)
        bar = row.adjusted(0, 0, -row.width() * (1 - chance / likeliest), 0)
        with canvas.part(f"leaf {order}"):
            canvas.box(
                bar, colours.accent, min(10, height / 2), opacity=0.14 if pitch > 30 else 0.5
            )
            if pitch > 30:
                write(y, (name, short(round(chance, 3)), short(total, 3)), min(34, 0.8 * pitch))
        canvas.target(f"leaf {order}", row)
        canvas.tip(row, f"{headings[0]} {name}\nChance {short(chance)}\nTotal {short(total)}")
