"""What the rest of the engine may ask about mines, whichever kind they are."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from .._base.errors import NotListedError, TooLargeError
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
from .._kernel.points import if_scattered, inside, sort_unique, to_spans, without_points
from .._kernel.spans import Spans
from .._kernel.tree import SHATTER, Tree

MAX_MINES = 10**8  # the most mines that one array may hold; they take 1.6 GB


class MineField(ABC):
    """The mines of a board. Immutable, so moves, copies and threads share it.

    Arrays of cells are sorted row by row, both those passed in and those returned. A returned array
    may be shared, so do not write to it. *Pieces* are `Spans` that together make one set of cells.
    """

    bounds: Rect
    seed: int | None
    density: float | None = None
    safe: Point | None = None  # with a density, this cell and its neighbours have no mine
    no_guess = False  # whether the mines were moved so that no guess is needed
    # The hash set loads squares of 2**patch_bits cells a side. Scattered clicks take 1.3 times as
    # long with a side of 8, and 1.9 times with 128.
    patch_bits = 5
    stored = 0  # how many mines it holds in memory

    @abstractmethod
    def fetch(self, rect: Rect, most: int) -> Points | None:
        """The mines in `rect`, a part of the board; None if that means looking at over `most`."""

    @abstractmethod
    def under(self, pieces: Sequence[Spans]) -> Points:
        """The mines in any of the pieces, found by reading the box round each. See `among`."""

    @abstractmethod
    def counts(self, cells: Points, radius: int) -> Codes:
        """For each cell, how many mines are at most `radius` steps from it."""

    @abstractmethod
    def cost(self, rect: Rect) -> int:
        """About how many mines must be made to answer for `rect`: none, if they are listed."""

    @abstractmethod
    def has_exactly(self, hidden: int) -> bool:
        """Whether the board has exactly `hidden` mines. A game with that many cells left is won."""

    @abstractmethod
    def listed(self) -> Points:
        """Every mine. Raises `NotListedError` if they are made on demand."""

    @abstractmethod
    def given(self) -> tuple[Points, Points]:
        """What a save must list: the mines that no density makes, and those removed from one."""

    @abstractmethod
    def edited(self, add: Points, remove: Points) -> MineField:
        """A new field. No cell of `add` may be a mine now, and every cell of `remove` must be."""

    def check_editable(self) -> None:  # noqa: B027
        """Raise if no edit may be made."""

    def check_affordable(self, rect: Rect) -> None:  # noqa: B027
        """Raise if the mines in `rect` are too costly to make. A long call asks this first."""

    def size(self) -> int:
        return len(self.listed())

    def fingerprint(self) -> bytes | None:
        """Bytes that depend on the mines and that no player knows, or None for a density.

        A listed board keeps its number of mines, so making a cell safe moves its mine elsewhere.
        These bytes seed the choice of where. With a density, the mine is simply removed.
        """
        return None

    def __eq__(self, other: object) -> bool:
        return other is self or (
            isinstance(other, MineField) and self.bounds == other.bounds and self.same_mines(other)
        )

    def same_mines(self, other: MineField) -> bool:
        """Whether two fields are known to have the same mines.

        Mines from a density cannot all be compared. So the size, density and seed must be equal,
        and the fields must agree in each cell that either has cleared or edited.
        """
        facts = attrgetter("bounds", "density", "seed", "no_guess")
        if facts(self) != facts(other):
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
        """The mines in any rectangle. Raises `TooLargeError` past `MAX_MINES`."""
        rect = rect.clip(self.bounds)
        mines = self.fetch(rect, MAX_MINES)
        if mines is None:
            raise too_many(rect)
        return mines

    def among(self, pieces: Sequence[Spans]) -> Points:
        """The mines in any of the pieces. A scattered piece is looked up cell by cell."""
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
            whole = without_points(piece, mines, SHATTER * (piece.size + len(mines)))
            if whole is None:  # As one piece, the result would have far too many spans.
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
    """The cells of several sorted arrays as one sorted array."""
    return parts[0] if len(parts) == 1 else sort_unique(np.concatenate([NO_POINTS, *parts]))


def not_listed(field: MineField) -> NotListedError:
    return NotListedError(
        f"mines made from a density of {field.density:g} are not listed, so they cannot be counted "
        "or gone through as a whole; use mines.within(rect)"
    )


def too_many(rect: Rect) -> TooLargeError:
    return TooLargeError(
        f"answering for {rect} means looking at over {MAX_MINES:,} mines, which is the limit; "
        "ask for a smaller rect"
    )
