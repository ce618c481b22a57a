"""`click_board` plays by the same rules as a `Board` and the reference."""

import copy
from collections.abc import Set

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Board, BoardError, OutOfBoundsError, Region, click_board

from ..reference import Game, cells_in
from ..strategies import as_array, layouts
from .test_adapter import FORMS, as_lists, grid


def mask_of(flags, rows, cols):
    return np.array([[(r, c) in flags for c in range(cols)] for r in range(rows)])


FLAG_FORMS = [
    lambda flags, *_: flags,
    lambda flags, *_: sorted(map(list, flags)),
    lambda flags, *_: tuple(flags),
    lambda flags, *_: as_array(flags),
    lambda flags, *_: dict.fromkeys(flags).keys(),
    lambda flags, *_: Region.from_cells(flags),
    mask_of,
    lambda *arguments: mask_of(*arguments).tolist(),
]


@given(
    layouts(12), st.sampled_from(FORMS), st.sampled_from(FLAG_FORMS), st.booleans(), st.randoms()
)
def test_a_game_matches_a_board_and_the_reference(gears, layout, form, flag_form, check_all, rng):
    rows, cols, mines = layout
    cells = sorted(cells_in((0, 0, rows, cols)))
    game, board = Game(cells, mines), Board(rows, cols, mines, keep_playing=True)
    dense = form(board.to_dense())
    for _ in range(25):
        cell, chord = rng.choice(cells), rng.random() < 0.7
        if rng.random() < 0.4:
            cell = rng.choice(mines) if mines and rng.random() < 0.7 else cell
            game.flags |= set(board.flags) if board.flag(*cell) else set()
            continue
        is_chord = chord and cell in game.revealed
        expected, _ = game.click(game.chord_clicks(cell) if is_chord else [cell])
        move = board.chord(*cell) if is_chord else board.reveal(*cell)
        stale = set(sorted(game.revealed - expected)[::3])  # flags on revealed cells
        flags = flag_form(game.flags | stale, rows, cols)
        changed = click_board(dense, cell, flags=flags, chord=chord, check_all=check_all)
        assert sorted(changed) == sorted(expected) == list(move.cells)
        assert as_lists(dense) == board.to_dense()


@pytest.mark.parametrize(
    ("before", "flags", "after"),
    [
        ("MEE E1E EEE", {(0, 0)}, "M1B 11B BBB"),
        ("MEE E1E EEE", {(2, 2)}, "X1B 11B BBE"),  # a wrong flag
        ("XEE E1E EEE", set(), "X1B 11B BBB"),
        ("MEE E1E EEE", set(), "MEE E1E EEE"),
        ("MEE E1E EEE", {(0, 0), (2, 2)}, "MEE E1E EEE"),
        ("M1E E1E EEE", {(0, 1)}, "M1E E1E EEE"),
        ("MEE EBE EEE", set(), "X1B 1BB BBB"),  # a digit is taken as it stands
        ("EEE EXE EEE", set(), "EEE EXE EEE"),
    ],
)
def test_chords(before, flags, after):
    board = before.split()
    click_board(board, (1, 1), flags=flags, chord=True)
    assert board == after.split()


def test_only_the_strings_that_change_are_replaced():
    board = ["EEM" + "E" * count for count in (1, 1, 1)]
    rows = list(board)
    assert click_board(board, (1, 1)) == [(1, 1)]
    assert [row is old for row, old in zip(board, rows, strict=True)] == [True, False, True]


class Asked(Set):
    def __init__(self, fails_at=None):
        self.cells, self.fails_at = [], fails_at

    def __contains__(self, cell):
        if cell == self.fails_at:
            raise KeyboardInterrupt
        self.cells.append(cell)
        return False

    __iter__ = __len__ = None


@pytest.mark.parametrize("flag_form", FLAG_FORMS)
def test_a_large_opening_stops_at_a_line_of_flags(flag_form):
    board, flags = [["E"] * 90 for _ in range(80)], cells_in((0, 60, 80, 1))
    changed = click_board(board, (40, 5), flags=flag_form(flags, 80, 90))
    assert changed[0] == (40, 5) and sorted(changed) == sorted(cells_in((0, 0, 80, 60)))
    assert board == [["B"] * 60 + ["E"] * 30] * 80


def test_a_bad_flag_that_a_large_opening_never_reaches_is_no_error():
    mask = [[col == 60 for col in range(90)] for _ in range(80)]
    mask[70][70] = "F"
    assert len(click_board(["E" * 90] * 80, (0, 0), flags=mask)) == 80 * 60
    mask[70][50], board = "F", ["E" * 90] * 80
    with pytest.raises(TypeError, match=r"\(70, 50\)"):
        click_board(board, (0, 0), flags=mask)
    assert board == ["E" * 90] * 80


def test_a_set_is_only_asked_about_the_cells_that_are_read():
    board, flags = ["EEM" + "E" * 500] * 2, Asked()
    click_board(board, (0, 0), flags=flags)
    assert set(flags.cells) == cells_in((0, 0, 2, 2))


@pytest.mark.parametrize("form", FORMS)
def test_an_error_in_the_middle_of_a_chord_changes_nothing(form):
    rows = grid("MEEEE EBEEE EEEEE")
    with pytest.raises(KeyboardInterrupt):
        click_board(board := form(rows), (1, 1), flags=Asked((2, 4)), chord=True)
    assert as_lists(board) == rows
    rows[2][4] = "?"
    with pytest.raises(BoardError, match=r"\(2, 4\)"):
        click_board(board := form(rows), (1, 1), chord=True, check_all=False)
    assert as_lists(board) == rows


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"flags": [(0, 3)]}, OutOfBoundsError, r"\(0, 3\)"),
        ({"flags": np.array([[2, 0]])}, OutOfBoundsError, r"\(2, 0\)"),
        ({"flags": (0, 1)}, TypeError, "flag"),
        ({"flags": {4}}, TypeError, "a flag"),
        ({"flags": None}, TypeError, "flags"),
        ({"flags": np.zeros((3, 3), bool)}, BoardError, "3 rows"),
        ({"flags": np.zeros((2, 2), bool)}, BoardError, "2 cells"),
        ({"flags": np.zeros((2, 3), int)}, BoardError, "shape"),
        ({"flags": np.ma.array(np.zeros((2, 3), bool), mask=True)}, BoardError, "masked"),
        ({"flags": [[False] * 3, [False] * 2]}, BoardError, "row 1"),
        ({"flags": [[False] * 3, [False, "F", False]]}, TypeError, r"\(1, 1\)"),
        ({"chord": 1}, TypeError, "chord"),
    ],
)
def test_bad_flags_and_options_change_nothing(options, error, message):
    board = grid("EEE EEE")
    before = copy.deepcopy(board)
    with pytest.raises(error, match=message):
        click_board(board, (0, 0), **options)
    assert board == before
