"""The widget that shows one slide, live. It knows nothing of which slide comes next."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QHideEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QTransform,
)

from gui.document.document import Document
from gui.document.player import FRAME_MS, Player
from gui.document.run_actions import RunActions
from gui.look.theme import colour, theme
from gui.play.narration import news_of
from gui.stage.canvas import Handle, StageCanvas
from gui.stage.faults import faults_on, survey
from gui.stage.feed import Feed
from gui.stage.narration import parts_of, slide_in_words, verdict_on
from gui.stage.page import Fit, paint
from gui.stage.shown import Shown
from gui.stage.tools import PEN, SPOTLIGHT, Tools
from gui.widgets.canvas import Canvas
from gui.widgets.motion import Motion
from gui.widgets.picture import Picture
from gui.widgets.reading import Part, sentences
from model import presets
from model.errors import InputError
from model.lessons.pictures.kind import Source
from model.lessons.slides import Slide
from model.notation import capital
from model.scenario import Scenario
from model.scenario.scene import Scene
from model.simulation.warmup import Warmup

_CURSORS = {PEN: Qt.CursorShape.CrossCursor, SPOTLIGHT: Qt.CursorShape.BlankCursor}


class Stage(Picture):
    """Given no `actions`, it plays its scenarios in a document of its own. End it with `stop`."""

    announced = True
    least = (200, 150)
    preferred = (960, 540)
    chosen = Signal(int)  # one of the lettered choices
    step_chosen = Signal(int)
    pointed_at = Signal(str)  # the target under a click, while `picking`
    stirred = Signal()  # the mouse has moved
    painted = Signal()

    def __init__(self, warmup: Warmup, actions: RunActions | None = None) -> None:
        super().__init__("Stage")
        if actions is None:
            player = Player(Document(presets.load(presets.FIRST), self), warmup, self)
            actions = RunActions(player, self)
        self.feed, self.tools = Feed(actions, warmup, self), Tools()
        self.studying = False  # the question and the fuller text are shown elsewhere
        self.given: int | None = None  # the choice that was picked
        self.picking = False  # a click names a target, and does nothing else
        self.drawn: StageCanvas | None = None  # says where things went in the last frame
        self.leaf = 0  # of words that are too long for one; past the last means the last
        self._leaves: int | None = None  # once the slide has been painted
        self._motion = Motion()
        self._told: Slide | None = None  # the last that was announced
        self._still: QPixmap | None = None  # the slide under a moving pen or spotlight
        self._dragging: tuple[Handle, object] | None = None
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.refresh)
        self.feed.changed.connect(self.refresh)
        if self._voice:
            self.feed.changed.connect(self._voice.speak_soon)
            self.feed.player.changed.connect(self._voice.speak_soon)
        self.setMouseTracking(True)

    def show_slide(
        self, slide: Slide, onwards: bool = False, start: tuple[Scenario, Scene] | None = None
    ) -> None:
        """The last two are as for `Feed.show`."""
        before, page = self.feed.slide, slide.page
        if not (before and before.step is slide.step and before.page.picture == page.picture):
            self._motion.forget()
        self.leaf, self._leaves = 0, None
        self.tools.strokes.clear()
        self.read_afresh()
        self._dragging = None
        self.feed.show(slide, onwards, start)

    @property
    def leaves(self) -> int:
        if self._leaves is None and (shown := self.shown()):
            self._leaves = survey(shown, self.size()).leaves
        return self._leaves or 1

    def show_leaf(self, leaf: int) -> None:
        self.leaf = leaf
        self.tools.strokes.clear()
        self.read_afresh()
        self.refresh()

    def turn_leaf(self, forwards: bool) -> bool:
        """Whether there was one to turn to."""
        leaf = min(self.leaf, self.leaves - 1) + (1 if forwards else -1)
        if is_there := 0 <= leaf < self.leaves:
            self.show_leaf(leaf)
        return is_there

    def in_words(self) -> str:
        slide = self.feed.slide
        return sentences([slide_in_words(slide, False), slide.page.kind.summary]) if slide else ""

    def news(self) -> str:
        """A slide when it comes up, and after that each round that is played on it."""
        slide, before, self._told = self.feed.slide, self._told, self.feed.slide
        if slide is None:
            return ""
        player = self.feed.player
        shows_round = (slide.page.kind.source is Source.RUN or player.side_by_side) and player.t > 0
        played = news_of(player) if shows_round and not self.feed.moving else ""
        if slide is before:
            return played
        said = slide_in_words(slide, self.studying, before) or played
        return sentences([verdict_on(slide, self.given), said])

    def parts(self) -> list[Part]:
        """From a painting of its own, since the last on the screen may have been in motion."""
        if (shown := self.shown()) is None:
            return []
        return parts_of(survey(shown, self.size()), self.to_screen(), self._click)

    def _click(self, handle: Handle) -> None:
        if not self.picking:
            self._work(handle, self.to_screen().map(handle.box.center()))

    def shown(self) -> Shown | None:
        shown = self.feed.shown()
        return shown and replace(shown, studying=self.studying, given=self.given, leaf=self.leaf)

    def refresh(self) -> None:
        self._still = None
        self.update()

    def hold(self, tool: str) -> None:
        """The pen, the spotlight, or neither."""
        self.tools.held = tool
        self.setCursor(_CURSORS.get(tool, Qt.CursorShape.ArrowCursor))
        self.refresh()

    def to_screen(self) -> QTransform:
        """From the page's units."""
        fit = Fit.of(QSizeF(self.size()))
        return QTransform(fit.zoom, 0, 0, fit.zoom, fit.left, fit.top)

    def faults(self) -> list[str]:
        """Of the frame on show."""
        return faults_on(self.drawn, Fit.of(QSizeF(self.size())).page) if self.drawn else []

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        """For an export."""
        if shown := self.shown():
            canvas.painter.translate(area.topLeft())
            paint(canvas.painter, area.size(), shown)
            canvas.painter.translate(-area.topLeft())

    def _paint_slide(self, painter: QPainter) -> None:
        shown = self.shown()
        if shown is None:
            painter.fillRect(self.rect(), colour(theme.colours.card))
            return
        self._motion.begin_frame()
        self._timer.start(FRAME_MS)  # from the frame's start, so that drawing costs no rate
        self.drawn = paint(painter, QSizeF(self.size()), shown, self._motion)
        self._leaves = self.drawn.leaves
        if not self._motion.moving:
            self._timer.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self.tools.held and (self._still is None or self._still.size() != self.size() * ratio):
            self._still = QPixmap(self.size() * ratio)
            self._still.setDevicePixelRatio(ratio)
            with QPainter(self._still) as painter:
                self._paint_slide(painter)
        with QPainter(self) as painter:
            if self.tools.held and self._still:
                painter.drawPixmap(0, 0, self._still)
            else:
                self._paint_slide(painter)
            self.tools.draw(painter, self.area(), self.to_screen())
            self.draw_focus(Canvas(painter), self.area())
        self.painted.emit()

    def _on_page(self, point: QPointF) -> QPointF:
        return self.to_screen().inverted()[0].map(point)

    def target_at(self, point: QPointF) -> str:
        """The smallest at this point of the widget, or nothing."""
        at, targets = self._on_page(point), self.drawn.targets if self.drawn else {}
        under = [
            name for name, box in targets.items() if box.adjusted(-14, -14, 14, 14).contains(at)
        ]
        return min(under, key=lambda n: targets[n].width() * targets[n].height(), default="")

    def _handle_at(self, point: QPointF) -> Handle | None:
        at, handles = self._on_page(point), self.drawn.handles if self.drawn else []
        return next((handle for handle in reversed(handles) if handle.box.contains(at)), None)

    def tip_at(self, point: QPointF) -> str:
        at, tips = self._on_page(point), self.drawn.tips if self.drawn else []
        return next((text for box, text in tips if box.contains(at) and not self.tools.held), "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif self.picking:
            self.pointed_at.emit(self.target_at(point))
        elif self.tools.held:
            self.tools.press(self._on_page(point))
            self.update()
        elif handle := self._handle_at(point):
            self._dragging = (handle, object()) if handle.drags else None
            self._work(handle, point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, pressed = event.position(), bool(event.buttons() & Qt.MouseButton.LeftButton)
        self.tools.move(self._on_page(point), pressed)
        if self.tools.held:
            self.update()
        elif self._dragging and pressed:
            self._work(self._dragging[0], point)
        else:
            live = self.target_at(point) if self.picking else self._handle_at(point)
            self.setCursor(
                Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor
            )
        if not pressed:
            self.stirred.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging = None

    def _work(self, handle: Handle, point: QPointF) -> None:
        feed = self.feed
        for key, value in handle.change(self._on_page(point)).items():
            if key == "choice":
                self.chosen.emit(value)
            elif key == "step":
                self.step_chosen.emit(value)
            elif key == "leaf":
                self.show_leaf(value)
            elif key == "pull":
                feed.actions.pull(value)
            elif key == "version":
                feed.show_version(value)
            else:
                try:
                    feed.set_value(key, value, self._dragging and self._dragging[1])
                except InputError as error:
                    feed.actions.said.emit(capital(str(error)))

    def hideEvent(self, event: QHideEvent) -> None:
        self.feed.finish_moving()

    def stop(self) -> None:
        """End its timers and threads."""
        self.feed.leave()
        self.feed.many.stop()
        self.feed.player.stop()
        self._timer.stop()
