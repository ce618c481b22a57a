"""The parts of a region, its growth and its rectangles, against SciPy."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from sparse_mines import Board, BoardError, OutOfBoundsError, Rect, Region, TooLargeError
from sparse_mines._kernel import spans

from ..limits import peak_bytes
from ..strategies import assert_canonical, layouts, rects

SQUARE = np.ones((3, 3), bool)
corners = st.sampled_from([0, -7, 10**18, -(2**61) + 9])


@st.composite
def masks(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    mask = rng.random(rng.integers(1, 14, 2)) < draw(st.sampled_from([0, 0.2, 0.5, 0.8, 1]))
    return mask.repeat(draw(st.integers(1, 3)), axis=0)


@given(masks(), corners, st.sampled_from([4, 8]))
def test_components_are_those_of_scipy(mask, corner, connectivity):
    labels, count = ndimage.label(mask, SQUARE if connectivity == 8 else None)
    parts = Region.from_cells(np.argwhere(mask) + corner).components(connectivity=connectivity)
    assert len(parts) == count and parts.areas.dtype == parts.bounds.dtype == np.int64
    assert parts.areas.tolist() == np.bincount(labels.flat)[1:].tolist()
    assert parts.bounds.tolist() == [
        [rows.start + corner, cols.start + corner, rows.stop - rows.start, cols.stop - cols.start]
        for rows, cols in ndimage.find_objects(labels)
    ]
    for number, part in enumerate(parts):
        assert_canonical(part)
        assert np.array_equal(part.mask((corner, corner, *mask.shape)), labels == number + 1)
        assert part == parts[number - count]
    padded = np.pad(labels, 1) - 1
    cells = np.random.default_rng(1).permutation(np.argwhere(padded > -9))
    assert parts.labels(cells + corner - 1).tolist() == padded[tuple(cells.T)].tolist()


def test_areas_are_exact_at_any_size():
    side = 10**18
    frame = Region([(0, 0, side, side)]) - Rect(1, 1, side - 2, side - 2)
    parts = (frame | {(9, 9)}).components()
    assert parts.areas.tolist() == [4 * side - 4, 1] and parts.areas.dtype == np.int64
    parts = pickle.loads(pickle.dumps((frame | Rect(9, 9, 2**32, 2**31)).components()))
    assert parts.areas.tolist() == [4 * side - 4, 2**63] and parts.areas.dtype == object
    assert parts.labels([(10**30, 0), (9, 9)]).tolist() == [-1, 1]


def test_changing_an_answer_changes_no_later_one():
    parts = Region([(0, 0, 2, 2)]).components()
    parts.areas[:] = parts.bounds[:] = 0
    assert (parts.areas.tolist(), parts.bounds.tolist()) == ([4], [[0, 0, 2, 2]])


@pytest.mark.heavy
def test_taking_one_part_costs_its_own_size():
    parts = Region.from_cells(np.arange(200_000)[:, None] * (2, 3)).components()
    assert parts[0] == {(0, 0)}
    with peak_bytes() as peak:
        assert parts[-1] == {(399_998, 599_997)}
    assert peak.bytes < 20_000


@given(masks(), corners, st.integers(0, 8))
def test_growing_is_a_dilation(mask, corner, by):
    grown = Region.from_cells(np.argwhere(mask) + corner).grow(by)
    expected = ndimage.maximum_filter(np.pad(mask, by), 2 * by + 1, mode="constant")
    assert_canonical(grown)
    assert grown == Region.from_cells(np.argwhere(expected) + corner - by)


def test_the_limit_is_on_all_the_steps_of_growing(monkeypatch):
    monkeypatch.setattr(spans, "MAX_NEW_SPANS", 500)
    with pytest.raises(TooLargeError):
        Region.from_cells(np.arange(100)[:, None] * (1, 1000)).grow(100)


def test_growing_costs_nothing_for_the_distance():
    assert Region([(0, 0, 1, 1)]).grow(10**18) == Region([Rect(0, 0, 1, 1).grow(10**18)])
    assert not Region().grow(10**30)


@given(st.lists(rects(), max_size=8), st.sampled_from([np.int64, np.int16, object]))
def test_an_array_of_rectangles_goes_both_ways(shape, dtype):
    region = Region(np.array(shape, dtype).reshape(-1, 4))
    assert_canonical(region)
    assert set(region) == {cell for rect in shape for cell in Region([rect])}
    array = region.to_rects()
    assert array.dtype == np.int64 and array.shape == (len(region.rects()), 4)
    assert list(map(tuple, array.tolist())) == region.rects() and Region(array) == region


@given(layouts(25), rects(-3, 20, 20))
def test_blanks_and_what_a_click_on_one_would_open(gears, layout, rect):
    rows, cols, mines = layout
    board = Board(rows, cols, mines)
    mined = Region.from_cells(mines).mask(board.bounds)
    blanks = board.blanks()
    assert np.array_equal(blanks.mask(board.bounds), ~ndimage.binary_dilation(mined, SQUARE))
    assert board.blanks(rect) == blanks & Rect(*rect)
    for part, opening in zip(blanks.components(), board.openings(), strict=True):
        assert (next(iter(part)), part.area, part.bounds) == opening
        assert board.copy().reveal(*opening.at).cells == part.grow() & board.bounds


def test_blanks_of_a_density_need_a_rect_under_the_limit():
    world, rect = Board.infinite(density=0.1, seed=1), Rect(-(10**17), 5, 30, 30)
    assert world.blanks(rect) == Region([rect]) - (Region([rect]).grow() & world.mines).grow()
    with pytest.raises(TypeError, match="not listed"):
        world.blanks()
    with pytest.raises(TooLargeError):
        world.blanks((0, 0, 10**6, 10**6))


def test_too_many_blanks_are_refused(monkeypatch):
    monkeypatch.setattr(spans, "MAX_NEW_SPANS", 500)
    monkeypatch.setattr("sparse_mines._kernel.sorting.PART_CELLS", 50)
    with pytest.raises(TooLargeError, match="blanks"):
        Board.random(10**6, 10**6, 1000, seed=1).blanks()


def test_exploded_mines_are_counted():
    board = Board(3, 3, pd.DataFrame({"X": [0, 2], "Y": [1, 1]}), keep_playing=True)
    board.reveal_many([(1, 0), (1, 1), (1, 2)])
    assert board.exploded_count == 2 == Board.from_bytes(board.to_bytes()).exploded_count
    assert board.undo() and board.exploded_count == 0


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda region: region.grow(-1), BoardError),
        (lambda region: region.grow(1.0), TypeError),
        (lambda region: region.grow(2**61), OutOfBoundsError),
        (lambda region: region.components(connectivity=6), BoardError),
        (lambda region: region.components()[1], IndexError),
        (lambda region: region.components()[-2], IndexError),
        (lambda region: region.components()[0.0], TypeError),
        (lambda region: region.components().labels((0, 0)), TypeError),
        (lambda _: Region(np.array([[0, 0, -1, 1]])), BoardError),
        (lambda _: Region(np.array([[2**62, 0, 2**62, 1]])), OutOfBoundsError),
        (lambda _: Region(np.ones((1, 4))), TypeError),
    ],
)
def test_bad_input(call, error):
    with pytest.raises(error):
        call(Region([(0, 0, 2, 2)]))
