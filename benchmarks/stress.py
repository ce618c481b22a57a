"""Hostile layouts at one size and at ten times it, under caps: `make stress`.

Each case is a function of the amount of work, and checks its own answer. The run fails if ten
times the work costs over twenty times the time or memory, or if work at a limit takes too much
memory.
"""

import math
import pickle
import resource
import signal
import sys
from collections.abc import Callable

import numpy as np

from sparse_mines import Board, Region, TooLargeError

from .measure import Usage, check, duration, heading, in_new_process, row, times_over, usage

SIDE = 10**9
SECONDS, BYTES, WORST_GROWTH = 300, 6 * 2**30, 20


def line(count: int, down: int, across: int) -> None:
    board = Board(SIDE, SIDE, np.arange(count)[:, None] * (down, across) + 9)
    check(board.reveal(0, 0).count == SIDE**2 - count, "all but the mines should open")


def solid_block(count: int) -> None:
    side = math.isqrt(count)
    board = Board(SIDE, SIDE, np.argwhere(np.ones((side, side), bool)) + 9)
    check(board.reveal(0, 0).count == SIDE**2 - side**2, "all but the block should open")


def rings_of(count: int) -> np.ndarray:
    """Square walls 4 cells apart, the outermost on the edge."""
    radius = math.isqrt(count) // 4 * 4
    steps = abs(np.arange(-radius, radius + 1, dtype=np.int32))
    return np.maximum.outer(steps, steps) % 4 == 0


def open_each(mined: np.ndarray, clicks: list[tuple[int, int]]) -> Board:
    board = Board(*mined.shape, np.argwhere(mined))
    check(all(board.reveal(*click) for click in clicks), "each click should open something new")
    return board


def rings(count: int) -> None:
    mined = rings_of(count)
    board = open_each(mined, [(i, i) for i in range(2, len(mined) // 2, 4)])
    check(board.state == "won", "every ring should be open")


def spiral(count: int) -> None:
    """Rings, each with a barrier and a door to the next just behind it."""
    mined = rings_of(count)
    middle = len(mined) // 2
    mined[: middle - 12, middle] = True
    for ring, top in enumerate(range(4, middle - 8, 4)):
        door = middle + (1 if ring % 2 else -3)
        mined[top, door : door + 3] = False
    board = open_each(mined, [(2, middle + 2)])
    check(board.revealed_count > 0.99 * np.count_nonzero(~mined) - 600, "the flood should wind in")


def diagonal_corridors(count: int) -> None:
    side = math.isqrt(8 * count)
    steps = np.arange(side, dtype=np.int32)
    mined = np.subtract.outer(steps, steps) % 8 == 0
    starts = range(4, side - 8, 8)
    board = open_each(mined, [(i, 0) for i in starts] + [(0, i) for i in starts])
    check(board.revealed_count > 0.99 * np.count_nonzero(~mined), "every corridor should be open")


def sealed_rooms(count: int, pitch: int) -> None:
    walls = np.arange(math.isqrt(count) * pitch + 1) % pitch == 0
    centres = (np.flatnonzero(walls)[:-1] + pitch // 2).tolist()
    board = open_each(walls[:, None] | walls, [(r, c) for r in centres for c in centres])
    check(board.state == "won", "every room should be open")


def flags(count: int) -> None:
    """Scattered flags, with views and small floods among them, then one flood round them all."""
    board = Board(SIDE, SIDE)
    for number, (r, c) in enumerate(np.random.default_rng(1).integers(99, SIDE - 99, (count, 2))):
        board.flag(r, c)
        if number % 20 == 0:
            board.reveal(r + 1, c, within=(r - 50, c - 50, 100, 100))
            check(board.view((r - 99, c - 99, 199, 199))[99, 99] == 10, "the flag should show")
    board.resume()
    check(board.revealed_count == SIDE**2 - count, "all but the flags should open")


def strips(count: int) -> Board:
    """Tall, thin openings that would make count**2 spans as one region."""
    board = Board(SIDE, SIDE)
    for i in range(count):
        board.reveal(i, 4 * i, within=(i, 4 * i, 10**8, 1))
    return board


def ask_everything(board: Board) -> np.ndarray:
    """The whole-board queries whose answers are no region. Returns the frontier."""
    check(board.image().getbbox(), "the picture should show something")
    check(pickle.loads(pickle.dumps(board)) == board, "the save should hold the same game")
    check(next(iter(board.revealed)) in board.revealed, "the first cell should be revealed")
    return board.frontier()


def staggered(count: int) -> None:
    board = strips(count)
    check(board.view((0, 0, 200, 200))[199, 0] == 0, "the first should be open")
    check(board.revealed_count == count * 10**8, "each should open whole")
    check(not len(ask_everything(board)), "there are no digits")


def across_staggered(count: int) -> None:
    board = strips(count)
    board.resume()
    check(board.state == "won", "the flood should fill in between the strips")


def screens(count: int) -> None:
    """Openings of a million cells a side, in a row, with a hundred mines in each."""
    side, world = 10**6, Board.infinite(density=1e-10, seed=1, keep_playing=True)
    for i in range(count):
        world.reveal(-5, 2 * i * side, within=(-side, 2 * i * side, side, side))
    check(len(ask_everything(world)) > 700 * count, "each mine should have its digits")


def wide_board(count: int) -> None:
    """Panning along listed mines that all share the rows of every window."""
    side = 10**6
    board = Board.random(side, side * count, 100 * count, seed=1, safe=(0, 0))
    board.reveal(0, 0, within=(0, 0, side, side))
    for i in range(count):
        board.resume((0, i * side, side, side))
    check(board.revealed_count > board.bounds.area - 101 * count, "all but the mines should open")


def wide_opening(count: int) -> None:
    """Tall windows on one opening whose outline, and flags, share their rows."""
    side, rng = 10**6, np.random.default_rng(1)
    pairs = rng.integers(9, (side - 9, side * count - 9), (100 * count, 2))
    board = Board(side, side * count, np.concatenate([pairs, pairs + 1]))
    board.reveal(0, 0)
    for r, c in pairs[::10].tolist():
        board.flag(r, c)
    windows = ((0, i * side, side, side) for i in range(count))
    unflagged = sum((board.hidden(window) - board.flags).area for window in windows)
    check(unflagged >= 189 * count, "the unflagged mines should be hidden")


def refused(call: Callable[[], object]) -> None:
    try:
        call()
    except TooLargeError:
        return
    check(False, "it should be refused")


def staggered_region() -> Usage:
    rects = [(i, 4 * i, 10**8, 1) for i in range(20_000)]
    return usage(lambda: refused(lambda: Region(rects)))


def staggered_growth() -> Usage:
    """Each cell grows into a square whose rows differ from those of all the others."""
    cells = Region.from_cells(np.arange(20_000)[:, None] * (1, 10**6))
    return usage(lambda: refused(lambda: cells.grow(10**5)))


def staggered_parts(count: int) -> None:
    """Stairs of bars, each of which has bands in common with 30 others. Every part is taken."""
    steps, ones = np.arange(count), np.ones(count, int)
    region = Region(np.stack([steps, 4 * steps, 30 * ones, ones], axis=1))
    parts = region.components()
    check(all(part.area == 30 for part in parts) and len(parts) == count, "each bar is a part")
    check(Region(region.to_rects()) == region, "the rectangles should give the region back")
    check(len(region.grow(2).components()) == 1, "the grown bars should touch")


def staggered_hidden() -> Usage:
    board = strips(16_000)
    return usage(lambda: refused(board.hidden))


def long_frontier() -> Usage:
    board = Board.random(SIDE, SIDE, 13_000_000, seed=1, safe=(0, 0))
    board.reveal(0, 0)
    return usage(lambda: refused(board.frontier))


def largest_picture() -> Usage:
    board = Board.random(10**6, 10**6, 10_000, seed=1)
    board.reveal(500_000, 500_000)
    return usage(lambda: board.image(size=8192).size)


# Work at a limit, and the megabytes that it may take.
AT_LIMITS: dict[str, tuple[Callable[[], Usage], str, int]] = {
    "region": (staggered_region, "refusing a `Region` of 20,000 staggered rectangles", 150),
    "hidden": (staggered_hidden, "refusing `hidden()` of 16,000 staggered openings", 400),
    "grow": (staggered_growth, "refusing to `grow` 20,000 staggered cells", 700),
    "frontier": (long_frontier, "refusing a frontier of 104 million digits", 100),
    "picture": (largest_picture, "a picture of size 8192", 800),
}
CASES: dict[str, tuple[Callable[[int], None], int, str]] = {
    "row": (lambda count: line(count, 0, 1), 10**6, "mines"),
    "column": (lambda count: line(count, 1, 0), 10**6, "mines"),
    "diagonal": (lambda count: line(count, 1, 1), 10**6, "mines"),
    "block": (solid_block, 10**6, "mines"),
    "spiral": (spiral, 10**6, "mines"),
    "rings": (rings, 10**6, "mines"),
    "corridors": (diagonal_corridors, 10**6, "mines"),
    "rooms": (lambda count: sealed_rooms(count, 4), 10**5, "rooms"),
    "halls": (lambda count: sealed_rooms(count, 30), 10**4, "rooms"),
    "flags": (flags, 10**5, "flags"),
    "staggered": (staggered, 1600, "openings"),
    "across": (across_staggered, 1600, "openings"),
    "parts": (staggered_parts, 20_000, "bars"),
    "screens": (screens, 200, "screens"),
    "panning": (wide_board, 1000, "screens"),
    "wide": (wide_opening, 500, "screens"),
}


def capped(name: str, factor: int) -> Usage:
    resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
    signal.alarm(SECONDS)
    case, count, _ = CASES[name]
    return usage(lambda: case(count * factor))


def best_of_three(name: str, factor: int) -> Usage:
    runs = [in_new_process(capped, name, factor) for _ in range(3)]
    return min(runs, key=lambda run: run.seconds)


def wanted(name: str) -> bool:
    return name in sys.argv[1:] or len(sys.argv) == 1


def main() -> None:
    if unknown := set(sys.argv[1:]) - {*CASES, *AT_LIMITS}:
        sys.exit(f"no such case: {', '.join(unknown)}; there are {', '.join(CASES | AT_LIMITS)}")
    heading("Hostile layouts", "Layout", "Size", "Time", "Memory", "Time at 10x", "Memory at 10x")
    failed = []
    for name in filter(wanted, CASES):
        usual, tenfold = best_of_three(name, 1), best_of_three(name, 10)
        slower, larger = tenfold.seconds / usual.seconds, tenfold.growth / max(usual.growth, 10**6)
        size = "{1:,} {2}".format(*CASES[name])
        cost = duration(usual.seconds), f"{usual.growth / 1e6:.0f} MB"
        row(name, size, *cost, times_over(slower), times_over(larger))
        failed += [name] * (max(slower, larger) > WORST_GROWTH)
    heading("At the limits", "Work", "Time", "Memory")
    for name in filter(wanted, AT_LIMITS):
        case, work, megabytes = AT_LIMITS[name]
        used = in_new_process(case)
        row(work, duration(used.seconds), f"{used.growth / 1e6:.0f} MB")
        failed += [name] * (used.growth > megabytes * 1e6)
    if failed:
        sys.exit(f"cost outgrows the work: {', '.join(failed)}")


if __name__ == "__main__":
    main()
