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
    sort_unique,
    to_spans,
    without_points,
)

from ..reference import around, cells_in
from ..strategies import as_array, layouts, rects, spans_in

far = st.integers(-(2**61), 2**61 - 1) | st.integers(-3, 3)

MINED = np.random.default_rng(1).random((40, 1000)) < 0.1


@given(st.lists(st.tuples(far, far)))
def test_sort_unique(cells):
    assert sort_unique(as_array(cells)).tolist() == sorted(map(list, set(cells)))


@given(*[st.sets(st.tuples(st.integers(-2, 2), st.integers(-2, 2)))] * 2)
def test_insert_is_the_union(old, new):
    buffer = as_array([*sorted(old), *[(9, 9)] * len(new)]).copy()
    used = insert(buffer, len(old), as_array(sorted(new)))
    assert buffer[:used].tolist() == sorted(map(list, old | new))


@given(layouts(60), rects(-3, 50, 60))
def test_crop(layout, rect):
    expected = sorted(map(list, set(layout[2]) & cells_in(rect)))
    assert crop(as_array(layout[2]), Rect(*rect))[0].tolist() == expected


@given(st.integers(-2, 9), st.integers(-9, 999), st.integers(20, 40), st.integers(1, 9))
def test_both_crops_find_a_tall_window(top, left, height, width):
    mines, rect = np.argwhere(MINED).copy(), Rect(top, left, height, width)
    found = crop_by_column(mines, mines[:, 1].argsort().astype(np.uint16), rect)
    expected = [mine for mine in mines.tolist() if rect.contains(*mine)]
    assert found.tolist() == crop(mines, rect)[0].tolist() == expected


def test_a_narrow_window_is_found_by_column():
    mines = as_array((i, i * 37 % 1000) for i in range(1000))
    order = mines[:, 1].argsort().astype(np.uint16)
    assert crop_by_column(mines, order, Rect(0, 36, 900, 2)).tolist() == [[1, 37], [28, 36]]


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
def test_without_points_is_the_difference(boxes, cells):
    spans, holes = spans_in(boxes), sort_unique(as_array(cells))
    assert without_points(spans, holes, 10**4) == spans - to_spans(holes)
    assert without_points(spans, holes, spans.size - 1) is None
