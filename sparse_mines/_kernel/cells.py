"""The cell gear: a breadth-first flood over a hash set of mines and a dict of revealed cells."""

from __future__ import annotations

from collections.abc import Callable

from sparse_mines._base.codes import SYMBOLS
from sparse_mines._base.geometry import Point, Rect
from sparse_mines._kernel.tree import Tree

# The flood gives way to the span gear after CELL_BUDGET cells, which cost about as much as that
# gear does. It gives way sooner where it meets few digits, because the opening is then large.
CELL_BUDGET = 2048
HEAD_START = 48
CELLS_PER_DIGIT = 24
REACH = 128  # the side of the square round the click in which it works

PATCH_BITS = 5  # the hash set fills 32 x 32 cells at a time
PATCH_SIDE = (1 << PATCH_BITS) + 2  # with their neighbours

# A mine's key is its place in its patch. Small integers hash to neighbouring slots, where tuples
# would scatter over memory, and sharing these objects lets a lookup succeed by identity.
KEYS = tuple(range(PATCH_SIDE * PATCH_SIDE))


class MineSet:
    """The hash set of mines. It fills from `fetch` patch by patch, as play arrives.

    Past `capacity` mines and patches, it starts afresh.
    """

    def __init__(self, fetch: Callable[[Rect], list[Point]], capacity: int) -> None:
        self.fetch = fetch
        self.capacity = capacity
        self.size = 0
        self.patches: dict[Point, set[int]] = {}

    def patch_of(self, row: int, col: int) -> set[int]:
        """The keys of the mines in this cell's patch and next to it."""
        patch = (row >> PATCH_BITS, col >> PATCH_BITS)
        mines = self.patches.get(patch)
        if mines is None:
            if self.size > self.capacity:
                self.patches.clear()
                self.size = 0
            top, left = (row >> PATCH_BITS << PATCH_BITS) - 1, (col >> PATCH_BITS << PATCH_BITS) - 1
            mines = set()
            for r, c in self.fetch(Rect(top, left, PATCH_SIDE, PATCH_SIDE)):
                mines.add(KEYS[(r - top) * PATCH_SIDE + c - left])
            self.size += len(mines) + 1
            self.patches[patch] = mines
        return mines

    def has(self, row: int, col: int) -> bool:
        return KEYS[_key(row, col)] in self.patch_of(row, col)

    def symbol(self, row: int, col: int) -> str:
        """What the cell shows once it is revealed."""
        mines, key = self.patch_of(row, col), _key(row, col)
        if KEYS[key] in mines:
            return "X"
        count = (KEYS[key - 1] in mines) + (KEYS[key + 1] in mines)
        for near in range(key - 1, key + 2):
            count += (KEYS[near - PATCH_SIDE] in mines) + (KEYS[near + PATCH_SIDE] in mines)
        return SYMBOLS[count]


def _key(row: int, col: int) -> int:
    inner = (1 << PATCH_BITS) - 1
    return ((row & inner) + 1) * PATCH_SIDE + (col & inner) + 1


def flood_cells(
    clicks: list[Point],
    mines: MineSet,
    revealed: dict[Point, str],
    flags: set[Point],
    swept: Tree,
    bounds: Rect,
    limit: Rect,
) -> dict[Point, str] | None:
    """What neighbouring clicks on hidden, unflagged cells reveal.

    None if that is too much for this gear, or would leave `limit`.
    """
    opened, queue = {}, []
    for cell in clicks:
        row, col = cell
        opened[cell] = symbol = mines.symbol(row, col)
        if symbol == "B":
            queue.append(cell)
    if not queue:
        return opened

    top, left, height, width = tuple(bounds)
    limit_top, limit_left, limit_height, limit_width = tuple(limit)
    row, col = queue[0]
    seen, seen_top, seen_left = bytearray(REACH * REACH), row - REACH // 2, col - REACH // 2
    for row, col in queue:
        if len(opened) > min(
            CELL_BUDGET, HEAD_START + CELLS_PER_DIGIT * (len(opened) - len(queue))
        ):
            return None
        if not (0 < row - seen_top < REACH - 1 and 0 < col - seen_left < REACH - 1):
            return None
        for r in range(max(row - 1, top), min(row + 2, top + height)):
            for c in range(max(col - 1, left), min(col + 2, left + width)):
                if seen[(r - seen_top) * REACH + c - seen_left]:
                    continue
                seen[(r - seen_top) * REACH + c - seen_left] = 1
                cell = (r, c)
                if cell in opened or cell in revealed or cell in flags or swept.has(r, c):
                    continue
                if not (0 <= r - limit_top < limit_height and 0 <= c - limit_left < limit_width):
                    return None
                opened[cell] = symbol = mines.symbol(r, c)
                if symbol == "B":
                    queue.append(cell)
    return opened
