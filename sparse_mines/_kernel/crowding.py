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

from functools import partial

import numpy as np

from sparse_mines._base.geometry import Codes, Points, Rect
from sparse_mines._base.threads import in_parallel
from sparse_mines._kernel.points import count_before, in_rows, inside, row_ranges, seek, sort_unique
from sparse_mines._kernel.spans import Spans

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

if not cython.compiled:  # Compiled code has this from the .pxd, as a constant of C.
    from sparse_mines._kernel.tiles import ROW_BITS

LONE, PAIRED, CROWDED = 0, 1, 2
_PAIRED, _CROWDED = PAIRED, CROWDED  # as C constants, for the loops

# The hash table has about this many buckets for each mine in a row, up to MOST_BUCKETS. With fewer,
# more mines need a closer look. With more, the table falls out of the cache.
BUCKETS_PER_MINE = 2048
MOST_BUCKETS = 2**15


def crowding(mines: Points, rect: Rect) -> Codes:
    """For each sorted mine: LONE, PAIRED, or at least CROWDED, as are all outside `rect`."""
    return np.concatenate(in_parallel(partial(_crowding_in, mines, rect), row_ranges(mines)))


def _crowding_in(mines: Points, rect: Rect, rows: Rect) -> Codes:
    """The same for the mines in a range of rows."""
    top, left, bottom, right = rect.top, rect.left, rect.bottom - 1, rect.right - 1
    mines = in_rows(mines, rows.grow(3))
    neighbours = _Neighbours(mines)
    flat, crowd = neighbours.flat, neighbours.crowd
    with cython.nogil:
        for i in range(len(crowd)):
            row, col = flat[2 * i], flat[2 * i + 1]
            is_outside = (row - top | bottom - row | col - left | right - col) < 0  # with no branch
            crowd[i] = _CROWDED * is_outside
            if neighbours.may_have_any(row, col):
                neighbours.meet(i)
            neighbours.remember(row, col)
    above = count_before(mines, rows.top, rows.left)
    return np.asarray(crowd)[above : above + len(in_rows(mines, rows))]


def obstacle_tiles(mines: Points, rect: Rect, risky: Spans) -> Points:
    """The places of tiles that cover every *obstacle* among some sorted mines, and its digits.

    An obstacle is a mine that is crowded, or outside `rect`, or in the cells `risky`. For those two
    last kinds, the tiles cover its ring too.
    """
    ranges = row_ranges(mines)
    if len(ranges) == 1:  # the usual case, made quick
        return sort_unique(_obstacle_tiles(rect, risky, mines))
    parts = [in_rows(mines, rows.grow(6)) for rows in ranges]  # A neighbour's neighbours count too.
    return sort_unique(np.concatenate(in_parallel(partial(_obstacle_tiles, rect, risky), parts)))


def _obstacle_tiles(rect: Rect, risky: Spans, mines: Points) -> Points:
    """The same in any order, and with some repeats.

    Most mines of a town need no search for neighbours, since their tiles are listed already.
    """
    top, left, bottom, right = rect.top, rect.left, rect.bottom - 1, rect.right - 1
    neighbours, tiles = _Neighbours(mines), _TileList(len(mines))
    flat, is_risky = neighbours.flat, inside(mines, risky).view(np.uint8).data
    with cython.nogil:
        for i in range(len(is_risky)):
            row, col = flat[2 * i], flat[2 * i + 1]
            is_exposed = (row - top | bottom - row | col - left | right - col | -is_risky[i]) < 0
            may_be_one = is_exposed or neighbours.may_have_any(row, col)
            if may_be_one and not tiles.has_round(row, col) and (is_exposed or neighbours.meet(i)):
                tiles.add_round(row, col)
            neighbours.remember(row, col)
    return np.asarray(tiles.places)[: tiles.count].copy()


class _TileList:
    """Lists the tiles *round* mines: those under a mine's ring, and its earlier neighbours' digits.

    That is a box from four rows above the mine to two below, so its corners lie in all those tiles.
    A small hash table remembers the tiles that were listed lately.
    """

    def __init__(self, mines: int) -> None:
        self.places, self.count = np.empty((4 * mines, 2), np.int64).data, 0
        slots = min(8 << (mines // 64).bit_length(), MOST_BUCKETS // 8)
        self.last_slot, self.recent = slots - 1, np.empty((slots, 2), np.int64).data
        self.forget_all()

    def forget_all(self) -> None:
        for slot in range(len(self.recent)):
            self.recent[slot, 0] = 1 << 62  # No tile lies in this row.

    def slot(self, row: int, col: int) -> int:
        return (2 * col + (row & 1)) & self.last_slot

    def has(self, row: int, col: int) -> bool:
        slot = self.slot(row, col)
        return (self.recent[slot, 0] == row) & (self.recent[slot, 1] == col)

    def has_round(self, row: int, col: int) -> bool:
        up, down = (row - 4) >> ROW_BITS, (row + 2) >> ROW_BITS
        left, right = (col - 4) >> 6, (col + 4) >> 6
        return (
            self.has(up, left) & self.has(up, right) & self.has(down, left) & self.has(down, right)
        )

    def add_round(self, row: int, col: int) -> None:
        for down in range((row - 4) >> ROW_BITS, ((row + 2) >> ROW_BITS) + 1):
            for across in range((col - 4) >> 6, ((col + 4) >> 6) + 1):
                self.places[self.count, 0], self.places[self.count, 1] = down, across
                self.count += not self.has(down, across)
                slot = self.slot(down, across)
                self.recent[slot, 0], self.recent[slot, 1] = down, across


class _Neighbours:
    """Counts the neighbours of sorted mines, for a loop that takes them in order.

    Each run of 8 columns hashes to a bucket, which remembers the rows of the last two mines in it.
    We search for a mine's neighbours only in the rows above it that the buckets beside it name.
    """

    def __init__(self, mines: Points) -> None:
        self.flat = mines.reshape(-1).data
        self.crowd = np.zeros(len(mines), np.uint8).data  # how crowded each mine is so far
        top, last = (mines.item(0, 0), mines.item(-1, 0)) if len(mines) else (0, 0)
        wanted = BUCKETS_PER_MINE * len(mines) // (last - top + 1)
        buckets = min(1 << (min(wanted, 16 * len(mines)) + 255).bit_length(), MOST_BUCKETS)
        self.last_bucket = buckets - 1
        self.rows = np.empty(2 * buckets, np.int64).data
        self.forget_all(top - 4)
        self.searched = np.zeros(
            4, np.int64
        ).data  # where the last search ended, for each row above

    def forget_all(self, long_ago: int) -> None:
        for i in range(len(self.rows)):
            self.rows[i] = long_ago

    def bucket(self, col: int) -> int:
        return 2 * (col >> 3 & self.last_bucket)

    def remember(self, row: int, col: int) -> None:
        """Every mine must come here, once the loop is done with it."""
        bucket = self.bucket(col)
        self.rows[bucket], self.rows[bucket + 1] = row, self.rows[bucket]

    def may_have_any(self, row: int, col: int) -> bool:
        """Whether any earlier mine might be a neighbour of this one."""
        return max(self.rows[self.bucket(col - 3)], self.rows[self.bucket(col + 3)]) >= row - 3

    def meet(self, mine: int) -> bool:
        """Count a mine's earlier neighbours, for it and for them. Is any of them crowded now?"""
        row, col = self.flat[2 * mine], self.flat[2 * mine + 1]
        a, b = self.bucket(col - 3), self.bucket(col + 3)
        nearest = row - max(self.rows[a], self.rows[b])
        # If the two buckets hold a second recent mine, they may have forgotten a third.
        second = self.rows[a + 1] if a == b else min(self.rows[a], self.rows[b])
        furthest = 3 if max(second, self.rows[a + 1], self.rows[b + 1]) >= row - 3 else nearest
        most = 0
        for up in range(nearest, furthest + 1):
            other = self.searched[up] = seek(self.flat, self.searched[up], row - up, col - 3)
            while other < 2 * mine and self.flat[other] == row - up:
                across = self.flat[other + 1] - col
                if across > 3:
                    break
                has_gap_in_line = (up == 0 and across < -1) or (across == 0 and up > 1)
                weight = _CROWDED if has_gap_in_line else _PAIRED
                self.crowd[mine] += weight
                self.crowd[other >> 1] += weight
                most, other = max(most, self.crowd[mine], self.crowd[other >> 1]), other + 2
        return most >= _CROWDED
