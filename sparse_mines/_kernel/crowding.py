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
from sparse_mines._kernel.points import precedes, seek

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

LONE, PAIRED, CROWDED = 0, 1, 2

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
    with cython.nogil:
        for i in range(len(crowd)):
            row, col = flat[2 * i], flat[2 * i + 1]
            crowd[i] = 2 * ((row - top | bottom - row | col - left | right - col) < 0)
            a, b = 2 * ((col - 3) >> 3 & buckets - 1), 2 * ((col + 3) >> 3 & buckets - 1)
            nearest = row - max(rows[a], rows[b])
            if nearest <= 3:
                second = rows[a + 1] if a == b else min(rows[a], rows[b])
                others = max(second, rows[a + 1], rows[b + 1]) >= row - 3
                for up in range(nearest, 4 if others else nearest + 1):
                    searched[up] = j = seek(flat, searched[up], row - up, col - 3)
                    while j < 2 * i and precedes(flat, j, row - up, col + 4):
                        across = flat[j + 1] - col
                        weight = 2 if up * across == 0 and up + across * across > 1 else 1
                        crowd[i] += weight
                        crowd[j >> 1] += weight
                        j += 2
            a = 2 * (col >> 3 & buckets - 1)
            rows[a], rows[a + 1] = row, rows[a]
    return result
