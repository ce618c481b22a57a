"""Endless worlds: a move that runs to the work limit, panning and jumping."""

import gc
from itertools import count
from statistics import median
from time import process_time

import numpy as np

from sparse_mines import Board, Move, Rect
from sparse_mines._game.jump.endless import XI
from sparse_mines.solver import play

from .measure import (
    VERSUS,
    Runner,
    Usage,
    check,
    duration,
    figure,
    heading,
    in_new_process,
    race,
    row,
    times_over,
    usage,
    versus,
)

FRAMES = 8000
FIELD = Rect(0, 0, 6144, 6144)


def limited_move(density: float) -> Usage:
    world = Board.infinite(density=density, seed=1, safe=(0, 0))
    return usage(lambda: world.reveal(0, 0).complete)


def panning(frames: int) -> list[float]:
    gc.freeze()  # Otherwise the slowest frame is the one that collects the peers' modules.
    world = Board.infinite(density=0.05, seed=1, safe=(0, 0))
    world.reveal(0, 0, within=(-100, -100, 200, 200))
    times = []
    for frame in range(frames):
        viewport = (3 * frame - 100, 8 * frame - 100, 200, 200)
        start = process_time()
        world.resume(viewport)
        codes = world.view(viewport)
        times.append(process_time() - start)
        check((codes <= 8).mean() > 0.8, "the flood fell behind the viewport")
    return times


def jumping() -> None:
    def clicked() -> Board:
        world = Board.infinite(density=0.05, seed=1, safe=(0, 0))
        world.reveal(0, 0, within=(-100, -100, 200, 200))
        return world

    def resuming(left: int, jump: bool) -> Runner:
        def is_open(move: Move) -> None:
            check(move.complete and move.count > 35_000, "the rectangle stayed hidden")

        return Runner(lambda w: w.resume((-100, left, 200, 200), jump=jump), clicked, is_open, 20)

    jumps = {f"10^{power}": resuming(10**power, True) for power in (3, 12, 17)}
    times = race(5, resuming(100, False), **jumps)
    for distance in jumps:
        work = f"a jump of {distance} cells, 200 x 200 at 5%"
        versus(work, times[distance], "a plain `resume`", times["floor"])


def chains(density: float) -> tuple[float, int]:
    """Xi, from how the number of chains falls with their width; and the widest."""
    from scipy import ndimage

    mined = np.zeros(FIELD[2:], bool)
    mined[tuple(Board.infinite(density=density, seed=1).mines.within(FIELD).T)] = True
    # Blanks pass between squares that meet only at a corner, so chains are 4-connected.
    boxes = ndimage.find_objects(ndimage.label(ndimage.maximum_filter(mined, 3))[0])
    widths = np.sort([max(side.stop - side.start for side in box) for box in boxes])[::-1]
    return float(widths[9] - widths[199]) / np.log(20), int(widths[0])


def fair_world(density: float) -> None:
    """Each round has a new seed, so that no tile is remembered."""
    area, seeds = Rect(0, 0, 512, 512), count(1)

    def world() -> Board:
        return Board.infinite(density=density, seed=next(seeds), safe=(9, 9), no_guess=True)

    def listed() -> Board:
        board = Board(*area[2:], world().mines.within(area))
        board.reveal(9, 9)
        return board

    solve = Runner(lambda board: play(board) and board.state, listed)
    times = race(3, solve, ours=Runner(lambda fresh: fresh.mines.within(area).ndim, world))
    work = f"making 512 x 512 cells that need no guess, at {density:.0%}"
    versus(work, times["ours"], "`play` of them, listed", times["floor"])


def run() -> None:
    heading("A move that reaches the work limit", "Density", "Time", "Peak of the process")
    for density in (1e-30, 1e-17, 1e-8, 1e-3, 0.003, 0.01, 0.05, 0.0625, 0.09):
        complete, seconds, peak, _ = in_new_process(limited_move, density)
        check(not complete, f"the opening at density {density} ends")
        row(f"{density:g}", duration(seconds), f"{peak / 1e6:.0f} MB")
    heading("Panning at density 0.05", "Frames", "Median", "Slowest", "Slowest over median")
    times = in_new_process(panning, FRAMES)
    usual, slowest = median(times), max(times)
    row(f"{FRAMES:,}", duration(usual), duration(slowest), times_over(slowest / usual))
    heading("Jumping", *VERSUS)
    jumping()
    heading("Worlds that need no guess", *VERSUS)
    for density in (0.12, 0.2, 0.25):
        fair_world(density)
    heading("Chains on 6144 x 6144 cells", "Density", "xi in use", "xi fitted", "Widest chain")
    for density, xi in XI.items():
        fitted, widest = chains(density)
        check(fitted < 1.4 * xi, f"xi at density {density} is past the margin of safety")
        row(f"{density:g}", f"{xi:g}", figure(fitted), f"{widest:,}")
