"""Finds the guess that wins most often, by trying every way to play the rest of the game.

All the layouts that fit are equally likely, so we list them, and count those that best play wins.
Opening a cell loses the layouts with a mine there, and parts the others by the digit that it shows.
Each part is then a smaller game of the same kind.

A layout is a word with a bit for each undecided cell. Four things keep the search small:

- A cell that is safe in every layout is opened at once.
- A cell that can show only one digit is never guessed, since it could as well come last.
- The safest cells are tried first, and one is dropped once it cannot beat the best so far.
- The result for each set of layouts is remembered, under the sum of their hashes.
"""

from __future__ import annotations

import numpy as np

from sparse_mines._kernel.bits import count_bits
from sparse_mines._kernel.column import Column
from sparse_mines.solver._reasoning.knowledge import Knowledge

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

if not cython.compiled:
    from sparse_mines._kernel.stand_in import heed_interrupts

MOST_CELLS = 62
MOST_LAYOUTS = 2000
# Listing the layouts may take this many steps, which is enough for any 16 cells.
MOST_STEPS = 2**18
# The search may look at a layout's cell this many times.
MOST_WORK = 2**23
# But it always finishes with up to so many cells and layouts.
SURE_CELLS, SURE_LAYOUTS = 16, 100

ALL = 2**64 - 1  # masks uncompiled integers to a word
MIX = 0x9E3779B97F4A7C15
MINED = 9  # stands for the digit of a cell that is a mine


def best_guess(known: Knowledge, cells: list[int], mines: int, may_open: list[bool]) -> int | None:
    """One of all the undecided `cells`, among which lie so many `mines`. None if it is too hard."""
    game = _Endgame(known, cells)
    game.list_layouts(0, 0, mines)
    count = game.layouts.size
    if game.steps_left < 0 or count > MOST_LAYOUTS:
        return None
    is_sure = len(cells) <= SURE_CELLS and count <= SURE_LAYOUTS
    game.prepare(2**62 if is_sure else MOST_WORK)
    chosen = game.first_move(sum([_bit(i) for i in range(len(cells)) if may_open[i]]))
    return None if game.work_left < 0 or chosen < 0 else cells[chosen]


class _Endgame:
    def __init__(self, known: Knowledge, cells: list[int]) -> None:
        """The cells in doubt come first, in an order that finishes one clue after another."""
        self.cells, self.steps_left, self.most_layouts = len(cells), MOST_STEPS, MOST_LAYOUTS
        self.around = np.zeros(len(cells), np.int64).data  # each cell's undecided neighbours
        self.layouts, self.clue_cells, self.clue_needs = Column(), Column(), Column()
        self.first_clue = Column()  # for each cell, where its clues start in those two
        place = {cell: i for i, cell in enumerate(cells)}
        for i, cell in enumerate(cells):
            near = known.may_be_digits_round(cell)
            self.around[i] = sum([_bit(place[other]) for other in near if other in place])
            self.first_clue.append(self.clue_cells.size)
            for clue in known.clues_of(cell):
                doubts = known.doubts_of(clue)
                self.clue_cells.append(sum([_bit(place[other]) for other in doubts]))
                self.clue_needs.append(known.need_of(clue))
        self.first_clue.append(self.clue_cells.size)

    # Listing the layouts

    def list_layouts(self, cell: int, layout: int, mines: int) -> None:
        """Place so many more mines from this cell on, in every way that fits."""
        self.steps_left -= 1
        if self.steps_left < 0 or self.layouts.size > self.most_layouts:
            return
        if cell == self.cells:
            self.layouts.append(layout)
            return
        if mines < self.cells - cell and self.may_fit(cell, layout):
            self.list_layouts(cell + 1, layout, mines)
        if mines > 0 and self.may_fit(cell, layout | _bit(cell)):
            self.list_layouts(cell + 1, layout | _bit(cell), mines - 1)

    def may_fit(self, cell: int, layout: int) -> bool:
        """Whether the clues of a cell can still be met by the cells after it."""
        for i in range(self.first_clue.numbers[cell], self.first_clue.numbers[cell + 1]):
            cells = self.clue_cells.numbers[i]
            missing = self.clue_needs.numbers[i] - count_bits(cells & layout)
            if not 0 <= missing <= count_bits(cells >> cell + 1):
                return False
        return True

    # Searching. A set of layouts is a stretch of `sets`, which holds their indices.

    def prepare(self, work: int) -> None:
        count = self.layouts.size
        self.work_left, self.chosen = work, -1
        self.known_wins: dict[int, int] = {}
        self.shows = np.empty((count, self.cells), np.uint8).data
        self.hashes = np.empty(count, np.int64).data
        # Each step down the search takes room for one more set, and settles one more cell.
        self.sets = np.empty(count * (self.cells + 2), np.int32).data
        self.tallies = np.empty((self.cells + 2, self.cells, MINED + 1), np.int32).data
        self.depth, mixed = 0, MIX
        for i in range(count):
            layout, mixed = self.layouts.numbers[i], (mixed ^ mixed >> 29) * MIX & ALL
            self.sets[i], self.hashes[i] = i, mixed >> 14
            for cell in range(self.cells):
                digit = count_bits(layout & self.around[cell])
                self.shows[i, cell] = MINED if layout >> cell & 1 else digit

    def first_move(self, allowed: int) -> int:
        """The best of the `allowed` cells, or -1. Later moves may open any."""
        count = self.layouts.size
        telling = self.tally(0, count, _bit(self.cells) - 1)
        self.best(0, count, telling & allowed or allowed, telling)
        return self.chosen

    def wins(self, first: int, end: int, cells: int) -> int:
        """How many of some layouts best play wins. No other `cells` could tell them apart."""
        if end - first < 2:
            return end - first
        key = 0
        for i in range(first, end):
            key += self.hashes[self.sets[i]]
        wins = self.known_wins.get(key)
        if wins is None:
            self.depth += 1
            telling = self.tally(first, end, cells)
            wins = self.known_wins[key] = self.best(first, end, telling, telling)
            self.depth -= 1
        return int(wins)

    def best(self, first: int, end: int, untried: int, telling: int) -> int:
        """How many the best of some cells wins, after `tally`. It leaves that cell in `chosen`."""
        heed_interrupts()
        count, chosen, most = end - first, -1, 0
        while untried and self.work_left >= 0:
            cell = self.safest(untried)
            safe = count - self.tallies[self.depth, cell, MINED]
            if safe <= most:
                break
            wins = self.wins_by(cell, first, end, telling & ~_bit(cell), most)
            if wins > most:
                most, chosen = wins, cell
            untried = 0 if safe == count else untried ^ _bit(cell)
        self.chosen = chosen
        return max(most, 1)  # If no cell can tell anything, every guess wins just one layout.

    def tally(self, first: int, end: int, cells: int) -> int:
        """Count what each of `cells` shows. Returns those that can show more than one digit."""
        depth, telling = self.depth, 0
        for cell in range(self.cells):
            if cells >> cell & 1:
                for digit in range(MINED + 1):
                    self.tallies[depth, cell, digit] = 0
                digits = 0
                for i in range(first, end):
                    digit = self.shows[self.sets[i], cell]
                    self.tallies[depth, cell, digit] += 1
                    digits |= 1 << digit
                digits &= ~(1 << MINED)
                telling |= _bit(cell) * (digits & digits - 1 != 0)
                self.work_left -= end - first + MINED
        return telling

    def safest(self, cells: int) -> int:
        chosen, fewest = -1, 2**30
        for cell in range(self.cells):
            if cells >> cell & 1 and self.tallies[self.depth, cell, MINED] < fewest:
                chosen, fewest = cell, self.tallies[self.depth, cell, MINED]
        return chosen

    def wins_by(self, cell: int, first: int, end: int, others: int, to_beat: int) -> int:
        """How many layouts opening a cell wins, or else any number up to `to_beat`."""
        at_best = end - first - self.tallies[self.depth, cell, MINED]
        room = self.layouts.size * (self.depth + 1)
        for digit in range(MINED):
            if self.tallies[self.depth, cell, digit] and at_best > to_beat:
                n = room
                for i in range(first, end):
                    self.sets[n] = self.sets[i]
                    n += self.shows[self.sets[i], cell] == digit
                at_best -= n - room - self.wins(room, n, others)
        return at_best


def _bit(cell: int) -> int:
    one = 1  # Compiled, a bare 1 would have only 32 bits.
    return one << cell
