"""Places an exact number of mines uniformly at random. docs/seeds.md is the specification."""

from __future__ import annotations

import numpy as np

from sparse_mines._mines.hashing import draw_one

from .._base.errors import BoardError, TooLargeError
from .._base.geometry import Codes, Points, Rect, slices
from .._kernel.points import insert, sort_unique
from .field import MAX_MINES

ALL = 2**64 - 1

# Many mines are sorted in about this many rounds, so the scratch memory is small beside the result.
_ROUNDS = 8
_LEAST_ROUND = 2**16
# With up to this many cells for each mine, a mask of the board is smaller than the result, and
# ticking the mines off in it is quicker than sorting them.
_CELLS_PER_MINE = 8


def place_mines(bounds: Rect, count: int, seed: int, safe: Rect) -> Points:
    """`count` sorted mines outside `safe`. The time follows `count`, even on a full board."""
    room = bounds.area - safe.area
    if count > room:
        beside = f" beside the {safe.area} safe cells" if safe.area else ""
        raise BoardError(
            f"count is {count:,}, but a {bounds.height} x {bounds.width} board "
            f"has room for {room:,} mines{beside}"
        )
    if count > MAX_MINES:
        raise TooLargeError(
            f"{count:,} mines are past the limit of {MAX_MINES:,}; "
            "Board.seeded makes mines on demand"
        )
    candidates = Candidates(bounds, seed, safe)
    if 2 * count > room:  # It is quicker to choose the cells that are no mines.
        mined = candidates.tick_off(room - count)
        mined ^= 1
        mined[slices(safe)] = 0
        return _listed(mined, count)
    if bounds.area <= _CELLS_PER_MINE * count:
        return _listed(candidates.tick_off(count), count)
    return _first_distinct(candidates, bounds, count)


def _first_distinct(candidates: Candidates, bounds: Rect, count: int) -> Points:
    """The first `count` different candidates, sorted."""
    chosen, found = np.empty((count, 2), np.int64), 0
    while found < count:
        # A round takes no more than are missing, so it cannot go past the last one that is needed.
        wanted = min(count - found, max(count // _ROUNDS, _LEAST_ROUND))
        found = insert(chosen, found, sort_unique(candidates.take(wanted), bounds))
    return chosen


class Candidates:
    """The cells that a seed draws, in order, less those that must be skipped."""

    def __init__(self, bounds: Rect, seed: int, safe: Rect) -> None:
        self.row_key, self.col_key = draw_one(draw_one(seed, 0), 0), draw_one(draw_one(seed, 0), 1)
        self.rows, self.cols = bounds.height, bounds.width
        # Without the smallest words, every remainder is equally likely.
        self.least_row_word = (ALL - self.rows + 1) % self.rows
        self.least_col_word = (ALL - self.cols + 1) % self.cols
        self.top, self.left, self.bottom, self.right = safe.top, safe.left, safe.bottom, safe.right
        self.drawn = self.row = self.col = 0

    def advance(self) -> None:
        """Make `row` and `col` the next candidate."""
        while True:
            a, b = draw_one(self.row_key, self.drawn), draw_one(self.col_key, self.drawn)
            self.row, self.col, self.drawn = a % self.rows, b % self.cols, self.drawn + 1
            is_safe = self.top <= self.row < self.bottom and self.left <= self.col < self.right
            if a >= self.least_row_word and b >= self.least_col_word and not is_safe:
                return

    def take(self, count: int) -> Points:
        result = np.empty((count, 2), np.int64)
        out = result.data
        for i in range(count):
            self.advance()
            out[i, 0], out[i, 1] = self.row, self.col
        return result

    def tick_off(self, count: int) -> Codes:
        """A mask of the board, with a 1 in each of the first `count` different candidates."""
        result = np.zeros((self.rows, self.cols), np.uint8)
        mask = result.data
        while count:
            self.advance()
            count -= 1 - mask[self.row, self.col]
            mask[self.row, self.col] = 1
        return result


def _listed(mask: Codes, count: int) -> Points:
    """The cells in which a mask holds 1, of which there are `count`."""
    result = np.empty((count + 1, 2), np.int64)
    cells, out, n = mask.data, result.data, 0
    rows, cols = mask.shape
    for row in range(rows):
        for col in range(cols):
            out[n, 0], out[n, 1] = row, col  # This is kept only if the cell holds 1.
            n += cells[row, col]
    return result[:count]
