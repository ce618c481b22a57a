"""The read-only, live collections that a board hands out.

Each call sees the board at one moment, and so does a whole iteration.
"""

from __future__ import annotations

from collections.abc import (
    ItemsView,
    Iterator,
    KeysView,
    Mapping,
    Sequence,
    Set,
    ValuesView,
)
from itertools import chain, islice
from operator import attrgetter, methodcaller
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.checks import as_key, as_rect
from .._base.codes import SYMBOLS, Cell
from .._base.gate import Gate, Gated, reads, reads_both
from .._base.geometry import PLANE, Codes, Mask, Point, Points, pairs_of
from .._game.game import Game
from .._game.history.entries import History
from .._game.position import Position
from .._kernel.points import count_before, from_spans, to_spans
from .._kernel.spans import Spans, from_rect
from .._mines.field import merged
from .._mines.hash_set import MineSet
from .._queries.compare import same_cells, same_symbols
from .._queries.frontier import digits
from .._sets.given import Cells, as_any_points, check_listable, in_any_order
from .._sets.operators import CellOperators, Given, takes_cells, takes_cells_on_the_left
from .._sets.region import Region, as_region
from .._sets.spanned import Spanned, common, only_in
from .._sets.union import slabs, union

_ITEMS_IN_REPR = 8


class OfGame(Gated):
    """A board, or a view of one."""

    _game: Game
    _gate: Gate = property(attrgetter("_game.gate"))  # type: ignore[assignment]


class _View(OfGame):
    """A pickle or a copy of one is a snapshot. It must hold no more than the view shows."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @property
    def _position(self) -> Position:
        return self._game.position


class _LiveSet(_View, CellOperators, Set[Point]):
    """Its operators give a frozenset, but for a union with a `Region`, which is a `Region`.

    Those of `Set` walk their other operand, which here may have 10**36 cells.
    """

    @classmethod
    def _from_iterable(cls, cells: Any) -> Any:
        return frozenset(cells)

    @reads
    def __len__(self) -> int:
        return self._size()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        """The cells as a sorted `(k, 2)` array."""
        if copy is False:
            raise ValueError("the cells of a live set cannot be given without a copy")
        return np.array(as_any_points(self, "`in`"), dtype)

    @takes_cells
    def __and__(self, other: Any) -> Any:
        if isinstance(other, Spanned):
            return self._expanded(common(self, other))
        return Set.__and__(self, other)

    @takes_cells
    def __sub__(self, other: Any) -> Any:
        if isinstance(other, Spanned):
            return self._expanded(only_in(self, other))
        return Set.__sub__(self, other)

    @takes_cells
    def __or__(self, other: Any) -> Any:
        if not isinstance(other, Spanned):
            return Set.__or__(self, other)
        cells = self._all() | other._all()
        is_region = isinstance(other, Region) or (isinstance(other, Given) and other.is_rect)
        return as_region(cells) if is_region else self._expanded(cells)

    @takes_cells
    def __xor__(self, other: Any) -> Any:
        if isinstance(other, Spanned):
            return self._expanded(only_in(self, other) | only_in(other, self))
        return Set.__xor__(self, other)

    @takes_cells_on_the_left
    def __rsub__(self, other: Any) -> Any:
        return Set.__rsub__(self, other)  # type: ignore[attr-defined]

    __rand__, __ror__, __rxor__ = map(takes_cells_on_the_left, (__and__, __or__, __xor__))

    def _expanded(self, cells: Spans) -> Any:
        check_listable(cells.area())
        return self._from_iterable(as_region(cells))


class Flags(_LiveSet):
    """The type of `board.flags`: a live, read-only set of the flagged cells, row by row.

    >>> board = Board(9, 9)
    >>> flags = board.flags
    >>> board.flag(1, 2) and flags == {(1, 2)}
    True
    """

    _cost_to_list = 1

    @reads
    def __contains__(self, cell: object) -> bool:
        key = as_key(cell, self._position.bounds)
        return key is not None and self._position.flags.has(*key)

    def contains(self, cells: Cells) -> Mask:
        """Which of many cells are flagged, in the order asked, at one lookup each.

        >>> Board(9, 9).flags.contains([(1, 2)])
        array([False])
        """
        return self._contains(as_any_points(cells, "`in`"))

    @reads
    def _contains(self, cells: Points) -> Mask:
        return self._position.flags.contains(cells)

    @reads
    def __iter__(self) -> Iterator[Point]:
        return pairs_of(from_spans(self._all()))

    def __reduce__(self) -> tuple[Any, ...]:
        return frozenset, (list(self),)

    def __repr__(self) -> str:
        first = list(islice(self, _ITEMS_IN_REPR + 1))
        shown = ", ".join(map(str, first[:_ITEMS_IN_REPR]))
        return f"<Flags: {shown or 'none'}{', ...' if len(first) > _ITEMS_IN_REPR else ''}>"

    def _all(self) -> Spans:
        return self._position.flags.spans(self._position.bounds)

    def _near(self, cells: Spans) -> Spans:
        return self._position.flags.near(cells)

    def _size(self) -> int:
        return self._position.flag_count


class Mines(_LiveSet):
    """The type of `board.mines`: a live, read-only set, row by row.

    Mines made from a density answer `in`, `contains`, `within` and whatever else needs only some
    of them. `len`, iteration and the rest raise `TypeError`.

    >>> mines = Board(9, 9, [(4, 4)]).mines
    >>> (4, 4) in mines, len(mines)
    (True, 1)
    """

    _cost_to_list = 3

    @reads
    def __contains__(self, cell: object) -> bool:
        key = as_key(cell, self._position.bounds)
        return key is not None and self._position.mines.has(*key)

    def contains(self, cells: Cells) -> Mask:
        """Which of many cells are mines, in the order asked, at the cost of sorting them.

        >>> Board(9, 9, [(4, 4)]).mines.contains([(4, 4), (99, 0)])
        array([ True, False])
        """
        return self._contains(as_any_points(cells, "`in`"))

    @reads
    def _contains(self, cells: Points) -> Mask:
        field = self._position.field
        return in_any_order(field.contains, cells, field.bounds, np.False_)

    @reads
    def within(self, rect: Sequence[int]) -> Points:
        """The mines inside `rect` as a sorted `(k, 2)` array. Raises `TooLargeError` past 10**8.

        >>> Board(9, 9, [(4, 4), (8, 8)]).mines.within((0, 0, 5, 5)).tolist()
        [[4, 4]]
        """
        return self._position.field.within(as_rect(rect)).copy()

    @reads
    def __iter__(self) -> Iterator[Point]:
        return pairs_of(self._position.field.listed())

    @reads
    def __bool__(self) -> bool:
        return not self._position.field.has_exactly(0)

    @reads_both
    def __eq__(self, other: object) -> bool:
        if isinstance(other, Mines):
            return self._position.field.same_mines(other._position.field)
        return super().__eq__(other)

    @reads
    def __reduce__(self) -> tuple[Any, ...]:
        return Mines, (Game(Position(self._position.field), History.empty()),)

    @reads
    def __repr__(self) -> str:
        return f"<Mines: {self._position.field}>"

    def _all(self) -> Spans:
        return to_spans(self._position.field.listed())

    def _near(self, cells: Spans) -> Spans:
        return to_spans(self._position.field.among([cells]))

    def _size(self) -> int:
        return self._position.field.size()


class Revealed(_View, Mapping[Point, str]):
    """The type of `board.revealed`: a live, read-only mapping from cell to symbol, row by row.

    A lookup takes constant time. `len` fails past `sys.maxsize`, where `revealed_count` does not.

    >>> dict(Board.from_dense(["B1M"]).revealed)
    {(0, 0): 'B', (0, 1): '1'}
    """

    @reads
    def __getitem__(self, cell: Point) -> str:
        key = as_key(cell, self._position.bounds)
        code = None if key is None else self._position.revealed.code(*key)
        if code is None:
            raise KeyError(cell)
        return SYMBOLS[code]

    @reads
    def __iter__(self) -> Iterator[Point]:
        return _cells(self._position)

    def __len__(self) -> int:
        return self._count()

    def __bool__(self) -> bool:
        return self._count() > 0

    @reads_both
    def __eq__(self, other: object) -> bool:
        if type(self) is type(other) is Revealed:
            return same_symbols(self._position, other._position)
        if isinstance(other, Revealed):
            ours: tuple[Any, ...] = self._shown()
            theirs: tuple[Any, ...] = other._shown()
            return ours[0] == theirs[0] and all(map(np.array_equal, ours[1:], theirs[1:]))
        if not isinstance(other, Mapping):
            return NotImplemented
        return self._count() == len(other) and all(
            other.get(cell) == symbol for cell, symbol in self.items()
        )

    @reads
    def __reduce__(self) -> tuple[Any, ...]:
        return _Snapshot, self._shown()

    def _among(self, cells: Spans) -> Spans:
        return union(self._position.revealed.among(cells.clip(self._position.bounds)))

    def _shown(self) -> tuple[Spans, Points, Codes]:
        """The revealed cells; those among them that are not blank; and what these show."""
        position, bounds = self._position, self._position.bounds
        numbered = digits(position, bounds)[:, :2].copy()
        marked = merged([numbered, position.revealed.exploded(bounds)])
        return self._among(from_rect(bounds)), marked, position.codes_at(marked)

    def __repr__(self) -> str:
        return f"<Revealed: {self._count():,} cells>"

    # The stock views would overflow in `bool` and walk every cell in `==`.
    def keys(self) -> KeysView[Point]:
        return _Keys(self)

    def items(self) -> ItemsView[Point, str]:
        return _Items(self)

    def values(self) -> ValuesView[str]:
        return _Values(self)

    @reads
    def _count(self) -> int:
        return self._position.revealed.count

    @reads
    def _items(self) -> Iterator[tuple[Point, str]]:
        cells, mines = _cells(self._position), MineSet(self._position.field)
        return ((cell, SYMBOLS[mines.code(*cell)]) for cell in cells)


class _Snapshot(Revealed):
    """What a `Revealed` showed at one moment. It has no game behind it, and so no mines."""

    _gate = Gate()

    def __init__(self, cells: Spans, marked: Points, codes: Codes) -> None:
        self._cells, self._marked, self._codes = cells, marked, codes

    def __getitem__(self, cell: Point) -> str:
        key = as_key(cell, PLANE)
        if key is None or not self._cells.has(*key):
            raise KeyError(cell)
        at = count_before(self._marked, *key)
        is_marked = at < len(self._codes) and tuple(self._marked[at]) == key
        return SYMBOLS[self._codes[at] if is_marked else Cell.BLANK]

    def __iter__(self) -> Iterator[Point]:
        return iter(as_region(self._cells))

    def _among(self, cells: Spans) -> Spans:
        return self._cells & cells

    def _shown(self) -> tuple[Spans, Points, Codes]:
        return self._cells, self._marked, self._codes

    def _count(self) -> int:
        return self._cells.area()

    def _items(self) -> Iterator[tuple[Point, str]]:
        return ((cell, self[cell]) for cell in self)


def _cells(position: Position) -> Iterator[Point]:
    pieces = position.revealed.among(from_rect(position.bounds))
    return chain.from_iterable(map(as_region, slabs(pieces)))


class _Part(_View):
    """What the keys, items and values of `Revealed` share."""

    _name: str  # of the method that gives it
    _game: Game = property(attrgetter("_mapping._game"))  # type: ignore[assignment]
    _gate: Gate = property(attrgetter("_mapping._gate"))  # type: ignore[assignment]

    def __init__(self, mapping: Revealed) -> None:
        self._mapping = mapping

    def __bool__(self) -> bool:
        return bool(self._mapping)

    def __reduce__(self) -> tuple[Any, ...]:
        return methodcaller(self._name), (self._mapping,)


class _Keys(_Part, _LiveSet, KeysView[Point]):
    """As with a dict's keys, every operator gives a set."""

    _name, _cost_to_list = "keys", 2

    @classmethod
    def _from_iterable(cls, cells: Any) -> Any:
        return set(cells)

    def __contains__(self, cell: object) -> bool:
        return cell in self._mapping

    def __iter__(self) -> Iterator[Point]:
        return iter(self._mapping)

    @reads_both
    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Keys) and type(self._mapping) is type(other._mapping) is Revealed:
            return same_cells(self._position, other._position)
        return super().__eq__(other)

    @takes_cells
    def __or__(self, other: Any) -> Any:
        cells = super().__or__(other)
        return self._expanded(cells._all()) if isinstance(cells, Region) else cells

    def _all(self) -> Spans:
        return self._near(from_rect(PLANE))

    def _near(self, cells: Spans) -> Spans:
        return self._mapping._among(cells)

    def _size(self) -> int:
        return self._mapping._count()


class _Items(_Part, ItemsView[Point, str]):
    _name = "items"

    def __iter__(self) -> Iterator[tuple[Point, str]]:
        return self._mapping._items()

    @reads_both
    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Items):
            return bool(self._mapping == other._mapping)
        if not isinstance(other, Set):
            return NotImplemented
        return self._mapping._count() == len(other) and all(item in other for item in self)


class _Values(_Part, ValuesView[str]):
    _name = "values"

    def __iter__(self) -> Iterator[str]:
        return (symbol for _, symbol in self._mapping._items())

    def __contains__(self, value: object) -> bool:
        return any(symbol == value for symbol in self)
