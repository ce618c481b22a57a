import copy
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import BoardError, OutOfBoundsError, reveal_board, update_board

from ..reference import reveal_dense
from ..strategies import layouts


def grid(text):
    return [list(row) for row in text.split()]


@pytest.mark.parametrize(
    ("before", "click", "after"),
    [
        ("EEEEE EEMEE EEEEE EEEEE", [3, 0], "B1E1B B1M1B B111B BBBBB"),
        ("EEEEE EMEEE EEEEE EEEEE", [3, 0], "EE1BB EM1BB 111BB BBBBB"),
        ("B1E1B B1M1B B111B BBBBB", [1, 2], "B1E1B B1X1B B111B BBBBB"),
        ("XEE", (0, 2), "X1B"),
        ("E7E", np.array([0, 0]), "B7E"),
    ],
)
def test_examples(gears, before, click, after):
    board = grid(before)
    rows = list(board)
    assert reveal_board(board, click) is board
    assert board == grid(after)
    assert all(row is same for row, same in zip(board, rows, strict=True))
    assert update_board is reveal_board


@given(layouts(40), st.sampled_from([0, 0.02, 0.3]), st.randoms(use_true_random=True))
def test_partly_revealed_boards(gears, layout, shown, rng):
    rows, cols, mines = layout
    board = [["E"] * cols for _ in range(rows)]
    for row, col in mines:
        board[row][col] = "M"
    for row in board:
        for col, symbol in enumerate(row):
            if rng.random() < shown:
                row[col] = "X" if symbol == "M" else rng.choice("B12345678")
    for _ in range(3):
        click = [rng.randrange(rows), rng.randrange(cols)]
        expected = reveal_dense(board, click)
        assert reveal_board(board, click) == expected


@pytest.mark.parametrize("cols", [62, 63, 64, 65, 127, 128, 129, 1000])
def test_widths_round_a_machine_word(cols):
    rng = random.Random(cols)
    board = [["M" if rng.random() < 0.02 else "E" for _ in range(cols)] for _ in range(12)]
    board[5][-1] = board[9][min(63, cols - 1)] = "M"
    board[0][:2] = board[1][:2] = "EE"
    expected = reveal_dense(board, [0, 0])
    assert reveal_board(board, [0, 0]) == expected


def test_repeated_rows_get_their_own_copies():
    board = [["E", "E", "M"]] * 3
    assert reveal_board(board, [0, 1]) == grid("E2M EEM EEM")


def test_symbols_may_be_any_strings():
    board = [list(row) for row in np.array(grid("EEM"))]
    assert reveal_board(board, [0, 0]) == grid("B1M")


@pytest.mark.parametrize(
    ("board", "click", "error", "words"),
    [
        ([], [0, 0], BoardError, "no rows"),
        ([[]], [0, 0], BoardError, "no cells"),
        (grid("EE E"), [0, 0], BoardError, "row 1 has 1"),
        (grid("EE EF"), [0, 0], BoardError, r"\(1, 1\) is 'F'"),
        (grid("EE Eé"), [0, 0], BoardError, "é"),
        ([["E", "EE"]], [0, 0], BoardError, "'EE'"),
        ([["E", ""]], [0, 0], BoardError, r"\(0, 1\)"),
        ([["E", 1]], [0, 0], TypeError, r"\(0, 1\)"),
        ([["E"], ("E",)], [0, 0], TypeError, "row 1"),
        (["EE"], [0, 0], TypeError, "row 0"),
        (None, [0, 0], TypeError, "board"),
        ([["E"]] * 2, [2, 0], OutOfBoundsError, "rows 0 to 1"),
        (grid("EE"), [0, -1], OutOfBoundsError, "-1"),
        (grid("EE"), [0], BoardError, "2 values"),
        (grid("EE"), [0, 0, 0], BoardError, "2 values"),
        (grid("EE"), [0, 0.0], TypeError, "float"),
        (grid("EE"), [False, 0], TypeError, "bool"),
        (grid("EE"), "00", TypeError, "click"),
        (grid("EE"), {0, 1}, TypeError, "click"),
    ],
)
def test_bad_input_changes_nothing(board, click, error, words):
    before, rows = copy.deepcopy(board), list(map(id, board or []))
    with pytest.raises(error, match=words):
        reveal_board(board, click)
    assert board == before and list(map(id, board or [])) == rows
