import re
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import BoardError, OutOfBoundsError, reveal_boards

from ..limits import peak_bytes
from ..reference import from_dense, reveal_dense


def strided(array):
    wide = np.zeros(2 * np.array(array.shape), array.dtype)
    wide[::-2, ::2, ::-2] = array
    return wide[::-2, ::2, ::-2]


LAYOUTS = st.sampled_from([np.copy, np.asfortranarray, strided])


@given(
    st.tuples(st.integers(0, 5), st.integers(1, 7), st.integers(1, 7)),
    st.sampled_from(["S1", "S2", "U1", ">U2"]),
    st.tuples(LAYOUTS, LAYOUTS),
    st.sampled_from(["EEEEEEEEM", "EEEEEEEEEEEEEEEEEEEEMXB7", "E", "EMB1"]),
    st.integers(0, 2**32),
)
def test_each_board_is_played_as_the_reference_plays_it(shape, dtype, layouts, symbols, seed):
    rng = np.random.default_rng(seed)
    boards = layouts[0](rng.choice(list(symbols), shape).astype(dtype))
    view = layouts[1](np.full(shape, 77, np.uint8))
    for _ in range(4):
        clicks = rng.integers(0, shape[1:], (shape[0], 2))
        before, seen = boards.astype(str).tolist(), view.copy()
        outcomes = reveal_boards(boards, clicks, view=view)
        assert [len(each) for each in outcomes] == [shape[0]] * 3
        for i, (row, col) in enumerate(clicks.tolist()):
            after = reveal_dense(before[i], (row, col))
            game, changed = from_dense(after), np.argwhere(np.array(after) != before[i]).tolist()
            for r, c in changed:
                seen[i, r, c] = game.code((r, c))
            assert boards[i].astype(str).tolist() == after
            expected = len(changed), before[i][row][col] == "M", game.state == "won"
            assert tuple(each[i] for each in outcomes) == expected
        assert np.array_equal(view, seen)


def fresh(dtype="S1"):
    return np.full((3, 2, 4), "E", dtype)


@pytest.mark.parametrize(
    ("dtype", "symbol"), [("S1", b"?"), ("S1", b""), ("S2", b"EE"), ("U1", "Ņ"), ("U3", "E1")]
)
def test_a_bad_symbol_names_its_board_and_cell(dtype, symbol):
    boards = fresh(dtype)
    boards[2, 1, 3] = symbol
    before, view = boards.copy(), np.zeros(boards.shape, np.uint8)
    with pytest.raises(BoardError, match=r"board 2: cell \(1, 3\)"):
        reveal_boards(boards, [(0, 0)] * 3, view=view)
    assert np.array_equal(boards, before)


@pytest.mark.parametrize("click", [(2, 0), (0, 4), (-1, 0), (0, -1), (10**30, 0)])
def test_a_bad_click_names_its_board(click):
    with pytest.raises(OutOfBoundsError, match=re.escape(f"board 1: click {click}")):
        reveal_boards(boards := fresh(), [(0, 0), click, (0, 0)])
    assert np.array_equal(boards, fresh())


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"boards": fresh().tolist()}, TypeError, "NumPy array"),
        ({"boards": fresh(object)}, TypeError, "bytes or str"),
        ({"boards": fresh()[0]}, BoardError, "shape"),
        ({"boards": fresh()[:, :0]}, BoardError, "shape"),
        ({"boards": np.broadcast_to(fresh()[0], (3, 2, 4))}, BoardError, "share memory"),
        ({"clicks": [(0, 0)]}, BoardError, "3 boards but 1 clicks"),
        ({"clicks": {(0, 0), (0, 1), (0, 2)}}, TypeError, "order"),
        ({"clicks": np.zeros((3, 2))}, TypeError, "integers"),
        ({"clicks": np.arange(3)}, BoardError, r"clicks must have shape \(3, 2\)"),
        ({"clicks": [(0, 0), (0, 0.5), (0, 0)]}, TypeError, "board 1"),
        ({"view": np.zeros((3, 2, 4), np.int8)}, TypeError, "uint8"),
        ({"view": np.zeros((3, 4, 2), np.uint8)}, BoardError, "shape"),
        ({"view": np.broadcast_to(np.uint8(0), (3, 2, 4))}, BoardError, "read-only"),
    ],
)
def test_bad_arguments(arguments, error, message):
    arguments = {"boards": (boards := fresh()), "clicks": [(0, 0)] * 3} | arguments
    with pytest.raises(error, match=message):
        reveal_boards(**arguments)
    assert np.array_equal(boards, fresh())


def test_the_view_cannot_be_the_boards_themselves():
    with pytest.raises(BoardError, match="shares memory"):
        reveal_boards(boards := fresh(), [(0, 0)] * 3, view=boards.view(np.uint8))


@pytest.mark.heavy
@pytest.mark.parametrize("dtype", ["S1", "U1"])
def test_it_needs_little_beyond_its_result(dtype):
    boards, clicks = np.full((20_000, 9, 9), "E", dtype)[::-1], np.zeros((20_000, 2), np.int64)
    with peak_bytes() as peak:
        assert reveal_boards(boards, clicks).won.all()
    assert peak.bytes < (10 + 4) * len(boards)


@pytest.mark.heavy
def test_another_thread_runs_while_a_batch_is_half_played():
    boards, clicks = np.full((4000, 50, 50), b"E"), np.zeros((4000, 2), np.int64)
    states, done = set(), threading.Event()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(reveal_boards, boards, clicks).add_done_callback(lambda _: done.set())
        while not done.is_set():
            states.add(boards[[0, -1], 0, 0].tobytes())
    assert b"BE" in states
