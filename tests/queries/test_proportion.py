"""No query joins the openings first, and a limit refuses before it allocates.

These count spans and bytes; `make stress` has the times.
"""

import pickle

import pytest

from sparse_mines import Board, TooLargeError
from sparse_mines._kernel import spans
from sparse_mines._queries import frontier

from ..limits import peak_bytes

TALL = 10**8


def strips(count):
    """Staggered openings, each with a mine deep inside."""
    board = Board(10**9, 10**9, [(10**6 + 9 * i, 20 * i + 5) for i in range(count)])
    for i in range(count):
        board.reveal(i, 20 * i, within=(i, 20 * i, TALL, 11))
    return board


@pytest.mark.heavy
def test_queries_work_where_one_region_would_pass_the_limit(monkeypatch):
    count = 1500
    board = strips(count)
    monkeypatch.setattr(spans, "MAX_NEW_SPANS", count**2 // 4)
    for joins in (board.hidden, lambda: board.pending):
        with pytest.raises(TooLargeError):
            joins()
    assert len(board.frontier()) == 8 * count and board.pending_count > count * TALL
    assert board.image(size=50).size == (50, 50) and next(iter(board.revealed)) == (0, 0)
    twin = pickle.loads(pickle.dumps(board))
    assert twin == board and twin.revealed == board.revealed
    assert board.resume().count == 10**18 - count * 11 * TALL and board.state == "won"
    assert board.undo() and board != twin


@pytest.mark.heavy
def test_a_flood_across_tall_openings_makes_spans_in_proportion():
    def bytes_taken(count):
        board = strips(count)
        with peak_bytes() as peak:
            board.resume()
        return peak.bytes

    assert bytes_taken(2000) < 2.5 * bytes_taken(1000)  # in one window it would be 4 times


@pytest.mark.heavy
@pytest.mark.parametrize("down", [0, 9])
def test_a_frontier_is_counted_before_it_is_made(monkeypatch, down):
    count = 100_000
    board = Board(10**9, 10**9, [(9 + down * i, 9 + 9 * i) for i in range(count)])
    board.reveal(0, 0)
    monkeypatch.setattr(frontier, "MAX_DIGITS", 8 * count - 1)
    with peak_bytes() as peak, pytest.raises(TooLargeError, match="digits"):
        board.frontier()
    assert peak.bytes < 24 * frontier.MAX_DIGITS / 1.5


def test_a_frontier_just_within_the_limit_is_made(monkeypatch):
    board = Board(9, 30, [(4, 4), (4, 14), (4, 24)])
    board.reveal(0, 0)
    board.flag(4, 14)
    monkeypatch.setattr(frontier, "MAX_DIGITS", 16)
    assert len(board.frontier()) == 16


@pytest.mark.heavy
def test_a_picture_takes_a_few_times_its_own_size():
    board = Board.random(10**6, 10**6, 1000, seed=1)
    board.reveal(0, 0)
    with peak_bytes() as peak:
        board.image(size=2000)
    assert peak.bytes < 12 * 2000**2


@pytest.mark.heavy
@pytest.mark.parametrize("query", [Board.openings, Board.stats])
def test_the_openings_of_a_sparse_board_take_less_memory_than_its_mines(query):
    board = Board.random(10**6, 10**6, 10**6, seed=1)
    with peak_bytes() as peak:
        query(board)
    assert peak.bytes < 16 * len(board.mines)
