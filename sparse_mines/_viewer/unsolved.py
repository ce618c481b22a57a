"""Finds what is *unsolved*: revealed cells that have more hidden neighbours than mines.

The search cuts the board into bins, drops those with nothing revealed, and cuts the rest again
until each has few enough mines to be read in one short step. So it costs what has been played,
however far apart that lies.

"Next unsolved" makes a tour of *places*, which are small bins. It starts with the place nearest to
where the tour began, goes outwards, and comes round again after the last.
"""

import heapq
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from .. import Board, Rect, Region
from .bins import expected_mines, whole_bins
from .places import Point
from .stop import Stop

PLACE_BITS = 4  # a place is 16 cells a side
STEP_MINES = 2**12  # a part is read in one step if it expects at most this many mines
_CUT_BITS = 8  # a larger one is cut into at most about 2**8 bins a side
_UNSETTLED = 8  # this close to an opening that has yet to fill in, a cell only looks unsolved


def next_unsolved(board: Board, origin: Point, after: Point | None, stop: Stop) -> Point | None:
    """An unsolved cell in the place that follows that of `after`, on the tour round `origin`."""

    def rank(cell: Point) -> tuple[int, int, int]:
        place = cell[0] >> PLACE_BITS, cell[1] >> PLACE_BITS
        return _distances(Rect(*cell, 1, 1), origin)[0], *place

    def order(cell: Point) -> tuple[tuple[int, int, int], int, Point]:
        return rank(cell), (cell[0] - origin[0]) ** 2 + (cell[1] - origin[1]) ** 2, cell

    passed = rank(after) if after else (-1, 0, 0)
    best: Point | None = None

    def is_wanted(part: Rect) -> bool:
        nearest, farthest = _distances(part, origin)
        return farthest >= passed[0] and (best is None or nearest <= rank(best)[0])

    for cells in search(board, board.bounds, origin, is_wanted, stop):
        ahead = [(row, col) for row, col in cells.tolist() if rank((row, col)) > passed]
        best = min([*ahead, best] if best else ahead, key=order, default=None)
    return next_unsolved(board, origin, None, stop) if after and not best else best


def search(
    board: Board, rect: Rect, origin: Point, is_wanted: Callable[[Rect], bool], stop: Stop
) -> Iterator[NDArray[np.int64]]:
    """The unsolved cells of `rect`, a part at a time, and the parts nearest to `origin` first."""
    pending, todo = board.pending, [(0, rect.clip(board.bounds))]
    while todo:
        stop.check()
        _, part = heapq.heappop(todo)
        if not (part.area and is_wanted(part)):
            continue
        if expected_mines(board, part) <= STEP_MINES or max(part[2:]) <= 2**PLACE_BITS:
            yield _unsolved_in(board, part, pending)
        else:
            for smaller in _played_bins(board, part):
                heapq.heappush(todo, (_distances(smaller, origin)[0], smaller))


def _played_bins(board: Board, part: Rect) -> Iterator[Rect]:
    """The bins are as large as one step can read, unless that would make too many."""
    bits = (max(part[2:]) - 1).bit_length() - 1
    least = max(bits + 1 - _CUT_BITS, PLACE_BITS)
    while bits > least and expected_mines(board, Rect(*part[:2], 2**bits, 2**bits)) > STEP_MINES:
        bits -= 1
    top, left, height, width = grid = whole_bins(part, bits)
    shares = board.overview(grid, (height >> bits, width >> bits))
    for row, col in np.argwhere(shares).tolist():
        yield Rect(top + (row << bits), left + (col << bits), 2**bits, 2**bits).clip(part)


def _unsolved_in(board: Board, part: Rect, pending: Region) -> NDArray[np.int64]:
    """It reads the mines, but gives none away: anyone can count a digit's hidden neighbours."""
    hidden = board.hidden(part.grow(1))
    beside_safe = (hidden - board.mines).grow() & part
    unsettled = (pending & part.grow(_UNSETTLED)).grow(_UNSETTLED)
    return (beside_safe - hidden - unsettled - board.mines).to_array()


def _distances(rect: Rect, origin: Point) -> tuple[int, int]:
    """How many places lie between `origin` and the nearest cell of `rect`, and the farthest."""
    row, col = origin[0] >> PLACE_BITS, origin[1] >> PLACE_BITS
    top, bottom = (rect.top >> PLACE_BITS) - row, (rect.bottom - 1 >> PLACE_BITS) - row
    left, right = (rect.left >> PLACE_BITS) - col, (rect.right - 1 >> PLACE_BITS) - col
    return max(top, -bottom, left, -right, 0), max(-top, bottom, -left, right)
