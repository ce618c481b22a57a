"""The areas of a bitmap against SciPy, with and without a main area."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from sparse_mines._base.geometry import Rect, slices
from sparse_mines._kernel import bit_areas
from sparse_mines._kernel.bit_areas import BitAreas, mask_of
from sparse_mines._kernel.bits import from_mask, packed
from sparse_mines._kernel.connect import label


@st.composite
def masks(draw):
    """A mask, the rectangle that it covers, and a part of that."""
    rect = Rect(-3, -70, draw(st.integers(1, 12)), draw(st.integers(1, 260)))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    top, left = (draw(st.integers(0, side - 1)) for side in rect[2:])
    size = (draw(st.integers(1, side)) for side in rect[2:])
    part = Rect(rect.top + top, rect.left + left, *size).clip(rect)
    return rng.random(rect[2:]) < draw(st.sampled_from([0, 0.02, 0.4, 0.7, 1])), rect, part


@given(masks())
def test_a_part_of_a_bitmap(drawn):
    mask, rect, part = drawn
    clipped, expected = packed(mask, rect).clip(part), mask[slices(part, rect)]
    assert np.array_equal(clipped.mask(), expected)
    assert clipped.area() == expected.sum()
    assert clipped.bounds() == from_mask(expected, part).bounds()


@given(masks(), st.booleans(), st.sampled_from([0, 1000]))
def test_areas(monkeypatch, drawn, diagonal, cells_per_span):
    monkeypatch.setattr(bit_areas, "CELLS_PER_SPAN", cells_per_span)
    mask, rect, part = drawn
    labels, count = ndimage.label(mask, ndimage.generate_binary_structure(2, 1 + diagonal))
    areas, cells = BitAreas(packed(mask, rect), diagonal), from_mask(mask, rect)
    assert areas.parts == count

    expected = mask & np.isin(labels, labels[slices(part, rect)])
    for chosen in (areas.inside(part), areas.touching(cells.clip(part))):
        assert np.array_equal(mask_of(areas.only(chosen), rect), expected)
    pairs = zip(areas.inside(part), label(cells, diagonal).under(cells.clip(part)), strict=True)
    assert len(set(pairs)) == len(np.unique(labels[expected]))
