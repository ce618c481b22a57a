"""Absurd arguments."""

import linecache
import os
import pickle
import traceback
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sparse_mines
from sparse_mines import Board, BoardError, Region, reveal_board
from sparse_mines._kernel.connect import select
from sparse_mines.terrain import reveal_terrain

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
    assert [error for call in calls if not is_documented(error := outcome(call))] == []


def is_documented(error):
    """A `TypeError` must come from a `raise` in the package. Any other is a bug."""
    if isinstance(error, TypeError) and not isinstance(error, BoardError):
        # A compiled module names its source relative to the folder that holds the package.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        source = Path(sparse_mines.__file__).parent.parent / frame.filename
        return linecache.getline(str(source), frame.lineno).lstrip().startswith("raise ")
    return error is None or isinstance(error, BoardError)


def test_a_type_error_from_a_bug_is_not_documented():
    assert not is_documented(outcome(lambda: len(5)))
    assert not is_documented(outcome(lambda: range(0.5)))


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
    ]
    if find_spec("PIL"):
        calls.append(lambda: board.image(c, size=16))
    for call in calls:
        before = pickle.dumps(board)
        error = outcome(call)
        assert is_documented(error), error
        assert error is None or pickle.dumps(board) == before
        assert board.revealed_count == board.bounds.area - board.hidden().area
    assert pickle.loads(pickle.dumps(board)) == board


@pytest.mark.skipif("SPARSE_MINES_CHECKED" not in os.environ, reason="for make test-checked")
def test_the_checked_build_does_check():
    assert sparse_mines.COMPILED
    with pytest.raises(IndexError):
        select(Region.from_cells([(0, 0), (0, 2)])._spans, np.zeros(1, bool))
