"""`Tiles`: what each cell would show if it were opened, worked out a square at a time.

The solver opens nearly every cell that it comes near. Counting the mines of a whole tile at once
is then far cheaper than asking the hash set about nine cells for each.
"""

from __future__ import annotations

import numpy as np

from sparse_mines._base.geometry import Rect
from sparse_mines._kernel.cell_set import CellSet
from sparse_mines._kernel.counts import paint
from sparse_mines._mines.field import MineField

# A tile is 2**SIDE_BITS cells on a side.
SIDE_BITS = 6
SIDE = 1 << SIDE_BITS

# Once this many tiles are held (16 MB), they are all dropped. Play has long left most of them.
MOST_TILES = 4096


class Tiles:
    def __init__(self, field: MineField) -> None:
        self.field = field
        self.numbers = CellSet()  # Its entries number the tiles, in the order of their arrival.
        self.codes = bytearray()

    def code(self, row: int, col: int) -> int:
        tile = self.numbers.find(row >> SIDE_BITS, col >> SIDE_BITS)
        if tile < 0:
            tile = self.load(row >> SIDE_BITS, col >> SIDE_BITS)
        return self.codes[(tile * SIDE + (row & SIDE - 1)) * SIDE + (col & SIDE - 1)]

    def load(self, tile_row: int, tile_col: int) -> int:
        if self.numbers.blocks == MOST_TILES:
            self.numbers, self.codes = CellSet(), bytearray()
        mines = self.field.mask(Rect(tile_row * SIDE, tile_col * SIDE, SIDE, SIDE).grow(1))
        self.codes += paint(mines, np.s_[1:-1, 1:-1], np.ones((SIDE, SIDE), np.bool_)).tobytes()
        return self.numbers.entry_of(tile_row, tile_col)
