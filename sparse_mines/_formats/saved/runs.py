"""Checks the part of saved moves that needs no spans: single cells, and flags."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.geometry import Points
from sparse_mines._formats.saved.container import damaged
from sparse_mines._game.delta import Delta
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
from sparse_mines._kernel.cell_set import CellSet
from sparse_mines._kernel.column import Column
from sparse_mines._kernel.points import sort_unique


def checked_run(position: Position, table: NDArray[np.int64], cells: Points) -> Delta:
    """What a run of moves would do to a position, as one move. It changes nothing.

    `table` has a record in each row, and `cells` start with theirs. All lie on the board.
    """
    kinds, sizes, flagged = table[:, KIND].data, table[:, CELLS].data, flag_counts(table).data
    rows, cols = table[:, ROW].data, table[:, COL].data
    flag, unflag, unflag_many = FLAG, UNFLAG, UNFLAG_MANY
    run, flat, end = _Run(position), cells.reshape(-1).data, 0
    for number in range(len(table)):
        kind, begin, end = kinds[number], end, end + 2 * sizes[number]
        if kind in (flag, unflag):
            run.put_flag(rows[number], cols[number], kind == flag)
        for i in range(begin, end, 2):
            if i < end - 2 * flagged[number]:
                run.reveal(flat[i], flat[i + 1])
            else:
                run.put_flag(flat[i], flat[i + 1], kind != unflag_many)
    return run.as_delta()


class _Run:
    """What the moves so far would have changed in a position."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.opened, self.opened_list = CellSet(), Column()
        # The cells that have gained or lost a flag, and a list of all that ever did.
        self.flipped, self.flipped_list = CellSet(), Column()
        self.under_floods = Column()

    def is_flagged(self, row: int, col: int) -> bool:
        return self.position.flags.has(row, col) != self.flipped.has(row, col)

    def is_taken(self, row: int, col: int) -> bool:
        """Whether the cell is pending, or was revealed on its own."""
        position = self.position
        single = self.opened.has(row, col) or position.revealed.is_single(row, col)
        return single or position.pending.has(row, col)

    def reveal(self, row: int, col: int) -> None:
        closed = self.is_taken(row, col) or self.is_flagged(row, col)
        if closed or self.position.revealed.has(row, col):
            raise damaged("a move reveals a cell that is open, flagged or pending")
        self.opened.put(row, col, True)
        _append(self.opened_list, row, col)

    def put_flag(self, row: int, col: int, present: bool) -> None:
        if self.is_taken(row, col) or self.is_flagged(row, col) == present:
            raise damaged(f"it has an impossible {'flag' if present else 'unflag'} at {row, col}")
        self.flipped.put(row, col, not self.flipped.has(row, col))
        _append(self.flipped_list, row, col)
        if self.position.revealed.flooded.has(row, col):
            _append(self.under_floods, row, col)

    def as_delta(self) -> Delta:
        # A flag under a flood must be on a mine. Asking for each alone would load a patch for each.
        if not self.position.field.contains(sort_unique(_points(self.under_floods))).all():
            raise damaged("it has a flag on a revealed cell")
        flags, unflags = Column(), Column()
        for i in range(0, self.flipped_list.size, 2):
            row, col = self.flipped_list.numbers[i], self.flipped_list.numbers[i + 1]
            if self.flipped.has(row, col):
                self.flipped.put(row, col, False)  # so that it is listed once
                _append(unflags if self.position.flags.has(row, col) else flags, row, col)
        opened = _points(self.opened_list)
        return Delta(
            "play", None, len(opened), opened, flags=_points(flags), unflags=_points(unflags)
        )


def _append(cells: Column, row: int, col: int) -> None:
    cells.append(row)
    cells.append(col)


def _points(cells: Column) -> Points:
    return cells.array[: cells.size].reshape(-1, 2)
