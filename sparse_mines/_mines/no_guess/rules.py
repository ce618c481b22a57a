"""`Reasoner`: decides the cells of one tile by two fixed rules.

It reads only the digits of *inner* cells, whose neighbours all lie in the tile, so whatever lies
outside can only help a player. It is not the solver, which may change. What these rules decide does
not depend on the order in which they are tried.

A player has to count. The reasoner sees the mines, so it can tell more simply when a rule applies:

One digit: if its undecided neighbours are all mines, or all safe, that decides them.
Two digits: if the undecided neighbours that one alone has are all mines, and those that the other
alone has are all safe, that decides both groups.
"""

from __future__ import annotations

import numpy as np

from sparse_mines._kernel.bits import count_bits
from sparse_mines._mines.no_guess import doors

# A set of cells is a word for each row, with a bit for each column. Rows and columns count from a
# margin round the tile, so that no window reaches outside the words.
MARGIN = 2
END = MARGIN + doors.SIDE
ROWS = END + MARGIN
WHOLE = (1 << int(END)) - (1 << int(MARGIN))
# The tile is square, so these bits stand for its inner rows as well as its inner columns.
INNER = WHOLE & WHOLE << 1 & WHOLE >> 1

# A *window* holds the 7 x 7 cells round an inner cell in one word, with a byte for each row.
MIDDLE = 1 << 8 * 3 + 3
WITHIN_TWO = 0x3E_3E_3E_3E_3E_00


class Reasoner:
    def __init__(self) -> None:
        self.mines = no_cells()
        self.undecided = no_cells()
        self.rows_to_try = 0  # It has a bit for each row where the first rule may now apply.
        self.changed = no_cells()  # These cells have changed since the second rule was tried.
        self.stuck = no_cells()  # These digits had undecided neighbours at that time.
        self.untried = no_cells()  # And these are the ones beside a change.

    def forget(self) -> None:
        """Make every cell undecided."""
        for row in range(MARGIN, END):
            self.undecided[row] = WHOLE

    def decide(self, row: int, cells: int) -> None:
        """The rules are sound, so there is no need to record which of the cells are mines."""
        self.note_change(row, cells & self.undecided[row])
        self.undecided[row] &= ~cells

    def note_change(self, row: int, cells: int) -> None:
        rows = _widened(bit(row)) & INNER
        self.rows_to_try |= rows if cells else 0
        self.changed[row] |= cells

    def border(self, row: int) -> int:
        """The cells of an inner row that are inner and decided, and have an undecided neighbour."""
        return _near(self.undecided, row) & INNER & ~self.undecided[row]

    def step(self) -> bool:
        """Try the first rule until it stalls, then the second. False if that decides nothing."""
        while self.rows_to_try:
            row = first_of(self.rows_to_try)
            self.rows_to_try ^= bit(row)
            self.try_singles(row)
        self.try_pairs()
        return self.rows_to_try != 0

    def try_singles(self, row: int) -> None:
        mined = safe = 0
        for down in range(-1, 2):
            mined |= self.undecided[row + down] & self.mines[row + down]
            safe |= self.undecided[row + down] & ~self.mines[row + down]
        digits = INNER & ~self.undecided[row] & ~self.mines[row]
        # A digit is ready if it touches just one of those two kinds.
        ready = digits & (_widened(mined) ^ _widened(safe))
        for down in range(-1, 2):
            self.decide(row + down, _widened(ready))

    def try_pairs(self) -> None:
        for row in range(MARGIN + 1, END - 1):
            self.stuck[row] = self.border(row) & ~self.mines[row]
            self.untried[row] = self.stuck[row] & _near(self.changed, row)
        for row in range(ROWS):
            self.changed[row] = 0
        for row in range(MARGIN + 1, END - 1):
            while self.untried[row]:
                self.try_pairs_with(row, first_of(self.untried[row]))
                self.untried[row] &= self.untried[row] - 1

    def try_pairs_with(self, row: int, col: int) -> None:
        undecided, mines = _window(self.undecided, row, col), _window(self.mines, row, col)
        others = _window(self.stuck, row, col) & WITHIN_TWO
        ours, decided = undecided & _round(MIDDLE), 0
        while others:
            theirs = undecided & _round(others & -others)
            others &= others - 1
            unshared = ours ^ theirs
            mined = unshared & mines
            if (mined == unshared & ours) | (mined == unshared & theirs):
                decided |= unshared
        if decided:
            for down in range(7):
                self.decide(row - 3 + down, (decided >> 8 * down & 0x7F) << col - 3)

    def undecided_round(self, row: int, col: int) -> int:
        """How many of an inner cell's neighbours are undecided."""
        return count_bits(_window(self.undecided, row, col) & _round(MIDDLE))


def no_cells() -> memoryview:
    return np.zeros(ROWS, np.int64).data


def bit(index: int) -> int:
    word = 1  # Compiled, a bare 1 would have only 32 bits.
    return word << index


def first_of(word: int) -> int:
    """The index of the lowest set bit."""
    return count_bits((word & -word) - 1)


def _widened(cells: int) -> int:
    return cells | cells << 1 | cells >> 1


def _near(cells: memoryview, row: int) -> int:
    """The cells of a row that are in a set, or beside it."""
    return _widened(cells[row - 1] | cells[row] | cells[row + 1])


def _window(cells: memoryview, row: int, col: int) -> int:
    window = 0
    for down in range(7):
        window |= (cells[row - 3 + down] >> col - 3 & 0x7F) << 8 * down
    return window


def _round(cell: int) -> int:
    """The 3 x 3 cells round one cell of a window."""
    across = _widened(cell)
    return across | across << 8 | across >> 8
