"""Tells how crowded each mine is, since one with room round it cannot shape a flood.

The blank cells two steps from a mine form a ring round its digits. Only another mine within three
steps can break that ring:

    . . . . .        . . . . . . .        . . . . . . .
    . 1 1 1 .        . 1 1 1 . . .        . 1 1 2 1 1 .
    . 1 * 1 .        . 1 * 2 1 1 .        . 1 * ? * 1 .
    . 1 1 1 .        . 1 1 2 * 1 .        . 1 1 2 1 1 .
    . . . . .        . . . 1 1 1 .        . . . . . . .
       lone              paired              crowded

One neighbour leaves the rest of the ring joined, and every digit still touches it. The exception is
a neighbour in the same row or column, which may hide the cells between. So a flood can ignore a
lone or a paired mine: it opens the same cells, but for the mine itself.
"""

from __future__ import annotations

import numpy as np

from sparse_mines._base.geometry import Codes, Points, Rect
from sparse_mines._kernel.points import seek

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

LONE, PAIRED, CROWDED = 0, 1, 2
_PAIRED, _CROWDED = PAIRED, CROWDED  # as C constants, for the loops

# The hash table has about this many buckets for each mine in a row, up to MOST_BUCKETS. With fewer,
# more mines need a closer look. With more, the table falls out of the cache.
BUCKETS_PER_MINE = 2048
MOST_BUCKETS = 2**15


def crowding(mines: Points, rect: Rect) -> Codes:
    """For each of some sorted mines, LONE, PAIRED, or at least CROWDED, as are all outside `rect`.

    Each run of 8 columns hashes to a bucket, which remembers the rows of the last two mines in it.
    We search for a mine's neighbours only in the rows above it that the buckets beside it name.
    """
    top, left, bottom, right = rect.top, rect.left, rect.bottom - 1, rect.right - 1
    result = np.empty(len(mines), np.uint8)
    if not len(mines):
        return result
    flat, crowd = mines.reshape(-1).data, result.data
    wanted = BUCKETS_PER_MINE * len(mines) // (flat[len(flat) - 2] - flat[0] + 1)
    buckets = min(1 << int(wanted + 255).bit_length(), MOST_BUCKETS)
    rows = np.full(2 * buckets, flat[0] - 4, np.int64).data
    searched = np.zeros(4, np.int64).data  # where the last search ended, for each row above
    uncrowded = 0  # No earlier mine that is still in reach has room round it.
    with cython.nogil:
        for i in range(len(crowd)):
            row, col = flat[2 * i], flat[2 * i + 1]
            is_outside = (row - top | bottom - row | col - left | right - col) < 0  # with no branch
            crowd[i] = _CROWDED * is_outside
            a, b = 2 * ((col - 3) >> 3 & buckets - 1), 2 * ((col + 3) >> 3 & buckets - 1)
            nearest = row - max(rows[a], rows[b])
            if nearest <= 3:
                # Along a wall of mines there is nothing to learn from a search.
                in_wall = i > 1 and _are_near(flat, i, i - 1) and _are_near(flat, i, i - 2)
                while in_wall and uncrowded < i:
                    in_wall = crowd[uncrowded] >= _CROWDED or flat[2 * uncrowded] < row - 3
                    uncrowded += in_wall
                crowd[i] += _CROWDED * in_wall
                # If the two buckets hold a second recent mine, they may have forgotten a third.
                second = rows[a + 1] if a == b else min(rows[a], rows[b])
                furthest = 3 if max(second, rows[a + 1], rows[b + 1]) >= row - 3 else nearest
                for up in range(nearest, 0 if in_wall else furthest + 1):
                    searched[up] = _meet(flat, crowd, i, up, searched[up])
            a = 2 * (col >> 3 & buckets - 1)
            rows[a], rows[a + 1] = row, rows[a]
    return result


def _are_near(flat: memoryview, later: int, earlier: int) -> bool:
    across = flat[2 * later + 1] - flat[2 * earlier + 1]
    return flat[2 * later] - flat[2 * earlier] <= 3 and -3 <= across <= 3


def _meet(flat: memoryview, crowd: memoryview, mine: int, up: int, start: int) -> int:
    """Count a mine's earlier neighbours in the row `up` above it, for it and for them.

    The search goes on from the flat index `start`. Returns where the next one can go on from.
    """
    row, col = flat[2 * mine] - up, flat[2 * mine + 1]
    other = start = seek(flat, start, row, col - 3)
    while other < 2 * mine and flat[other] == row and flat[other + 1] <= col + 3:
        across = flat[other + 1] - col
        has_gap_in_line = (up == 0 and across < -1) or (across == 0 and up > 1)
        weight = _CROWDED if has_gap_in_line else _PAIRED
        crowd[mine] += weight
        crowd[other >> 1] += weight
        other += 2
    return start
