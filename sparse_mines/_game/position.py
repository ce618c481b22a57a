"""What is revealed, flagged and pending on a board, and how a move changes that."""

from __future__ import annotations

import copy
from typing import Any, TypeAlias

from .._base.geometry import Point, Rect
from .._kernel.spans import Spans
from .._kernel.tree import Tree
from .._mines.field import MineField
from .._sets.cell_set import CellIndex
from .move import Move

# Revealed cells, exploded mines, and the swept and pending trees.
Totals: TypeAlias = tuple[int, int, Tree, Tree]


class Position:
    """A cell is revealed if it is in `cells`, or if it is in `swept` and is no mine."""

    def __init__(self, field: MineField) -> None:
        self.field = field
        self.bounds = field.bounds
        self.area = field.bounds.area
        self.mines = field.hash_set()
        self.cells: dict[Point, str] = {}
        self.cell_index = CellIndex({})
        self.flags: set[Point] = set()
        self.flag_index = CellIndex({})
        self.swept = Tree()
        self.pending = Tree()
        self.revealed_count = 0
        self.exploded_count = 0

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"mines": None}  # a cache, which no two positions may share

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.mines = self.field.hash_set()

    def copy(self) -> Position:
        twin = copy.copy(self)  # through __setstate__, so with a hash set of its own
        twin.cells, twin.cell_index = self.cells.copy(), self.cell_index.copy()
        twin.flags, twin.flag_index = self.flags.copy(), self.flag_index.copy()
        return twin

    def is_revealed(self, cell: Point) -> bool:
        row, col = cell
        if self.cell_index.has(row, col):  # the dict's answer, without its cache misses
            return True
        return self.swept.has(row, col) and not self.mines.has(row, col)

    def symbol(self, cell: Point) -> str:
        """What a player sees."""
        if self.is_revealed(cell):
            return self.cells.get(cell) or self.mines.symbol(*cell)
        return "F" if cell in self.flags else "E"

    def revealed(self, rect: Rect) -> Spans:
        """The revealed cells in a part of the board."""
        return self.field.taken_from(self.swept.clip(rect)) | self.cell_index.clip(rect)

    def single_walls(self, rect: Rect) -> Spans:
        """The cells of `rect` that no flood may enter, besides those that are swept."""
        return self.cell_index.clip(rect) | self.flag_index.clip(rect)

    def is_over(self) -> bool:
        return self.exploded_count > 0 or self.field.fills(self.area - self.revealed_count)

    def apply(self, move: Move) -> None:
        """Make a move that no history will hold."""
        self.install(move, True, self.totals_after(move, True))

    def totals_after(self, move: Move, forward: bool) -> Totals:
        """The first half of making or taking back a move: the slow half, which changes nothing."""
        swept, pending = self.swept, self.pending
        if sweep := move._sweep:
            for piece in sweep.pieces:
                swept = swept.changed(piece, forward)
            for joined, cells in sweep.pending if forward else reversed(sweep.pending):
                pending = pending.changed(cells, joined == forward)
        sign = 1 if forward else -1
        revealed = self.revealed_count + sign * move._count
        return revealed, self.exploded_count + sign * len(move._exploded), swept, pending

    def install(self, move: Move, forward: bool, totals: Totals) -> None:
        """The second half. Doing it twice does no harm, so an interrupted call can be repeated."""
        if cells := move._cells:
            self.cell_index.mark(cells, forward)
            if forward:
                self.cells.update(cells)
            else:
                for cell in cells:
                    self.cells.pop(cell, None)
        elif move._at and move._kind in ("flag", "unflag"):
            flagged = forward == (move._kind == "flag")
            self.flag_index.mark([move._at], flagged)
            if flagged:
                self.flags.add(move._at)
            else:
                self.flags.discard(move._at)
        self.revealed_count, self.exploded_count, self.swept, self.pending = totals
