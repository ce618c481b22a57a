"""`Position`: the mines, what is revealed, flagged and pending, and how a delta changes them."""

from __future__ import annotations

from typing import TypeAlias

from sparse_mines._base.checks import as_cell_in, as_int, is_sequence, wrong_type
from sparse_mines._base.codes import Cell
from sparse_mines._base.geometry import Codes, Mask, Point, Points, Rect, points_of
from sparse_mines._game.delta import LIFTS_FLAGS, Delta
from sparse_mines._game.revealed import RevealedCells
from sparse_mines._kernel.cell_set import CellSet
from sparse_mines._kernel.spans import Spans
from sparse_mines._kernel.tree import NOTHING, Tree
from sparse_mines._mines.field import MineField
from sparse_mines._mines.hash_set import MineSet

# The numbers of revealed cells, exploded mines and flags; then the flooded and the pending cells.
Totals: TypeAlias = tuple[int, int, int, Tree, Tree]


class Position:
    def __init__(self, field: MineField) -> None:
        self.field = field
        self.bounds = field.bounds
        self.area = field.bounds.area
        self.top, self.left = self.bounds.top, self.bounds.left
        self.bottom, self.right = self.bounds.bottom, self.bounds.right
        self.mines = MineSet(field)
        self.revealed = RevealedCells(self.mines)
        self.flags = CellSet()
        self.flag_count = 0
        self.pending = NOTHING

    def copy(self) -> Position:
        twin = Position(self.field)
        twin.revealed = self.revealed.copy(twin.mines)
        twin.flags, twin.flag_count, twin.pending = self.flags.copy(), self.flag_count, self.pending
        return twin

    def set_field(self, field: MineField) -> None:
        mines = MineSet(field)
        self.field, self.mines, self.revealed.mines = field, mines, mines

    def as_cell(self, row: int, col: int, many: str) -> Point:
        """A caller's row and column, checked. `many` names the call that takes many cells."""
        plain = type(row) is type(col) is int
        if plain and self.top <= row < self.bottom and self.left <= col < self.right:
            return row, col
        if many and (is_sequence(row) or getattr(row, "shape", None)):
            raise wrong_type("row", "an integer", row, f"{many} takes many cells")
        return as_cell_in((as_int(row, "row"), as_int(col, "col")), "cell", self.bounds)

    def code(self, row: int, col: int) -> int:
        """What a player sees."""
        code = self.revealed.code(row, col)
        if code is None:
            return Cell.FLAGGED if self.flags.has(row, col) else Cell.HIDDEN
        return code

    def codes_at(self, cells: Points) -> Codes:
        """What a player sees in sorted cells of the board."""
        codes = self.revealed.codes_at(cells, self.field)
        codes[self.flags.contains(cells)] = Cell.FLAGGED
        return codes

    def is_wall(self, row: int, col: int) -> bool:
        """Whether the cell is revealed or flagged, so that no click or flood enters it."""
        return self.revealed.has(row, col) or self.flags.has(row, col)

    def are_walls(self, cells: Points) -> Mask:
        """The same of many cells, none of which may be a buried, unflagged mine."""
        return self.revealed.are_covered(cells) | self.flags.contains(cells)

    def walls(self, rect: Rect) -> list[Spans]:
        """All such cells in `rect`, and the buried mines between them, in pieces."""
        scattered = [self.revealed.singles(rect), self.flags.spans(rect)]
        return self.revealed.flooded.crop(rect).pieces() + [piece for piece in scattered if piece]

    def is_over(self) -> bool:
        revealed = self.revealed
        return revealed.exploded_count > 0 or self.field.fills(self.area - revealed.count)

    def apply(self, delta: Delta, forward: bool = True) -> None:
        """Make or take back a move that no history will hold."""
        self.install(delta, forward, self.totals_after(delta, forward))

    def totals_after(self, delta: Delta, forward: bool) -> Totals:
        """The first half of making or taking back a move: the slow half, which changes nothing."""
        kind, _, count, _, exploded, pieces, steps, flags, _ = delta
        revealed, sign = self.revealed, 1 if forward else -1
        flooded, pending = revealed.flooded, self.pending
        for piece in pieces:
            flooded = flooded.changed(piece, forward)
        for joins, cells in steps if forward else reversed(steps):
            pending = pending.changed(cells, joins == forward)
        return (
            revealed.count + sign * count,
            revealed.exploded_count + sign * len(exploded),
            self.flag_count + (-sign if kind in LIFTS_FLAGS else sign) * len(flags),
            flooded,
            pending,
        )

    def install(self, delta: Delta, forward: bool, totals: Totals) -> None:
        """The second half. Doing it twice does no harm, so an interrupted call can be repeated."""
        revealed = self.revealed
        if forward:
            revealed.add(delta.cells)
        else:
            revealed.remove(points_of(delta.cells))
        if len(delta.flags):
            self.flags.put_all(delta.flags, forward != (delta.kind in LIFTS_FLAGS))
        revealed.count, revealed.exploded_count, self.flag_count, revealed.flooded, self.pending = (
            totals
        )
