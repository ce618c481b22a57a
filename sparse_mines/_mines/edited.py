"""Mines from a density, with some added and some removed."""

from __future__ import annotations

from collections.abc import Sequence

from .._base.geometry import NO_POINTS, Codes, Points, Rect
from .._kernel.points import merge
from .._kernel.spans import Spans
from .field import MineField
from .listed import ListedMines


class EditedMines(MineField):
    """No mine of `added` is in `base`, and every mine of `removed` is."""

    def __init__(self, base: MineField, added: MineField, removed: MineField) -> None:
        self.bounds, self.seed, self.density = base.bounds, base.seed, base.density
        self.safe, self.stored = base.safe, added.stored
        self._base, self._added, self._removed = base, added, removed

    @classmethod
    def of(cls, base: MineField) -> EditedMines:
        none = ListedMines.of(base.bounds, NO_POINTS)
        return cls(base, none, none)

    def __str__(self) -> str:
        return str(self._base)

    def fetch(self, rect: Rect, most: int) -> Points | None:
        made, added = self._base.fetch(rect, most), self._added.fetch(rect, most)
        if made is None or added is None:
            return None
        return merge(made, added, self._removed.within(rect))

    def under(self, pieces: Sequence[Spans]) -> Points:
        return merge(
            self._base.under(pieces), self._added.under(pieces), self._removed.under(pieces)
        )

    def counts(self, cells: Points, radius: int) -> Codes:
        counts = self._base.counts(cells, radius) + self._added.counts(cells, radius)
        return counts - self._removed.counts(cells, radius)

    def cost(self, rect: Rect) -> int:
        return self._base.cost(rect)

    def has_exactly(self, hidden: int) -> bool:
        return self._base.has_exactly(hidden - self._added.stored + self._removed.stored)

    def listed(self) -> Points:
        return self._base.listed()

    def given(self) -> tuple[Points, Points]:
        return self._added.listed(), self._removed.listed()

    def edited(self, add: Points, remove: Points) -> MineField:
        # An edit that reverses an earlier one shortens a list, and does not lengthen the other.
        restored, withdrawn = self._removed.contains(add), self._added.contains(remove)
        added = self._added.edited(add[~restored], remove[withdrawn])
        removed = self._removed.edited(remove[~withdrawn], add[restored])
        return EditedMines(self._base, added, removed)
