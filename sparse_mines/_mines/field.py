"""What the rest of the engine may ask about mines, whichever kind they are."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from .._base.errors import TooLargeError
from .._base.geometry import (
    NO_POINTS,
    Codes,
    Mask,
    Point,
    Points,
    Rect,
    cells_of,
    points_of,
    square,
)
from .._kernel.masks import mark
from .._kernel.points import if_scattered, inside, punched, sort_unique, to_spans
from .._kernel.spans import Spans
from .._kernel.tree import SHATTER, Tree

MAX_MINES = 10**8  # in one array: 1.6 GB


class MineField(ABC):
    """The mines of a board. Immutable, so moves, copies and threads share it.

    Arrays of cells are sorted, both ways. Those returned may be shared: do not write to them.
    """

    bounds: Rect
    seed: int | None
    density: float | None = None
    safe: Point | None = None  # the cell round which a density is cleared
    stored = 0  # how many mines it holds in memory

    @abstractmethod
    def fetch(self, rect: Rect, most: int) -> Points | None:
        """The mines in a part of the board; None if that means looking at over `most`."""

    @abstractmethod
    def under(self, pieces: Sequence[Spans]) -> Points:
        """The mines in any of the pieces, found from the boxes round them."""

    @abstractmethod
    def counts(self, cells: Points, radius: int) -> Codes:
        """For each cell, how many mines are at most `radius` steps from it."""

    @abstractmethod
    def cost(self, rect: Rect) -> int:
        """About how many mines must be made to answer for `rect`: none, if they are listed."""

    @abstractmethod
    def fills(self, hidden: int) -> bool:
        """Whether the board has exactly this many mines, so that so many hidden cells win."""

    @abstractmethod
    def listed(self) -> Points:
        """Every mine. Raises `NotListedError` if they are made on demand."""

    @abstractmethod
    def given(self) -> tuple[Points, Points]:
        """What a save must spell out: the mines that no density makes, and any that it lost."""

    @abstractmethod
    def edited(self, add: Points, remove: Points) -> MineField:
        """A new field. `add` holds no mine of this one, and `remove` holds nothing else."""

    def size(self) -> int:
        return len(self.listed())

    def fingerprint(self) -> bytes | None:
        """Bytes that follow from the mines and that no player knows; None if their number is free.

        They seed the choice of where a mine moves to, when the number must stay as it is.
        """
        return None

    def __eq__(self, other: object) -> bool:
        return other is self or (
            isinstance(other, MineField) and self.bounds == other.bounds and self.same_mines(other)
        )

    def same_mines(self, other: MineField) -> bool:
        """Whether they are known to agree: by their seed, and in each cell that departs from it."""
        if (self.bounds, self.density, self.seed) != (other.bounds, other.density, other.seed):
            return False
        cleared = [
            cell
            for field in (self, other)
            if field.safe
            for cell in cells_of(square(*field.safe, 1).clip(self.bounds))
        ]
        cells = merged([points_of(cleared), *self.given(), *other.given()])
        return np.array_equal(self.contains(cells), other.contains(cells))

    def within(self, rect: Rect) -> Points:
        """The mines in any rectangle."""
        rect = rect.clip(self.bounds)
        mines = self.fetch(rect, MAX_MINES)
        if mines is None:
            raise too_many(rect)
        return mines

    def among(self, pieces: Sequence[Spans]) -> Points:
        """The mines in any of the pieces."""
        found, compact = [], []
        for piece in pieces:
            if (cells := if_scattered(piece)) is None:
                compact.append(piece)
            else:
                found.append(cells.compress(self.contains(cells), axis=0))
        return merged([*found, self.under(compact)] if compact else found)

    def contains(self, cells: Points) -> Mask:
        return self.counts(cells, 0).view(np.bool_)

    def mask(self, rect: Rect) -> Mask:
        mask = np.zeros(rect[2:], np.bool_)
        mark(mask, rect, self.within(rect))
        return mask

    def taken_from(self, pieces: Sequence[Spans]) -> list[Spans]:
        """The pieces without their mines."""
        parts = []
        for piece in pieces:
            mines = self.around(piece)
            whole = punched(piece, mines, SHATTER * (piece.size + len(mines)))
            if whole is None:
                parts += Tree(to_spans(mines)).missing(piece)
            elif whole:
                parts.append(whole)
        return parts

    def around(self, piece: Spans) -> Points:
        """The mines in a piece, and perhaps others where leaving them out would take longer."""
        box = piece.bounds()
        return (
            self.within(box)
            if box == self.bounds and 2 * piece.area() > box.area
            else self.among([piece])
        )


def only_inside(mines: Points, cells: Spans) -> Points:
    kept = inside(mines, cells)
    return mines if kept.all() else mines.compress(kept, axis=0)


def merged(parts: Sequence[Points]) -> Points:
    """Sorted arrays of cells as one."""
    return parts[0] if len(parts) == 1 else sort_unique(np.concatenate([NO_POINTS, *parts]))


def too_many(rect: Rect) -> TooLargeError:
    return TooLargeError(
        f"answering for {rect} means looking at over {MAX_MINES:,} mines, which is the limit; "
        "ask for a smaller rect"
    )
