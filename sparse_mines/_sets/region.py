"""`Region`, the public set of cells, which wraps the kernel's spans."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import islice, pairwise
from typing import Any, TypeAlias, TypeVar

from .._base.checks import as_array_rect, as_key, as_rect, wrong_type
from .._base.errors import OutOfBoundsError
from .._base.gate import reads_both
from .._base.geometry import PLANE, Mask, Point, Points, Rect, describe
from .._kernel.masks import to_mask
from .._kernel.points import spans_of
from .._kernel.spans import Spans, from_rect
from .._kernel.tree import Tree
from .given import MAX_LISTED_CELLS, Cells, as_any_points, as_points, listed
from .hashing import frozenset_hash
from .operators import Spanned, common, only_in
from .union import union

Operand: TypeAlias = Spanned | Set[Point]
Item = TypeVar("Item")

# A region of up to this many cells hashes as the equal frozenset does, which means listing them.
MAX_HASHED_CELLS = 2**20

_RECTS_IN_REPR = 4  # `repr` abbreviates a region of more rectangles than this


class Region(Spanned):
    """An immutable set of cells, stored as rectangles. Only iteration goes cell by cell.

    An operator's cost follows the number of those rectangles, or *spans*, whatever their area. A
    region of up to 2**20 cells hashes as the equal `frozenset` does. A larger one does not, since
    that would mean listing its cells, so do not mix the two as keys.

    Args:
        rects: Rectangles, which may overlap.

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

    def __init__(self, rects: Iterable[Sequence[int]] = ()) -> None:
        if not isinstance(rects, Iterable):
            raise wrong_type("rects", "an iterable of rectangles", rects)
        checked = [_placed(rect, f"rect number {i}") for i, rect in enumerate(rects)]
        self._spans = union([from_rect(rect) for rect in sorted(checked) if rect.area])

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
            if self.area <= MAX_LISTED_CELLS:
                self._hash = frozenset_hash(self._spans)
            else:
                self._hash = hash(tuple(array.tobytes() for array in self._spans.arrays()))
        return self._hash

    @reads_both
    def __or__(self, other: Operand) -> Region:
        cells = _spanned(other)
        return NotImplemented if cells is None else as_region(self._spans | cells._all())

    @reads_both
    def __and__(self, other: Operand) -> Region:
        cells = _spanned(other)
        return NotImplemented if cells is None else as_region(common(self, cells))

    @reads_both
    def __sub__(self, other: Operand) -> Region:
        cells = _spanned(other)
        return NotImplemented if cells is None else as_region(only_in(self, cells))

    @reads_both
    def __xor__(self, other: Operand) -> Region:
        cells = _spanned(other)
        if not isinstance(cells, Region):
            return NotImplemented
        return as_region(only_in(self, cells) | only_in(cells, self))

    __ror__ = __or__
    __rxor__ = __xor__

    # These two give part of a builtin set, so the result is of that set's type.
    def __rand__(self, other: Set[Item]) -> Set[Item]:
        if not isinstance(other, Set):
            return NotImplemented
        return other & {cell for cell in other if cell in self}

    def __rsub__(self, other: Set[Item]) -> Set[Item]:
        return other - (other & self) if isinstance(other, Set) else NotImplemented

    def _all(self) -> Spans:
        return self._spans

    def _near(self, cells: Spans) -> Spans:
        return self._spans.clip(cells.bounds())

    def _size(self) -> int:
        return self.area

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


def _placed(value: object, name: str) -> Rect:
    """A caller's rectangle, checked to lie where a region may."""
    rect = as_rect(value, name)
    if rect.area and rect.clip(PLANE) != rect:
        raise OutOfBoundsError(f"{name}, {rect}, leaves the plane, which has {describe(PLANE)}")
    return rect


def as_region(spans: Spans) -> Region:
    region = Region.__new__(Region)
    region._spans = spans
    return region


def _spanned(operand: object) -> Spanned | None:
    """The other operand of an operator as a set of spans, or None if it is no set of cells."""
    if isinstance(operand, Spanned):
        return operand
    return Region.from_cells(operand) if isinstance(operand, (set, frozenset)) else None
