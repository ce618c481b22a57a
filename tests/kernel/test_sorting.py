"""The sort, on the layouts that take each of its paths."""

import numpy as np
import pytest

from sparse_mines import COMPILED, Rect
from sparse_mines._kernel.points import sort_unique

SIDE = 10**9


def layouts(rng, count):
    spread = rng.integers(0, SIDE, (count, 2))
    yield spread
    yield spread % 40  # crowded into a corner, with many repeats
    yield np.concatenate([spread % 999, spread[:3]])  # and with a few far away
    yield spread * (0, 1)  # one row
    yield spread * (1, 0)  # one column
    yield spread >> rng.integers(0, 30, (count, 1))  # crowded at every scale
    yield spread[rng.integers(0, 9, count) % count] // 2 + spread % 30  # in a few clusters
    yield spread * 0 + SIDE - 1  # the last cell, again and again
    yield np.ascontiguousarray(np.unique(spread, axis=0)[::-1])


@pytest.mark.parametrize("count", [2, 24, 25, 26, 500, 2047, 2048, 5000, *[70_000] * COMPILED])
def test_cells_come_out_in_order_and_once(count):
    for cells in layouts(np.random.default_rng(count), count):
        expected = sorted(set(map(tuple, cells.tolist())))
        assert list(map(tuple, sort_unique(cells).tolist())) == expected
        assert list(map(tuple, sort_unique(cells, Rect(0, 0, SIDE, SIDE)).tolist())) == expected


@pytest.mark.parametrize("part", [1, 50, 1100])
def test_any_split_into_parts_gives_the_same_cells(monkeypatch, part):
    monkeypatch.setattr("sparse_mines._kernel.sorting.PART_CELLS", part)
    for cells in layouts(np.random.default_rng(part), 9000 if part > 1 else 60):
        assert np.array_equal(sort_unique(cells), np.unique(cells, axis=0))
