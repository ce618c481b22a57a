"""Endless worlds: a move that runs to the work limit, and panning."""

from statistics import median
from time import process_time

from sparse_mines import Board

from .measure import Usage, check, duration, figure, heading, in_new_process, row, usage

FRAMES = 8000


def limited_move(density: float) -> Usage:
    world = Board.infinite(density=density, seed=1, safe=(0, 0))
    return usage(lambda: world.reveal(0, 0).complete)


def panning(frames: int) -> list[float]:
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


def run() -> None:
    heading("A move that reaches the work limit", "Density", "Time", "Peak of the process")
    for density in (1e-30, 1e-17, 1e-8, 1e-3, 0.003, 0.01, 0.05, 0.0625, 0.09):
        complete, seconds, peak, _ = in_new_process(limited_move, density)
        check(not complete, f"the opening at density {density} ends")
        row(f"{density:g}", duration(seconds), f"{peak / 1e6:.0f} MB")
    heading("Panning at density 0.05", "Frames", "Median", "Slowest", "Slowest over median")
    times = in_new_process(panning, FRAMES)
    usual, slowest = median(times), max(times)
    row(f"{FRAMES:,}", duration(usual), duration(slowest), f"{figure(slowest / usual)}x")
