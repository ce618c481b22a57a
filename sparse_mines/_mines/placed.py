"""Places an exact number of mines uniformly at random. docs/seeds.md is the specification."""

import numpy as np

from .._base.errors import BoardError, TooLargeError
from .._base.geometry import NO_POINTS, Points, Rect, slices
from .._kernel.masks import mark
from .._kernel.points import insert, sort_unique
from .field import MAX_MINES
from .hashing import derive, draw

# How many candidates are hashed at a time. 2**14 takes 1.15x the time, and 2**18 takes 1.05x.
_BATCH = 2**16

# Many mines are sorted in about this many rounds, so the scratch memory is small beside the result.
_ROUNDS = 8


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
    if 2 * count <= room:
        return _first_distinct(bounds, count, seed, safe)
    # Over half of the cells are mines, so it is quicker to choose the others. A mask of such a
    # board takes at most two bytes a mine.
    mined = np.zeros(bounds[2:], np.bool_)
    mark(mined, bounds, _first_distinct(bounds, room - count, seed, safe))
    np.logical_not(mined, out=mined)
    mined[slices(safe)] = False
    mines = np.empty((count, 2), np.int64)
    np.divmod(np.flatnonzero(mined), bounds.width, out=(mines[:, 0], mines[:, 1]))
    return mines


def _first_distinct(bounds: Rect, count: int, seed: int, safe: Rect) -> Points:
    """The first `count` different candidates that the seed gives, sorted."""
    chosen, found = np.empty((count, 2), np.int64), 0
    waiting, drawn = NO_POINTS, 0
    while found < count:
        # A round takes no more than are missing, so it cannot go past the last one that is needed.
        wanted = min(count - found, max(count // _ROUNDS, _BATCH))
        batches, ready = [waiting], len(waiting)
        while ready < wanted:
            size = min(wanted + 64, _BATCH)
            batches.append(_candidates(bounds, seed, safe, drawn, size))
            drawn, ready = drawn + size, ready + len(batches[-1])
        waiting = np.concatenate(batches)
        del batches
        found = insert(chosen, found, sort_unique(waiting[:wanted], bounds))
        waiting = waiting[wanted:].copy()  # A view would keep the whole round in memory.
    return chosen


def _candidates(bounds: Rect, seed: int, safe: Rect, start: int, size: int) -> Points:
    """Candidates number `start` up to `start + size`, without those that must be skipped."""
    counters = np.arange(start, start + size, dtype=np.int64)
    cells = np.empty((size, 2), np.int64)
    fair = np.ones(size, np.bool_)
    in_safe = np.ones(size, np.bool_)
    for axis, side in enumerate(bounds[2:]):
        words = draw(derive(seed, 0, axis), counters)
        # Without the smallest words, every remainder is equally likely.
        fair &= words >= np.uint64(2**64 % side)
        cells[:, axis] = words % np.uint64(side)
        in_safe &= (cells[:, axis] >= safe[axis]) & (cells[:, axis] < safe[axis] + safe[axis + 2])
    return cells.compress(fair & ~in_safe, axis=0)
