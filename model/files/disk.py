"""Bounded reading, and writing that never leaves half a file."""

import os
import shutil
import sys
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from model.errors import InputError

SHARING_VIOLATION = 32


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            data = b"" if too_large else file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', error)}.") from None
    if too_large or len(data) > limit:
        raise InputError(f"is larger than the limit of {limit / 1e6:g} MB.")
    return data


def stamp(path: Path) -> tuple[int, ...] | None:
    """Changes whenever the file is written. None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def is_read_only(path: Path) -> bool:
    """Swapping a draft in would succeed all the same, since only the folder's rights count."""
    return os.path.isfile(path) and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def _refuse_if_held(path: Path) -> None:
    """Windows replaces no file that Excel or a PDF reader has open, and says only “denied”."""
    if sys.platform == "win32":
        try:
            path.rename(path)
        except OSError as error:
            if error.winerror == SHARING_VIOLATION:
                reason = "is open in another program. Close it there, and try again."
                raise InputError(reason, str(path)) from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft to write, which takes the place of `path` only once it is whole and on disk."""
    if is_read_only(path):
        raise InputError("is read-only. Choose another name.", str(path))
    target = Path(os.path.realpath(path))
    _refuse_if_held(target)
    draft = target.with_name(f".{uuid.uuid4().hex[:12]}{path.suffix}")
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            yield path  # a device or a pipe
            return
        try:
            draft.touch(exist_ok=False)
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            if draft.exists():
                draft.unlink()
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}.", str(path)) from None


def check_writable(path: Path) -> None:
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError("cannot be written. Name a file in a folder that exists.", str(path))
    _refuse_if_held(path)


def write_together(
    contents: Mapping[Path, bytes], last_chance: Callable[[], None] = lambda: None
) -> None:
    """No file is replaced until all are on the disk, nor if `last_chance` then raises."""
    with ExitStack() as drafts:
        for path, data in contents.items():
            with drafts.enter_context(replacing(path)).open("wb") as file:
                file.write(data)
                file.flush()
                if Path(file.name) != path:  # a device or a pipe has no draft
                    os.fsync(file.fileno())
        last_chance()


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    write_bytes(path, text.encode(encoding, "replace"))


def csv_bytes(text: str) -> bytes:
    """Excel takes a CSV file for UTF-8 only if it starts with a byte-order mark."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", "replace")
