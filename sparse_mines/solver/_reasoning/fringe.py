"""Finds free cells to open, without going through a hidden area that may be vast.

Such an area borders on a mine, a flag or another hidden cell, or else it is all of the limit and
holds its corners. So the *fringe*, the free cells in those places, has a cell of every area.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.geometry import Points
from sparse_mines._kernel.column import Column
from sparse_mines.solver._reasoning.knowledge import Knowledge

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

if not cython.compiled:
    from sparse_mines._kernel.stand_in import heed_interrupts
    from sparse_mines.solver._reasoning.knowledge import DOUBT, FREE, ON_FRINGE


class Fringe:
    def __init__(self, known: Knowledge, flags: Points) -> None:
        self.known, self.found = known, Column()
        self.mines_done = self.stranded_done = 0
        limit = known.opener.limit
        for row in (limit.top, limit.bottom - 1):
            for col in (limit.left, limit.right - 1):
                self.add(known.number(row, col))
        self.flagged = [known.number(row, col) for row, col in flags.tolist()]
        for cell in self.flagged:
            self.add_round(cell)

    def cells(self) -> NDArray[np.int64]:
        """The cells of the fringe that may be opened, brought up to date."""
        known = self.known
        self.mines_done = self.add_round_each(known.mines, self.mines_done)
        self.stranded_done = self.add_round_each(known.stranded, self.stranded_done)
        for clue in known.live_clues().tolist():
            for way in range(8):
                if known.ways[clue] >> way & 1:
                    self.add_round(known.beside(clue, way))
        kept = 0
        for i in range(self.found.size):
            self.found.numbers[kept] = self.found.numbers[i]
            kept += self.is_free(self.found.numbers[i])
        self.found.size = kept
        return self.found.copy()

    def all_undecided(self, doubts: list[int]) -> list[int]:
        """The cells in doubt, and then every free one. The caller knows that they are few."""
        cells = list(dict.fromkeys(doubts + self.cells().tolist() + self.flagged))
        cells = [cell for cell in cells if self.is_undecided(cell)]
        for cell in cells:  # It grows while it is read.
            for near in self.known.may_be_digits_round(cell):
                if self.is_free(near) and near not in cells:
                    cells.append(near)
        return cells

    def add_round_each(self, cells: Column, first: int) -> int:
        for i in range(first, cells.size):
            heed_interrupts()
            self.add_round(cells.numbers[i])
        return cells.size

    def add_round(self, cell: int) -> None:
        for way in range(8):
            self.add(self.known.beside(cell, way))

    def add(self, cell: int) -> None:
        if not self.known.marks[cell] & ON_FRINGE and self.is_free(cell) and self.may_open(cell):
            self.known.enlist(cell, self.found, ON_FRINGE)

    def is_free(self, cell: int) -> bool:
        return self.known.state[cell] == FREE and not self.known.is_clear(cell)

    def may_open(self, cell: int) -> bool:
        return self.known.opener.may_open(self.known.row(cell), self.known.col(cell))

    def is_undecided(self, cell: int) -> bool:
        return self.known.state[cell] == DOUBT or self.is_free(cell)

    def undecided_round(self, cell: int) -> int:
        count = 0
        for way in range(8):
            count += self.is_undecided(self.known.beside(cell, way))
        return count
