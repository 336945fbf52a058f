"""Where machine code is kept between launches."""

import atexit
import hashlib
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from model.engine.hooks import Hook
from model.paths import MODEL, cache_folder
from model.simulation import FINGERPRINT, SOURCES

Code = Hook | Callable[..., Any]  # a hook, or an entry point such as the loop

COMPILER = (
    *(f"model.engine.{name}" for name in ("block", "compiled", "hooks", "lanes")),
    *(f"model.simulation.{name}" for name in ("compiler", "numba_internals", "numba_lanes")),
)

_shared: list[Path] = []


def use(place: Path) -> None:
    """Share another process's folder, which may be a temporary one."""
    _shared.append(place)


def folder() -> Path:
    return _shared[0] if _shared else _own_folder()


def _numba_date() -> float:
    """It stands for the version, which only the slow import of numba would tell."""
    spec = find_spec("numba")
    return (
        Path(spec.origin).stat().st_mtime
        if spec and spec.origin and not getattr(sys, "frozen", False)
        else 0
    )


@cache
def _own_folder() -> Path:
    """One for each build of the compiler and each processor."""
    from llvmlite import __version__, binding  # here, to keep it out of the first paint

    # Numba will not load what was compiled in another place, by another build or for another CPU.
    processor = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    program = Path(sys.executable)
    if getattr(sys, "frozen", False):  # on Windows, the window and the command line are two
        program = program.with_stem(program.stem.removesuffix("-cli"))
    date = program.stat().st_mtime if program.exists() else 0
    build = MODEL, date, __version__, _numba_date()
    digest = hashlib.sha256(repr((build, processor, *map(SOURCES.get, COMPILER))).encode())
    place = cache_folder() / digest.hexdigest()[:16]
    try:
        place.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=place).close()
    except OSError:
        place = Path(tempfile.mkdtemp(prefix="banditscope-"))
        atexit.register(shutil.rmtree, place, ignore_errors=True)
    return place


@cache
def _imported_by(module: str) -> frozenset[str]:
    """The module, and all of SOURCES that it imports at its top, directly or through others."""
    found = {module}
    for package, names in re.findall(
        r"(?m)^from (model\S*) import (\([^)]*|.*)", SOURCES[module].decode()
    ):
        candidates = {package, *(f"{package}.{name}" for name in re.findall(r"\w+", names))}
        found.update(*map(_imported_by, candidates & SOURCES.keys()))
    return frozenset(found)


@cache
def _digest_of(module: str) -> str:
    """A plug-in may import anything."""
    if module not in SOURCES:
        return FINGERPRINT
    sources = (SOURCES[name] for name in sorted(_imported_by(module)))
    return hashlib.sha256(b"".join(sources)).hexdigest()


def name_of(code: Code) -> str:
    """It changes with the sources, because numba misses a change to a function in another file.

    A plug-in's also changes with the values of its constants, since machine code freezes them.
    """
    functions = [*filter(None, (code.rule, code.function))] if isinstance(code, Hook) else [code]
    facts = [
        (each.__module__, _digest_of(each.__module__), each.__globals__.get("__constants__"))
        for each in functions
    ]
    digest = hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
    return "_".join([*(each.__name__ for each in functions), digest])


def files_of(code: Code) -> list[Path]:
    return sorted(folder().glob(f"*/*.{name_of(code)}-*.nb?"))


def _checksum(function: Code) -> bytes:
    return hashlib.sha256(b"".join(path.read_bytes() for path in files_of(function))).digest()


def _seal_of(function: Code) -> Path:
    return folder() / f"{name_of(function)}.sha256"


def is_whole(function: Code) -> bool:
    """Numba checks nothing, and a damaged file would crash LLVM at every launch."""
    with suppress(OSError):
        return _seal_of(function).read_bytes() == _checksum(function)
    return False


def seal(function: Code) -> None:
    """Call once numba has written the function's files."""
    with suppress(OSError):
        if files_of(function):
            _seal_of(function).write_bytes(_checksum(function))


def discard(function: Code) -> bool:
    """Returns whether its files are gone."""
    for path in files_of(function):
        with suppress(OSError):
            path.unlink()
    return not files_of(function)
