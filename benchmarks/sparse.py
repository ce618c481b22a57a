"""One click on a 10^6 x 10^6 board, from an array of mines to `move.count`."""

from pathlib import Path

import numpy as np

from sparse_mines import Board

from . import peers
from .measure import VERSUS, Runner, Usage, check, heading, in_new_process, race, row, usage, versus

SIDE, CLICK = 10**6, (500_000, 500_000)
PLOT = Path("build/time-against-mines.png")


def random_mines(count: int) -> np.ndarray:
    return np.random.default_rng(count).integers(0, SIDE, (count, 2))


def click(mines: np.ndarray) -> int:
    return Board(SIDE, SIDE, mines).reveal(*CLICK).count


def independent_count(mines: np.ndarray) -> int:
    """All but the mines and the few cells that they shut in, each of which SciPy looks at.

    Mines this sparse form only small clusters, and shut in cells only within a cluster's reach.
    """
    from scipy import ndimage, sparse, spatial

    mines = np.stack(np.divmod(np.unique(mines[:, 0] * SIDE + mines[:, 1]), SIDE), axis=1)
    pairs = spatial.KDTree(mines).query_pairs(5, p=np.inf, output_type="ndarray")
    graph = sparse.coo_array((np.ones(len(pairs)), pairs.T), (len(mines), len(mines)))
    _, cluster = sparse.csgraph.connected_components(graph, directed=False)
    notable = (np.bincount(cluster)[cluster] > 1) | ((mines < 3) | (mines >= SIDE - 3)).any(axis=1)
    mines_of, shut_in = mines[notable], 0
    for number in np.unique(cluster[notable]):
        group = mines_of[cluster[notable] == number]
        corner, end = np.maximum(group.min(0) - 3, 0), np.minimum(group.max(0) + 4, SIDE)
        mined = np.zeros(end - corner, bool)
        mined[tuple((group - corner).T)] = True
        labels, _ = ndimage.label(~ndimage.binary_dilation(mined, peers.BLOCK), peers.BLOCK)
        outer = labels[0 if corner[0] else -1, 0 if corner[1] else -1]
        shut_in += int((~ndimage.binary_dilation(labels == outer, peers.BLOCK) & ~mined).sum())
    return SIDE**2 - len(mines) - shut_in


def memory(count: int) -> Usage:
    mines = random_mines(count)
    return usage(lambda: click(mines))


def times_at(count: int) -> dict[str, float]:
    mines = random_mines(count)
    packed, repeats = mines[:, 0] * SIDE + mines[:, 1], min(max(10**6 // count, 1), 50)
    check(click(mines) == independent_count(mines), f"the count at {count} mines is wrong")
    runners = {
        "ours": Runner(lambda _: click(mines), repeats=repeats),
        "cells": Runner(
            lambda _: Board(SIDE, SIDE, mines).reveal(*CLICK).cells,
            answer=lambda cells: cells.area,
            repeats=repeats,
        ),
    }
    if count <= 10**4:
        runners["shapely"] = Runner(
            lambda _: peers.shapely_opening(SIDE, mines, CLICK),
            answer=lambda opening: peers.shapely_count(SIDE, opening),
        )
    return race(5, Runner(lambda _: np.sort(packed), repeats=repeats), **runners)


def largest() -> tuple[float, str, float]:
    """Too many for `independent_count`, so only the share of cells that are shut in is checked."""
    mines = random_mines(10**8)
    packed = mines[:, 0] * SIDE + mines[:, 1]

    def is_plausible(count: int) -> None:
        check(0 < SIDE**2 - 10**8 - count < 10**6, "the count at 10^8 mines is wrong")

    ours = Runner(lambda _: click(mines), answer=is_plausible)
    times = race(3, Runner(lambda _: np.sort(packed)), ours=ours)
    return times["ours"], "`np.sort`", times["floor"]


def run() -> None:
    times = {power: times_at(10**power) for power in range(2, 8)}
    heading("One click on 10^6 x 10^6", *VERSUS)
    versus("10^4 mines", times[4]["ours"], "Shapely", times[4]["shapely"])
    versus("10^4 mines, and `move.cells`", times[4]["cells"], "Shapely", times[4]["shapely"])
    for power in (4, 6, 7):
        versus(f"10^{power} mines", times[power]["ours"], "`np.sort`", times[power]["floor"])
    versus("10^8 mines", *in_new_process(largest))
    versus("10^6 mines, and `move.cells`", times[6]["cells"], "`np.sort`", times[6]["floor"])
    heading("Memory of that click", "Mines", "Peak bytes a mine")
    for power in (6, 7, 8):
        row(f"10^{power}", f"{in_new_process(memory, 10**power).growth / 10**power:.0f}")
    plot(times)


def plot(times: dict[int, dict[str, float]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6.4, 3.8), layout="constrained")
    axes = figure.add_subplot(
        xlabel="mines", ylabel="seconds", title="One click on 10^6 x 10^6 cells"
    )
    for name, label, style in (
        ("shapely", "Shapely: union and difference", "s-"),
        ("cells", "sparse_mines, to move.cells", "o--"),
        ("ours", "sparse_mines, to move.count", "o-"),
        ("floor", "np.sort of the packed mines", "k:"),
    ):
        powers = [power for power in times if name in times[power]]
        axes.loglog([10**p for p in powers], [times[p][name] for p in powers], style, label=label)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    PLOT.parent.mkdir(exist_ok=True)
    figure.savefig(PLOT, dpi=110)
