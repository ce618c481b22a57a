"""A board from a density can be won, and its mines are counted only when that may be so."""

import numpy as np
import pytest

from sparse_mines import Board, BoardError, Rect
from sparse_mines._formats.saved import encode
from sparse_mines._game.position import Position
from sparse_mines._game.setup import new_game
from sparse_mines._mines import seeded
from sparse_mines._mines.seeded import SeededMines

from ..limits import peak_bytes


@pytest.mark.heavy
def test_a_board_of_over_a_million_mines_is_won():
    board = Board.seeded(10**8, 10**8, 1.2e-10, seed=1, safe=(0, 0))
    board.reveal(0, 0)
    while board.pending_count:
        board.resume()
    assert board.state == "won"
    assert board.undo() and board.state == "playing"


def test_a_thin_board_is_won():
    board = Board.seeded(9, 10**15, 1e-14, seed=1)
    assert board.reveal(0, 0).complete
    assert 50 < board.hidden().area < 250
    for cell in board.hidden():
        if cell not in board.mines:
            board.reveal(*cell)
    assert board.state == "won"


@pytest.mark.parametrize("density", [0.01, 0.2, 0.99])
def test_the_last_safe_cell_wins_a_board_that_is_counted_in_parts(monkeypatch, density):
    monkeypatch.setattr(seeded, "_COUNTED_AT_ONCE", 40)
    board = Board.seeded(70, 90, density, seed=1, safe=(0, 0))
    board.make_safe(30, 30)
    safe = np.argwhere(np.array(board.to_dense()) == "E")
    last = safe[-1].tolist()
    board.flag(*last)
    board.reveal_many(safe[:-1])
    assert board.state == "playing"
    board.unflag(*last)
    board.reveal(*last)
    assert board.state == "won"


@pytest.mark.parametrize("density", [1e-9, 0.05, 0.5, 0.9, 1 - 1e-9])
def test_a_game_that_has_just_begun_counts_no_mines(monkeypatch, density):
    monkeypatch.setattr(SeededMines, "_count", property(lambda _: pytest.fail("it counted")))
    board = Board.seeded(10**6, 10**6, density, seed=1, safe=(5, 5))
    board.reveal(5, 5, within=(4, 4, 3, 3))
    assert board.state == "playing" and board.mines


def test_a_density_at_which_no_win_could_be_told_is_refused_but_its_saves_load():
    with pytest.raises(BoardError, match="win could not be told"):
        Board.seeded(2000, 2000, 1 - 1e-12, seed=1, safe=(5, 5))
    for side, state in ((1100, "won"), (10**6, "playing")):
        field = SeededMines(Rect(0, 0, side, side), 1 - 1e-12, 1, (5, 5))
        board = Board.from_bytes(encode(new_game(Position(field), False, None)))
        assert board.reveal(5, 5).count == 9 and board.state == state


@pytest.mark.heavy
def test_counting_holds_only_some_of_the_mines_at_a_time(monkeypatch):
    monkeypatch.setattr(seeded, "_COUNTED_AT_ONCE", 2**12)
    field = SeededMines(Rect(0, 0, 10**6, 10**6), 2e-7, 1, None)
    count = len(field.within(field.bounds))
    with peak_bytes() as peak:
        assert field.has_exactly(count) and not field.has_exactly(count + 1)
    assert peak.bytes < 4 * count
