"""The cell gear: a breadth-first flood over a hash set of mines and a dict of revealed cells."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from sparse_mines._cell import SYMBOLS
from sparse_mines._geometry import Point, Points, Rect
from sparse_mines._kernel.tree import Tree

# The flood gives way to the span gear after CELL_BUDGET cells, which cost about as much as that
# gear does. It gives way sooner where it meets few digits, because the opening is then large.
CELL_BUDGET = 2048
HEAD_START = 24
CELLS_PER_DIGIT = 24

PATCH_BITS = 5  # the hash set fills 32 x 32 cells at a time


class MineSet:
    """The hash set of mines. It fills from `fetch` patch by patch, as play arrives.

    Past `capacity` entries it is emptied. With no `fetch`, `cells` is taken to be complete.
    """

    def __init__(
        self, cells: set[Point], fetch: Callable[[Rect], Points] | None = None, capacity: int = 0
    ) -> None:
        self.cells = cells
        self.fetch = fetch
        self.capacity = capacity
        self.patches: set[Point] = set()

    def arrive(self, row: int, col: int) -> None:
        """Make sure that the set knows this cell and its neighbours."""
        if self.fetch is None:
            return
        patch = (row >> PATCH_BITS, col >> PATCH_BITS)
        if patch in self.patches:
            return
        # In this order, an interrupt never leaves a patch marked whose mines are missing.
        if len(self.cells) + len(self.patches) > self.capacity:
            self.patches.clear()
            self.cells.clear()
        side = 1 << PATCH_BITS
        mines = self.fetch(Rect((row & -side) - 1, (col & -side) - 1, side + 2, side + 2))
        self.cells.update(map(tuple, mines.tolist()))
        self.patches.add(patch)

    def has(self, row: int, col: int) -> bool:
        self.arrive(row, col)
        return (row, col) in self.cells

    def symbol(self, row: int, col: int) -> str:
        """What the cell shows once it is revealed."""
        if self.has(row, col):
            return "X"
        mines = self.cells
        up, here, down = row - 1, row, row + 1
        left, middle, right = col - 1, col, col + 1
        count = ((up, left) in mines) + ((up, middle) in mines) + ((up, right) in mines)
        count += ((here, left) in mines) + ((here, right) in mines)
        count += ((down, left) in mines) + ((down, middle) in mines) + ((down, right) in mines)
        return SYMBOLS[count]


def flood_cells(
    clicks: list[Point],
    mines: MineSet,
    revealed: dict[Point, str],
    flags: set[Point],
    swept: Tree,
    bounds: Rect,
    limit: Rect,
) -> dict[Point, str] | None:
    """What clicks on hidden, unflagged cells reveal; None if that is large or leaves `limit`."""
    top, left, height, width = bounds
    limit_top, limit_left, limit_height, limit_width = limit
    opened = dict.fromkeys(clicks, "")
    queue = list(clicks)
    digits = 0
    for cell in queue:
        row, col = cell
        opened[cell] = symbol = mines.symbol(row, col)
        if symbol != "B":
            digits += 1
            continue
        if len(queue) > min(CELL_BUDGET, HEAD_START + CELLS_PER_DIGIT * digits):
            return None
        for r in range(max(row - 1, top), min(row + 2, top + height)):
            for c in range(max(col - 1, left), min(col + 2, left + width)):
                near = (r, c)
                if near in opened or near in revealed or near in flags or swept.has(r, c):
                    continue
                if not (0 <= r - limit_top < limit_height and 0 <= c - limit_left < limit_width):
                    return None
                opened[near] = ""
                queue.append(near)
    return opened


def mark(masks: dict[Point, int], fresh: list[Point], cells: Iterable[Point], on: bool) -> None:
    """Set or clear each cell's bit in the mask of its 8 x 8 block; new blocks join `fresh`."""
    for row, col in cells:
        block = (row >> 3, col >> 3)
        if block not in masks:
            fresh.append(block)
        mask, bit = masks.get(block, 0), 1
        bit <<= (row & 7) * 8 + (col & 7)
        masks[block] = mask | bit if on else mask & ~bit
