"""Building a board of mines that are not uniform, one click, and the questions after it."""

from collections.abc import Callable

import numpy as np

from sparse_mines import Board, Region

from . import layouts, peers
from .layouts import SIDE
from .measure import (
    VERSUS,
    Runner,
    Usage,
    duration,
    heading,
    in_new_process,
    on_one_core,
    race,
    row,
    times_over,
    usage,
    versus,
)
from .sort import race_the_sort

MINES = 10**6
LAYOUTS = layouts.towns, layouts.roads, layouts.mix, layouts.hamlets


def report(work: str, mines: np.ndarray, cols: int, run: Callable[[None], int]) -> None:
    times = race_the_sort(7, mines, cols, ours=Runner(run), alone=Runner(on_one_core(run)))
    ratios = (times_over(times[name] / times["sort"]) for name in ("ours", "alone"))
    row(work, duration(times["ours"]), *ratios)


def clicking(rows: int, cols: int, mines: np.ndarray) -> Callable[[None], int]:
    return lambda _: Board(rows, cols, mines).reveal(0, 0).count


def in_two_halves(mines: np.ndarray) -> int:
    """The second move has the first for a wall."""
    board = Board(SIDE, SIDE, mines)
    return board.reveal(0, 0, within=(0, 0, SIDE, SIDE // 2)).count + board.resume().count


def memory(count: int) -> Usage:
    click = clicking(SIDE, SIDE, layouts.mix(count))
    return usage(lambda: click(None))


def questions() -> None:
    mines = layouts.mix(MINES)
    board = Board(SIDE, SIDE, mines)
    board.reveal(0, 0)
    for name in ("stats", "openings", "hidden"):
        ask = Runner(lambda _, name=name: getattr(board, name)(), answer=bool)
        times = race_the_sort(5, mines, SIDE, ours=ask)
        versus(f"`{name}()` of the mix", times["ours"], "the sort", times["sort"])


def parts() -> None:
    mines = layouts.mix(MINES)
    board = Board(SIDE, SIDE, mines)
    board.reveal(0, 0)
    cells = mines[:1000] + 5
    asked = {
        "the pockets of the mix": lambda _: (board.hidden() - board.mines).components().areas,
        "labels of 1,000 cells in its blanks": lambda _: board.blanks().components().labels(cells),
    }
    for work, ask in asked.items():
        times = race_the_sort(5, mines, SIDE, ours=Runner(ask, answer=len))
        versus(work, times["ours"], "the sort", times["sort"])


def random_mask(share: float) -> None:
    """The peers get the mask, and we get its region."""
    from cc3d import connected_components
    from scipy import ndimage

    mask = np.random.default_rng(1).random((4000, 4000)) < share
    region = Region.from_cells(np.argwhere(mask))
    times = race(
        5,
        ours=Runner(lambda _: len(region.components())),
        SciPy=Runner(lambda _: ndimage.label(mask, peers.BLOCK)[1]),
        cc3d=Runner(lambda _: connected_components(mask, connectivity=8, return_N=True)[1]),
    )
    for peer in ("SciPy", "cc3d"):
        versus(f"`components`, 4000 x 4000 at {share:.0%}", times["ours"], peer, times[peer])


def run() -> None:
    heading("Clustered mines", "Mines", "Time", "Over the sort", "On one core")
    for layout in LAYOUTS:
        mines = layout(MINES)
        report(f"10^6, {layout.__name__}", mines, SIDE, clicking(SIDE, SIDE, mines))
    mines = layouts.mix(MINES)
    report("10^6, mix, in two halves", mines, SIDE, lambda _: in_two_halves(mines))
    coast = layouts.coastline()
    shore = np.random.default_rng(1).permutation(np.argwhere(coast))
    click = clicking(*coast.shape, shore)
    report(f"{len(shore):,}, the world's coastline", shore, coast.shape[1], click)

    heading("Beside OpenCV, and after the click", *VERSUS)
    opencv = Runner(lambda _: peers.opencv(coast, (0, 0)))
    times = race_the_sort(3, shore, coast.shape[1], ours=Runner(click), opencv=opencv)
    versus("the world's coastline", times["ours"], "OpenCV", times["opencv"])
    questions()
    parts()
    for share in (0.01, 0.5, 0.99):
        random_mask(share)
    heading("Memory of that click", "Mines", "Peak bytes a mine")
    row("10^7, mix", f"{in_new_process(memory, 10**7).growth / 10**7:.0f}")
