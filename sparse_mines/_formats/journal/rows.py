"""The rows of a game's file, and the checksum that runs on from each to the next."""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ..._base.errors import FormatError

# The kinds of row. Files hold these numbers, so only ever add to them.
SNAPSHOT, SMALL_MOVE, MOVE, EDIT, UNDO, REDO, KEEP_PLAYING = range(7)
SNAPSHOT_NUMBER = -1

Row: TypeAlias = tuple[int, int, int, bytes]  # its number, kind, checksum and data

_PAIR = struct.Struct("<qq")


class Mark(NamedTuple):
    """A point in a game. The checksum covers all that led there, so it tells games apart too."""

    number: int
    checksum: int

    @classmethod
    def of(cls, row: Row) -> "Mark":
        return cls(row[0], row[2])

    def next_row(self, kind: int, data: bytes) -> Row:
        return self.number + 1, kind, _checksum(self.checksum, self.number + 1, kind, data), data


class Contents(NamedTuple):
    """A saved game, the mark that it stands for, and the changes after that. All are checked."""

    saved: bytes
    start: Mark
    changes: list[Row]

    @classmethod
    def of(cls, saved: bytes) -> "Contents":
        """Those of a new file."""
        return cls(saved, Mark(0, zlib.crc32(saved)), [])

    def end(self) -> Mark:
        return Mark.of(self.changes[-1]) if self.changes else self.start

    def since(self, mark: Mark) -> list[Row] | None:
        """The changes after a mark; None if it is not among these."""
        passed = mark.number - self.start.number
        if not 0 <= passed <= len(self.changes):
            return None
        known = Mark.of(self.changes[passed - 1]) if passed else self.start
        return self.changes[passed:] if known == mark else None

    def rows(self) -> list[Row]:
        return [snapshot_row(self.saved, self.start), *self.changes]


def damaged(cause: str) -> FormatError:
    return FormatError(f"the game's database is damaged: {cause}")


def snapshot_row(saved: bytes, mark: Mark) -> Row:
    data = _PAIR.pack(*mark) + saved
    return SNAPSHOT_NUMBER, SNAPSHOT, zlib.crc32(data), data


def _checksum(previous: int, number: int, kind: int, data: bytes) -> int:
    return zlib.crc32(data, zlib.crc32(_PAIR.pack(number, kind), previous))


def following(mark: Mark, rows: list[Row]) -> list[Row]:
    """Some rows, once they are known to run on from a mark."""
    previous = mark.checksum
    for expected, (number, kind, checksum, data) in enumerate(rows, mark.number + 1):
        _check_form(expected, number, kind, data)
        if checksum != _checksum(previous, number, kind, data):
            raise damaged(f"change {number} fails its checksum")
        previous = checksum
    return rows


def contents_of(rows: list[Row]) -> Contents:
    """What all the rows of a file hold."""
    _, _, checksum, data = _first(rows)
    if len(data) < _PAIR.size or checksum != zlib.crc32(data):
        raise damaged("its saved game fails its checksum")
    start = Mark(*_PAIR.unpack_from(data))
    _check_start(start.number)
    later = [row for row in rows[1:] if row[0] > start.number]
    return Contents(data[_PAIR.size :], start, following(start, later))


def contents_of_version_1(rows: list[Row]) -> Contents:
    """The same for that version, whose checksums stand alone."""
    first, _, _, saved = _first(rows)
    _check_start(first)
    mark = start = Mark(first, zlib.crc32(saved))
    changes = []
    for expected, (number, kind, checksum, data) in enumerate(rows, first):
        _check_form(expected, number, kind, data)
        if checksum != zlib.crc32(data, (8 * number + kind) & 0xFFFFFFFF):
            raise damaged(f"change {number} fails its checksum")
        if number > first:
            changes.append(mark.next_row(kind, data))
            mark = Mark.of(changes[-1])
    return Contents(saved, start, changes)


def _first(rows: Sequence[Row]) -> Row:
    if not rows or rows[0][1] != SNAPSHOT or type(rows[0][3]) is not bytes:
        raise damaged("it does not start with a saved game")
    return rows[0]


def _check_start(number: int) -> None:
    if not 0 <= number < 2**62:
        raise damaged(f"its changes are numbered from {number}")


def _check_form(expected: int, number: object, kind: object, data: object) -> None:
    if number != expected:
        raise damaged(f"change {expected} is missing")
    if type(kind) is not int or type(data) is not bytes:
        raise damaged(f"change {number} fails its checksum")
