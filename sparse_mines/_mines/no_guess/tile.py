"""Makes the mines of one tile, so that the rules decide all of it from each of its starts alone.

It begins with random mines. A *pass* reasons from one start, and *repairs* the tile wherever it
sticks. That may spoil an earlier deduction, so it goes round the starts until none needs a repair.
"""

from __future__ import annotations

import numpy as np

from sparse_mines._base.geometry import Mask, Point, Rect, square
from sparse_mines._kernel.bits import count_bits
from sparse_mines._mines.hashing import draw_one
from sparse_mines._mines.no_guess import doors
from sparse_mines._mines.no_guess.rules import Reasoner, bit, first_of, no_cells

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

if not cython.compiled:
    from sparse_mines._mines.no_guess.rules import END, MARGIN

SIDE = doors.SIDE

# After this many passes a repair only ever takes mines away, so the repairs must come to an end.
FILLING_PASSES = 60


def make_tile(seed: int, aim: int, tile_row: int, tile_col: int, safe: Point | None) -> Mask:
    """It aims at so many mines. `safe` counts from the tile's corner, and may lie just outside."""
    tile = Rect(0, 0, SIDE, SIDE)
    blanks = doors.blanks_in_doors(seed, tile_row, tile_col)
    maker = _Maker(doors.mines_key(seed, tile_row, tile_col), aim)
    for blank in [*blanks, safe] if safe else blanks:
        maker.add_patch(_Patch(square(*blank, 1).clip(tile)), tile.contains(*blank))
    maker.scatter()
    maker.repair_all()
    words = np.array(maker.rules.mines)[MARGIN:END, None]
    mask: Mask = words >> np.arange(MARGIN, END) & 1 != 0
    return mask


class _Patch:
    """A rectangle, as the rules count rows and columns."""

    def __init__(self, rect: Rect) -> None:
        self.top, self.bottom = MARGIN + rect.top, MARGIN + rect.bottom
        self.cols = bit(MARGIN + rect.right) - bit(MARGIN + rect.left)


class _Maker:
    def __init__(self, key: int, aim: int) -> None:
        self.rules, self.key, self.aim = Reasoner(), key, aim
        self.draws = self.mines = 0
        self.starts: list[_Patch] = []
        self.stays_clear = no_cells()
        self.ties = np.empty((SIDE * SIDE, 2), np.int64).data  # Each is a row and a column.

    def add_patch(self, patch: _Patch, is_start: bool) -> None:
        for row in range(patch.top, patch.bottom):
            self.stays_clear[row] |= patch.cols
        if is_start:
            self.starts.append(patch)

    def draw_below(self, bound: int) -> int:
        self.draws += 1
        return draw_one(self.key, self.draws - 1) % bound

    def set_mines(self, row: int, cells: int, are_mines: bool) -> None:
        flipped = cells & (~self.rules.mines[row] if are_mines else self.rules.mines[row])
        self.mines += count_bits(flipped) if are_mines else -count_bits(flipped)
        self.rules.mines[row] ^= flipped
        self.rules.note_change(row, cells)

    def scatter(self) -> None:
        while self.mines < self.aim:
            place = self.draw_below(SIDE * SIDE)
            row, col = MARGIN + place // SIDE, MARGIN + place % SIDE
            self.set_mines(row, bit(col) & ~self.stays_clear[row], True)

    def repair_all(self) -> None:
        passes = unrepaired = 0
        while unrepaired < len(self.starts):
            start = self.starts[passes % len(self.starts)]
            # If the last pass made no repair, its start is sure to decide everything.
            sure = self.starts[(passes - 1) % len(self.starts)] if unrepaired else None
            is_sound = self.run_pass(start, sure, passes < FILLING_PASSES)
            passes, unrepaired = passes + 1, (unrepaired + 1) * is_sound

    def run_pass(self, start: _Patch, sure: _Patch | None, may_fill: bool) -> bool:
        """Whether it needed no repair. It stops early if it decides the `sure` patch unaided."""
        is_sound = True
        self.rules.forget()
        for row in range(start.top, start.bottom):
            self.rules.decide(row, start.cols)
        while not (is_sound and sure is not None and self.is_decided(sure)):
            if self.rules.step():
                continue
            if not (self.settle_digit(may_fill) or self.breach_wall()):
                break
            is_sound = False
        return is_sound

    def is_decided(self, patch: _Patch) -> bool:
        undecided = 0
        for row in range(patch.top, patch.bottom):
            undecided |= self.rules.undecided[row]
        return not undecided & patch.cols

    def settle_digit(self, may_fill: bool) -> bool:
        """Clear or fill the undecided neighbours of a stuck digit. False if there is none."""
        count = self.list_ties()
        if not count:
            return False
        rules, chosen = self.rules, self.draw_below(count)
        middle, cols = self.ties[chosen, 0], 7 * bit(self.ties[chosen, 1] - 1)
        if_cleared = if_filled = self.mines - self.aim
        for row in range(middle - 1, middle + 2):
            cells = rules.undecided[row] & cols
            may_fill &= not cells & self.stays_clear[row]
            if_cleared -= count_bits(cells & rules.mines[row])
            if_filled += count_bits(cells & ~rules.mines[row])
        fills = may_fill and abs(if_filled) < abs(if_cleared)
        for row in range(middle - 1, middle + 2):
            self.set_mines(row, rules.undecided[row] & cols, fills)
        return True

    def list_ties(self) -> int:
        """List the stuck digits with the fewest undecided neighbours, and return how many."""
        fewest, count = 9, 0
        for row in range(MARGIN + 1, END - 1):
            digits = self.rules.stuck[row]
            while digits:
                col, digits = first_of(digits), digits & digits - 1
                undecided = self.rules.undecided_round(row, col)
                if undecided < fewest:
                    fewest, count = undecided, 0
                if undecided == fewest:
                    self.ties[count, 0], self.ties[count, 1] = row, col
                    count += 1
        return count

    def breach_wall(self) -> bool:
        """Clear the first decided inner mine that has an undecided neighbour.

        The inner cells are connected, and touch all the others. So if no digit is stuck and there
        is no such mine, the whole tile is decided, and this returns False.
        """
        for row in range(MARGIN + 1, END - 1):
            wall = self.rules.border(row)
            if wall:
                self.set_mines(row, wall & -wall, False)
                return True
        return False
