"""Asks the solver about what is on a screen. Each function is given its own copy of the board."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .. import Board, BoardError, Cell, Move, Rect, Region, solver
from .bins import density_of
from .fields import cell_text
from .shared_game import has_safe_start, is_over
from .stop import Stop

MOST_CELLS = 2**16  # the largest screen that the solver is asked about
FEW_MINES = 2**13  # with at most this many listed mines, the solver looks at the whole board

# The number of mines ties the whole frontier together, so a larger one counts only on a board so
# sparse that the frontier is quick to read. Elsewhere it is taken as a density.
SPARSE_MINES, _SPARSE_DENSITY = 2**20, 1e-5
_MARGIN = 8  # digits this far off the screen then still count


class _Question(NamedTuple):
    """What the solver is asked about, and where its cell (0, 0) lies on the board."""

    game: Board | solver.Puzzle
    rect: Rect
    origin: tuple[int, int] = (0, 0)


def hint(board: Board, screen: Rect) -> dict[str, Any]:
    """A safe cell on the screen if there is one, and else the best move within reach."""
    _refuse_needless(board)
    game, rect, origin = _question(board, _reach(board, screen))
    found = solver.hint(board, screen) if _has_few_mines(board) else None
    if found is None or found.chance > 0 or board[found.cell] == "F":
        found = solver.hint(game, rect)
    if found is None:
        raise BoardError("nothing is left to solve here; try “Next unsolved”, or pan to new ground")
    cell, *because = (np.vstack([found.cell, found.because]) + origin).tolist()
    return {
        "cell": cell_text(cell),
        "chance": found.chance,
        "because": list(map(cell_text, because)),
        "flagged": board[cell] == "F",
        "exact": found.complete and game is board,
    }


def chances(board: Board, screen: Rect) -> dict[str, Any]:
    """Rows and columns count from the screen's corner."""
    _refuse_needless(board)
    part = _small(screen.clip(board.bounds))
    game, rect, origin = _question(board, part)
    found = solver.chances(game, rect)
    rows, cols = (found.cells + origin - screen[:2] if part.area else found.cells).T.tolist()
    return {
        "cells": list(zip(rows, cols, found.values.tolist(), strict=True)),
        "elsewhere": found.elsewhere,
        "exact": found.complete and game is board,
    }


def solve(board: Board, screen: Rect, stop: Stop) -> tuple[Callable[[Board], Move], Rect]:
    """Reveal what is certain. Returns how to do the same to the real game, and where."""
    _refuse_needless(board)
    part = _reach(board, screen)
    if _has_few_mines(board) or board.density is not None:
        opened = solver.play(board, part).cells
    else:  # `play` would go on to the number of mines.
        before = board.hidden(part)
        while board.reveal_many(solver.certain(board, part).safe, within=part):
            stop.check()
        opened = before - board.hidden(part)
    if opened.area > MOST_CELLS:  # It found a vast opening, whose cells are too many to list.
        return lambda real: solver.play(real, part), part
    return lambda real: real.reveal_many(opened, within=part), part


def _refuse_needless(board: Board) -> None:
    if is_over(board):
        raise BoardError("the game is over")
    if has_safe_start(board):
        raise BoardError("the first click is safe, wherever it is")


def _reach(board: Board, screen: Rect) -> Rect:
    """Where to look: everywhere, if that is cheap."""
    return board.bounds if _has_few_mines(board) else _small(screen.clip(board.bounds))


def _question(board: Board, part: Rect) -> _Question:
    """With many mines, it is about the cells round `part` alone, at the board's density."""
    if board.density is not None or _has_few_mines(board) or _is_sparse(board):
        return _Question(board, part)
    near = part.grow(_MARGIN)
    frame = near.grow(1).clip(board.bounds)
    # A digit at the edge of the frame may count mines outside it, so it is hidden again.
    codes = board.view(frame)
    outer = ~Region([near]).mask(frame)
    codes[outer & (codes <= Cell.EIGHT)] = Cell.HIDDEN
    rect = part._replace(top=part.top - frame.top, left=part.left - frame.left)
    return _Question(solver.Puzzle(codes, density=density_of(board)), rect, frame[:2])


def _has_few_mines(board: Board) -> bool:
    return board.density is None and len(board.mines) <= FEW_MINES


def _is_sparse(board: Board) -> bool:
    return len(board.mines) <= SPARSE_MINES and density_of(board) <= _SPARSE_DENSITY


def _small(part: Rect) -> Rect:
    if part.area > MOST_CELLS:
        raise BoardError("zoom in first, or go to the next unsolved place")
    return part
