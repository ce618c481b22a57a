"""Asks the solver about what is on a screen."""

from typing import Any, NamedTuple

import numpy as np

from .. import Board, BoardError, Cell, Move, Rect, Region, solver

MOST_CELLS = 2**16  # the largest screen that the solver is asked about
# With more listed mines, their number is left out: it would tie the whole frontier in.
FEW_MINES = 2**13
_MARGIN = 8  # digits this far off the screen then still count


class _Question(NamedTuple):
    """What the solver is asked about, and where its cell (0, 0) lies on the board."""

    game: Board | solver.Puzzle
    rect: Rect
    origin: tuple[int, int] = (0, 0)


def hint(board: Board, screen: Rect) -> dict[str, Any]:
    """A safe cell on the screen if there is one, and else the best move within reach."""
    game, rect, origin = _question(board, _reach(board, screen))
    is_over = board.state == "won" or (board.state == "lost" and not board.keep_playing)
    if is_over:  # A puzzle cannot tell that.
        found = None
    elif _has_few_mines(board):
        found = solver.hint(board, screen)
        if found is None or found.chance > 0:
            found = solver.hint(board)
    else:
        found = solver.hint(game, rect)
    elsewhere = solver.chances(game, Rect(*rect[:2], 0, 0)).elsewhere
    if found is None:
        return {"cell": None, "chance": None, "because": [], "elsewhere": elsewhere}
    cell, *because = (np.vstack([found.cell, found.because]) + origin).astype(str).tolist()
    return {"cell": cell, "chance": found.chance, "because": because, "elsewhere": elsewhere}


def chances(board: Board, screen: Rect) -> dict[str, Any]:
    """Rows and columns count from the screen's corner."""
    part = _small(screen.clip(board.bounds))
    game, rect, origin = _question(board, part)
    found = solver.chances(game, rect)
    rows, cols = (found.cells + origin - screen[:2] if part.area else found.cells).T.tolist()
    cells = list(zip(rows, cols, found.values.tolist(), strict=True))
    return {"cells": cells, "exact": found.complete and game is board}


def solve(board: Board, screen: Rect) -> Move:
    part = _reach(board, screen)
    if not _has_many_mines(board):
        return solver.play(board, part)
    # `play` would go on to the number of mines. A copy lets many rounds become one move.
    trial = board.copy()
    while trial.reveal_many(solver.certain(trial, part).safe, within=part):
        pass
    return board.reveal_many(board.hidden(part) - trial.hidden(part), within=part)


def _reach(board: Board, screen: Rect) -> Rect:
    """Where to look: everywhere, if that is cheap."""
    return board.bounds if _has_few_mines(board) else _small(screen.clip(board.bounds))


def _question(board: Board, part: Rect) -> _Question:
    """With many mines, it is about the cells round `part` alone, at the board's density."""
    if not _has_many_mines(board):
        return _Question(board, part)
    near = part.grow(_MARGIN)
    frame = near.grow(1).clip(board.bounds)
    # A digit at the edge of the frame may count mines outside it, so it is hidden again.
    codes = board.view(frame)
    outer = ~Region([near]).mask(frame)
    codes[outer & (codes <= Cell.EIGHT)] = Cell.HIDDEN
    puzzle = solver.Puzzle(codes, density=len(board.mines) / board.bounds.area)
    rect = part._replace(top=part.top - frame.top, left=part.left - frame.left)
    return _Question(puzzle, rect, frame[:2])


def _has_many_mines(board: Board) -> bool:
    return board.density is None and len(board.mines) > FEW_MINES


def _has_few_mines(board: Board) -> bool:
    return board.density is None and len(board.mines) <= FEW_MINES


def _small(part: Rect) -> Rect:
    if part.area > MOST_CELLS:
        raise BoardError("zoom in first, or go to the next unsolved place")
    return part
