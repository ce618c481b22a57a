"""What a seed gives can never change: these answers are for ever."""

import hashlib
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Board, BoardError, OutOfBoundsError, Rect, Region, TooLargeError
from sparse_mines._mines import hashing, placed

from .. import seed_reference
from ..limits import peak_bytes
from ..reference import cells_in

seeds = st.integers(0, 2**64 - 1)


def digest(mines):
    return hashlib.sha256(mines.astype("<i8").tobytes()).hexdigest()[:16]


def mine_cells(board, rect):
    return list(map(tuple, board.mines.within(rect).tolist()))


def mine_mask(board, rect):
    return Region.from_cells(board.mines.within(rect)).mask(rect)


def test_the_hash_is_splitmix64():
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]
    assert hashing.draw(np.zeros(1, np.uint64), np.arange(2)).tolist() == published
    assert [seed_reference.draw(0, i) for i in range(2)] == published


@pytest.mark.parametrize(
    ("arguments", "safe", "expected"),
    [
        ((16, 30, 99), (8, 15), "26f6a9a195370d72"),
        ((16, 30, 400), None, "ea4afdc5e1ca58bd"),
        ((10**6, 10**6, 10_000), None, "37d7e85a87639f4d"),
        ((10**18, 10**18, 1000), (0, 0), "ba94c003b9fe7e05"),
    ],
)
def test_known_random_boards(arguments, safe, expected):
    board = Board.random(*arguments, seed=1, safe=safe)
    assert list(board.mines) == sorted(seed_reference.random_mines(*arguments, 1, safe))
    assert digest(board.mines.within(board.bounds)) == expected


@pytest.mark.parametrize(
    ("density", "radius", "expected"),
    [
        (0.9, 20, "3fe48160a607f9a8"),
        (0.0625, 100, "809fdd95de54d2d1"),
        (0.05, 100, "ae8a70b5bff16ec2"),
        (1e-4, 5000, "18460910b7fce18a"),
        (1e-8, 10**6, "818806e5c1532771"),
        (1e-33, 10**18, "1634f94f68a36ff6"),
    ],
)
def test_known_seeded_worlds(density, radius, expected):
    world = Board.infinite(density=density, seed=2**64 - 1)
    mines = world.mines.within((-radius, -radius, 2 * radius, 2 * radius))
    assert all(seed_reference.is_mine(density, 2**64 - 1, *mine) for mine in mines.tolist())
    assert digest(mines) == expected


@given(st.integers(1, 12), st.integers(4, 12), st.floats(0, 1), seeds, st.booleans())
def test_random_follows_its_specification(rows, cols, share, seed, with_safe):
    safe = (rows // 2, 0) if with_safe else None
    count = int(share * max(rows * cols - 6 * with_safe, 0))
    board = Board.random(rows, cols, count, seed=seed, safe=safe)
    assert len(board.mines) == count
    assert board.mines == seed_reference.random_mines(rows, cols, count, seed, safe)


@pytest.mark.parametrize("size", [(30, 40), (20, 30), (1, 1100), (10**18, 10**18)])
def test_random_follows_its_specification_over_many_rounds(monkeypatch, size):
    monkeypatch.setattr(placed, "_LEAST_ROUND", 7)
    monkeypatch.setattr(placed, "_CELLS_PER_MINE", 0)
    expected = sorted(seed_reference.random_mines(*size, 500, 1, (0, 5)))
    assert list(Board.random(*size, 500, seed=1, safe=(0, 5)).mines) == expected


@pytest.mark.heavy
@pytest.mark.parametrize("size", [(10**6, 10**6), (10**18, 10**18), (2000, 2000), (3_900_000, 1)])
def test_placing_mines_takes_less_than_twice_their_own_memory(size):
    count = 2_000_000
    with peak_bytes() as peak:
        placed.place_mines(Rect(0, 0, *size), count, 1, Rect(0, 0, 0, 0))
    assert peak.bytes < 30 * count


@given(
    st.sampled_from([0, 0.001, 0.02, 0.06, 1 / 16, 0.5, 1]),
    seeds,
    st.sampled_from([-(10**18), -(2**32) - 9, -9, 2**32 - 9, 10**18 - 20]),
    st.integers(-300, 300),
)
def test_seeded_follows_its_specification(density, seed, top, left):
    rect = (top, left, 20, 40)
    expected = [c for c in sorted(cells_in(rect)) if seed_reference.is_mine(density, seed, *c)]
    assert mine_cells(Board.infinite(density=density, seed=seed), rect) == expected


@pytest.mark.parametrize("rect", [(-2, 200, 40, 2500), (200, -2, 2500, 40)])
def test_lanes_follow_their_specification(rect):
    expected = [c for c in sorted(cells_in(rect)) if seed_reference.is_mine(4e-4, 5, *c)]
    assert mine_cells(Board.infinite(density=4e-4, seed=5), rect) == expected != []


def test_every_layout_is_equally_likely():
    for count in (2, 4):
        layouts = Counter(tuple(Board.random(2, 3, count, seed=s).mines) for s in range(1500))
        assert len(layouts) == 15
        assert sum((n - 100) ** 2 / 100 for n in layouts.values()) < 36  # chi-square, p = 0.001


@pytest.mark.parametrize("density", [1e-30, 1e-17, 1e-8, 1e-3, 0.06, 0.07, 0.5, 0.99])
@pytest.mark.parametrize("shape", ["square", "rows", "cols"])
def test_density_is_true(density, shape):
    area = 10_000 / density
    long = int(area**0.5) if shape == "square" else min(int(area / 3), 10**18)
    rect = (0, 0, int(area / long), long) if shape != "cols" else (0, 0, long, int(area / long))
    count = len(Board.infinite(density=density, seed=11).mines.within(rect))
    expected = rect[2] * rect[3] * density
    assert abs(count - expected) < 4 * (expected * (1 - density)) ** 0.5


@pytest.mark.parametrize("density", [0.03, 0.2])
def test_no_seams_mirrors_or_repeats(density):
    world, side = Board.infinite(density=density, seed=4), 512

    def field(top, left):
        return mine_mask(world, (top, left, side, side))

    def sigmas(hits, trials, chance):
        return np.abs(hits - trials * chance) / (trials * chance * (1 - chance)) ** 0.5

    home = field(0, 0)
    others = [np.triu(home.T, 1) | np.tril(field(side, 0))]
    others += [
        field(*shift) for step in (1, 16, 32, 2**32, -(2**32)) for shift in ((step, 0), (0, step))
    ]
    for start in (-side, -side - 1, 1 - side):
        others += [field(start, 0)[::-1], field(0, start)[:, ::-1], field(start, start)[::-1, ::-1]]
    for other in others:
        assert sigmas((home & other).sum(), side**2, density**2) < 5
    for corner in (-side // 2, 2**32 - side // 2):
        mask = field(corner, corner)
        for lines in (mask.sum(0), mask.sum(1)):
            assert sigmas(lines, side, density).max() < 5.5
            assert sigmas(lines.reshape(-1, 32).sum(0), side**2 / 32, density).max() < 4.5


def test_mines_depend_on_seed_and_position_alone():
    world = Board.infinite(density=0.01, seed=9)
    assert mine_cells(Board.seeded(70, 90, 0.01, seed=9), (-5, -5, 99, 99)) == mine_cells(
        world, (0, 0, 70, 90)
    )


def test_safe_clears_nine_cells_and_no_other():
    rect = (-5, -5, 10, 10)
    board = Board.infinite(density=1, safe=(0, 0))
    assert set(mine_cells(board, rect)) == cells_in(rect) - cells_in((-1, -1, 3, 3))
    assert board.reveal(0, 0).count == 9 and board.state == "won"


def test_a_drawn_seed_gives_the_same_board_again():
    board = Board.random(50, 50, 100)
    assert board == Board.random(50, 50, 100, seed=board.seed) != Board.random(50, 50, 100)
    assert Board(1, 1).seed is board.density is None and Board.seeded(1, 1, 0.25).density == 0.25


def test_a_board_of_mines_but_for_the_safe_cells():
    board = Board.random(300, 300, 300**2 - 9, safe=(7, 7))
    assert board.reveal(7, 7).count == 9 and board.state == "won"


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Board.random(3, 3, 1, safe=(1, 1)), BoardError, "room for 0"),
        (lambda: Board.random(3, 3, 10), BoardError, "room for 9"),
        (lambda: Board.random(3, 3, -1), BoardError, "count"),
        (lambda: Board.random(10**9, 10**9, 10**12), TooLargeError, "seeded"),
        (lambda: Board.random(3, 3, 1, seed=2**64), BoardError, "seed"),
        (lambda: Board.random(3, 3, 1, seed="1"), TypeError, "seed"),
        (lambda: Board.random(3, 3, 1, safe=(3, 0)), OutOfBoundsError, "safe"),
        (lambda: Board.seeded(3, 3, 1.5), BoardError, "density"),
        (lambda: Board.seeded(3, 3, float("nan")), BoardError, "density"),
        (lambda: Board.seeded(3, 3, "0.1"), TypeError, "density"),
        (lambda: Board.infinite([], density=0.1), BoardError, "listed"),
        (lambda: Board.infinite([(0, 0)], safe=(5, 5)), BoardError, "listed"),
        (lambda: Board.infinite(seed=1), BoardError, "density"),
        (lambda: Board.infinite([(10**18, 0)]), OutOfBoundsError, "outside"),
        (lambda: Board.infinite(density=0.1).stats(), BoardError, "listed"),
        (lambda: len(Board.infinite(density=0.1).mines), TypeError, "within"),
        (
            lambda: Board.infinite(density=0.1).mines.within((0, 0, 10**6, 10**6)),
            TooLargeError,
            "mines",
        ),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call()
