"""`Position`: the mines, what is revealed, flagged and pending, and how a delta changes them."""

from __future__ import annotations

from sparse_mines._base.chord import Visible
from sparse_mines._base.codes import Cell, State
from sparse_mines._base.geometry import Codes, Mask, Points, Rect, points_of
from sparse_mines._game.delta import Delta
from sparse_mines._game.revealed import RevealedCells
from sparse_mines._kernel.cell_set import CellSet
from sparse_mines._kernel.spans import Spans
from sparse_mines._kernel.tree import NOTHING, Tree
from sparse_mines._mines.field import MineField
from sparse_mines._mines.hash_set import MineSet


class Totals:
    """The parts of a position that a move replaces whole, instead of writing into a table."""

    def __init__(
        self, revealed: int, exploded: int, flags: int, flooded: Tree, pending: Tree
    ) -> None:
        self.revealed_count, self.exploded_count, self.flag_count = revealed, exploded, flags
        self.flooded, self.pending = flooded, pending


class Position(Visible):
    """All that the rules need in order to work out a move."""

    def __init__(self, field: MineField) -> None:
        self.field = field
        self.bounds = field.bounds
        self.area = field.bounds.area
        self.mines = MineSet(field)
        self.revealed = RevealedCells(self.mines)
        self.flags = CellSet()
        self.flag_count = 0
        self.pending = NOTHING
        self.keep_playing = False

    def copy(self) -> Position:
        twin = Position(self.field)
        twin.revealed, twin.flags = self.revealed.copy(twin.mines), self.flags.copy()
        twin.flag_count, twin.pending = self.flag_count, self.pending
        twin.keep_playing = self.keep_playing
        return twin

    def sharing_tables(self) -> Position:
        """A copy made in constant time. Only moves without single cells or flags may change it."""
        twin = Position(self.field)
        twin.revealed, twin.flags = self.revealed.sharing_tables(), self.flags
        twin.mines, twin.flag_count, twin.pending = self.mines, self.flag_count, self.pending
        return twin

    # Reading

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
        """Which cells are revealed or flagged. A mine under a flood counts as revealed here."""
        return self.revealed.are_covered(cells) | self.flags.contains(cells)

    def walls(self, rect: Rect) -> list[Spans]:
        """The cells in `rect` for which `are_walls` holds, in pieces."""
        scattered = [self.revealed.singles(rect), self.flags.spans(rect)]
        return self.revealed.flooded.crop(rect).pieces() + [piece for piece in scattered if piece]

    def is_over(self) -> bool:
        revealed = self.revealed
        return revealed.exploded_count > 0 or self.field.has_exactly(self.area - revealed.count)

    def state(self) -> State:
        if self.revealed.exploded_count:
            return State.LOST
        return State.WON if self.is_over() else State.PLAYING

    # Changing

    def prepare(self, delta: Delta, forward: bool) -> Totals:
        """Do all that is slow, or may fail, in making a move or taking it back.

        No reader can tell that it was done. `finish` does the rest.
        """
        revealed, sign = self.revealed, 1 if forward else -1
        flooded, pending = revealed.flooded, self.pending
        for piece in delta.pieces:
            flooded = flooded.changed(piece, forward)
        for joins, cells in delta.pending if forward else reversed(delta.pending):
            pending = pending.changed(cells, joins == forward)
        if forward:
            revealed.make_room(delta.cells)
        self.flags.make_room(delta.flags if forward else delta.unflags)
        return Totals(
            revealed.count + sign * delta.count,
            revealed.exploded_count + sign * len(delta.exploded),
            self.flag_count + sign * (len(delta.flags) - len(delta.unflags)),
            flooded,
            pending,
        )

    def finish(self, delta: Delta, forward: bool, totals: Totals) -> None:
        """Write a prepared move into the tables. If it is interrupted, it can be run again."""
        revealed = self.revealed
        if forward:
            revealed.add(delta.cells)
        else:
            revealed.remove(points_of(delta.cells))
        self.flags.put_all(delta.flags, forward)
        self.flags.put_all(delta.unflags, not forward)
        revealed.count, revealed.exploded_count = totals.revealed_count, totals.exploded_count
        revealed.flooded, self.pending = totals.flooded, totals.pending
        self.flag_count = totals.flag_count

    def apply(self, delta: Delta, forward: bool = True) -> None:
        """Both halves at once, for a position that no board holds yet."""
        self.finish(delta, forward, self.prepare(delta, forward))

    def set_mines(self, mines: MineSet) -> None:
        """Take on other mines, which must agree with all that is revealed."""
        self.field, self.mines, self.revealed.mines = mines.field, mines, mines
