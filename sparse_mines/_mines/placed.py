"""Places an exact number of mines uniformly. docs/seeds.md is the specification."""

import numpy as np

from .._base.errors import BoardError, TooLargeError
from .._base.geometry import Points, Rect
from .._kernel.points import from_spans, sort_unique, to_spans
from .._kernel.spans import from_rect
from .field import MAX_MINES
from .hashing import derive, draw

_BATCH = 2**16  # candidates at a time; 2**14 takes 1.15x the time, and 2**18 takes 1.05x


def place_mines(bounds: Rect, count: int, seed: int, safe: Rect) -> Points:
    """`count` mines outside `safe`, in time that follows `count` even on a full board."""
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
    spared = _first_distinct(bounds, room - count, seed, safe)
    return from_spans(from_rect(bounds) - from_rect(safe) - to_spans(spared))


def _first_distinct(bounds: Rect, count: int, seed: int, safe: Rect) -> Points:
    """The first `count` different cells of the seed's stream, sorted."""
    chosen = queued = np.empty((0, 2), np.int64)
    drawn = 0
    while missing := count - len(chosen):
        batches, ready = [queued], len(queued)
        while ready < missing:
            size = min(missing + 64, _BATCH)
            batches.append(_candidates(bounds, seed, safe, drawn, size))
            drawn, ready = drawn + size, ready + len(batches[-1])
        queued = np.concatenate(batches)
        # Taking no more than are missing can never overshoot the cell that completes the set.
        chosen = sort_unique(np.concatenate([chosen, queued[:missing]]))
        queued = queued[missing:]
    return chosen


def _candidates(bounds: Rect, seed: int, safe: Rect, start: int, size: int) -> Points:
    counters = np.arange(start, start + size, dtype=np.int64)
    cells = np.empty((size, 2), np.int64)
    fair = np.ones(size, np.bool_)
    in_safe = np.ones(size, np.bool_)
    for axis, side in enumerate(bounds[2:]):
        words = draw(derive(seed, 0, axis), counters)
        fair &= words >= np.uint64(2**64 % side)  # what is left divides evenly by `side`
        cells[:, axis] = words % np.uint64(side)
        in_safe &= (cells[:, axis] >= safe[axis]) & (cells[:, axis] < safe[axis] + safe[axis + 2])
    return cells.compress(fair & ~in_safe, axis=0)
