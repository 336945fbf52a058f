"""Wrap the app that PyInstaller has built into the files that users download."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

import deflate

import debian
from contents import ROOT
from model import VERSION

DIST = ROOT / "dist"
APP = DIST / "banditscope"


def _name(system: str) -> Path:
    return DIST / f"banditscope-{VERSION}-{system}-{platform.machine().lower()}"


def _linux() -> list[Path]:
    archive = Path(f"{_name('linux')}.tar.gz")
    anonymous = ["--owner=0", "--group=0", "--numeric-owner", "--mode=go-w,a+rX"]
    tar = subprocess.check_output(["tar", *anonymous, "-cf", "-", "-C", DIST, APP.name])
    archive.write_bytes(deflate.gzip_compress(tar, 11))  # 5% smaller than gzip makes it
    return [archive, debian.build(APP, DIST)]


def _windows() -> list[Path]:
    return [Path(shutil.make_archive(str(_name("windows")), "zip", DIST, APP.name))]


def _macos() -> list[Path]:
    """ditto keeps the bundle's links and signature, which zipfile would lose."""
    archive = Path(f"{_name('macos')}.zip")
    bundle = DIST / "Banditscope.app"
    subprocess.run(["ditto", "-c", "-k", "--keepParent", bundle, archive], check=True)
    return [archive]


if __name__ == "__main__":
    for path in {"linux": _linux, "win32": _windows, "darwin": _macos}[sys.platform]():
        print(f"{path.relative_to(ROOT)}: {path.stat().st_size / 1e6:.0f} MB")
