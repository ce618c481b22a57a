"""`hint`."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Board, BoardError
from sparse_mines.solver import Puzzle, hint

from ..reference import cells_in
from ..strategies import rects
from . import brute_force
from .games import as_set, first_opened, games

parts = st.none() | rects(-1, 6, 5)


@given(games(), parts)
def test_a_hint_matches_brute_force(gears, played, rect):
    board, game = played
    found, (risks, elsewhere) = hint(board, rect), brute_force.chances(game, board.density)
    hidden = (game.cells - game.revealed) & cells_in(rect or board.bounds)
    risks = {cell: risks.get(cell, elsewhere) for cell in hidden}
    if game.cells - game.revealed <= game.mines or min(risks.values(), default=1) == 1:
        assert found is None
        return
    assert found.complete and found.chance == pytest.approx(float(risks[found.cell]), abs=1e-9)
    safe = {cell for cell in hidden if risks[cell] == 0}
    if safe:
        assert found.cell in (safe - game.flags or safe) and found.chance == 0
    elif any(risks[cell] < 1 for cell in hidden - game.flags):
        assert found.cell == first_opened(board, rect)
    else:
        assert risks[found.cell] == min(risks.values())
    assert bool(len(found.because)) == (found.cell in brute_force.certain(game)[0])


@given(games(), parts)
def test_a_proof_is_enough_has_no_spare_digit_and_is_a_simple_one(gears, played, rect):
    board, game = played
    found = hint(board, rect)
    if found is None or not len(found.because):
        return
    digits = as_set(found.because)
    assert found.because.tolist() == sorted(map(list, digits))
    assert found.cell in brute_force.certain(game, digits)[0]
    for digit in digits:
        assert found.cell not in brute_force.certain(game, digits - {digit})[0]
    rivals = cells_in(rect or board.bounds) - (set() if found.cell in game.flags else game.flags)
    for size in range(1, min(len(digits), 3)):
        for fewer in itertools.combinations(game.revealed - game.mines, size):
            assert not brute_force.certain(game, set(fewer))[0] & rivals


def test_a_proof_may_run_a_long_way():
    grid = np.array([list("MEE" * 30 + "M"), ["B"] * 91])
    found = hint(Board.from_dense(grid), (0, 46, 1, 1))
    assert (found.cell, found.chance) == ((0, 46), 0) and len(found.because) > 25


def test_a_blank_is_a_proof_however_long_its_edge():
    board = Board(10**12, 10**12)
    board.reveal(0, 0, within=(0, 0, 9, 10**12))
    board.flag(9, 0)
    found = hint(board)
    assert (found.cell, found.because.tolist()) == ((9, 1), [[8, 0]])


def test_beside_blanks_the_first_cell_in_reading_order_is_named(gears):
    grid = np.full((12, 40), "E")
    grid[11, 0] = "M"
    grid[[1, 4, 4, 7, 7, 9], [37, 3, 25, 9, 30, 16]] = "B"
    board = Board.from_dense(grid)
    assert hint(board).cell == hint(Puzzle(board.view(), mines=1)).cell == (0, 36)


def test_a_game_that_is_over_has_no_hint():
    assert hint(Board.from_dense(["M1"])) is None
    assert hint(Board.from_dense(["X1E"])) is None
    assert hint(Board.from_dense(["X1E"], keep_playing=True)).cell == (0, 2)
    assert hint(Puzzle(["X1E"])).cell == (0, 2)


def test_a_total_is_asked_for_only_if_it_is_needed():
    assert hint(Puzzle(["?F?", "121"])).cell == (0, 1)
    assert hint(Puzzle(["?1"])) is None
    with pytest.raises(BoardError, match="`mines`"):
        hint(Puzzle(["?1?"]))
