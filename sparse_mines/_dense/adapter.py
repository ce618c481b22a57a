# cython: binding=True
"""`reveal_board` and `click_board`: the rules of a click, played in place on a `Grid`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

from numpy.typing import NDArray

from sparse_mines._base.checks import as_bool, as_cell_in
from sparse_mines._base.chord import Visible, chord_clicks
from sparse_mines._base.codes import SYMBOLS, Cell
from sparse_mines._base.geometry import Point, Rect
from sparse_mines._dense import by_bits
from sparse_mines._dense.arrays import grid_of
from sparse_mines._dense.flags import Flagged, flagged_in
from sparse_mines._dense.lists import Grid
from sparse_mines._dense.pairs import add_pairs
from sparse_mines._dense.strings import StringGrid
from sparse_mines._kernel.points import spans_of

AnyBoard = TypeVar("AnyBoard", bound=list[list[str]] | list[str] | NDArray[Any])

# A flood on bits takes over once the BFS has queued BFS_CELLS cells, plus one for every BFS_SHARE
# cells of the grid. With BFS_CELLS at 2048, opening a whole grid of 40 x 40 takes 1.3x the time.
# With BFS_SHARE at 64, opening one of 316 x 316 takes 1.1x.
BFS_CELLS = 512
BFS_SHARE = 256

# By default, a grid of up to this many cells is checked whole.
_SMALL_GRID = 2048

_EXPLODED, _FLAGGED, _HIDDEN = Cell.EXPLODED.value, Cell.FLAGGED.value, Cell.HIDDEN.value


def reveal_board(
    board: AnyBoard, click: Sequence[int], *, check_all: bool | None = None
) -> AnyBoard:
    """Play one click on a grid of `E M B 1-8 X`, in place, and return the same grid.

    Revealed cells are taken as they stand, and no game state is kept. It is also named
    `update_board`. A call that raises changes nothing.

    Args:
        board: A list of lists, a list of strings, or a 2-D NumPy array of `str`, `bytes` or objects
            with any strides. Strings that change are replaced in the list. Rows that are one list
            repeated each get their own copy, at the latest before one of them is written.
        click: `(row, col)`.
        check_all: If true, every cell is checked, in about one pass over the grid's pointers. If
            false, only those that the click reads are, so that it costs what it opens. A click
            reads its own cell, and all that touch a safe cell which it reveals. By default, a grid
            of up to 2,048 cells is checked whole.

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


def _reveal(grid: Grid, click: Sequence[int], check_all: Any) -> None:
    _check(grid, check_all)
    row, col = _as_click(click, grid)
    letter = grid.letter(row, col)
    if letter == ord("M"):
        grid.write(row, col, "X")
    elif letter == ord("E"):
        _open(grid, [(row, col)], None, False)
    grid.finish()


def click_board(
    board: list[list[str]] | list[str] | NDArray[Any],
    click: Sequence[int],
    *,
    flags: Any = (),
    chord: bool = False,
    check_all: bool | None = None,
) -> list[tuple[int, int]]:
    """Play a click as a game does, with flags and chords. Return the cells that it changed.

    A click on a hidden cell reveals it, as in `reveal_board`, whose `board`, `check_all` and errors
    these are too. No click or flood enters a flagged cell. A call that raises changes nothing.

    Args:
        flags: Your own flags: `(row, col)` pairs, a `(k, 2)` array, or a mask of bools in the
            grid's shape. A set or a mask is read no further than the size of the opening warrants,
            so either suits a large grid. Any other form is read whole, and a cell off the grid is
            an error there. A flag on a revealed cell counts for nothing.
        chord: Whether a click on a revealed cell chords. If its digit equals the flags and
            exploded mines round it, its other hidden neighbours are clicked.

    >>> grid = ["M1E"]
    >>> click_board(grid, (0, 1), flags={(0, 0)}, chord=True), grid
    ([(0, 2)], ['M1B'])
    """
    return _play(_grid_of(board), click, flags, chord, check_all)


def _play(grid: Grid, click: Sequence[int], flags: Any, chord: bool, check_all: Any) -> list[Point]:
    _check(grid, check_all)
    row, col = _as_click(click, grid)
    flagged = flagged_in(flags, grid.height, grid.width)
    chord = chord is True or (chord is not False and as_bool(chord, "chord"))
    seen = _Seen(grid, flagged)
    if seen.code(row, col) == _HIDDEN:
        clicks = [(row, col)]
    else:
        clicks = chord_clicks(seen, row, col, 0, 0, grid.height, grid.width) if chord else []
    changed = _click(grid, clicks, flagged)
    grid.finish()
    return changed


def _grid_of(board: Any) -> Grid:
    if not isinstance(board, list):
        return grid_of(board)
    return StringGrid(board) if board and isinstance(board[0], str) else Grid(board)


def _check(grid: Grid, check_all: Any) -> None:
    if check_all is None:
        check_all = grid.height * grid.width <= _SMALL_GRID
    if check_all is True or (check_all is not False and as_bool(check_all, "check_all")):
        grid.check_all()


def _as_click(click: Any, grid: Grid) -> Point:
    if (type(click) is list or type(click) is tuple) and len(click) == 2:  # the usual case
        row, col = click
        if type(row) is type(col) is int and 0 <= row < grid.height and 0 <= col < grid.width:
            return row, col
    return as_cell_in(click, "click", Rect(0, 0, grid.height, grid.width))


class _Seen(Visible):
    def __init__(self, grid: Grid, flagged: Flagged | None) -> None:
        self.grid, self.flagged = grid, flagged

    def code(self, row: int, col: int) -> int:
        letter = self.grid.letter(row, col)
        if letter in (ord("E"), ord("M")):
            return _FLAGGED if self.flagged is not None and self.flagged.has(row, col) else _HIDDEN
        if letter == ord("X"):
            return _EXPLODED
        return 0 if letter == ord("B") else letter - ord("0")


def _click(grid: Grid, clicks: list[Point], flagged: Flagged | None) -> list[Point]:
    """Click hidden, unflagged cells, and return all the cells that change."""
    mines: list[Point] = []
    changed: list[Point] = []
    for cell in clicks:
        row, col = cell
        (mines if grid.letter(row, col) == ord("M") else changed).append(cell)
    _open(grid, changed, flagged, True)
    for row, col in mines:  # This comes last, since only an opening can meet a bad cell and raise.
        grid.write(row, col, "X")
    changed += mines
    return changed


def _open(grid: Grid, cells: list[Point], flagged: Flagged | None, listing: bool) -> None:
    """Reveal from some hidden, safe cells. If it is `listing`, all the others join their list."""
    clicks, area = len(cells), grid.height * grid.width
    if _bfs(grid, cells, flagged, BFS_CELLS + area // BFS_SHARE):
        return
    del cells[clicks:]
    found = by_bits.opening(grid.letters(), cells, flagged)
    if found is None:
        _bfs(grid, cells, flagged, area)
        return
    opened, counts = found
    if listing:
        add_pairs(cells, opened - spans_of(cells))
    grid.write_counts(opened, counts)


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
