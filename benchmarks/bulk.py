"""Many cells at once, and edits of the mines."""

import numpy as np

from sparse_mines import Board, Cell

from . import peers
from .games import layout
from .measure import VERSUS, Runner, check, heading, race, versus
from .sparse import CLICK, SIDE, random_mines


def keys_of(cells: np.ndarray) -> np.ndarray:
    return cells[:, 0] * SIDE + cells[:, 1]


def opened(mines: np.ndarray) -> Board:
    board = Board(SIDE, SIDE, mines)
    board.reveal(*CLICK)
    return board


def asking(mines: np.ndarray) -> None:
    board, keys = opened(mines), np.sort(keys_of(mines))
    cells = np.random.default_rng(1).integers(0, SIDE, (10**6, 2))
    cells[::1000] = mines[:1000]
    asked = keys_of(cells)
    times = race(
        5,
        ours=Runner(lambda _: board.at(cells), answer=lambda c: (c == Cell.HIDDEN).tobytes()),
        numpy=Runner(
            lambda _: np.searchsorted(keys, asked),
            answer=lambda places: (keys.take(places, mode="clip") == asked).tobytes(),
        ),
    )
    versus(
        "`at` of 10^6 cells among 10^7 mines", times["ours"], "`np.searchsorted`", times["numpy"]
    )


def editing(mines: np.ndarray) -> None:
    board, extra = Board(SIDE, SIDE, mines), np.array([CLICK])
    more = np.concatenate([mines, extra])
    times = race(
        5,
        ours=Runner(lambda twin: twin.edit_mines(add=extra) or twin, board.copy, repeats=3),
        rebuild=Runner(lambda _: Board(SIDE, SIDE, more)),
    )
    versus("`edit_mines` of one among 10^7", times["ours"], "a new board", times["rebuild"])


def revealing() -> None:
    mined, safe = layout(1000)
    times = race(
        5,
        Runner(lambda _: peers.scipy_count_and_label(mined)),
        ours=Runner(
            lambda board: board.reveal_many(safe),
            lambda: Board.from_mask(mined),
            lambda move: check(move.count == len(safe), "some cells stayed hidden"),
        ),
    )
    work = "`reveal_many` of every safe cell, 1000 x 1000 at 13%"
    versus(work, times["ours"], "SciPy's count and label", times["floor"])


def frontier() -> None:
    mines = random_mines(10**6)
    board, keys = opened(mines), keys_of(mines)
    check(board.frontier()[:, 2].sum() > 7.99 * len(mines), "digits are missing")
    times = race(5, Runner(lambda _: np.sort(keys)), ours=Runner(lambda _: len(board.frontier())))
    versus("`frontier` among 10^6 mines", times["ours"], "`np.sort` of them", times["floor"])


def run() -> None:
    heading("Many cells at once", *VERSUS)
    mines = random_mines(10**7)
    asking(mines)
    revealing()
    editing(mines)
    frontier()
