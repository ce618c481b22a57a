"""Both kinds of field, the sorted index behind one of them, and the hash set in front of both."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Rect, Region
from sparse_mines._mines import hash_set, sorted_index
from sparse_mines._mines.hash_set import MineSet
from sparse_mines._mines.listed import ListedMines
from sparse_mines._mines.seeded import SeededMines

from .. import seed_reference
from ..reference import around, cells_in
from ..strategies import as_array, cells_of_pieces, layouts, rects, spans_in


@st.composite
def fields(draw):
    """A field, and its mines by an independent route."""
    rows, cols, mines = draw(layouts(30))
    bounds, density = Rect(0, 0, rows, cols), draw(st.sampled_from([None, None, 0, 0.03, 0.3, 1]))
    if density is None:
        return ListedMines.of(bounds, as_array(mines)), set(mines)
    cells = cells_in(bounds) - cells_in((1, 1, 3, 3))
    mines = {cell for cell in cells if seed_reference.is_mine(density, 5, *cell)}
    return SeededMines(bounds, density, 5, (2, 2)), mines


@given(fields(), st.lists(st.lists(rects(-3, 25, 20), max_size=3), min_size=1, max_size=3))
def test_every_question_has_the_answer_of_a_set(gears, drawn, shapes):
    field, mines = drawn
    pieces = [spans_in(shape).clip(field.bounds) for shape in shapes]
    cells, hashed = sorted(set(cells_of_pieces(pieces))), MineSet(field)
    assert list(map(tuple, field.among(pieces).tolist())) == sorted(mines.intersection(cells))
    assert set(cells_of_pieces(field.taken_from(pieces))) == set(cells) - mines
    for rect in shapes[0]:
        assert Region.from_cells(field.within(Rect(*rect))) == mines & cells_in(rect)
    counts = [len(mines & {cell, *around(cell)}) for cell in cells]
    assert field.counts(as_array(cells), 1).tolist() == counts
    assert field.contains(as_array(cells)).tolist() == [cell in mines for cell in cells]
    codes = [9 if cell in mines else count for cell, count in zip(cells, counts, strict=True)]
    assert [hashed.code(*cell) for cell in cells] == codes


def test_counts_reach_across_lanes():
    field = SeededMines(Rect(0, 0, 40, 10**6), 4e-4, 5, None)
    mines = field.within(Rect(0, 0, 40, 9000))
    cells = sorted({near for mine in mines.tolist() for near in around(mine) if 0 <= near[0] < 40})
    expected = [
        sum(0 <= r < 40 and seed_reference.is_mine(4e-4, 5, r, c) for r, c in [cell, *around(cell)])
        for cell in cells
    ]
    assert field.counts(as_array(cells), 1).tolist() == expected != []


def test_a_window_reads_only_the_strips_that_it_meets(monkeypatch):
    monkeypatch.setattr(sorted_index, "STRIP", 10)
    index = sorted_index.SortedIndex(as_array((i, 5) for i in range(1000)))
    assert [strip.rows.top for strip in index.strips(Rect(495, 0, 20, 9))] == [490, 500, 510]


def test_narrow_windows_stop_paying_for_the_mines_in_their_rows(monkeypatch):
    scans, crop = [], sorted_index.crop
    monkeypatch.setattr(sorted_index, "crop", lambda *given: scans.append(1) or crop(*given))
    field = ListedMines.of(Rect(0, 0, 999, 10**9), as_array((i, i * 10**6) for i in range(999)))
    for i in range(200):
        assert field.within(Rect(0, i * 10**6, 999, 10**6)).tolist() == [[i, i * 10**6]]
    assert len(scans) < 2 * sorted_index.SORT_STEPS


@pytest.mark.parametrize("density", [0.5, 1e-9])
def test_the_hash_set_is_bounded(monkeypatch, density):
    monkeypatch.setattr(hash_set, "SPARE_BLOCKS", 50)
    mines = MineSet(SeededMines(Rect(0, 0, 9, 10**6), density, 1, None))
    for col in range(0, 3000, 31):
        assert mines.has(0, col) == seed_reference.is_mine(density, 1, 0, col)
        assert mines.size() < 50 + 6 * 6 + 2


def test_the_hash_set_asks_its_field_once_for_a_patch(monkeypatch):
    field, asked = ListedMines.of(Rect(0, 0, 99, 99), np.array([[3, 4], [70, 70]])), []
    monkeypatch.setattr(
        field, "fetch", lambda *given, fetch=field.fetch: asked.append(1) or fetch(*given)
    )
    mines = MineSet(field)
    assert [cell for cell in cells_in((0, 0, 32, 32)) if mines.has(*cell)] == [(3, 4)]
    assert len(asked) == 1
