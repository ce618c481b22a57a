"""Many cells at once, at sizes and places that the state machine does not reach."""

import numpy as np
import pytest
from hypothesis import given

from sparse_mines import Board, BoardError, OutOfBoundsError, Rect

from ..limits import peak_bytes
from ..reference import Game, cells_in
from ..strategies import layouts

FAR = 10**18


@given(layouts())
def test_a_mask_marks_the_mines(layout):
    rows, cols, mines = layout
    mask = np.zeros((rows, cols))
    for cell in mines:
        mask[cell] = -0.5
    for form in (mask, mask != 0, mask.tolist(), np.asfortranarray(mask)):
        assert Board.from_mask(form) == Board(rows, cols, mines)


def test_a_sparse_mask_is_never_made_dense():
    sparse = pytest.importorskip("scipy.sparse")
    values, rows, cols = [1, 0, 2, -2, 3], [10**9, 1, 2, 2, 0], [5, 1, 2, 2, 10**9]
    mask = sparse.coo_array((values, (rows, cols)), (10**12, 10**10))
    assert Board.from_mask(mask) == Board(10**12, 10**10, [(10**9, 5), (0, 10**9)])
    assert mask.nnz == 5
    assert list(Board.from_mask(sparse.csr_matrix([[0, 1]])).mines) == [(0, 1)]


@pytest.mark.parametrize(
    ("mask", "words"),
    [
        ([[0, float("nan")]], "NaN"),
        (np.ma.masked_equal([[0, 1]], 1), "masked"),
        ([[0, 1], [0]], "equally long"),
        (np.zeros((0, 3)), "rows"),
    ],
)
def test_a_doubtful_mask_is_refused(mask, words):
    with pytest.raises(BoardError, match=words):
        Board.from_mask(mask)


@given(layouts())
def test_openings_match_the_reference(layout):
    rows, cols, mines = layout
    expected = []
    for cells in Game(cells_in((0, 0, rows, cols)), mines).openings():
        corner, end = np.min(cells, axis=0), np.max(cells, axis=0) + 1
        expected.append((cells[0], len(cells), (*corner, *(end - corner))))
    assert Board(rows, cols, mines).openings() == expected


def test_openings_are_exact_on_the_largest_board():
    (opening,) = Board.infinite([(0, 0)]).openings()
    assert opening == ((-FAR, -FAR), 4 * FAR**2 - 9, Rect(-FAR, -FAR, 2 * FAR, 2 * FAR))
    with pytest.raises(TypeError, match="not listed"):
        Board.infinite(density=0.1).openings()


def test_an_overview_of_the_largest_board():
    board = Board.infinite([(5, 5)])
    board.reveal(0, 0, within=(-FAR, 0, 3 * FAR // 2, FAR))
    assert board.overview(None, (2, 2)).tolist() == [[0, 1], [0, 0.5]]
    assert board.overview((0, 0, 10**30, 2), (1, 1))[0, 0] == pytest.approx(5e-13)
    with pytest.raises(BoardError, match="view"):
        board.overview((0, 0, 2, 2), (3, 1))


@pytest.mark.parametrize("density", [0.001, 0.03, 0.13, 0.4])
def test_cells_all_over_a_world_are_as_if_played_in_turn(density):
    rng = np.random.default_rng(1)
    cells = rng.integers(-30, 30, (3, 100, 2)) + np.array(
        [[[0, 0]], [[FAR - 30] * 2], [[-(2**40), 7]]]
    )
    many, each = (Board.infinite(density=density, seed=1, keep_playing=True) for _ in "ab")
    for group in cells:
        within = (*group.min(axis=0), 60, 60)
        move = many.reveal_many(group, within=within)
        assert move.count == sum(each.reveal(*cell, within=within).count for cell in group)
    asked = rng.permutation(cells.reshape(-1, 2) - 1)
    assert many == each and many.undo_count == 3
    assert many.at(asked).tolist() == [each.view((*cell, 1, 1)).item() for cell in asked]


def test_one_bad_cell_refuses_them_all():
    board = Board(9, 9, [(4, 4)])
    for call in (board.reveal_many, board.flag_many, board.edit_mines):
        with pytest.raises(OutOfBoundsError, match=r"number 1 at \(9, 0\)"):
            call([(0, 0), (9, 0)])
    with pytest.raises(OutOfBoundsError, match="within"):
        board.reveal_many([(0, 0), (5, 5)], within=(0, 0, 5, 5))
    assert board == Board(9, 9, [(4, 4)])


@pytest.mark.heavy
def test_a_whole_game_in_one_move_holds_no_object_for_each_cell():
    mined = np.random.default_rng(1).random((500, 500)) < 0.13
    board, safe = Board.from_mask(mined), np.argwhere(~mined)
    with peak_bytes() as peak:
        assert board.reveal_many(safe).count == len(safe)
    assert board.state == "won" and peak.bytes < 100 * len(safe)
    assert board.undo() and board == Board.from_mask(mined)
