"""Panels on a board. Any one of them can fill the board, or be exported."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QSplitter, QStackedWidget, QWidget

from gui.look.theme import theme
from gui.widgets.controls import Label, column, row
from gui.widgets.picture import Drawing

GAP = 10


class Title(Label):
    """Without room for all of it, it loses what comes before a colon, and then ends in dots."""

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.text()
        if self.fontMetrics().horizontalAdvance(text) > self.width():
            text = text.partition(": ")[2] or text
        text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class Card(QFrame):
    """`name` is for menus and files. `header` widgets go on one line above the body."""

    def __init__(
        self, name: str, body: QWidget, *header: QWidget | None, titled: bool = False
    ) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setAccessibleName(name)
        self.name, self.body = name, body
        self.caption: Callable[[], str] = lambda: name if titled or header else ""
        self.title = Title(name, "title")
        self.title.setParent(self)
        self.title.setVisible(titled)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.lines = column(gap=4)
        if titled or header:
            top = row(*header, gap=4)
            if titled:
                top.insertWidget(0, self.title, 1)
            self.lines.addLayout(top)
        self.lines.addWidget(body, 1)
        self.setLayout(self.lines)
        self._space()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.layout():
            self._space()

    def _space(self) -> None:
        self.lines.setContentsMargins(*map(theme.px, (12, 10, 10, 8)))
        self.lines.setSpacing(theme.px(4))

    def set_enlarged(self, enlarged: bool) -> None:
        """While it fills the screen, its text grows with it."""
        for picture in self.findChildren(QWidget):
            if hasattr(picture, "enlarged"):
                picture.enlarged = enlarged
        rules = (
            f"QPushButton[role], QAbstractItemView {{ font-size: {theme.px(19)}px; }}"
            f"QLabel[role='title'] {{ font-size: {theme.px(24)}px; }}"
        )
        self.setStyleSheet(rules if enlarged else "")

    @property
    def drawing(self) -> Drawing | None:
        """What an export of this card paints."""
        shown = self.body.currentWidget() if isinstance(self.body, QStackedWidget) else self.body
        return shown if hasattr(shown, "draw") else None


def split(name: str, across: bool, *parts: tuple[QWidget, int]) -> QSplitter:
    """Each part with its share of the room. The name is what its sizes are remembered by."""
    splitter = QSplitter(Qt.Orientation.Horizontal if across else Qt.Orientation.Vertical)
    splitter.setObjectName(name)
    splitter.setHandleWidth(theme.px(GAP))
    splitter.setChildrenCollapsible(False)
    for place, (widget, share) in enumerate(parts):
        splitter.addWidget(widget)
        splitter.setStretchFactor(place, 1 if share else 0)
    splitter.setSizes([100 * share or 1 for _, share in parts])
    return splitter


class Board(QFrame):
    """Cards in splitters, with room for fixed strips above and below."""

    def __init__(
        self, cards: QSplitter, above: QWidget | None = None, below: QWidget | None = None
    ) -> None:
        super().__init__()
        self.setObjectName("board")
        self.alone: Card | None = None
        self.covering: Card | None = None
        self._cards = cards
        self._home: tuple[QSplitter, int, list[int]] | None = None
        self._pages = QStackedWidget()
        self._pages.addWidget(cards)
        layout = column(*filter(None, (above, self._pages, below)), gap=GAP, margin=GAP + 2)
        layout.setStretchFactor(self._pages, 1)
        self.setLayout(layout)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and (layout := self.layout()):
            layout.setContentsMargins(*[theme.px(GAP + 2)] * 4)
            layout.setSpacing(theme.px(GAP))
            for splitter in self.findChildren(QSplitter):
                splitter.setHandleWidth(theme.px(GAP))

    def cards(self) -> list[Card]:
        """Those on show."""
        return [card for card in self.findChildren(Card) if card.isVisibleTo(self)]

    def in_reading_order(self) -> list[Card]:
        """The cards on show, column by column."""
        return sorted(self.cards(), key=lambda card: card.mapTo(self, QPoint()).toTuple())

    def show_alone(self, card: Card | None) -> None:
        """Let one card fill the board; None puts them all back."""
        if self.alone and self._home:
            splitter, place, sizes = self._home
            self._pages.removeWidget(self.alone)
            self.alone.set_enlarged(False)
            splitter.insertWidget(place, self.alone)
            self.alone.show()
            splitter.setSizes(sizes)
        self.alone = self._home = None
        if card and isinstance(parent := card.parentWidget(), QSplitter):
            self.alone, self._home = card, (parent, parent.indexOf(card), parent.sizes())
            card.set_enlarged(True)
            self._pages.addWidget(card)
        self._turn_page()

    def cover(self, card: Card | None) -> None:
        """Lay a card of its own over the whole board; None takes it away."""
        if card is not self.covering:
            if self.covering:
                self._pages.removeWidget(self.covering)
                self.covering.setParent(self)
            self.covering = card
            if card:
                self._pages.addWidget(card)
            self._turn_page()

    def _turn_page(self) -> None:
        self._pages.setCurrentWidget(self.covering or self.alone or self._cards)
