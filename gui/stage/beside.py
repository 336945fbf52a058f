"""For a question from the room: the step's policies side by side, in place of its picture."""

from PySide6.QtCore import QRectF

from gui.look.theme import theme
from gui.play.side_by_side import draw_side_by_side
from gui.stage.canvas import SMALL, StageCanvas
from gui.stage.shown import Shown
from gui.widgets.canvas import RIGHT


def title_of(shown: Shown) -> str:
    t = shown.frame.t if shown.frame else 0
    return f"On the same luck: round {t:,}" if t else "On the same luck"


def draw_beside(canvas: StageCanvas, body: QRectF, shown: Shown) -> None:
    frame, muted = shown.frame, theme.colours.muted
    if frame is None:
        canvas.text(body.left(), body.center().y(), shown.waiting, 32, muted, room=body.width())
        return
    unseen = len(frame.runs) - 1 - len(frame.beside)
    more = "P shows others" if unseen else "" if len(frame.runs) > 2 else "A adds a policy"
    keys = " · ".join(filter(None, ["→ plays a round", more, "Esc goes back"]))
    canvas.text(body.right(), body.bottom() + 44, keys, SMALL, muted, RIGHT)
    with canvas.borrowing():
        draw_side_by_side(canvas, body, frame, shown.spin)
