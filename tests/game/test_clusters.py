"""Mines in towns, along roads and scattered between, so that tiles and the plain meet every way."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from sparse_mines import COMPILED, Board, BoardError
from sparse_mines._base import threads
from sparse_mines._game.flood import bfs, one_window
from sparse_mines._kernel import sorting, tiles

from ..limits import peak_bytes

SQUARE = np.ones((3, 3), bool)
ROWS, COLS = (230, 700) if COMPILED else (70, 200)


def country(rng):
    """Towns, roads, fences round fields, and strays."""
    size = (ROWS, COLS)
    parts = [rng.integers(0, size, (rng.integers(ROWS), 2))]
    for middle in rng.integers(0, size, (rng.integers(5), 2)):
        parts.append(middle + rng.normal(0, rng.uniform(1, 9), (rng.integers(150), 2)))
    for start, end in rng.integers(0, size, (rng.integers(5), 2, 2)):
        parts.append(np.linspace(start, end, abs(end - start).max() // rng.integers(1, 5) + 1))
    for middle in rng.integers(0, size, (rng.integers(3), 2)):
        angles = np.linspace(0, rng.uniform(6.1, 6.5), 400)
        parts.append(middle + rng.uniform(5, 110) * np.stack([np.sin(angles), np.cos(angles)], 1))
    cells = np.concatenate(parts).astype(int)
    mined = np.zeros(size, bool)
    mined[tuple(cells[((cells >= 0) & (cells < size)).all(axis=1)].T)] = True
    return mined


def reached(blanks, walls, click, allowed):
    labels, _ = ndimage.label(blanks & allowed & ~walls, SQUARE)
    return ndimage.binary_dilation(labels == labels[click], SQUARE) & ~walls


@pytest.mark.parametrize("cores", [1, 3])
@settings(max_examples=settings().max_examples // 2)
@given(seed=st.integers(0, 2**32), small_parts=st.booleans())
def test_clicks_among_flags_and_earlier_openings_agree_with_scipy(cores, seed, small_parts):
    rng = np.random.default_rng(seed)
    mined = country(rng)
    blanks = ~ndimage.binary_dilation(mined, SQUARE)
    flagged = rng.random(mined.shape) < rng.choice([0, 0.0003, 0.01])
    flagged |= mined & (rng.random(mined.shape) < rng.choice([0, 0.05]))
    revealed, pending = np.zeros_like(mined), np.zeros_like(mined)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(threads, "most_threads", lambda: cores)
        patch.setattr(bfs, "MOST_CELLS", 0)
        if small_parts:
            patch.setattr(one_window, "WORK_PER_TILE", 10**9)
            patch.setattr(sorting, "PART_CELLS", 40)
            patch.setattr(tiles, "PART_TILES", 5)
            patch.setattr(tiles, "MOST_COLUMNS", 3)
        board = Board(ROWS, COLS, rng.permutation(np.argwhere(mined)))
        board.flag_many(np.argwhere(flagged))
        for confined in rng.random(4) < 0.6:
            free = np.argwhere(blanks & ~revealed & ~flagged)
            if not len(free):
                break
            click = row, col = tuple(rng.choice(free).tolist())
            reach = rng.integers(1, ROWS, 4).tolist() if confined else [COLS] * 4
            within = (row - reach[0], col - reach[1], sum(reach[::2]), sum(reach[1::2]))
            allowed = np.zeros_like(mined)
            allowed[max(within[0], 0) : row + reach[2], max(within[1], 0) : col + reach[3]] = True
            cells = reached(blanks, revealed | flagged, click, allowed)
            revealed |= cells & allowed
            pending = (pending | cells) & ~revealed

            assert board.reveal(*click, within=within).count == np.count_nonzero(cells & allowed)
            assert np.array_equal(board.view() <= 8, revealed)
            assert np.array_equal(board.hidden().mask(board.bounds), ~revealed)
            assert np.array_equal(board.pending.mask(board.bounds), pending)
        labels, count = ndimage.label(blanks, SQUARE)
        by_hand = np.count_nonzero(~ndimage.binary_dilation(blanks, SQUARE) & ~mined)
        assert board.stats() == (count, count + by_hand)
        assert [part.blanks for part in board.openings()] == np.bincount(labels.flat)[1:].tolist()
    assert Board.from_bytes(board.to_bytes()) == board
    while board.undo():
        pass
    assert not board.revealed and not board.pending


def test_a_flood_passes_over_only_the_mines_that_its_digits_give_away():
    """So a mine that could lie elsewhere, for all that a player sees, can still be moved."""
    block = [(row, col) for row in range(100, 103) for col in range(100, 103)]
    board = Board(10**6, 10**6, block)
    assert board.reveal(0, 0).count == 10**12 - 9
    board.edit_mines(remove=[(101, 101)])
    assert board.hidden().area == 9 and board.state == "playing"
    with pytest.raises(BoardError, match="cannot"):
        board.edit_mines(remove=[(100, 101)])
    assert board.reveal(101, 101).count == 1 and board.state == "won"


@pytest.mark.heavy
def test_a_first_click_in_a_closed_room_does_not_pay_for_the_clusters_outside():
    rng = np.random.default_rng(1)
    hamlets = rng.integers(999, 10**6 - 9, (50_000, 1, 2)) + rng.integers(0, 4, (50_000, 4, 2))
    room = np.argwhere(np.pad(np.zeros((99, 99), bool), 1, constant_values=True))
    board = Board(10**6, 10**6, np.concatenate([room, *hamlets]))
    with peak_bytes() as peak:
        assert board.reveal(50, 50).count == 99**2
    assert peak.bytes < 10**6


@pytest.mark.heavy
@pytest.mark.parametrize("share", [0.1, 0.3, 0.5, 0.9])
def test_mines_deep_in_an_earlier_opening_get_no_tiles(share):
    board = Board.random(10**6, 10**6, 50_000, seed=1, safe=(0, 0))
    in_one_move = board.copy().reveal(0, 0).count
    first = board.reveal(0, 0, within=(0, 0, 10**6, int(share * 10**6)))
    with peak_bytes() as peak:
        assert first.count + board.resume().count == in_one_move
    assert peak.bytes < 100 * 50_000
