"""`Player`: opens cells of a board for the reasoning, and builds up the move.

The position itself never changes, so a solver that is interrupted leaves no trace.
"""

from __future__ import annotations

from collections.abc import Callable

from sparse_mines._base.codes import Cell
from sparse_mines._base.geometry import Points, Rect, points_of
from sparse_mines._game.delta import Delta
from sparse_mines._game.flood.span_flood import Flood, span_flood
from sparse_mines._game.position import Position
from sparse_mines._game.rules.batch import after_opening
from sparse_mines._game.rules.moves import check_in_play, with_flood
from sparse_mines._kernel.cell_set import CellSet
from sparse_mines._kernel.points import sort_unique, to_spans
from sparse_mines._kernel.tree import NOTHING
from sparse_mines._mines.field import MineField
from sparse_mines._mines.hash_set import MineSet
from sparse_mines.solver._board_view import BoardView
from sparse_mines.solver._reasoning.opener import Opener
from sparse_mines.solver._reasoning.view import Sight
from sparse_mines.solver._tiles import Tiles

# The solver opens blanks one by one, until they number HEAD_START plus BLANKS_PER_DIGIT for each
# digit opened. The span flood then takes over. With a head start from 256 to 65,536, a sparse board
# takes about the same time.
HEAD_START = 4096
BLANKS_PER_DIGIT = 8

REPORT_EVERY = 2**15  # how many cells are opened between reports of progress

BLANK, EXPLODED, HIDDEN = Cell.BLANK.value, Cell.EXPLODED.value, Cell.HIDDEN.value


class Player(Opener):
    def __init__(
        self, position: Position, limit: Rect, report: Callable[[int], None] | None = None
    ) -> None:
        """`report` is told now and then how many cells have been revealed."""
        self.view = BoardView(position)
        Opener.__init__(self, self.view, limit)
        self.position, self.tiles, self.report = position, Tiles(position.field), report
        self.flooded = NOTHING
        self.progress = Flood.at(NOTHING)
        self.exploded: list[tuple[int, int]] = []
        self.head_start, self.has_begun = HEAD_START, False
        self.start_afresh()

    def start_afresh(self) -> None:
        """Cells opened one by one are held here until they join `progress`."""
        self.opened, self.blanks = CellSet(), CellSet()
        self.opened_count = self.blank_count = 0

    def count(self) -> int:
        return self.progress.cells + self.opened_count

    def may_open(self, row: int, col: int) -> bool:
        return Opener.may_open(self, row, col) and not self.flooded.has(row, col)

    def begin(self) -> None:
        """A game that is over may still get flags, so it is refused only when a cell is to open."""
        check_in_play(self.position, "play")
        self.has_begun = True

    def open(self, row: int, col: int) -> int:
        if not self.may_open(row, col):
            return HIDDEN
        if not self.has_begun:
            self.begin()
        code = self.tiles.code(row, col)
        if code == EXPLODED:
            self.exploded.append((row, col))
            self.view.lost, self.stopped = True, not self.position.keep_playing
            return code
        self.opened.put(row, col, True)
        self.opened_count += 1
        if code == BLANK:
            self.blanks.put(row, col, True)
            self.blank_count += 1
            digits = self.opened_count - self.blank_count
            self.flood_due = self.blank_count > self.head_start + BLANKS_PER_DIGIT * digits
        if self.report is not None and self.opened_count % REPORT_EVERY == 0:
            self.report(self.count())
        return code

    def notice_blanks(self) -> None:
        for piece in self.view.beside_blanks(self.limit):
            if starts := piece - self.flags.near(piece):
                self.progress = self.progress._replace(front=self.progress.front.add(starts))
                self.flood_due = True

    def flood(self) -> Sight:
        self.begin()
        self.commit()
        flood, known = self.progress, len(self.progress.pieces)
        while flood.front:
            flood = span_flood(self.position, flood, self.limit)
            if self.report is not None:
                self.report(flood.cells)
        self.progress, self.flooded, self.flood_due = flood, flood.flooded, False
        return self.view.look_at_flood(flood.pieces[known:], flood.flooded)

    def edit_mines(self, add: Points, remove: Points) -> MineField:
        """For the maker of a board, whose position is its own to change. Returns the new mines."""
        field = self.position.field.edited(add, remove)
        self.position.set_mines(MineSet(field))
        self.tiles = Tiles(field)
        if self.flooded:  # A mine that a flood passed over leaves a cell that is still to open.
            self.flooded = self.flooded.remove(to_spans(remove))
            self.progress = self.progress._replace(flooded=self.flooded)
        return field

    def commit(self) -> None:
        """Add the cells that were opened one by one to the flood."""
        opened, blanks = self.opened.spans(self.limit), self.blanks.spans(self.limit)
        self.progress = after_opening(self.position, self.progress, opened, blanks, self.limit)
        self.start_afresh()

    def move(self, flags: Points, complete: bool) -> Delta:
        """All that it has opened, and those of the sorted `flags` that are new."""
        self.commit()
        flags = flags.compress(~self.flags.contains(flags), axis=0)
        hit = sort_unique(points_of(self.exploded))
        delta = Delta("play", None, len(hit), hit, hit, flags=flags, complete=complete)
        return with_flood(self.position, delta, self.progress)
