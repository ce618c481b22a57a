"""What may stand beside a region, flags or mines in an operator, and the comparisons they share.

the package's own sets, and Python's     as they are
a table, or a (k, 2) array               its cells, as a frozenset of them would
a Rect                                   the region that it covers
any other iterable                       its items, which must be pairs
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Set
from functools import partial, wraps
from itertools import islice
from numbers import Real
from typing import Any, TypeVar

from .._base.checks import as_cell, is_sequence, wrong_type
from .._base.errors import BoardError, NotListedError
from .._base.gate import read_all, reads_both
from .._base.geometry import PLANE, Rect, are_inside, pairs_of
from .._kernel.points import spans_of
from .._kernel.spans import Spans, from_rect
from .given import as_integers, as_placed_rect, check_shape, column_names
from .spanned import Spanned, common, only_in

Result = TypeVar("Result")

_NO_CELLS = "cells, such as a set of (row, col) pairs"


class Given(Spanned):
    """The cells of a table, an array or a rectangle that is an operand."""

    def __init__(self, spans: Spans, is_rect: bool) -> None:
        self._spans, self.is_rect = spans, is_rect

    def _all(self) -> Spans:
        return self._spans


def _as_operand(other: Any) -> Any:
    """A `Spanned`, a `Set`, or a list of pairs. Anything that is not iterable stays as it is."""
    if isinstance(other, Spanned) or not (isinstance(other, Iterable) or _is_bulk(other)):
        return other
    if isinstance(other, Rect):
        return Given(from_rect(as_placed_rect(other, "the operand")), is_rect=True)
    try:
        if _is_bulk(other):
            cells = as_integers(other, "cell", "")
            if are_inside(cells, PLANE).all():
                return Given(spans_of(cells), is_rect=False)
            return frozenset(pairs_of(cells))
        if isinstance(other, Mapping):
            return _as_operand(other.keys())
        if isinstance(other, (str, bytes)) or (isinstance(other, Set) and _has_no_pair(other)):
            raise wrong_type("the operand", _NO_CELLS, other)
        if isinstance(other, Set):
            return other
        check_shape(other, "cell", "")
        return [as_cell(cell, "each item of the operand") for cell in other]
    except BoardError as error:
        raise TypeError(str(error)) from None


def _is_bulk(other: Any) -> bool:
    """A table, or an array with rows. A series may well hold pairs, like any other iterable."""
    has_rows = getattr(other, "ndim", 1) != 1 or getattr(other, "shape", None) == (0,)
    return column_names(other) is not None or (has_rows and hasattr(other, "__array__"))


def _has_no_pair(items: Set[Any]) -> bool:
    """It looks at the first few alone, since a set may have 10**36."""
    first = list(islice(items, 100))
    pairs = (item for item in first if is_sequence(item) and len(item) == 2)
    return bool(first) and not any(all(isinstance(x, Real) for x in pair) for pair in pairs)


def takes_cells(method: Callable[[Any, Any], Result]) -> Callable[[Any, Any], Result]:
    """For an operator. It reads the other operand first, and then enters the gates of both."""

    @wraps(method)
    def operator(self: Any, other: Any) -> Result:
        operand = _as_operand(other)
        return read_all((self, operand), partial(method, self, operand))

    return operator


def takes_cells_on_the_left(method: Callable[[Any, Any], Result]) -> Callable[[Any, Any], Result]:
    """For a reflected operator, whose result would have the type of a table or a rectangle."""

    def operator(self: Any, other: Any) -> Any:
        return NotImplemented if isinstance(other, Given) else method(self, other)

    return takes_cells(operator)


class CellOperators(Spanned):
    __slots__ = ()

    # With these, NumPy and pandas leave an operator to us, and do not apply it to each number.
    __array_priority__ = __pandas_priority__ = 10**4

    @takes_cells
    def isdisjoint(self, other: Any) -> bool:
        """Whether the two have no cell in common."""
        if isinstance(other, Spanned):
            return not common(self, other)
        return not any(cell in self for cell in other)

    @reads_both
    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Spanned, Set)):
            return NotImplemented
        try:
            return self._size() == _size_of(other) and self._is_within(other)
        except NotListedError:
            return False

    def _is_within(self, other: Spanned | Set[Any]) -> bool:
        if isinstance(other, Spanned):
            return not only_in(self, other)
        return self._size() <= len(other) and all(cell in other for cell in self)

    def _holds(self, other: Spanned | Set[Any]) -> bool:
        if isinstance(other, Spanned):
            return not only_in(other, self)
        return all(cell in self for cell in other)

    @takes_cells
    def __le__(self, other: Any) -> bool:
        return self._is_within(other) if isinstance(other, (Spanned, Set)) else NotImplemented

    @takes_cells
    def __ge__(self, other: Any) -> bool:
        return self._holds(other) if isinstance(other, (Spanned, Set)) else NotImplemented

    @takes_cells
    def __lt__(self, other: Any) -> bool:
        if not isinstance(other, (Spanned, Set)):
            return NotImplemented
        return self._is_within(other) and self != other

    @takes_cells
    def __gt__(self, other: Any) -> bool:
        if not isinstance(other, (Spanned, Set)):
            return NotImplemented
        return self._holds(other) and self != other


def _size_of(cells: Spanned | Set[Any]) -> int:
    return cells._size() if isinstance(cells, Spanned) else len(cells)
