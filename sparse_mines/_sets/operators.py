"""What lets regions, flags, mines and builtin sets meet on either side of an operator.

Two of the package's own sets combine as spans, so neither is expanded. An intersection or a
difference lists only one of them, and asks the other for its cells nearby: a small region less a
million far flags costs what the region does.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from typing import Any, ClassVar

from .._base.errors import NotListedError
from .._base.gate import reads_both
from .._base.geometry import Point
from .._kernel.spans import Spans


class Spanned:
    """A set of cells that can give itself as spans."""

    __slots__ = ()

    _cost_to_list: ClassVar[int] = 0  # an intersection lists the operand with the lower one

    def _all(self) -> Spans:
        raise NotImplementedError

    def _near(self, cells: Spans) -> Spans:
        """Some of this set, with all of it that lies in `cells`."""
        raise NotImplementedError

    def _size(self) -> int:
        raise NotImplementedError

    def __contains__(self, cell: object) -> bool:
        raise NotImplementedError

    def __iter__(self) -> Iterator[Point]:
        raise NotImplementedError

    @reads_both
    def isdisjoint(self, other: Iterable[Any]) -> bool:
        """Whether the two have no cell in common."""
        if isinstance(other, Spanned):
            return not common(self, other)
        return not any(cell in self for cell in other)

    @reads_both
    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Spanned, Set)):
            return NotImplemented
        try:
            return self._size() == _size_of(other) and self <= other
        except NotListedError:
            return False

    @reads_both
    def __le__(self, other: Spanned | Set[Any]) -> bool:
        if isinstance(other, Spanned):
            return not only_in(self, other)
        if not isinstance(other, Set):
            return NotImplemented
        return self._size() <= len(other) and all(cell in other for cell in self)

    @reads_both
    def __ge__(self, other: Spanned | Set[Any]) -> bool:
        if isinstance(other, Spanned):
            return other <= self
        if not isinstance(other, Set):
            return NotImplemented
        return all(cell in self for cell in other)

    @reads_both
    def __lt__(self, other: Spanned | Set[Any]) -> bool:
        return self <= other and self != other

    @reads_both
    def __gt__(self, other: Spanned | Set[Any]) -> bool:
        return self >= other and self != other


def common(a: Spanned, b: Spanned) -> Spans:
    listed, asked = (a, b) if a._cost_to_list <= b._cost_to_list else (b, a)
    cells = listed._all()
    return cells & asked._near(cells)


def only_in(a: Spanned, b: Spanned) -> Spans:
    cells = a._all()
    return cells - b._near(cells)


def _size_of(cells: Spanned | Set[Any]) -> int:
    return cells._size() if isinstance(cells, Spanned) else len(cells)
