"""What PyInstaller collects but the app never uses."""

import shutil
import subprocess
from fnmatch import fnmatch
from pathlib import Path, PurePath

from PyInstaller.depend.bindepend import get_imports

from contents import Entry

MODULES = [
    # The app never goes online, and hashlib has its own SHA-256.
    *("ssl", "_ssl", "_hashlib", "PySide6.QtNetwork"),
    # Development tools, which libraries import if they happen to be installed.
    *("pytest", "_pytest", "hypothesis", "mypy", "setuptools", "pygments", "rich"),
    *("tkinter", "curses", "readline", "sqlite3", "charset_normalizer", "pyqtgraph.examples"),
    *("numpy.f2py", "pydoc_data"),
    # Pillow only writes GIFs, and checks a lesson's PNGs and JPEGs.
    *("PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk"),
    # Numba's thread pools: runs are shared among the app's own threads.
    *("numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool"),
]

FILES = [
    "*/translations/*",
    "pyqtgraph/icons/peegee/*",
    *(f"*/plugins/{kind}/*" for kind in ("generic", "tls", "networkinformation")),
    # Nothing is drawn with OpenGL.
    *(f"*/plugins/{kind}*/*" for kind in ("egldevice", "xcbgl", "wayland-graphics")),
    "*/opengl32sw.dll",
    *(f"*/platforms/*q{name}*" for name in ("eglfs", "linuxfb", "minimal", "vkkhr", "vnc")),
    *(f"*/imageformats/*q{name}*" for name in ("pdf", "tga", "tiff", "wbmp", "webp")),
    "*/plugins/*virtualkeyboard*",
    "*/platformthemes/*gtk3*",  # the desktop's own file dialogs come through the portal
]

# Any other system library is the user's own, and must match their drivers, fonts and desktop.
SYSTEM_LIBRARIES_KEPT = [
    *(f"libxcb-{name}.*" for name in ("cursor", "icccm", "image", "keysyms", "render-util")),
    *("libxcb-util.*", "libxcb-xkb.*", "libxkbcommon*"),
    *("libbz2.*", "libffi.*", "liblzma.*", "libmpdec.*"),
]

# Not all: stripping breaks a library that has been patched to find its wheel's other libraries.
PYTHON = ("libpython3*", "*/lib-dynload/*")
STRIPPED = [
    *(*PYTHON, "*__mypyc.*"),
    *(f"{name}/*" for name in ("chardet", "llvmlite", "numpy/random", "python_calamine")),
]


def _name(entry: Entry) -> str:
    return PurePath(entry[0]).name


def _unused(entry: Entry) -> bool:
    return any(fnmatch(PurePath(entry[0]).as_posix(), pattern) for pattern in FILES)


def _needed_by(roots: list[Entry], binaries: list[Entry]) -> set[str]:
    """The names of these binaries, and of all that they load in turn."""
    sources = {_name(entry): entry[1] for entry in binaries if entry[2] != "SYMLINK"}
    needed: set[str] = set()
    waiting = {_name(entry) for entry in roots}
    while waiting:
        needed |= waiting
        imports = (get_imports(sources[name]) for name in waiting & sources.keys())
        waiting = {PurePath(name).name for found in imports for name, _ in found} - needed
    return needed


def trimmed(binaries: list[Entry], datas: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Without FILES, and without the Qt libraries that only those needed."""
    binaries = [entry for entry in binaries if not _unused(entry)]
    qt = {_name(entry) for entry in binaries if _name(entry).startswith(("libQt6", "Qt6"))}
    users = [e for e in binaries if "PySide6" in e[0] and _name(e) not in qt]
    spare = qt - _needed_by(users, binaries)
    return (
        [entry for entry in binaries if _name(entry) not in spare],
        [entry for entry in datas if _name(entry) not in spare and not _unused(entry)],
    )


def stripped(binaries: list[Entry], folder: Path) -> list[Entry]:
    """With copies that have no symbols, in `folder`, in place of those in STRIPPED."""
    result = []
    for name, source, kind in binaries:
        if kind != "SYMLINK" and any(fnmatch(name, pattern) for pattern in STRIPPED):
            copy = folder / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            subprocess.run(["strip", "--strip-unneeded", "-o", copy, source], check=True)
            if shutil.which("patchelf") and any(fnmatch(name, pattern) for pattern in PYTHON):
                # Some builds of Python look for libraries in the folder that they were made for.
                subprocess.run(["patchelf", "--remove-rpath", copy], check=True)
            source = str(copy)
        result.append((name, source, kind))
    return result
