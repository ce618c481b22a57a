"""`Delta`: what a move changes, in the form that is applied, taken back and saved."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

from .._base.geometry import NO_POINTS, FewOrMany, Point, Points
from .._kernel.spans import Spans
from .._kernel.tree import Tree

Kind: TypeAlias = Literal[
    "reveal", "chord", "flag", "unflag", "resume", "reveal_many", "flag_many", "unflag_many", "play"
]


class PendingChange(NamedTuple):
    """Cells that join the pending ones, or leave them."""

    joins: bool
    cells: Spans


class Delta:
    """All that one move changes. With only a `kind` and an `at`, it changes nothing.

    Attributes:
        count: How many cells it reveals.
        cells: The cells that it reveals one by one. The BFS gives a dict, with the code of each.
        exploded: The mines among those cells, sorted.
        pieces: The cells that it floods, in disjoint pieces. They may cover mines, which stay
            hidden.
        pending: How the pending cells change, in order.
        flags: The cells that it flags.
        unflags: The cells whose flags it takes away.
    """

    def __init__(
        self,
        kind: Kind,
        at: Point | None,
        count: int = 0,
        cells: dict[Point, int] | Points = NO_POINTS,
        exploded: Points = NO_POINTS,
        pieces: tuple[Spans, ...] = (),
        pending: tuple[PendingChange, ...] = (),
        flags: FewOrMany = (),
        unflags: FewOrMany = (),
        complete: bool = True,
    ) -> None:
        self.kind, self.at, self.complete = kind, at, complete
        self.count, self.cells, self.exploded = count, cells, exploded
        self.pieces, self.pending = pieces, pending
        self.flags, self.unflags = flags, unflags

    def changes_nothing(self) -> bool:
        return not (self.count or len(self.flags) or len(self.unflags))

    def replace(self, **changes: Any) -> Delta:
        """A delta like this one, but for some attributes. A delta itself is never changed."""
        return Delta(*[changes[name] if name in changes else getattr(self, name) for name in _ALL])

    def __reduce__(self) -> tuple[Any, ...]:
        return Delta, tuple(getattr(self, name) for name in _ALL)


_ALL = (
    "kind", "at", "count", "cells", "exploded", "pieces", "pending", "flags", "unflags", "complete",
)  # fmt: skip
NO_CHANGE = Delta("resume", None)


def pending_after(pending: Tree, changes: Iterable[PendingChange]) -> Tree:
    for joins, cells in changes:
        pending = pending.changed(cells, joins)
    return pending
