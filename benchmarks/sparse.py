"""One click on a 10^6 x 10^6 board, from an array of mines to `move.count`."""

import numpy as np

from sparse_mines import Board

from . import peers
from .measure import (
    VERSUS,
    Runner,
    Usage,
    check,
    heading,
    in_new_process,
    on_one_core,
    row,
    usage,
    versus,
)
from .plots import plot
from .sort import race_the_sort

SIDE, CLICK = 10**6, (500_000, 500_000)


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
    mines, repeats = random_mines(count), min(max(10**6 // count, 1), 100)
    check(click(mines) == independent_count(mines), f"the count at {count} mines is wrong")
    runners = {
        "ours": Runner(lambda _: click(mines), repeats=repeats),
        "alone": Runner(on_one_core(lambda _: click(mines)), repeats=repeats),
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
    return race_the_sort(5, mines, SIDE, **runners)


def largest() -> dict[str, float]:
    """Too many for `independent_count`, so only the share of cells that are shut in is checked."""
    mines = random_mines(10**8)

    def is_plausible(count: int) -> None:
        check(0 < SIDE**2 - 10**8 - count < 10**6, "the count at 10^8 mines is wrong")

    return race_the_sort(3, mines, SIDE, ours=Runner(lambda _: click(mines), answer=is_plausible))


def crowded_corner() -> dict[str, float]:
    mines = random_mines(10**6) % 2000
    build = Runner(lambda _: Board(SIDE, SIDE, mines), answer=lambda board: len(board.mines))
    return race_the_sort(7, mines, SIDE, ours=build)


def run() -> None:
    times = {power: times_at(10**power) for power in range(2, 8)}
    times[8] = in_new_process(largest)
    heading("One click on 10^6 x 10^6", *VERSUS)
    versus("10^4 mines", times[4]["ours"], "Shapely", times[4]["shapely"])
    versus("10^4 mines, and `move.cells`", times[4]["cells"], "Shapely", times[4]["shapely"])
    for power in range(4, 9):
        versus(f"10^{power} mines", times[power]["ours"], "the sort", times[power]["sort"])
    for power in (6, 7):
        alone, sort = times[power]["alone"], times[power]["sort"]
        versus(f"10^{power} mines, on one core", alone, "the sort", sort)
    versus("10^6 mines, and `move.cells`", times[6]["cells"], "the sort", times[6]["sort"])
    corner = crowded_corner()
    versus("only building, 10^6 mines in one corner", corner["ours"], "the sort", corner["sort"])
    heading("Memory of that click", "Mines", "Peak bytes a mine")
    for power in (6, 7, 8):
        row(f"10^{power}", f"{in_new_process(memory, 10**power).growth / 10**power:.0f}")
    plot(
        "time-against-mines",
        {10**power: each for power, each in times.items()},
        {
            "shapely": "Shapely: union and difference",
            "cells": "sparse_mines, to move.cells",
            "ours": "sparse_mines, to move.count",
            "sort": "NumPy's sort of the mines",
        },
        xlabel="mines",
        title="One click on 10^6 x 10^6 cells",
    )
