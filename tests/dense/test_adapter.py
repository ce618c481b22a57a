import copy
import random
from contextlib import suppress
from functools import partial

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from sparse_mines import BoardError, OutOfBoundsError, click_board, reveal_board, update_board

from ..reference import Game, cells_in, reveal_dense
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


def strided(rows):
    wide = np.full((2 * len(rows), 3 * len(rows[0])), "?")
    wide[::-2, ::3] = rows
    return wide[::-2, ::3]


FORMS = [
    copy.deepcopy,
    lambda rows: list(map("".join, rows)),
    np.array,
    np.asfortranarray,
    strided,
    *(partial(np.array, dtype=dtype) for dtype in ("S1", "S3", "U2", ">U1", object)),
]


def as_lists(board):
    return list(map(list, board if isinstance(board, list) else board.astype(str).tolist()))


@given(
    layouts(40),
    st.sampled_from([0, 0.02, 0.3]),
    st.randoms(use_true_random=True),
    st.sampled_from(FORMS),
    st.booleans(),
)
def test_partly_revealed_boards(gears, layout, shown, rng, form, check_all):
    rows, cols, mines = layout
    board = [["E"] * cols for _ in range(rows)]
    for row, col in mines:
        board[row][col] = "M"
    for row in board:
        for col, symbol in enumerate(row):
            if rng.random() < shown:
                row[col] = "X" if symbol == "M" else rng.choice("B12345678")
    board = form(board)
    for _ in range(3):
        click = [rng.randrange(rows), rng.randrange(cols)]
        expected = reveal_dense(as_lists(board), click)
        assert reveal_board(board, click, check_all=check_all) is board
        assert as_lists(board) == expected


@pytest.mark.parametrize("cols", [62, 63, 64, 65, 127, 128, 129, 1000])
def test_widths_round_a_machine_word(cols):
    rng = random.Random(cols)
    board = [["M" if rng.random() < 0.02 else "E" for _ in range(cols)] for _ in range(12)]
    board[5][-1] = board[9][min(63, cols - 1)] = "M"
    board[0][:2] = board[1][:2] = "EE"
    expected = reveal_dense(board, [0, 0])
    assert reveal_board(board, [0, 0]) == expected


@given(layouts(30), st.data(), st.booleans())
def test_repeated_rows_get_their_own_copies(gears, layout, data, check_all):
    rows, cols, mines = layout
    kinds = [["EM"[(row, col) in mines] for col in range(cols)] for row in range(rows)]
    board = data.draw(st.lists(st.sampled_from(kinds), min_size=1, max_size=30))
    expected = reveal_dense(board, [0, 0])
    assert reveal_board(board, [0, 0], check_all=check_all) == expected


@pytest.mark.parametrize("form", FORMS)
def test_without_the_full_check_only_what_is_read_must_be_sound(form):
    board = form(grid("EEEEEE EEEEEE EEEEEM ?EEEME"))
    with pytest.raises(BoardError, match=r"\(3, 0\)"):
        reveal_board(board, [3, 5])
    with pytest.raises(BoardError, match=r"\(3, 0\)"):  # after most of the flood
        reveal_board(board, [0, 5], check_all=False)
    reveal_board(board, [3, 5], check_all=False)
    assert as_lists(board) == grid("EEEEEE EEEEEE EEEEEM ?EEEM2")


def cells_read(rows, click, flags):
    """By the rules: the click's own cell, and all round each safe cell that it reveals."""
    height, width = len(rows), len(rows[0])
    mines = {(r, c) for r in range(height) for c in range(width) if rows[r][c] == "M"}
    game = Game(cells_in((0, 0, height, width)), mines)
    game.flags = flags
    opened, _ = game.click([click])
    return {click}.union(*(cells_in((r - 1, c - 1, 3, 3)) for r, c in opened - mines)), opened


@given(
    st.sampled_from([(32, 64), (32, 65), (3, 683), (41, 50), (70, 70)]),
    st.sampled_from([0, 0.02, 0.09, 0.2]),
    st.sampled_from(FORMS),
    st.sampled_from([None, True, False]),
    st.sampled_from(["?", "é", "EE", None, "short row", "long row"]),
    st.booleans(),
    st.randoms(use_true_random=True),
)
def test_a_fault_is_an_error_only_where_it_is_checked_or_read(
    gears, shape, density, form, check_all, fault, with_flags, rng
):
    height, width = shape
    rows = [["EM"[rng.random() < density] for _ in range(width)] for _ in range(height)]
    wall = rng.randrange(height)  # so that some large openings miss the fault
    rows[wall] = ["M"] * width
    click, (row, col), *flags = [(rng.randrange(height), rng.randrange(width)) for _ in range(30)]
    flags = set(flags) if with_flags else set()
    read, opened = cells_read(rows, click, flags)
    if fault in ("short row", "long row"):
        assume(row and form in FORMS[:2])
        rows[row] = rows[row][1:] if fault == "short row" else [*rows[row], "E"]
        is_read = any(r == row for r, _ in read)
    else:
        assume(fault == "?" or form in (FORMS[0], FORMS[-1]) or (fault, form) == ("é", FORMS[1]))
        rows[row][col], is_read = fault, (row, col) in read
    board = form(rows)
    play = partial(click_board, flags=flags) if with_flags else reveal_board
    is_checked = height * width <= 2048 if check_all is None else check_all
    if is_checked or is_read:
        with pytest.raises((BoardError, TypeError), match=f"row {row} |\\({row}, {col}\\)"):
            play(board, click, check_all=check_all)
        opened = set()
    else:
        play(board, click, check_all=check_all)
    after = board.tolist() if form is FORMS[-1] else as_lists(board)
    differing = {
        (r, c) for r in range(height) for c in range(len(rows[r])) if after[r][c] != rows[r][c]
    }
    assert differing == opened


def test_a_failed_flood_leaves_repeated_rows_as_they_were():
    row = ["E"] * 3
    board = [row, row, row, ["E", "E"]]
    with pytest.raises(BoardError, match="row 3"):
        reveal_board(board, [0, 0], check_all=False)
    assert board[0] is board[1] is board[2] is row and row == ["E"] * 3


@pytest.mark.parametrize(
    ("board", "error", "words"),
    [
        (np.zeros((2, 2)), TypeError, "from_mask"),
        (np.array(["EE", "EM"]), BoardError, "2 dimensions"),
        (np.empty((0, 3), "U1"), BoardError, "some cells"),
        (np.broadcast_to("E", (2, 2)), BoardError, "read-only"),
        (np.lib.stride_tricks.as_strided(np.full(2, "E"), (2, 2), (0, 4)), BoardError, "share"),
        (np.ma.array([["E", "M"]], mask=[[0, 1]]), BoardError, "masked"),
        (np.array([["E", "EM"]]), BoardError, "'EM'"),
        (np.array([["E", "Ņ"]]), BoardError, "Ņ"),  # its low byte is an E
        (np.array([["E", None]]), TypeError, r"\(0, 1\)"),
    ],
)
def test_bad_arrays_change_nothing(board, error, words):
    before = board.tolist()
    with pytest.raises(error, match=words):
        reveal_board(board, [0, 0])
    assert board.tolist() == before


@pytest.mark.parametrize("form", FORMS[:3])
def test_the_whole_check_passes_the_twelve_symbols_and_no_other_character(form):
    passed = ""
    for character in map(chr, [*range(300), 0x4500]):
        with suppress(BoardError):
            reveal_board(form([["M", "E", character]]), [0, 0])
            passed += character
    assert passed == "12345678BEMX"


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
        ([("E", "E")], [0, 0], TypeError, "row 0"),
        (["EE", ["E", "E"]], [0, 0], TypeError, "row 1"),
        (["EE", "E"], [0, 0], BoardError, "row 1"),
        (["EE", "E?"], [0, 0], BoardError, r"\(1, 1\)"),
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
