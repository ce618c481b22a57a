"""In an overview, 0 and 1 are exact answers, and the memory follows the result."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Board, Rect, Region
from sparse_mines._queries import overview

from ..limits import peak_bytes


@pytest.mark.parametrize("side", [8190, 2**13, 10**4, 12_000, 10**6, 2**27, 10**18])
def test_one_hidden_cell_keeps_a_bin_below_one(side):
    board = Board(side, side, [(5, 5)])
    board.flag(side - 9, side - 9)
    board.reveal(99, 99)
    assert (board.overview(None, (2, 2)) == 1).tolist() == [[False, True], [True, False]]


@pytest.mark.parametrize("side", [10**6, 10**30, 10**400])
def test_one_revealed_cell_keeps_a_bin_above_zero(side):
    board = Board(10**6, 10**6, [(5, 5)])
    board.reveal(5, 6)
    assert (board.overview((0, 0, side, side), (1, 2)) > 0).tolist() == [[True, False]]


@pytest.mark.parametrize("side", [10**6, 10**18])
def test_one_row_off_the_board_keeps_a_bin_below_one(side):
    board = Board(side, side)
    board.reveal(0, 0)
    assert (board.overview((-1, 0, side + 2, side), (3, 1)) == 1).tolist() == [[0], [1], [0]]


@given(st.data(), st.sampled_from([1, 10**3, 10**6, 10**16]), st.sampled_from([1, 4, 100]))
def test_every_share_is_that_of_exact_areas(data, unit, block_bins):
    def numbers(low, high):
        return st.builds(lambda n, more: n * unit + more, st.integers(low, high), st.integers(0, 2))

    board = Board(30 * unit, 30 * unit, [(2, 2)])
    board.reveal(9, 9, within=(0, 0, 20 * unit, 30 * unit))
    rect = Rect(*data.draw(st.tuples(*[numbers(-9, 20)] * 2, *[numbers(6, 50)] * 2)))
    down, across = data.draw(st.tuples(st.integers(1, 6), st.integers(1, 6)))
    with patch.object(overview, "BLOCK_BINS", block_bins):
        shares = board.overview(rect, (down, across))
    revealed = Region([board.bounds]) - board.hidden()
    for (y, x), share in np.ndenumerate(shares):
        top, bottom = (rect.top + i * rect.height // down for i in (y, y + 1))
        left, right = (rect.left + i * rect.width // across for i in (x, x + 1))
        cells = Region([(top, left, bottom - top, right - left)])
        count = (cells & revealed).area
        assert share == pytest.approx(count / cells.area, rel=1e-6, abs=0)
        assert (share == 1) == (count == cells.area)


@pytest.mark.parametrize("shape", [(1, 2**20), (2**20, 1), (2**10, 2**10)])
@pytest.mark.parametrize("side", [10**7, 10**40])
def test_it_takes_little_more_memory_than_its_result(monkeypatch, side, shape):
    monkeypatch.setattr(overview, "BLOCK_BINS", 2**14)
    board = Board(10**7, 10**7)
    with peak_bytes() as peak:
        shares = board.overview((0, 0, side, side), shape)
    assert peak.bytes < 1.5 * shares.nbytes
