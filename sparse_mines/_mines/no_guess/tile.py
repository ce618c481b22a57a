"""Makes the mines of one tile, so that the rules decide all of it from each of its starts alone.

It begins with random mines. A *pass* reasons from one start, and *repairs* the tile wherever it
sticks. That may spoil an earlier deduction, so it goes round the starts until none needs a repair.
"""

from __future__ import annotations

import numpy as np

from sparse_mines._base.geometry import Mask, Point, Rect, cells_of, square
from sparse_mines._mines.hashing import draw_one
from sparse_mines._mines.no_guess import doors
from sparse_mines._mines.no_guess.rules import Reasoner, number

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

if not cython.compiled:
    from sparse_mines._mines.no_guess.rules import (
        BITS,
        CELLS,
        DECIDED,
        IS_INNER,
        PITCH,
        SIDE,
        STEPS,
        UNDECIDED,
    )

# After this many passes a repair only ever takes mines away, so the repairs must come to an end.
FILLING_PASSES = 60


def make_tile(seed: int, aim: int, tile_row: int, tile_col: int, safe: Point | None) -> Mask:
    """It aims at so many mines. `safe` counts from the tile's corner, and may lie just outside."""
    tile = Rect(0, 0, SIDE, SIDE)
    blanks = doors.blanks_in_doors(seed, tile_row, tile_col)
    maker = _Maker(doors.mines_key(seed, tile_row, tile_col), aim)
    for blank in [*blanks, safe] if safe else blanks:
        maker.add_patch(cells_of(square(*blank, 1).clip(tile)), is_start=tile.contains(*blank))
    maker.scatter()
    maker.repair_all()
    mask: Mask = np.asarray(maker.rules.is_mine).reshape(PITCH, PITCH) != 0
    return mask[1 : SIDE + 1, 1 : SIDE + 1]


class _Maker:
    def __init__(self, key: int, aim: int) -> None:
        self.rules, self.key, self.aim = Reasoner(), key, aim
        self.draws = self.mines = 0
        self.starts: list[list[int]] = []
        self.stays_clear = np.zeros(CELLS, np.uint8).data
        self.ties = np.empty(CELLS, np.int64).data

    def add_patch(self, patch: list[Point], is_start: bool) -> None:
        cells = [number(row, col) for row, col in patch]
        for cell in cells:
            self.stays_clear[cell] = True
        if is_start:
            self.starts.append(cells)

    def draw_below(self, bound: int) -> int:
        self.draws += 1
        return draw_one(self.key, self.draws - 1) % bound

    def set_mine(self, cell: int, is_mine: int) -> None:
        self.mines += is_mine - self.rules.is_mine[cell]
        self.rules.set_mine(cell, is_mine)

    def scatter(self) -> None:
        while self.mines < self.aim:
            place = self.draw_below(SIDE * SIDE)
            cell = number(place // SIDE, place % SIDE)
            if not self.stays_clear[cell]:
                self.set_mine(cell, 1)

    def repair_all(self) -> None:
        passes = unrepaired = 0
        while unrepaired < len(self.starts):
            start = self.starts[passes % len(self.starts)]
            # The last pass began at a start that is now known to decide everything.
            sure = self.starts[(passes - 1) % len(self.starts)] if unrepaired else []
            is_sound = self.run_pass(start, sure, passes < FILLING_PASSES)
            passes, unrepaired = passes + 1, (unrepaired + 1) * is_sound

    def run_pass(self, start: list[int], sure: list[int], may_fill: bool) -> bool:
        """Whether it needed no repair. Once it has the `sure` cells without one, it needs none."""
        rules, is_sound = self.rules, True
        rules.forget()
        for cell in start:
            rules.decide(cell)
        awaited = sure[0] if sure else 0
        while rules.undecided:
            if not rules.step():
                self.repair(may_fill)
                is_sound = False
            elif rules.state[awaited] != UNDECIDED and is_sound and self.are_decided(sure):
                break
        return is_sound

    def are_decided(self, cells: list[int]) -> bool:
        decided = 0
        for cell in cells:
            decided += self.rules.state[cell] != UNDECIDED
        return decided == len(cells)

    def repair(self, may_fill: bool) -> None:
        digit = self.stuck_digit()
        if digit < 0:
            self.set_mine(self.wall(), 0)
            return
        rules, bits = self.rules, self.rules.open_bits[digit]
        for way in range(8):
            may_fill &= not (bits & BITS[way] and self.stays_clear[digit + STEPS[way]])
        if_cleared = self.mines - rules.needs[digit] - self.aim
        fills = may_fill and abs(if_cleared + rules.rooms[digit]) < abs(if_cleared)
        for way in range(8):
            if bits & BITS[way]:
                self.set_mine(digit + STEPS[way], fills)
        rules.decide_round(digit, bits)

    def stuck_digit(self) -> int:
        """A random one of those with the fewest undecided neighbours; -1 if there is none."""
        rules, fewest, count = self.rules, 9, 0
        for cell in range(CELLS):
            if rules.is_stuck(cell) and rules.rooms[cell] <= fewest:
                count = count * (rules.rooms[cell] == fewest)
                fewest, self.ties[count] = rules.rooms[cell], cell
                count += 1
        return self.ties[self.draw_below(count)] if count else -1

    def wall(self) -> int:
        """The first inner mine that is decided, and has an undecided neighbour.

        If no digit is stuck there is one, since the inner cells are connected and touch all others.
        """
        rules, cell = self.rules, 0
        while not (IS_INNER[cell] and rules.state[cell] == DECIDED and rules.rooms[cell]):
            cell += 1
        return cell
