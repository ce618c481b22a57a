"""Boards far too large for the reference, checked by squeezing their empty stretches."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sparse_mines import Board, Region

from ..gears import gears_fixture
from ..reference import Game, cells_in
from ..strategies import layouts

SIDES = [10**6, 2**31 + 11, 2**32 + 13, 10**18]
CELL = 18  # a pattern of up to 12 cells a side and 3 clear cells round it

# With smaller budgets even plain ground would count as too much for one leaf, and a
# flood would cross it in small steps.
gears = gears_fixture({"_kernel.tree.SHATTER": 4})


@settings(max_examples=settings().max_examples // 4)
@given(
    st.sampled_from(SIDES),
    st.sampled_from(SIDES),
    st.lists(layouts(12), min_size=9, max_size=9),
    st.randoms(use_true_random=True),
)
def test_nine_patterns_at_the_corners_edges_and_middle(gears, rows, cols, patterns, rng):
    """The small board stands for the large one: two of its rows and columns are stretched."""
    small = 3 * CELL - 6

    def stretch(index, side):
        extra = side - small
        return (
            index
            + (index > CELL - 3) * (extra // 2)
            + (index > 2 * CELL - 3) * (extra - extra // 2)
        )

    def large(cell):
        top, left = stretch(cell[0], rows), stretch(cell[1], cols)
        return top, left, stretch(cell[0] + 1, rows) - top, stretch(cell[1] + 1, cols) - left

    mines = [
        (row + CELL * (i // 3), col + CELL * (i % 3))
        for i, (_, _, pattern) in enumerate(patterns)
        for row, col in pattern
    ]
    game = Game(cells_in((0, 0, small, small)), mines)
    board = Board(rows, cols, [large(mine)[:2] for mine in mines], keep_playing=True)
    for cell in [(CELL - 3, CELL - 3), *rng.sample(sorted(game.cells), 3)]:
        move, rects = board.reveal(*large(cell)[:2]), list(map(large, game.click([cell])[0]))
        assert move.count == sum(height * width for _, _, height, width in rects)
        assert move.cells == Region(rects)
    assert board.state == game.state
    assert board.stats() == game.stats()
    assert len(board.frontier()) == len(game.frontier())


def ring(top, left, side):
    return cells_in((top, left, side, side)) - cells_in((top + 1, left + 1, side - 2, side - 2))


@pytest.mark.parametrize("side", SIDES)
def test_nested_rooms_open_one_at_a_time(side):
    corner = side - 100
    board = Board(side, side, ring(corner, corner, 41) | ring(corner + 10, corner + 10, 21))
    assert board.reveal(0, 0).count == side**2 - 41**2
    assert board.hidden() == Region([(corner, corner, 41, 41)])
    assert board.reveal(corner + 5, corner + 5).count == 39**2 - 21**2
    assert board.state == "playing"
    assert board.reveal(corner + 20, corner + 20).count == 19**2
    assert board.state == "won"


def test_the_headline_click():
    board = Board.random(10**6, 10**6, 10_000, seed=1)
    move = board.reveal(500_000, 500_000)
    assert move.count == move.cells.area == len(board.revealed) == 10**12 - 10_000
    assert board.hidden() == Region.from_cells(board.mines)
    row, col = next(iter(board.mines))
    assert board.view((row - 1, col - 1, 3, 3)).tolist() == [[1, 1, 1], [1, 255, 1], [1, 1, 1]]
    assert board.state == "won"


@pytest.mark.heavy
@pytest.mark.parametrize("density", [0.0005, 0.003, 0.02, 0.09])
def test_many_windows_agree_with_scipy(density):
    ndimage = pytest.importorskip("scipy.ndimage")
    mines = np.random.default_rng(7).random((1500, 1700)) < density
    mines[699:702, 799:802] = False
    block = np.ones((3, 3), bool)
    labels, _ = ndimage.label(~ndimage.binary_dilation(mines, block), block)
    expected = ndimage.binary_dilation(labels == labels[700, 800], block)
    board = Board(*mines.shape, np.argwhere(mines))
    assert board.reveal(700, 800).count == expected.sum()
    assert np.array_equal(board.view() <= 8, expected)


@pytest.mark.heavy
@pytest.mark.parametrize("click", [(0, 99), (70_000, 5), (10**8, 10**8)])
def test_a_long_diagonal_opens_from_any_side(click):
    mines = np.arange(150_000)[:, None] * (1, 1) + 9
    board = Board(10**9, 10**9, mines)
    assert board.reveal(*click).count == 10**18 - len(mines)
    assert board.hidden() == board.mines


@pytest.mark.heavy
@pytest.mark.parametrize("upright", [False, True])
def test_a_gap_between_long_strips_does_not_cost_its_length(upright):
    side, strips = 10**18, 3000
    board = Board(side, side, [(side - 1, side - 1)])

    def strip(index):
        return (0, index, side, 1) if upright else (index, 0, 1, side)

    for index in range(0, 2 * strips, 2):
        assert board.reveal(*strip(index)[:2], within=strip(index)).count == side
    gap = strip(strips + 1)
    assert board.reveal(*gap[:2]).cells == Region([gap])
