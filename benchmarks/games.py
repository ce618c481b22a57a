"""Long games: every safe cell of a board at 13%, clicked in random order."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from sparse_mines import Board

from . import peers
from .measure import VERSUS, Runner, Usage, check, heading, in_new_process, race, row, usage, versus

Click = tuple[int, int]


def layout(side: int) -> tuple[np.ndarray, np.ndarray]:
    """The mask of mines, and the safe cells in random order."""
    rng = np.random.default_rng(side)
    mined = rng.random((side, side)) < 0.13
    return mined, rng.permutation(np.argwhere(~mined))


def as_clicks(cells: np.ndarray) -> list[Click]:
    return list(map(tuple, cells.tolist()))


def played(mined: np.ndarray, clicks: Iterable[Click], history: int | None = None) -> Board:
    board = Board(*mined.shape, np.argwhere(mined), history=history)
    for r, c in clicks:
        board.reveal(r, c)
    return board


def clearing(side: int, rounds: int) -> dict[str, float]:
    """Seconds a safe cell."""
    mined, safe = layout(side)
    clicks = as_clicks(safe)

    def textbook(grid: list[list[str]]) -> list[list[str]]:
        for click in clicks:
            peers.textbook(grid, click)
        return grid

    times = race(
        rounds,
        ours=Runner(lambda _: played(mined, clicks), answer=Board.to_dense),
        textbook=Runner(textbook, lambda: np.where(mined, "M", "E").tolist()),
    )
    return {name: seconds / len(clicks) for name, seconds in times.items()}


def saving() -> None:
    mined, safe = layout(1000)
    clicks = as_clicks(safe)
    board = played(mined, clicks)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.mines")
        times = race(
            3,
            Runner(lambda _: board.save(path)),
            play=Runner(lambda _: played(mined, clicks), answer=lambda b: (b, b.undo_count)),
            load=Runner(
                lambda _: Board.load(path), lambda: board.save(path), lambda b: (b, b.undo_count)
            ),
        )
    versus("`save` of 1000 x 1000 with its history", times["floor"], "playing it", times["play"])
    versus("`load` of that", times["load"], "playing it", times["play"])

    rect, patch = (300, 300, 256, 256), mined[300:556, 300:556].astype(np.uint8)
    times = race(
        9,
        Runner(lambda _: peers.scipy_counts(patch), repeats=20),
        ours=Runner(lambda _: board.view(rect), answer=np.ndarray.tobytes, repeats=20),
    )
    counts = np.where(mined, 255, peers.scipy_counts(mined.astype(np.uint8)))
    check(np.array_equal(board.view(rect), counts[300:556, 300:556]), "the view is wrong")
    versus("`view` of 256 x 256 played cells", times["ours"], "SciPy's convolution", times["floor"])


def memory(side: int) -> Usage:
    """The clicks are made as they are played: a list of them would leave free pages behind."""
    mined, safe = layout(side)
    clicks = (click for part in np.array_split(safe, side) for click in as_clicks(part))
    return usage(lambda: played(mined, clicks, history=0).state)


def memory_of_saving(side: int) -> Usage:
    mined, safe = layout(side)
    board = played(mined, as_clicks(safe))
    return usage(lambda: len(board.to_bytes()))


def run() -> None:
    heading("Long games", *VERSUS)
    usual, tenfold = clearing(700, 3), clearing(2214, 2)
    versus("clearing 700 x 700, a cell", usual["ours"], "textbook BFS", usual["textbook"])
    versus("clearing 2214 x 2214, a cell", tenfold["ours"], "textbook BFS", tenfold["textbook"])
    versus("clearing 2214 x 2214, a cell", tenfold["ours"], "itself at 700 x 700", usual["ours"])
    saving()
    heading("Memory of a long game", "Board", "Peak bytes a cell")
    game = in_new_process(memory, 2000)
    check(game.result == "won", "the game should be won")
    row("2000 x 2000, `history=0`", f"{game.growth / 2000**2:.1f}")
    saved = in_new_process(memory_of_saving, 2000)
    row("saving 2000 x 2000 with its history", f"{saved.growth / 2000**2:.1f}")
