"""What the solver knows of each cell, and the rule of one clue.

A clue that needs no more mines makes its cells in doubt safe, and one that needs them all makes
them mines. The notes on each cell are:

`state`  `FREE`, `DOUBT`, or another of the states below.
`ways`   A bit for each neighbour. A clue marks its cells in doubt, and such a cell marks its clues.
`need`   For a clue, how many of its cells in doubt are mines.
`marks`  Which of the solver's work lists the cell is on.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.codes import Cell
from sparse_mines._base.errors import BoardError
from sparse_mines._base.geometry import Codes, Points, Rect
from sparse_mines._kernel.column import Column
from sparse_mines._kernel.tree import NOTHING
from sparse_mines.solver._reasoning.cell_notes import CellNotes
from sparse_mines.solver._reasoning.opener import Opener
from sparse_mines.solver._reasoning.view import Sight

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

if not cython.compiled:
    from sparse_mines._kernel.stand_in import heed_interrupts

# The states of a cell.
FREE = 0  # hidden and beside no clue, or not looked at yet
DOUBT = 1  # hidden, beside a clue, and undecided
SAFE = 2  # proved safe, and still hidden
CLUE = 3  # revealed
CLEAR = 4  # off the board, or in a sight's `clear`
MINE = 5  # proved to be one; every state from here on is a mine
EXPLODED = 6

# The marks, of which a cell may have several.
CHANGED = 1  # a clue whose component is worth a new look
LIVE = 2  # a clue that has had cells in doubt after such a look
LARGE = 4  # a clue whose component has so far been tried only in fragments
HARD = 8  # a clue whose component passed the work limit
VISITED = 16  # a clue that the present walk over the components has met
ON_FRINGE = 32  # a free cell that the fringe has listed

# For each value of `ways`, how many bits it has, and which is the lowest.
COUNT = [ways.bit_count() for ways in range(256)]
FIRST = [(ways & -ways).bit_length() - 1 for ways in range(256)]
# For each cell of a block and each way, how far the neighbour's number is; 0 if it lies outside.
OFFSET = [
    (8 * down + across) * (0 <= row + down < 8 and 0 <= col + across < 8)
    for row in range(8)
    for col in range(8)
    for down in (-1, 0, 1)
    for across in (-1, 0, 1)
    if down or across
]

SHOWS_MINE, SHOWS_NOTHING = Cell.EXPLODED.value, Cell.HIDDEN.value


def no_layout_fits(digit: tuple[int, int]) -> BoardError:
    return BoardError(f"no layout of mines fits the digit at {digit} and the cells round it")


class Knowledge(CellNotes):
    def __init__(self, bounds: Rect, opener: Opener) -> None:
        CellNotes.__init__(self)
        self.opener, self.clear = opener, NOTHING
        self.top, self.left = bounds.top, bounds.left
        self.bottom, self.right = bounds.bottom, bounds.right
        self.ready = Column()  # clues that the rule applies to
        self.to_open = Column()
        self.stranded = Column()  # safe cells that may not be opened
        self.mines = Column()  # proved or exploded
        self.changed, self.live = Column(), Column()
        self.prune_at = 0

    # Taking in what is revealed

    def see(self, sight: Sight) -> None:
        """Seeing a cell again does no harm. Nor does missing one, which is then thought hidden."""
        self.clear = sight.clear
        for row, col in sight.exploded.tolist():
            self.decide(self.number(row, col), EXPLODED)
        if self.clear:
            for clues in (self.live, self.changed, self.ready):
                self.clear_doubts(clues)
        for cells, counts in sight.digits:
            self.add_clues(cells, counts)

    def clear_doubts(self, clues: Column) -> None:
        for i in range(clues.size):
            clue = clues.numbers[i]
            for way in range(8):
                if self.ways[clue] >> way & 1:
                    cell = self.beside(clue, way)
                    if self.is_clear(cell):
                        self.decide(cell, CLEAR)

    def add_clues(self, cells: Points, counts: Codes) -> None:
        flat, count = cells.reshape(-1).data, counts.data
        for i in range(len(count)):
            cell = self.number(flat[2 * i], flat[2 * i + 1])
            if self.state[cell] != CLUE:
                self.add_clue(cell, count[i])

    def add_clue(self, clue: int, need: int) -> None:
        self.decide(clue, CLUE)
        ways = 0
        for way in range(8):
            cell = self.neighbour(clue, way)
            if self.state[cell] == FREE:
                self.state[cell] = CLEAR if self.is_clear(cell) else DOUBT
            # This avoids a branch, which the processor could not predict.
            doubt = self.state[cell] == DOUBT
            ways |= doubt << way
            self.ways[cell] |= doubt << (7 - way)
            need -= self.state[cell] >= MINE
        self.ways[clue] = ways
        self.set_need(clue, need)
        self.review(clue)

    def neighbour(self, cell: int, way: int) -> int:
        """As `beside`, but the compiler can inline it where the neighbour is in the same block.

        With `beside` in its place, playing a dense board takes about 1.2 times as long.
        """
        if OFFSET[8 * (cell & 63) + way]:
            return cell + OFFSET[8 * (cell & 63) + way]
        return self.beside(cell, way)

    def is_clear(self, cell: int) -> bool:
        return not self.is_on_board(cell) or self.clear.has(self.row(cell), self.col(cell))

    def is_on_board(self, cell: int) -> bool:
        return self.top <= self.row(cell) < self.bottom and self.left <= self.col(cell) < self.right

    def open(self, cell: int) -> None:
        code = self.opener.open(self.row(cell), self.col(cell))
        if code == SHOWS_NOTHING:
            self.stranded.append(cell)
        elif code == SHOWS_MINE:
            self.decide(cell, EXPLODED)
        else:
            self.add_clue(cell, code)

    # The rule

    def settle(self) -> None:
        """Apply the rule, and open what it shows to be safe, until neither can go on."""
        while not (self.opener.flood_due or self.opener.stopped):
            if self.ready.size:
                clue = self.ready.pop()
                state = MINE if self.need[clue] else SAFE
                while self.ways[clue]:
                    self.decide(self.neighbour(clue, FIRST[self.ways[clue]]), state)
            elif self.to_open.size:
                cell = self.to_open.pop()
                if self.state[cell] == SAFE:
                    if not cell & 63:  # once for each block
                        heed_interrupts()
                    self.open(cell)
            else:
                return
            if self.changed.size > self.prune_at:  # most are settled long before they are looked at
                self.prune(self.changed)
                self.prune_at = 2 * self.changed.size + 64

    def decide(self, cell: int, state: int) -> None:
        """Give a cell that is no clue its state, and tell the clues that had it in doubt."""
        if state >= MINE and self.state[cell] < MINE:
            self.mines.append(cell)
        elif state == SAFE:
            self.to_open.append(cell)
        ways, self.ways[cell], self.state[cell] = self.ways[cell], 0, state
        while ways:
            way = FIRST[ways]
            ways &= ways - 1
            clue = self.neighbour(cell, way)
            was_ready = self.is_ready(clue)
            self.ways[clue] ^= 128 >> way
            self.set_need(clue, self.need[clue] - (state >= MINE))
            if not was_ready:
                self.review(clue)

    def set_need(self, clue: int, need: int) -> None:
        if not 0 <= need <= COUNT[self.ways[clue]]:
            raise self.contradiction(clue)
        self.need[clue] = need

    def contradiction(self, clue: int) -> BoardError:
        """The digits of a board always fit its mines, but those of a puzzle may fit none."""
        return no_layout_fits((self.row(clue), self.col(clue)))

    def is_ready(self, clue: int) -> bool:
        return self.need[clue] == 0 or self.need[clue] == COUNT[self.ways[clue]]

    def review(self, clue: int) -> None:
        if not self.is_ready(clue):
            self.enlist(clue, self.changed, CHANGED)
        elif self.ways[clue]:
            self.ready.append(clue)

    # Lists of clues. One that has lost its mark, or has nothing left in doubt, is as good as gone.

    def enlist(self, cell: int, cells: Column, mark: int) -> None:
        if not self.marks[cell] & mark:
            self.marks[cell] |= mark
            cells.append(cell)

    def next_on(self, clues: Column, mark: int) -> int:
        """Take a clue off a list; -1 if there is none."""
        while clues.size:
            clue = clues.pop()
            if self.marks[clue] & mark and self.ways[clue]:
                return clue
        return -1

    def prune(self, clues: Column) -> None:
        kept = 0
        for i in range(clues.size):
            clues.numbers[kept] = clues.numbers[i]
            kept += self.ways[clues.numbers[i]] != 0
        clues.size = kept

    def live_clues(self) -> NDArray[np.int64]:
        """Every clue with a cell in doubt, once the deducer has finished."""
        self.prune(self.live)
        return self.live.copy()

    def retire(self, may_open: Callable[[int], bool]) -> None:
        """Take the clues whose cells may not be opened off the live list, until they change."""
        clues = self.live_clues().tolist()
        self.live.size = 0
        for clue in clues:
            self.marks[clue] &= ~LIVE
            if any(map(may_open, self.doubts_of(clue))):
                self.enlist(clue, self.live, LIVE)

    # Results

    def in_state(self, cells: Column, state: int) -> NDArray[np.int64]:
        numbers = cells.copy()
        return numbers.compress(np.asarray(self.state)[numbers] == state)

    def proved_mines(self) -> Points:
        return self.points(self.in_state(self.mines, MINE))

    def proved_safe(self) -> Points:
        """The cells proved safe that are still hidden, but for those beside a blank."""
        cells = self.points(self.in_state(self.stranded, SAFE))
        return cells.compress(~self.clear.contains(cells), axis=0)

    def risk(self, cell: int, undecided: float) -> float:
        """A hidden cell's chance of a mine: 0 or 1 if it is decided, and else the one given."""
        if self.state[cell] == DOUBT or (self.state[cell] == FREE and not self.is_clear(cell)):
            return undecided
        return float(self.state[cell] >= MINE)

    def decide_all(self, cells: NDArray[np.int64], mined: bool) -> None:
        for cell in dict.fromkeys(cells.tolist()):
            self.decide(cell, MINE if mined else SAFE)

    # For choosing a guess

    def need_of(self, clue: int) -> int:
        return self.need[clue]

    def clues_of(self, cell: int) -> list[int]:
        """Those of an undecided cell."""
        return self.doubts_of(cell)

    def may_be_digits_round(self, cell: int) -> list[int]:
        """Its neighbours on the board, but for those that are known to be mines."""
        found = []
        for way in range(8):
            near = self.beside(cell, way)
            if self.state[near] < MINE and self.is_on_board(near):
                found.append(near)
        return found

    def share_a_side(self, cell: int, other: int) -> bool:
        return abs(self.row(cell) - self.row(other)) + abs(self.col(cell) - self.col(other)) == 1

    # For the maker of a board, who moves mines under the solver's feet

    def last_live_clue(self) -> int:
        """A clue that has a cell in doubt; -1 if there is none."""
        clue = self.next_on(self.live, LIVE)
        if clue >= 0:
            self.live.append(clue)
        return clue

    def doubts_of(self, clue: int) -> list[int]:
        ways = self.ways[clue]
        return [self.beside(clue, way) for way in range(8) if ways >> way & 1]

    def mine_beside(self, cell: int) -> int:
        """A proved mine beside the cell; -1 if there is none."""
        for way in range(8):
            near = self.beside(cell, way)
            if self.state[near] == MINE:
                return near
        return -1

    def lose_mine(self, cell: int) -> None:
        """A mine that was proved, or in doubt, is gone. Its clues have each gone down by one."""
        self.decide(cell, MINE)  # which lowers what they need, if it was in doubt
        self.decide(cell, SAFE)

    def gain_mine(self, cell: int) -> None:
        """A safe cell that was undecided is now a mine. Its clues have each gone up by one."""
        self.decide(cell, SAFE)  # which leaves what they need as it was
        self.decide(cell, MINE)
