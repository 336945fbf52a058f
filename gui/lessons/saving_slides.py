"""The window's way to `banditscope slides`."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gui.lessons.commands import shows_corrections
from gui.stage.deck import clicks_of, writing
from gui.widgets import file_dialogs
from gui.widgets.dialogs import tell
from gui.widgets.saving import save_files
from gui.widgets.waiting import step_through, wait_for
from model.errors import Cancelled, InputError
from model.lessons.lesson import Lesson, Route


def save_slides(parent: QWidget, title: str, lessons: Sequence[Lesson], route: Route) -> str:
    """Returns what to tell the user, if the file was written."""
    path = file_dialogs.to_save(parent, "Save as slides", title, {".pdf": "PDF slides"})
    if path is None:
        return ""
    try:
        work = partial(clicks_of, lessons, route, shows_corrections())
        pages = wait_for(parent, "Playing the runs…", work)
        steps = writing(pages, title, lambda shown, fault: None)
        save_files(parent, {path: step_through(parent, "Drawing the slides…", steps)})
    except Cancelled:
        return ""
    except InputError as error:
        tell(parent, "Cannot save the slides", str(error))
        return ""
    return f"Saved {len(pages):,} slides as {path.name}."
