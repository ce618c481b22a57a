"""Lists the cells round a set of mines, with their counts, in reading order.

A mine adds to three cells in the row above it, three in its own and three below. Three cursors
run down the sorted mines, one for each of those rows, and the one that is furthest behind moves
next. The cells therefore come out in order, and any that a mine shares with earlier mines are among
the last three listed.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sparse_mines._base.geometry import Codes, Mask, Point, Points, Rect
from sparse_mines._kernel.points import count_before

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

# One byte for each cell holds its count of mines in the low four bits, and these two flags.
BESIDE_MARKED = 16
IS_MINE = 32

FAR = 2**62  # larger than every coordinate


class Digits(NamedTuple):
    """One batch of the safe cells that touch a mine."""

    cells: Points
    counts: Codes
    beside_marked: Mask  # whether each touches a mine that the caller marked
    rest: Point | None  # where the next batch starts, or None if this is the last


def digits_round(mines: Points, marked: Mask, rect: Rect, start: Point, batch: int) -> Digits:
    """About `batch` of the safe cells of `rect` that touch a mine, from the cell `start` on.

    `marked` picks out some of the mines, and the result says which cells touch one of those.
    """
    mine, is_marked = mines.reshape(-1).data, marked.view(np.uint8).data
    cells, tallies = np.empty((batch + 3, 2), np.int64), np.zeros(batch + 3, np.uint8)
    out, tally = cells.reshape(-1).data, tallies.data
    top, left, height, width = rect
    first_row, first_col = start
    cursor = np.empty(3, np.int64).data
    for k in range(3):
        cursor[k] = 2 * count_before(mines, first_row + 1 - k, first_col - 1)
    n = kept = 0
    with cython.nogil:
        while True:
            row, col, earliest = FAR, FAR, 0
            for k in range(3):
                i = cursor[k]
                if i < len(mine) and _before(mine[i] + k - 1, mine[i + 1], row, col):
                    row, col, earliest = mine[i] + k - 1, mine[i + 1], k
            if row == FAR or n >= batch:
                break
            if n and out[2 * n - 2] == row:
                n -= max(out[2 * n - 1] - col + 2, 0)  # Step back over cells already listed.
            bits = BESIDE_MARKED * is_marked[cursor[earliest] >> 1]
            for i in range(n, n + 3):
                out[2 * i], out[2 * i + 1] = row, col - 1 + i - n
                tally[i] = (tally[i] + 1) | bits
            tally[n + 1] |= IS_MINE * (earliest == 1)
            n, cursor[earliest] = n + 3, cursor[earliest] + 2
        # Drop the mines and the cells outside `rect`. Drop the first and last few cells too, whose
        # counts lack mines that belong to other batches.
        for i in range(n):
            r, c = out[2 * i], out[2 * i + 1]
            whole = _before(r, c, row, col - 1) and not _before(r, c, first_row, first_col)
            out[2 * kept], out[2 * kept + 1], tally[kept] = r, c, tally[i]
            inside = top <= r < top + height and left <= c < left + width
            kept += whole and inside and tally[i] < IS_MINE
    tallies = tallies[:kept]
    rest = None if row == FAR else (row, col - 1)
    return Digits(
        cells[:kept], tallies & np.uint8(BESIDE_MARKED - 1), tallies >= BESIDE_MARKED, rest
    )


def copy_rows(digits: Digits, kept: Mask, table: Points, used: int) -> int:
    """Write the kept digits to the `(k, 3)` table from row `used` on. Returns the next free row."""
    flat, counts = digits.cells.reshape(-1).data, digits.counts.data
    keep, out = kept.view(np.uint8).data, table.data
    with cython.nogil:
        for i in range(len(keep)):
            if keep[i]:
                out[used, 0], out[used, 1], out[used, 2] = flat[2 * i], flat[2 * i + 1], counts[i]
                used += 1
    return used


def _before(row: int, col: int, other_row: int, other_col: int) -> bool:
    return row < other_row or (row == other_row and col < other_col)
