"""`Move`: what a caller is told of one action."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from .._base.geometry import NO_POINTS, Point, Points, pairs_of
from .._kernel.points import from_spans, merge, spans_of
from .._kernel.spans import Spans
from .._sets.given import check_listable
from .._sets.region import Region, as_region
from .._sets.union import union
from .delta import Kind


class Move:
    """The immutable result of a move. It is true if it changed the board.

    One that changed nothing stays out of the history. A pickled move carries no hidden mine.

    >>> move = Board(1, 3, [(0, 2)]).reveal(0, 0)
    >>> bool(move), move.count, list(move.cells)
    (True, 2, [(0, 0), (0, 1)])
    """

    __slots__ = (
        "__weakref__", "_at", "_changed", "_complete", "_count", "_exploded", "_flags", "_kind",
        "_region", "_singles", "_sweep",
    )  # fmt: skip

    def __init__(
        self,
        kind: Kind,
        at: Point | None,
        changed: bool = False,
        count: int = 0,
        cells: Iterable[Point] | Points = (),
        exploded: tuple[Point, ...] | Points = (),
        sweep: Callable[[], list[Spans]] | None = None,
        complete: bool = True,
        flags: Points = NO_POINTS,
    ) -> None:
        """Boards make moves. `sweep` gives the rest of the cells, if anyone asks for them."""
        self._kind = kind
        self._at = at
        self._changed = changed
        self._count = count
        self._singles = cells
        self._exploded = exploded
        self._sweep = sweep
        self._complete = complete
        self._flags = flags
        self._region: Region | None = None

    @property
    def kind(self) -> Kind:
        """The name of the call that made the move; "play" is the solver's."""
        return self._kind

    @property
    def at(self) -> Point | None:
        """The cell that was played; None for a `resume` or for many cells."""
        return self._at

    @property
    def count(self) -> int:
        """How many cells were newly revealed, exploded mines included."""
        return self._count

    @property
    def cells(self) -> Region:
        """The newly revealed cells. Built on first use, in time that follows the mines near."""
        if self._region is None:
            flooded = self._sweep() if self._sweep else []
            self._region = as_region(union([spans_of(self._singles), *flooded]))
        return self._region

    @property
    def exploded(self) -> tuple[Point, ...]:
        """The mines that this move set off, sorted."""
        if not isinstance(self._exploded, tuple):
            self._exploded = tuple(pairs_of(self._exploded))
        return self._exploded

    @property
    def complete(self) -> bool:
        """False if the flood stopped early and left cells in `Board.pending`.

        For the solver's move, false if it stopped at a tangle past its work limit.
        """
        return self._complete

    def _touched(self) -> Points:
        """The sorted cells that it opened, flagged or unflagged."""
        check_listable(self._count + len(self._flags))
        return merge(from_spans(self.cells._all()), self._flags, NO_POINTS)

    def __bool__(self) -> bool:
        return self._changed

    def _summary(self) -> tuple[Any, ...]:
        return self._kind, self._at, self._changed, self._count, self.exploded, self._complete

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return self is other or (
            self._summary() == other._summary()
            and self.cells == other.cells
            and np.array_equal(self._flags, other._flags)
        )

    def __hash__(self) -> int:
        return hash(self._summary())

    def __repr__(self) -> str:
        text = f"kind={self._kind!r}, at={self._at}, count={self.count}"
        if self._kind in ("flag", "unflag", "flag_many", "unflag_many") and not self._changed:
            text += ", unchanged"
        if count := len(self._exploded):
            text += f", exploded={self.exploded if count <= 8 else f'<{count:,} mines>'}"
        return f"Move({text})" if self._complete else f"Move({text}, complete=False)"

    def __deepcopy__(self, memo: dict[int, Any]) -> Move:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # A move that is sent to a player must not carry the board's mines along.
        arguments = (*self._summary()[:4], (), self.exploded, None, self._complete, self._flags)
        return Move, arguments, (None, {"_region": self.cells})
