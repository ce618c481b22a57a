"""Boards that look alike get the same answers and the same first move, whatever they hide."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Board, Region
from sparse_mines.solver import Puzzle, _board_view, certain, chances, hint, play
from sparse_mines.solver._reasoning.solver import Solver

from ..limits import peak_bytes
from ..strategies import rects
from . import brute_force
from .games import answers, first_opened, games


def assert_alike(boards, rect=None):
    """A puzzle has no mines to peek at, so each board must agree with the one that they show."""
    codes, total = boards[0].view(), len(boards[0].mines)
    expected = answers(Puzzle(codes, mines=total), rect)
    for board in boards:
        assert np.array_equal(board.view(), codes) and len(board.mines) == total
        assert answers(board, rect) == expected, "the answers differ"
    assert len({first_opened(board, rect) for board in boards}) == 1, "the first moves differ"


@given(games(), st.randoms(use_true_random=True))
def test_small_boards(gears, played, rng):
    _, game = played
    cells, fitting = brute_force.layouts_of(game)
    exploded, free = game.mines & game.revealed, sorted(game.cells - game.revealed - set(cells))
    left = len(game.mines - exploded)
    fitting = [mines for mines in fitting if 0 <= left - len(mines) <= len(free)]
    rows, cols = (last + 1 for last in max(game.cells))

    def board_with(mines):
        symbols = ["EMBX"[(c in mines) + 2 * (c in game.revealed)] for c in sorted(game.cells)]
        return Board.from_dense(np.reshape(symbols, (rows, cols)), keep_playing=True)

    others = [rng.choice(fitting) for _ in range(4)]
    boards = [board_with(exploded | m | set(rng.sample(free, left - len(m)))) for m in others]
    assert_alike([board_with(game.mines), *boards])


def sparse_twins(seed, side=48):
    """One opening over lone and paired mines, cut short, with other mines beyond it in each."""
    rng, opening = np.random.default_rng(seed), (0, 0, side, 2 * side // 3)
    mines = rng.integers(3, side, (rng.integers(4, 40), 2))
    seen = mines[mines[:, 1] <= opening[3]]
    unseen = np.array(list(Region([(0, opening[3] + 1, side, side - opening[3] - 1)])))
    flags, hit, boards = rng.permutation(seen)[:2], rng.permutation(seen)[: seed % 2], []
    for _ in range(3):
        beyond = rng.choice(unseen, 6, replace=False)
        board = Board(side, side, np.vstack([seen, beyond]), keep_playing=True)
        board.reveal(0, 0, within=opening)
        board.flag_many(flags)
        board.reveal_many(hit)
        boards.append(board)
    return boards


@pytest.mark.heavy
@given(st.integers(0, 10**6), st.none() | rects(-1, 40, 25))
def test_boards_whose_mines_are_counted_in_bulk(gears, seed, rect):
    assert_alike(sparse_twins(seed), rect)


def pocket_twins():
    """An opening with one lone mine, and one more somewhere in the hidden part."""
    boards = [Board(60, 99, [(30, 30), mine]) for mine in [(10, 80), (50, 90), (0, 98)]]
    for board in boards:
        board.reveal(0, 0, within=(0, 0, 60, 60))
        board.flag_many(Region([(0, 60, 60, 1)]))  # so that no safe cell is left to open
    return boards


def test_a_view_that_counts_unseen_mines_is_caught(monkeypatch):
    assert_alike(pocket_twins())

    def every_mine(view, cover):
        return view._position.field.listed()

    def all_obvious(mines, cover, rim):
        return _board_view._Mines(mines, np.ones(len(mines), bool))

    monkeypatch.setattr(_board_view.BoardView, "_mines_round", every_mine)
    monkeypatch.setattr(_board_view, "_sorted_out", all_obvious)
    with pytest.raises(AssertionError, match="the answers differ"):
        assert_alike(pocket_twins())


def test_a_guess_that_avoids_mines_is_caught(monkeypatch):
    boards = [Board.from_dense([row]) for row in ("M1E", "E1M")]
    assert_alike(boards)

    def lucky(solver, odds, fringe):
        known = solver.known
        if not hasattr(known.opener, "view"):  # It cheats only in play, so every answer is honest.
            return honest(solver, odds, fringe)
        mined = known.opener.view._position.mines.contains(known.points(odds.cells))
        return [int(odds.cells[~mined][0])]

    honest = Solver._best_for_sure
    monkeypatch.setattr(Solver, "_best_for_sure", lucky)
    with pytest.raises(AssertionError, match="the first moves differ"):
        assert_alike(boards)


@pytest.mark.heavy
@given(st.integers(0, 10**6))
def test_counting_in_bulk_changes_no_play(gears, seed):
    """A dense grid's opening has a hole for each mine, so there each one is reasoned about."""
    board = sparse_twins(2 * seed)[0]
    board.unflag_many(board.flags)
    holed = Board.from_dense(board.to_dense(), keep_playing=True)
    assert play(board, flag=True).count == play(holed, flag=True).count
    assert np.array_equal(board.view(), holed.view())


@pytest.mark.heavy
def test_obvious_mines_take_a_few_bytes_each():
    board = Board.random(10**6, 10**6, 200_000, seed=1, safe=(5, 5))
    board.reveal(5, 5)
    row, col = board.mines.within((5000, 5000, 10**4, 10**4))[0].tolist()
    with peak_bytes() as peak:
        found = chances(board, (row - 9, col - 9, 20, 20))
        hint(board), play(board)
    assert (found.cells.tolist(), found.values.tolist()) == ([[row, col]], [1])
    assert board.state == "won" and peak.bytes < 16 * 200_000
    assert np.array_equal(certain(board).mines, board.mines.within(board.bounds))
