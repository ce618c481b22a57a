"""`PathLock`: makes those who change the game at one path take turns.

The file at that path may be replaced at any time, so the lock is on another file, which is named
after the path. The system releases it if its holder dies, and never because some other handle on
the game was closed. The lock's file is deleted when it is not needed, and only by its holder. So
whoever gets the lock must check that its file is still there.
"""

import errno
import math
import os
import random
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import TypeVar

from .._base.files import os_error

if sys.platform != "win32":
    import fcntl

Result = TypeVar("Result")

# A call gives up after waiting this many seconds for another process to finish with a game's file.
PATIENCE = 15.0
# Nothing keeps a queue, so a writer that never rests would shut the others out. After writing for
# _TURN seconds it therefore rests for _REST, which is long enough for each waiter to try again.
_TURN, _REST = 0.04, 0.0005

_jitter = random.SystemRandom()  # Forked processes would all draw alike from a seeded one.


class Waiting:
    """Paces the attempts to get at a file that another process is using."""

    def __init__(self, path: Path, for_ever: bool = False) -> None:
        self._path, self._deadline = path, math.inf if for_ever else time.monotonic() + PATIENCE

    def pause(self) -> None:
        if time.monotonic() > self._deadline:
            words = f"Another process has held the game for over {PATIENCE:g} seconds"
            raise TimeoutError(errno.ETIMEDOUT, words, str(self._path))
        time.sleep(_jitter.uniform(0, _REST / 2))


class _ThisThread(threading.local):
    def __init__(self) -> None:
        self.held: set[str] = set()


_this_thread = _ThisThread()


class PathLock:
    """One thread at a time may use it."""

    def __init__(self, path: Path, keep: bool = False) -> None:
        """With `keep` its file stays until `close`, since making it costs half of a quick move."""
        real = Path(os.path.realpath(path))
        name = os.fsdecode(os.fsencode(real.name)[:200])  # so that a long name leaves room for more
        self._path, self._name = path, str(real.with_name(f".{name}.lock"))
        self._keep = keep and sys.platform != "win32"
        self._file: FileIO | None = None
        self._turn_began = self._turn_ended = 0.0

    def hold(self, call: Callable[[], Result], for_ever: bool = False) -> Result:
        """Run a call with the lock held. A thread that holds it already just goes on.

        The release calls no Python function, since Ctrl-C could strike as that began.
        """
        held = _this_thread.held
        if self._name in held:
            return call()
        self._let_others_in()
        waiting = None
        try:
            while not self._try_to_take():
                waiting = waiting or Waiting(self._path, for_ever)
                waiting.pause()
            try:
                held.add(self._name)
                return call()
            finally:
                held.discard(self._name)
                self._turn_ended = time.monotonic()
                if not self._keep:
                    with suppress(OSError):
                        os.unlink(self._name)
        finally:
            if self._file is not None and not self._file.closed:
                if sys.platform != "win32" and self._keep:
                    fcntl.flock(self._file, fcntl.LOCK_UN)
                else:
                    self._file.close()

    def close(self, tidy_up: Callable[[], None]) -> None:
        """If the lock is free, run a last call under it, and delete its file."""
        try:
            if self._name not in _this_thread.held and self._try_to_take():
                with suppress(OSError):
                    tidy_up()
                os.unlink(self._name)
        except OSError:
            pass  # An empty file that is left behind does no harm.
        finally:
            self.forget()

    def forget(self) -> None:
        """Let go of its file. A forked child must, or it would share its parent's lock."""
        if self._file is not None:
            self._file.close()

    def _let_others_in(self) -> None:
        now = time.monotonic()
        if now - self._turn_ended > _REST:
            self._turn_began = now
        elif now - self._turn_began > _TURN:
            time.sleep(_REST)
            self._turn_began = time.monotonic()

    def _try_to_take(self) -> bool:
        try:
            while True:
                if self._file is None or self._file.closed:
                    self._file = _open_or_make(self._name)
                if sys.platform == "win32":
                    return True
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if _is_named(self._file, self._name):
                    return True
                self._file.close()
        except (BlockingIOError, FileExistsError):
            return False
        except OSError as error:
            raise os_error(error.errno or errno.EIO, self._path) from error


def _is_named(file: FileIO, name: str) -> bool:
    try:
        return os.path.samestat(os.fstat(file.fileno()), os.stat(name))
    except FileNotFoundError:
        return False


def _open_or_make(name: str) -> FileIO:
    if sys.platform == "win32":  # There the file itself is the lock, and it goes with its handle.

        def temporary(name: str, flags: int) -> int:
            return os.open(name, flags | os.O_TEMPORARY)

        # For a moment while its last holder's file is being deleted, the name is forbidden.
        for _ in range(10):
            with suppress(PermissionError):
                return FileIO(name, "x", opener=temporary)
            time.sleep(0.005)
        return FileIO(name, "x", opener=temporary)
    try:
        return FileIO(name, "a")
    except PermissionError:
        with suppress(FileNotFoundError):
            return FileIO(name)  # Another user has made it.
        raise
