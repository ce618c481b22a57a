"""Mines that are all known: the sorted index."""

from __future__ import annotations

import numpy as np
from sortedcontainers import SortedDict

from .._base.geometry import Point, Points, Rect
from .._kernel.points import crop, sort_unique
from .field import MineField

STRIP = 4096  # mines to a strip


class ListedMines(MineField):
    """One sorted array, cut into strips that a SortedDict finds by their first mine.

    A Python object for each mine would cost a hundred times the sort.
    """

    def __init__(self, bounds: Rect, mines: Points, seed: int | None = None) -> None:
        self.bounds = bounds
        self.seed = seed
        self.points = sort_unique(mines)
        self.stored = len(self.points)
        firsts = map(tuple, self.points[::STRIP].tolist())
        self._strips: SortedDict[Point, int] = SortedDict(
            zip(firsts, range(0, len(self.points), STRIP), strict=True)
        )

    def __eq__(self, other: object) -> bool:
        return other is self or (
            isinstance(other, ListedMines)
            and self.bounds == other.bounds
            and np.array_equal(self.points, other.points)
        )

    def __str__(self) -> str:
        return "1 mine" if len(self.points) == 1 else f"{len(self.points):,} mines"

    def fetch(self, rect: Rect, most: int) -> Points | None:
        if rect == self.bounds:
            return self.points if len(self.points) <= most else None
        begin = self._strip_at((rect.top, rect.left))
        end = self._strip_at((rect.bottom - 1, rect.right)) + STRIP
        return crop(self.points[begin:end], rect, most)

    def _strip_at(self, cell: Point) -> int:
        """Where in the array the strip starts that would hold `cell`."""
        for first in self._strips.irange(maximum=cell, reverse=True):
            return self._strips[first]
        return 0

    def cost(self, rect: Rect) -> int:
        return 0

    def fills(self, hidden: int) -> bool:
        return hidden == self.stored
