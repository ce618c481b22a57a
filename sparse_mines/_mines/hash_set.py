"""The hash set of mines, which answers "is this cell a mine?" for the BFS."""

from __future__ import annotations

import numpy as np

from sparse_mines._base.codes import Cell
from sparse_mines._base.geometry import Mask, Points, Rect
from sparse_mines._kernel.cell_set import CellSet
from sparse_mines._mines.field import MineField

# The set is cleared once it has this many entries (8 MB) more than the field has listed mines.
SPARE_BLOCKS = 2**18

EXPLODED = Cell.EXPLODED.value


class MineSet:
    """A set of `(row, col)` that loads itself from the field, patch by patch, as play arrives.

    Hashing every mine beforehand would cost far more than the first click, and an endless field
    has no "every". For the same reason it starts afresh when it has grown too large.
    """

    def __init__(self, field: MineField) -> None:
        self.field, self.patch_bits = field, field.patch_bits
        self.clear()

    def clear(self) -> None:
        self.loaded, self.mines = CellSet(), CellSet()

    def load(self, row: int, col: int) -> None:
        """Make sure that the set is true of this cell and its neighbours."""
        patch_row, patch_col = row >> self.patch_bits, col >> self.patch_bits
        if self.loaded.has(patch_row, patch_col):
            return
        if self.size() > SPARE_BLOCKS + self.field.stored:
            self.clear()
        side = 1 << self.patch_bits
        patch = Rect(patch_row * side, patch_col * side, side, side)
        self.mines.put_all(self.field.within(patch.grow(1)), True)
        self.loaded.put(patch_row, patch_col, True)

    def size(self) -> int:
        """How many entries it holds."""
        return self.mines.blocks + self.loaded.blocks

    def has(self, row: int, col: int) -> bool:
        self.load(row, col)
        return self.mines.has(row, col)

    def contains(self, cells: Points) -> Mask:
        """Which of the cells are mines. It suits cells that lie close together."""
        result = np.zeros(len(cells), np.bool_)
        flat, found = cells.reshape(-1).data, result.view(np.uint8).data
        for i in range(len(found)):
            found[i] = self.has(flat[2 * i], flat[2 * i + 1])
        return result

    def code(self, row: int, col: int) -> int:
        """What the cell shows once it is revealed."""
        return EXPLODED if self.has(row, col) else self.mines.count_round(row, col)
