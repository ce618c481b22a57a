"""Making a board and reading it."""

import copy
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Board, BoardError, Cell, OutOfBoundsError, Rect, Region, TooLargeError

from .. import reference
from ..reference import Game, cells_in
from ..strategies import layouts


@given(layouts(48), st.randoms(use_true_random=True))
def test_clicks_match_the_reference(gears, layout, rng):
    rows, cols, mines = layout
    board = Board(rows, cols, mines, keep_playing=True)
    game = Game(cells_in(board.bounds), mines)
    for _ in range(4):
        cell = rng.randrange(rows), rng.randrange(cols)
        move, (opened, _) = board.reveal(*cell), game.click([cell])
        assert (move.count, set(move.cells)) == (len(opened), opened)
    assert board.frontier().tolist() == game.frontier()
    assert all(board[cell] == game.shows(cell) for cell in game.cells)
    assert all((cell in board.mines) == (cell in game.mines) for cell in game.cells)
    assert Board.from_dense(board.to_dense()) == board


@given(layouts())
def test_stats_match_the_reference(layout):
    board = Board(*layout)
    assert board.stats() == Game(cells_in(board.bounds), layout[2]).stats()


@pytest.mark.parametrize(
    ("grid", "cell"),
    [(["EEE", "E1E"], "1, 1"), (["M2", "EE"], "0, 1"), (["XXX", "M2E"], "1, 1"), (["X2"], "0, 1")],
)
def test_a_digit_must_count_its_mines(grid, cell):
    for rows in (grid, np.array(list(map(list, grid)))):
        with pytest.raises(BoardError, match=rf"cell \({cell}\) is \d, but the mines"):
            Board.from_dense(rows)


def test_a_digit_may_leave_out_the_exploded_mines():
    assert Board.from_dense(["X1M"]) == Board.from_dense(["X2M"]) == Board.from_dense(["XBM"])


def test_from_dense_shows_true_counts():
    grid = ["BEM", ("B", "X", "E")]
    board = Board.from_dense(grid)
    assert board.view().tolist() == reference.from_dense(grid).view(board.bounds)
    assert board.to_dense() == [list("1EM"), list("1XE")]
    assert board.to_dense((1, 1, 9, 9)) == [list("XE")]
    assert (board.state, board.undo()) == ("lost", None)


PAIRS = np.array([[2, 1], [0, 3], [2, 1]])


@pytest.mark.parametrize(
    "mines",
    [
        PAIRS,
        PAIRS.astype(np.uint8),
        PAIRS.astype(">i8"),
        PAIRS.astype(object),
        np.asfortranarray(PAIRS),
        PAIRS[::-1],
        np.frombuffer(b"\0" + PAIRS.tobytes(), PAIRS.dtype, offset=1).reshape(-1, 2),
        list(PAIRS),
        memoryview(PAIRS),
        {(2, 1), (0, 3)},
        Region.from_cells(PAIRS),
    ],
)
def test_mines_in_any_form(mines):
    board = Board(np.int8(3), 4, mines)
    assert list(board.mines) == [(0, 3), (2, 1)] and len(board.mines) == 2
    assert board.mines == {(0, 3), (2, 1)}


def test_mines_cannot_be_changed_from_outside():
    given_mines = np.array([[1, 1]])
    board = Board(3, 3, given_mines)
    given_mines[:] = 0
    board.mines.within(board.bounds)[:] = 2
    assert list(board.mines) == [(1, 1)]


def test_views_are_live_and_read_only():
    board = Board(1, 3, [(0, 2)])
    revealed, flags = board.revealed, board.flags
    assert not revealed and not flags
    board.flag(0, 2)
    move = board.reveal(0, 0)
    assert revealed == {(0, 0): "B", (0, 1): "1"} and revealed != {(0, 0): "B", (0, 1): "2"}
    assert flags | {(9, 9)} == {(0, 2), (9, 9)}
    assert revealed.get((0, 2)) is revealed.get((-1, 0)) is revealed.get("key") is None
    with pytest.raises(TypeError):
        revealed[0, 2] = "X"
    with pytest.raises(AttributeError):
        move.count = 0


def test_revealed_compares_symbols_across_boards():
    def played(mines):
        board = Board(1, 9, mines)
        board.reveal(0, 0)
        return board.revealed

    assert played([(0, 4)]) == played([(0, 4), (0, 8)])
    assert played([(0, 4)]) != played([(0, 5)])
    walled = Board.from_dense(["BBBBEEEEE"]).revealed
    assert walled != played([(0, 4)]) and walled.keys() == played([(0, 4)]).keys()


def test_view_keeps_its_shape_anywhere():
    board = Board(2, 2)
    assert board.view((0, 0, 0, 5)).shape == (0, 5)
    assert (board.view((10**40, -(10**40), 2, 3)) == np.full((2, 3), Cell.OFF_BOARD)).all()
    assert board.hidden((-(10**40), -(10**40), 10**41, 10**41)).area == 4
    assert board.to_dense((5, 5, 1, 1)) == [] and board.frontier((5, 5, 1, 1)).shape == (0, 3)


def test_nothing_gives_a_hidden_mine_away():
    first, second = (Board.random(9, 9, 10, seed=seed) for seed in (1234567, 7654321))
    for show in (repr, str, lambda board: repr(board.mines)):
        assert show(first) == show(second)
    moves = [
        Board(99, 99, [(0, 50), (1, 50), (c, c)]).reveal(0, 0, within=(0, 0, 9, 9))
        for c in (60, 70)
    ]
    assert pickle.dumps(moves[0]) == pickle.dumps(moves[1])


def test_python_protocols_do_not_expand_a_huge_board():
    board = Board.infinite([(5, 5), (10**17, 3)])
    move = board.reveal(0, 0)
    assert board.revealed_count == 4 * 10**36 - 2
    assert next(iter(board.revealed)) == (-(10**18), -(10**18))
    views = board.revealed, board.revealed.keys(), board.revealed.items()
    for thing in (board, move, move.cells, board.mines, *views):
        assert thing and len(repr(thing)) < 400 and len(str(thing)) < 4000
        assert thing == copy.deepcopy(thing) == pickle.loads(pickle.dumps(thing))
    assert board != Board.infinite([(5, 5), (10**17, 3)])


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Board(0, 1), BoardError, "rows must be from 1"),
        (lambda: Board(1, 10**18 + 1), BoardError, "cols must be from 1"),
        (lambda: Board(True, 1), TypeError, "bool"),
        (lambda: Board(2.0, 1), TypeError, "float"),
        (lambda: Board(2, 2, [(0, 0), (2, 0)]), OutOfBoundsError, r"number 1 at \(2, 0\)"),
        (lambda: Board(2, 2, [(0, -1)]), OutOfBoundsError, "columns 0 to 1"),
        (lambda: Board(2, 2, [(0, 2**70)]), OutOfBoundsError, str(2**70)),
        (lambda: Board.infinite(np.array([[0, 2**64 - 1]], np.uint64)), OutOfBoundsError, "1844"),
        (lambda: Board(2, 2, [(0, True)]), TypeError, "bool"),
        (lambda: Board(2, 2, [(0, 0, 0)]), BoardError, "2 values"),
        (lambda: Board(2, 2, (0, 0)), TypeError, "mine number 0"),
        (lambda: Board(2, 2, 3), TypeError, "iterable"),
        (lambda: Board(2, 2, np.zeros((1, 2))), TypeError, "float64"),
        (lambda: Board(2, 2, np.zeros((2, 3), int)), BoardError, "shape"),
        (lambda: Board(2, 2, history=-1), BoardError, "history"),
        (lambda: Board(2, 2, keep_playing="no"), TypeError, "keep_playing"),
        (lambda: Board.from_dense("EE"), TypeError, "rows"),
        (lambda: Board.from_dense(["EE", "E"]), BoardError, "row 1"),
        (lambda: Board.from_dense(["E?"]), BoardError, "'[?]'"),
        (lambda: Board(10**8, 1).to_dense(), TooLargeError, "rows"),
        (lambda: Board(3, 3, np.ma.masked_equal([[1, 2]], 2)), BoardError, "masked"),
        (lambda: Board.infinite(density=10**5000), BoardError, "density"),
    ],
)
def test_bad_ways_to_make_a_board(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda board: board.reveal(-1, 0), IndexError, "outside the board"),
        (lambda board: board.reveal(10**5000, 0), OutOfBoundsError, "bits"),
        (lambda board: board.flag(0, np.True_), TypeError, "col"),
        (lambda board: board.reveal(5, 5, within=(0, 0, 5, 5)), OutOfBoundsError, "within"),
        (lambda board: board.chord(4, 4, within=(0, 0, 5, 5)), OutOfBoundsError, "within"),
        (lambda board: board.resume(Rect(0, 0, -1, 1)), BoardError, "height"),
        (lambda board: board[0], TypeError, "row, col"),
        (lambda board: board[0, 10**6], OutOfBoundsError, "999999"),
        (lambda board: list(board), TypeError, "iterable"),
        (lambda board: board.view(), TooLargeError, "limit"),
        (lambda board: board.view((0, 0, 0, 10**30)), TooLargeError, "limit"),
        (lambda board: board.view(range(10**30)), TypeError, "rect"),
        (lambda board: board.reveal([10**5000], 0), TypeError, "list"),
        (lambda board: board.to_dense(), TooLargeError, "limit"),
        (lambda board: board.reveal(5, 5, within=(0, 0, 9)), BoardError, "within"),
        (lambda board: board.unflag(0, 0.0), TypeError, "col"),
        (lambda board: setattr(board, "keep_playing", 1), TypeError, "keep_playing"),
    ],
)
def test_a_refused_call_changes_nothing(call, error, words):
    """The board has something of every kind to lose, a move to redo among them."""
    board = Board(10**6, 10**6, [(3, 3), (20, 20)])
    board.flag(0, 0)
    board.reveal(4, 4)
    board.reveal(30, 30, within=(25, 25, 9, 9))
    board.flag(3, 3)
    board.undo()
    before = pickle.dumps(board)
    with pytest.raises(error, match=words):
        call(board)
    assert pickle.dumps(board) == before


class Logged(Board):
    log = None


def test_copies_keep_what_a_subclass_adds():
    board = Logged(3, 3)
    board.log = [board]
    for twin in (copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert type(twin) is Logged and twin.log[0] is twin
