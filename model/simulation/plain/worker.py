"""A worker process: it does what it is asked, and ends itself if a user's code never returns."""

import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NoReturn

from model import limits
from model.simulation import FINGERPRINT, cache
from model.simulation.plain.messages import Failed, Fault

# The words that a worker shares with the app. Those before ROUND are the loop's control array.
ROUND, RUN, LEARNT, STOP, WORDS = range(16, 21)
OUT_OF_MEMORY = "Out of memory"


def _bytes_in_use() -> int:
    """Not the peak, which on Linux a new process inherits from the app."""
    import psutil  # here, since the app imports this module too

    return int(psutil.Process().memory_info().rss)


def _leave(log: Path) -> NoReturn:
    """When nobody will read the log. It waits for no thread that the user's code has started."""
    with suppress(OSError):
        log.unlink()
    os._exit(0)


class Watchdog:
    """`faulthandler` keeps the time, since it works even while Python's lock is never let go.

    It writes where the code was into the log, as it does after a crash, and ends the process.
    """

    def __init__(self) -> None:
        self.status: Any = memoryview(bytes(8 * WORDS)).cast("q")
        self.patience = self._seconds = 0.0
        self._log = self._baseline = 0
        self._lock = threading.Lock()

    def start(self, status: Any, log: Path) -> None:
        self.status = memoryview(status).cast("B").cast("q")
        self._log, self._baseline = os.open(log, os.O_WRONLY | os.O_APPEND), _bytes_in_use()
        faulthandler.enable(self._log)
        threading.Thread(target=self._watch, args=(log,), daemon=True).start()

    @contextmanager
    def timing(self, factor: float = 1) -> Iterator[None]:
        """Around the user's code, which must get on to another round within the time allowed."""
        with self._lock:
            self._seconds = factor * self.patience
            self._wind()
        try:
            yield
        finally:
            with self._lock:
                self._seconds = 0
                faulthandler.cancel_dump_traceback_later()

    def _wind(self) -> None:
        faulthandler.dump_traceback_later(self._seconds, file=self._log, exit=True)

    def _watch(self, log: Path) -> None:
        parent, seen = multiprocessing.parent_process(), None
        while parent and parent.is_alive():
            time.sleep(0.1)
            place = self.status[ROUND], self.status[RUN]
            with self._lock:
                if self._seconds and _bytes_in_use() > self._baseline + limits.MEMORY_BYTES:
                    os.write(self._log, f"{OUT_OF_MEMORY}\n".encode())
                    faulthandler.dump_traceback(self._log)
                    os._exit(1)
                if self._seconds and place != seen:
                    self._wind()
            seen = place
        _leave(log)


watchdog = Watchdog()


def serve(pipe: Connection, status: Any, log: Path, folder: Path, fingerprint: str) -> None:
    """Answers each request with a result or a Failed, until none comes for as long as it says."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):  # nothing of the user's may end up in a command's output
        os.dup2(nowhere, stream)
    sys.dont_write_bytecode = True  # an edit within the same second would meet stale bytecode
    cache.use(folder)
    watchdog.start(status, log)
    idle = None
    with suppress(EOFError, OSError):
        while pipe.poll(idle):
            task, arguments, watchdog.patience, idle = pipe.recv()
            try:
                if fingerprint != FINGERPRINT:
                    raise Failed(Fault("cannot run until the app, which has changed, is restarted"))
                pipe.send(task(*arguments))
            except Failed as failure:
                pipe.send(failure)
            except Exception as error:
                pipe.send(Failed(Fault(f"could not be run: {error!r}")))
    _leave(log)
