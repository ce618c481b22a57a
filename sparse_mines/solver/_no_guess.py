"""Makes boards that need no guess, by repair.

Throwing boards away until one can be solved is hopeless past the expert size. Instead a *pass*
solves the board, and wherever it sticks, takes away the mines of one clue and goes on. Those mines
then go back in at random. Either change can spoil an earlier step, so passes are repeated until one
needs no repair: that pass is the proof.
"""

import itertools
from collections.abc import Sequence

import numpy as np

from .._base.checks import as_cell_in
from .._base.errors import BoardError
from .._base.geometry import NO_POINTS, Point, square
from .._board import Board
from .._game import setup
from .._game.position import Position
from .._kernel.points import sort_unique
from .._mines.field import MineField
from .._mines.hash_set import MineSet
from .._mines.hashing import draw_one
from .._mines.placed import place_mines
from ._player import Player
from ._reasoning.solver import Solver

# It gives up after so many passes that bring no gain: that is, need a tenth fewer repairs than any
# before. A pass with many repairs counts as several, since luck will not bring those to none.
_PATIENCE, _REPAIRS_BY_LUCK = 30, 16
# A density past the promise is first tried on a small board, where giving up is quick.
_PROMISED, _TRIAL_SIDE = 0.25, 64


def no_guess(
    rows: int, cols: int, count: int, *, safe: Sequence[int], seed: int | None = None
) -> Board:
    """An unplayed board of `count` mines that a click on `safe` and the digits alone will win.

    It costs a few times what `play` of it does. The same arguments give the same board within one
    release.

    Raises:
        BoardError: It found none. Densities up to 0.25 always work from 9 x 9 up.

    >>> from sparse_mines.solver import play
    >>> board = no_guess(16, 30, 99, safe=(3, 3))
    >>> bool(board.reveal(3, 3) and play(board)), board.state
    (True, <State.WON: 'won'>)
    """
    bounds = setup.finite(rows, cols)
    start = as_cell_in(safe, "safe", bounds)
    field = setup.random(bounds, count, seed, start)
    density = field.size() / bounds.area
    trial = bounds.around(0, 0, _TRIAL_SIDE, _TRIAL_SIDE)
    hopeful = density <= _PROMISED or bounds.area <= 4 * trial.area
    if not hopeful:
        mines = min(round(density * trial.area), trial.area - 4)
        hopeful = _settled(setup.random(trial, mines, field.seed, (0, 0)), (0, 0)) is not None
    if hopeful and (found := _settled(field, start)):
        return Board._of(setup.new_game(Position(found), False, None))
    raise BoardError(
        f"found no {rows} x {cols} board with {count:,} mines that needs no guess; use fewer mines"
    )


def _settled(field: MineField, start: Point) -> MineField | None:
    """As many mines, moved until a pass needs no repair."""
    bounds, spared = field.bounds, square(*start, 1).clip(field.bounds)
    key, fewest, patience = field.seed or 0, 2 * bounds.area, _PATIENCE
    seeds = (draw_one(draw_one(key, 3), number) for number in itertools.count())
    while patience > 0:
        thinned = _repaired(field, start)
        missing = field.size() - thinned.size()
        if not missing:
            return field
        if missing <= 0.9 * fewest:
            fewest, patience = missing, _PATIENCE
        else:
            patience -= min(1 + missing // _REPAIRS_BY_LUCK, _PATIENCE // 2)
        while missing := field.size() - thinned.size():
            cells = place_mines(bounds, missing, next(seeds), spared)
            thinned = thinned.edited(cells[~thinned.contains(cells)], NO_POINTS)
        field = thinned
    return None


def _repaired(field: MineField, start: Point) -> MineField:
    """The field, less the mines that stood in the way of one pass."""
    position = Position(field)
    player = Player(position, field.bounds)
    solver = Solver(player.view, player)
    known, fringe = solver.known, solver.fringe
    known.open(known.number(*start))
    solver.deduce()
    while not solver.is_cleared():
        clue = known.last_live_clue()
        if clue >= 0:
            suspects = known.doubts_of(clue)
        else:  # a wall of proved mines hides the rest
            suspects = [next(m for m in map(known.mine_beside, fringe.cells().tolist()) if m >= 0)]
        places = known.points(np.array(suspects))
        mined = position.mines.contains(places)
        position.set_mines(MineSet(position.field.edited(NO_POINTS, sort_unique(places[mined]))))
        for cell in np.compress(mined, suspects).tolist():
            known.lose_mine(cell)
        solver.deduce()
    return position.field
