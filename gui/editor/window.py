"""The lesson editor: the steps, a live preview of one, and its words."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from gui.editor import images
from gui.editor.boxes import Line
from gui.editor.draft import Draft
from gui.editor.draft_files import DraftFiles
from gui.editor.form import Form
from gui.editor.page_pane import PagePane
from gui.editor.step_list import StepList
from gui.editor.views import View
from gui.lessons.parts import Scroller, framed, holding
from gui.look.theme import theme
from gui.widgets import file_dialogs
from gui.widgets.actions import Actions, Command
from gui.widgets.controls import Button, Label, column, literal, order_tabs, row
from gui.widgets.toast import Toast
from gui.widgets.waiting import wait_for
from model.errors import Cancelled, InputError
from model.lessons import catalogue, lesson_file
from model.lessons.drafting.lessons import copy_of, new_lesson
from model.lessons.lesson import Route
from model.lessons.page_reader import TITLE
from model.lessons.pictures import pictures
from model.lessons.pictures.kind import Source
from model.lessons.routes import whole_route
from model.notation import capital
from model.policies.catalogue import built_in
from model.simulation.warmup import Warmup

_FIRST_TABLE = [["Arm", "Mean"], ["1", "0.4"], ["2", "0.7"]]


class LessonEditor(QMainWindow):
    """A window of its own, so that Play and Compare stay at hand."""

    view_wanted = Signal(object)  # a Page, to be changed in Play or Compare
    screen_wanted = Signal(str)  # Play or Compare, as it was left
    trial_wanted = Signal(object, int)  # a Lesson, and the place of a step

    def __init__(self, warmup: Warmup, view_on_show: Callable[[], View]) -> None:
        super().__init__()
        self._view_on_show, self.route = view_on_show, whole_route()
        self.draft = draft = Draft(self)
        self.files = DraftFiles(self, draft)
        self.steps, self.pane, self.form = StepList(draft), PagePane(draft, warmup), Form(draft)
        self.title = Line("The lesson's title", "The lesson's title", TITLE.longest)
        self.add = Button("+ Add a step", role="primary")
        self.try_it = Button("Try it", self._try, tip="Go through it as a student would (F5)")
        self.save = Button("Save", self.files.save, tip="Ctrl+S")
        self.copy = Button("Start from a built-in lesson…", role="link")
        self._lay_out()
        self.toast, self.commands = Toast(self), Actions(self, ("&File", "&Edit", "&Step"))
        self._add_commands()
        self._connect()
        self.setAcceptDrops(True)
        room = self.screen().availableSize() - QSize(20, 60)
        self.resize(QSize(theme.px(1340), theme.px(800)).boundedTo(room))
        draft.open(new_lesson())

    def _lay_out(self) -> None:
        top = row(Label("Lesson", "title"), self.title, self.copy, None, gap=10)
        for name in ("Play", "Compare"):
            tip = f"Set up a view in {name}, and then choose “Add this view as a step”"
            top.addWidget(Button(name, partial(self._run, f"Go to {name}"), "link", tip))
        top.addWidget(self.try_it)
        top.addWidget(self.save)
        top.setStretchFactor(self.title, 1)
        top.setContentsMargins(14, 5, 12, 7)
        tools = row(gap=2)
        for text, command in (
            ("↑", "Move up"),
            ("↓", "Move down"),
            ("Duplicate", "Duplicate"),
            ("Delete", "Delete"),
        ):
            tools.addWidget(Button(text, partial(self._run, command), "chip", command))
        left = framed(column(self.add, self.steps, tools, margin=10), "side")
        self._words = Scroller("The page's words", self.form)
        right = framed(column(self._words), "words")
        left.setFixedWidth(max(theme.px(215), left.minimumSizeHint().width()))
        right.setMinimumWidth(theme.px(285))
        right.setMaximumWidth(theme.px(420))
        body = row(left, self.pane, right, gap=0)
        body.setStretchFactor(self.pane, 5)
        body.setStretchFactor(right, 2)
        self.setCentralWidget(holding(column(framed(top, "header"), body, gap=0)))

    def _connect(self) -> None:
        draft, pane, bar = self.draft, self.pane, self.pane.bar
        self.title.typed.connect(lambda text: draft.edit_lesson({"title": text}, self.title))
        pane.add.clicked.connect(partial(self._run, "Add a page"))
        pane.preview.pointed_at.connect(self._point_at)
        pane.preview.settled.connect(lambda: self.form.callouts.offer(pane.preview.targets))
        self.form.callout_wanted.connect(partial(self._run, "Add a callout"))
        bar.picture_chosen.connect(self._choose_picture)
        bar.capture.clicked.connect(partial(self._run, "Capture the view for this page"))
        bar.open_view.clicked.connect(lambda: self.view_wanted.emit(draft.read_page()))
        for speaker in (bar, self.files):
            speaker.said.connect(self.toast.say)
        draft.changed.connect(self._show_state)
        self.files.changed.connect(self._show_state)

    def _add_commands(self) -> None:
        draft, files = self.draft, self.files

        def command(
            menu: str, text: str, keys: str, act: Callable[[], object], group: bool = False
        ) -> Command:
            return Command(menu, text, keys, partial(self._attempt, act), starts_group=group)

        adding = [
            command("Step", "Add the view in Play or Compare", "Ctrl+K", self.add_view),
            command("Step", "Add text", "Ctrl+T", self._add_text),
            command("Step", "Add an image…", "Ctrl+I", self._choose_image),
        ]
        self.commands.add(
            [command("File", "New lesson", "Ctrl+N", lambda: files.start(new_lesson()))]
        )
        copies = self.commands.menu("File/New from a copy of")
        copies.aboutToShow.connect(partial(self._fill_copies, copies))
        self.copy.setMenu(copies)
        self.commands.add(
            [
                command("File", "Open…", "Ctrl+O", files.choose_and_open),
                command("File", "Save", "Ctrl+S", files.save),
                command("File", "Save as…", "Ctrl+Shift+S", files.save_as),
                command("File", "Try it", "F5", self._try, True),
                command("File", "Go to Play", "Ctrl+1", partial(self.screen_wanted.emit, "play")),
                command(
                    "File", "Go to Compare", "Ctrl+2", partial(self.screen_wanted.emit, "compare")
                ),
                command("File", "Close", "Ctrl+W", self.close, True),
                Command(
                    "Edit",
                    "Undo",
                    "Ctrl+Z",
                    draft.undo,
                    None,
                    lambda: bool(draft.versions.undoable),
                ),
                Command(
                    "Edit",
                    "Redo",
                    "Ctrl+Shift+Z Ctrl+Y",
                    draft.redo,
                    None,
                    lambda: bool(draft.versions.redoable),
                ),
                command("Edit", "Paste an image", "Ctrl+V", self._paste, True),
                *adding,
                command("Step", "Add a page", "Ctrl+R", self._add_page, True),
                command("Step", "Add a callout", "Ctrl+L", self._add_callout),
                command("Step", "Capture the view for this page", "Ctrl+J", self._capture),
                command("Step", "Duplicate", "Ctrl+D", draft.duplicate, True),
                command("Step", "Delete", "", draft.delete),
                command("Step", "Move up", "Alt+Up", lambda: draft.move_to(draft.now.place - 1)),
                command(
                    "Step", "Move down", "Alt+Down", lambda: draft.move_to(draft.now.place + 1)
                ),
                command(
                    "Step",
                    "Next step",
                    "Ctrl+PgDown",
                    lambda: draft.go_to(draft.now.place + 1),
                    True,
                ),
                command(
                    "Step", "Previous step", "Ctrl+PgUp", lambda: draft.go_to(draft.now.place - 1)
                ),
            ]
        )
        menu = QMenu(self.add)
        menu.addActions([self.commands.by_text[each.text][1] for each in adding])
        self.add.setMenu(menu)

    def _run(self, command: str) -> None:
        self.commands.run(command)

    def _attempt(self, act: Callable[[], object]) -> None:
        try:
            act()
        except Cancelled:
            return
        except InputError as error:
            self.toast.say(capital(str(error)))

    def _fill_copies(self, menu: QMenu) -> None:
        menu.clear()
        for name in whole_route().lessons:
            route = self.route if name in self.route.lessons else whole_route()
            menu.addAction(
                literal(catalogue.listing(name).title), partial(self._start_copy, name, route)
            )

    def _start_copy(self, name: str, route: Route) -> None:
        self.files.start(copy_of(catalogue.lesson(name), route))

    def follow(self, route: Route) -> None:
        """For the notation of the preview, and the steps of a copy."""
        self.route, self.pane.notation = route, route.notation

    def come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        self._start_typing()

    def _start_typing(self) -> None:
        self.form.boxes["title"].setFocus()
        self.form.boxes["title"].selectAll()

    def _show_state(self, typist: object = None) -> None:
        title, path = str(self.draft.table["title"]), self.files.path
        if typist is not self.title:
            self.title.show_text(title)
        name = (path.name if path else title).replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – Lesson editor")
        self.setWindowModified(self.draft.modified)
        self.copy.setVisible(self.draft.steps == new_lesson()["step"])

    def add_view(self, view: View | None = None) -> None:
        self._attempt(partial(self._take, view or self._view_on_show(), self.draft.add_view))

    def capture_reveal(self, view: View) -> None:
        self._attempt(partial(self._take, view, partial(self.draft.capture, for_reveal=True)))

    def _capture(self) -> None:
        self._take(self._view_on_show(), self.draft.capture)

    def _take(self, view: View, act: Callable[[View], None]) -> None:
        act(view)
        self._start_typing()
        policies = view.scenario.policies if view.scenario else ()
        if own := [spec.policy.name for spec in policies if spec.kind not in built_in()]:
            self.toast.say(f"A lesson holds no code, so its readers need the plug-in “{own[0]}”.")

    def _add_text(self) -> None:
        self.draft.add_text()
        self._start_typing()

    def _add_page(self) -> None:
        self.draft.add_page()
        self._start_typing()

    def _add_callout(self) -> None:
        taken = [str(each.get("at")) for each in self.form.callouts.callouts]
        self.form.callouts.point_at(
            next((t for t in self.pane.preview.targets if t not in taken), "")
        )

    def _point_at(self, target: str) -> None:
        if target:
            self._attempt(partial(self.form.callouts.point_at, target))

    def _choose_picture(self, name: str) -> None:
        source, page = pictures()[name].source, self.draft.page
        if source is Source.IMAGE:
            self._attempt(partial(self._choose_image, replacing=True))
        elif name != page["picture"]:
            changes = {"picture": name} | ({"table": _FIRST_TABLE} if source is Source.ROWS else {})
            view = self._view_on_show() if source.is_scenario and "scenario" not in page else None
            self._attempt(partial(self.draft.choose_picture, changes, view))
        self.pane.bar.show_page(None)

    def _choose_image(self, replacing: bool = False) -> None:
        filters = f"Images (*{' *'.join(images.SUFFIXES)});;All files (*)"
        if path := file_dialogs.to_open(self, "Add an image", filters):
            self._add_image(path, replacing)

    def _paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        if (source := images.offered(data) if data else None) is None:
            raise InputError("the clipboard has no image.")
        self._add_image(source)

    def _add_image(self, source: QImage | Path, replacing: bool = False) -> None:
        data = wait_for(self, "Reading the image…", lambda _: images.for_a_lesson(source))
        self.draft.add_image(data, replacing)
        self._start_typing()

    def _try(self) -> None:
        def open_it() -> None:
            read = partial(lesson_file.lesson_from, self.draft.table, "draft", False)
            lesson = wait_for(self, "Typesetting the lesson…", read)
            self.trial_wanted.emit(lesson, self.draft.now.place)

        self._attempt(open_it)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        order_tabs(self.form)  # its boxes come and go
        return super().focusNextPrevChild(forwards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if data.hasImage() or any(url.isLocalFile() for url in data.urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        data = event.mimeData()
        local = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if (source := images.offered(data)) is not None:
            QTimer.singleShot(0, self, partial(self._attempt, partial(self._add_image, source)))
        elif local:  # later, so that a question does not hold up the program it was dragged from
            QTimer.singleShot(0, self, partial(self.files.open, local[0]))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.files.may_leave():
            self.files.drop(new_lesson())
        else:
            event.ignore()

    def stop(self) -> None:
        """When the app ends, and the user has been asked about unsaved work."""
        self.hide()
        self.draft.stop()
        self.pane.preview.stop()
        self.files.stop()
        self.toast.dismiss()
