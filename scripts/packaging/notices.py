"""The licences of everything that ships in the app."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata, resources
from pathlib import Path

import ziafont
from packaging.requirements import Requirement

from contents import ROOT, Entry

TEXTS = Path(__file__).with_name("licences")  # those that no wheel brings
LICENCE_FILE = re.compile(r"LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)
FONTS = {"ziamath.fonts": "STIXTwoMath-Regular.ttf", "ziafont.fonts": "DejaVuSans.ttf"}


def dependencies(name: str) -> dict[str, metadata.Distribution]:
    """All that this distribution needs in order to run, directly or not."""
    found: dict[str, metadata.Distribution] = {}
    for requirement in map(Requirement, metadata.requires(name) or ()):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            distribution = metadata.distribution(requirement.name)
            found |= {distribution.name: distribution} | dependencies(requirement.name)
    return found


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _add_distribution(distribution: metadata.Distribution, folder: Path) -> None:
    """Its metadata too, which names the authors, the licence and where the source is."""
    for file in distribution.files or ():
        top, *rest = file.parts
        if top.endswith(".dist-info") and (rest == ["METADATA"] or LICENCE_FILE.search(str(file))):
            inside = Path(*rest[rest[0] == "licenses" :])
            _copy(
                Path(file.locate()), folder / f"{distribution.name}-{distribution.version}" / inside
            )


def _add_system_library(library: Path, folder: Path) -> None:
    owner = subprocess.check_output(["dpkg-query", "--search", f"*/{library.name}"], text=True)
    package = owner.partition(":")[0]
    _copy(Path("/usr/share/doc", package, "copyright"), folder / package / "copyright")


def gathered(binaries: list[Entry], folder: Path) -> list[Entry]:
    shutil.copytree(TEXTS, folder, dirs_exist_ok=True)
    _copy(ROOT / "LICENSE", folder / "Banditscope.txt")
    _copy(ROOT / "resources" / "fonts" / "LICENSE.txt", folder / "Inter.txt")
    python = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    _copy(Path(python, "LICENSE.txt"), folder / "Python.txt")
    for package, name in FONTS.items():
        names = ziafont.Font(str(resources.files(package) / name)).info.names
        text = f"{names.copyright}\n\n{names.license}\n"
        (folder / f"{names.family}.txt").write_text(text, "utf-8")
    for each in (*dependencies("banditscope").values(), metadata.distribution("pyinstaller")):
        _add_distribution(each, folder)
    for name, source, _ in binaries:
        if name == Path(source).name and source.startswith(("/lib/", "/usr/lib/")):
            _add_system_library(Path(source), folder)
    return [
        (str("licences" / path.relative_to(folder)), str(path), "DATA")
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    ]
