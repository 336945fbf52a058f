import os
import sys
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("BANDITSCOPE_CACHE", str(ROOT / ".numba_cache"))
os.environ["BANDITSCOPE_HOME"] = tempfile.gettempdir() + "/banditscope-tests-unused"


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test has its own settings, progress and plug-ins."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("BANDITSCOPE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=sys.platform == "win32")
def fonts_from_any_folder(monkeypatch):
    """There, Qt's offscreen platform cannot open a font under a name such as Zoë."""
    from PySide6.QtGui import QFontDatabase

    def add(path):
        return QFontDatabase.addApplicationFontFromData(Path(path).read_bytes())

    monkeypatch.setattr(QFontDatabase, "addApplicationFont", add)
