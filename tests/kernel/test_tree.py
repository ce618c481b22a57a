"""The k-d tree that holds what is flooded and what is pending."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Rect, Region
from sparse_mines._kernel import tree
from sparse_mines._kernel.points import spans_of
from sparse_mines._kernel.spans import from_rect

from ..reference import cells_in
from ..strategies import cells_of_pieces, rects, spans_in


@given(
    st.lists(st.tuples(st.booleans(), st.lists(rects(-20, 40), max_size=4)), max_size=12),
    st.lists(rects(-20, 40, 40), min_size=1, max_size=4),
)
def test_behaves_as_a_set(gears, changes, shape):
    held, cells = tree.Tree(), set()
    for adding, change in changes:
        earlier, earlier_cells = held, cells
        held = held.changed(spans_in(change), adding)
        cells = cells | set(Region(change)) if adding else cells - set(Region(change))
        assert cells_of_pieces(held.pieces()) == sorted(cells) and bool(held) == bool(cells)
        assert cells_of_pieces(earlier.pieces()) == sorted(earlier_cells)
    window, asked = cells_in(shape[0]), set().union(*map(cells_in, shape))
    assert cells_of_pieces(held.crop(Rect(*shape[0])).pieces()) == sorted(cells & window)
    assert cells_of_pieces(held.common(spans_in(shape))) == sorted(cells & asked)
    assert cells_of_pieces(held.missing(spans_in(shape))) == sorted(asked - cells)
    assert {cell for cell in asked if held.has(*cell)} == cells & asked
    points = np.array(list(asked), np.int64).reshape(-1, 2)
    assert held.contains(points).tolist() == [cell in cells for cell in asked]


@pytest.mark.parametrize(("down", "across"), [(0, 3), (-3, 0), (5, -3)])
def test_walking_one_way_keeps_it_shallow(monkeypatch, down, across):
    monkeypatch.setattr(tree, "LEAF_SPANS", 2)
    held = tree.Tree()
    for step in range(1000):
        held = held.add(from_rect(Rect(step * down, step * across, 2, 2)))
    assert len(cells_of_pieces(held.pieces())) == 4000 and held.depth() < 30


def test_tall_spans_and_scattered_cells_do_not_shatter():
    count = 400
    comb = spans_in([(0, 4 * i, 10**9, 1) for i in range(count)])
    dots = spans_of((3 * i, 4 * i + 2 * (i % 2)) for i in range(count))
    assert (comb | dots).size > count**2 // 2
    for pieces in (tree.Tree(comb).add(dots).pieces(), tree.Tree(dots).missing(comb)):
        assert sum(piece.size for piece in pieces) < 20 * count


def test_a_narrow_window_cuts_a_wide_leaf_for_good():
    held = tree.Tree(spans_of((i, i * 7919 % 4000 * 10**6) for i in range(4000)))
    assert cells_of_pieces(held.crop(Rect(0, 0, 4000, 10)).pieces()) == [(0, 0)]
    home = next(piece for piece in held.pieces() if piece.has(0, 0))
    assert home.size <= tree.LEAF_SPANS and len(cells_of_pieces(held.pieces())) == 4000
