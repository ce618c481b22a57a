"""Hypothesis strategies, and ways between plain cells and the kernel's forms."""

import random
from itertools import pairwise

import numpy as np
from hypothesis import strategies as st

from sparse_mines import Region
from sparse_mines._sets.region import as_region

from .reference import cells_in


def rects(low=-3, high=14, longest=12):
    corner, side = st.integers(low, high), st.integers(0, longest)
    return st.tuples(corner, corner, side, side)


@st.composite
def layouts(draw, longest=24):
    """Rows, columns and mines: noise of any density, and sometimes the walls of rooms."""
    rows, cols = draw(st.integers(1, longest)), draw(st.integers(1, longest))
    rng = random.Random(draw(st.integers(0, 2**32)))
    density = draw(st.sampled_from([0.01, 0, 0.005, 0.03, 0.06, 0.1, 0.2, 0.6]))
    board = cells_in((0, 0, rows, cols))
    mines = {cell for cell in sorted(board) if rng.random() < density}
    for top, left, height, width in draw(st.lists(rects(-3, longest, longest), max_size=2)):
        mines |= cells_in((top, left, height, width)) - cells_in(
            (top + 1, left + 1, height - 2, width - 2)
        )
    return rows, cols, sorted(mines & board)


def as_array(cells):
    return np.array(list(cells), np.int64).reshape(-1, 2)


def spans_in(shape):
    return Region(shape)._spans


def cells_of_pieces(pieces):
    """Sorted, and twice if two pieces overlap."""
    return sorted(cell for piece in pieces for cell in as_region(piece))


def assert_canonical(region):
    rows, starts, edges = (array.tolist() for array in region._spans.arrays())
    bands = [edges[begin:end] for begin, end in pairwise(starts)]
    assert len(rows) == len(starts) and starts[0] == 0 and starts[-1] == len(edges)
    assert all(a < b for a, b in pairwise(rows))
    assert all(len(band) % 2 == 0 and all(a < b for a, b in pairwise(band)) for band in bands)
    assert all(a != b for a, b in pairwise(bands))
    assert not bands or (bands[0] and bands[-1])
