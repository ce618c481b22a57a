"""Games in progress, each as a board and as the reference."""

import numpy as np
from hypothesis import strategies as st

from sparse_mines import Board, Rect, solver
from sparse_mines.solver._player import Player
from sparse_mines.solver._reasoning.solver import Solver

from ..reference import Game, cells_in


@st.composite
def games(draw):
    """With wrong flags, exploded mines, floods cut short and, from a dense grid, hidden blanks."""
    rng = draw(st.randoms(use_true_random=True))
    rows, cols = draw(st.sampled_from([(1, 12), (2, 11), (3, 9), (4, 7), (5, 6), (6, 6), (1, 1)]))
    cells, density = sorted(cells_in((0, 0, rows, cols))), rng.choice([0.05, 0.15, 0.25, 0.4])
    shown = rng.sample(cells, min(rng.randrange(1, 9), len(cells)))
    if draw(st.booleans()):
        board = Board.seeded(rows, cols, density, seed=rng.randrange(999), keep_playing=True)
        game = Game(cells, map(tuple, board.mines.within(board.bounds).tolist()))
    else:
        game = Game(cells, [cell for cell in cells if rng.random() < density], shown[:3])
        symbols = ["EMBX"[(cell in game.mines) + 2 * (cell in game.revealed)] for cell in cells]
        board = Board.from_dense(np.reshape(symbols, (rows, cols)), keep_playing=True)
    for cell in rng.choices(cells, k=rng.randrange(4)):
        board.flag(*cell)
        game.flags |= {cell} - game.revealed
    for row, col in shown:
        within = rng.choice([None, (row - 1, col - 1, 3, 3)])
        board.reveal(row, col, within=within)
        game.click([(row, col)], within)
    return board, game


def scattered_digits(side, seed=1):
    """A digit in every other cell of every other row: one component, as wide as it is long."""
    mined = np.random.default_rng(seed).random((side, side)) < 0.45
    grid = np.where(mined, "M", "E")
    grid[1::2, 1::2] = "B"
    return Board.from_dense(grid)


def ribbon(length, seed=1):
    """A digit in every other cell between two hidden rows: one component, of any length."""
    grid = np.full((3, 2 * length + 1), "E")
    grid[np.random.default_rng(seed).integers(0, 3, length + 1), np.arange(length + 1) * 2] = "M"
    grid[0, 1::4] = grid[2, 1::6] = "M"
    grid[1, 1::2] = "B"
    return Board.from_dense(grid)


def as_set(points):
    return set(map(tuple, points.tolist()))


def answers(board, rect=None):
    """All that the solver says of a board or a puzzle, with chances rounded."""
    found = [call(board, rect) or () for call in (solver.certain, solver.chances, solver.hint)]
    return [[np.round(np.asarray(part, float), 9).tolist() for part in each] for each in found]


def first_opened(board, within=None):
    """The cell that `play` opens first; None if it has only a flood to go on with."""

    class Asked(Exception):
        pass

    class Spy(Player):
        def open(self, row, col):
            if self.may_open(row, col):
                raise Asked(row, col)
            return super().open(row, col)

        def flood(self):
            raise Asked

    spy = Spy(board._game.position, Rect(*within or board.bounds).clip(board.bounds))
    try:
        Solver(spy.view, spy).play(guess=True)
    except Asked as asked:
        return asked.args or None
    return None
