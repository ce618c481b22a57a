"""`reveal_board` on lists of lists."""

from collections.abc import Callable
from typing import Any

import numpy as np

from sparse_mines import reveal_board

from . import peers
from .measure import VERSUS, Runner, heading, race, versus


def on_lists(
    play: Callable[..., Any], mined: np.ndarray, click: tuple[int, int], repeats: int
) -> Runner:
    grid = np.where(mined, "M", "E").tolist()
    return Runner(lambda board: play(board, click), lambda: list(map(list, grid)), repeats=repeats)


def toollib(mined: np.ndarray, click: tuple[int, int]) -> Runner:
    """It is handed every count ready made, and that is not timed."""
    import ms_toollib

    numbers = ms_toollib.cal_board_numbers(np.where(mined, -1, 0).tolist())
    hidden = np.full(mined.shape, 10).tolist()
    return Runner(
        lambda _: ms_toollib.refresh_board(numbers, hidden, [click]),
        answer=lambda shown: np.where(mined, "M", np.array(list("B12345678?E"))[shown]).tolist(),
    )


def noise(density: float, click: tuple[int, int]) -> np.ndarray:
    mined = np.random.default_rng(1).random((316, 316)) < density
    mined[click[0] - 2 : click[0] + 3, click[1] - 2 : click[1] + 3] = False
    return mined


def duel(work: str, mined: np.ndarray, click: tuple[int, int], repeats: int) -> None:
    times = race(
        7,
        ours=on_lists(reveal_board, mined, click, 5 * repeats),
        textbook=on_lists(peers.textbook, mined, click, repeats),
        toollib=toollib(mined, click)._replace(repeats=repeats),
    )
    versus(work, times["ours"], "textbook BFS", times["textbook"])
    versus(work, times["ours"], "ms_toollib", times["toollib"])


def run() -> None:
    heading("`reveal_board`", *VERSUS)
    click = (158, 158)
    for density in (0, 0.01, 0.06):
        duel(f"316 x 316, {density:.0%} mines", noise(density, click), click, 1)
    mined = noise(0.01, click)
    mined[157, 157] = True
    duel("316 x 316, a digit", mined, click, 10)
    duel("5 x 5, 23 cells open", np.arange(25).reshape(5, 5) == 7, (4, 0), 200)
