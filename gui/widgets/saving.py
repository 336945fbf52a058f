"""Writing files off the window's thread, since a stick or a network drive can take seconds."""

import os
from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from threading import Lock

from PySide6.QtWidgets import QWidget

from gui.widgets.waiting import Report, wait_for
from model.files.disk import write_together
from model.files.text_file import TextFile

# A save that was cancelled at its very end must not land on top of the next one.
_writing: defaultdict[str, Lock] = defaultdict(Lock)


def save_files(parent: QWidget, contents: Mapping[Path, bytes]) -> None:
    """Raises InputError, or Cancelled, after which the files stay as they were."""

    def write(report: Report) -> None:
        with _writing[os.path.realpath(first)]:
            write_together(contents, partial(report, 1))

    first = next(iter(contents))
    wait_for(parent, f"Saving {first.name if len(contents) == 1 else 'the files'}…", write)


def save_text(parent: QWidget, path: Path, text: str) -> TextFile:
    save_files(parent, {path: text.encode(errors="replace")})
    return TextFile.just_written(path, text)
