"""`reveal_board` and `click_board` on lists of lists, and `reveal_boards` on arrays."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from sparse_mines import click_board, reveal_board, reveal_boards

from . import peers
from .measure import VERSUS, Runner, heading, race, row, times_over, versus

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


FORMS: dict[str, Callable[[np.ndarray], Any]] = {
    "lists": np.ndarray.tolist,
    "strings": lambda grid: list(map("".join, grid.tolist())),
    "arrays": np.copy,
}


def game_ratio(rows: int, cols: int, density: float, form: str) -> float:
    """How many times faster it clicks each safe cell in random order, if that is still hidden."""
    rng = np.random.default_rng(1)
    fresh = np.where(rng.random((rows, cols)) < density, "M", "E")
    grid, clicks = fresh.tolist(), []
    for r, c in rng.permutation(np.argwhere(fresh == "E")).tolist():
        if grid[r][c] == "E":
            clicks.append((r, c))
            peers.textbook(grid, (r, c))

    def game(play: Callable[..., Any]) -> Runner:
        def run(board: Any) -> Any:
            for click in clicks:
                play(board, click)
            return board

        def as_text(board: Any) -> list[str]:
            return list(map("".join, board))

        return Runner(run, lambda: FORMS[form](fresh), as_text, max(10**4 // fresh.size, 1))

    textbook = peers.textbook_on_strings if form == "strings" else peers.textbook
    times = race(3, ours=game(reveal_board), textbook=game(textbook))
    return times["textbook"] / times["ours"]


def whole_games() -> None:
    densities = 0.01, 0.08, 0.15, 0.3
    heading("Whole games, times faster", "Grid", "As", *(f"{each:.0%} mines" for each in densities))
    for rows, cols in (9, 9), (16, 30), (45, 45), (100, 100), (316, 316), (100, 1000), (1000, 100):
        for form in FORMS:
            ratios = (game_ratio(rows, cols, density, form) for density in densities)
            row(f"{rows} x {cols}", form, *map(times_over, ratios))


def large_click(mined: np.ndarray, click: Cell) -> None:
    flags = set(map(tuple, np.argwhere(mined)[::2].tolist())) | {(9, 9)}

    def cells_and_grid(play: Callable[..., Any], flags: Any) -> Runner:
        return on_lists(lambda b, c: (len(play(b, c, flags=flags, chord=True)), b), mined, click, 3)

    times = race(
        7,
        ours=on_lists(partial(reveal_board, check_all=True), mined, click, 5),
        textbook=on_lists(peers.textbook, mined, click, 1),
    )
    versus(
        "316 x 316, 1% mines, `check_all=True`", times["ours"], "textbook BFS", times["textbook"]
    )
    for words, given in ("", set()), (", with flags", flags):
        ours, peer = cells_and_grid(click_board, given), cells_and_grid(peers.textbook_click, given)
        seconds = race(3, ours=ours, peer=peer)["ours"]
        versus(f"the same by `click_board`{words}", seconds, "textbook BFS", times["textbook"])


def expert_turns(mined: np.ndarray) -> list[tuple[Cell, list[Cell]]]:
    """The clicks of a player who chords wherever that helps, each with the flags set first."""
    grid, flags, turns = np.where(mined, "M", "E").tolist(), set(), []
    cells = set(map(tuple, np.ndindex(mined.shape)))

    def play(click: Cell, new_flags: list[Cell]) -> list[Cell]:
        flags.update(new_flags)
        turns.append((click, new_flags))
        return peers.textbook_click(grid, click, flags=flags, chord=True)

    for i, j in np.random.default_rng(1).permutation(np.argwhere(~mined)).tolist():
        digits = play((i, j), []) if grid[i][j] == "E" else []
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
    large_click(mined := noise(0.01, click), click)
    mined[157, 157] = True
    duel("316 x 316, a digit", mined, click, 10)
    duel("5 x 5, 23 cells open", np.arange(25).reshape(5, 5) == 7, (4, 0), 200)
    game_with_flags()
    batch()
    whole_games()
