"""`RevealedCells`: the one class that says whether a cell is revealed."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sparse_mines._base.codes import Cell
from sparse_mines._base.geometry import (
    NO_POINTS,
    Codes,
    Mask,
    Point,
    Points,
    Rect,
    pairs_of,
    points_of,
)
from sparse_mines._kernel.cell_set import CellSet
from sparse_mines._kernel.counts import paint, shown
from sparse_mines._kernel.masks import to_mask
from sparse_mines._kernel.points import spans_of
from sparse_mines._kernel.spans import Spans
from sparse_mines._kernel.tree import NOTHING, Tree
from sparse_mines._mines.field import MineField
from sparse_mines._mines.hash_set import MineSet

# The dict is packed once it has more cells than this, which is a whole game of 64 x 64. Every
# window scans the dict, so it should stay small: a game with a view after each tenth click takes
# 0.9 times as long with 1024, and 1.3 times with 16384.
DICT_CELLS = 4096


class RevealedCells:
    """A revealed cell is in exactly one of three places.

    `recent`   The dict from `(row, col)` to what the cell shows, which the BFS writes.
    `packed`   Older entries of the dict, at a bit a cell. An ordinary game never has any.
    `flooded`  The openings of the span flood. These pass over some mines, which stay hidden:
               without a hole for each, an opening among a million mines is a handful of spans.

    Cells in the first two are *single*, and only they can be exploded mines. A mine under `flooded`
    that has not exploded is *buried*. So the revealed cells are the *cover*, which is all three,
    less the buried mines.
    """

    def __init__(self, mines: MineSet) -> None:
        self.mines = mines
        self.recent: dict[Point, int] = {}
        self.packed = CellSet()
        self.flooded = NOTHING
        self.count = 0
        self.exploded_count = 0

    def copy(self, mines: MineSet) -> RevealedCells:
        twin = self.sharing_tables()
        twin.mines, twin.recent, twin.packed = mines, self.recent.copy(), self.packed.copy()
        return twin

    def sharing_tables(self) -> RevealedCells:
        twin = RevealedCells(self.mines)
        twin.recent, twin.packed, twin.flooded = self.recent, self.packed, self.flooded
        twin.count, twin.exploded_count = self.count, self.exploded_count
        return twin

    # Changing the single cells. Each of these can safely be repeated if it was interrupted.

    def make_room(self, cells: dict[Point, int] | Points) -> None:
        """Take the memory that adding these cells will need, but for a small dict's."""
        if not isinstance(cells, dict):
            self.packed.make_room(cells)
        elif len(self.recent) > DICT_CELLS:
            for row, col in self.recent:
                self.packed.put(row, col, True)
            self.recent.clear()

    def add(self, cells: dict[Point, int] | Points) -> None:
        """The cells of a BFS go into the dict. Those that come as an array are packed at once."""
        if isinstance(cells, dict):
            self.recent.update(cells)
        else:
            self.packed.put_all(cells, True)

    def remove(self, cells: Points) -> None:
        self.packed.put_all(cells, False)
        if self.recent:
            flat = cells.reshape(-1).data
            for i in range(0, len(flat), 2):
                self.recent.pop((flat[i], flat[i + 1]), None)

    # One cell

    def is_single(self, row: int, col: int) -> bool:
        return self.packed.has(row, col) or (len(self.recent) > 0 and (row, col) in self.recent)

    def has(self, row: int, col: int) -> bool:
        if self.is_single(row, col):
            return True
        return self.flooded.has(row, col) and not self.mines.has(row, col)

    def code(self, row: int, col: int) -> int | None:
        """What the cell shows, if it is revealed."""
        code = self.recent.get((row, col))
        return self.mines.code(row, col) if code is None and self.has(row, col) else code

    # Arrays of cells

    def recent_within(self, rect: Rect) -> Points:
        top, left, height, width = rect
        found = []
        for cell in self.recent:
            row, col = cell
            if top <= row < top + height and left <= col < left + width:
                found.append(cell)
        return points_of(found) if found else NO_POINTS

    def are_single(self, cells: Points) -> Mask:
        found = self.packed.contains(cells)
        if self.recent:
            recent, few = CellSet(), len(cells) < len(self.recent)
            for row, col in self.recent.keys() & pairs_of(cells) if few else self.recent:
                recent.put(row, col, True)
            found |= recent.contains(cells)
        return found

    def codes_at(self, cells: Points, field: MineField) -> Codes:
        """What sorted cells show, flags aside, if the mines are those of `field`."""
        single, codes = self.are_single(cells), np.full(len(cells), Cell.HIDDEN, np.uint8)
        covered = single | self.flooded.contains(cells)
        if covered.any():
            cells = cells.compress(covered, axis=0)
            mined = field.contains(cells)
            codes[covered] = shown(field.counts(cells, 1), mined, single[covered] | ~mined)
        return codes

    def are_covered(self, cells: Points) -> Mask:
        """Which cells are revealed, if they are known to be safe."""
        return self.flooded.contains(cells) | self.are_single(cells)

    def exploded(self, rect: Rect) -> Points:
        return self.mines.field.among([self.singles(rect)]) if self.exploded_count else NO_POINTS

    def buried(self, rect: Rect) -> Points:
        mines = self.mines.field.among(self.flooded.crop(rect).pieces())
        return mines.compress(~self.are_single(mines), axis=0) if self.exploded_count else mines

    def show(self, rect: Rect, codes: Codes) -> None:
        """Write the codes of the revealed cells into an array that covers a part of the board."""
        if self.flooded or self.packed.blocks:  # These must be worked out from the mines.
            flooded, single = (
                to_mask(self.flooded.crop(rect).pieces(), rect),
                self.packed.mask(rect),
            )
            if flooded.any() or single.any():
                mines, inner = self.mines.field.mask(rect.grow(1)), np.s_[1:-1, 1:-1]
                codes[:] = paint(mines, inner, single | (flooded & ~mines[inner]))
        top, left, height, width = rect
        out = codes.data
        for (row, col), code in self.recent.items():
            if top <= row < top + height and left <= col < left + width:
                out[row - top, col - left] = code

    # Pieces of spans

    def singles(self, rect: Rect) -> Spans:
        packed = self.packed.spans(rect)
        return packed | spans_of(self.recent_within(rect)) if self.recent else packed

    def cover(self, rect: Rect) -> Tree:
        return self.flooded.crop(rect).add(self.singles(rect))

    def among(self, cells: Spans) -> Sequence[Spans]:
        """Those of `cells` that are revealed."""
        singles = Tree(self.singles(cells.bounds()))
        return self.mines.field.taken_from(self.flooded.common(cells)) + singles.common(cells)
