import io
import sys

import numpy as np
import pytest
from PIL import Image

from sparse_mines import Board, BoardError, TooLargeError
from sparse_mines.terrain import reveal_terrain


def odd_pixels(image):
    pixels = np.asarray(image)
    return np.argwhere((pixels != pixels[0, 0]).any(axis=2)).tolist()


@pytest.mark.parametrize("side", [10**6, 10**18])
def test_one_hidden_cell_shows_in_a_huge_opening(side):
    board = Board(side, side, [(side // 2, side // 4)])
    board.reveal(0, 0)
    image = board.image(size=100)
    assert image.size == (100, 100) and odd_pixels(image) == [[50, 25]]
    grey = image.convert("L")
    assert grey.getpixel((0, 0)) - grey.getpixel((25, 50)) > 60


@pytest.mark.parametrize("size", [1, 7, 50, 100, 400, 4000])
def test_size_is_respected_and_mines_stay_secret(size):
    boards = [Board(30, 100, [(0, 0), (20, col)]) for col in (40, 80)]
    for board in boards:
        board.reveal(1, 1)
    first, second = (board.image(size=size) for board in boards)
    assert size / 2 <= first.width <= size and first.height <= first.width
    assert first == second and first != boards[0].image(size=size, show_mines=True)


def test_each_kind_of_cell_looks_different():
    board = Board.from_dense(["MMMEEEEEEE", "M8MB1XEEEE", "MMMEEEEEEE"])
    board.flag(1, 9)
    cells = [(0, 0), (1, 1), (1, 3), (1, 4), (1, 5), (1, 8), (1, 9)]
    assert len({board.image((*cell, 1, 1), show_mines=True).tobytes() for cell in cells}) == 7


def test_flags_and_explosions_show_from_afar():
    board = Board(10**6, 10**6, [(999_999, 0)])
    board.flag(500_000, 999_999)
    board.reveal(999_999, 0)
    assert odd_pixels(board.image(size=10)) == [[5, 9], [9, 0]]


def test_a_notebook_shows_the_played_part_of_a_world():
    world = Board.infinite(density=0.2, seed=1, safe=(10**12, 5))
    world.reveal(10**12, 5)
    image = Image.open(io.BytesIO(world._repr_png_()))
    assert 300 < max(image.size) <= 640 and len(image.getcolors(10**6)) > 20


@pytest.mark.parametrize("size", [30, 300])
def test_a_picture_of_terrain_has_the_size_of_a_boards(size):
    hazard = np.zeros((100, 120), bool)
    hazard[:, 53] = hazard[20, 20] = True
    board = Board(*hazard.shape, np.argwhere(hazard))
    board.reveal(0, 0)
    assert (
        reveal_terrain(hazard, (0, 0), tile=13).image(size=size).size == board.image(size=size).size
    )


def test_bad_input(monkeypatch):
    board = Board(3, 3)
    with pytest.raises(BoardError, match="size"):
        board.image(size=0)
    with pytest.raises(TooLargeError):
        board.image(size=10**6)
    with pytest.raises(BoardError, match="nothing to draw"):
        board.image((5, 5, 1, 1))
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    with pytest.raises(ImportError, match=r"sparse-mines\[image\]"):
        board.image()
    assert board._repr_png_() is None
