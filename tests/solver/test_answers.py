"""`certain` and `chances`."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Board, TooLargeError
from sparse_mines.solver import Puzzle, certain, chances, play
from sparse_mines.solver._reasoning import deducer, weights

from ..limits import peak_bytes
from ..reference import cells_in
from ..strategies import rects
from . import brute_force
from .games import as_set, games, ribbon, scattered_digits

parts = st.none() | rects(-1, 6, 5)


@given(games(), parts)
def test_certain_cells_match_brute_force(gears, played, rect):
    board, game = played
    part, found = cells_in(rect or board.bounds), certain(board, rect)
    for cells, expected in zip(found[:2], brute_force.certain(game), strict=True):
        assert cells.tolist() == sorted(map(list, expected & part)) and cells.dtype == np.int64
    assert found.complete


@given(games(), parts)
def test_chances_match_brute_force(gears, played, rect):
    board, game = played
    risks, elsewhere = brute_force.chances(game, board.density)
    cells, found = sorted(risks.keys() & cells_in(rect or board.bounds)), chances(board, rect)
    assert found.cells.tolist() == list(map(list, cells)) and found.complete
    assert found.values == pytest.approx([float(risks[cell]) for cell in cells], abs=1e-9)
    assert [value in (0, 1) for value in found.values] == [risks[c] in (0, 1) for c in cells]
    assert found.elsewhere == pytest.approx(float(elsewhere), abs=1e-9)


def test_chances_that_are_estimates_say_so_although_the_digits_were_solved(monkeypatch):
    puzzle = Puzzle(["????2??", "?X?????", "12???2?", "01????1"], density=0.25)
    exact = chances(puzzle)
    monkeypatch.setattr(deducer, "FRAGMENT", 2)
    monkeypatch.setattr(deducer, "WORK_LIMIT", 8)
    assert exact.complete and certain(puzzle).complete
    estimate = chances(puzzle)
    assert not estimate.complete and estimate.values.tolist() != exact.values.tolist()


@given(games(), st.sampled_from([1, 8, 30]))
def test_past_the_work_limit_it_says_less_and_nothing_wrong(monkeypatch, played, limit):
    monkeypatch.setattr(deducer, "FRAGMENT", 2)
    monkeypatch.setattr(deducer, "WORK_LIMIT", limit)
    monkeypatch.setattr(weights, "MOST_WEIGHTS", limit)
    board, game = played
    (safe, mines), found = brute_force.certain(game), certain(board)
    assert as_set(found.safe) <= safe and as_set(found.mines) <= mines
    assert not found.complete or (as_set(found.safe), as_set(found.mines)) == (safe, mines)
    (risks, _), estimate = brute_force.chances(game, board.density), chances(board)
    assert as_set(estimate.cells) == risks.keys() and len(estimate.cells) == len(risks)
    for cell, value in zip(sorted(risks), estimate.values, strict=True):
        assert 0 <= value <= 1
        if estimate.complete or value in (0, 1):
            assert value == pytest.approx(float(risks[cell]), abs=1e-9)


def test_evidence_counts_however_far_away_it_is():
    grid = np.array([list("MEE" * 300 + "M"), ["B"] * 901])
    assert not len(certain(Board.from_dense(grid[:, :-2]), (0, 0, 1, 3)).mines)
    found = certain(Board.from_dense(grid), (0, 0, 1, 3))
    assert (found.safe.tolist(), found.mines.tolist()) == ([[0, 1], [0, 2]], [[0, 0]])


@pytest.mark.heavy
def test_a_wide_component_stops_at_the_work_limit():
    board = scattered_digits(80)
    found, estimate = certain(board), chances(board)
    assert not (found.complete or estimate.complete)
    assert board.mines.contains(found.mines).all() and not board.mines.contains(found.safe).any()
    assert estimate.values.mean() == pytest.approx(0.45, abs=0.05)
    fours = Board.from_dense(np.tile([list("EM"), list("MB")], (40, 40))[:-1, :-1])
    move = play(fours)
    assert not (move or move.complete)


@pytest.mark.heavy
def test_a_long_ribbon_is_exact():
    board = ribbon(300)
    found = chances(board)
    assert found.complete and certain(ribbon(20_000)).complete
    assert found.values.sum() == pytest.approx(len(board.mines), abs=1e-6)


@pytest.mark.heavy
def test_the_chances_of_many_components_add_up_to_the_number_of_mines():
    board = Board.random(400, 400, 32_000, seed=1, keep_playing=True)
    cells = np.random.default_rng(1).integers(0, 400, (5000, 2))
    board.reveal_many(cells[~board.mines.contains(cells)])
    found = chances(board)
    others = board.hidden().area - len(found.cells)
    assert found.complete
    assert found.values.sum() + others * found.elsewhere == pytest.approx(32_000, abs=1e-5)


def test_chances_among_more_free_cells_than_a_float_can_count():
    board = Board.infinite([(0, 0), (0, 1), (9, 9), (50, 50)])
    board.reveal_many([(1, 0), (1, 1)])  # two mines between them, or more with a tiny chance
    found = chances(board)
    values = dict(zip(map(tuple, found.cells.tolist()), found.values, strict=True))
    assert (values[0, 0], values[0, -1]) == pytest.approx((0.5, 0), abs=1e-12) and values[0, -1] > 0
    assert found.elsewhere == pytest.approx(2 / 4e36)


def test_a_window_costs_what_it_holds():
    board = Board.random(10**6, 10**6, 200_000, seed=1)
    board.reveal(5, 5, within=(0, 0, 10**6 - 9, 10**6))
    row, col = board.mines.within((5000, 5000, 10**4, 10**4))[0].tolist()
    with peak_bytes() as peak:
        found = certain(board, (row - 50, col - 50, 100, 100))
    assert found.mines.tolist() == [[row, col]] and peak.bytes < 2 * 10**6


def test_too_many_safe_cells_are_refused():
    board = Board(10**12, 10**12)
    board.reveal(0, 0, within=(0, 0, 9, 10**12))
    assert certain(board, (0, 7, 20, 2)).safe.tolist() == [[9, 7], [9, 8]]
    with pytest.raises(TooLargeError):
        certain(board)


def test_the_solver_is_loaded_only_when_asked_for():
    code = "import sys, sparse_mines; sys.exit('sparse_mines.solver' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
