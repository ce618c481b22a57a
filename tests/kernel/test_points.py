"""The loops over sorted arrays of cells."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Rect
from sparse_mines._kernel.digits import digits_round
from sparse_mines._kernel.points import (
    add_counts,
    crop,
    crop_by_column,
    insert,
    lone,
    punched,
    sort_unique,
    to_spans,
)

from ..reference import around, cells_in
from ..strategies import as_array, layouts, rects, spans_in

far = st.integers(-(2**61), 2**61 - 1) | st.integers(-3, 3)


@given(st.lists(st.tuples(far, far)))
def test_sort_unique(cells):
    assert sort_unique(as_array(cells)).tolist() == sorted(map(list, set(cells)))


@given(*[st.sets(st.tuples(st.integers(-2, 2), st.integers(-2, 2)))] * 2)
def test_insert_is_the_union(old, new):
    buffer = as_array([*sorted(old), *[(9, 9)] * len(new)]).copy()
    used = insert(buffer, len(old), as_array(sorted(new)))
    assert buffer[:used].tolist() == sorted(map(list, old | new))


@given(layouts(60), rects(-3, 50, 60), st.integers(1, 60))
def test_both_crops(layout, rect, width):
    mines, rect = as_array(layout[2]), Rect(*rect[:3], rect[3] // width + 1)
    expected = sorted(map(list, set(layout[2]) & cells_in(rect)))
    assert crop(mines, rect)[0].tolist() == expected
    found = crop_by_column(mines, mines[:, 1].argsort().astype(np.uint16), rect)
    assert found is None or found.tolist() == expected


def test_a_narrow_window_is_found_by_column():
    mines = as_array((i, i * 37 % 1000) for i in range(1000))
    order = mines[:, 1].argsort().astype(np.uint16)
    assert crop_by_column(mines, order, Rect(0, 36, 900, 2)).tolist() == [[1, 37], [28, 36]]


@given(layouts(40))
def test_a_lone_mine_has_no_other_within_three_steps(layout):
    rows, cols, mines = layout
    for (row, col), alone in zip(mines, lone(as_array(mines), Rect(0, 0, rows, cols)), strict=True):
        assert not alone or cells_in((row - 3, col - 3, 7, 7)) & set(mines) == {(row, col)}


@given(layouts(), rects(), st.integers(0, 1))
def test_add_counts(layout, rect, radius):
    mines, cells = set(layout[2]), sorted(cells_in(rect))
    totals = np.ones(len(cells), np.uint8)
    add_counts(as_array(cells), as_array(layout[2]), radius, totals)
    assert totals.tolist() == [1 + len(mines & {c, *around(c) * radius}) for c in cells]


@given(layouts(), rects(-3, 14, 30), st.integers(8, 40))
def test_digits_in_batches_of_any_size(layout, rect, batch):
    mines, special = set(layout[2]), set(layout[2][::3])
    marked = np.array([mine in special for mine in layout[2]], bool)
    found, start = [], rect[:2]
    while start:
        cells, counts, beside, start = digits_round(as_array(layout[2]), marked, rect, start, batch)
        found += zip(map(tuple, cells.tolist()), counts.tolist(), beside.tolist(), strict=True)
    assert found == [
        (cell, len(near), bool(near & special))
        for cell in sorted(cells_in(rect) - mines)
        if (near := mines.intersection(around(cell)))
    ]


@given(
    st.lists(rects(-8, 8, 9), max_size=4),
    st.lists(st.tuples(*[st.integers(-9, 12)] * 2), max_size=40),
)
def test_punched_is_the_difference(boxes, cells):
    spans, holes = spans_in(boxes), sort_unique(as_array(cells))
    assert punched(spans, holes, 10**4) == spans - to_spans(holes)
    assert punched(spans, holes, spans.size - 1) is None
