"""A small opening must cost the same, whatever else the board holds."""

import numpy as np

from sparse_mines import Board

from .measure import VERSUS, Runner, heading, race, versus
from .sparse import CLICK, SIDE, random_mines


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
    rooms = small_openings()
    fresh = ("itself on a small fresh board", rooms["small"])
    versus("25 cells among 10^6 mines", rooms["crowded"], *fresh)
    versus("25 cells after a 10^12-cell opening", rooms["opened"], *fresh)
