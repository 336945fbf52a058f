"""One slot machine, as vectors. It is designed on a 150 × 156 grid and scaled to its place."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPixmap, QPolygonF

from gui.theme import arm_colour, blend, theme
from gui.widgets.canvas import CENTRE, Canvas

WIDTH, HEIGHT = 166, 156  # the body is centred, with the lever in the right-hand margin
INK, STEEL, GOLD, DULL, KNOB, WHITE = (
    "#2b3247",
    "#98a0b3",
    "#e5a00d",
    "#a9b1c2",
    "#d64545",
    "#ffffff",
)
STAR, DISC, DIAMOND = range(3)
REELS = tuple(QRectF(38 + 31 * reel, 45, 28, 44) for reel in range(3))
TRAY = QRectF(45, 104, 76, 26)


@dataclass(frozen=True)
class Outcome:
    """What the machine that was pulled shows."""

    text: str
    stars: int  # how many of the three reels line up
    spin: float  # 1 once the reels have stopped


@cache
def _symbol(kind: int) -> QPainterPath:
    path = QPainterPath()
    if kind == DISC:
        path.addEllipse(QPointF(0, 0), 7.5, 7.5)
        return path
    radii = [10.5, 4.4] * 5 if kind == STAR else [9.5] * 4
    angles = [2 * math.pi * corner / len(radii) for corner in range(len(radii))]
    corners = [
        QPointF(r * math.sin(a), -r * math.cos(a)) for r, a in zip(radii, angles, strict=True)
    ]
    path.addPolygon(QPolygonF(corners))
    path.closeSubpath()
    return path


@cache
def _body() -> QPainterPath:
    path = QPainterPath(QPointF(23, 144))
    path.lineTo(23, 34)
    path.cubicTo(23, 12, 36, 1, 58, 1)
    path.lineTo(108, 1)
    path.cubicTo(130, 1, 143, 12, 143, 34)
    path.lineTo(143, 144)
    path.closeSubpath()
    return path


def _draw_lever(canvas: Canvas, drop: float) -> None:
    knob = (156 + 2 * math.sin(math.pi * drop), 34 + 102 * drop)
    canvas.box(QRectF(141, 82, 12, 26), STEEL, 3)
    canvas.line((149, 95), knob, STEEL, 5 / theme.scale)
    canvas.dot(*knob, 8.5 + 1.5 * math.sin(math.pi * drop), KNOB)
    canvas.dot(knob[0] - 2.5, knob[1] - 3, 2.2, blend(KNOB, WHITE, 0.55))


def _draw_reel(canvas: Canvas, reel: int, kind: int, turn: float, lit: bool) -> None:
    """`turn` is how many symbols the reel has still to travel."""
    window, painter = REELS[reel], canvas.painter
    painter.save()
    if turn:
        painter.setClipRect(window, Qt.ClipOperation.IntersectClip)
    whole, part = divmod(turn, 1)
    for behind in (0, 1) if turn else (0,):
        symbol = (kind + int(whole) + behind) % 3
        shift = QPointF(0, 34 * (behind - part))
        ink = GOLD if symbol == STAR and lit else DULL
        canvas.shape(_symbol(symbol).translated(window.center() + shift), ink)
    painter.restore()


def _draw_parts(canvas: Canvas, arm: int, ink: str, outcome: Outcome | None) -> None:
    spin = outcome.spin if outcome else 0
    _draw_lever(canvas, min(1.0, spin / 0.25))
    canvas.shape(_body(), ink)
    canvas.box(QRectF(28, 36, 2.5, 98), WHITE, 1.2, opacity=0.18)
    canvas.box(QRectF(17, 141, 132, 14), blend(INK, theme.colours.faint, 0.15), 5)
    canvas.box(QRectF(34, 41, 98, 52), INK, 7)
    for reel, window in enumerate(REELS):
        canvas.box(window, WHITE, 4)
        if outcome is None:
            _draw_reel(canvas, reel, (arm + reel + 1) % 3, 0, False)
            continue
        left = max(0.0, 1 - spin / (0.55 + 0.2 * reel))  # they stop from left to right
        kind = STAR if reel < outcome.stars else (DISC, DIAMOND)[reel % 2]
        _draw_reel(canvas, reel, kind, (6 + 3 * reel) * left**2, True)
    paid = outcome and outcome.text and spin >= 0.95
    canvas.box(TRAY, WHITE if paid else blend(ink, "#000000", 0.25), 5)


@lru_cache(maxsize=96)
def _still(arm: int, ink: str, stars: int | None, paid: bool, scale: float, _: str) -> QPixmap:
    """A machine that is not moving is painted once, and then copied."""
    pixmap = QPixmap(math.ceil(WIDTH * scale) + 2, math.ceil(HEIGHT * scale) + 1)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.scale(scale, scale)
        outcome = None if stars is None else Outcome("+" * paid, stars, 1)
        _draw_parts(Canvas(painter), arm, ink, outcome)
    return pixmap


def draw_machine(
    canvas: Canvas, area: QRectF, arm: int, name: str, outcome: Outcome | None, dark: bool
) -> None:
    """As large as fits, standing on the middle of the area's lower edge."""
    painter = canvas.painter
    scale = round(min(area.width() / WIDTH, area.height() / HEIGHT), 3)
    if scale <= 0:
        return
    left, top = round(area.center().x() - WIDTH * scale / 2), round(area.bottom() - HEIGHT * scale)
    ink = blend(arm_colour(arm), INK, 0.85) if dark else arm_colour(arm)
    painter.save()
    painter.translate(left, top)
    if canvas.is_raster and (outcome is None or outcome.spin >= 1):
        ratio = painter.device().devicePixelRatioF()
        stars, paid = (outcome.stars, bool(outcome.text)) if outcome else (None, False)
        painter.scale(1 / ratio, 1 / ratio)
        painter.drawPixmap(
            0, 0, _still(arm % 3, ink, stars, paid, scale * ratio, theme.colours.faint)
        )
    else:
        painter.scale(scale, scale)
        _draw_parts(canvas, arm, ink, outcome)
    painter.restore()
    middle, unit = left + 83 * scale, scale / theme.scale
    size = max(11.0, round(17 * unit))
    if theme.width(name, 11, True) > 104 * scale and (name == f"Arm {arm + 1}" or unit < 0.6):
        name = str(arm + 1)
    canvas.text(middle, top + 23 * scale, name, size, WHITE, CENTRE, True, 104 * scale)
    if outcome and outcome.spin >= 0.95:
        y = top + TRAY.center().y() * scale
        canvas.text(
            middle, y, outcome.text, max(9.0, round(17 * unit)), INK, CENTRE, True, 110 * scale
        )
