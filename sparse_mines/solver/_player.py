"""`Player`: the view that the reasoning gets of a position, and the move that it builds up.

The position itself never changes, so a solver that is interrupted leaves no trace.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce

import numpy as np

from sparse_mines._base.codes import Cell
from sparse_mines._base.geometry import NO_POINTS, Codes, Points, Rect, are_inside, points_of
from sparse_mines._game.delta import Delta
from sparse_mines._game.flood.span_flood import Flood, span_flood
from sparse_mines._game.position import Position
from sparse_mines._game.rules.batch import after_opening
from sparse_mines._game.rules.moves import with_flood
from sparse_mines._kernel.cell_set import CellSet
from sparse_mines._kernel.points import sort_unique, to_spans
from sparse_mines._kernel.spans import Spans
from sparse_mines._kernel.tree import NOTHING, Tree
from sparse_mines._queries.frontier import batches_round
from sparse_mines.solver._reasoning.view import Sight, View

# The solver opens blanks one by one, until they number HEAD_START plus BLANKS_PER_DIGIT for each
# digit opened. The span flood then takes over. With a head start from 256 to 65,536, a sparse board
# takes about the same time.
HEAD_START = 4096
BLANKS_PER_DIGIT = 8

REPORT_EVERY = 2**15  # how many cells are opened between reports of progress

BLANK, EXPLODED, HIDDEN = Cell.BLANK.value, Cell.EXPLODED.value, Cell.HIDDEN.value


class Player(View):
    def __init__(
        self,
        position: Position,
        limit: Rect,
        keep_playing: bool = False,
        report: Callable[[int], None] | None = None,
    ) -> None:
        """`report` is told now and then how many cells have been revealed."""
        field = position.field
        self.position, self.keep_playing, self.report = position, keep_playing, report
        self.bounds, self.limit, self.density = position.bounds, limit, field.density
        self.mines = field.size() if field.density is None else None
        self.top, self.left = limit.top, limit.left
        self.bottom, self.right = limit.bottom, limit.right
        self.lost = position.revealed.exploded_count > 0
        self.flood_due = self.stopped = False
        self.clear = self.cover = self.flooded = NOTHING
        self.progress = Flood.at(NOTHING)
        self.exploded: list[tuple[int, int]] = []
        self.hidden_and_clear: int | None = None
        self.head_start = HEAD_START
        self.start_afresh()

    def start_afresh(self) -> None:
        """Cells opened one by one are held here until they join `progress`."""
        self.opened, self.blanks = CellSet(), CellSet()
        self.opened_count = self.blank_count = 0

    # Looking

    def look(self, rect: Rect) -> Sight:
        revealed = self.position.revealed
        self.cover = revealed.cover(rect)
        sight = self.sight_of(self.cover, revealed.exploded(rect))
        for piece in self.beside_blanks(self.limit):
            if starts := piece - self.position.flags.near(piece):
                self.progress = self.progress._replace(front=self.progress.front.add(starts))
                self.flood_due = True
        return sight

    def sight_of(self, cover: Tree, exploded: Points) -> Sight:
        """The mines serve only to work out what the revealed cells show."""
        pieces = cover.pieces()
        mines = self.position.field.among([piece.grow() for piece in pieces])
        near = Tree(to_spans(mines).grow())
        for piece in pieces:
            for blanks in near.missing(piece):
                self.clear = self.clear.add(blanks.grow().clip(self.bounds))
        self.hidden_and_clear = None
        return Sight(_digits(mines, cover), exploded)

    def beside_blanks(self, rect: Rect) -> list[Spans]:
        """The hidden cells in a part of what was looked at that touch a revealed blank."""
        hidden = [
            part for piece in self.clear.crop(rect).pieces() for part in self.cover.missing(piece)
        ]
        return [part for piece in hidden for part in self.flooded.missing(piece)]

    def flags(self) -> Points:
        return self.position.flags.within(self.limit)

    def unsettled(self) -> int:
        if self.hidden_and_clear is None:
            self.hidden_and_clear = sum([part.area() for part in self.beside_blanks(self.bounds)])
        return self.not_opened() - self.hidden_and_clear

    def not_opened(self) -> int:
        """How many cells are hidden or exploded."""
        revealed = self.position.revealed
        return self.position.area - revealed.count + revealed.exploded_count - self.count()

    def is_cleared(self) -> bool:
        return self.position.field.has_exactly(self.not_opened())

    def count(self) -> int:
        """How many safe cells it has revealed."""
        return self.progress.cells + self.opened_count

    # Opening

    def may_open(self, row: int, col: int) -> bool:
        inside = self.top <= row < self.bottom and self.left <= col < self.right
        return inside and not (self.position.flags.has(row, col) or self.flooded.has(row, col))

    def open(self, row: int, col: int) -> int:
        if not self.may_open(row, col):
            return HIDDEN
        code = self.position.mines.code(row, col)
        if code == EXPLODED:
            self.exploded.append((row, col))
            self.lost, self.stopped = True, not self.keep_playing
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

    def flood(self) -> Sight:
        self.commit()
        flood, known = self.progress, len(self.progress.pieces)
        while flood.front:
            flood = span_flood(self.position, flood, self.limit)
            if self.report is not None:
                self.report(flood.cells)
        self.progress, self.flooded, self.flood_due = flood, flood.flooded, False
        return self.sight_of(reduce(Tree.add, flood.pieces[known:], NOTHING), NO_POINTS)

    def commit(self) -> None:
        opened, blanks = self.opened.spans(self.limit), self.blanks.spans(self.limit)
        self.progress = after_opening(self.position, self.progress, opened, blanks, self.limit)
        self.start_afresh()

    def move(self, flags: Points, complete: bool) -> Delta:
        """All that it has opened, and those of `flags` that are new and inside the limit."""
        self.commit()
        new = are_inside(flags, self.limit) & ~self.position.flags.contains(flags)
        flags, hit = sort_unique(flags.compress(new, axis=0)), sort_unique(points_of(self.exploded))
        delta = Delta("play", None, len(hit), hit, hit, flags=flags, complete=complete)
        return with_flood(self.position, delta, self.progress)


def _digits(mines: Points, cover: Tree) -> Iterator[tuple[Points, Codes]]:
    for batch in batches_round(mines, np.zeros(len(mines), np.bool_), cover.bounds()):
        shown = cover.contains(batch.cells)
        yield batch.cells.compress(shown, axis=0), batch.counts.compress(shown)
