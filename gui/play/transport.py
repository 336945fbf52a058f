"""The strip of playback controls."""

from collections.abc import Callable
from math import inf

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from gui.document.player import SPEEDS, Player
from gui.document.run_actions import RunActions
from gui.look.theme import theme
from gui.play.timeline import Timeline
from gui.widgets.canvas import RIGHT, Canvas
from gui.widgets.controls import Button, Slider, column, row, set_tip
from gui.widgets.picture import Picture
from model.notation import counted

SPEED_TIP = "How fast the run plays ([ and ])"
_TRIANGLE = [(-5, -8), (8, 0), (-5, 8)]
_BAR = [(7, -8), (10, -8), (10, 8), (7, 8)]
GLYPHS = {
    "play": [[(-6, -11), (12, 0), (-6, 11)]],
    "pause": [[(x, -10), (x + 6, -10), (x + 6, 10), (x, 10)] for x in (-8, 2)],
    "step": [[(x - 2, y) for x, y in _TRIANGLE], _BAR],
    "end": [[(-11, -7), (-2, 0), (-11, 7)], [(-2, -7), (7, 0), (-2, 7)], _BAR],
}


class GlyphButton(Button):
    def __init__(
        self, name: str, keys: str, glyph: str, act: Callable[[], object], mirrored: bool = False
    ) -> None:
        super().__init__("", act, tip=f"{name} ({keys})")
        self.setAccessibleName(name)
        self.glyph, self._mirrored, self._main = glyph, mirrored, glyph == "play"
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        side = theme.px(50 if self._main else 32)
        return QSize(side, side)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, radius = theme.colours, self.width() / 2
        with QPainter(self) as painter:
            canvas = Canvas(painter)
            painter.translate(radius, self.height() / 2)
            fill = colours.accent if self._main else colours.well if self.underMouse() else None
            canvas.dot(0, 0, radius - 1.5, fill, colours.text if self.hasFocus() else None)
            painter.scale(theme.scale * (-1 if self._mirrored else 1), theme.scale)
            for points in GLYPHS[self.glyph]:
                canvas.shape(points, colours.on_accent if self._main else colours.text)


class Counter(Picture):
    """Painted, since a label that changes width would lay the strip out again on every frame."""

    def __init__(self, player: Player) -> None:
        super().__init__("Round")
        self._player = player
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def tip_at(self, point: QPointF) -> str:
        return "In each round, every policy pulls one arm."

    def in_words(self) -> str:
        return " ".join(part.text for part in self.parts())

    def fit(self) -> None:
        if self.sizeHint() != self.size():
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        widest = "Round " + "0" * len(f"{self._player.document.scenario.rounds:,}")
        return QSize(round(max(theme.width(widest, 15, True), theme.px(84))) + 4, theme.px(42))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        frame, px = self._player.frame, theme.px
        if frame:
            run = f", run {frame.run.index + 1:,}" if frame.run.index else ""
            canvas.text(0, px(12), f"Round {frame.clock:,}", 15, bold=True)
            canvas.text(
                0,
                px(31),
                f"of {frame.scenario.playable:,}{run}",
                13,
                theme.colours.muted,
                room=area.width(),
            )


class SpeedLabel(Picture):
    least = preferred = (128, 20)

    def __init__(self, player: Player) -> None:
        super().__init__("Speed")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # its slider says the same
        self._player = player
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def tip_at(self, point: QPointF) -> str:
        return SPEED_TIP

    def in_words(self) -> str:
        speed, noun = SPEEDS[self._player.speed], "step" if self._player.slow_motion else "round"
        return "flat out" if speed == inf else f"{counted(speed, noun)} a second"

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        text, y = self.in_words().replace(" a second", "/s"), area.center().y()
        used = canvas.text(area.right() - 2, y, text, 13, align=RIGHT)
        if used < area.width() - theme.px(46):
            canvas.text(2, y, "Speed", 13, theme.colours.muted)


class Transport(QFrame):
    def __init__(self, player: Player, run_actions: RunActions) -> None:
        super().__init__()
        self.setObjectName("card")
        self._player = player
        self.restart = GlyphButton("Restart", "Home", "end", player.restart, True)
        self.back = GlyphButton("Step back", "←", "step", lambda: player.step(False), True)
        self.play = GlyphButton("Play or pause", "Space", "play", run_actions.toggle_playing)
        self.forward = GlyphButton("Step", "→", "step", player.step)
        self.end = GlyphButton("Jump to the end", "End", "end", run_actions.jump_to_end)
        self.counter, self._speed_label = Counter(player), SpeedLabel(player)
        self.extend = Button("Extend", run_actions.extend, "link", "Play twice as many rounds (E)")
        self.timeline = Timeline()
        self.speed = Slider("Speed", len(SPEEDS) - 1, self._speed_label.in_words)
        self.speed.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        set_tip(self.speed, SPEED_TIP)
        self.slow = Button(
            "Slow motion",
            lambda: player.set_slow_motion(not player.slow_motion),
            "chip",
            "Step through score, choose, pay and update (M)",
        )
        self.slow.setCheckable(True)
        buttons = row(self.restart, self.back, self.play, self.forward, self.end, gap=2)
        pace = column(None, self._speed_label, self.speed, self.slow, None, gap=0)
        layout = row(
            buttons,
            column(None, self.counter, self.extend, None, gap=0),
            self.timeline,
            pace,
            gap=12,
        )
        layout.setStretchFactor(self.timeline, 1)
        layout.setContentsMargins(10, 6, 12, 6)
        self.setLayout(layout)
        self.speed.valueChanged.connect(player.set_speed)
        self.timeline.scrubbed.connect(player.seek)
        self.timeline.followed.connect(run_actions.follow)
        player.moved.connect(self._show_frame)
        player.changed.connect(self._show_state)
        player.document.changed.connect(self.counter.fit)
        self._show_state()
        self._show_frame()

    def _show_frame(self) -> None:
        frame = self._player.frame
        self.timeline.show_frame(frame)
        self.counter.update()
        self.extend.setVisible(frame is not None and frame.clock == frame.scenario.rounds)

    def _show_state(self) -> None:
        player = self._player
        self.play.glyph = "pause" if player.playing else "play"
        self.play.update()
        self.speed.show_value(player.speed)
        self.slow.setChecked(player.slow_motion)
        self._speed_label.update()
