"""Openings and 3BV where lone mines, which are counted apart, lie in several openings."""

import numpy as np
import pytest
from scipy import ndimage

from sparse_mines import Board
from sparse_mines._queries import stats

BLOCK = np.ones((3, 3), bool)


@pytest.mark.parametrize("density", [0.002, 0.02])
def test_rooms_with_lone_mines_match_scipy(monkeypatch, density):
    monkeypatch.setattr(stats, "_BATCH", 50)
    mined = np.random.default_rng(1).random((120, 150)) < density
    mined[50, :] = mined[:, 60] = True
    blank = ~ndimage.binary_dilation(mined, BLOCK)
    labels, count = ndimage.label(blank, BLOCK)
    digits_left = ~ndimage.binary_dilation(blank, BLOCK) & ~mined
    board = Board.from_mask(mined)
    assert [each.blanks for each in board.openings()] == np.bincount(labels[blank])[1:].tolist()
    assert board.stats() == (count, count + digits_left.sum())
