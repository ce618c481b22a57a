"""Interrupts and absurd arguments."""

import itertools
import os
import pickle
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sparse_mines
from sparse_mines import Board, BoardError, Region, reveal_board
from sparse_mines._kernel.connect import select
from sparse_mines.terrain import reveal_terrain


def mid_game():
    board = Board(14, 14, [(3, 3), (3, 4), (9, 12), (12, 12)])
    board.reveal(0, 0, within=(0, 0, 5, 5))
    board.flag(3, 3)
    board.flag(13, 0)
    board.undo()
    return board


def snapshot(board):
    """The board now and at every point of its history, through every index that it keeps."""
    board, seen = board.copy(), []
    for step in (Board.redo, Board.undo):
        while True:
            cells = board.view().tobytes(), board.hidden(), board.revealed_count
            seen.append(
                (
                    *cells,
                    len(board.flags),
                    set(board.flags),
                    board.pending,
                    board.state,
                    set(board.mines),
                )
            )
            if step(board) is None:
                break
    return seen


def interrupt(action, board, line):
    """Raise KeyboardInterrupt at that line of all that `action` runs; False if it ends first."""
    count, writing = itertools.count(), []

    def trace(frame, event, _):
        # Uncompiled, working a move out takes too many lines to try each, and changes nothing.
        if sparse_mines.COMPILED or frame.f_code.co_name in ("_commit", "edit"):
            writing.append(True)
        if event == "line" and writing and next(count) == line:
            raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        action(board)
    except KeyboardInterrupt:
        pass
    finally:
        sys.settrace(before)
    return next(count) > line  # Python swallows one that strikes as a generator closes


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")  # generators closing
@pytest.mark.parametrize(
    "action",
    [
        lambda board: board.reveal(9, 5),
        lambda board: board.reveal(3, 4),
        lambda board: board.flag(5, 0),
        lambda board: board.reveal_many([(3, 4), (2, 5)]),
        lambda board: board.unflag_many([(3, 3)]),
        lambda board: board.edit_mines([(12, 1)], [(9, 12)]),
        Board.resume,
        Board.undo,
        Board.redo,
    ],
)
def test_ctrl_c_at_any_line_leaves_the_board_before_or_after(action):
    done = mid_game()
    action(done)
    before, after = snapshot(mid_game()), snapshot(done)
    outcomes = set()
    for line in itertools.count(0, 1 if sparse_mines.COMPILED else 7):
        if not interrupt(action, board := mid_game(), line):
            break
        outcomes.add([before, after].index(snapshot(board)))
    assert outcomes == {0, 1}


EDGES = [
    0,
    1,
    -1,
    3,
    2**31,
    10**18,
    -(10**18),
    10**18 - 1,
    2**61,
    -(2**61),
    2**63 - 1,
    -(2**63),
    2**64,
    10**400,
]
numbers = st.sampled_from(EDGES)
atoms = numbers | st.sampled_from(
    [None, True, 0.5, float("nan"), "E", b"", np.uint64(2**63), np.zeros((2, 2))]
)
values = (
    atoms
    | st.tuples(numbers, numbers)
    | st.tuples(numbers, numbers, numbers, numbers)
    | st.lists(
        st.tuples(numbers, numbers) | st.tuples(numbers, numbers, numbers, numbers), max_size=3
    )
    | st.lists(st.lists(atoms, max_size=2), max_size=2)
)


@settings(max_examples=3 * settings().max_examples)
@given(numbers | values, numbers | values, values)
def test_absurd_arguments_get_only_the_documented_errors(a, b, c):
    calls = [
        lambda: Board(a, b, c).reveal(0, 0),
        lambda: Board.random(a, b, 2, seed=c),
        lambda: Board.infinite(density=a, seed=b).mines.within(c),
        lambda: Board.infinite(c).stats(),
        lambda: Board.from_dense(c),
        lambda: reveal_board(c, a),
        lambda: reveal_terrain(np.zeros((3, 3)), (0, 0), tile=a, above=b).view(c),
        lambda: (Region(c) - Region.from_cells(a)).mask(b),
    ]
    escaped = [error for call in calls if not isinstance(error := outcome(call), ALLOWED)]
    assert not escaped


ALLOWED = (BoardError, TypeError, type(None))
FAR = st.sampled_from([0, 3, 2**31, 10**18 - 1, -(10**18)])
WIDE = st.tuples(*[st.sampled_from([0, -(10**18), -(2**63), -(10**400)])] * 2, numbers, numbers)


def outcome(call):
    try:
        call()
    except Exception as error:
        return error
    return None


@settings(max_examples=3 * settings().max_examples)
@given(FAR | values, FAR | values, st.none() | WIDE | values, st.booleans())
def test_an_extreme_call_is_played_truly_or_changes_nothing(a, b, c, infinite):
    mines = [(1, 1), (10**18 - 2, 0)]
    board = Board.infinite(mines) if infinite else Board(10**18, 10**18, mines)
    board.reveal(5, 5, within=(4, 4, 3, 3))
    board.reveal(0, 0)
    board.flag(1, 1)
    calls = [
        lambda: board.chord(0, 0, within=c),
        lambda: board.reveal(a, b, within=c),
        lambda: board.flag(b, a),
        lambda: board.resume(c),
        lambda: (board[c], c in board.mines, c in board.revealed, c in board.pending),
        lambda: (board.hidden(c), board.frontier(c), board.mines.within(c)),
        lambda: (board.view(c), board.to_dense(c)),
        lambda: board.image(c, size=16),
    ]
    for call in calls:
        before = pickle.dumps(board)
        error = outcome(call)
        assert isinstance(error, ALLOWED)
        assert error is None or pickle.dumps(board) == before
        assert board.revealed_count == board.bounds.area - board.hidden().area
    assert pickle.loads(pickle.dumps(board)) == board


@pytest.mark.skipif("SPARSE_MINES_CHECKED" not in os.environ, reason="for make test-checked")
def test_the_checked_build_does_check():
    assert sparse_mines.COMPILED
    with pytest.raises(IndexError):
        select(Region.from_cells([(0, 0), (0, 2)])._spans, np.zeros(1, bool))
