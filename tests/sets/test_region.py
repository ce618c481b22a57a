import copy
import operator
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import BoardError, OutOfBoundsError, Rect, Region, TooLargeError
from sparse_mines._kernel import spans

from ..reference import cells_in
from ..strategies import assert_canonical, rects

shapes = st.lists(rects(), max_size=6)


def both(shape):
    return Region(shape), set().union(*map(cells_in, shape))


@given(shapes, shapes, st.sampled_from([operator.or_, operator.and_, operator.sub]), rects())
def test_behaves_as_a_set(first, second, combine, window):
    (a, a_cells), (b, b_cells) = both(first), both(second)
    region, cells = combine(a, b), combine(a_cells, b_cells)
    assert_canonical(region)
    assert combine(a, b_cells) == region
    assert list(region) == sorted(cells)
    assert (region.area, bool(region)) == (len(cells), bool(cells))
    assert (a == b, a <= b) == (a_cells == b_cells, a_cells <= b_cells)
    assert region == Region.from_cells(cells) == Region(region.rects()) == cells
    assert hash(region) == hash(Region.from_cells(cells))
    assert sum(rect.area for rect in region.rects()) == len(cells)
    assert {cell for cell in cells_in(window) if cell in region} == cells & cells_in(window)
    mask = region.mask(window)
    assert mask.shape == window[2:] and mask.dtype == bool
    assert {(r + window[0], c + window[1]) for r, c in np.argwhere(mask)} == cells & cells_in(
        window
    )


@given(shapes)
def test_bounds_are_tight(shape):
    region, cells = both(shape)
    if not cells:
        assert region.bounds is None
        return
    rows, cols = zip(*cells, strict=True)
    top, left = min(rows), min(cols)
    assert region.bounds == (top, left, max(rows) - top + 1, max(cols) - left + 1)


def test_huge_regions_stay_small():
    side = 2 * 10**18
    region = Region([(-(10**18), -(10**18), side, side)]) - Region.from_cells([(0, 0)])
    assert region.area == side**2 - 1
    assert next(iter(region)) == (-(10**18), -(10**18))
    assert region == pickle.loads(pickle.dumps(region)) == copy.deepcopy(region)
    assert eval(repr(region)) == region
    assert (10**30, 0) not in region and "cell" not in region
    assert not region.mask((10**30, 0, 2, 2)).any()


def test_a_long_repr_is_shortened():
    assert len(repr(Region.from_cells([(i, i) for i in range(1000)]))) < 100


def stripes(count):
    return (
        Region((0, 2 * i, 2 * count, 1) for i in range(count)),
        Region((2 * i, 0, 1, 2 * count) for i in range(count)),
    )


@pytest.mark.heavy
def test_an_operator_refuses_to_explode():
    tall, wide = stripes(20_000)
    with pytest.raises(TooLargeError, match="spans"):
        tall & wide


def test_the_limit_counts_the_result_not_its_bound(monkeypatch):
    monkeypatch.setattr(spans, "MAX_NEW_SPANS", 10)
    tall, wide = stripes(30)
    assert (tall & Region.from_cells([(i, i) for i in range(60)])).area == 30
    with pytest.raises(TooLargeError):
        tall | wide


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: Region([(0, 0, -1, 1)]), BoardError),
        (lambda: Region([(0, 0, 1)]), BoardError),
        (lambda: Region([(0, 0, 1.0, 1)]), TypeError),
        (lambda: Region(Rect(0, 0, 1, 1)), TypeError),
        (lambda: Region(3), TypeError),
        (lambda: Region([(0, 0, 2**63, 1)]), OutOfBoundsError),
        (lambda: Region.from_cells([(2**70, 0)]), OutOfBoundsError),
        (lambda: Region().mask((0, 0, 10**6, 10**6)), TooLargeError),
        (lambda: Region().mask(None), TypeError),
        (lambda: Region() | [(0, 0)], TypeError),
        (lambda: (1.0, 2) in Region(), TypeError),
    ],
)
def test_bad_input(call, error):
    with pytest.raises(error):
        call()


def test_bands_that_merge_again_do_not_count_against_the_limit(monkeypatch):
    monkeypatch.setattr(spans, "MAX_NEW_SPANS", 10)
    tall, _ = stripes(30)
    on, between = (Region.from_cells([(2 * i, 2 * i + n) for i in range(30)]) for n in (0, 1))
    assert tall | on == tall - between == tall


@given(st.sets(st.integers(0, 200), min_size=40), shapes, st.integers(-20, 200))
def test_a_long_band_against_a_short_one(cols, shape, shift):
    comb = both([(0, col, 9, 1) for col in cols])
    small = both([(top, left + shift, height, width) for top, left, height, width in shape])
    for combine in (operator.and_, operator.sub):
        for (a, a_cells), (b, b_cells) in ((comb, small), (small, comb)):
            assert_canonical(combine(a, b))
            assert combine(a, b) == combine(a_cells, b_cells)
