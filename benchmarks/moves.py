"""Small calls, which must not pay for what the board holds or for machinery meant for huge ones."""

from collections.abc import Callable

import numpy as np

from sparse_mines import Board, Move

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


def expert_games() -> dict[str, float]:
    """Twenty games, each cleared by clicks in random order, with and without a look after each."""
    games = []
    for seed in range(20):
        board = Board.random(16, 30, 99, seed=seed)
        safe = np.random.default_rng(seed).permutation((board.hidden() - board.mines).to_array())
        games.append(
            (np.array(board.mines), [cell for cell in safe.tolist() if board.reveal(*cell)])
        )

    def alone(_: None) -> None:
        for mines, clicks in games:
            board = Board(16, 30, mines)
            for row, col in clicks:
                board.reveal(row, col)

    def looking(look: Callable[[Board, Move], object]) -> None:
        for mines, clicks in games:
            board = Board(16, 30, mines)
            for row, col in clicks:
                look(board, board.reveal(row, col))

    times = race(
        15,
        alone=Runner(alone),
        changes=Runner(lambda _: looking(Board.changes)),
        view=Runner(lambda _: looking(lambda board, _: board.view())),
    )
    return {name: seconds / len(games) for name, seconds in times.items()}


def laying_mines() -> dict[str, float]:
    from ms_toollib import laymine

    ours = Runner(lambda _: Board.random(16, 30, 99), answer=lambda b: len(b.mines), repeats=200)
    theirs = Runner(
        lambda _: laymine(16, 30, 99, 3, 3),
        answer=lambda grid: sum(row.count(-1) for row in grid),
        repeats=200,
    )
    return race(9, ours=ours, laymine=theirs)


def run() -> None:
    heading("Small moves", *VERSUS)
    rooms = small_openings()
    fresh = ("itself on a small fresh board", rooms["small"])
    versus("25 cells among 10^6 mines", rooms["crowded"], *fresh)
    versus("25 cells after a 10^12-cell opening", rooms["opened"], *fresh)
    games, laying = expert_games(), laying_mines()
    for look in ("changes", "view"):
        work = f"an expert game, with `{look}` after each move"
        versus(work, games[look], "the game alone", games["alone"])
    versus(
        "`Board.random(16, 30, 99)`", laying["ours"], "ms_toollib's `laymine`", laying["laymine"]
    )
