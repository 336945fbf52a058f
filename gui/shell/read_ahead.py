"""Read what the Lessons screen needs before its first click, which would otherwise wait for it.

This runs on the window's thread, a slice between events: two threads that import pyqtgraph at once
can each meet the other's half-made modules, and fail.
"""

from collections.abc import Iterator
from importlib import import_module

from PySide6.QtCore import QObject

from gui.widgets.slices import Slices

MODULES = (
    "model.lessons.exercises",
    "model.lessons.lesson_file",
    "model.lessons.catalogue",
    "gui.stage.stage",
    "gui.lessons.screen",
)


def _slices() -> Iterator[object]:
    yield from map(import_module, MODULES)
    from model.lessons import catalogue, routes

    yield from map(catalogue.listing, routes.whole_route().lessons)


def read_ahead(window: QObject) -> None:
    Slices(window, pause_ms=15).start(_slices())
