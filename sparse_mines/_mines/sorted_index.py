"""The sorted index, which owns a board's listed mines and finds those in a window.

The mines are sorted row by row and cut into *strips*, and a `SortedDict` holds each strip under
its first mine. A window reads only the strips that it meets, and an edit rewrites only
those that it changes. A Python object for each mine, in place of one for each strip,
would cost a hundred times the sort.
"""

from __future__ import annotations

from copy import copy
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sortedcontainers import SortedDict

from .._base.geometry import NO_POINTS, PLANE, Point, Points, Rect
from .._kernel.points import count_before, crop, crop_by_column, extent, merge

# The most mines in one strip. With no more, an index into a strip fits in two bytes. At 4096,
# panning along 500,000 listed mines takes 1.2x the time.
STRIP = 2**16

# A strip is sorted by column once windows have scanned past this many times its mines, which is
# about what the sort costs. Never sorting makes the same panning take 1.7x the time. Sorting at the
# first window makes a click among 10**6 mines take 1.2x.
SORT_STEPS = 16


class Strip:
    """A run of the sorted mines.

    Row by row, a tall, narrow window has to scan every mine that shares its rows. Once such
    windows have wasted as much time as a sort takes, the strip is sorted by column as well.
    """

    def __init__(self, mines: Points) -> None:
        self.mines = mines
        self._by_column: NDArray[np.uint16] | None = None
        self._wasted_steps = 0

    @property
    def rows(self) -> Rect:
        """The rows that its mines lie in, across the whole plane."""
        top, last = self.mines.item(0, 0), self.mines.item(-1, 0)
        return Rect(top, PLANE.left, last + 1 - top, PLANE.width)

    @cached_property
    def columns(self) -> tuple[int, int]:
        """The leftmost and the rightmost column that its mines lie in."""
        return extent(self.mines)[1::2]

    def within(self, rect: Rect) -> Points:
        if self._by_column is not None:
            found = crop_by_column(self.mines, self._by_column, rect)
            if found is not None:
                return found
        found, steps = crop(self.mines, rect)
        self._wasted_steps += steps - len(found)
        if self._by_column is None and self._wasted_steps > SORT_STEPS * len(self.mines):
            self._by_column = self.mines[:, 1].argsort().astype(np.uint16)
        # If the window holds the whole strip, returning the strip's own array frees the copy.
        return self.mines if len(found) == len(self.mines) else found


class SortedIndex:
    """An index never changes. An edit makes a new one, which shares the strips that it keeps."""

    def __init__(self, mines: Points) -> None:
        """`mines` are sorted, each once. The strips are views of them, not copies."""
        self.count = len(mines)
        self._whole: Points | None = mines
        # Making a SortedDict takes longer than a click on a small board, so one strip goes without.
        strips = _cut(mines)
        self._strips: Any = SortedDict(strips) if len(strips) > 1 else strips

    def whole(self) -> Points:
        return self.first(self.count) if self._whole is None else self._whole

    def first(self, count: int) -> Points:
        parts = [NO_POINTS]
        for strip in self._strips.values():
            if count <= 0:
                break
            parts.append(strip.mines[:count])
            count -= len(strip.mines)
        return np.concatenate(parts)

    def edited(self, add: Points, remove: Points) -> SortedIndex:
        """A new index. Both arrays are sorted; `add` holds no mine, and `remove` only mines."""
        if len(self._strips) <= 1:
            return SortedIndex(merge(self.whole(), add, remove))
        twin = copy(self)
        twin._strips, twin._whole = self._strips.copy(), None
        twin.count += len(add) - len(remove)
        while len(add) + len(remove):  # Each turn rewrites the last strip that has changes left.
            last = max(_last(cells) for cells in (add, remove) if len(cells))
            number = max(self._strips.bisect_right(last) - 1, 0)
            first, strip = self._strips.peekitem(number)
            adds, removes = (
                count_before(cells, *first) if number else 0 for cells in (add, remove)
            )
            del twin._strips[first]
            twin._strips.update(_cut(merge(strip.mines, add[adds:], remove[removes:])))
            add, remove = add[:adds], remove[:removes]
        return twin

    def strips(self, rect: Rect) -> list[Strip]:
        """The strips that may have a mine in `rect`, in order."""
        if len(self._strips) <= 1:
            return list(self._strips.values())
        found = []
        for first in self._strips.irange(maximum=(rect.bottom - 1, rect.right - 1), reverse=True):
            found.append(self._strips[first])
            if first <= (rect.top, rect.left):
                break
        # A very long row of mines fills many strips, which only their columns tell apart.
        if len(found) > 2:
            left, right = rect.left, rect.right
            found = [s for s in found if s.columns[0] < right and left <= s.columns[1]]
        return found[::-1]


def _cut(mines: Points) -> dict[Point, Strip]:
    """The mines in strips, each under its first mine.

    The strips have equal sizes, so one that an edit overfills becomes two with room to grow.
    """
    count = -(-len(mines) // STRIP)
    parts = (mines[i * len(mines) // count : (i + 1) * len(mines) // count] for i in range(count))
    return {(part.item(0, 0), part.item(0, 1)): Strip(part) for part in parts}


def _last(cells: Points) -> Point:
    return cells.item(-1, 0), cells.item(-1, 1)
