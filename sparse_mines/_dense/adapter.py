"""`reveal_board`: a BFS in place for a small opening, and the span flood's rule for a large one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

from numpy.typing import NDArray

from sparse_mines._base.checks import as_bool, as_cell_in
from sparse_mines._base.codes import SYMBOLS
from sparse_mines._base.geometry import Point, Rect
from sparse_mines._dense.arrays import grid_of
from sparse_mines._kernel.bit_flood import flood_bits
from sparse_mines._kernel.bits import blanks_of, from_mask
from sparse_mines._kernel.counts import count_mines
from sparse_mines._kernel.letters import Grid
from sparse_mines._kernel.spans import from_rect

AnyBoard = TypeVar("AnyBoard", bound=list[list[str]] | NDArray[Any])

# The span flood takes over once the BFS has queued BFS_CELLS cells, plus one for every BFS_SHARE
# cells of the grid. With BFS_CELLS at 2048, opening a whole grid of 40 x 40 takes 1.3x the time.
# With BFS_SHARE at 64, opening one of 316 x 316 takes 1.1x.
BFS_CELLS = 512
BFS_SHARE = 256


def reveal_board(board: AnyBoard, click: Sequence[int], *, check_all: bool = True) -> AnyBoard:
    """Play one click on a grid of `E M B 1-8 X`, in place, and return the same grid.

    Revealed cells are taken as they stand, and no game state is kept. It is also named
    `update_board`. A call that raises changes nothing.

    Args:
        board: A list of lists, or a 2-D NumPy array of `str`, `bytes` or objects with any strides.
            Rows that are one list repeated each get their own copy.
        click: `(row, col)`.
        check_all: By default every cell is checked, in about one pass over the grid's pointers.
            If false, only those that the click reads are, so that it costs what it opens.

    Raises:
        BoardError: The grid is ragged or empty, or holds an unknown symbol.
        OutOfBoundsError: The click is off the grid.
        TypeError: A row or a cell has the wrong type.

    >>> reveal_board([["E", "E", "E", "M"]], [0, 0])
    [['B', 'B', '1', 'M']]
    """
    _play(Grid(board) if isinstance(board, list) else grid_of(board), click, check_all)
    return board


update_board = reveal_board


def _play(grid: Grid, click: Sequence[int], check_all: bool) -> None:
    most = grid.height * grid.width
    if check_all is True or (check_all is not False and as_bool(check_all, "check_all")):
        grid.check_all()
        # The span flood reads every cell, so only a caller who accepts that cost gets it.
        most = BFS_CELLS + most // BFS_SHARE
    row, col = _as_click(click, grid)
    letter = grid.letter(row, col)
    if letter == ord("M"):
        grid.write(row, col, "X")
    elif letter == ord("E") and not _bfs(grid, row, col, most):
        _flood_spans(grid, row, col)
    grid.finish()


def _as_click(click: Any, grid: Grid) -> Point:
    if (type(click) is list or type(click) is tuple) and len(click) == 2:  # the usual case
        row, col = click
        if type(row) is type(col) is int and 0 <= row < grid.height and 0 <= col < grid.width:
            return row, col
    return as_cell_in(click, "click", Rect(0, 0, grid.height, grid.width))


def _bfs(grid: Grid, row: int, col: int, most: int) -> bool:
    """Reveal from a hidden, safe cell, and return whether the opening was finished.

    Past `most` cells, or on an error, it hides again all that it has revealed.

    The grid is its own record of where the search has been: a cell turns `B` as it joins the
    queue, and gets its digit when its turn comes.
    """
    queue, finished = [row * grid.width + col], False
    try:
        grid.write(row, col, "B")
        for place in queue:
            if len(queue) > most:
                return False
            row, col = place // grid.width, place % grid.width
            top, bottom = max(row - 1, 0), min(row + 2, grid.height)
            left, right = max(col - 1, 0), min(col + 2, grid.width)
            mines = 0
            for r in range(top, bottom):
                for c in range(left, right):
                    mines += grid.letter(r, c) in (ord("M"), ord("X"))
            if mines:
                grid.write(row, col, SYMBOLS[mines])
                continue
            for r in range(top, bottom):
                for c in range(left, right):
                    if grid.letter(r, c) == ord("E"):
                        queue.append(r * grid.width + c)
                        grid.write(r, c, "B")
        finished = True
    finally:
        if not finished:
            for place in queue:
                grid.write(place // grid.width, place % grid.width, "E")
    return True


def _flood_spans(grid: Grid, row: int, col: int) -> None:
    """Reveal from a hidden, blank cell, with the whole grid as one window."""
    bounds = Rect(0, 0, grid.height, grid.width)
    mines, revealed = grid.masks()
    walls, blanks = from_mask(revealed, bounds), blanks_of(mines, bounds)
    blanks.paint(walls, False)
    opened = flood_bits(blanks, from_rect(Rect(row, col, 1, 1)))
    opened.grow()
    opened.paint(walls, False)
    grid.write_counts(opened.spans(), count_mines(mines))
