"""Edits of the mines. The state machine plays them between moves; these are the corners."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Board, BoardError

from ..limits import peak_bytes

cell_sets = st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=30)


@given(st.sampled_from([None, 0.05, 0.5]), cell_sets, st.lists(st.tuples(cell_sets, cell_sets)))
def test_any_run_of_edits(gears, density, mines, edits):
    board = Board(8, 8, mines) if density is None else Board.seeded(8, 8, density, seed=1)
    mines = set(map(tuple, board.mines.within(board.bounds).tolist()))
    for add, remove in edits:
        board.edit_mines(add - remove, remove)
        mines = (mines | add) - remove
        assert list(map(tuple, board.mines.within(board.bounds).tolist())) == sorted(mines)
    board.reveal_many(board.hidden() - board.mines)
    assert board.state == "won" and board.revealed_count == 64 - len(mines)


@pytest.mark.parametrize(
    ("add", "remove", "words"),
    [
        ([(5, 5)], [], r"\(4, 4\) would show 1 instead of B"),
        ([], [(10, 10)], r"\(9, 9\) would show B instead of 1"),
        ([(0, 0)], [], r"\(0, 0\) would gain a mine"),
        ([(3, 3)], [(3, 3)], r"\(3, 3\) is both"),
    ],
)
def test_a_refusal_names_the_cell(add, remove, words):
    board = Board(10**6, 10**6, [(10, 10)])
    board.reveal(500, 500)
    before = board.copy()
    with pytest.raises(BoardError, match=words):
        board.edit_mines(add, remove)
    assert board == before


def test_a_move_made_before_an_edit_keeps_its_cells():
    board = Board(10**6, 10**6, [(0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (50, 50)])
    move = board.reveal(500, 500)
    board.edit_mines(add=[(0, 0)])
    assert board.state == "playing" and move.cells.area == move.count == 10**12 - 10
    board.edit_mines(add=[(0, 1), (1, 0), (1, 1)])
    assert board.state == "won" and board.undo() == move


def test_an_edit_that_changes_nothing_keeps_the_redo_list():
    board = Board(9, 9, [(4, 4)])
    board.flag(0, 0)
    board.undo()
    board.edit_mines(add=[(4, 4)], remove=[(1, 1)])
    board.make_safe(0, 0)
    assert board.redo_count == 1


def test_an_edit_that_is_taken_back_leaves_an_equal_world():
    world, fresh = (Board.infinite(density=0.3, seed=1) for _ in "ab")
    mines = world.mines.within((10**17, -(10**17), 5, 5))
    world.edit_mines(remove=mines)
    assert world != fresh
    world.edit_mines(add=mines)
    assert world == fresh and world.to_bytes() == fresh.to_bytes()


def test_a_player_joins_a_world_far_away():
    world, far = Board.infinite(density=0.6, seed=1), (10**18 - 1, -(10**18))
    for cell in ((0, 0), far):
        world.make_safe(*cell)
        assert world.reveal(*cell) and world[cell] == "B"
    assert Board.from_bytes(world.to_bytes()) == world


def test_a_mine_that_must_move_may_go_anywhere_free(gears):
    homes = Counter()
    for other in range(10, 410):  # the choice follows from the other mines
        board = Board(1, 500, [(0, 0), (0, other)])
        board.make_safe(0, 0)
        (home,) = board.mines - {(0, other)}
        homes[home[1] // 100] += 1
    assert min(homes[part] for part in range(5)) > 50


def test_the_last_free_cell_is_found():
    board = Board.from_mask(np.arange(10**4).reshape(100, 100) != 7777)
    board.edit_mines(remove=[(0, 1), (1, 0), (1, 1)])
    board.make_safe(0, 0)
    assert (77, 77) in board.mines and len(board.mines) == 10**4 - 4
    with pytest.raises(BoardError, match="9 mines must move, but only 4"):
        board.make_safe(50, 50)


@pytest.mark.heavy
def test_an_edit_rewrites_only_a_part_of_the_mines():
    board = Board.random(10**6, 10**6, 10**6, seed=1)
    with peak_bytes() as peak:
        board.edit_mines(add=[(5, 5)])
    assert peak.bytes < 2 * 10**6 and len(board.mines) == 10**6 + 1
