"""The earlier and later versions of something that is being edited."""

from typing import Generic, TypeVar

UNDO_STEPS = 500
Version = TypeVar("Version")


class Versions(Generic[Version]):
    """The present version stays with its owner, who hands it in when it is about to be left."""

    def __init__(self) -> None:
        self.undoable: list[Version] = []
        self.redoable: list[Version] = []

    def remember(self, now: Version) -> None:
        self.undoable = [*self.undoable[-UNDO_STEPS:], now]
        self.redoable.clear()

    def travel(self, now: Version, back: bool) -> Version:
        """The version before or after, or `now` if there is none."""
        source, other = (self.undoable, self.redoable) if back else (self.redoable, self.undoable)
        if not source:
            return now
        other.append(now)
        return source.pop()
