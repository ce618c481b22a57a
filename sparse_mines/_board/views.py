"""The read-only, live collections that a board hands out."""

from __future__ import annotations

from collections.abc import ItemsView, Iterator, KeysView, Mapping, Sequence, Set, ValuesView
from itertools import islice
from typing import Any

import numpy as np

from .._base.checks import as_key, as_rect
from .._base.geometry import Point, Points
from .._game.position import Position
from .._kernel.points import to_spans
from .._kernel.spans import Spans
from .._mines.listed import ListedMines
from .._queries import digits, exploded
from .._sets.region import Region, Spanned, as_region

_ITEMS_IN_REPR = 8


class Revealed(Mapping[Point, str]):
    """Every revealed cell and its symbol, row by row, whether it is held singly or in spans."""

    def __init__(self, position: Position) -> None:
        self._position = position

    def __getitem__(self, cell: Point) -> str:
        key = as_key(cell, self._position.bounds)
        if key is None or not self._position.is_revealed(key):
            raise KeyError(cell)
        return self._position.symbol(key)

    def __iter__(self) -> Iterator[Point]:
        return iter(as_region(self._position.revealed(self._position.bounds)))

    def __len__(self) -> int:
        return self._position.revealed_count

    def __bool__(self) -> bool:
        return self._position.revealed_count > 0

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Revealed):
            return _same_cells(self._position, other._position) and self._same_symbols(other)
        if not isinstance(other, Mapping):
            return NotImplemented
        return self._position.revealed_count == len(other) and all(
            other.get(cell) == symbol for cell, symbol in self.items()
        )

    def _same_symbols(self, other: Revealed) -> bool:
        mine, theirs = self._position, other._position
        if mine.field == theirs.field:
            return True
        cells = mine.revealed(mine.bounds)
        return exploded(mine, mine.bounds) == exploded(theirs, theirs.bounds) and np.array_equal(
            digits(mine, cells), digits(theirs, cells)
        )

    def __repr__(self) -> str:
        return f"<Revealed: {self._position.revealed_count:,} cells>"

    # The stock views would overflow in `bool` and walk every cell in `==`.
    def keys(self) -> KeysView[Point]:
        return _Keys(self)

    def items(self) -> ItemsView[Point, str]:
        return _Items(self)

    def values(self) -> ValuesView[str]:
        return _Values(self)


def _same_cells(a: Position, b: Position) -> bool:
    if a.revealed_count != b.revealed_count:
        return False
    if a.field != b.field:
        return a.revealed(a.bounds) == b.revealed(b.bounds)
    # The same mines: only where the two differ need any be looked up.
    first, second = (p.swept.joined() | p.cell_index.clip(p.bounds) for p in (a, b))
    differing = (first - second) | (second - first)
    return exploded(a, a.bounds) == exploded(b, b.bounds) and not a.field.taken_from(differing)


class _View:
    _mapping: Any

    def __bool__(self) -> bool:
        return bool(self._mapping)

    def _equals_set(self: Any, other: object) -> bool:
        if not isinstance(other, Set):
            return NotImplemented  # type: ignore[no-any-return]
        return self._mapping._position.revealed_count == len(other) and all(
            x in other for x in self
        )


class _Keys(_View, Spanned, KeysView[Point]):
    @property
    def _spans(self) -> Spans:
        position: Position = self._mapping._position
        return position.revealed(position.bounds)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Keys):
            return _same_cells(self._mapping._position, other._mapping._position)
        return self._equals_set(other)


class _Items(_View, ItemsView[Point, str]):
    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Items):
            return bool(self._mapping == other._mapping)
        return self._equals_set(other)


class _Values(_View, ValuesView[str]):
    pass


class Flags(Spanned, Set[Point]):
    """The flagged cells, row by row."""

    def __init__(self, position: Position) -> None:
        self._position = position

    @classmethod
    def _from_iterable(cls, cells: Any) -> frozenset[Any]:
        return frozenset(cells)

    def __contains__(self, cell: object) -> bool:
        return as_key(cell, self._position.bounds) in self._position.flags

    def __iter__(self) -> Iterator[Point]:
        return iter(sorted(self._position.flags))

    def __len__(self) -> int:
        return len(self._position.flags)

    @property
    def _spans(self) -> Spans:
        return self._position.flag_index.clip(self._position.bounds)

    # The stock operators walk their other operand, which here may have 10**36 cells.
    def __and__(self, other: Any) -> Any:
        if isinstance(other, Spanned):
            return frozenset(as_region(self._spans) & other)
        return super().__and__(other)

    def __sub__(self, other: Any) -> Any:
        return super().__sub__(self & other if isinstance(other, Spanned) else other)

    def __or__(self, other: Any) -> Any:
        return other | self if isinstance(other, Region) else super().__or__(other)

    def isdisjoint(self, other: Any) -> bool:
        return not self & other

    def __reduce__(self) -> tuple[Any, ...]:
        return frozenset, (list(self),)  # a copy is a snapshot, and carries no mines

    def __repr__(self) -> str:
        shown = ", ".join(map(str, islice(self, _ITEMS_IN_REPR)))
        return f"<Flags: {shown or 'none'}{', ...' if len(self) > _ITEMS_IN_REPR else ''}>"


class Mines(Spanned):
    """The mines of a board. Only listed mines have a `len` and can be iterated."""

    def __init__(self, position: Position) -> None:
        self._position = position

    def __contains__(self, cell: object) -> bool:
        key = as_key(cell, self._position.bounds)
        return key is not None and self._position.mines.has(*key)

    def within(self, rect: Sequence[int]) -> Points:
        """The mines inside `rect` as a sorted `(k, 2)` array."""
        return self._position.field.within(as_rect(rect)).copy()

    def __len__(self) -> int:
        return len(self._listed())

    def __iter__(self) -> Iterator[Point]:
        points, step = self._listed(), 4096
        chunks = (points[start : start + step].tolist() for start in range(0, len(points), step))
        return ((row, col) for chunk in chunks for row, col in chunk)

    def __bool__(self) -> bool:
        return not self._position.field.fills(0)

    def __eq__(self, other: object) -> bool:
        field = self._position.field
        if isinstance(other, Mines):
            theirs = other._position.field
            if isinstance(field, ListedMines) and isinstance(theirs, ListedMines):
                return np.array_equal(field.points, theirs.points)
            return field == theirs
        if isinstance(other, Set) and isinstance(field, ListedMines):
            return len(self) == len(other) and all(mine in other for mine in self)
        return NotImplemented

    def __repr__(self) -> str:
        return f"<Mines: {self._position.field}>"

    @property
    def _spans(self) -> Spans:
        return to_spans(self._listed())

    def _listed(self) -> Points:
        field = self._position.field
        if not isinstance(field, ListedMines):
            raise TypeError("mines made from a density are not listed; use mines.within(rect)")
        return field.points
