"""Choose a figure's size, title and type, beside a preview."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from gui.files.figures import CM_AN_INCH, COLUMN, SLIDE, USUAL_TYPE, Figure, Page
from gui.look.preferences import Preferences
from gui.look.theme import theme
from gui.setup.fields import TextField
from gui.setup.form import Form
from gui.widgets.canvas import Canvas
from gui.widgets.controls import ENTER, Button, Label, column, order_tabs, row
from gui.widgets.picture import Picture
from model.errors import InputError
from model.parameters import Flag, Number, Option, Parameter, Text, Values

PAGES = {"slide": SLIDE, "column": COLUMN}
MOST_PIXELS = 3000  # along a side
LEAST_ROOM = (280, 170)  # across and down, in the theme's units, that any drawing fits in

SIZE = Option(
    "size", "Size", "A 16:9 slide, or a paper's column.", "slide", choices=(*PAGES, "your own")
)
WIDTH = Number("width", "Width, cm", "In centimetres.", 16.0, low=5, high=120)
HEIGHT = Number("height", "Height, cm", "In centimetres.", 9.0, low=3, high=120)
TYPE = Number("type", "Type, pt", "Of ordinary text.", 10.0, low=4, high=72)
TITLE = Text("title", "Title", "Leave it empty for none.", "", longest=1000)
CAPTION = Flag("caption", "Say the runs and parameters", "In small print at the foot.", True)
_REMEMBERED = (SIZE, WIDTH, HEIGHT, TYPE, CAPTION)


def _largest_type(page: Page) -> int:
    inches = min(page.width / LEAST_ROOM[0], page.height / LEAST_ROOM[1]) / CM_AN_INCH
    return int(72 * USUAL_TYPE * inches)


def _page(values: Values) -> Page:
    width, height = values["width"], values["height"]
    dots = min(300, int(MOST_PIXELS * CM_AN_INCH / max(width, height)))
    page = PAGES.get(values["size"]) or Page(width, height, 0, dots)
    return replace(page, type_size=min(values["type"], _largest_type(page)))


def _remembered() -> dict[str, Any]:
    values = {each.key: each.default for each in _REMEMBERED} | {"type": SLIDE.type_size}
    preferences = Preferences()
    for each in _REMEMBERED:
        with suppress(InputError):
            values[each.key] = each.check(preferences.text(f"figure/{each.key}"))
    return values


def _laid_out(figure: Figure, values: Values) -> Figure:
    return replace(figure, page=_page(values), caption=figure.caption if values["caption"] else "")


def as_last_time(figure: Figure) -> Figure:
    return _laid_out(figure, _remembered())


class Preview(Picture):
    least, preferred = (360, 260), (620, 400)

    def __init__(self) -> None:
        super().__init__("Preview of the figure")
        self.image = QImage()

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        canvas.fill(area.left(), area.top(), area.right(), area.bottom(), theme.colours.well)
        fit, gap = Qt.AspectRatioMode.KeepAspectRatio, theme.px(24)
        size = QSizeF(self.image.size()).scaled(area.width() - gap, area.height() - gap, fit)
        place = QRectF(area.topLeft(), size)
        place.moveCenter(area.center())
        smooth = Qt.TransformationMode.SmoothTransformation
        shown = self.image.scaled((size * canvas.ratio).toSize(), fit, smooth)
        canvas.painter.drawImage(QRectF(place.toRect()), shown)
        canvas.box(place, None, 0, theme.colours.border)


class FigureDialog(QDialog):
    """`save(figure)` returns whether the dialog is done with."""

    def __init__(
        self,
        parent: QWidget,
        figure: Figure,
        save: Callable[[Figure], bool],
        copy: Callable[[Figure], object],
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Export a figure")
        self._plain = figure
        self.values = _remembered() | {"title": figure.title}
        self.form, self.preview = Form(self._commit, label=76), Preview()
        self.form.setFixedWidth(theme.px(260))
        self.measures = Label("", "note", wrap=True)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Save | kinds.Cancel)
        buttons.accepted.connect(lambda: self._finish(save))
        buttons.rejected.connect(self.reject)
        self.save_button = buttons.button(kinds.Save)
        self.copy_button = Button("Copy", lambda: self._finish(lambda made: [copy(made)]))
        choices = column(Label("Export a figure", "title"), self.form, self.measures, None)
        top = row(choices, self.preview, gap=16)
        top.setStretch(1, 1)
        self.setLayout(column(top, row(self.copy_button, None, buttons), gap=12, margin=16))
        self._show()
        title = self.form.fields["title"]
        assert isinstance(title, TextField)
        title.entry.textEdited.connect(self._retitle)
        self.save_button.setFocus()

    @property
    def figure(self) -> Figure:
        return replace(_laid_out(self._plain, self.values), title=self.values["title"])

    def _show(self) -> None:
        page = self.figure.page
        self.values["type"] = page.type_size
        size = [] if self.values["size"] in PAGES else [WIDTH, HEIGHT]
        shown: list[Parameter] = [TITLE, SIZE, *size, TYPE]
        shown += [CAPTION] if self._plain.caption else []
        self.form.show_values(shown, self.values, self.values)
        self.measures.setText(
            f"{page.width:.3g} × {page.height:.3g} cm. "
            f"As a PNG, {page.pixels.width()} × {page.pixels.height()} pixels."
        )
        self._preview(self.figure)

    def _preview(self, figure: Figure) -> None:
        self.preview.image = figure.image()
        self.preview.update()

    def _retitle(self, title: str) -> None:
        self._preview(replace(self.figure, title=title))

    def focusNextPrevChild(self, forwards: bool) -> bool:
        order_tabs(self)
        return super().focusNextPrevChild(forwards)

    def _commit(self, key: str, value: Any, gesture: object) -> None:
        parameter = self.form.fields[key].parameter
        if key == "type":
            parameter = replace(TYPE, high=_largest_type(self.figure.page))
        self.values[key] = parameter.default if value is None else parameter.check(value)
        if key == "size":
            self.values["type"] = PAGES[value].type_size if value in PAGES else TYPE.default
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field shows its effect, and a second Enter saves."""
        if event.key() in ENTER:
            self.save_button.setFocus()
        else:
            super().keyPressEvent(event)

    def _finish(self, act: Callable[[Figure], object]) -> None:
        self.setFocus()  # commits what is being typed
        if not any(field.problem.text() for field in self.form.fields.values()) and act(
            self.figure
        ):
            preferences = Preferences()
            for each in _REMEMBERED:
                preferences.set(f"figure/{each.key}", str(self.values[each.key]))
            self.accept()
