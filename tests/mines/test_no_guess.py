"""The endless world that needs no guess: its specification, and its promise."""

import zlib

import numpy as np
import pytest

from sparse_mines import COMPILED, Board, BoardError, OutOfBoundsError, Rect, TooLargeError
from sparse_mines._mines.no_guess import field
from sparse_mines.solver import chances, play

from ..reference import around, cells_in
from ..seed_reference import no_guess_tile

EDGE = 10**18


def world(density=0.2, seed=1, **options):
    return Board.infinite(density=density, seed=seed, no_guess=True, **options)


@pytest.fixture
def made(monkeypatch):
    """The tiles that are made from now on."""
    tiles, make = [], field.make_tile
    field._packed_tile.cache_clear()
    monkeypatch.setattr(field, "make_tile", lambda *given: tiles.append(given) or make(*given))
    return tiles


@pytest.mark.parametrize(
    ("seed", "density", "safe", "tile"),
    [
        (1, 0.12, (0, 0), (0, 0)),
        pytest.param(2**64 - 1, 0.16, (0, 0), (-1, 0), marks=pytest.mark.heavy),
        pytest.param(3, 0.2, (-20, 45), (-1, 1), marks=pytest.mark.heavy),
        pytest.param(4, 0.25, (0, 0), (EDGE // 32 - 1, -EDGE // 32), marks=pytest.mark.heavy),
    ],
)
def test_a_tile_is_as_the_specification_says(seed, density, safe, tile):
    corner = 32 * np.array(tile)
    mines = world(density, seed, safe=safe).mines.within((*corner, 32, 32)) - corner
    assert set(map(tuple, mines.tolist())) == no_guess_tile(seed, density, safe, *tile)


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("seed", "density", "safe", "rect", "checksum"),
    [
        (1, 0.2, (0, 0), (-32, -32, 64, 64), 3673602279),
        (2**64 - 1, 0.12, (31, 5), (0, 0, 64, 32), 2290850350),
        (7, 0.25, (0, 0), (EDGE - 32, -EDGE, 32, 64), 3082652999),
    ],
)
def test_recorded_tiles_never_change(seed, density, safe, rect, checksum):
    mines = world(density, seed, safe=safe).mines.within(rect)
    assert zlib.crc32(mines.astype("<i8").tobytes()) == checksum


def left_undecided(board, click, rect):
    """By a player who stays in `rect`, and reasons from one digit or two on the whole board."""
    mines = set(map(tuple, board.mines.within(rect.grow(1)).tolist()))
    undecided, inside = cells_in(rect.grow(1).clip(board.bounds)) - {click}, cells_in(rect)
    todo, digits = [click], {click}
    assert not mines & {click, *around(click)}

    def clue(digit):
        cells = undecided.intersection(around(digit))
        return cells, len(cells & mines)

    while todo:
        row, col = digit = todo.pop()
        cells, need = clue(digit)
        found = cells if need in (0, len(cells)) else set()
        for other in digits & cells_in((row - 2, col - 2, 5, 5)) if cells and not found else ():
            others, other_need = clue(other)
            if need - other_need in (len(cells - others), -len(others - cells)):
                found = found | cells ^ others
        undecided -= found
        digits |= (found & inside) - mines
        todo += digits & {near for cell in found for near in (cell, *around(cell))}
    return undecided & inside


@pytest.mark.heavy
@pytest.mark.parametrize("density", [0.12, 0.2, 0.25])
@pytest.mark.parametrize("seed", range(8))
def test_one_digit_or_two_decide_every_cell(density, seed):
    far = tuple(np.random.default_rng(seed).integers(-EDGE, EDGE, 2).tolist())
    safe = [(0, 0), (31, -1), (-EDGE, EDGE - 1), far][seed % 4]
    board = world(density, seed, safe=safe)
    asked = [far, (EDGE - 1, EDGE - 1), (-EDGE, 7), (safe[0] // 2, 40)][seed % 4]
    start = board.start_near(*asked)
    assert Rect(*asked, 1, 1).grow(64).contains(*start)
    for row, col in (safe, start):
        tiles = Rect(row // 32 * 32, col // 32 * 32 - 32, 32, 96).clip(board.bounds)
        assert not left_undecided(board, (row, col), tiles)


@pytest.mark.heavy
def test_that_check_finds_the_guesses_of_an_ordinary_world():
    board = Board.infinite(density=0.25, seed=1, safe=(9, 9))
    assert left_undecided(board, (9, 9), Rect(0, 0, 32, 96))


@pytest.mark.heavy
@pytest.mark.parametrize("density", [0.12, 0.25])
def test_the_solver_clears_it_and_the_density_is_true(density):
    board, within = world(density, 5), Rect(-190, -180, 380, 370)
    board.reveal(0, 0)
    assert play(board, within).complete and board.state == "playing"
    assert not board.hidden(within.grow(-64)) - board.mines
    assert abs(len(board.mines.within(within)) / within.area - density) < 0.005
    assert not chances(board, (180, 0, 20, 20)).complete


@pytest.mark.heavy
def test_every_way_of_asking_gives_the_same_mines():
    board, rect = world(), Rect(-40, 20, 70, 50)
    mines, cells = board.mines.within(rect), np.array(sorted(cells_in(rect)))
    assert cells[board.mines.contains(cells)].tolist() == mines.tolist()
    assert [cell for cell in map(tuple, cells.tolist()) if cell in board.mines] == sorted(
        board.mines & rect
    )
    assert (
        np.argwhere(np.array(board.to_dense(rect)) == "M") + rect[:2]
    ).tolist() == mines.tolist()
    beside = rect._replace(left=40)  # which is far enough from either `safe`
    assert world(safe=(200, 0)).mines & beside == board.mines & beside


@pytest.mark.heavy
def test_panning_makes_each_tile_once_and_loading_makes_none(made):
    board = world(keep_playing=True)
    board.reveal(0, 0), board.reveal(*board.mines.within((0, 0, 9, 9))[0])
    for left in range(0, 300, 7):
        board.reveal(*board.start_near(0, left)), board.view((-20, left, 40, 60))
    assert len(made) == len(set(made)) > 0
    field._packed_tile.cache_clear(), made.clear()
    loaded = Board.from_bytes(board.to_bytes())
    assert (loaded.exploded_count, loaded.no_guess, len(made)) == (1, True, 0)
    assert loaded == board != Board.infinite(density=0.2, seed=1, safe=(0, 0))


def test_a_query_past_the_limit_is_refused_before_any_tile_is_made(made):
    board, vast = world(), (0, 0, 5000, 5000)
    scattered = np.arange(20_000 if COMPILED else 17_000)[:, None] * (40, 40)
    for query in (
        lambda: board.mines.within(vast),
        lambda: board.mines & Rect(*vast),
        lambda: board.to_dense(vast),
        lambda: board.blanks(vast),
        lambda: play(board, vast),
        lambda: board.mines.contains(scattered),
    ):
        with pytest.raises(TooLargeError, match="tiles"):
            query()
    assert not made


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: world(0.119), BoardError, "from 0.12 to 0.25"),
        (lambda: world(0.26), BoardError, "from 0.12 to 0.25"),
        (lambda: world(None), BoardError, "takes a density"),
        (lambda: world(mines=[(1, 1)]), BoardError, "no listed mines"),
        (lambda: Board.infinite(density=0.2, no_guess=1), TypeError, "no_guess"),
        (lambda: world().edit_mines(), BoardError, "start_near"),
        (lambda: world().make_safe(0, 0), BoardError, "start_near"),
        (lambda: world().start_near(EDGE, 0), OutOfBoundsError, "outside"),
        (lambda: Board.infinite(density=0.2).start_near(0, 0), BoardError, "no_guess"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call()
