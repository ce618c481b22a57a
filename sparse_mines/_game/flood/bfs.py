"""The breadth-first search: the plain statement of what a click reveals."""

from __future__ import annotations

from sparse_mines._base.codes import Cell
from sparse_mines._base.geometry import Point, Rect
from sparse_mines._game.revealed import RevealedCells
from sparse_mines._kernel.cell_set import CellSet
from sparse_mines._mines.hash_set import MineSet

# The BFS gives way to the span flood after this many cells. A game with 10% mines takes the same
# time with any limit from 512 to 8192.
MOST_CELLS = 2048
# It gives way sooner if it meets few digits. It may open HEAD_START cells without meeting any, and
# CELLS_PER_DIGIT more for each. With a head start of 2048 the headline click takes 5 times as long,
# and with 12 an ordinary game takes 1.07 times. If any digit allowed all of MOST_CELLS, a headline
# click near a mine would take 4 times as long.
HEAD_START = 48
CELLS_PER_DIGIT = 24

BLANK = Cell.BLANK.value


def bfs(
    clicks: list[Point],
    mines: MineSet,
    revealed: RevealedCells,
    flags: CellSet,
    bounds: Rect,
    limit: Rect,
) -> dict[Point, int] | None:
    """The cells that clicks on hidden, unflagged cells reveal, and what each of them shows.

    None if the span flood must do it instead, because the opening is large or reaches past `limit`.
    """
    top, left, height, width = limit
    opened = {(row, col): mines.code(row, col) for row, col in clicks}
    blanks = [cell for cell in clicks if opened[cell] == BLANK]
    for row, col in blanks:  # the queue: it grows while it is read
        if looks_large(len(opened), len(blanks)):
            return None
        for r in range(row - 1, row + 2):
            for c in range(col - 1, col + 2):
                cell = (r, c)
                if not (top <= r < top + height and left <= c < left + width):
                    if bounds.contains(r, c):
                        return None
                elif not (cell in opened or revealed.has(r, c) or flags.has(r, c)):
                    opened[cell] = code = mines.code(r, c)
                    if code == BLANK:
                        blanks.append(cell)
    return opened


def looks_large(cells: int, blanks: int) -> bool:
    """Digits are what hem an opening in, so one that has met few of them will go far."""
    return cells > MOST_CELLS or cells > HEAD_START + CELLS_PER_DIGIT * (cells - blanks)
