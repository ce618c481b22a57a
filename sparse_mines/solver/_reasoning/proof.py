"""Finds the digits that prove a cell safe.

The solver keeps no record of its reasons, which would slow every game for the sake of a hint. So a
proof is found afterwards, from what the cells show. Most take one or two digits, and arithmetic
finds those. For the rest we take ever more digits round the cell until the deducer can do with
just those, and then drop each one that it can do without.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..._base.codes import Cell
from ..._base.geometry import NO_POINTS, Point, Rect, cells_of, points_of, square
from ..._kernel.points import spans_of
from ..._kernel.tree import Tree
from .deducer import Deducer
from .knowledge import Knowledge
from .opener import Opener
from .view import Sight, View

# If no cell has a proof of one or two digits, this many get a longer one, and the shortest wins.
_LONG_PROOFS = 8


class Proof(NamedTuple):
    cell: Point
    digits: list[Point]


class _Clue(NamedTuple):
    """A digit or a blank, with nothing taken for granted: `need` of its hidden cells are mines."""

    at: Point
    hidden: frozenset[Point]
    need: int


class Prover:
    def __init__(self, view: View) -> None:
        self._view = view
        self._clue_at = cache(self._read_clue)

    def simplest(self, cells: Sequence[Point]) -> Proof:
        """The shortest proof that we find for any of some cells that the digits prove safe."""
        for search in (self._by_one_digit, self._by_two_digits):
            for cell in cells:
                if digits := search(cell):
                    return Proof(cell, sorted(digits))
        proofs = (Proof(cell, sorted(self._by_many_digits(cell))) for cell in cells[:_LONG_PROOFS])
        return min(proofs, key=lambda proof: len(proof.digits))

    def _by_one_digit(self, cell: Point) -> list[Point]:
        return [clue.at for clue in self._clues_round(cell) if clue.need == 0][:1]

    def _by_two_digits(self, cell: Point) -> list[Point]:
        """Another digit must put all of one digit's mines into the cells that the two share."""
        for clue in self._clues_round(cell):
            for shared in sorted(clue.hidden - {cell}):
                for other in self._clues_round(shared):
                    fewest_shared = other.need - len(other.hidden - clue.hidden)
                    if cell not in other.hidden and fewest_shared == clue.need:
                        return [clue.at, other.at]
        return []

    def _by_many_digits(self, cell: Point) -> list[Point]:
        clues: list[_Clue] = []
        tried = 0
        for ring in self._rings(cell):
            clues += ring
            if len(clues) >= 2 * tried:
                tried = len(clues)
                if self._proves(clues, cell):
                    break
        # Drop clues from the farthest inwards: in long runs at first, and in the end one by one.
        run = len(clues)
        while run > 1:
            run = max(run // 4, 1)
            for start in reversed(range(0, len(clues), run)):
                fewer = clues[:start] + clues[start + run :]
                if self._proves(fewer, cell):
                    clues = fewer
        return [clue.at for clue in clues]

    def _rings(self, cell: Point) -> Iterator[list[_Clue]]:
        """The clues that can bear on a cell: its own, those that share a cell with them, and on."""
        cells, seen_cells, seen_clues = {cell}, {cell}, set[_Clue]()
        while cells:
            ring = {clue for near in cells for clue in self._evidence(near)} - seen_clues
            yield sorted(ring, key=lambda clue: clue.at)
            cells = {near for clue in ring if clue.need for near in clue.hidden} - seen_cells
            seen_cells |= cells
            seen_clues |= ring

    def _evidence(self, cell: Point) -> list[_Clue]:
        """A blank says all there is to say of a cell, so we never follow the edge of an opening."""
        clues = self._clues_round(cell)
        return [clue for clue in clues if clue.need == 0][:1] or clues

    def _proves(self, clues: list[_Clue], cell: Point) -> bool:
        """Whether the deducer finds the cell safe, when it is shown only these clues."""
        hidden = spans_of(near for clue in clues for near in clue.hidden)
        places = points_of(clue.at for clue in clues)
        needs = np.array([clue.need for clue in clues], np.uint8)
        known = Knowledge(self._view.bounds, Opener(self._view, Rect(0, 0, 0, 0)))
        known.see(Sight([(places, needs)], NO_POINTS, Tree(hidden.grow(2) - hidden)))
        Deducer(known).think()
        return hidden.has(*cell) and known.risk(known.number(*cell), 1) == 0

    def _clues_round(self, cell: Point) -> list[_Clue]:
        return [clue for near in self._round(cell) if (clue := self._clue_at(near))]

    def _read_clue(self, cell: Point) -> _Clue | None:
        digit = self._view.code(*cell)
        if digit > Cell.EIGHT:
            return None
        codes = {near: self._view.code(*near) for near in self._round(cell)}
        hidden = frozenset(near for near, code in codes.items() if code > Cell.EXPLODED)
        return _Clue(cell, hidden, digit - sum(code == Cell.EXPLODED for code in codes.values()))

    def _round(self, cell: Point) -> list[Point]:
        return cells_of(square(*cell, 1).clip(self._view.bounds))
