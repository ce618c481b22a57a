"""The header of a game's database, which is read without SQLite.

Its `user_version` is written by every commit. The lowest byte is the format's version, and the rest
is part of the last change's checksum. So four bytes tell whether a player is up to date.
"""

import weakref
from io import FileIO

from ..._base.errors import FormatError
from ..kinds import is_game_header
from .rows import Mark, damaged

VERSION = 2
_USER_VERSION = 60  # where it lies


def user_version(last: Mark) -> int:
    return last.checksum >> 9 << 8 | VERSION


def check_header(header: bytes) -> None:
    """Refuse another program's database, or a newer one of ours, before SQLite touches it."""
    if len(header) < 100:
        raise damaged("it is cut off inside its header")
    if not is_game_header(header):
        raise FormatError("it is the SQLite database of another program, and holds no game")
    if (version := header[_USER_VERSION + 3]) > VERSION:
        raise FormatError(
            f"the game's database has format version {version}, newer than the {VERSION} that "
            "this release reads; upgrade sparse-mines"
        )
    if header[18:20] != b"\1\1":  # SQLite would make files beside it even to read it.
        raise damaged("it is set to use a write-ahead log")


class Header:
    """That of a file which it keeps open."""

    def __init__(self, name: str) -> None:
        self._file = FileIO(name)
        self._closer = weakref.finalize(self, self._file.close)  # A board need not be closed.

    def close(self) -> None:
        self._closer()

    def ends_at(self, mark: Mark) -> bool:
        self._file.seek(_USER_VERSION)
        return self._file.read(4) == user_version(mark).to_bytes(4)
