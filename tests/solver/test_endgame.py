"""The guess in a small endgame, against a search of every way to play."""

import itertools
from collections import defaultdict
from functools import cache

import numpy as np
import pytest

from sparse_mines import COMPILED, Board
from sparse_mines.solver import Puzzle, hint, play
from sparse_mines.solver._reasoning import endgame

from ..reference import around


def wins_of_each_cell(codes, total):
    """How many layouts a click on each hidden cell wins, with best play after it."""
    hidden = list(map(tuple, np.argwhere(codes == 255).tolist()))
    digits = [
        (set(around(cell)), codes[cell]) for cell in np.ndindex(codes.shape) if codes[cell] < 9
    ]
    layouts = frozenset(
        mines
        for mines in map(frozenset, itertools.combinations(hidden, total))
        if all(len(near & mines) == digit for near, digit in digits)
    )

    def wins_by(cell, layouts):
        parts = defaultdict(set)
        for mines in layouts:
            if cell not in mines:
                parts[len(mines.intersection(around(cell)))].add(mines)
        if [len(layouts)] == list(map(len, parts.values())):
            return 0  # It changes nothing.
        return sum(wins(frozenset(part)) for part in parts.values())

    @cache
    def wins(layouts):
        return 1 if len(layouts) == 1 else max(wins_by(cell, layouts) for cell in hidden)

    return {cell: wins_by(cell, layouts) for cell in hidden} if len(layouts) <= 100 else None


def test_a_cell_that_is_as_safe_but_wins_more():
    grid = ["BBB1E", "BBB1E", "22222", "EE3EE", "EEEEE"]
    puzzle = Puzzle(grid, mines=6)
    codes = np.array([["B12345678".find(symbol) % 256 for symbol in row] for row in grid])
    wins = wins_of_each_cell(codes, 6)
    assert (wins[4, 0], wins[hint(puzzle).cell]) == (3, 5)


@pytest.mark.parametrize(("rows", "cols", "count"), [(4, 4, 4), (3, 6, 5), (5, 5, 7), (2, 9, 4)])
def test_the_hint_wins_as_many_layouts_as_any_cell(monkeypatch, rows, cols, count):
    monkeypatch.setattr(endgame, "MOST_WORK", 0)  # These must not depend on it.
    checked = 0
    for seed in range(150 if COMPILED else 20):
        board = Board.random(rows, cols, count, seed=seed, safe=(0, seed % cols))
        board.reveal(0, seed % cols), play(board)
        if board.state != "playing" or board.hidden().area > 14:
            continue
        if wins := wins_of_each_cell(board.view(), count):
            cell = hint(board).cell
            assert wins[cell] == max(wins.values())
            assert hint(Puzzle(board.view(), mines=count)).cell == cell
            checked += 1
    assert checked > (15 if COMPILED else 0)


def test_an_unavoidable_guess_comes_before_a_safer_one():
    board = Board(9, 40, [(0, 0), (2, 0), (2, 1), *((row, 20) for row in range(9)), (4, 30)])
    board.reveal(0, 9), play(board)
    found = hint(board)
    assert found.cell in {(0, 0), (1, 0)} and found.chance == pytest.approx(0.5)


def test_a_flagged_cell_is_not_the_guess():
    grid = ["BBB1E", "BBB1E", "22222", "EE3EE", "EEEEE"]
    best = hint(Puzzle(grid, mines=6)).cell
    rows = list(map(list, grid))
    rows[best[0]][best[1]] = "F"
    assert hint(Puzzle(rows, mines=6)).cell != best


@pytest.mark.parametrize("size", [31, 32, 33, 34, 47, endgame.MOST_CELLS])
def test_every_cell_of_a_large_endgame_may_be_the_guess(size):
    # No cell of a strip with one mine is better than its first, and the first of equals is taken.
    assert hint(Puzzle(["?" * size], mines=1)).cell == (0, 0)
    for col in range(size):
        strip = "F" * col + "?" + "F" * (size - col - 1)
        assert hint(Puzzle([strip], mines=1)).cell == (0, col)


def test_guessing_ends_beside_wrong_flags_in_a_large_endgame():
    board = Board(6, 6, [(0, 4), (2, 4), (4, 0), (4, 4), (4, 5)])
    board.flag_many([(0, 0), (3, 3)])
    play(board, guess=True, flag=False)
    assert board.hidden() - board.mines == board.flags


@pytest.mark.heavy
def test_a_large_endgame_ends_within_its_work():
    puzzle = Puzzle(["?" * 31] * 2, mines=2)
    assert hint(puzzle).chance == pytest.approx(2 / 62)
