import sys
from pathlib import Path

import platformdirs
from PySide6.QtWidgets import QFileDialog

from gui.widgets import file_dialogs


def test_a_package_first_saves_in_documents_and_then_where_it_last_did(monkeypatch, tmp_path):
    offered = []

    def choose(parent, title, start, filters, kind):
        offered.append(Path(start))
        return str(tmp_path / "Teaching" / "a.lesson"), kind

    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: tmp_path)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", choose)
    for _ in range(2):
        file_dialogs.to_save(None, "Save", "Week 1", {".lesson": "Lesson"})
    assert offered == [tmp_path / "week-1", tmp_path / "Teaching" / "week-1"]
