"""Mines that are all known, and kept in the sorted index."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from .._base.geometry import NO_POINTS, Codes, Points, Rect
from .._kernel.points import add_counts, sort_unique
from .._kernel.spans import Spans
from .field import MAX_MINES, MineField, merged, only_inside
from .sorted_index import SortedIndex

# How many mines make up the fingerprint: more than a player could guess, yet cheap to read.
_FINGERPRINT_MINES = 1024


class ListedMines(MineField):
    def __init__(self, bounds: Rect, index: SortedIndex, seed: int | None) -> None:
        self.bounds = bounds
        self.seed = seed
        self.index = index
        self.stored = index.count

    @classmethod
    def of(cls, bounds: Rect, mines: Points, seed: int | None = None) -> ListedMines:
        """`mines` may come in any order, and repeat."""
        return cls.of_sorted(bounds, sort_unique(mines, bounds), seed)

    @classmethod
    def of_sorted(cls, bounds: Rect, mines: Points, seed: int | None) -> ListedMines:
        """`mines` are sorted, each once. The field keeps the array itself, and makes no copy."""
        return cls(bounds, SortedIndex(mines), seed)

    def __str__(self) -> str:
        return "1 mine" if self.stored == 1 else f"{self.stored:,} mines"

    def same_mines(self, other: MineField) -> bool:
        return other is self or (
            isinstance(other, ListedMines) and np.array_equal(self.listed(), other.listed())
        )

    def fetch(self, rect: Rect, most: int) -> Points | None:
        if rect == self.bounds:
            return self.listed() if self.stored <= most else None
        if self.stored > most >= MAX_MINES and sum(map(len, self._parts(rect))) > most:
            return None  # They were counted and not kept, so the refusal takes no memory.
        parts, count = [], 0
        for part in self._parts(rect):
            parts.append(part)
            count += len(part)
            if count > most:
                return None
        return self._joined(parts)

    def under(self, pieces: Sequence[Spans]) -> Points:
        return merged([self._under(piece) for piece in pieces])

    def _under(self, piece: Spans) -> Points:
        box, parts = piece.bounds(), []
        # In a tall, narrow box each strip has few mines, so they are sifted all at once.
        if box.width < self.bounds.width // 2 and 2 * piece.area() > box.area:
            return only_inside(self._joined(list(self._parts(box))), piece)
        for strip in self.index.strips(box):
            if cells := piece.clip(strip.rows):
                parts.append(only_inside(strip.within(cells.bounds()), cells))
        return self._joined(parts)

    def counts(self, cells: Points, radius: int) -> Codes:
        counts = np.zeros(len(cells), np.uint8)
        if len(cells):
            top, last = cells.item(0, 0), cells.item(-1, 0)
            rows = Rect(top, self.bounds.left, last + 1 - top, self.bounds.width)
            for strip in self.index.strips(rows.grow(radius)):
                add_counts(cells, strip.mines, radius, counts)
        return counts

    def cost(self, rect: Rect) -> int:
        return 0

    def has_exactly(self, hidden: int) -> bool:
        return hidden == self.stored

    def size(self) -> int:
        return self.stored

    def listed(self) -> Points:
        return self.index.whole()

    def given(self) -> tuple[Points, Points]:
        return self.listed(), NO_POINTS

    def edited(self, add: Points, remove: Points) -> ListedMines:
        return ListedMines(self.bounds, self.index.edited(add, remove), self.seed)

    def fingerprint(self) -> bytes:
        return self.index.first(_FINGERPRINT_MINES).astype("<i8").tobytes()

    def _parts(self, rect: Rect) -> Iterator[Points]:
        return (strip.within(rect) for strip in self.index.strips(rect) if rect.area)

    def _joined(self, parts: list[Points]) -> Points:
        """The mines found in successive strips, as one array. It may be the index's own."""
        if len(parts) == 1:
            return parts[0]
        if sum(map(len, parts)) == self.stored:
            return self.listed()
        return np.concatenate([NO_POINTS, *parts])
