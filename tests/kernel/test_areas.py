"""Connected areas, masks and bins, each against NumPy or SciPy."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from sparse_mines import Rect, Region
from sparse_mines._kernel.bins import Bins
from sparse_mines._kernel.bits import blanks_of, from_mask
from sparse_mines._kernel.connect import label
from sparse_mines._kernel.masks import to_mask

from ..strategies import layouts, rects, spans_in

BLOCK = np.ones((3, 3), bool)


@given(layouts(140))
def test_blank_areas(layout):
    rows, cols, mines = layout
    rect, mined = Rect(-5, 7, rows, cols), Region.from_cells(mines).mask((0, 0, rows, cols))
    assert np.array_equal(to_mask([from_mask(mined, rect)], rect), mined)
    labels, count = ndimage.label(~ndimage.binary_dilation(mined, BLOCK), BLOCK)
    areas = label(blanks_of(mined, rect).spans())
    assert areas.parts == count
    for area in range(min(count, 3)):
        assert np.array_equal(to_mask([areas.only(np.array([area]))], rect), labels == area + 1)


@given(st.lists(rects(-3, 30, 30), max_size=5), st.integers(1, 31), st.integers(1, 29))
def test_bins_count_spans_and_points_alike(shape, down, across):
    rows, cols = np.arange(down + 1) * 31 // down, np.arange(across + 1) * 29 // across
    mask = Region(shape).mask((0, 0, 31, 29)).astype(int)
    expected = np.add.reduceat(np.add.reduceat(mask, rows[:-1]), cols[:-1], axis=1)
    bins = Bins(rows, cols)
    bins.add(spans_in(shape))
    assert np.array_equal(bins.counts, expected)
    bins.add_points(np.argwhere(mask).copy(), -1)
    assert not bins.counts.any()
