# cython: binding=True
"""`Move`: what a caller is told of one action."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from sparse_mines._base.geometry import NO_POINTS, Point, Points, Rect, pairs_of, points_of
from sparse_mines._game.delta import Delta, Kind
from sparse_mines._kernel.points import from_spans, spans_of
from sparse_mines._kernel.spans import Spans
from sparse_mines._kernel.tree import Tree
from sparse_mines._mines.field import MineField
from sparse_mines._sets.given import check_listable
from sparse_mines._sets.region import Region, as_region
from sparse_mines._sets.union import union


class Move:
    """The immutable result of a move. It is true if it changed the board.

    One that changed nothing stays out of the history. A pickled move carries no hidden mine.

    >>> move = Board(1, 3, [(0, 2)]).reveal(0, 0)
    >>> bool(move), move.count, list(move.cells)
    (True, 2, [(0, 0), (0, 1)])
    """

    def __init__(self, delta: Delta, field: MineField | None = None) -> None:
        """Boards make moves. `field` has the mines that the delta's pieces cover, if any."""
        self._delta = delta
        self._field = field
        # These are built on first use.
        self._region: Region | None = None
        self._exploded: tuple[Point, ...] | None = None
        self._scattered: Tree | None = None

    @property
    def kind(self) -> Kind:
        """The name of the call that made the move; "play" is the solver's."""
        return self._delta.kind

    @property
    def at(self) -> Point | None:
        """The cell that was played; None for a `resume` or for many cells."""
        return self._delta.at

    @property
    def count(self) -> int:
        """How many cells were newly revealed, exploded mines included."""
        return self._delta.count

    @property
    def cells(self) -> Region:
        """The newly revealed cells. Built on first use, in time that follows the mines near."""
        if self._region is None:
            flooded = self._without_mines(self._delta.pieces)
            self._region = as_region(union([spans_of(self._delta.cells), *flooded]))
        return self._region

    @property
    def exploded(self) -> tuple[Point, ...]:
        """The mines that this move set off, sorted."""
        if self._exploded is None:
            self._exploded = tuple(pairs_of(self._delta.exploded))
        return self._exploded

    @property
    def complete(self) -> bool:
        """False if the flood stopped early and left cells in `Board.pending`.

        For the solver's move, false if it stopped at its work limit.
        """
        return self._delta.complete

    def _without_mines(self, pieces: Sequence[Spans]) -> Sequence[Spans]:
        return pieces if self._field is None else self._field.taken_from(pieces)

    def _few_touched(self) -> list[Point] | None:
        """The sorted cells that it touched, if it holds them as pairs. Small moves do."""
        delta = self._delta
        if (
            delta.pieces
            or not isinstance(delta.flags, tuple)
            or not isinstance(delta.unflags, tuple)
        ):
            return None
        if isinstance(delta.cells, dict):
            return sorted(delta.cells)
        return None if delta.count else [*delta.flags, *delta.unflags]

    def _touched(self, rect: Rect) -> Points:
        """The sorted cells in `rect` that it revealed, flagged or unflagged, each once."""
        delta = self._delta
        if self._scattered is None:
            cells = np.concatenate([points_of(delta.cells), self._flipped()])
            self._scattered = Tree(spans_of(cells))
        scattered = self._scattered.crop(rect).pieces()
        flooded = [part for piece in self._delta.pieces if (part := piece.clip(rect))]
        most = delta.count + len(delta.flags) + len(delta.unflags)
        check_listable(min(most, sum(piece.area() for piece in scattered + flooded)))
        return from_spans(union([*scattered, *self._without_mines(flooded)]))

    def __bool__(self) -> bool:
        return not self._delta.changes_nothing()

    def _summary(self) -> tuple[Any, ...]:
        return self.kind, self.at, bool(self), self.count, self.exploded, self.complete

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return self is other or (
            self._summary() == other._summary()
            and self.cells == other.cells
            and np.array_equal(self._flipped(), other._flipped())
        )

    def _flipped(self) -> Points:
        """The cells that it flagged or unflagged."""
        return np.concatenate([points_of(self._delta.flags), points_of(self._delta.unflags)])

    def __hash__(self) -> int:
        return hash(self._summary())

    def __repr__(self) -> str:
        text = f"kind={self.kind!r}, at={self.at}, count={self.count}"
        if self.kind in ("flag", "unflag", "flag_many", "unflag_many") and not self:
            text += ", unchanged"
        if count := len(self._delta.exploded):
            text += f", exploded={self.exploded if count <= 8 else f'<{count:,} mines>'}"
        return f"Move({text})" if self.complete else f"Move({text}, complete=False)"

    def __deepcopy__(self, memo: dict[int, Any]) -> Move:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # A move that is sent to a player must not carry the board's mines along.
        visible = self._delta.replace(cells=NO_POINTS, pieces=(self.cells._all(),), pending=())
        return Move, (visible,)
