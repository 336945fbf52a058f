"""The controls under the stage. Before a room, they float over it, when the mouse or Tab calls."""

from functools import partial
from math import ceil

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QCursor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QSizePolicy, QWidget

from gui.look.theme import colour, theme
from gui.stage.canvas import SMALL
from gui.stage.controls import RunButtons, SettingsForm
from gui.stage.stage import Stage
from gui.stage.tools import PEN, SPOTLIGHT
from gui.widgets.controls import Button, column, row
from model.lessons.lesson import Page

LINGER_MS = 2500


def _chip(text: str, tip: str) -> Button:
    button = Button(text, role="chip", tip=tip)
    button.setCheckable(True)
    return button


class Bar(QWidget):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._stage, self.floats = stage, False
        self.setAccessibleName("Controls")
        self.form, self.run = SettingsForm(stage.feed), RunButtons(stage.feed)
        self.settings = _chip("Settings", "Change the picture")
        self.beside = _chip("Side by side", "The policies' machines on the same luck (Shift+S)")
        self.tools = {
            PEN: _chip("Pen", "Draw on the slide (W)"),
            SPOTLIGHT: _chip("Spotlight", "Darken all but the pointer (Q)"),
        }
        self.back, self.next = Button("Back", tip="PageUp"), Button("Next", role="primary")
        self.experiment = Button("Experiment", role="link", tip="Change the scenario")
        self.contents, self.leave = Button("Lessons", role="link"), Button("Leave", role="link")
        self._for_a_room = (self.back, self.next, self.settings, self.contents, self.leave)
        tools = self.tools.values()
        self._line = row(
            self.back, self.next, self.run, self.settings, None, self.beside, *tools, gap=12
        )
        for button in (self.experiment, self.contents, self.leave):
            self._line.addWidget(button)
        self._lines = column(self.form, self._line, gap=4)
        self.setLayout(self._lines)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._timer = QTimer(self, singleShot=True, interval=LINGER_MS)
        self._timer.timeout.connect(self._fade)
        for tool, button in self.tools.items():
            button.clicked.connect(partial(self.toggle_tool, tool))
        self.settings.toggled.connect(self._arrange)
        self.beside.clicked.connect(stage.feed.toggle_beside)
        stage.feed.player.changed.connect(self._show_beside)
        stage.stirred.connect(self._wake)
        stage.installEventFilter(self)
        self._page: Page | None = None

    def show_page(self, page: Page) -> None:
        self._page = page
        self.run.show_kind(page.kind)
        self._arrange()

    def _show_beside(self) -> None:
        self.beside.setChecked(self._stage.feed.player.side_by_side)

    def set_floating(self, floats: bool) -> None:
        """Its owner puts it back in a layout, or takes it out."""
        self.floats = floats
        self.setVisible(not floats)
        if not floats:
            self._timer.stop()
        self._arrange()

    def toggle_tool(self, tool: str, _: bool = False) -> None:
        self.hold("" if self._stage.tools.held == tool else tool)

    def hold(self, tool: str) -> None:
        self._stage.hold(tool)
        if self.floats and tool == SPOTLIGHT:
            self._put_away()
        for name, button in self.tools.items():
            button.setChecked(name == tool)

    def _arrange(self) -> None:
        page, px = self._page, theme.px
        has_settings = bool(page and set(page.kind.live) - {"luck"})
        for button in self._for_a_room:
            button.setVisible(self.floats and (has_settings or button is not self.settings))
        narrow = self.floats and self._stage.width() < 1.55 * self._stage.height()
        self.contents.setVisible(self.floats and not narrow)
        self._line.setSpacing(px(4 if narrow else 12))
        self.run.back.setText("‹" if narrow else "‹ Round")
        self.run.on.setText("›" if narrow else "Round ›")
        self.experiment.setVisible(self.floats and bool(page and page.scenario))
        self.beside.setVisible(self.floats and bool(page and page.scenario))
        self.form.setVisible(has_settings and (self.settings.isChecked() or not self.floats))
        size = ceil(SMALL * self._stage.to_screen().m11())
        rules = f"QWidget, QPushButton[role] {{ font-size: {size}px; }}" if self.floats else ""
        if rules != self.styleSheet():
            self.setStyleSheet(rules)
        self._lines.setContentsMargins(px(16), px(6), px(16), px(6))
        if self.floats:
            self._place()

    def _place(self) -> None:
        stage, height = self._stage, self.sizeHint().height()
        self.setGeometry(0, stage.height() - height, stage.width(), height)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.floats:
            self._place()
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._arrange()
        elif isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab:
            self._wake()
        return False

    def _wake(self) -> None:
        if self.floats:
            self._timer.start()
            if self.isHidden() and (self._stage.tools.held != SPOTLIGHT or self._is_pointed_at()):
                self._place()
                self.show()

    def _is_pointed_at(self) -> bool:
        return self.geometry().contains(self._stage.mapFromGlobal(QCursor.pos()))

    def _fade(self) -> None:
        focus = QApplication.focusWidget()
        tabbed_into = focus and self.isAncestorOf(focus) and not isinstance(focus, QLineEdit)
        in_use = self.underMouse() or QApplication.mouseButtons() or tabbed_into
        if in_use or QApplication.activePopupWidget():
            self._timer.start()
            return
        self._put_away()
        if not self._stage.tools.held:
            self._stage.setCursor(Qt.CursorShape.BlankCursor)

    def _put_away(self) -> None:
        if self.isAncestorOf(QApplication.focusWidget() or self._stage):
            self._stage.setFocus()
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(theme.colours.card))
            painter.fillRect(0, 0, self.width(), 1, colour(theme.colours.border))

    def stop(self) -> None:
        self._timer.stop()
