"""Turns each change of a game into a row, and checks and makes the changes that rows hold.

A row says what a move did, not what was asked, since where a flood stops may change between
releases. It is trusted no more than a saved game is.
"""

import struct
from collections.abc import Iterator
from itertools import chain, groupby
from operator import itemgetter

import numpy as np

from ..._base.errors import BoardError, FormatError
from ..._game.changes import (
    Change,
    Edited,
    KeepPlayingSet,
    Played,
    PlayedMany,
    Travelled,
    with_exploded,
)
from ..._game.delta import Delta
from ..._game.game import Game
from ..._game.history.log import CELLS, FIELDS, Log, record_of
from ..._game.position import Position
from ..._game.rules.editing import edited
from ..._sets.given import as_points
from ..saved import columns, container
from ..saved import replay as checks
from .rows import EDIT, KEEP_PLAYING, MOVE, REDO, SMALL_MOVE, UNDO, Mark, Row, damaged

# A move with no spans and up to this many cells is stored as plain numbers. Compressing it would
# take longer than writing it.
_SMALL_MOVE_CELLS = 512
_RECORD_BYTES = 8 * FIELDS


def encode(change: Change) -> tuple[int, bytes]:
    """The kind and the data of its row."""
    if isinstance(change, Played):
        return _encode_move(change.delta)
    if isinstance(change, Travelled):
        return REDO if change.forward else UNDO, b""
    if isinstance(change, Edited):
        return EDIT, columns.pack([], change.edit.added, change.edit.removed)
    if isinstance(change, KeepPlayingSet):
        return KEEP_PLAYING, bytes([change.keep_playing])
    raise TypeError(f"{type(change).__name__} comes only from a file, and has no row")


def _encode_move(delta: Delta) -> tuple[int, bytes]:
    record = record_of(delta)
    if delta.pieces or delta.pending or record[CELLS] > _SMALL_MOVE_CELLS:
        return MOVE, columns.pack([Log.of([delta])])
    listed = (delta.cells,) if delta.at else (delta.cells, delta.flags, delta.unflags)
    numbers = [*record, *chain.from_iterable(chain.from_iterable(listed))]
    return SMALL_MOVE, struct.pack(f"<{len(numbers)}q", *numbers)


def replay(game: Game, rows: list[Row]) -> None:
    """Make the changes in some rows, whose checksums are true."""
    try:
        for change, last_row in _changes_in(game, rows):
            game.commit(change, Mark.of(last_row))
    except FormatError:
        raise
    except BoardError as error:
        raise damaged(str(error)) from None


def _changes_in(game: Game, rows: list[Row]) -> Iterator[tuple[Change, Row]]:
    """Each is checked against the game as it then stands, so it must be made before the next."""
    for kind, alike in groupby(rows, itemgetter(1)):
        run = list(alike)
        if kind == SMALL_MOVE:
            yield _small_moves(game.position, [data for _, _, _, data in run]), run[-1]
            continue
        for row in run:
            change = _decoded(game, kind, row[3])
            if change is None:
                raise damaged(f"change {row[0]} changes nothing")
            yield change, row


def _small_moves(position: Position, contents: list[bytes]) -> PlayedMany:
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
    moves = checks.checked_log(columns.of_plain_moves(table, cells), position.bounds)
    return PlayedMany(checks.checked_moves(position, moves), moves)


def _decoded(game: Game, kind: int, data: bytes) -> Change | None:
    """The change in one row; None if it would change nothing."""
    position = game.position
    if kind == MOVE:
        log = checks.checked_log(columns.Columns(*container.unpack(data)), position.bounds)
        if log.end().record != 1:
            raise damaged("a change holds several moves, or none")
        return Played(with_exploded(checks.checked_move(position, log), position))
    if kind == EDIT:
        edits = checks.mines_and_removed(columns.Columns(*container.unpack(data)))
        add, remove = (as_points(cells, "edit", position.bounds) for cells in edits)
        edit = edited(position, game.history, add, remove)
        return edit and Edited(edit)
    if kind == KEEP_PLAYING and data in (b"\0", b"\1"):
        keep_playing = data == b"\1"
        return KeepPlayingSet(keep_playing) if keep_playing != position.keep_playing else None
    if kind in (UNDO, REDO) and not data:
        travel = Travelled(forward=kind == REDO)
        return travel if travel.is_possible(game) else None
    raise damaged("a change is of no known kind")
