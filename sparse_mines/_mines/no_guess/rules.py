"""`Reasoner`: decides the cells of one tile by two fixed rules.

It reads only the digits of *inner* cells, whose neighbours all lie in the tile, so whatever lies
outside can only help a player. It is not the solver, which may change. What these rules decide does
not depend on the order in which they are tried.

One digit: if it needs no more mines, or all of its undecided neighbours, that decides them.
Two digits: if one needs more than the other by just the number of cells that it alone has, those
are mines, and the cells that the other alone has are safe.
"""

from __future__ import annotations

import numpy as np

from sparse_mines._kernel.bits import count_bits
from sparse_mines._mines.no_guess import doors

# A cell is known by one number. The tile has a margin, so that no step leads out of the tables.
SIDE = doors.SIDE
PITCH = SIDE + 2
CELLS = PITCH * PITCH
STEPS = [PITCH * row + col for row in (-1, 0, 1) for col in (-1, 0, 1) if row or col]

# A digit's undecided neighbours are bits of an 8 x 8 square. A shift then moves them to where they
# lie as seen from another digit, up to two cells away.
BITS = [1 << 8 * (3 + row) + 3 + col for row in (-1, 0, 1) for col in (-1, 0, 1) if row or col]
ALL_EIGHT = sum(BITS)

UNDECIDED, DECIDED, DIGIT = 0, 1, 2  # A digit is an inner cell that is decided and safe.


def number(row: int, col: int) -> int:
    return PITCH * (row + 1) + col + 1


IS_INNER = memoryview(
    bytes([1 < cell // PITCH < SIDE and 1 < cell % PITCH < SIDE for cell in range(CELLS)])
)


class Reasoner:
    def __init__(self) -> None:
        self.is_mine = np.zeros(CELLS, np.uint8).data
        self.counts = np.zeros(CELLS, np.int8).data  # of the mines round each cell
        self.state = np.zeros(CELLS, np.uint8).data
        self.open_bits = np.zeros(CELLS, np.int64).data  # each cell's undecided neighbours
        self.needs = np.zeros(CELLS, np.int8).data  # how many of those are mines
        self.rooms = np.zeros(CELLS, np.int8).data  # and how many there are
        self.undecided = 0
        # The digits to try the first rule on. Each comes here at most nine times between two tries.
        self.ready, self.ready_count = np.empty(10 * CELLS, np.int64).data, 0
        # And those that have changed since the second rule was tried on them.
        self.changed, self.changed_count = np.empty(CELLS + 1, np.int64).data, 0
        self.is_changed = np.zeros(CELLS, np.uint8).data

    def forget(self) -> None:
        """Make every cell undecided."""
        for cell in range(CELLS):
            self.state[cell] = self.is_changed[cell] = 0
            self.open_bits[cell], self.rooms[cell] = ALL_EIGHT, 8
            self.needs[cell] = self.counts[cell]
        self.undecided, self.ready_count, self.changed_count = SIDE * SIDE, 0, 0

    def set_mine(self, cell: int, is_mine: int) -> None:
        """Add a mine or take it away. The cell stays as decided or undecided as it was."""
        change = is_mine - self.is_mine[cell]
        self.is_mine[cell] = is_mine
        for way in range(8):
            self.counts[cell + STEPS[way]] += change
            if self.state[cell] == UNDECIDED:
                self.needs[cell + STEPS[way]] += change
        if self.state[cell] != UNDECIDED:
            self.read(cell)

    def decide(self, cell: int) -> None:
        """The rules are sound, so it need only look whether the cell is a mine."""
        if self.state[cell] != UNDECIDED:
            return
        self.undecided, is_mine = self.undecided - 1, self.is_mine[cell]
        for way in range(8):
            near = cell + STEPS[way]
            self.open_bits[near] ^= BITS[7 - way]
            self.needs[near] -= is_mine
            self.rooms[near] -= 1
            self.review(near)
        self.read(cell)

    def read(self, cell: int) -> None:
        self.state[cell] = DIGIT if IS_INNER[cell] > self.is_mine[cell] else DECIDED
        self.review(cell)

    def review(self, cell: int) -> None:
        """Put a digit on the work lists. It takes no branch, which no processor could foresee."""
        is_live = (self.state[cell] == DIGIT) & (self.rooms[cell] != 0)
        is_ready = (self.needs[cell] == 0) | (self.needs[cell] == self.rooms[cell])
        self.ready[self.ready_count] = self.changed[self.changed_count] = cell
        self.ready_count += is_live & is_ready
        self.changed_count += is_live > self.is_changed[cell]
        self.is_changed[cell] |= is_live

    def is_stuck(self, cell: int) -> bool:
        """Whether it is a digit with an undecided neighbour."""
        return self.state[cell] == DIGIT and self.rooms[cell] != 0

    def decide_round(self, digit: int, bits: int) -> None:
        for way in range(8):
            if bits & BITS[way]:
                self.decide(digit + STEPS[way])

    def step(self) -> bool:
        """Apply one rule once. False if neither can decide any more."""
        if self.ready_count:
            self.ready_count -= 1
            digit = self.ready[self.ready_count]
            if self.rooms[digit]:
                self.decide_round(digit, self.open_bits[digit])
        elif self.changed_count:
            self.changed_count -= 1
            digit = self.changed[self.changed_count]
            self.is_changed[digit] = False
            if self.rooms[digit]:
                self.try_pairs(digit)
        else:
            return False
        return True

    def try_pairs(self, digit: int) -> None:
        for down in range(-2, 3):
            for across in range(-2, 3):
                other = digit + PITCH * down + across
                if self.is_stuck(other) and self.try_pair(digit, other, 8 * down + across):
                    self.review(digit)  # so that it meets the other digits too
                    return

    def try_pair(self, digit: int, other: int, shift: int) -> bool:
        shared = self.open_bits[digit] & _shifted(self.open_bits[other], shift)
        if not shared:
            return False
        common, more = count_bits(shared), self.needs[digit] - self.needs[other]
        own, others = self.rooms[digit] - common, self.rooms[other] - common
        if own + others == 0 or more not in (own, -others):
            return False
        others_bits = self.open_bits[other] ^ _shifted(shared, -shift)
        self.decide_round(digit, self.open_bits[digit] ^ shared)
        self.decide_round(other, others_bits)
        return True


def _shifted(bits: int, shift: int) -> int:
    return bits << shift if shift >= 0 else bits >> -shift
