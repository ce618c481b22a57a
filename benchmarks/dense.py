"""`reveal_board` and `click_board` on lists of lists, and `reveal_boards` on arrays."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from sparse_mines import click_board, reveal_board, reveal_boards

from . import peers
from .measure import VERSUS, Runner, heading, race, versus

Cell = tuple[int, int]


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


def whole_game(rows: int, cols: int, repeats: int, check_all: bool = True) -> None:
    """Every safe cell in random order, clicked if it is still hidden."""
    rng = np.random.default_rng(1)
    mined = rng.random((rows, cols)) < 0.13
    grid, clicks = np.where(mined, "M", "E").tolist(), []
    for r, c in rng.permutation(np.argwhere(~mined)).tolist():
        if grid[r][c] == "E":
            clicks.append((r, c))
            peers.textbook(grid, (r, c))

    def game(play: Callable[..., Any]) -> Runner:
        return on_lists(
            lambda board, _: [play(board, c) for c in clicks][-1], mined, (0, 0), repeats
        )

    ours = reveal_board if check_all else partial(reveal_board, check_all=False)
    times = race(7, ours=game(ours), textbook=game(peers.textbook))
    work = f"a whole game, {rows} x {cols} at 13%{'' if check_all else ', `check_all=False`'}"
    versus(work, times["ours"], "textbook BFS", times["textbook"])


def full_check(mined: np.ndarray, click: tuple[int, int]) -> None:
    """Beside the quickest pass that Python has over the same pointers."""
    blank = [["E"] * mined.shape[1] for _ in mined]
    times = race(
        7,
        Runner(lambda _: [cells.count("E") for cells in blank], repeats=20),
        ours=on_lists(reveal_board, mined, click, 20),
    )
    versus("316 x 316, a digit", times["ours"], "`list.count` of each row", times["floor"])


def expert_turns(mined: np.ndarray) -> list[tuple[Cell, list[Cell]]]:
    """The clicks of a player who chords wherever that helps, each with the flags set first."""
    grid, flags, turns = np.where(mined, "M", "E").tolist(), set(), []
    cells = set(map(tuple, np.ndindex(mined.shape)))

    def play(click: Cell, new_flags: list[Cell]) -> list[Cell]:
        flags.update(new_flags)
        turns.append((click, new_flags))
        return peers.textbook_click(grid, click, flags=flags, chord=True)

    for row, col in np.random.default_rng(1).permutation(np.argwhere(~mined)).tolist():
        digits = play((row, col), []) if grid[row][col] == "E" else []
        for r, c in digits:
            near = cells & {(r + dr, c + dc) for dr, dc in peers.AROUND}
            if any(grid[i][j] == "E" for i, j in near):
                digits += play((r, c), [cell for cell in near - flags if mined[cell]])
    return turns


def game_with_flags() -> None:
    mined = (np.random.default_rng(1).permutation(480) < 99).reshape(16, 30)
    turns = expert_turns(mined)

    def game(play: Callable[..., Any]) -> Runner:
        def run(board: list[list[str]], _: object) -> Any:
            flags: set[tuple[int, int]] = set()
            changed = 0
            for click, new in turns:
                flags.update(new)
                changed += len(play(board, click, flags=flags, chord=True))
            return board, changed

        return on_lists(run, mined, (0, 0), 20)

    times = race(9, ours=game(click_board), textbook=game(peers.textbook_click))
    work = "`click_board`, an expert game with flags and chords"
    versus(work, times["ours"], "textbook BFS", times["textbook"])


def batch() -> None:
    """Beginner boards, each with 10 mines and a click at random."""
    rng = np.random.default_rng(1)
    mined = (rng.random((10**5, 81)).argsort() < 10).reshape(-1, 9, 9)
    boards, clicks = np.where(mined, b"M", b"E"), rng.integers(0, 9, (10**5, 2))

    def on_boards(play: Callable[..., Any]) -> Runner:
        return Runner(lambda b: (play(b, clicks), b), boards.copy, lambda done: done[1].tobytes())

    times = race(5, ours=on_boards(reveal_boards), numpy=on_boards(peers.numpy_batch))
    work = "`reveal_boards`, 10^5 boards of 9 x 9"
    versus(work, times["ours"], "repeated dilation in NumPy", times["numpy"])


def run() -> None:
    heading("Your own grid", *VERSUS)
    click = (158, 158)
    for density in (0, 0.01, 0.06):
        duel(f"316 x 316, {density:.0%} mines", noise(density, click), click, 1)
    mined = noise(0.01, click)
    mined[157, 157] = True
    duel("316 x 316, a digit", mined, click, 10)
    full_check(mined, click)
    duel("5 x 5, 23 cells open", np.arange(25).reshape(5, 5) == 7, (4, 0), 200)
    whole_game(9, 9, 100)
    whole_game(16, 30, 20)
    whole_game(300, 300, 1, check_all=False)
    game_with_flags()
    batch()
