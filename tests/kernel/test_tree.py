"""The k-d tree that holds what is swept and what is pending."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Rect, Region
from sparse_mines._kernel import tree
from sparse_mines._sets.region import as_region

from ..reference import cells_in
from ..strategies import rects


@pytest.fixture(autouse=True)
def small_leaves(monkeypatch):
    monkeypatch.setattr(tree, "LEAF_SPANS", 2)


@given(st.lists(st.tuples(st.booleans(), rects(-20, 40)), max_size=25), rects(-20, 40, 40))
def test_behaves_as_a_set(changes, window):
    held, cells = tree.Tree(), set()
    for adding, rect in changes:
        held = held.changed(Region([rect])._spans, adding)
        cells = cells | cells_in(rect) if adding else cells - cells_in(rect)
        assert as_region(held.joined()) == cells and bool(held) == bool(cells)
    inside = cells & cells_in(window)
    assert as_region(held.clip(Rect(*window))) == inside
    assert as_region(held.common(Region([window])._spans)) == inside
    assert {cell for cell in cells_in(window) if held.has(*cell)} == inside


def depth(node):
    children = node.__reduce__()[1][3:]
    return 1 + max(map(depth, children), default=0)


@pytest.mark.parametrize(("down", "across"), [(0, 3), (-3, 0), (5, -3)])
def test_walking_one_way_keeps_it_shallow(down, across):
    held = tree.Tree()
    for step in range(1000):
        held = held.add(Region([(step * down, step * across, 2, 2)])._spans)
    assert held.joined().area() == 4000 and depth(held) < 30
