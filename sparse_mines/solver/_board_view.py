"""`BoardView`: shows the reasoning what a player sees of a board.

The engine stores no digits, so they are worked out from the mines. Nothing else about a mine may
get through, with one exception that gives nothing away. After a click on a sparse board nearly
every mine is *obvious*: it is lone or paired, and the opening covers all within two steps of it.

    . . . . .
    . 1 1 1 .      Each of these digits has no hidden neighbour but mines, so a player sees at a
    . 1 ? 1 .      glance what the hidden cell is. Nor can they say anything about another cell.
    . 1 1 1 .
    . . . . .

Reasoning about such a mine takes eight clues and over a kilobyte. We count it instead, in one pass
over the engine's list, and show the board as if it were not there.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from .._base.geometry import NO_POINTS, Codes, Mask, Points, Rect, are_inside
from .._game.position import Position
from .._kernel.crowding import CROWDED, crowding
from .._kernel.points import count_before, to_spans
from .._kernel.spans import Spans, from_rect
from .._kernel.tree import NOTHING, Tree
from .._queries.frontier import batches_round
from ._reasoning.view import Sight, View


class _Mines(NamedTuple):
    """The mines round some revealed cells. A mask spares us a copy of what may be gigabytes."""

    cells: Points
    obvious: Mask

    def obvious_in(self, rect: Rect) -> Points:
        first, end = (count_before(self.cells, row, rect.left) for row in (rect.top, rect.bottom))
        cells = self.cells[first:end]
        return cells.compress(self.obvious[first:end] & are_inside(cells, rect), axis=0)


class BoardView(View):
    def __init__(self, position: Position) -> None:
        field = position.field
        self._position = position
        self.bounds, self.flags, self.density = position.bounds, position.flags, field.density
        self.mines = field.size() if field.density is None else None
        self.are_chances_fair = not field.no_guess
        self.lost = position.revealed.exploded_count > 0
        self._clear = NOTHING
        self._cover = NOTHING  # the revealed cells of the last look, and the mines buried there
        self._flooded = NOTHING  # the same for what the solver has flooded
        self._rims = NOTHING  # the cells near an exploded mine or the edge of any look's cover
        self._looked_at = _Mines(NO_POINTS, np.zeros(0, np.bool_))
        self._flooded_over: list[_Mines] = []

    def code(self, row: int, col: int) -> int:
        return self._position.code(row, col)

    def look(self, rect: Rect) -> Sight:
        revealed = self._position.revealed
        self._cover, exploded = revealed.cover(rect), revealed.exploded(rect)
        mines = self._mines_round(self._cover)
        # A mine that one look has shown must be in every later one too, so the rims add up.
        self._rims = _rim(self._cover, self._rims).add(to_spans(exploded).grow(2))
        self._looked_at = _sorted_out(mines, self._cover, self._rims)
        return self._sight(self._looked_at, self._cover, exploded)

    def look_at_flood(self, pieces: list[Spans], flooded: Tree) -> Sight:
        """Show the new `pieces` of a flood. `flooded` is all that the solver has opened."""
        self._flooded, cover = flooded, _tree(pieces)
        mines = self._mines_round(cover)
        self._flooded_over.append(_sorted_out(mines, cover, _rim(cover, NOTHING)))
        return self._sight(self._flooded_over[-1], cover, NO_POINTS)

    def beside_blanks(self, rect: Rect) -> list[Spans]:
        pieces = self._clear.crop(rect).pieces()
        for revealed in (self._cover, self._flooded):
            pieces = [part for piece in pieces for part in revealed.missing(piece)]
        return pieces

    def hidden_count(self) -> int:
        revealed = self._position.revealed
        return self._position.area - revealed.count + revealed.exploded_count

    def is_cleared(self, opened: int) -> bool:
        return self._position.field.has_exactly(self.hidden_count() - opened)

    def is_over(self) -> bool:
        return self.is_cleared(0) or (self.lost and not self._position.keep_playing)

    def flags_in(self, rect: Rect) -> Points:
        flags = self.flags.within(rect)
        return flags.compress(~(self._cover.contains(flags) & self._clear.contains(flags)), axis=0)

    def obvious_count(self) -> int:
        return sum(int(np.count_nonzero(mines.obvious)) for mines in self._all_mines())

    def obvious_mines(self, rect: Rect) -> Points:
        return np.concatenate([mines.obvious_in(rect) for mines in self._all_mines()])

    def _all_mines(self) -> list[_Mines]:
        return [self._looked_at, *self._flooded_over]

    def _mines_round(self, cover: Tree) -> Points:
        """The mines in and beside the cover."""
        field, pieces = self._position.field, cover.pieces()
        # Where few mines lie outside the cover, the engine's own list serves without a copy.
        if field.density is None and cover.bounds() == self.bounds:
            hidden = self.bounds.area - sum(piece.area() for piece in pieces)
            if 2 * hidden < field.size():
                return field.listed()
        return field.among([piece.grow() for piece in pieces])

    def _sight(self, found: _Mines, cover: Tree, exploded: Points) -> Sight:
        mines = found.cells.compress(~found.obvious, axis=0)
        near = Tree(to_spans(mines).grow())
        for piece in cover.pieces():
            for blanks in near.missing(piece):
                self._clear = self._clear.add(blanks.grow().clip(self.bounds))
        return Sight(_digits(mines, cover), exploded, self._clear)


def _tree(pieces: Iterable[Spans], start: Tree = NOTHING) -> Tree:
    return reduce(Tree.add, pieces, start)


def _rim(cover: Tree, earlier: Tree) -> Tree:
    """`earlier`, and the cells round the cover that are at most two steps from one outside it."""
    if not cover:
        return earlier
    outside = cover.missing(from_rect(cover.bounds().grow(1)))
    return _tree((piece.grow(2) for piece in outside), earlier)


def _sorted_out(mines: Points, cover: Tree, rim: Tree) -> _Mines:
    """Tell which of the mines are obvious."""
    obvious = cover.contains(mines)
    if obvious.any():
        obvious &= ~rim.contains(mines)
        obvious &= crowding(mines, cover.bounds()) < CROWDED
    return _Mines(mines, obvious)


def _digits(mines: Points, cover: Tree) -> Iterator[tuple[Points, Codes]]:
    for batch in batches_round(mines, np.zeros(len(mines), np.bool_), cover.bounds()):
        shown = cover.contains(batch.cells)
        yield batch.cells.compress(shown, axis=0), batch.counts.compress(shown)
