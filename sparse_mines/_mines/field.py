"""What the rest of the engine may ask about mines."""

from __future__ import annotations

from abc import ABC, abstractmethod

import numpy as np

from .._base.errors import TooLargeError
from .._base.geometry import Points, Rect
from .._kernel.cells import MineSet
from .._kernel.points import inside, sort_unique, to_spans
from .._kernel.spans import Spans

MAX_MINES = 10**8  # in one array: 1.6 GB
CACHE_ENTRIES = 2**18  # what the hash set may hold beyond the listed mines
_CHEAP = 2**13  # mines that cost less to make than to steer round


class MineField(ABC):
    """The mines of a board. Immutable, so moves and copies of the board share it."""

    bounds: Rect
    seed: int | None
    stored = 0  # how many mines it holds in memory

    @abstractmethod
    def fetch(self, rect: Rect, most: int) -> Points | None:
        """The sorted mines in a part of the board; None if that means looking at over `most`."""

    @abstractmethod
    def cost(self, rect: Rect) -> int:
        """About how many mines must be made to answer for `rect`: none, if they are listed."""

    @abstractmethod
    def fills(self, hidden: int) -> bool:
        """Whether the board has exactly this many mines, so that so many hidden cells win."""

    def hash_set(self) -> MineSet:
        """A new hash set that fills itself from this field."""
        capacity = CACHE_ENTRIES + 2 * self.stored  # a patch also holds the mines next to it
        return MineSet(lambda rect: self.within(rect).tolist(), capacity)

    def within(self, rect: Rect) -> Points:
        """The sorted mines in any rectangle. The array may be shared: do not write to it."""
        rect = rect.clip(self.bounds)
        mines = self.fetch(rect, MAX_MINES)
        if mines is None:
            raise _too_many(rect)
        return mines

    def among(self, cells: Spans) -> Points:
        """The sorted mines in `cells`, making few that lie in the gaps between them."""
        pieces, cost = [], 0
        todo = [cells]
        while todo:
            piece = todo.pop()
            box = piece.bounds()
            price = self.cost(box)
            if price > _CHEAP and box.area > 4 * piece.area():
                todo += [piece.clip(half) for half in _halves(box)]
                continue
            cost += price
            if cost > MAX_MINES:
                raise _too_many(cells.bounds())
            pieces.append(piece)
        found = []
        for piece in pieces:
            mines = self.within(piece.bounds())
            found.append(mines.compress(inside(mines, piece), axis=0))
        return found[0] if len(found) == 1 else sort_unique(np.concatenate(found))

    def taken_from(self, cells: Spans) -> Spans:
        """`cells` without the mines."""
        return cells - to_spans(self.among(cells))


def _halves(rect: Rect) -> tuple[Rect, Rect]:
    top, left, height, width = rect
    if height > width:
        half = height // 2
        return Rect(top, left, half, width), Rect(top + half, left, height - half, width)
    half = width // 2
    return Rect(top, left, height, half), Rect(top, left + half, height, width - half)


def _too_many(rect: Rect) -> TooLargeError:
    return TooLargeError(
        f"answering for {rect} means looking at over {MAX_MINES:,} mines, which is the limit; "
        "ask for a smaller rect"
    )
