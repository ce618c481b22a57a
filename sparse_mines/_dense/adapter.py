# cython: binding=True
"""`reveal_board` and `click_board`: the rules of a click, played in place on a `Grid`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

from numpy.typing import NDArray

from sparse_mines._base.checks import as_bool, as_cell_in
from sparse_mines._base.codes import SYMBOLS
from sparse_mines._base.geometry import Point, Rect
from sparse_mines._dense.arrays import grid_of
from sparse_mines._dense.flags import Flagged, flagged_in
from sparse_mines._dense.lists import Grid, StringGrid
from sparse_mines._kernel.bit_flood import flood_bits
from sparse_mines._kernel.bits import blanks_of, from_mask
from sparse_mines._kernel.counts import count_mines
from sparse_mines._kernel.spans import from_rect

AnyBoard = TypeVar("AnyBoard", bound=list[list[str]] | list[str] | NDArray[Any])

# A flood on bits takes over once the BFS has queued BFS_CELLS cells, plus one for every BFS_SHARE
# cells of the grid. With BFS_CELLS at 2048, opening a whole grid of 40 x 40 takes 1.3x the time.
# With BFS_SHARE at 64, opening one of 316 x 316 takes 1.1x.
BFS_CELLS = 512
BFS_SHARE = 256


def reveal_board(board: AnyBoard, click: Sequence[int], *, check_all: bool = True) -> AnyBoard:
    """Play one click on a grid of `E M B 1-8 X`, in place, and return the same grid.

    Revealed cells are taken as they stand, and no game state is kept. It is also named
    `update_board`. A call that raises changes nothing.

    Args:
        board: A list of lists, a list of strings, or a 2-D NumPy array of `str`, `bytes` or objects
            with any strides. Strings that change are replaced in the list. Rows that are one list
            repeated each get their own copy.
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
    _reveal(_grid_of(board), click, check_all)
    return board


update_board = reveal_board


def _reveal(grid: Grid, click: Sequence[int], check_all: bool) -> None:
    most = grid.height * grid.width
    if _checked(grid, check_all):
        # The flood on bits reads every cell, so only a caller who accepts that cost gets it.
        most = BFS_CELLS + most // BFS_SHARE
    row, col = _as_click(click, grid)
    letter = grid.letter(row, col)
    if letter == ord("M"):
        grid.write(row, col, "X")
    elif letter == ord("E") and not _bfs(grid, [(row, col)], None, most):
        _flood_bits(grid, row, col)
    grid.finish()


def click_board(
    board: list[list[str]] | list[str] | NDArray[Any],
    click: Sequence[int],
    *,
    flags: Any = (),
    chord: bool = False,
    check_all: bool = True,
) -> list[tuple[int, int]]:
    """Play a click as a game does, with flags and chords. Return the cells that it changed.

    A click on a hidden cell reveals it, as in `reveal_board`, whose `board`, `check_all` and errors
    these are too. No click or flood enters a flagged cell. A call that raises changes nothing.

    Args:
        flags: Your own flags: `(row, col)` pairs, a `(k, 2)` array, or a mask of bools in the
            grid's shape. A set or a mask is only asked about the cells that the click reads, so
            either suits a large grid. Any other form is read whole, and a cell off the grid is an
            error there. A flag on a revealed cell counts for nothing.
        chord: Whether a click on a revealed cell chords. If its digit equals the flags and
            exploded mines round it, its other hidden neighbours are clicked.

    >>> grid = ["M1E"]
    >>> click_board(grid, (0, 1), flags={(0, 0)}, chord=True), grid
    ([(0, 2)], ['M1B'])
    """
    return _play(_grid_of(board), click, flags, chord, check_all)


def _play(
    grid: Grid, click: Sequence[int], flags: Any, chord: bool, check_all: bool
) -> list[Point]:
    _checked(grid, check_all)
    row, col = _as_click(click, grid)
    flagged = flagged_in(flags, grid.height, grid.width)
    chord = chord is True or (chord is not False and as_bool(chord, "chord"))
    letter = grid.letter(row, col)
    if _is_hidden(letter):
        clicks = [] if flagged is not None and flagged.has(row, col) else [(row, col)]
    else:
        clicks = _chord_clicks(grid, row, col, flagged) if chord and letter != ord("X") else []
    changed = _click(grid, clicks, flagged)
    grid.finish()
    return changed


def _grid_of(board: Any) -> Grid:
    if not isinstance(board, list):
        return grid_of(board)
    return StringGrid(board) if board and isinstance(board[0], str) else Grid(board)


def _checked(grid: Grid, check_all: Any) -> bool:
    """Check every cell if that was asked for, and tell whether it was."""
    if check_all is False or (check_all is not True and not as_bool(check_all, "check_all")):
        return False
    grid.check_all()
    return True


def _is_hidden(letter: int) -> bool:
    return letter in (ord("E"), ord("M"))


def _as_click(click: Any, grid: Grid) -> Point:
    if (type(click) is list or type(click) is tuple) and len(click) == 2:  # the usual case
        row, col = click
        if type(row) is type(col) is int and 0 <= row < grid.height and 0 <= col < grid.width:
            return row, col
    return as_cell_in(click, "click", Rect(0, 0, grid.height, grid.width))


def _chord_clicks(grid: Grid, row: int, col: int, flagged: Flagged | None) -> list[Point]:
    """The cells that a chord on a blank or a digit clicks."""
    letter = grid.letter(row, col)
    missing, clicks = 0 if letter == ord("B") else letter - ord("0"), []
    for r in range(max(row - 1, 0), min(row + 2, grid.height)):
        for c in range(max(col - 1, 0), min(col + 2, grid.width)):
            letter = grid.letter(r, c)
            if not _is_hidden(letter):
                missing -= letter == ord("X")
            elif flagged is not None and flagged.has(r, c):
                missing -= 1
            else:
                clicks.append((r, c))
    return [] if missing else clicks


def _click(grid: Grid, clicks: list[Point], flagged: Flagged | None) -> list[Point]:
    """Click hidden, unflagged cells, and return all the cells that change."""
    mines: list[Point] = []
    changed: list[Point] = []
    for cell in clicks:
        row, col = cell
        (mines if grid.letter(row, col) == ord("M") else changed).append(cell)
    _bfs(grid, changed, flagged, grid.height * grid.width)
    for row, col in mines:  # This comes last, since only the BFS can meet a bad cell and raise.
        grid.write(row, col, "X")
    changed += mines
    return changed


def _bfs(grid: Grid, queue: list[Point], flagged: Flagged | None, most: int) -> bool:
    """Reveal from some hidden, safe cells, and add all that it reveals to their list.

    Past `most` cells it gives up, and returns false. Then, and on an error, it hides again all that
    it has revealed.

    The grid is its own record of where the search has been: a cell turns `B` as it joins the
    queue, and gets its digit when its turn comes.
    """
    finished = False
    try:
        for row, col in queue:
            grid.write(row, col, "B")
        for row, col in queue:
            if len(queue) > most:
                return False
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
                    if grid.letter(r, c) == ord("E") and (flagged is None or not flagged.has(r, c)):
                        queue.append((r, c))
                        grid.write(r, c, "B")
        finished = True
    finally:
        if not finished:
            for row, col in queue:
                grid.write(row, col, "E")
    return True


def _flood_bits(grid: Grid, row: int, col: int) -> None:
    """Reveal from a hidden, blank cell, with the whole grid as one bitmap."""
    bounds = Rect(0, 0, grid.height, grid.width)
    mines, revealed = grid.masks()
    walls, blanks = from_mask(revealed, bounds), blanks_of(mines, bounds)
    blanks.paint(walls, False)
    opened = flood_bits(blanks, from_rect(Rect(row, col, 1, 1)))
    opened.grow()
    opened.paint(walls, False)
    grid.write_counts(opened.spans(), count_mines(mines))
