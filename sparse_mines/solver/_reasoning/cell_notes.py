"""Holds the solver's notes on cells anywhere on a board, in flat arrays.

A cell is known by its *number*, which is its place in those arrays. Numbers are handed out 8 x 8
cells at a time, as the solver arrives, so the memory follows the frontier and no window ever cuts
a line of reasoning short. Each block remembers the blocks round it.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.geometry import Points
from sparse_mines._kernel.cell_set import CellSet

# The eight ways to a neighbour, in reading order. Way 7 - k leads back along way k.
DOWN = [-1, -1, -1, 0, 0, 1, 1, 1]
ACROSS = [-1, 0, 1, -1, 1, -1, 0, 1]


class CellNotes:
    """The arrays start as zeros. Any call may replace them with longer ones, so keep no alias."""

    def __init__(self) -> None:
        self.blocks = CellSet()
        self.state = self.need = self.ways = self.marks = np.zeros(0, np.uint8).data
        self.place = self.links = np.zeros(0, np.int32).data

    def number(self, row: int, col: int) -> int:
        return 64 * self.block(row >> 3, col >> 3) + 8 * (row & 7) + (col & 7)

    def block(self, block_row: int, block_col: int) -> int:
        block = self.blocks.entry_of(block_row, block_col)
        if 64 * block >= len(self.state):
            self.make_room(block + block // 4 + 32)  # Doubling would waste as much as it uses.
        return block

    def make_room(self, blocks: int) -> None:
        self.state, self.need = _longer(self.state, 64 * blocks), _longer(self.need, 64 * blocks)
        self.ways, self.marks = _longer(self.ways, 64 * blocks), _longer(self.marks, 64 * blocks)
        self.place, self.links = _longer(self.place, 64 * blocks), _longer(self.links, 9 * blocks)

    def row(self, cell: int) -> int:
        return 8 * self.blocks.places[2 * (cell >> 6)] + (cell >> 3 & 7)

    def col(self, cell: int) -> int:
        return 8 * self.blocks.places[2 * (cell >> 6) + 1] + (cell & 7)

    def beside(self, cell: int, way: int) -> int:
        row, col = (cell >> 3 & 7) + DOWN[way], (cell & 7) + ACROSS[way]
        if (row | col) >> 3 == 0:
            return (cell & -64) + 8 * row + col
        link = 9 * (cell >> 6) + 3 * (row >> 3) + (col >> 3) + 4
        if self.links[link] == 0:  # a link is one more than its block
            far = self.number(self.row(cell) + DOWN[way], self.col(cell) + ACROSS[way])
            self.links[link] = (far >> 6) + 1
        block = self.links[link] - 1
        return 64 * block + 8 * (row & 7) + (col & 7)

    def points(self, cells: NDArray[np.int64]) -> Points:
        result = np.empty((len(cells), 2), np.int64)
        numbers, out = cells.data, result.reshape(-1).data
        for i in range(len(numbers)):
            out[2 * i], out[2 * i + 1] = self.row(numbers[i]), self.col(numbers[i])
        return result


def _longer(old: Any, length: int) -> memoryview:
    array = np.asarray(old)
    longer = np.zeros(length, array.dtype)
    longer[: len(array)] = array
    return longer.data
