"""Regions, flags, mines and builtin sets, on either side of every operator."""

import operator
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Board, Flags, Mines, Region, Revealed, TooLargeError

COMBINING = [operator.or_, operator.and_, operator.sub, operator.xor]
COMPARING = [operator.eq, operator.ne, operator.le, operator.lt, operator.ge, operator.gt]
cell_sets = st.frozensets(st.tuples(st.integers(0, 2), st.integers(0, 2)))


def every_form(cells):
    board = Board(3, 3, cells)
    for cell in cells:
        board.flag(*cell)
    opened = Board.from_dense([["EX"[(r, c) in cells] for c in range(3)] for r in range(3)])
    return [
        Region.from_cells(cells),
        board.flags,
        board.mines,
        opened.revealed.keys(),
        set(cells),
        cells,
    ]


@given(cell_sets, cell_sets, st.booleans())
def test_every_pair_acts_as_builtin_sets_do(first, second, nested):
    second = second | first if nested else second
    for a, b in product(every_form(first), every_form(second)):
        for combine in COMBINING:
            assert set(combine(a, b)) == combine(first, second)
        for compare in COMPARING:
            assert compare(a, b) is compare(first, second)
        assert a.isdisjoint(b) is first.isdisjoint(second)


@given(cell_sets)
def test_equal_things_hash_alike(cells):
    assert {cells: 1}[Region.from_cells(cells)] == 1


@pytest.mark.parametrize(
    "rects",
    [[], [(-9, -9, 1030, 1030)], [(-(2**61), -(2**61), 3, 3), (2**61 - 3, 2**61 - 3, 3, 3)]],
)
def test_a_region_of_any_size_and_place_finds_its_frozenset(rects):
    assert Region(rects) in {frozenset(Region(rects))}


def test_a_huge_region_hashes_without_being_listed():
    halves = Region([(0, 0, 10**9, 10**9), (10**9, 0, 10**9, 10**9)])
    assert hash(halves) == hash(Region([(0, 0, 2 * 10**9, 10**9)]))


def test_the_type_of_each_result():
    huge, (_, flags, mines, keys, cells, _) = (
        Region([(1, 0, 10**18, 10**18)]),
        every_form({(0, 0), (1, 1)}),
    )
    for small, kind in ((flags, frozenset), (mines, frozenset), (keys, set), (cells, set)):
        assert (type(small & huge), type(small - huge)) == (kind, kind)
        assert (small & huge, small - huge) == ({(1, 1)}, {(0, 0)})
        assert (huge | small).area == 10**36 + 1
        assert not small <= huge and not small >= huge and small != huge and huge | small > small
    assert flags | huge == mines | huge == cells | huge == huge | keys
    assert (cells ^ huge).area == (huge ^ cells).area == 10**36
    with pytest.raises(TooLargeError):
        huge ^ flags
    assert type(flags ^ Region()) is type(Region() ^ flags) is frozenset
    assert type(mines - flags) is type(flags | cells) is type(cells - flags) is frozenset


def test_mines_from_a_density_answer_whatever_needs_only_some_of_them():
    world, part = Board.infinite(density=0.3, seed=1), Region([(10**17, -5, 6, 6)])
    mines = set(map(tuple, world.mines.within(part.bounds).tolist()))
    for cell in mines:
        world.flag(*cell)
    assert part & world.mines == world.mines & part == set(part) & world.mines == mines != set()
    assert part - world.mines == set(part) - world.mines == set(part) - mines
    assert world.flags <= world.mines and mines <= world.mines != mines
    assert not world.flags - world.mines
    assert world.flags != world.mines != world.revealed.keys()
    for needs_all in (lambda: part | world.mines, lambda: world.mines - part):
        with pytest.raises(TypeError, match="not listed"):
            needs_all()


@pytest.mark.parametrize("many", [np.array([[1, 1]]), np.ones((2, 2), int), [(1, 1)]])
def test_many_cells_are_not_one_cell(many):
    board = Board(3, 3, [(1, 1)])
    for cells in (board.mines, board.flags, board.revealed, board.hidden()):
        with pytest.raises(TypeError, match="one \\(row, col\\) pair"):
            many in cells  # noqa: B015


def test_the_types_of_the_views_are_public():
    board = Board(1, 1)
    assert (type(board.mines), type(board.flags), type(board.revealed)) == (Mines, Flags, Revealed)
