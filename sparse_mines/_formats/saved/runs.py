"""Checks and makes the part of saved moves that needs no spans: single cells, and flags."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.geometry import Points
from sparse_mines._formats.saved.container import damaged
from sparse_mines._game.history.log import (
    CELLS,
    COL,
    FLAG,
    KIND,
    ROW,
    UNFLAG,
    UNFLAG_MANY,
    flag_counts,
)
from sparse_mines._game.position import Position
from sparse_mines._kernel.column import Column
from sparse_mines._kernel.points import sort_unique


def replay_run(position: Position, table: NDArray[np.int64], cells: Points) -> None:
    """`table` has a record in each row, and `cells` start with theirs. All lie on the board."""
    revealed, flags, pending = position.revealed, position.flags, position.pending
    kinds, sizes, flagged = table[:, KIND].data, table[:, CELLS].data, flag_counts(table).data
    rows, cols = table[:, ROW].data, table[:, COL].data
    flat, end, opened = cells.reshape(-1).data, 0, 0
    flag, unflag, unflag_many = FLAG, UNFLAG, UNFLAG_MANY
    buried = Column()
    for number in range(len(table)):
        kind, begin, end = kinds[number], end, end + 2 * sizes[number]
        if kind in (flag, unflag):
            _put_flag(position, rows[number], cols[number], kind == flag, buried)
        for i in range(begin, end, 2):
            row, col = flat[i], flat[i + 1]
            if i >= end - 2 * flagged[number]:
                _put_flag(position, row, col, kind != unflag_many, buried)
            elif revealed.has(row, col) or flags.has(row, col) or pending.has(row, col):
                raise damaged("a move reveals a cell that is open, flagged or pending")
            else:
                revealed.add_packed(row, col)
                opened += 1
    revealed.count += opened
    # A flag under an opening must be on a mine. Asking for each alone would load a patch for each.
    cells = sort_unique(buried.copy().reshape(-1, 2))
    if not position.field.contains(cells).all():
        raise damaged("it has a flag on a revealed cell")


def _put_flag(position: Position, row: int, col: int, present: bool, buried: Column) -> None:
    if position.revealed.flooded.has(row, col):
        buried.append(row)
        buried.append(col)
    closed = position.revealed.is_single(row, col) or position.pending.has(row, col)
    if closed or position.flags.has(row, col) == present:
        raise damaged(f"it has an impossible {'flag' if present else 'unflag'} at {row, col}")
    position.flags.put(row, col, present)
    position.flag_count += 1 if present else -1
