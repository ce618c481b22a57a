"""`Component`: some clues and their cells in doubt, copied out as a small problem of their own."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from sparse_mines._kernel.column import Column
from sparse_mines.solver._reasoning.knowledge import Knowledge

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

if not cython.compiled:
    from sparse_mines._kernel.stand_in import heed_interrupts
    from sparse_mines.solver._reasoning.knowledge import DOUBT, FREE

# Each clue has this many entries in `cells_of`, and each cell in `clues_of`: a length, then a list.
ROOM = 10
SUPPOSED = -1  # stands for the number of a clue that is not on the board


class Component:
    """Clues and cells are known here by their places in `clues` and `cells`. It is reused.

    If the gathering stops early, this is a *fragment* of a component. With fewer clues it has more
    layouts, so whatever holds in all of those is still true.
    """

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self.clues, self.needs, self.cells_of = Column(), Column(), Column()
        self.cells, self.clues_of = Column(), Column()
        self.most, self.whole = 0, True

    def gather(self, start: int, most: int) -> None:
        """Up to `most` clues of a component, from the nearest to `start` outwards."""
        self.begin(most)
        self.add_clue(start, self.known.need[start])
        self.spread(0)

    def suppose(self, cell: int, need: int, most: int) -> None:
        """The same, if a cell were opened, and `need` of its undecided neighbours were mines."""
        known = self.known
        self.begin(most)
        self.add_clue(SUPPOSED, 0)
        self.add_clue(SUPPOSED, need)
        self.link(0, cell)
        for way in range(8):
            near = known.beside(cell, way)
            if known.state[near] == DOUBT or (
                known.state[near] == FREE and not known.is_clear(near)
            ):
                self.link(1, near)
        self.spread(2)

    def begin(self, most: int) -> None:
        self.clues.size = self.needs.size = self.cells_of.size = 0
        self.cells.size = self.clues_of.size = 0
        self.most, self.whole = most, True

    def spread(self, clue: int) -> None:
        while clue < self.clues.size:  # the queue: it grows while it is read
            heed_interrupts()
            number = self.clues.numbers[clue]
            for way in range(8):
                if self.known.ways[number] >> way & 1:
                    self.link(clue, self.known.beside(number, way))
            clue += 1

    def add_clue(self, number: int, need: int) -> None:
        self.add(self.clues, self.cells_of, number)
        self.needs.append(need)

    def link(self, clue: int, number: int) -> None:
        """Give a clue one of its cells. A cell that is new brings its other clues along."""
        known = self.known
        if not self.holds(self.cells, number):
            self.add(self.cells, self.clues_of, number)
            for way in range(8):
                if known.ways[number] >> way & 1:
                    other = known.beside(number, way)
                    if self.holds(self.clues, other):
                        continue
                    if self.clues.size < self.most:
                        self.add_clue(other, known.need[other])
                    else:
                        self.whole = False
        _push(self.cells_of, clue, known.place[number])
        _push(self.clues_of, known.place[number], clue)

    def add(self, members: Column, lists: Column, number: int) -> None:
        if number != SUPPOSED:
            self.known.place[number] = members.size
        members.append(number)
        lists.reserve(ROOM)
        lists.numbers[lists.size] = 0
        lists.size += ROOM

    def holds(self, members: Column, number: int) -> bool:
        """Whether a cell is among `members`.

        A place left from an earlier component fails this check, so places never need clearing.
        """
        place = self.known.place[number]
        return place < members.size and members.numbers[place] == number

    def refute(self, clue: int) -> None:
        """No layout fits this clue and those swept before. Only a supposition may end that way."""
        if self.clues.numbers[0] != SUPPOSED:
            raise self.known.contradiction(self.clues.numbers[clue])

    def has_cell(self, number: int) -> bool:
        return self.holds(self.cells, number)

    def cell_numbers(self) -> NDArray[np.int64]:
        return self.cells.copy()


def _push(lists: Column, owner: int, place: int) -> None:
    start = ROOM * owner
    lists.numbers[start] += 1
    lists.numbers[start + lists.numbers[start]] = place
