"""The app's side of the workers: starting them, asking them, and saying why one has died."""

import atexit
import multiprocessing
import os
import re
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from model import limits
from model.notation import counted
from model.simulation import FINGERPRINT, cache
from model.simulation.plain import worker
from model.simulation.plain.messages import Failed, Fault

PATIENCE = 5.0  # seconds for one round
CANCEL_SECONDS = 0.1
LAST_WORDS_SECONDS = 0.3  # for a dying worker to finish its log
IDLE_SECONDS = 120  # after which a spare worker ends, to give its memory back

_lock = threading.Lock()
_spare: list["Worker"] = []
_all: set["Worker"] = set()


@contextmanager
def _clean_start() -> Iterator[None]:
    """A new process would run the main script again, and order sets of text in its own way."""
    main, hash_seed = sys.modules["__main__"], os.environ.get("PYTHONHASHSEED")
    sys.modules["__main__"], os.environ["PYTHONHASHSEED"] = ModuleType("__main__"), "0"
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        del os.environ["PYTHONHASHSEED"]
        if hash_seed is not None:
            os.environ["PYTHONHASHSEED"] = hash_seed


class Worker:
    """It has one request at a time. Once it has died, it is of no more use."""

    def __init__(self, stays: bool = False) -> None:
        context, folder = multiprocessing.get_context("spawn"), cache.folder()
        shared = context.RawArray("q", worker.WORDS)
        self.status = np.frombuffer(shared, np.int64)
        self.kits: list[int] = []  # the keys of those that it holds, the latest last
        self.busy, self.alive, self.rested = False, True, time.monotonic()
        self._gave_up = 0.0
        self._idle = None if stays else IDLE_SECONDS
        handle, name = tempfile.mkstemp(prefix="banditscope-", suffix=".log")
        os.close(handle)
        self._log = Path(name)
        self._pipe, theirs = context.Pipe()
        arguments = theirs, shared, self._log, folder, FINGERPRINT
        self._process = context.Process(target=worker.serve, args=arguments, daemon=True)
        with _lock, _clean_start():
            self._process.start()
            _all.add(self)
        theirs.close()

    def ask(self, path: Path, task: Callable[..., Any], *arguments: Any) -> None:
        """`path` is the user's file, whose line is looked for if the worker dies."""
        self._path, self.busy = path, True
        self.status[:] = 0
        with suppress(OSError):  # if it has died, `answer` says so
            self._pipe.send((task, arguments, PATIENCE, self._idle))

    def _read_log(self) -> str:
        with suppress(OSError):
            return self._log.read_text("ascii", "replace")
        return ""

    def _end_if_stuck(self) -> None:
        """On Windows, a worker that ends itself can hang while its libraries unload."""
        if self._read_log().startswith(("Timeout", worker.OUT_OF_MEMORY)):
            self._gave_up = self._gave_up or time.monotonic()
            if time.monotonic() > self._gave_up + LAST_WORDS_SECONDS:
                self._process.kill()

    def has_answered(self, seconds: float) -> bool:
        with suppress(OSError):
            if not self._pipe.poll(seconds):
                self._end_if_stuck()
                return False
        return True

    def answer(self) -> Any:
        """Waits for it. Raises Failed if the user's code has failed in any way."""
        while not self.has_answered(LAST_WORDS_SECONDS):
            pass
        try:
            result = self._pipe.recv()
        except (EOFError, OSError):
            result = Failed(self._cause_of_death())
            self.end()
        self.busy, self.rested = False, time.monotonic()
        if isinstance(result, Failed):
            raise result
        return result

    def _cause_of_death(self) -> Fault:
        self._process.join(1)
        log, status = self._read_log(), self._process.exitcode or 0
        if waited := re.match(r"Timeout \((\d+):(\d+):([\d.]+)\)", log):
            seconds = counted(60 * int(waited[2]) + float(waited[3]), "second")
            what = f"was still running after {seconds}. Look for a loop that never ends"
        elif log.startswith(worker.OUT_OF_MEMORY):
            most = f"{limits.MEMORY_BYTES / 1e9:.0f} GB"
            what = f"took more than {most} of memory. Look for a list that never stops growing"
        elif log or status < 0:
            what = f"crashed Python{f' ({signal.strsignal(-status)})' if status < 0 else ''}"
        else:
            what = f"ended Python, with status {status}"
        name = str(self._path).encode("ascii", "backslashreplace").decode()
        line = re.search(rf'File "{re.escape(name)}", line (\d+)', log)
        t, run = self.status[[worker.ROUND, worker.RUN]].tolist()
        return Fault(what, self._path, int(line[1]) if line else None, t, run)

    def end(self) -> None:
        with _lock:
            if not self.alive:
                return
            self.alive = False
            _all.discard(self)
        self._process.kill()
        self._process.join()
        with suppress(OSError):
            self._log.unlink()
        if not self.busy:  # or else whoever waits for it is still reading
            self._pipe.close()

    @property
    def is_fit(self) -> bool:
        fresh = self._idle is None or time.monotonic() < self.rested + 0.9 * self._idle
        return self.alive and fresh and self._process.is_alive()


@contextmanager
def borrowed() -> Iterator[Worker]:
    """A worker for one caller alone. If it is left at work and does not soon stop, it is ended."""
    while True:
        with _lock:
            found = _spare.pop() if _spare else None
        if found is None or found.is_fit:
            break
        found.end()
    found = found or Worker()
    try:
        yield found
    finally:
        if found.busy:
            found.status[worker.STOP] = 1
            if found.has_answered(CANCEL_SECONDS):
                with suppress(Failed):
                    found.answer()
        if found.busy:
            found.end()
        elif found.alive:
            _spare.append(found)


def call(path: Path, task: Callable[..., Any], *arguments: Any) -> Any:
    with borrowed() as each:
        each.ask(path, task, *arguments)
        return each.answer()


@atexit.register
def end_all() -> None:
    for each in list(_all):
        each.end()
