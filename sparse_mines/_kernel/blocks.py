"""A set of cells as bit masks, small enough to stay in the processor's cache."""

from __future__ import annotations

from collections.abc import Iterable

from sparse_mines._base.geometry import Point


class Blocks:
    """One 64-bit mask for each 8 x 8 block that has held a cell. New blocks also join `fresh`."""

    def __init__(self, masks: dict[Point, int]) -> None:
        self.masks = masks
        self.fresh: list[Point] = []

    def has(self, row: int, col: int) -> bool:
        mask = self.masks.get((row >> 3, col >> 3), 0)
        return mask >> ((row & 7) * 8 + (col & 7)) & 1 == 1

    def mark(self, cells: Iterable[Point], on: bool) -> None:
        for row, col in cells:
            block = (row >> 3, col >> 3)
            if block not in self.masks:
                self.fresh.append(block)
            mask, bit = self.masks.get(block, 0), 1
            bit <<= (row & 7) * 8 + (col & 7)
            self.masks[block] = mask | bit if on else mask & ~bit
