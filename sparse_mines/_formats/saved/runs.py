"""Checks and makes the part of saved moves that needs no spans: single cells, and single flags."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.geometry import Points
from sparse_mines._formats.saved.container import damaged
from sparse_mines._game.log import FLAG, UNFLAG
from sparse_mines._game.position import Position


def replay_run(position: Position, table: NDArray[np.int64], cells: Points) -> None:
    """`table` has a `Record` in each row, and `cells` are theirs. All lie on the board."""
    revealed, flags, pending = position.revealed, position.flags, position.pending
    record, flat, cell, flagged = table.data, cells.reshape(-1).data, 0, 0
    flag, unflag = FLAG, UNFLAG
    for number in range(len(table)):
        kind, row, col = record[number, 0], record[number, 1], record[number, 2]
        if kind in (flag, unflag):
            lifted = kind == unflag
            if flags.has(row, col) != lifted or revealed.has(row, col) or pending.has(row, col):
                raise damaged(f"it has an impossible {'un' * lifted}flag at {row, col}")
            flags.put(row, col, not lifted)
            flagged += -1 if lifted else 1
        for _ in range(record[number, 6]):
            row, col, cell = flat[cell], flat[cell + 1], cell + 2
            if revealed.has(row, col) or flags.has(row, col) or pending.has(row, col):
                raise damaged("a move reveals a cell that is open, flagged or pending")
            revealed.add_packed(row, col)
    revealed.count += len(cells)
    position.flag_count += flagged
