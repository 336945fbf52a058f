"""Two arms' values, as this pull plus the later ones, and the lead as the rounds run out."""

from PySide6.QtCore import QPointF, QRectF, QSizeF

from gui.look.theme import arm_colour, arm_ink, blend, theme
from gui.play.machine import MachineRow
from gui.plots.axes import Scale, rounded_out
from gui.stage.axes import FOOT, draw_x_axis, draw_y_axis
from gui.stage.canvas import SMALL, StageCanvas
from gui.stage.shown import Shown
from gui.widgets.canvas import CENTRE, RIGHT
from model.notation import counted, fixed
from model.theory.exploring import MOST_LEFT, dilemma

HEADS = 190


def _draw_arms(canvas: StageCanvas, area: QRectF, shown: Shown) -> None:
    colours, wins, losses, left = theme.colours, shown["wins"], shown["losses"], shown["left"]
    own, width = dilemma(wins, losses, left), (area.width() - HEADS) / 2
    height = min(250, area.height() - 330)
    foot, pitch = area.top() + 12 + height, min(90, (area.height() - height - 30) / 4)
    levels = [foot + (line + 0.55) * pitch for line in range(4)]
    for y, text in zip(levels[1:], ("this pull", "later pulls", "value"), strict=True):
        canvas.text(area.left(), y, text, 32, colours.muted)
    row = MachineRow(canvas, QSizeF(width, height), foot, False)
    record = f"won {wins} of {wins + losses}" if wins + losses else "untried"
    arms = (record, own.chance, own.known, -own.lead), ("untried", 0.5, own.untried, own.lead)
    for arm, (text, chance, value, lead) in enumerate(arms):
        box = QRectF(area.left() + HEADS + arm * width, area.top(), width, height + 4 * pitch + 24)
        x, hidden = box.center().x(), not shown["answer"]
        if lead > 0 and not hidden:
            canvas.box(box, blend(colours.card, arm_colour(arm), 0.12), 22)
        now, whole = round(chance, 3), round(value, 3)  # rounded first, so that they add up
        later = f"+ {'?' if hidden else fixed(whole - now, 3)}"
        with canvas.part(f"arm {arm + 1}"):
            row.draw(round(x), arm, f"Arm {arm + 1}", None, False)
            canvas.text(x, levels[0], text, 34, None, CENTRE, room=width)
            canvas.text(x + 80, levels[1], fixed(now, 3), 36, None, RIGHT)
            canvas.text(x + 80, levels[2], later, 36, None, RIGHT)
            canvas.fill(
                x - 85, levels[3] - pitch / 2, x + 85, levels[3] - pitch / 2 + 3, colours.faint
            )
            figure = "?" if hidden else fixed(whole, 3)
            canvas.text(x + 80, levels[3], figure, 46, arm_ink(arm), RIGHT, True)
        canvas.target(
            f"arm {arm + 1}", QRectF(x - 0.4 * height, foot - height, 0.8 * height, height)
        )
        canvas.target(f"arm {arm + 1} value", QRectF(x - 80, levels[3] - 26, 160, 52))


def _draw_leads(canvas: StageCanvas, area: QRectF, shown: Shown) -> None:
    colours, now = theme.colours, shown["left"]
    if not (shown["answer"] and shown["leads"]):
        middle, text = area.center(), f"{counted(now, 'round')} left"
        canvas.text(
            middle.x(), middle.y() - 40, text, 72, colours.accent, CENTRE, True, area.width()
        )
        return
    leads = [dilemma(shown["wins"], shown["losses"], n).lead for n in range(1, MOST_LEFT + 1)]
    heading = f"Arm 2's lead, with {counted(now, 'round')} left: {fixed(leads[now - 1], 3)}"
    canvas.text(area.left(), area.top() + 16, heading, 30, bold=True, room=area.width())
    plot = area.adjusted(110, 70, -20, -FOOT)
    x = Scale(0, MOST_LEFT + 0.5, plot.left(), plot.right())
    y = Scale(*rounded_out(min(-0.01, *leads), max(0.01, *leads)), plot.bottom(), plot.top())
    draw_y_axis(canvas, y, plot.left(), plot.right())
    draw_x_axis(canvas, x, plot.bottom(), "rounds left", True)
    for left, lead in enumerate(leads, 1):
        top, bottom = sorted((y(0), y(lead)))
        bar = QRectF(x(left - 0.4), top, x(0.8) - x(0), max(2, bottom - top))
        ink = arm_colour(int(lead > 0))
        canvas.box(bar, ink if left == now else blend(colours.card, ink, 0.45), 3)
    canvas.dot(x(now), y(leads[now - 1]), 11, colours.text, colours.card)
    if max(leads) > 0:
        canvas.text(plot.left() + 12, plot.top() + 22, "explore", SMALL, arm_ink(1), bold=True)
    if min(leads) < 0:
        canvas.text(plot.right(), plot.bottom() - 24, "exploit", SMALL, arm_ink(0), RIGHT, True)
    if first := next((left for left, lead in enumerate(leads, 1) if lead > 0), None):
        canvas.target("crossing", QPointF(x(first), y(0)))
    canvas.on_drag(plot, lambda at: {"left": min(max(round(x.value_at(at.x())), 1), MOST_LEFT)})


def draw(canvas: StageCanvas, area: QRectF, shown: Shown) -> None:
    width = max(700, 0.46 * area.width())
    _draw_arms(canvas, area.adjusted(0, 0, width - area.width(), 0), shown)
    _draw_leads(canvas, area.adjusted(width + 50, 0, 0, 0), shown)
