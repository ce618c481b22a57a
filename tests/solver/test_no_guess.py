"""`no_guess`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sparse_mines import Board, BoardError
from sparse_mines.solver import certain, no_guess, play

from ..reference import Game, cells_in
from . import brute_force


@settings(max_examples=settings().max_examples // 4)
@given(st.integers(0, 35), st.tuples(st.integers(0, 8), st.integers(0, 8)), st.integers(0, 999))
def test_the_digits_alone_win_it(gears, count, safe, seed):
    board = no_guess(9, 9, count, safe=safe, seed=seed)
    assert (len(board.mines), board.revealed_count, board.undo_count) == (count, 0, 0)
    game = Game(cells_in(board.bounds), board.mines)
    clicks = [safe]
    while game.click(clicks)[0]:
        clicks = brute_force.certain(game)[0]
    assert game.state == "won" and game.shows(safe) == "B"


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("rows", "cols", "count"),
    [(16, 30, 120), (9, 400, 900), (120, 120, 3600), (10**6, 10**6, 10**4), (10**18, 9, 50)],
)
def test_other_sizes(rows, cols, count):
    board = no_guess(rows, cols, count, safe=(0, 0), seed=1)
    board.reveal(0, 0)
    while len(safe := certain(board).safe):
        board.reveal_many(safe)
    assert (board.state, len(board.mines)) == ("won", count)


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("rows", "cols", "count"), [(9, 9, 35), (16, 16, 99), (16, 30, 170), (30, 16, 170), (4, 20, 35)]
)
def test_crowded_boards_from_any_first_cell(rows, cols, count):
    for seed in range(30):
        safe = divmod(seed * 37 % (rows * cols), cols)
        board = no_guess(rows, cols, count, safe=safe, seed=seed)
        board.reveal(*safe)
        assert board.at([safe]).tolist() == [0]
        while board.reveal_many(certain(board).safe):
            pass
        assert (board.state, len(board.mines)) == ("won", count)


@pytest.mark.heavy
def test_a_board_that_cannot_exist_is_refused():
    """In two rows, the first click leaves one column, whose two cells nothing tells apart."""
    with pytest.raises(BoardError, match="fewer mines"):
        no_guess(2, 3, 1, safe=(0, 0), seed=1)


def test_a_seed_gives_one_board():
    board = no_guess(16, 16, 60, safe=(3, 3))
    assert no_guess(16, 16, 60, safe=(3, 3), seed=board.seed) == board
    assert no_guess(16, 16, 60, safe=(3, 3), seed=board.seed ^ 1) != board
    loaded = Board.from_bytes(board.to_bytes())
    loaded.reveal(3, 3)
    play(loaded)
    assert loaded.state == "won"


@pytest.mark.parametrize(
    ("size", "count", "safe", "words"),
    [
        (9, 73, (4, 4), "room for 72"),
        (9, 5, (9, 0), "outside"),
        (1000, 600_000, (4, 4), "fewer mines"),
    ],
)
def test_what_cannot_be_made_is_refused(size, count, safe, words):
    with pytest.raises(BoardError, match=words):
        no_guess(size, size, count, safe=safe, seed=1)
