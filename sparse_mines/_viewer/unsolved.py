"""Finds the next place that is still unsolved: a digit with more hidden neighbours than mines.

A *place* is a square of cells, and places come in reading order. The search goes down the board in
bands of rows, and round to the top again. It pauses when it has done a screen's worth of work.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import Board, Cell, Rect, Region
from .shared_game import expected_mines

PLACE = 16  # the side of a place, in cells
WORK = 2**15  # how many mines and digits the search looks at before it pauses
_STEPS = np.array([(row, col) for row in (-1, 0, 1) for col in (-1, 0, 1)])


class Search(NamedTuple):
    cell: tuple[int, int] | None = None
    searched: int | None = None  # after a pause, how many rows are done


def next_unsolved(board: Board, after: tuple[int, int], searched: int = 0) -> Search:
    top, left, _, width = bounds = board.bounds
    rows = -(-bounds.height // PLACE) * PLACE  # both kinds of board start at a multiple of PLACE
    here = after[0] // PLACE, after[1] // PLACE
    height, work, listed = PLACE, 0.0, board.density is None
    while searched <= rows:  # the first band comes again at the end
        if work > WORK:
            return Search(searched=searched)
        start = (here[0] * PLACE - top + searched) % rows
        height = min(height, rows - start, rows + PLACE - searched)
        band = Rect(top + start, left, height, width)
        digits = board.frontier(_worth_reading(board, band) if listed else band)
        cost = len(digits) + listed * expected_mines(board, band)
        cells = _unsolved(board, digits)
        if not searched:
            cells = cells[cells[:, 1] // PLACE > here[1]]
        if cell := _first_settled(board, cells):
            return Search(cell)
        searched, work = searched + height, work + cost
        height *= 2 if cost < WORK / 2 else 1
    return Search()


def _worth_reading(board: Board, band: Rect) -> Rect:
    """A short cut that gives nothing away: no other digit can be unsolved."""
    safe = (board.hidden(band.grow(1)) - board.mines).bounds
    return safe.grow(1).clip(band) if safe else band._replace(height=0)


def _unsolved(board: Board, digits: NDArray[np.int64]) -> NDArray[np.int64]:
    codes = board.at((digits[:, None, :2] + _STEPS).reshape(-1, 2)).reshape(-1, len(_STEPS))
    unopened = (codes >= Cell.EXPLODED) & (codes != Cell.OFF_BOARD)
    return digits[unopened.sum(axis=1) > digits[:, 2], :2]


def _first_settled(board: Board, cells: NDArray[np.int64]) -> tuple[int, int] | None:
    """Where an opening has yet to fill in, a digit only looks unsolved."""
    pending = board.pending if len(cells) else Region()
    for row, col in cells[np.lexsort((cells // PLACE).T[::-1])].tolist():
        if not pending.mask(Rect(row, col, 1, 1).grow(PLACE // 2)).any():
            return row, col
    return None
