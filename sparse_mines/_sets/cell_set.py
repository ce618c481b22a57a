"""Finds the cells of a dict or a set that lie in a rectangle."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from sortedcontainers import SortedList

from .._base.geometry import Point, Rect, cells_of, points_of
from .._kernel.blocks import Blocks
from .._kernel.points import sort_unique, to_spans
from .._kernel.spans import EMPTY, Spans

PROBED_BLOCKS = 128  # a rectangle with more is looked up in the sorted list


class CellIndex(Blocks):
    """The blocks are sorted only when a large rectangle asks, so no ordinary click pays for it."""

    def __init__(self, masks: dict[Point, int]) -> None:
        super().__init__(masks)
        self._sorted: SortedList[Point] | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return CellIndex, (self.masks,)

    def copy(self) -> CellIndex:
        return CellIndex(self.masks.copy())

    def clip(self, rect: Rect) -> Spans:
        """The marked cells inside `rect`."""
        masks = self.masks
        if not masks or not rect.area:
            return EMPTY
        top, left = rect.top >> 3, rect.left >> 3
        grid = Rect(top, left, (rect.bottom + 7 >> 3) - top, (rect.right + 7 >> 3) - left)
        near = cells_of(grid) if grid.area <= PROBED_BLOCKS else self._search(grid)
        blocks = [block for block in near if masks.get(block)]
        if not blocks:
            return EMPTY
        corners = points_of(blocks) << 3
        words = np.fromiter(map(masks.__getitem__, blocks), "<u8")
        bits = np.flatnonzero(np.unpackbits(words.view(np.uint8), bitorder="little").view(np.bool_))
        cells = corners.take(bits >> 6, axis=0)
        cells[:, 0] += bits >> 3 & 7
        cells[:, 1] += bits & 7
        return to_spans(sort_unique(cells)).clip(rect)

    def _search(self, grid: Rect) -> Iterator[Point]:
        # Held aside while it changes: an interrupt then costs a rebuild, never a broken list.
        blocks, self._sorted = self._sorted, None
        if blocks is None:
            blocks = SortedList(self.masks)
        elif self.fresh:
            blocks.update(self.fresh)
        self.fresh.clear()
        self._sorted = blocks

        row, left, bottom, right = grid.top, grid.left, grid.bottom, grid.right
        while row < bottom:
            for block in blocks.irange((row, left)):
                if block[0] > row or block[1] >= right:
                    row = max(block[0], row + 1)
                    break
                yield block
            else:
                return
