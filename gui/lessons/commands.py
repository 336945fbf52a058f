"""The Lessons menu."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gui.actions import Command

if TYPE_CHECKING:
    from gui.lessons.screen import LessonsScreen


def lesson_commands(screen: "Callable[[], LessonsScreen]") -> list[Command]:
    """`screen()` goes to the Lessons screen, making it first if need be."""
    return []
