"""Tells from its first bytes whether a file holds a game, and of which kind."""

from pathlib import Path
from typing import Any

from .._base.errors import BoardError
from .._base.files import as_path, start_of
from .saved.container import MAGIC, is_header_but_for_magic

SQLITE_MAGIC = b"SQLite format 3\0"
APPLICATION_ID = b"MINE"  # in the header of a database, says that a game lives in it
SCHEMA = (
    "CREATE TABLE changes (number INTEGER PRIMARY KEY, kind INTEGER NOT NULL, "
    "checksum INTEGER NOT NULL, data BLOB NOT NULL)"
)
_SCHEMA_ROW = b"tablechangeschanges"  # how SQLite lists that table, on the first page
_ID_PLACE = slice(68, 72)


def as_game_path(path: Any) -> Path:
    if isinstance(path, bytes) and path.startswith(MAGIC):
        raise BoardError("path holds a saved game, not its name; Board.from_bytes takes that")
    return as_path(path)


def is_game_header(start: bytes) -> bool:
    return start.startswith(SQLITE_MAGIC) and start[_ID_PLACE] == APPLICATION_ID


def is_game_file(path: Path) -> bool:
    """Whether a game lives in it, as after `Board.open`."""
    return is_game_header(start_of(path))


def is_saved_game(path: Path) -> bool:
    """Whether it holds a game of either kind, even one that is cut off or has a damaged header."""
    start = start_of(path)
    if start.startswith(SQLITE_MAGIC) and len(start) < _ID_PLACE.stop:
        return True
    if is_game_header(start) or (_SCHEMA_ROW in start and SCHEMA.encode() in start):
        return True
    return bool(start) and (MAGIC.startswith(start[: len(MAGIC)]) or is_header_but_for_magic(start))
