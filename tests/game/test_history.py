import tracemalloc

import pytest

from sparse_mines import Board


def test_counts_and_the_last_move():
    board = Board(1, 100, [(0, 50)], history=2)
    assert (board.undo_count, board.redo_count, board.last_move) == (0, 0, None)
    flag = board.flag(0, 50)
    assert board.last_move == flag
    board.reveal(0, 99, within=(0, 90, 1, 10))
    board.reveal(0, 0, within=(0, 0, 1, 10))
    board.resume((0, 0, 1, 20))
    assert (board.undo_count, board.pending_count, board.last_move.count) == (2, 2, 20)
    assert board.last_move == board.undo()
    assert (board.undo_count, board.redo_count, board.last_move.at) == (1, 1, (0, 99))


def test_a_move_stays_true_when_later_ones_take_its_place():
    board = Board(9, 9, [(0, 0), (8, 8)], keep_playing=True)
    board.reveal(0, 0)
    undone = board.undo()
    board.reveal(8, 8)
    assert undone.cells == {(0, 0)} and undone.exploded == ((0, 0),)


@pytest.mark.parametrize("history", [0, 3])
def test_a_limited_history_stays_small(history):
    board = Board(9, 9, history=history)
    tracemalloc.start()
    for _ in range(3000):
        board.flag(1, 1)
        board.unflag(1, 1)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 50_000 and board.undo_count == history  # the whole log is 430,000 bytes
    assert [bool(board.undo()) for _ in range(4)] == [True] * history + [False] * (4 - history)
