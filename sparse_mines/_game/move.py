"""`Move`: what one action changed. It is also the delta that undo, redo and saves replay."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from .._base.geometry import Point
from .._kernel.spans import Spans
from .._kernel.tree import Tree
from .._mines.field import MineField
from .._sets.region import Region, as_region, spans_of, union

Kind: TypeAlias = Literal["reveal", "chord", "flag", "unflag", "resume"]
Packed: TypeAlias = tuple[Kind, Point | None, tuple[Point, ...], str, tuple[Point, ...]]

NO_CELLS: dict[Point, str] = {}  # shared, and never written


class Sweep(NamedTuple):
    """The part of a move that is kept as spans.

    `pieces` are disjoint and may cover mines, which stay hidden: leaving those holes unpunched
    is what keeps an opening on a sparse board down to a few spans.
    `pending` lists in order the cells that joined (True) or left (False) the pending ones.
    """

    field: MineField
    pieces: tuple[Spans, ...]
    pending: tuple[tuple[bool, Spans], ...]


class Move:
    """The immutable result of `reveal`, `chord`, `flag`, `unflag` or `resume`.

    It is true if it changed the board.
    """

    __slots__ = (
        "_at", "_cells", "_changed", "_complete", "_count", "_exploded", "_kind", "_region",
        "_sweep",
    )  # fmt: skip

    def __init__(
        self,
        kind: Kind,
        at: Point | None,
        changed: bool = False,
        count: int = 0,
        cells: dict[Point, str] = NO_CELLS,
        exploded: tuple[Point, ...] = (),
        sweep: Sweep | None = None,
        complete: bool = True,
    ) -> None:
        self._kind = kind
        self._at = at
        self._changed = changed
        self._count = count
        self._cells = cells
        self._exploded = exploded
        self._sweep = sweep
        self._complete = complete
        self._region: Region | None = None

    @property
    def kind(self) -> Kind:
        """The name of the method that made the move."""
        return self._kind

    @property
    def at(self) -> Point | None:
        """The cell that was played; None for a `resume`."""
        return self._at

    @property
    def count(self) -> int:
        """How many cells were newly revealed, exploded mines included."""
        return self._count

    @property
    def cells(self) -> Region:
        """The newly revealed cells. Built on first use, in time that follows the mines near."""
        if self._region is None:
            pieces = [spans_of(self._cells)]
            if self._sweep:
                pieces += [self._sweep.field.taken_from(piece) for piece in self._sweep.pieces]
            self._region = as_region(union(pieces))
        return self._region

    @property
    def exploded(self) -> tuple[Point, ...]:
        """The mines that this move set off, sorted."""
        return self._exploded

    @property
    def complete(self) -> bool:
        """False if the flood stopped early and left cells in `Board.pending`."""
        return self._complete

    def __bool__(self) -> bool:
        return self._changed

    def _summary(self) -> tuple[Any, ...]:
        return self._kind, self._at, self._changed, self._count, self._exploded, self._complete

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return self is other or (self._summary() == other._summary() and self.cells == other.cells)

    def __hash__(self) -> int:
        return hash(self._summary())

    def __repr__(self) -> str:
        text = f"kind={self._kind!r}, at={self._at}, count={self.count}"
        if self._kind in ("flag", "unflag") and not self._changed:
            text += ", unchanged"
        if self._exploded:
            text += f", exploded={self._exploded}"
        return f"Move({text})" if self._complete else f"Move({text}, complete=False)"

    def __deepcopy__(self, memo: dict[int, Any]) -> Move:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # A move that is sent to a player must not carry the board's mines along.
        arguments = (*self._summary()[:4], NO_CELLS, self._exploded, None, self._complete)
        return Move, arguments, (None, {"_region": self.cells})


def pack(move: Move) -> Packed:
    """A move that changed the board and has no sweep, as nothing but tuples and strings."""
    return move._kind, move._at, tuple(move._cells), "".join(move._cells.values()), move._exploded


def unpack(packed: Packed) -> Move:
    kind, at, cells, symbols, exploded = packed
    return Move(kind, at, True, len(cells), dict(zip(cells, symbols, strict=True)), exploded)


def merged(moves: Sequence[Move]) -> Move:
    """A move and the resumes that followed it, as one: complete if none of them left a cell."""
    first = moves[0]
    if len(moves) == 1:
        return first
    sweeps = [move._sweep for move in moves if move._sweep]
    sweep = Sweep(
        sweeps[0].field,
        tuple(piece for sweep in sweeps for piece in sweep.pieces),
        tuple(step for sweep in sweeps for step in sweep.pending),
    )
    left = Tree()
    for joins, cells in sweep.pending:
        left = left.changed(cells, joins)
    count = sum(move.count for move in moves)
    return Move(first.kind, first.at, True, count, first._cells, first.exploded, sweep, not left)
