"""`Region`, the public set of cells, which wraps the kernel's spans."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import islice, pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._base.checks import as_array_rect, as_int, as_int_in, as_key
from .._base.errors import BoardError
from .._base.geometry import PLANE, Mask, Point, Points, Rect, pairs_of
from .._kernel.connect import label
from .._kernel.masks import to_mask
from .._kernel.points import from_spans, spans_of
from .._kernel.rects import pieces_of, to_rects
from .._kernel.spans import Spans
from .._kernel.tree import Tree
from .components import Components
from .given import Cells, as_any_points, as_placed_rect, as_points, as_rects, listed
from .operators import CellOperators, Given, takes_cells, takes_cells_on_the_left
from .spanned import Spanned, common, only_in
from .union import union

Item = TypeVar("Item")

# A region of up to this many cells hashes as the equal frozenset does, which means listing them.
MAX_HASHED_CELLS = 2**20

_RECTS_IN_REPR = 4  # `repr` abbreviates a region of more rectangles than this


class Region(CellOperators):
    """An immutable set of cells, stored as rectangles. Only iteration goes cell by cell.

    An operator's cost follows the number of those rectangles, or *spans*, whatever their area. A
    region of up to 2**20 cells hashes as the equal `frozenset` does. A larger one does not, since
    that would mean listing its cells, so do not mix the two as keys.

    Args:
        rects: Rectangles, which may overlap; or a `(k, 4)` array of them.

    Raises:
        OutOfBoundsError: A coordinate is past 2**61 either way.
        TooLargeError: The region, or an operator's result, needs 2**25 more spans than its input.

    >>> ring = Region([(0, 0, 10**9, 10**9)]) - Region([(1, 1, 10**9 - 2, 10**9 - 2)])
    >>> ring.area, (0, 5) in ring, (5, 5) in ring
    (3999999996, True, False)
    """

    __slots__ = ("_hash", "_spans")
    _hash: int
    _spans: Spans

    def __init__(self, rects: Iterable[Sequence[int]] | NDArray[Any] = ()) -> None:
        self._spans = union(pieces_of(as_rects(rects)))

    @classmethod
    def from_cells(cls, cells: Cells) -> Region:
        """The region of the given cells, at the cost of sorting them.

        >>> Region.from_cells([(0, 1), (0, 0)])
        Region([(0, 0, 1, 2)])
        """
        return as_region(spans_of(as_points(cells, "cell", PLANE, "the plane")))

    @property
    def area(self) -> int:
        """The number of cells. A region has no `len`, since that cannot pass `sys.maxsize`."""
        return self._spans.area()

    @property
    def bounds(self) -> Rect | None:
        """The smallest rectangle that holds every cell; None if there are none."""
        return self._spans.bounds() if self._spans else None

    def rects(self) -> list[Rect]:
        """Disjoint rectangles that cover exactly these cells, in reading order.

        >>> Region([(0, 0, 1, 2), (0, 1, 1, 2)]).rects()
        [Rect(top=0, left=0, height=1, width=3)]
        """
        return list(self._iter_rects())

    def to_rects(self) -> NDArray[np.int64]:
        """The same rectangles as a `(k, 4)` array, which `Region` takes back.

        >>> Region([(0, 0, 1, 2), (0, 1, 1, 2)]).to_rects().tolist()
        [[0, 0, 1, 3]]
        """
        return to_rects(self._spans)

    def grow(self, by: int = 1) -> Region:
        """The cells at most `by` steps from these, diagonal ones included. `by` is 0 or more.

        It raises what an operator does, and costs about one for each doubling of `by`.

        >>> Region([(5, 5, 1, 1)]).grow(2)
        Region([(3, 3, 5, 5)])
        """
        steps = as_int_in(by, "by", 0)
        if not self:
            return self
        as_placed_rect(self._spans.bounds().grow(steps), "the box round the grown region")
        return as_region(self._spans.grow(steps))

    def components(self, *, connectivity: int = 8) -> Components:
        """Its connected parts, at a cost that follows its rectangles.

        Args:
            connectivity: With 8, cells that meet at a corner are connected. With 4, they must
                share a side.

        >>> cells = Region.from_cells([(0, 0), (1, 1)])
        >>> len(cells.components()), len(cells.components(connectivity=4))
        (1, 2)
        """
        if as_int(connectivity, "connectivity") not in (4, 8):
            raise BoardError(f"connectivity must be 4 or 8, not {connectivity}")
        return Components(label(self._spans, connectivity == 8), as_region)

    def mask(self, rect: Sequence[int]) -> Mask:
        """A bool array of the shape of `rect`, true at the cells of the region.

        Raises `TooLargeError` past 2**30 cells.

        >>> Region([(0, 0, 9, 9)]).mask((0, 8, 1, 2))
        array([[ True, False]])
        """
        return to_mask([self._spans], as_array_rect(rect, None, "a mask"))

    def contains(self, cells: Cells) -> Mask:
        """Which of many cells are in the region, in the order asked.

        >>> Region([(0, 0, 2, 2)]).contains([(5, 5), (1, 1)])
        array([False,  True])
        """
        return Tree(self._spans).contains(as_any_points(cells, "`in`"))

    def to_array(self) -> Points:
        """The cells as a sorted `(k, 2)` array. Raises `TooLargeError` past 10**8 of them.

        >>> Region([(5, 0, 1, 2)]).to_array().tolist()
        [[5, 0], [5, 1]]
        """
        return listed(self._spans)

    def __contains__(self, cell: object) -> bool:
        key = as_key(cell, PLANE)
        return key is not None and self._spans.has(*key)

    def __iter__(self) -> Iterator[Point]:
        for top, bottom, spans in self._bands():
            for row in range(top, bottom):
                for left, right in spans:
                    for col in range(left, right):
                        yield row, col

    def __bool__(self) -> bool:
        return bool(self._spans)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Region):
            return self._spans == other._spans
        return super().__eq__(other)

    def __hash__(self) -> int:
        if not hasattr(self, "_hash"):
            if self.area <= MAX_HASHED_CELLS:
                self._hash = hash(frozenset(pairs_of(from_spans(self._spans))))
            else:
                self._hash = hash(tuple(array.tobytes() for array in self._spans.arrays()))
        return self._hash

    @takes_cells
    def __or__(self, other: Any) -> Region:
        cells = _spanned(other)
        return NotImplemented if cells is None else as_region(self._spans | cells._all())

    @takes_cells
    def __and__(self, other: Any) -> Region:
        cells = _spanned(other)
        return NotImplemented if cells is None else as_region(common(self, cells))

    @takes_cells
    def __sub__(self, other: Any) -> Region:
        cells = _spanned(other)
        return NotImplemented if cells is None else as_region(only_in(self, cells))

    @takes_cells
    def __xor__(self, other: Any) -> Region:
        cells = _spanned(other)
        if not isinstance(cells, (Region, Given)):
            return NotImplemented
        return as_region(only_in(self, cells) | only_in(cells, self))

    __ror__ = takes_cells_on_the_left(__or__)
    __rxor__ = takes_cells_on_the_left(__xor__)

    # These two give part of a builtin set, so the result is of that set's type.
    @takes_cells_on_the_left
    def __rand__(self, other: Set[Item]) -> Set[Item]:
        if not isinstance(other, Set):
            return NotImplemented
        return other & {cell for cell in other if cell in self}

    @takes_cells_on_the_left
    def __rsub__(self, other: Set[Item]) -> Set[Item]:
        return other - (other & self) if isinstance(other, Set) else NotImplemented

    def _all(self) -> Spans:
        return self._spans

    def __repr__(self) -> str:
        if self._spans.size <= _RECTS_IN_REPR:
            return f"Region({[tuple(rect) for rect in self._iter_rects()]})"
        first = ", ".join(str(tuple(rect)) for rect in islice(self._iter_rects(), 2))
        return f"<Region of {self.area:,} cells in {self._spans.size:,} rects: {first}, ...>"

    def __reduce__(self) -> tuple[Any, ...]:
        return as_region, (self._spans,)

    def _bands(self) -> Iterator[tuple[int, int, list[list[int]]]]:
        """The top, the bottom and the `[left, right]` spans of each band that has any cells."""
        rows, starts, edges = self._spans.arrays()
        for (top, bottom), (begin, end) in zip(pairwise(rows), pairwise(starts), strict=True):
            if begin < end:
                yield int(top), int(bottom), edges[begin:end].reshape(-1, 2).tolist()

    def _iter_rects(self) -> Iterator[Rect]:
        for top, bottom, spans in self._bands():
            for left, right in spans:
                yield Rect(top, left, bottom - top, right - left)


def as_region(spans: Spans) -> Region:
    region = Region.__new__(Region)
    region._spans = spans
    return region


def _spanned(operand: object) -> Spanned | None:
    """The other operand of an operator as a set of spans, or None if it is no set of cells."""
    if isinstance(operand, Spanned):
        return operand
    return Region.from_cells(operand) if isinstance(operand, (set, frozenset)) else None
