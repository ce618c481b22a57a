"""The ways to flood a window give the same cells, at every density and where they hand over."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from sparse_mines import COMPILED, Board
from sparse_mines._game.flood import bfs, one_window

from ..reference import Game, cells_in

SQUARE = np.ones((3, 3), bool)
WAYS = {"obstacles": 10**9, "either": one_window.WORK_PER_TILE, "all tiles": 0}


def opening(mined, flagged, click, within):
    """The cells that a click on a blank opens, by SciPy."""
    allowed = np.zeros_like(mined)
    allowed[within[0] : within[0] + within[2], within[1] : within[1] + within[3]] = True
    blanks = allowed & ~flagged & ~ndimage.binary_dilation(mined, SQUARE)
    labels, _ = ndimage.label(blanks, SQUARE)
    return ndimage.binary_dilation(labels == labels[click], SQUARE) & ~flagged, allowed


def check(rows, cols, density, seed, flag_count, confined):
    rng = np.random.default_rng(seed)
    mined, flagged = rng.random((rows, cols)) < density, np.zeros((rows, cols), bool)
    flagged[rng.integers(0, rows, flag_count), rng.integers(0, cols, flag_count)] = True
    click = row, col = rows // 2, cols // 2
    mined[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2] = flagged[click] = False
    within = (row // 3, col // 3, row + 1, col + 1) if confined else (0, 0, rows, cols)
    reached, allowed = opening(mined, flagged, click, within)

    board = Board.from_mask(mined)
    board.flag_many(np.argwhere(flagged))
    move = board.reveal(*click, within=within)
    assert np.array_equal(board.view() <= 8, reached & allowed)
    assert np.array_equal(move.cells.mask(board.bounds), reached & allowed)
    assert np.array_equal(board.pending.mask(board.bounds), reached & ~allowed)
    assert move.count == np.count_nonzero(reached & allowed)


sides = st.sampled_from(
    [1, 2, 3, 62, 63, 64, 65, 127, 128, 129, 255, 256, 257][: 13 if COMPILED else 7]
)
densities = st.sampled_from([0, 0.002, 0.007, 0.009, 0.03, 0.06, 0.09])


@pytest.mark.parametrize("way", WAYS)
@given(sides, sides, densities, st.integers(0, 2**32), st.sampled_from([0, 9, 99]), st.booleans())
def test_at_the_edges_of_words_and_tiles(way, rows, cols, density, seed, flag_count, confined):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(one_window, "WORK_PER_TILE", WAYS[way])
        patch.setattr(bfs, "MOST_CELLS", 0)
        check(rows, cols, density, seed, flag_count, confined)


@pytest.mark.heavy
@pytest.mark.parametrize(
    "density", [1e-4, 2.3e-4, 2.5e-4, 0.003, 0.0075, 0.0082, 0.03, 0.08, 0.095]
)
@pytest.mark.parametrize("flag_count", [0, 500])
def test_a_board_that_takes_many_windows(density, flag_count):
    check(1100, 1500, density, 1, flag_count, confined=flag_count > 0)


@pytest.mark.heavy
def test_three_mines_in_any_places_hide_what_the_rules_say(monkeypatch):
    """A flood passes over a mine that has one neighbour, whatever lies beyond that one."""
    monkeypatch.setattr(one_window, "WORK_PER_TILE", 10**9)
    monkeypatch.setattr(bfs, "MOST_CELLS", 0)
    cells, lone = cells_in((0, 0, 17, 28)), {(3, 20), (8, 22), (13, 20)}
    near = sorted(cells_in((5, 5, 7, 7)) - {(8, 8)})
    for number, second in enumerate(near):
        for third in near[:number]:
            mines = {(8, 8), second, third} | lone
            opened, _ = Game(cells, mines).click([(0, 0)])
            assert Board(17, 28, mines).reveal(0, 0).cells == opened


@pytest.mark.parametrize("second", [(5, 6), (6, 6), (6, 7), (8, 8)])
def test_a_mine_of_a_pair_that_a_flood_passed_over_stays_hidden(second):
    board = Board(10**6, 10**6, [(5, 5), second])
    assert board.reveal(999, 999).count == 10**12 - 2
    assert board.hidden() == board.mines and board.state == "won"
    assert board.flag(5, 5) and Board.from_bytes(board.to_bytes()) == board
