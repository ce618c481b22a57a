"""Asks the solver about what is on a screen."""

from typing import Any

import numpy as np

from .. import Board, BoardError, Cell, Move, Rect, solver

MOST_CELLS = 2**16  # the largest screen that the solver is asked about
# With more listed mines, their number is left out: it would tie the whole frontier in.
FEW_MINES = 2**13
_MARGIN = 8  # digits this far off the screen then still count


def hint(board: Board, screen: Rect) -> dict[str, Any]:
    """A safe cell as near the middle of the screen as may be, or else the safest."""
    found = solver.chances(*_in_reach(board, screen))
    if not len(found.cells) or found.values.min() == 1:
        return {"cell": None, "elsewhere": found.elsewhere}
    part = screen.clip(board.bounds)
    middle = part.top + part.height // 2, part.left + part.width // 2
    distance = abs(found.cells - middle if part.area else found.cells).max(axis=1)
    best = np.lexsort((distance, board.flags.contains(found.cells), found.values))[0]
    cell = list(map(str, found.cells[best]))
    return {"cell": cell, "chance": found.values[best], "elsewhere": found.elsewhere}


def chances(board: Board, screen: Rect) -> dict[str, Any]:
    """Rows and columns count from the screen's corner."""
    part = _small(screen.clip(board.bounds))
    seen = _stand_in(board, part)
    found = solver.chances(seen, part)
    rows, cols = (found.cells - screen[:2] if part.area else found.cells).T.tolist()
    cells = list(zip(rows, cols, found.values.tolist(), strict=True))
    return {"cells": cells, "exact": found.complete and seen is board}


def solve(board: Board, screen: Rect) -> Move:
    seen, part = _in_reach(board, screen)
    move = solver.play(seen, part)
    return move if seen is board else board.reveal_many(move.cells, within=part)


def _in_reach(board: Board, screen: Rect) -> tuple[Board, Rect]:
    """The board to ask, and where: everywhere, if that is cheap."""
    if _has_few_mines(board):
        return board, board.bounds
    part = _small(screen.clip(board.bounds))
    return _stand_in(board, part), part


def _has_few_mines(board: Board) -> bool:
    return board.density is None and len(board.mines) <= FEW_MINES


def _small(part: Rect) -> Rect:
    if part.area > MOST_CELLS:
        raise BoardError("zoom in first, or go to the next unsolved place")
    return part


def _stand_in(board: Board, part: Rect) -> Board:
    """A board that looks the same round `part`, but has a density in place of a number of mines."""
    if board.density is not None or _has_few_mines(board):
        return board
    bounds, density = board.bounds, len(board.mines) / board.bounds.area
    if bounds.top < 0:
        twin = Board.infinite(density=density, keep_playing=True)
    else:
        twin = Board.seeded(bounds.height, bounds.width, density, keep_playing=True)
    near = part.grow(_MARGIN).clip(bounds)
    twin.edit_mines(remove=twin.mines.within(near.grow(1)))
    twin.edit_mines(add=board.mines.within(near.grow(1)))
    codes = board.view(near)
    hidden = np.argwhere(codes == Cell.HIDDEN) + near[:2]
    twin.flag_many(np.argwhere(codes > Cell.EXPLODED) + near[:2])  # so no flood gives more away
    twin.reveal_many(np.argwhere(codes <= Cell.EXPLODED) + near[:2], within=near)
    twin.unflag_many(hidden)
    return twin
