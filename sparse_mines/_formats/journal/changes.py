"""Turns each change of a game into a row, and checks and makes the changes that rows hold.

A row says what a move did, not what was asked, since where a flood stops may change between
releases. It is trusted no more than a saved game is.
"""

import struct
import zlib
from collections.abc import Callable, Sequence
from itertools import chain, groupby

import numpy as np

from ..._base.errors import BoardError, FormatError
from ..._game.delta import Delta
from ..._game.game import Change, Game
from ..._game.history.log import CELLS, FIELDS, Log, record_of
from ..._game.rules.editing import Edit, edited
from ..._sets.given import as_points
from ..saved import columns, container, replay
from .database import Row, damaged

# The kinds of row. Files hold these numbers, so only ever add to them.
SNAPSHOT, SMALL_MOVE, MOVE, EDIT, UNDO, REDO, KEEP_PLAYING = range(7)

# A move with no spans and up to this many cells is stored as plain numbers. Compressing it would
# take longer than writing it.
_SMALL_MOVE_CELLS = 512
_RECORD_BYTES = 8 * FIELDS


def row(number: int, kind: int, data: bytes) -> Row:
    return Row(number, kind, _checksum(number, kind, data), data)


def _checksum(number: int, kind: int, data: bytes) -> int:
    return zlib.crc32(data, (8 * number + kind) & 0xFFFFFFFF)


def check(rows: Sequence[Row], first: int) -> None:
    """The rows must be whole, and numbered on from `first`."""
    for expected, (number, kind, checksum, data) in enumerate(rows, first):
        if number != expected:
            raise damaged(f"change {expected} is missing")
        is_typed = type(kind) is int and type(data) is bytes
        if not is_typed or checksum != _checksum(number, kind, data):
            raise damaged(f"change {number} fails its checksum")


def encode(change: Change) -> tuple[int, bytes]:
    """The kind and the data of its row."""
    if isinstance(change, Delta):
        return _encode_move(change)
    if isinstance(change, Edit):
        return EDIT, columns.pack([], change.added, change.removed)
    if isinstance(change, bool):
        return KEEP_PLAYING, bytes([change])
    return UNDO if change == "undo" else REDO, b""


def _encode_move(delta: Delta) -> tuple[int, bytes]:
    record = record_of(delta)
    if delta.pieces or delta.pending or record[CELLS] > _SMALL_MOVE_CELLS:
        return MOVE, columns.pack([Log.of([delta])])
    listed = (delta.cells,) if delta.at else (delta.cells, delta.flags, delta.unflags)
    numbers = [*record, *chain.from_iterable(chain.from_iterable(listed))]
    return SMALL_MOVE, struct.pack(f"<{len(numbers)}q", *numbers)


def apply(game: Game, rows: Sequence[Row]) -> None:
    """Make the changes in some rows, whose checksums are true."""
    try:
        for kind, alike in groupby(rows, lambda row: row[1]):
            contents = [data for _, _, _, data in alike]
            if kind == SMALL_MOVE:
                _play_small_moves(game, contents)
            else:
                for data in contents:
                    _apply_one(game, kind, data)
    except FormatError:
        raise
    except BoardError as error:
        raise damaged(str(error)) from None


def _play_small_moves(game: Game, contents: list[bytes]) -> None:
    """Checking them all at once makes opening a file about as quick as loading a saved game."""
    sizes = np.array([len(data) - _RECORD_BYTES for data in contents])
    if ((sizes < 0) | (sizes % 16 != 0)).any():
        raise damaged("a move is incomplete")
    records = b"".join([data[:_RECORD_BYTES] for data in contents])
    listed = b"".join([data[_RECORD_BYTES:] for data in contents])
    table = np.frombuffer(records, "<i8").astype(np.int64).reshape(-1, FIELDS)
    cells = np.frombuffer(listed, "<i8").astype(np.int64).reshape(-1, 2)
    if (table[:, CELLS] != sizes // 16).any():
        raise damaged("a move does not match its cells")
    moves = replay.checked_log(columns.of_plain_moves(table, cells), game.position.bounds)
    game.play_logged(replay.checked_moves(game.position, moves), moves)


def _apply_one(game: Game, kind: int, data: bytes) -> None:
    position = game.position
    if kind == MOVE:
        log = replay.checked_log(columns.Columns(*container.unpack(data)), position.bounds)
        if log.end().record != 1:
            raise damaged("a change holds several moves, or none")
        game.play(game.with_exploded(replay.checked_move(position, log)))
    elif kind == EDIT:
        edits = replay.mines_and_removed(columns.Columns(*container.unpack(data)))
        add, remove = (as_points(cells, "edit", position.bounds) for cells in edits)
        _expect_change(game, lambda: game.edit(edited(position, game.history, add, remove)))
    elif kind == KEEP_PLAYING and data in (b"\0", b"\1"):
        _expect_change(game, lambda: game.set_keep_playing(data == b"\1"))
    elif kind in (UNDO, REDO) and not data:
        _expect_change(game, game.undo if kind == UNDO else game.redo)
    else:
        raise damaged("a change is of no known kind")


def _expect_change(game: Game, make: Callable[[], object]) -> None:
    before = game.version
    make()
    if game.version == before:
        raise damaged(f"change {before + 1} changes nothing")
