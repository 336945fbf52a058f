"""Which panel a command means, and letting one panel fill the screen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from gui.widgets.cards import Board, Card


class Panels:
    def __init__(self, board: Callable[[], Board | None]) -> None:
        self.board = board

    def pointed_at(self) -> Card | None:
        """The panel that fills the screen, or the one under the pointer, or else the first."""
        board = self.board()
        cards = board.in_reading_order() if board else []
        under = (card for card in cards if card.rect().contains(card.mapFromGlobal(QCursor.pos())))
        return next(under, cards[0] if cards else None)

    def choose(self, act: Callable[[Card], object]) -> None:
        """Ask which of the panels that can be drawn is meant, unless there is only one."""
        board = self.board()
        cards = [card for card in (board.in_reading_order() if board else []) if card.drawing]
        if len(cards) == 1:
            act(cards[0])
        elif board and cards:
            menu = QMenu(board)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for card in cards:
                menu.addAction(card.name, partial(act, card))
            menu.setActiveAction(menu.actions()[0])
            menu.popup(board.mapToGlobal(board.rect().center()))

    def toggle(self, card: Card | None = None) -> None:
        if board := self.board():
            board.show_alone(None if board.alone else card or self.pointed_at())

    def cycle(self) -> None:
        """Each panel in turn, and then all of them."""
        if board := self.board():
            now = board.alone
            board.show_alone(None)
            cards = board.in_reading_order()
            later = cards[cards.index(now) + 1 :] if now in cards else cards
            board.show_alone(later[0] if later else None)
