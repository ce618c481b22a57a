"""Makes boards that need no guess, by repair.

Throwing boards away until one can be solved is hopeless past the expert size. Instead a *pass*
solves the board, and wherever it sticks, settles one clue by force: it clears all the cells that
the clue has in doubt, or fills them all with mines. It does whichever leaves the number of mines
nearer to the one asked for, so the mines that one repair takes away are used up by the next. The
few that are over or short at the end are added or removed at random.

Any of those changes can spoil an earlier step, so passes are repeated until one needs no repair.
That pass is the proof. The idea of filling as well as clearing is from Simon Tatham's Mines.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .._base.checks import as_cell_in
from .._base.errors import BoardError
from .._base.geometry import NO_POINTS, Point, Points, pairs_of, square
from .._board import Board
from .._game import setup
from .._game.position import Position
from .._kernel.points import sorted_order
from .._mines.field import MineField
from .._mines.placed import place_mines
from ._player import Player
from ._reasoning.solver import Solver

# A pass brings a *gain* if it needs a tenth fewer repairs than any before. We give up after this
# many repairs with no gain, which take about half a second on a small board.
_PATIENCE = 4000
# On a large board the solving takes longer than the repairs, so a pass counts as one more repair
# for so many mines, up to that many more.
_MINES_PER_REPAIR = 64
# Repairs can undo each other for ever. So after this many passes with no gain, the mines within
# this many steps of the last repair are scattered.
_PASSES_TO_SCATTER, _SCATTER_RADIUS = 8, 2

# A density above this is first tried on a square with this side, where giving up is quick. If
# that takes more repairs than it has cells, the whole board would take far too long.
_SURE_DENSITY, _TRIAL_SIDE = 0.25, 48


def no_guess(
    rows: int, cols: int, count: int, *, safe: Sequence[int], seed: int | None = None
) -> Board:
    """An unplayed board of `count` mines that a click on `safe` and the digits alone will win.

    Up to a density of 0.25, it costs a few times what `play` of it does. The same arguments give
    the same board within one release.

    Raises:
        BoardError: It found none. It does find those as crowded as 9 x 9 with 35 mines, 16 x 16
            with 99, or 16 x 30 with 170.

    >>> from sparse_mines.solver import play
    >>> board = no_guess(16, 30, 99, safe=(3, 3))
    >>> bool(board.reveal(3, 3) and play(board)), board.state
    (True, <State.WON: 'won'>)
    """
    bounds = setup.finite(rows, cols)
    start = as_cell_in(safe, "safe", bounds)
    field = setup.random(bounds, count, seed, start)
    if _is_hopeful(field) and (found := _solvable(field, start)):
        return Board._of(setup.new_game(Position(found), False, None))
    raise BoardError(
        f"found no {rows} x {cols} board with {count:,} mines that needs no guess; use fewer mines"
    )


def _is_hopeful(field: MineField) -> bool:
    bounds, density = field.bounds, field.size() / field.bounds.area
    trial = bounds.around(0, 0, _TRIAL_SIDE, _TRIAL_SIDE)
    if density <= _SURE_DENSITY or bounds.area <= 2 * trial.area:
        return True
    mines = min(round(density * trial.area), trial.area - 4)
    sample = setup.random(trial, mines, field.seed, (0, 0))
    return _solvable(sample, (0, 0), max(trial.area, _TRIAL_SIDE**2)) is not None


def _solvable(field: MineField, start: Point, most_repairs: float = math.inf) -> MineField | None:
    """As many mines, moved until a pass needs no repair; None if that takes too long."""
    count, rng = field.size(), np.random.default_rng(field.seed)
    fewest, patience, passes_in_vain = math.inf, _PATIENCE, 0
    while patience > 0 and most_repairs > 0:
        attempt = _Pass(field, start, rng)
        attempt.run()
        if not attempt.repairs:
            return field
        field, most_repairs = attempt.field, most_repairs - attempt.repairs
        if attempt.repairs <= 0.9 * fewest:
            fewest, patience, passes_in_vain = attempt.repairs, _PATIENCE, 0
        else:
            solving = min(count // _MINES_PER_REPAIR, _MINES_PER_REPAIR)
            patience -= min(attempt.repairs + solving, _PATIENCE // 2)
            passes_in_vain += 1
            if passes_in_vain % _PASSES_TO_SCATTER == 0:
                stuck = square(*attempt.last_repair, _SCATTER_RADIUS)
                field = field.edited(NO_POINTS, field.within(stuck))
        field = _with_count(field, count, start, rng)
    return None


def _with_count(field: MineField, count: int, start: Point, rng: np.random.Generator) -> MineField:
    """The field with mines added or removed at random, until it has `count`."""
    if field.size() > count:
        extra = rng.choice(field.size(), field.size() - count, replace=False)
        return field.edited(NO_POINTS, field.listed()[np.sort(extra)])
    spared = square(*start, 1).clip(field.bounds)
    while missing := count - field.size():
        cells = place_mines(field.bounds, missing, int(rng.integers(2**63)), spared)
        field = field.edited(cells[~field.contains(cells)], NO_POINTS)
    return field


class _Pass:
    """Solves a board once from its first click, and moves mines wherever it sticks."""

    def __init__(self, field: MineField, start: Point, rng: np.random.Generator) -> None:
        self.field, self.repairs, self.last_repair = field, 0, start
        self._count, self._rng = field.size(), rng
        self._player = Player(Position(field), field.bounds)
        self._solver = Solver(self._player.view, self._player)
        self._known = self._solver.known
        self._known.open(self._known.number(*start))

    def run(self) -> None:
        self._solver.deduce()
        while safe_left := self.field.bounds.area - self.field.size() - self._player.count():
            surplus, clue = self.field.size() - self._count, self._known.last_live_clue()
            if clue >= 0:
                self._settle(np.array(self._known.doubts_of(clue)), surplus)
            # With no clue left, a wall of proved mines hides the other safe cells.
            elif safe_left <= -surplus:
                self._fill(self._solver.fringe.cells())
            else:
                behind = self._rng.permutation(self._solver.fringe.cells()).tolist()
                wall = (mine for mine in map(self._known.mine_beside, behind) if mine >= 0)
                self._clear(np.array([next(wall)]))
            self._solver.deduce()

    def _settle(self, cells: NDArray[np.int64], surplus: int) -> None:
        """Clear or fill the cells of a clue. Some chance in the choice helps to avoid loops."""
        mines = int(np.count_nonzero(self.field.contains(self._known.points(cells))))
        if abs(surplus + len(cells) - mines) + self._rng.normal() < abs(surplus - mines):
            self._fill(cells)
        else:
            self._clear(cells)

    def _fill(self, cells: NDArray[np.int64]) -> None:
        places = self._known.points(cells)
        order = sorted_order(places)
        cells, places = cells[order], places[order]
        safe = ~self.field.contains(places)
        self._repair(places[safe], NO_POINTS, places)
        for cell in cells[safe].tolist():
            self._known.gain_mine(cell)
        self._known.decide_all(cells[~safe], True)

    def _clear(self, cells: NDArray[np.int64]) -> None:
        """The cells come in reading order."""
        places = self._known.points(cells)
        mined = self.field.contains(places)
        self._repair(NO_POINTS, places[mined], places)
        for cell in cells[mined].tolist():
            self._known.lose_mine(cell)

    def _repair(self, add: Points, remove: Points, places: Points) -> None:
        self.field, self.last_repair = self._player.edit_mines(add, remove), next(pairs_of(places))
        self.repairs += 1
