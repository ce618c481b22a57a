"""`Region`, the public face of the kernel's spans."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import islice, pairwise
from typing import Any

import numpy as np

from .._base.checks import as_array_rect, as_key, as_points, as_rect, wrong_type
from .._base.errors import OutOfBoundsError
from .._base.geometry import PLANE, Mask, Point, Rect, describe, points_of
from .._kernel.points import sort_unique, to_spans
from .._kernel.raster import to_mask
from .._kernel.spans import EMPTY, Spans, from_rect

_RECTS_IN_REPR = 4


class Spanned:
    """A set of cells that a Region combines with, without expanding either."""

    __slots__ = ()

    @property
    def _spans(self) -> Spans:
        raise NotImplementedError


class Region(Spanned):
    """An immutable set of cells, stored as spans and expanded only by iteration.

    An operator's cost follows the spans that lie side by side in each band, whatever their area.

    >>> ring = Region([(0, 0, 10**9, 10**9)]) - Region([(1, 1, 10**9 - 2, 10**9 - 2)])
    >>> ring.area, (0, 5) in ring, (5, 5) in ring
    (3999999996, True, False)
    """

    __slots__ = ("_spans",)
    _spans: Spans

    def __init__(self, rects: Iterable[Sequence[int]] = ()) -> None:
        if not isinstance(rects, Iterable):
            raise wrong_type("rects", "an iterable of rectangles", rects)
        checked = [_placed(rect, f"rect number {i}") for i, rect in enumerate(rects)]
        self._spans = union([from_rect(rect) for rect in sorted(checked) if rect.area])

    @classmethod
    def from_cells(cls, cells: Iterable[Sequence[int]] | np.ndarray[Any, Any]) -> Region:
        """The region of the given `(row, col)` pairs, or of a `(k, 2)` integer array."""
        return as_region(to_spans(sort_unique(as_points(cells, "cell", PLANE, "the plane"))))

    @property
    def area(self) -> int:
        """The number of cells. There is no `len`, which could not pass `sys.maxsize`."""
        return self._spans.area()

    @property
    def bounds(self) -> Rect | None:
        """The smallest rectangle that holds every cell; None if there are none."""
        return self._spans.bounds() if self._spans else None

    def rects(self) -> list[Rect]:
        """Disjoint rectangles that cover exactly these cells, in reading order."""
        return list(self._iter_rects())

    def mask(self, rect: Sequence[int]) -> Mask:
        """A bool array of the shape of `rect`, true at the cells of the region."""
        return to_mask(self._spans, as_array_rect(rect, None, "a mask"))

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
        if isinstance(other, Spanned):
            return self._spans == other._spans
        if isinstance(other, Set):
            return self.area == len(other) and all(cell in other for cell in self)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(array.tobytes() for array in self._spans.arrays()))

    def __or__(self, other: Spanned | Set[Point]) -> Region:
        return self._combine(operator.or_, other)

    def __and__(self, other: Spanned | Set[Point]) -> Region:
        return self._combine(operator.and_, other)

    def __sub__(self, other: Spanned | Set[Point]) -> Region:
        return self._combine(operator.sub, other)

    def __le__(self, other: Spanned | Set[Point]) -> bool:
        return not self - other

    def _combine(self, operation: Callable[[Spans, Spans], Spans], other: object) -> Region:
        if isinstance(other, (set, frozenset)):
            other = Region.from_cells(other)
        if not isinstance(other, Spanned):
            return NotImplemented  # type: ignore[no-any-return]
        return as_region(operation(self._spans, other._spans))

    def __repr__(self) -> str:
        if self._spans.size <= _RECTS_IN_REPR:
            return f"Region({[tuple(rect) for rect in self._iter_rects()]})"
        first = ", ".join(str(tuple(rect)) for rect in islice(self._iter_rects(), 2))
        return f"<Region of {self.area:,} cells in {self._spans.size:,} rects: {first}, ...>"

    def __reduce__(self) -> tuple[Any, ...]:
        return as_region, (self._spans,)

    def _bands(self) -> Iterator[tuple[int, int, list[list[int]]]]:
        rows, starts, edges = self._spans.arrays()
        for (top, bottom), (begin, end) in zip(pairwise(rows), pairwise(starts), strict=True):
            if begin < end:
                yield int(top), int(bottom), edges[begin:end].reshape(-1, 2).tolist()

    def _iter_rects(self) -> Iterator[Rect]:
        for top, bottom, spans in self._bands():
            for left, right in spans:
                yield Rect(top, left, bottom - top, right - left)


def _placed(value: object, name: str) -> Rect:
    rect = as_rect(value, name)
    if rect.area and rect.clip(PLANE) != rect:
        raise OutOfBoundsError(f"{name}, {rect}, leaves the plane, which has {describe(PLANE)}")
    return rect


def as_region(spans: Spans) -> Region:
    region = Region.__new__(Region)
    region._spans = spans
    return region


def spans_of(cells: Iterable[Point]) -> Spans:
    return to_spans(sort_unique(points_of(cells)))


def union(pieces: Sequence[Spans]) -> Spans:
    """All the pieces as one, joined in pairs so that no span is copied more than log n times."""
    if len(pieces) < 2:
        return pieces[0] if pieces else EMPTY
    half = len(pieces) // 2
    return union(pieces[:half]) | union(pieces[half:])
