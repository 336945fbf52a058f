"""The list from which a policy is added: the usual ones, then every family, folded."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from gui.look.theme import theme
from gui.widgets.canvas import Canvas
from gui.widgets.controls import ENTER, Button, column, row
from model.parameters import Setting
from model.policies.catalogue import built_in, policies, search
from model.policies.contract import Family, Policy
from model.presets import USUAL_POLICIES

KIND, DETAIL = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.AccessibleDescriptionRole
FAMILY = Qt.ItemDataRole.UserRole + 1
Index = QModelIndex | QPersistentModelIndex


class TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, theme.px(44 if index.data(KIND) else 28))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        canvas, colours, px = Canvas(painter), theme.colours, theme.px
        area = QRectF(option.rect).adjusted(px(4), 0, -px(4), 0)
        left, enabled = area.left() + px(8), bool(index.flags() & Qt.ItemFlag.ItemIsEnabled)
        lit = QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver
        if enabled and option.state & lit:
            canvas.box(area, colours.tint, px(6))
        name, detail, top = index.data(), index.data(DETAIL), area.top()
        if index.data(KIND):
            left += px(18) if index.data(FAMILY) else 0
            canvas.text(left, top + px(13), name, 14, None if enabled else colours.faint, bold=True)
            canvas.text(left, top + px(31), detail, 12, colours.muted, room=area.right() - left)
        elif index.data(FAMILY):
            middle = area.center().y()
            left += canvas.text(left, middle, name, 14, bold=True) + px(12)
            names = theme.metrics(12).elidedText(
                detail, Qt.TextElideMode.ElideRight, area.right() - left
            )
            canvas.text(left, middle, names, 12, colours.muted)
        else:
            canvas.text(left, area.bottom() - px(10), name.upper(), 11, colours.accent, bold=True)
        painter.restore()


class PolicyPicker(QDialog):
    """A policy that does not suit the bandit is greyed out, with the reason."""

    picked = Signal(str)

    def __init__(self, parent: QWidget, setting: Setting) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Add a policy")
        self._setting = setting
        self._unfolded: Family | None = None
        self.search = QLineEdit()
        self.search.setPlaceholderText("Search")
        self.search.setAccessibleName("Search the policies")
        self.list = QListWidget()
        self.list.setAccessibleName("Policies")
        self.list.setItemDelegate(TwoLines(self))
        self.list.setMouseTracking(True)
        self.setLayout(
            column(self.search, self.list, row(None, Button("Cancel", self.reject)), margin=12)
        )
        self.resize(theme.px(640), min(theme.px(690), parent.height() - 40))
        self.search.textChanged.connect(self._fill)
        self.list.itemClicked.connect(self._pick)
        self._fill()

    def _fill(self) -> None:
        self.list.clear()
        found = search(self.search.text())
        families = {
            family: [p for p in found if p.family is family]
            for family in dict.fromkeys(p.family for p in found)
        }
        if self.search.text().strip():
            for family, members in families.items():
                self._add_heading(family.value)
                self._add_policies(members)
            return
        self._add_heading("To begin with")
        self._add_policies([policies()[kind] for kind in USUAL_POLICIES])
        self._add_policies([policy for policy in found if policy.id not in built_in()])
        self._add_heading("All, by family")
        for family, members in families.items():
            unfolded = family is self._unfolded
            item = QListWidgetItem(f"{'▾' if unfolded else '▸'}  {family.value}", self.list)
            item.setData(FAMILY, family.name)
            item.setData(DETAIL, "" if unfolded else ", ".join(each.name for each in members))
            if unfolded:
                self._add_policies(members, family)

    def _add_heading(self, text: str) -> None:
        QListWidgetItem(text, self.list).setFlags(Qt.ItemFlag.NoItemFlags)

    def _add_policies(self, members: list[Policy], under: Family | None = None) -> None:
        for policy in members:
            item, refusal = QListWidgetItem(policy.name, self.list), policy.objection(self._setting)
            item.setData(KIND, policy.id)
            item.setData(FAMILY, under and under.name)
            item.setData(DETAIL, f"Not here: it {refusal}." if refusal else policy.summary)
            if refusal:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
            elif self.list.currentRow() < 0:
                self.list.setCurrentItem(item)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that the search box and the list have passed on."""
        key = event.key()
        if key in ENTER:
            if self.list.currentRow() >= 0:
                self._pick(self.list.currentItem())
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.search.hasFocus():
            self.list.setFocus()
            QApplication.sendEvent(self.list, QKeyEvent(event.type(), key, event.modifiers()))
        else:
            super().keyPressEvent(event)

    def _pick(self, item: QListWidgetItem) -> None:
        if not (self.isVisible() and item.flags() & Qt.ItemFlag.ItemIsEnabled):
            return
        if kind := item.data(KIND):
            self.accept()
            self.picked.emit(kind)
        else:
            self._fold_or_unfold(Family[item.data(FAMILY)])

    def _fold_or_unfold(self, family: Family) -> None:
        self._unfolded = None if family is self._unfolded else family
        scrolled = self.list.verticalScrollBar().value()
        self._fill()
        items = map(self.list.item, range(self.list.count()))
        lines = [item for item in items if item.data(FAMILY) == family.name]
        self.list.setCurrentItem(lines[0])
        self.list.verticalScrollBar().setValue(scrolled)
        self.list.scrollToItem(lines[-1])
        self.list.scrollToItem(lines[0])
