"""Building a square board of 10^6 mines, and a click into its great opening, at each density."""

import math

import numpy as np

from sparse_mines import Board
from sparse_mines.solver import hint

from . import peers
from .measure import (
    Runner,
    Usage,
    duration,
    heading,
    in_new_process,
    on_one_core,
    row,
    times_over,
    usage,
)
from .plots import plot
from .sort import race_the_sort

MINES = 10**6
DENSITIES = (
    1e-6, 1e-5, 1e-4, 2e-4, 3e-4, 1e-3, 2e-3, 3e-3, 5e-3, 7e-3, 8e-3, 0.01, 0.02, 0.03, 0.05, 0.08,
)  # fmt: skip
MOST_DENSE_CELLS = 4 * 10**8  # OpenCV needs about four bytes for each


def side_at(density: float) -> int:
    return round(math.sqrt(MINES / density))


def mines_at(density: float) -> np.ndarray:
    return np.random.default_rng(1).integers(0, side_at(density), (MINES, 2))


def great_opening(board: Board) -> tuple[int, int]:
    """A cell near the middle whose click opens over half of the board."""
    middle = board.bounds.height // 2
    for col in range(middle, board.bounds.width):
        if 2 * board.copy().reveal(middle, col).count > board.bounds.area:
            return middle, col
    raise AssertionError("the board has no great opening")


def times_at(density: float) -> dict[str, float]:
    side, mines = side_at(density), mines_at(density)
    click = great_opening(Board(side, side, mines))

    def opencv(_: None) -> int:
        grid = np.zeros((side, side), bool)
        grid[mines[:, 0], mines[:, 1]] = True
        return peers.opencv(grid, click)

    ours = Runner(lambda _: Board(side, side, mines).reveal(*click).count)
    runners = {"ours": ours, "alone": Runner(on_one_core(ours.run))}
    if side**2 <= MOST_DENSE_CELLS:
        runners["opencv"] = Runner(opencv)
    return race_the_sort(5, mines, side, **runners)


def hint_usage(density: float) -> Usage:
    board = Board(side_at(density), side_at(density), mines_at(density))
    board.reveal(*great_opening(board))
    return usage(lambda: hint(board).cell)


def run() -> None:
    columns = "Density", "Time", "Over the sort", "On one core", "Faster than OpenCV"
    heading("10^6 mines at each density", *columns)
    times = {}
    for density in DENSITIES:
        each = times[density] = times_at(density)
        lead = times_over(each["opencv"] / each["ours"]) if "opencv" in each else ""
        over_sort = (times_over(each[name] / each["sort"]) for name in ("ours", "alone"))
        row(f"{100 * density:g}%", duration(each["ours"]), *over_sort, lead)
    labels = {
        "opencv": "OpenCV, on a grid of the same mines",
        "ours": "sparse_mines",
        "sort": "NumPy's sort of the mines",
    }
    title = "Building a board of 10^6 mines, and one click"
    plot("time-against-density", times, labels, xlabel="density", title=title)
    heading("`hint` after that click", "Density", "Time", "Memory")
    for density in (0.003, 0.0065, 0.0075, 0.0085, 0.01, 0.015):
        used = min((in_new_process(hint_usage, density) for _ in range(3)), key=lambda u: u.seconds)
        row(f"{100 * density:g}%", duration(used.seconds), f"{used.growth / 1e6:.0f} MB")
