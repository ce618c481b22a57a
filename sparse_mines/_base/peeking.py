"""Looks into a file without harming a database that this process has open.

SQLite holds POSIX locks, and a process loses all its locks on a file when it closes any handle on
it. So while a connection has *claimed* a file, we never open it, and answer from memory instead.
"""

import os
import threading
from pathlib import Path
from typing import BinaryIO
from weakref import WeakValueDictionary

SQLITE_MAGIC = b"SQLite format 3\0"
_START_BYTES = 128

_claims: "WeakValueDictionary[tuple[int, int], Claim]" = WeakValueDictionary()
_lock = threading.RLock()  # No file is claimed between the check for a claim and the closing.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class Claim:
    """It lasts for as long as anyone refers to it."""

    def __init__(self, start: bytes) -> None:
        self.start = start


def claim(path: Path) -> Claim:
    with _lock:
        return _claims.setdefault(identity_of(path), Claim(start_of(path)))


def start_of(path: Path) -> bytes:
    """The first bytes of a file, or none if there is no ordinary file."""
    if not path.is_file():  # peeking into a pipe would eat its start
        return b""
    with _lock:
        if claimed := _claims.get(identity_of(path)):
            return claimed.start
        with open(path, "rb") as file:
            return file.read(_START_BYTES)


def open_unless_database(path: Path) -> BinaryIO | None:
    """A file to read, or None if only SQLite may open it. It cannot turn into one while open."""
    if not path.is_file():
        return open(path, "rb")
    with _lock:
        if identity_of(path) in _claims:
            return None
        file = open(path, "rb")  # noqa: SIM115
        if not file.peek().startswith(SQLITE_MAGIC):
            return file
        file.close()
        return None


def identity_of(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino
