"""Asks the solver about what is on a screen. Each function is given its own copy of the board."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .. import Board, BoardError, Cell, Move, Rect, Region, solver
from .bins import density_of
from .facts import has_safe_start, is_over
from .fields import cell_text
from .places import Point, is_unplayed, middle_of
from .stop import Stop

MOST_CELLS = 2**16  # the largest screen that the solver is asked about
FEW_MINES = 2**13  # with at most this many listed mines, the solver looks at the whole board

# The number of mines ties the whole frontier together, so a larger one counts only on a board so
# sparse that the frontier is quick to read. Elsewhere it is taken as a density.
SPARSE_MINES, _SPARSE_DENSITY = 2**20, 1e-5
_MARGIN = 8  # digits this far off the screen then still count
_BEYOND = 64  # how far off the screen Solve follows an opening, and a hint seeks to spare a guess


class _Question(NamedTuple):
    """What the solver is asked about, and where its cell (0, 0) lies on the board."""

    game: Board | solver.Puzzle
    rect: Rect
    origin: Point = (0, 0)


def hint(board: Board, screen: Rect) -> dict[str, Any]:
    """A safe cell on the screen if there is one, and else the best move within reach."""
    _refuse_needless(board)
    part, reach = screen.clip(board.bounds), _reach(board, screen)
    if reach != board.bounds and is_unplayed(board, reach.grow(1)):
        raise BoardError("nothing has been played here; “Next unsolved” goes to where it has")
    safe = _safe_cell(board, part) if part.area <= MOST_CELLS else None
    if board.no_guess and not (safe := safe or _safe_cell(board, part.grow(_BEYOND))):
        raise BoardError("no cell near here is proved safe yet. Do not guess: try “Next unsolved”")
    game, rect, origin = _question(board, reach)
    if safe is not None:
        rect = Rect(safe[0] - origin[0], safe[1] - origin[1], 1, 1)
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


def _safe_cell(board: Board, part: Rect) -> Point | None:
    """The one nearest to the middle. A wrong flag comes first, since it misleads the player."""
    game, rect, origin = _question(board, part)
    if _has_few_mines(board):
        found = solver.chances(game, rect)
        cells = found.cells[found.values == 0]
    else:
        cells = solver.certain(game, rect).safe + origin
    if not len(cells):
        return None
    distances = np.hypot(*(cells - middle_of(part)).T)
    row, col = cells[np.lexsort((distances, ~board.flags.contains(cells)))[0]].tolist()
    return row, col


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
    # An opening that runs off the screen may come back, or show digits that decide cells on it.
    wide = part.grow(_BEYOND).clip(board.bounds)

    if _has_few_mines(board):
        opened = solver.play(board, part).cells
        if opened.area > MOST_CELLS:  # It found a vast opening, whose cells are too many to list.
            return lambda real: solver.play(real, part), part
    else:
        before = board.hidden(wide)
        while _reveal_certain(board, part):
            board.resume(wide)
            stop.check()
        opened = before - board.hidden(wide)
    return lambda real: real.reveal_many(opened, within=wide), wide


def _reveal_certain(board: Board, part: Rect) -> Move:
    if board.density is not None:
        return solver.play(board, part)
    # `play` would go on to the number of mines, which is slow where they are many.
    return board.reveal_many(solver.certain(board, part).safe, within=part)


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
