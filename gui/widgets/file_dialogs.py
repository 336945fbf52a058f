"""Ask for a file's name."""

import re
import sys
from pathlib import Path

import platformdirs
from PySide6.QtWidgets import QFileDialog, QWidget

from gui.look.preferences import Preferences
from gui.widgets.dialogs import ask


def _folder() -> str:
    """The last one used. A double click starts a package in its own, which an upgrade replaces."""
    last = Preferences().text("folder")
    if last or not getattr(sys, "frozen", False):
        return last
    documents = platformdirs.user_documents_path()
    return str(documents if documents.is_dir() else Path.home())


def to_open(parent: QWidget, title: str, filters: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, _folder(), filters)
    return _remembered(Path(name)) if name else None


def several_to_open(parent: QWidget, title: str, filters: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, _folder(), filters)
    return [_remembered(Path(name)) for name in names]


def to_save(parent: QWidget, title: str, name: str, kinds: dict[str, str]) -> Path | None:
    """`kinds` gives each suffix's description. A name without one gets the chosen kind's."""
    stem = re.sub(r"[^\w.-]+", "-", name).strip("-.")[:60].lower() or "untitled"
    filters = ";;".join(f"{words} (*{suffix})" for suffix, words in kinds.items())
    start, kind = str(Path(_folder(), stem)), ""
    while True:
        start, kind = QFileDialog.getSaveFileName(parent, title, start, filters, kind)
        if not start:
            return None
        path = Path(start)
        if path.suffix.lower() in (*kinds, ".toml"):
            return _remembered(path)
        # The dialog has asked only about the name as typed. GNOME's names a kind by its words.
        chosen = [suffix for suffix, words in kinds.items() if kind.startswith(words)]
        path = path.with_name(path.name + (chosen or [*kinds])[0])
        question = f"{path.name} already exists."
        replaces = not path.exists() or ask(
            parent, title, question, "Replace it", "Choose another name", safe=True
        )
        if replaces is not False:
            return _remembered(path) if replaces else None


def to_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, _folder())
    if name:
        Preferences().set("folder", name)
    return Path(name) if name else None


def _remembered(path: Path) -> Path:
    Preferences().set("folder", str(path.parent))
    return path
