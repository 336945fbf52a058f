import pytest
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QListWidget, QMenu, QMenuBar


@pytest.mark.parametrize("kind", [QMenu, QMenuBar, QListWidget])
def test_a_systems_own_font_for_menus_and_lists_gives_way(app, kind):
    QApplication.setFont(QFont("Segoe UI"), kind.__name__)
    widget = kind(app.window)
    widget.ensurePolished()
    family = widget.font().family()
    QApplication.setFont(QApplication.font())
    assert family == "Inter"
