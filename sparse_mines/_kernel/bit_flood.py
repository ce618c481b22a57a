"""Floods a bitmap, for a grid or a raster whose every cell is given.

The bitmap is cut into *tiles* that fit the cache. A tile is flooded by passes back and forth
through its words. In each word, a pass takes the blanks that touch a reached cell, and fills the
runs that they lie in. When a tile gains cells, its neighbours are flooded in turn.
"""

from __future__ import annotations

import numpy as np

from sparse_mines._kernel.bits import Bitmap
from sparse_mines._kernel.spans import Spans

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

# A tile is this many rows of this many words. Wider tiles read memory in longer runs, but a
# corridor that runs down one makes each pass waste more. With one word, a flood among 0.3% mines
# takes 1.15 times as long.
TILE_ROWS, TILE_WORDS = 64, 4

# What is known of a tile. A full one has no blank left to reach, so it never waits again.
IDLE, WAITING, FULL = 0, 1, 2


def flood_bits(blanks: Bitmap, starts: Spans) -> Bitmap:
    """The connected areas of `blanks` that hold any of `starts`, which lie in its rectangle."""
    reached = Bitmap(blanks.rect)
    reached.paint(starts, True)
    flood = _Flood(blanks, reached)
    with cython.nogil:
        for band in range(starts.bands):
            top, bottom = starts.rows[band] - blanks.top, starts.rows[band + 1] - blanks.top
            for i in range(starts.starts[band], starts.starts[band + 1], 2):
                left, right = starts.edges[i] - blanks.left, starts.edges[i + 1] - blanks.left
                flood.start_in(top, bottom, left >> 6, (right + 63) >> 6)
        flood.run()
    return reached


class _Flood:
    def __init__(self, blanks: Bitmap, reached: Bitmap) -> None:
        self.bitmap, self.blanks, self.reached = blanks, blanks.words, reached.words
        self.pitch = blanks.pitch
        self.across = (blanks.pitch + TILE_WORDS - 1) // TILE_WORDS
        self.down = (blanks.height + TILE_ROWS - 1) // TILE_ROWS
        self.states = np.zeros(self.across * self.down, np.uint8).data
        self.stack = np.empty(self.across * self.down, np.int64).data  # no tile is on it twice
        self.waiting = 0

    def start_in(self, top: int, bottom: int, first_word: int, end_word: int) -> None:
        """Keep only those starts in some words that are blank, and wake the tiles round them."""
        for row in range(top, bottom):
            for word in range(first_word, end_word):
                at = self.bitmap.row_start(row) + word
                self.reached[at] &= self.blanks[at]
                if row == top or row % TILE_ROWS == 0:
                    self.wake_round(row // TILE_ROWS, word // TILE_WORDS)

    def wake_round(self, tile_row: int, tile_col: int) -> None:
        """Have a tile and its neighbours flooded.

        Those in its own row go on the stack last, and so come next: they share its cache lines.
        """
        self.wake(tile_row - 1, tile_col)
        self.wake(tile_row + 1, tile_col)
        self.wake(tile_row, tile_col)

    def wake(self, tile_row: int, tile_col: int) -> None:
        """Put a tile, and those on either side, on the stack unless they are there or full."""
        if 0 <= tile_row < self.down:
            for col in range(max(tile_col - 1, 0), min(tile_col + 2, self.across)):
                tile = tile_row * self.across + col
                if self.states[tile] == IDLE:
                    self.states[tile], self.stack[self.waiting] = WAITING, tile
                    self.waiting += 1

    def run(self) -> None:
        while self.waiting:
            self.waiting -= 1
            tile = self.stack[self.waiting]
            tile_row, tile_col = tile // self.across, tile % self.across
            if self.flood_tile(TILE_ROWS * tile_row, TILE_WORDS * tile_col):
                self.wake_round(tile_row, tile_col)
            self.states[tile] = IDLE if self.unreached else FULL

    def flood_tile(self, top: int, left: int) -> bool:
        """Go through a tile forwards and backwards until it gains no more. Did it gain at all?"""
        rows, words = min(TILE_ROWS, self.bitmap.height - top), min(TILE_WORDS, self.pitch - left)
        first = self.bitmap.row_start(top) + left
        last = first + (rows - 1) * self.pitch + words - 1
        way, gained = 1, False
        while self.flood_pass(first if way > 0 else last, way, rows, words):
            way, gained = -way, True
            if not self.unreached:
                break
        return gained

    def flood_pass(self, corner: int, way: int, rows: int, words: int) -> bool:
        """Go once through a tile's words from a corner, and tell whether it gained any cell."""
        gained = unreached = 0
        step = way * self.pitch
        for row in range(rows):
            at = corner + row * step
            for _ in range(words):
                blank, old = self.blanks[at], self.reached[at]
                if old != blank:
                    near = self.column(at)
                    # Among few mines, every blank is usually within two steps of the row before.
                    near = (near | near << 1 | near >> 1) & blank
                    if (near | near << 1 | near >> 1) & blank == blank:
                        near = blank
                    else:
                        near |= (self.column(at - 1) >> 63 | self.column(at + 1) << 63) & blank
                        near = old if near == old else filled(near, blank)
                    self.reached[at] = near
                    gained, unreached = gained | near ^ old, unreached | near ^ blank
                at += way
        self.unreached = unreached != 0
        return gained != 0

    def column(self, at: int) -> int:
        """The reached bits of a word, and of those above and below it."""
        return self.reached[at - self.pitch] | self.reached[at] | self.reached[at + self.pitch]


def filled(cells: int, blank: int) -> int:
    """The runs of set bits in `blank` that hold any of `cells`."""
    # The carry of an addition runs up from each cell to the end of its run.
    cells |= ((blank + cells) ^ blank) & blank
    # No carry runs down, so that way we take steps of 1, 2, 4 and more bits.
    for power in range(6):
        cells |= blank & cells >> (1 << power)
        blank &= blank >> (1 << power)
    return cells
