"""The window: a header over the workbench or the lessons. Its parts do the work."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QContextMenuEvent,
    QDragEnterEvent,
    QDropEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget, QWidget

from gui.document.document import Document
from gui.files.exporter import Exporter
from gui.files.file_actions import FileActions
from gui.files.resuming import LeftOff
from gui.lessons.commands import FOR_LECTURERS, lesson_commands, shared_with_stage
from gui.look.appearance import Appearance
from gui.look.preferences import Preferences
from gui.look.style import prepare_style
from gui.look.theme import theme
from gui.play.screen import PlayScreen
from gui.shell.authoring import Authoring
from gui.shell.header import Header
from gui.shell.help import help_commands
from gui.shell.plugin_menu import PluginMenu
from gui.shell.view_commands import appearance_commands
from gui.widgets.actions import Actions, Command
from gui.widgets.cards import Board
from gui.widgets.controls import column
from gui.widgets.keyboard import DigitRow
from gui.widgets.panels import Panels
from gui.widgets.toast import Toast
from gui.workbench.commands import workbench_commands
from gui.workbench.workbench import Workbench
from model import presets
from model.errors import Cancelled, InputError
from model.scenario import Scenario
from model.scenario.scene import Scene
from model.simulation.warmup import Warmup

if TYPE_CHECKING:
    from gui.lessons.screen import LessonsScreen


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        prepare_style()
        super().__init__()
        self.preferences, self.warmup = Preferences(), Warmup(held=True)
        self.appearance = Appearance(self, self.preferences)
        self.main = Workbench(presets.load(presets.FIRST), self.warmup, self.preferences)
        self.document = self.main.document
        self.file_actions = FileActions(
            self, self.document, self._document_on_show, self._open_lesson, self.preferences
        )
        self.panels = Panels(self.board)
        self.header, self._pages = Header(), QStackedWidget()
        self._pages.addWidget(self.main)
        centre = self._centre = QWidget()
        centre.setLayout(column(self.header, self._pages, gap=0))
        centre.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # a click anywhere ends typing
        centre.setAccessibleName("Banditscope")  # it has the focus whenever no control does
        self.setCentralWidget(centre)
        centre.setFocus()
        self.toast = Toast(self, self.header.tabs)
        self.exporter = Exporter(self, self.panels, self.bench)
        self.plugins = PluginMenu(self, self.main)
        self.authoring = Authoring(
            self, self.main, self.warmup, lambda: self.lessons, self.file_actions.may_leave
        )
        for speaker in (self.appearance, self.file_actions, self.exporter, self.plugins):
            speaker.said.connect(self.toast.say)
        self._has_shown = False
        self.setAcceptDrops(True)
        self._add_commands()
        self._listen_to(self.main)
        self.main.setup.preset_chosen.connect(self.file_actions.open_preset)
        self.header.tabs.chosen.connect(self.go_to)
        self.header.means.clicked.connect(partial(self.commands.run, "Show true means"))
        self.header.cancel.clicked.connect(lambda: self.bench().player.cancel())
        self.header.present.clicked.connect(self._present_clicked)
        self.appearance.changed.connect(self._show_appearance)
        wanted, room = QSize(theme.px(1440), theme.px(900)), self.screen().availableSize()
        self.resize(wanted.boundedTo(room - QSize(20, 60)))  # the frame needs some room too
        if room.width() < wanted.width() or room.height() < wanted.height():
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.restoreGeometry(self.preferences.state("geometry"))
        self.document.open(self.document.scenario, preset=presets.FIRST)
        self.document.forget_history()
        self.appearance.apply()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._has_shown:
            self._has_shown = True
            self.windowHandle().installEventFilter(DigitRow(self))
            self.appearance.follow_window()
            # A window that is painted first looks quicker. One that is never painted must not wait.
            self.header.painted.connect(self._start_soon, Qt.ConnectionType.SingleShotConnection)
            QTimer.singleShot(1000, self, self._start_loading)

    def _start_soon(self) -> None:
        QTimer.singleShot(0, self, self._start_loading)

    def _start_loading(self) -> None:
        self.warmup.release()
        self.plugins.load_once()

    @cached_property
    def lessons(self) -> "LessonsScreen":
        """Made on first use, to keep it out of the first paint."""
        from gui.lessons.screen import LessonsScreen

        screen = LessonsScreen(self.warmup)
        screen.set_presenting(self.appearance.presenting)
        screen.changed.connect(self._show_state)
        screen.handed_over.connect(self._take_over)
        screen.replayed.connect(self._review_game)
        screen.reader.bar.leave.clicked.connect(self._present_clicked)
        screen.contents.for_lecturers.clicked.connect(
            lambda: self.commands.pop_up(FOR_LECTURERS, screen.contents.for_lecturers)
        )
        self.authoring.serve(screen)
        self._listen_to(screen.bench)
        self._pages.addWidget(screen)
        return screen

    @property
    def in_lessons(self) -> bool:
        return self.document.scene.screen == "lessons"

    def is_reading(self) -> bool:
        return self.in_lessons and self.lessons.reading

    def on_stage(self) -> bool:
        return self.in_lessons and self.lessons.on_stage

    def bench(self) -> Workbench:
        return self.lessons.bench if self.in_lessons else self.main

    def shows_bench(self) -> bool:
        return not self.in_lessons or self.lessons.shows_bench

    def _document_on_show(self) -> Document:
        return self.bench().document if self.shows_bench() else self.document

    def board(self) -> Board | None:
        return self.lessons.board if self.in_lessons else self.main.board

    def go_to(self, screen: str) -> None:
        self.bench().player.set_playing(False)
        self.document.view(screen=screen)

    def go_to_lessons(self) -> "LessonsScreen":
        self.go_to("lessons")
        return self.lessons

    def open_path(self, path: Path) -> None:
        """Plug-ins take seconds to load, so a file that may need one opens when they have."""

        def try_later() -> None:
            self.toast.say(f"Loading the plug-ins for {path.name}…")
            self.plugins.when_loaded(partial(self.file_actions.open_any, path))

        self.file_actions.open_any(path, try_later if self.plugins.pending else None)

    def _open_lesson(self, path: Path, refused: Callable[[], object] | None) -> bool:
        return self.go_to_lessons().open_or_tell(str(path), refused)

    def resume(self) -> None:
        """Open what was on show at the last exit, as far as it is still there."""
        left = LeftOff.take(self.preferences)
        if left.preset in presets.presets():
            self.file_actions.open_preset(left.preset)
        elif left.path:
            self.file_actions.open_file(Path(left.path), partial(self._resume_with_plugins, left))
        if not left.path or self.document.work.path:
            left.restore_view(self.document)
        if left.lesson:
            with suppress(InputError, Cancelled):
                self.go_to_lessons().open_lesson(left.lesson)

    def _resume_with_plugins(self, left: LeftOff) -> None:
        def try_again() -> None:
            if not self.document.undoable:  # or else the user has begun other work
                self.file_actions.open_file(Path(left.path), lambda: None)

        if self.plugins.pending:
            self.plugins.when_loaded(try_again)

    def _add_commands(self) -> None:
        self.commands = Actions(self)
        screen, panels, go_to = (
            partial(Command, menu) for menu in ("View/Screen", "View/Panels", "Run/Go to")
        )
        screens = [
            screen(name.capitalize(), f"Ctrl+{number}", partial(self.go_to, name))
            for number, name in enumerate(self.header.tabs.buttons, 1)
        ]
        on_bench = workbench_commands(self.bench, self.shows_bench, self._paste)
        opening, *others = self.file_actions.commands()
        self.commands.add([opening])
        recent = self.commands.menu("File/Open recent")
        recent.aboutToShow.connect(partial(self.file_actions.fill_recent, recent))
        self.commands.add(
            [
                *others,
                *self.exporter.commands(),
                *screens,
                screen(
                    "Switch between Play and Compare", "C", self._switch, None, self.shows_bench
                ),
                panels(
                    "Set-up",
                    "S",
                    self._toggle_setup,
                    lambda: not self.bench().setup.isHidden(),
                    self.shows_bench,
                ),
                panels("Fill the screen with this panel", "F", self.panels.toggle),
                panels("Fill it with the next panel", "Shift+F", self.panels.cycle),
                panels("Back to the usual view", "Esc", self._escape),
                *appearance_commands(self.appearance),
                *shared_with_stage(on_bench, self.go_to_lessons, lambda: self.in_lessons),
                go_to("Clicker forwards", "PgDown", partial(self._turn, True), starts_group=True),
                go_to("Clicker back", "PgUp", partial(self._turn, False)),
                *self.plugins.commands(),
                *help_commands(self, self.commands),
                *lesson_commands(self.go_to_lessons, self.on_stage, self.is_reading),
                *self.authoring.commands(),
                Command("File", "Quit", "Ctrl+Q", self.close, starts_group=True),
            ]
        )

    def _listen_to(self, bench: Workbench) -> None:
        bench.document.changed.connect(self._show_state)
        bench.player.changed.connect(self._show_status)
        for speaker in (bench.document, bench.run_actions):
            speaker.said.connect(self.toast.say)

    def _show_state(self) -> None:
        document = self.document
        if (
            page := self.lessons if self.in_lessons else self.main
        ) is not self._pages.currentWidget():
            if self._pages.isAncestorOf(self.focusWidget() or self):
                self._centre.setFocus()  # or it would pass to a control, which Space would work
            self._pages.setCurrentWidget(page)
        self.header.setHidden(self.appearance.presenting and self.on_stage())
        self.header.tabs.choose(document.scene.screen)
        self.header.means.setChecked(not self.bench().document.hides_means)
        self.header.means.setEnabled(self.bench().document.scenario.machines.known)
        self.header.means.setVisible(self.shows_bench())
        name = document.work.path.name if document.work.path else document.scenario.title[:80]
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Banditscope")
        if self.isWindowModified() != document.modified:  # each call goes to the window manager
            self.setWindowModified(document.modified)
        self._show_status()

    def _show_status(self) -> None:
        self.header.status.say(self.bench().player.status if self.shows_bench() else "")
        self.header.cancel.setVisible(self.shows_bench() and self.bench().player.can_cancel)

    def _show_appearance(self) -> None:
        presenting = self.appearance.presenting
        if presenting == self.header.brand.isHidden():
            return
        self.header.brand.setHidden(presenting)
        self.header.present.setText("Leave" if presenting else "Present")
        self.main.setup.setHidden(presenting)
        if "lessons" in vars(self):
            self.lessons.set_presenting(presenting)
            self._show_state()

    def _present_clicked(self) -> None:
        if self.appearance.presenting:
            self.appearance.present(False)
        else:
            self.appearance.choose_display(self.header.present)

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _switch(self) -> None:
        bench = self.bench()
        bench.document.view(screen="play" if bench.comparing else "compare")

    def _paste(self) -> None:
        bench = self.bench()
        if self.shows_bench() and not bench.comparing and bench.play.shows_history:
            bench.play.history.editor.paste_rounds()
        elif self.in_lessons and self.lessons.in_room:
            self.lessons.room.paste_codes()
        else:
            self.commands.run("Import from the clipboard…")

    def _toggle_setup(self) -> None:
        self.bench().setup.setVisible(self.bench().setup.isHidden())

    def _turn(self, forwards: bool) -> None:
        if not self.appearance.blank.isHidden():
            self.appearance.blank.hide()
        elif self.in_lessons:
            self.lessons.turn(forwards)
        elif not self.main.comparing:
            self.main.player.step(forwards)

    def _escape(self) -> None:
        board = self.board()
        if not self.appearance.blank.isHidden():
            self.appearance.blank.hide()
        elif self.bench().player.can_cancel:
            self.bench().player.cancel()
        elif isinstance(board, PlayScreen) and board.ending.is_due:
            board.ending.dismiss()
        elif board and board.alone:
            board.show_alone(None)
        elif not (self.in_lessons and self.lessons.back_to_slide()):
            self.appearance.present(False)
        self._centre.setFocus()

    def _take_over(self, scenario: Scenario, scene: Scene) -> None:
        if self.file_actions.may_leave():
            self.document.open(scenario, scene, unsaved=True)

    def _review_game(self, scenario: Scenario, scene: Scene) -> None:
        if self.file_actions.may_leave():
            self._centre.setFocus()  # or it would pass to a field, which keys would then edit
            self.main.play.ending.opens_at = "review"
            self.document.open(scenario, scene)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        board, card = self.board(), self.panels.pointed_at()
        if board and card:
            menu = self._menu()
            text = "Show all panels" if board.alone else "Fill the screen"
            menu.addAction(text, partial(self.panels.toggle, card))
            if card.drawing:
                menu.addAction("Copy as a picture", partial(self.exporter.copy_panel, card))
                menu.addAction("Export as a figure…", partial(self.exporter.save_panel, card))
            self.authoring.add_to(menu, card)
            menu.popup(event.globalPos())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        local = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if local:  # later, so that a question does not hold up the program it was dragged from
            QTimer.singleShot(0, self, partial(self.open_path, Path(local[0])))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.appearance.blank.setGeometry(self.rect())

    def closeEvent(self, event: QCloseEvent) -> None:
        self._centre.setFocus()  # commits what is being typed
        if not all(each.may_leave() for each in (self.plugins, self.authoring, self.file_actions)):
            event.ignore()
            return
        self.appearance.present(False)
        self.preferences.set("geometry", self.saveGeometry())
        lesson = self.lessons.progress.last if self.is_reading() else ""
        LeftOff.of(self.document, lesson).store(self.preferences)
        self.main.stop()
        self.authoring.stop()
        if "lessons" in vars(self):
            self.lessons.stop()
        self.plugins.stop()
        self.toast.dismiss()
        self.file_actions.stop()
        self.warmup.stop()
