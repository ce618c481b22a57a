"""`Delta`: what a move changes, in the form that is applied, taken back and saved."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from .._base.geometry import NO_POINTS, Point, Points
from .._kernel.spans import Spans
from .._kernel.tree import Tree

Kind: TypeAlias = Literal[
    "reveal", "chord", "flag", "unflag", "resume", "reveal_many", "flag_many", "unflag_many", "play"
]


class PendingChange(NamedTuple):
    """Cells that join the pending ones, or leave them."""

    joins: bool
    cells: Spans


class Delta(NamedTuple):
    """With only a `kind` and an `at`, it is a move that changes nothing."""

    kind: Kind
    at: Point | None

    count: int = 0  # type: ignore[assignment]
    """How many cells it reveals."""

    cells: dict[Point, int] | Points = NO_POINTS
    """The cells that it reveals one by one. The BFS gives a dict, with the code of each."""

    exploded: Points = NO_POINTS
    """The mines among those cells, sorted."""

    pieces: tuple[Spans, ...] = ()
    """The cells that it floods, in disjoint pieces. They may cover mines, which stay hidden."""

    pending: tuple[PendingChange, ...] = ()
    """How the pending cells change, in order."""

    flags: Points = NO_POINTS
    unflags: Points = NO_POINTS
    complete: bool = True

    def changes_nothing(self) -> bool:
        return not (self.count or len(self.flags) or len(self.unflags))


NO_CHANGE = Delta("resume", None)


def pending_after(pending: Tree, changes: Iterable[PendingChange]) -> Tree:
    for joins, cells in changes:
        pending = pending.changed(cells, joins)
    return pending
