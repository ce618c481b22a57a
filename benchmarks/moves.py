"""Many small moves: whole games, endless worlds, and files."""

import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np

from sparse_mines import Board

from . import peers
from .measure import (
    VERSUS,
    Runner,
    Usage,
    check,
    duration,
    heading,
    in_new_process,
    race,
    row,
    usage,
    versus,
)
from .sparse import CLICK, SIDE, random_mines


def clearing(side: int, rounds: int) -> dict[str, float]:
    """Seconds a safe cell, to click them all in random order."""
    rng = np.random.default_rng(side)
    mined = rng.random((side, side)) < 0.13
    clicks = list(map(tuple, rng.permutation(np.argwhere(~mined)).tolist()))

    def ours(mines: np.ndarray) -> Board:
        board = Board(side, side, mines)
        for r, c in clicks:
            board.reveal(r, c)
        return board

    def textbook(grid: list[list[str]]) -> list[list[str]]:
        for click in clicks:
            peers.textbook(grid, click)
        return grid

    times = race(
        rounds,
        ours=Runner(ours, lambda: np.argwhere(mined), Board.to_dense),
        textbook=Runner(textbook, lambda: np.where(mined, "M", "E").tolist()),
    )
    return {name: seconds / len(clicks) for name, seconds in times.items()}


def small_openings() -> dict[str, float]:
    """The first click into each of 200 sealed rooms of 5 x 5 cells."""
    corners = np.arange(200)[:, None] * (1, 70) * 70 % SIDE + 3
    corners[:, 1] %= 1000
    wall = np.argwhere(np.pad(np.zeros((5, 5)), 1, constant_values=1))
    walls, centres = (corners[:, None] + wall).reshape(-1, 2), (corners + 3).tolist()
    crowd = random_mines(10**6)
    crowded = np.concatenate([walls, crowd[crowd[:, 1] > 1100]])

    def opened() -> Board:
        board = Board(SIDE, SIDE, crowded)
        board.reveal(*CLICK)
        return board

    def enter(board: Board) -> tuple[Board, int]:  # the board is returned so as to be freed later
        return board, sum(board.reveal(*centre).count for centre in centres)

    boards = {
        "small": lambda: Board(15_000, 1100, walls),
        "crowded": lambda: Board(SIDE, SIDE, crowded),
        "opened": opened,
    }
    times = race(9, **{name: Runner(enter, make, lambda r: r[1]) for name, make in boards.items()})
    return {name: seconds / len(centres) for name, seconds in times.items()}


def run() -> None:
    heading("Small moves", *VERSUS)
    usual, tenfold = clearing(700, 3), clearing(2214, 1)
    versus("clearing 700 x 700 at 13%, a cell", usual["ours"], "textbook BFS", usual["textbook"])
    versus("clearing 2214 x 2214, a cell", tenfold["ours"], "textbook BFS", tenfold["textbook"])
    versus("clearing 2214 x 2214, a cell", tenfold["ours"], "itself at 700 x 700", usual["ours"])
    rooms = small_openings()
    fresh = ("itself on a small fresh board", rooms["small"])
    versus("25 cells among 10^6 mines", rooms["crowded"], *fresh)
    versus("25 cells after a 10^12-cell opening", rooms["opened"], *fresh)


def limited_move(density: float) -> Usage:
    world = Board.infinite(density=density, seed=1, safe=(0, 0))
    return usage(lambda: world.reveal(0, 0).complete)


def panning(frames: int) -> list[float]:
    world = Board.infinite(density=0.05, seed=1, safe=(0, 0))
    world.reveal(0, 0, within=(-100, -100, 200, 200))
    times = []
    for frame in range(frames):
        viewport = (3 * frame - 100, 8 * frame - 100, 200, 200)
        start = perf_counter()
        world.resume(viewport)
        codes = world.view(viewport)
        times.append(perf_counter() - start)
        check((codes <= 8).mean() > 0.8, "the flood fell behind the viewport")
    return times


def run_worlds() -> None:
    heading("A move that reaches the work limit", "Density", "Time", "Peak of the process")
    for density in (1e-30, 1e-17, 1e-8, 1e-3, 0.003, 0.01, 0.05, 0.0625, 0.09):
        complete, seconds, peak, _ = in_new_process(limited_move, density)
        check(not complete, f"the opening at density {density} ends")
        row(f"{density:g}", duration(seconds), f"{peak / 1e6:.0f} MB")
    heading("Panning at density 0.05", "Frames", "Median", "Slowest")
    times = panning(11_000)
    for start in (0, 10_000):
        some = times[start : start + 1000]
        row(f"{start:,} to {start + 1000:,}", duration(median(some)), duration(max(some)))


def run_files() -> None:
    heading("Files and pictures", *VERSUS)
    mines = random_mines(10**6)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mines.csv")
        np.savetxt(path, mines, "%d", ",", header="row,col", comments="")
        times = race(
            3,
            ours=Runner(lambda _: Board.load(path, size=(SIDE, SIDE))),
            numpy=Runner(
                lambda _: Board(SIDE, SIDE, np.loadtxt(path, int, delimiter=",", skiprows=1))
            ),
        )
        versus("loading 10^6 lines of CSV", times["ours"], "`np.loadtxt`", times["numpy"])
        board = Board(SIDE, SIDE, random_mines(10**4))
        board.reveal(*CLICK)
        board.save(path := Path(folder, "game.mines"))
        check(Board.load(path) == board, "the save differs")
        drawing = race(3, ours=Runner(lambda _: board.image()))["ours"]
        print(
            f"\nThe board of 10^4 mines after its click saves to "
            f"{path.stat().st_size / 1000:.0f} kB and draws whole in {duration(drawing)}."
        )
