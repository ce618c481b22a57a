"""The classic `reveal_board`, on the engine's two gears."""

from collections.abc import Sequence
from functools import partial

from ._base.checks import as_cell_in, wrong_type
from ._base.geometry import Point, Rect, square
from ._game.dense_grid import Grid, read_grid
from ._kernel.cells import MineSet, flood_cells
from ._kernel.connect import connected
from ._kernel.grids import find, write_counts
from ._kernel.raster import blanks_of, count_mines, from_mask
from ._kernel.spans import from_rect
from ._kernel.tree import Tree

SMALL = 256  # cells; the cell gear may roam a board this small
NEAR = 3  # on a larger one, how far from the click it may go

_NOTHING_SWEPT = Tree()


def reveal_board(board: list[list[str]], click: Sequence[int]) -> list[list[str]]:
    """Play one click on a grid of `E M B 1-8 X`, in place, and return the same grid.

    Revealed cells are taken as they stand. Every cell is checked before any is written, so a
    call costs O(rows x cols); `Board.from_dense` suits many clicks.

    >>> reveal_board([["E", "E", "E", "M"]], [0, 0])
    [['B', 'B', '1', 'M']]
    """
    if not isinstance(board, list):
        raise wrong_type("board", "a list of lists", board)
    grid = read_grid(board, (list,), "a list, so that it can be changed")
    cell = as_cell_in(click, "click", grid.bounds)
    _separate_rows(board)
    if board[cell[0]][cell[1]] in "EM" and not _reveal_cells(board, grid, cell):
        _reveal_spans(board, grid, cell)
    return board


update_board = reveal_board


def _separate_rows(board: list[list[str]]) -> None:
    if len(set(map(id, board))) < len(board):
        seen = set()
        for number, row in enumerate(board):
            if id(row) in seen:
                board[number] = row.copy()
            seen.add(id(row))


def _reveal_cells(board: list[list[str]], grid: Grid, click: Point) -> bool:
    text, bounds = grid
    near = square(*click, NEAR) if len(text) > SMALL else bounds
    mines = MineSet(partial(find, text, bounds, b"MX"), len(text))
    revealed = dict.fromkeys(find(text, bounds, b"B12345678X", near), "")
    opened = flood_cells([click], mines, revealed, set(), _NOTHING_SWEPT, bounds, near)
    if opened is None:
        return False
    for (row, col), symbol in opened.items():
        board[row][col] = symbol
    return True


def _reveal_spans(board: list[list[str]], grid: Grid, click: Point) -> None:
    mines, revealed = grid.masks()
    walls = from_mask(revealed, grid.bounds)
    blanks = connected(blanks_of(mines, grid.bounds) - walls, from_rect(Rect(*click, 1, 1)))
    write_counts(board, blanks.grow().clip(grid.bounds) - walls, count_mines(mines))
