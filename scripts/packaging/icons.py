"""The app's icon in the formats of each system, all drawn from the one SVG."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from contents import ROOT

SVG = ROOT / "resources" / "icons" / "banditscope.svg"


def write(path: Path, size: int = 1024) -> Path:
    """A .png, .ico or .icns file. Pillow adds the smaller sizes that the last two hold."""
    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.frombytes("RGBA", (size, size), bytes(image.constBits())).save(path)
    return path
