"""Threads that share a board, and take no lock of their own."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from sparse_mines import COMPILED, Board

ROUNDS = 400 if COMPILED else 30


@pytest.fixture(autouse=True)
def eager_switching():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(before)


def together(*jobs):
    with ThreadPoolExecutor(len(jobs)) as threads:
        return [future.result(timeout=100) for future in [threads.submit(job) for job in jobs]]


def test_no_move_is_lost_or_made_twice(gears):
    board = Board.random(60, 60, 360, seed=1, keep_playing=True)

    def play(seed):
        cells = np.random.default_rng(seed).integers(0, 60, (ROUNDS, 2)).tolist()
        return lambda: [board.reveal(*cell) for cell in cells]

    moves = [move for made in together(*map(play, range(4))) for move in made if move]
    assert sum(move.count for move in moves) == board.revealed_count == (board.view() != 255).sum()
    assert board.undo_count == len(moves) and pickle.loads(pickle.dumps(board)) == board


def test_every_read_sees_the_board_before_or_after_a_move(tmp_path):
    board = Board(40, 40, [(5, 5), (30, 31), (31, 31)])
    board.flag(0, 0)
    reads = [
        lambda: board.view().tobytes(),
        lambda: board.frontier().tobytes(),
        board.hidden,
        board.to_dense,
        board.copy,
        lambda: (str(board), repr(board))[0],
        lambda: board.pending,
        lambda: list(board.revealed.items()),
        lambda: board.flags & board.revealed.keys(),
        lambda: board.save(tmp_path / "game.mines") or Board.load(tmp_path / "game.mines"),
    ]
    before = [read() for read in reads]
    board.reveal(20, 20, within=(0, 0, 40, 35))
    allowed = [(old, read()) for old, read in zip(before, reads, strict=True)]
    done = []

    def travel():
        while not done:
            assert board.undo() and board.redo()

    def look():
        try:
            for _ in range(ROUNDS // 10):
                assert all(read() in states for read, states in zip(reads, allowed, strict=True))
        finally:
            done.append(True)

    together(travel, look)


def test_comparing_two_boards_both_ways_round_does_not_deadlock():
    a, b = Board(5, 5, [(1, 1)]), Board(5, 5, [(1, 1)])

    def compare(x, y):
        return lambda: all(x == y and x.flags <= y.mines for _ in range(ROUNDS))

    assert together(compare(a, b), compare(b, a)) == [True, True]


@pytest.mark.heavy
def test_copies_of_a_board_play_on_separate_threads():
    original = Board.seeded(300, 300, 0.1, seed=1, keep_playing=True)

    def play(seed):
        board = original.copy()
        for row, col in np.random.default_rng(seed).integers(0, 300, (400, 2)):
            board.reveal(row, col)
        return board.view().tobytes()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(play, range(8))) == list(map(play, range(8)))
