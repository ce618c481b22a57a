"""Picks the move that a hint names."""

from typing import NamedTuple

import numpy as np

from ..._base.codes import Cell
from ..._base.geometry import Point, Points, Rect, are_inside, pairs_of, points_of
from ..._kernel.tree import Tree
from .opener import Opener
from .proof import Prover
from .solver import Solver
from .view import View

# The simplest proof is sought among this many safe cells. Those that one clue decides come first.
_CANDIDATES = 1024


class Hint(NamedTuple):
    """The next move, and why.

    >>> found = hint(Puzzle(["???", "11?"]))
    >>> found.cell, found.chance, found.because.tolist()
    ((1, 2), 0.0, [[1, 0], [1, 1]])
    """

    cell: tuple[int, int]

    chance: float
    """Of a mine in the cell."""

    because: Points
    """If the digits prove the cell safe, some that are enough to, of which none can be left out.
    A blank counts as a digit. It is `(k, 2)` and sorted, and empty for any other cell."""

    complete: bool
    """False if a component passed the work limit, so that there may be a better move."""


class _Pointer(Opener):
    """Opens nothing. Once it is `waiting`, it notes the first cell asked for, and stops play."""

    waiting = False
    cell: Point | None = None

    def open(self, row: int, col: int) -> int:
        if self.waiting and self.may_open(row, col):
            self.cell, self.stopped = (row, col), True
        return Cell.HIDDEN


def advise(view: View, rect: Rect) -> Hint | None:
    """A safe cell comes before a guess. Of either kind, an unflagged one comes first."""
    pointer = _Pointer(view, rect)
    solver = Solver(view, pointer)
    solver.deduce()
    complete = solver.is_complete()

    def proved(cells: Points) -> Hint:
        cell, digits = Prover(view).simplest(list(pairs_of(cells[:_CANDIDATES])))
        return Hint(cell, 0.0, points_of(digits), complete)

    # The first in reading order, so that it does not matter how the cells are cut into pieces.
    pieces = (piece - view.flags.near(piece) for piece in view.beside_blanks(rect))
    if first := min((Tree(piece).first() for piece in pieces if piece), default=None):
        return proved(np.array([first]))
    safe = solver.known.proved_safe()
    safe = safe.compress(are_inside(safe, rect) & ~view.flags.contains(safe), axis=0)
    if len(safe):
        return proved(safe)

    flags = view.flags_in(rect)
    by_digits = np.array([_risk(solver, flag, 0.5) for flag in pairs_of(flags)])
    wrong_flags, doubtful_flags = flags[by_digits == 0], flags[by_digits == 0.5]
    # Only the number of mines could still show an unflagged cell to be safe.
    if len(wrong_flags) and view.mines is None:
        return proved(wrong_flags)
    moves = _by_chance(view, solver, pointer, doubtful_flags)
    if len(wrong_flags) and not any(
        move.chance == 0 for move in moves if move.cell == pointer.cell
    ):
        return proved(wrong_flags)
    sure = [move for move in moves if move.chance == 0]
    return next(iter(sure or moves), None)


def _by_chance(view: View, solver: Solver, pointer: _Pointer, flags: Points) -> list[Hint]:
    """The cell that `play` would open next, then the safest of `flags`; each if it may be safe."""
    if not (len(flags) or solver.has_work()):
        return []
    odds = solver.odds()
    complete = odds.exact and solver.is_complete()
    risks = dict(zip(pairs_of(solver.known.points(odds.cells)), odds.risks.tolist(), strict=True))
    elsewhere = odds.elsewhere if view.density is None else view.density

    def advice(cell: Point) -> Hint:
        return Hint(cell, _risk(solver, cell, risks.get(cell, elsewhere)), points_of([]), complete)

    moves = sorted(map(advice, pairs_of(flags)), key=lambda move: move.chance)[:1]
    pointer.waiting = True
    solver.play(guess=True)
    if pointer.cell is not None:
        moves.insert(0, advice(pointer.cell))
    return [move for move in moves if move.chance < 1]


def _risk(solver: Solver, cell: Point, undecided: float) -> float:
    return solver.known.risk(solver.known.number(*cell), undecided)
