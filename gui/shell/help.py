"""The keys, the manual and the credits, all offline."""

import re
from collections.abc import Iterable

from PySide6.QtCore import QEvent, QSize, Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QTextBrowser, QWidget

from gui.look.theme import theme
from gui.widgets.actions import MENUS, Actions, Command
from gui.widgets.controls import column, row
from gui.widgets.dialogs import tell
from gui.widgets.keyboard import key_sequence
from gui.widgets.typeset import formula_image
from model import VERSION
from model.paths import MANUAL

# The manual's contents, by reader. Any other page joins the last part.
PARTS = {
    "Students": ("studying", "playing", "histories", "comparing", "writing-a-policy"),
    "Lecturers": ("teaching", "homework", "room", "writing-a-lesson", "courses"),
    "Experiments": ("finding-the-winner", "importing", "exporting"),
    "Look-up": ("keys", "accessibility", "reference", "mathematics"),
}


def keys_page(commands: Iterable[Command], native: bool = False) -> str:
    """Markdown, for both the dialog and the manual."""

    def written(key: str) -> str:
        if native:
            return key_sequence(key).toString(QKeySequence.SequenceFormat.NativeText)
        return QKeySequence(key).toString()

    every = list(commands)
    page = "# Keys\n\nEach is in the menus too. On macOS, Ctrl is ⌘ and Alt is Control. "
    page += "On AZERTY, the digits need no Shift.\n"
    for menu in (title.replace("&", "") for title in MENUS):
        page += f"\n## {menu}\n\n| Key | Action |\n| --- | --- |\n"
        for command in every:
            keys = " or ".join(f"`{written(key)}`" for key in command.keys.split())
            name, _, number = command.text.rpartition(" ")
            if (
                command.menu.partition("/")[0] != menu
                or not keys
                or (number.isdigit() and number != "1")
            ):
                continue
            numbered = number == "1"
            action = f"{name} 1 to 10" if numbered else command.text
            if submenu := command.menu.partition("/")[2]:
                action = f"{submenu} → {action}"
            page += f"| {keys}{' to `0`' * numbered} | {action} |\n"
    return page


class Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Page")
        self.setOpenLinks(False)
        self.document().setDocumentMargin(16)

    def show_markdown(self, text: str) -> None:
        """Qt leaves no room between Markdown's paragraphs."""
        self.setMarkdown(text)
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        while True:
            style = cursor.blockFormat()
            if not cursor.currentTable() and not style.hasProperty(style.Property.BlockCodeFence):
                style.setTopMargin(
                    theme.px(18 if style.headingLevel() else 3 if cursor.currentList() else 8)
                )
                style.setBottomMargin(theme.px(3 if cursor.currentList() else 8))
                cursor.setBlockFormat(style)
            if not cursor.movePosition(QTextCursor.MoveOperation.NextBlock):
                break
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                cells = table.format()
                cells.setCellPadding(theme.px(4))
                cells.setTopMargin(theme.px(8))
                table.setFormat(cells)
        cursor.endEditBlock()

    def scroll_to_heading(self, anchor: str) -> None:
        """Qt gives Markdown's headings no anchors."""
        block = self.document().begin()
        while block.isValid():
            words = re.sub(r"[^\w -]", "", block.text().lower())
            if block.blockFormat().headingLevel() and words.replace(" ", "-") == anchor:
                self.document().size()  # finishes laying out a long page
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(round(top) - theme.px(12))
                return
            block = block.next()

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return None
        if QUrl(name).scheme() == "formula":
            return formula_image(
                bytes.fromhex(QUrl(name).path()).decode(), self.devicePixelRatioF()
            )
        image = QImage(str(MANUAL / QUrl(name).path()))
        return image.scaledToWidth(
            min(image.width(), theme.px(600)), Qt.TransformationMode.SmoothTransformation
        )


def _as_picture(latex: re.Match[str]) -> str:
    return f"![formula](formula:{latex[1].encode().hex()})"  # Qt drops one with no words


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Manual")
        self.contents, self.page = QListWidget(), Page()
        self.contents.setAccessibleName("Contents")
        self._items: dict[str, QListWidgetItem] = {}
        self._list_pages()
        self.contents.setFixedWidth(theme.px(220))
        self.contents.setSpacing(2)
        self.contents.setWordWrap(True)
        self.setLayout(row(self.contents, self.page, margin=10))
        self.resize(min(theme.px(940), parent.width() - 40), parent.height() - 80)
        self.contents.currentItemChanged.connect(self._show)
        self.page.anchorClicked.connect(self.follow)
        self.contents.setCurrentItem(next(iter(self._items.values())))

    def _list_pages(self) -> None:
        others = sorted({path.stem for path in MANUAL.glob("*.md")}.difference(*PARTS.values()))
        for part, names in (PARTS | {"Look-up": (*PARTS["Look-up"], *others)}).items():
            heading = QListWidgetItem(part.upper(), self.contents)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(theme.font(11, True))
            heading.setSizeHint(QSize(0, theme.px(30)))
            heading.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
            for name in (f"{name}.md" for name in names):
                text = (MANUAL / name).read_text("utf-8")
                self._items[name] = QListWidgetItem(text.partition("\n")[0][2:], self.contents)
                self._items[name].setData(Qt.ItemDataRole.UserRole, text)

    def _show(self) -> None:
        page = self.contents.currentItem().data(Qt.ItemDataRole.UserRole)
        # Qt would set the code in a heading as small as the text.
        page = re.sub(r"(?m)^#+ .*", lambda heading: heading[0].replace("`", ""), page)
        self.page.show_markdown(re.sub(r"```math\n(.*)\n```", _as_picture, page))

    def changeEvent(self, event: QEvent) -> None:
        """A page keeps the colours that its links and formulas were first given."""
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            bar = self.page.verticalScrollBar()
            place = bar.value()
            self._show()
            bar.setValue(place)

    def follow(self, link: QUrl) -> None:
        if link.path() in self._items:
            self.contents.setCurrentItem(self._items[link.path()])
        if link.fragment() and not link.scheme():
            self.page.scroll_to_heading(link.fragment())


def help_commands(window: QWidget, actions: Actions) -> list[Command]:
    def show_keys() -> None:
        dialog, page = QDialog(window), Page()
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Keys")
        page.show_markdown(keys_page((command for command, _ in actions.by_text.values()), True))
        dialog.setLayout(column(page))
        dialog.resize(theme.px(520), window.height() - 80)
        dialog.open()

    about = (
        f"Banditscope {VERSION} shows multi-armed bandit algorithms thinking. MIT licence.\n\n"
        "It follows Thomas Sauerwald's Randomised Algorithms, Lecture 15, and Vidya Muthukumar's "
        "Lecture 12. It is built on Qt (LGPL), pyqtgraph, NumPy and Numba, and set in Inter (OFL)."
    )
    return [
        Command("Help", "Keys", "?", show_keys),
        Command("Help", "Manual", "F1", lambda: Manual(window).show()),
        Command("Help", "About Banditscope", "Shift+F1", lambda: tell(window, "About", about)),
    ]
