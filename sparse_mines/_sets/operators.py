"""What lets regions, flags, mines and builtin sets meet on either side of an operator.

Two of the package's own sets combine as spans, so neither is expanded. An intersection or a
difference lists only one of them, and asks the other for its cells nearby: a small region less a
million far flags costs what the region does.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import AbstractContextManager, nullcontext
from functools import wraps
from typing import Any, ClassVar, TypeAlias, TypeVar

from .._base.errors import NotListedError
from .._base.geometry import Point
from .._kernel.spans import Spans

Lock: TypeAlias = AbstractContextManager[Any]
Self = TypeVar("Self")
Result = TypeVar("Result")


def in_order(a: Lock, b: Lock) -> tuple[Lock, Lock]:
    """Two locks in an order that all threads agree on, so that none can deadlock.

    Take them in a plain `with`. Only that releases them wherever Ctrl-C strikes.
    """
    return (a, b) if id(a) < id(b) else (b, a)


def atomic(method: Callable[[Self, Any], Result]) -> Callable[[Self, Any], Result]:
    """Keep still the boards behind both operands of a method."""

    @wraps(method)
    def locked(self: Self, other: Any) -> Result:
        first, second = in_order(_lock_of(self), _lock_of(other))
        with first, second:
            return method(self, other)

    return locked


def _lock_of(operand: object) -> Lock:
    return operand._lock if isinstance(operand, Spanned) else nullcontext()


class Spanned:
    """A set of cells that can give itself as spans."""

    __slots__ = ()

    _cost_to_list: ClassVar[int] = 0  # an intersection lists the operand with the lower one

    @property
    def _lock(self) -> Lock:
        return nullcontext()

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

    @atomic
    def isdisjoint(self, other: Iterable[Any]) -> bool:
        """Whether the two have no cell in common."""
        if isinstance(other, Spanned):
            return not common(self, other)
        return not any(cell in self for cell in other)

    @atomic
    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Spanned, Set)):
            return NotImplemented
        try:
            return self._size() == _size_of(other) and self <= other
        except NotListedError:
            return False

    @atomic
    def __le__(self, other: Spanned | Set[Any]) -> bool:
        if isinstance(other, Spanned):
            return not only_in(self, other)
        if not isinstance(other, Set):
            return NotImplemented
        return self._size() <= len(other) and all(cell in other for cell in self)

    @atomic
    def __ge__(self, other: Spanned | Set[Any]) -> bool:
        if isinstance(other, Spanned):
            return other <= self
        if not isinstance(other, Set):
            return NotImplemented
        return all(cell in self for cell in other)

    @atomic
    def __lt__(self, other: Spanned | Set[Any]) -> bool:
        return self <= other and self != other

    @atomic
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
