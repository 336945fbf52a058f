"""A text file as it was when we last read or wrote it, to tell when someone else has since."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from model.errors import InputError
from model.files import disk
from model.files.toml_text import read_text


@dataclass(frozen=True, eq=False)
class TextFile:
    path: Path
    text: str = field(repr=False)
    stamp: tuple[int, ...] | None  # None makes whatever is on disk count as a change

    @classmethod
    def read(cls, path: Path, most_bytes: int) -> Self:
        stamp = disk.stamp(path)  # first, so that a write in between shows as a change
        return cls(path.resolve(), read_text(path, most_bytes), stamp)

    @classmethod
    def just_written(cls, path: Path, text: str) -> Self:
        return cls(path.resolve(), text, disk.stamp(path))

    def has_changed(self) -> bool:
        """A file that has gone, or was only touched, holds nothing that saving would lose."""
        if disk.stamp(self.path) in (self.stamp, None):
            return False
        try:
            return self.stamp is None or read_text(self.path, 4 * len(self.text) + 4) != self.text
        except InputError:
            return True
