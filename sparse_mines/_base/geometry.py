# cython: binding=True
"""Cells and rectangles."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Point: TypeAlias = tuple[int, int]
Points: TypeAlias = NDArray[np.int64]  # shape (k, 2), C-contiguous
FewOrMany: TypeAlias = tuple[Point, ...] | Points  # making an array would slow a move on one cell
Mask: TypeAlias = NDArray[np.bool_]
Codes: TypeAlias = NDArray[np.uint8]

MAX_SIDE = 10**18

NO_POINTS: Points = np.empty((0, 2), np.int64)


class Rect(NamedTuple):
    """`height` rows from `top` and `width` columns from `left`.

    >>> rect = Rect(2, 3, 10, 20)
    >>> rect.bottom, rect.right, rect.area
    (12, 23, 200)
    """

    top: int
    left: int
    height: int
    width: int

    @property
    def bottom(self) -> int:
        """The first row below the rectangle."""
        return self.top + self.height

    @property
    def right(self) -> int:
        """The first column to the right of the rectangle."""
        return self.left + self.width

    @property
    def area(self) -> int:
        """The number of cells."""
        return self.height * self.width

    def contains(self, row: int, col: int) -> bool:
        """Whether the cell lies inside.

        >>> Rect(0, 0, 5, 5).contains(4, 5)
        False
        """
        top, left, height, width = self
        return top <= row < top + height and left <= col < left + width

    def grow(self, margin: int) -> Rect:
        """The rectangle with `margin` more cells on every side; a negative margin shrinks it.

        >>> Rect(0, 0, 5, 5).grow(1)
        Rect(top=-1, left=-1, height=7, width=7)
        """
        top, left, height, width = self
        return Rect(
            top - margin, left - margin, max(height + 2 * margin, 0), max(width + 2 * margin, 0)
        )

    def clip(self, other: tuple[int, int, int, int]) -> Rect:
        """The cells that are in `other` too; if there are none, an empty corner of `other`.

        >>> Rect(0, 0, 5, 5).clip((3, 3, 9, 9))
        Rect(top=3, left=3, height=2, width=2)
        """
        top, left, height, width = self
        other_top, other_left, other_height, other_width = other
        bottom = min(top + height, other_top + other_height)
        right = min(left + width, other_left + other_width)
        top, left = max(top, other_top), max(left, other_left)
        if top >= bottom or left >= right:
            return Rect(other_top, other_left, 0, 0)
        return Rect(top, left, bottom - top, right - left)

    def around(self, row: int, col: int, height: int, width: int) -> Rect:
        """A part of at most this size, with the cell as near its middle as the edges allow.

        >>> Rect(0, 0, 100, 100).around(50, 98, 11, 11)
        Rect(top=45, left=89, height=11, width=11)
        """
        top = max(min(row - height // 2, self.bottom - height), self.top)
        left = max(min(col - width // 2, self.right - width), self.left)
        return Rect(top, left, height, width).clip(self)


INFINITE = Rect(-MAX_SIDE, -MAX_SIDE, 2 * MAX_SIDE, 2 * MAX_SIDE)

# Where a Region may lie: every board with room to spare, yet no difference overflows an int64.
PLANE = Rect(-(2**61), -(2**61), 2**62, 2**62)


def square(row: int, col: int, radius: int) -> Rect:
    """The cells at most `radius` steps from one cell."""
    return Rect(row - radius, col - radius, 2 * radius + 1, 2 * radius + 1)


def are_inside(points: Points, rect: Rect) -> Mask:
    rows, cols = points.T
    inside: Mask = (rows >= rect.top) & (rows < rect.bottom)
    inside &= (cols >= rect.left) & (cols < rect.right)
    return inside


def points_of(cells: Iterable[Iterable[int]]) -> Points:
    if isinstance(cells, np.ndarray):
        return cells
    return np.fromiter(chain.from_iterable(cells), np.int64).reshape(-1, 2)


def pairs_of(points: Points) -> Iterator[Point]:
    """The cells of an array as tuples, made a few thousand at a time."""
    for start in range(0, len(points), 4096):
        yield from zip(*points[start : start + 4096].T.tolist(), strict=True)


def cells_of(rect: Rect) -> list[Point]:
    """Every cell of a small rectangle, row by row."""
    cols = range(rect.left, rect.right)
    return [(row, col) for row in range(rect.top, rect.bottom) for col in cols]


def blocks_of(rect: Rect, height: int, width: int) -> Iterator[Rect]:
    """`rect` cut into blocks of at most the given size, row by row."""
    for top in range(rect.top, rect.bottom, height):
        for left in range(rect.left, rect.right, width):
            yield Rect(top, left, height, width).clip(rect)


def halves(rect: Rect) -> tuple[Rect, Rect]:
    """`rect` cut across its longer side."""
    top, left, height, width = rect
    if height > width:
        half = height // 2
        return Rect(top, left, half, width), Rect(top + half, left, height - half, width)
    half = width // 2
    return Rect(top, left, height, half), Rect(top, left + half, height, width - half)


def slices(rect: Rect, frame: Rect | None = None) -> tuple[slice, slice]:
    """The index of `rect` in an array that covers `frame`, or that starts at (0, 0)."""
    top, left = (rect.top - frame.top, rect.left - frame.left) if frame else rect[:2]
    return slice(top, top + rect.height), slice(left, left + rect.width)


def describe(rect: Rect) -> str:
    """The extent of a rectangle, for error messages."""
    if not rect.area:
        return "no cells"
    return f"rows {rect.top} to {rect.bottom - 1} and columns {rect.left} to {rect.right - 1}"
