"""`version`, `changes` and `last_move`: how a client keeps up with a board that others play."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Board, BoardError, Cell, Rect, Region, TooLargeError

from ..limits import peak_bytes


def test_the_version_grows_with_each_change_and_only_then():
    board = Board(9, 9, [(4, 4), (0, 8)])
    changes = [
        lambda: board.flag(4, 4),
        lambda: board.reveal(3, 3),
        board.undo,
        board.redo,
        lambda: board.edit_mines(add=[(8, 0)]),
        lambda: setattr(board, "keep_playing", True),
    ]
    for change in changes:
        before = board.version
        change()
        assert board.version > before
    before = board.version
    board.flag(4, 4), board.reveal(3, 3), board.redo(), board.resume(), board.view()
    board.edit_mines(add=[(8, 0)])
    board.keep_playing = True
    with pytest.raises(BoardError):
        board.reveal(9, 9)
    assert board.version == before


cells = st.tuples(st.integers(0, 11), st.integers(0, 11))
rects = st.builds(Rect, *[st.integers(-2, 11)] * 2, *[st.integers(0, 14)] * 2)
turns = st.tuples(st.sampled_from(["reveal", "flag", "unflag", "resume", "undo", "redo"]), cells)


@given(st.sets(cells, max_size=9), st.lists(turns, max_size=14), rects)
def test_changes_keep_a_screen_true(gears, mines, turns, screen):
    board = Board(12, 12, mines, keep_playing=True)
    copy = board.view(screen)
    for name, cell in turns:
        near = Rect(*cell, 1, 1).grow(2)
        arguments = {"resume": [near], "undo": [], "redo": []}.get(name, cell)
        move = getattr(board, name)(*arguments, **({"within": near} if name == "reveal" else {}))
        if move is None:
            continue
        everywhere, changed = board.changes(move).tolist(), board.changes(move, screen)
        assert changed.tolist() == [row for row in everywhere if screen.contains(*row[:2])]
        assert len({(row, col) for row, col, _ in everywhere}) == len(everywhere)
        assert board.changes(pickle.loads(pickle.dumps(move))).tolist() == everywhere
        copy[changed[:, 0] - screen.top, changed[:, 1] - screen.left] = changed[:, 2]
        assert np.array_equal(copy, board.view(screen))


def test_a_cell_that_was_unflagged_and_then_flooded_is_named_once():
    board = Board(1, 5)
    board.flag(0, 2), board.reveal(0, 0, within=(0, 0, 1, 1)), board.unflag(0, 2), board.resume()
    assert board.changes(board.undo())[:, 1].tolist() == [1, 2, 3, 4]


def test_a_small_part_of_a_huge_move_costs_little():
    board = Board.random(10**6, 10**6, 10**5, seed=1, safe=(5, 5))
    move = board.reveal(5, 5)
    with peak_bytes() as peak:
        assert len(board.changes(move, (0, 0, 7, 7))) == 49
    assert peak.bytes < 100_000
    with pytest.raises(TooLargeError):
        board.changes(move)


def test_two_players_see_each_others_floods():
    world = Board.infinite(density=0.05, seed=3, safe=(20, 20), history=0)
    left, right = Rect(0, 0, 40, 40), Rect(0, 40, 40, 40)
    seen = world.version
    world.reveal(20, 20, within=left)
    assert world.version > seen and (world.view(right) == Cell.HIDDEN).all()
    arrived = world.changes(world.resume(right, jump=True), right)

    whole = Board.infinite(density=0.05, seed=3, safe=(20, 20))
    whole.reveal(20, 20, within=right.grow(400))
    shown = whole.view(right)
    assert arrived[:, 2].tolist() == shown[shown != Cell.HIDDEN].tolist()
    assert len(arrived) > 1000


@given(st.sets(cells, max_size=5), st.lists(st.tuples(rects, st.booleans()), max_size=8))
def test_the_last_move_takes_in_each_resume(mines, frames):
    board = Board(12, 12, mines - {(0, 0)})
    board.reveal(0, 0, within=(0, 0, 2, 2))
    for frame, asked in [*frames, (board.bounds, True)]:
        board.resume(frame)
        if asked:
            last = board.last_move
            assert last == board.copy().undo() == pickle.loads(pickle.dumps(last))
            assert (last.count, last.complete) == (board.revealed_count, not board.pending)


def test_the_last_move_has_the_mines_of_an_edit_between_its_resumes():
    board = Board(9, 99, [(4, 80)])
    board.reveal(0, 0, within=(0, 0, 9, 9))
    assert board.last_move.count == 81
    board.edit_mines(add=[(4, 50)], remove=[(4, 80)])
    board.resume()
    assert board.last_move.cells == Region([board.bounds]) - {(4, 50)}


@pytest.mark.parametrize("part", [None, "keys", "items", "values"])
def test_a_pickle_of_what_is_revealed_holds_only_that(part):
    def shown(mines):
        board = Board(9, 9, mines)
        board.reveal(1, 1)
        return pickle.dumps(getattr(board.revealed, part)() if part else board.revealed)

    assert shown([(0, 0), (8, 8)]) == shown([(0, 0), (5, 7)])
    expected = getattr({(1, 1): "1"}, part or "copy")()
    assert list(pickle.loads(shown([(0, 0)]))) == list(expected)


def test_a_pickle_of_the_mines_holds_nothing_of_the_play():
    board = Board.infinite(density=0.2, seed=1, safe=(0, 0))
    fresh = pickle.dumps(board.mines)
    board.reveal(0, 0), board.flag(99, 99)
    assert pickle.dumps(board.mines) == fresh and pickle.loads(fresh) == board.mines


def test_a_pickle_of_what_is_revealed_answers_as_it_did_then():
    board = Board(10**9, 10**9, [(5, 5), (9, 9)], keep_playing=True)
    board.reveal(0, 0), board.reveal(9, 9)
    then = pickle.loads(pickle.dumps(board.revealed))
    assert then == board.revealed and then.keys() == board.revealed.keys()
    assert [then.get((i, i)) for i in (3, 4, 5, 9, 10**9)] == ["B", "1", None, "X", None]
    assert then.keys() & {(5, 5), (9, 9)} == {(9, 9)}
    board.undo()
    assert then != board.revealed and then.items() != board.revealed.items()
