"""Where machine code is kept between launches."""

import atexit
import hashlib
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from model.places import MODEL, cache_folder

# Every source file that can end up in machine code.
SOURCES = ("engine/*.py", "policies/*.py", "bandits/*.py", "luck.py", "maths.py")


_shared: list[Path] = []


def use(place: Path) -> None:
    """Share another process's folder, which may be a temporary one."""
    _shared.append(place)


def folder() -> Path:
    return _shared[0] if _shared else _own_folder()


@cache
def _own_folder() -> Path:
    """Named after the sources, because numba misses a change to a function in another file."""
    # Numba will not load what a copy of the app in another place, or another build, compiled.
    digest = hashlib.sha256(bytes(MODEL) + b"%d" % Path(sys.executable).stat().st_mtime)
    for pattern in SOURCES:
        for path in sorted(MODEL.glob(pattern)):
            digest.update(path.read_bytes())
    place = cache_folder() / digest.hexdigest()[:16]
    try:
        place.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=place).close()
    except OSError:
        place = Path(tempfile.mkdtemp(prefix="banditscope-"))
        atexit.register(shutil.rmtree, place, ignore_errors=True)
    return place


def name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}".replace(".", "_")


def files_of(function: Callable[..., Any]) -> list[Path]:
    """A hook's files are named by `name_of`, and those of the loop by numba."""
    in_loop = function.__module__ == "model.engine.loop"
    return list(folder().glob(f"*/*.{function.__name__ if in_loop else name_of(function)}-*"))
