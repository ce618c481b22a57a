"""Regions, flags, mines and builtin sets, on either side of every operator."""

import operator
from contextlib import suppress
from itertools import product

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sparse_mines import Board, Flags, Mines, Rect, Region, Revealed, TooLargeError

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


def tables_of(cells):
    array = np.array(sorted(cells), np.int32).reshape(-1, 2)
    columns = {"row": array[:, 0], "col": array[:, 1]}
    frame = pd.DataFrame({"id": 7, "x": array[:, 1], "y": array[:, 0]})
    return [array, columns, pd.DataFrame(columns), frame, pa.table(columns)]


@settings(max_examples=settings().max_examples // 6)
@given(cell_sets, cell_sets, st.tuples(*[st.integers(0, 3)] * 4))
def test_a_table_stands_for_its_cells_and_a_rect_for_its_region(first, second, box):
    stand_ins = [(table, second) for table in tables_of(second)] + [(Rect(*box), Region([box]))]
    for ours, (given_as, meaning) in product(every_form(first)[:4], stand_ins):
        assert ours.isdisjoint(given_as) is ours.isdisjoint(meaning)
        for apply in COMBINING + COMPARING[2:]:
            result, expected = apply(ours, given_as), apply(ours, meaning)
            assert result == expected and type(result) is type(expected)
            with suppress(TypeError):
                result, expected = apply(given_as, ours), apply(meaning, ours)
                assert type(result) is type(expected) and result == expected


@pytest.mark.parametrize(
    "no_cells",
    [
        "ab", "", b"ab", (1, 1), [1, 1], (0, 0, 3, 3), ["ab"], {"row", "col"}, [(1.5, 1)], 7, None,
        {(1, "a")}, np.nonzero(np.eye(2)),
        np.array([1, 1]), np.ones((3, 3), bool), np.ones((1, 2)), pd.DataFrame([[1, 1]]),
    ],
)  # fmt: skip
def test_an_operand_that_holds_no_cells_is_refused(no_cells):
    for ours in every_form({(1, 1)})[:4]:
        for apply in [*COMBINING, *COMPARING[2:], type(ours).isdisjoint]:
            with pytest.raises(TypeError):
                apply(ours, no_cells)
        for apply in COMBINING:
            with pytest.raises(TypeError):
                apply(no_cells, ours)


def test_any_iterable_of_pairs_goes_with_flags_and_mines():
    mines = Board(9, 9, [(1, 2), (5, 6)]).mines
    for form in (list, iter, dict.fromkeys, pd.Series):
        assert mines - form([(1, 2), (0, 0)]) == {(5, 6)}
        assert not Region([(0, 0, 1, 1)]).isdisjoint(form([(1, 2), (0, 0)]))
    assert [(1, 2), (0, 0)] - mines == {(0, 0)}
    assert mines - np.array([[2**62, 0], [1, 2]]) == mines - {(1.0, 2.0)} == {(5, 6)}
    assert Region([(0, 0, 1, 1)]) - np.array([]) == {(0, 0)}


@given(cell_sets)
def test_equal_things_hash_alike(cells):
    assert {cells: 1}[Region.from_cells(cells)] == 1


@pytest.mark.parametrize(
    "rects",
    [[], [(-9, -9, 1024, 1024)], [(-(2**61), -(2**61), 3, 3), (2**61 - 3, 2**61 - 3, 3, 3)]],
)
def test_a_region_up_to_the_limit_and_at_any_place_finds_its_frozenset(rects):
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
