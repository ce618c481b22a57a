"""The solver, beside ms_toollib and a bot written in NumPy."""

from collections.abc import Callable
from time import process_time

import numpy as np

from sparse_mines import Board, Cell
from sparse_mines.solver import certain, chances, no_guess, play

from . import peers
from .measure import (
    VERSUS,
    Runner,
    Usage,
    check,
    duration,
    figure,
    heading,
    in_new_process,
    race,
    row,
    usage,
    versus,
)
from .sparse import SIDE

EXPERT, EXPERT_START = (16, 30, 99), (3, 3)
LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": EXPERT}
SEEDS = range(200_000, 400_000)  # The guessing was tuned on lower ones.
CROWDED = [(9, 9, 35), (16, 16, 99), (16, 30, 170)]


def clicked(board: Board, cell: tuple[int, int]) -> Board:
    board.reveal(*cell)
    return board


def started(side: int, density: float, seed: int = 1) -> Board:
    middle = (side // 2, side // 2)
    return clicked(
        Board.random(side, side, round(density * side**2), seed=seed, safe=middle), middle
    )


def mask_of(board: Board) -> np.ndarray:
    mined = np.zeros(board.bounds[2:], bool)
    mined[tuple(board.mines.within(board.bounds).T)] = True
    return mined


def playing(make: Callable[[], Board], share: float, guess: bool = False) -> Runner:
    """It must leave at most a `share` of the safe cells hidden."""

    def is_done(board: Board) -> None:
        safe = board.bounds.area - len(board.mines)
        check(board.revealed_count >= (1 - share) * safe, "the solver stuck early")

    return Runner(lambda board: play(board, guess=guess) and board, make, is_done)


def large() -> None:
    mined = mask_of(started(3000, 0.15))
    floor = Runner(lambda _: peers.scipy_count_and_label(mined))
    times = race(3, floor, ours=playing(lambda: started(3000, 0.15), 1e-3))
    versus("`play`, 3000 x 3000 at 15%", times["ours"], "SciPy's count and label", times["floor"])


def large_memory() -> Usage:
    board = started(3000, 0.15)
    return usage(lambda: play(board).count)


def sparse() -> None:
    mines = np.random.default_rng(1).integers(0, SIDE, (10**6, 2))

    def build() -> Board:
        return clicked(Board(SIDE, SIDE, mines), (SIDE // 2, SIDE // 2))

    board = build()
    rect = board.bounds.around(*mines[0].tolist(), 20, 20)
    floor = Runner(lambda _: build())
    times = race(5, floor, ours=playing(build, 0))
    versus("`play`, 10^6 sparse mines", times["ours"], "build and click", times["floor"])
    times = race(5, floor, ours=Runner(lambda _: chances(board, rect).complete))
    versus("`chances`, 20 x 20 of that board", times["ours"], "build and click", times["floor"])


def sparse_memory(count: int) -> Usage:
    def win() -> None:
        board = clicked(Board.random(SIDE, SIDE, count, seed=1, safe=(5, 5)), (5, 5))
        play(board)
        check(board.state == "won", "the solver stuck")

    return usage(win)


def small() -> None:
    import ms_toollib

    mined = mask_of(started(200, 0.08, seed=2))  # `is_solvable` leaves early if it is not
    counts = np.where(mined, -1, peers.scipy_counts(mined.view(np.uint8)).astype(int)).tolist()

    def solvable(_: None) -> bool:
        board = clicked(Board.from_mask(mined), (100, 100))
        play(board)
        check(board.state == "won", "the board needs a guess")
        return True

    theirs = Runner(lambda _: ms_toollib.is_solvable(counts, 100, 100))
    times = race(5, ours=Runner(solvable, repeats=5), theirs=theirs)
    versus("click and `play`, 200 x 200 at 8%", times["ours"], "`is_solvable`", times["theirs"])


def clustered(count: int) -> Board:
    """Squares of 50 x 50 cells with 500 mines each, in an opening that one click has cleared."""
    rng, clusters = np.random.default_rng(1), count // 500
    corners = np.stack(np.divmod(rng.choice(9000**2, clusters, replace=False), 9000), axis=1)
    places = rng.permuted(np.tile(np.arange(2500), (clusters, 1)), axis=1)[:, :500]
    mines = 100 * corners[:, None] + 100 + np.stack(np.divmod(places, 50), axis=2)
    return clicked(Board(SIDE, SIDE, mines.reshape(-1, 2), keep_playing=True), (0, 0))


def clusters() -> None:
    def hidden_safe(board: Board) -> int:
        return (board.hidden() - board.mines).area

    def ours(count: int) -> Runner:
        return Runner(lambda b: play(b, guess=True) and b, lambda: clustered(count), hidden_safe)

    bot = Runner(peers.numpy_bot, lambda: clustered(10**5), hidden_safe)  # 10**6 takes too long
    times = race(2, ours=ours(10**6), tenth=ours(10**5), bot=bot)
    work = "`play(guess=True)`, 10^{} mines in clusters".format
    versus(work(5), times["tenth"], "a NumPy bot", times["bot"])
    versus(work(6), times["ours"], "itself with 10^5", times["tenth"])


def half_played(side: int) -> Board:
    """At 20%, with all that is certain revealed in the upper half."""
    board = Board.random(side, side, side**2 // 5, seed=1)
    half, rng = (0, 0, side // 2, side), np.random.default_rng(1)
    cells = rng.integers(0, half[2:], (side**2 // 100, 2))
    board.reveal_many(cells[~board.mines.contains(cells)], within=half)
    play(board, half)
    return board


def odds() -> None:
    import ms_toollib

    board, big = half_played(100), half_played(1000)
    codes = board.view()
    shown = np.where(codes == Cell.HIDDEN, 10, codes).tolist()
    theirs = np.array(ms_toollib.cal_probability_onboard(shown, len(board.mines))[0])
    found, sure = chances(board), certain(board)
    check(np.allclose(theirs[tuple(found.cells.T)], found.values, atol=1e-6), "the chances differ")
    check((theirs[tuple(sure.safe.T)] < 1e-9).all(), "a safe cell is not")
    check((theirs[tuple(sure.mines.T)] > 1 - 1e-9).all(), "a mine is not")
    times = race(
        3,
        Runner(lambda _: ms_toollib.cal_probability_onboard(shown, len(board.mines))),
        ours=Runner(lambda _: chances(board).complete),
        big=Runner(lambda _: chances(big).complete),
    )
    peer = "`cal_probability_onboard`"
    versus("`chances`, half of 100 x 100 at 20%", times["ours"], peer, times["floor"])
    versus("`chances`, half of 1000 x 1000", times["big"], "itself at 100 x 100", times["ours"])


def making() -> None:
    import ms_toollib

    boards = range(200)
    times = race(
        3,
        Runner(lambda _: [ms_toollib.laymine_solvable(*EXPERT, *EXPERT_START) for _ in boards]),
        ours=Runner(lambda _: len([no_guess(*EXPERT, safe=EXPERT_START, seed=s) for s in boards])),
    )
    ours, theirs = (seconds / len(boards) for seconds in times.values())
    versus("`no_guess`, 16 x 30 with 99", ours, "`laymine_solvable`", theirs)

    for shape in CROWDED:
        each = Runner(lambda _, s=shape: len([no_guess(*s, safe=(4, 4), seed=n) for n in boards]))
        crowded = race(1, ours=each)["ours"] / len(boards)
        versus("`no_guess`, {} x {} with {}".format(*shape), crowded, "16 x 30 with 99", ours)

    def make() -> Board:
        return no_guess(1000, 1000, 200_000, safe=(500, 500), seed=1)

    board = clicked(make(), (500, 500))
    times = race(2, playing(board.copy, 0), ours=Runner(lambda _: len(make().mines)))
    versus("`no_guess`, 1000 x 1000 at 20%", times["ours"], "`play` of it", times["floor"])


def run() -> None:
    heading("The solver", *VERSUS)
    for section in (sparse, large, small, clusters, odds, making):
        section()
    heading("The solver's memory", "Measure", "Result")
    growth = in_new_process(large_memory).growth
    row("peak bytes a cell of `play`, 3000 x 3000 at 15%", figure(growth / 3000**2))
    for power in (7, 8):
        peak = in_new_process(sparse_memory, 10**power).peak
        row(
            f"peak bytes a mine to build, click and win, 10^{power} mines", figure(peak / 10**power)
        )


def run_wins() -> None:
    heading("Games won", "Level", "Games", "Won", "95% interval", "A game")
    for level, size in LEVELS.items():
        start, won = process_time(), 0
        for seed in SEEDS:
            board = clicked(Board.random(*size, seed=seed, safe=EXPERT_START), EXPERT_START)
            if board.state == "playing":
                play(board, guess=True)
            won += board.state == "won"
        share, each = won / len(SEEDS), duration((process_time() - start) / len(SEEDS))
        margin = 1.96 * (share * (1 - share) / len(SEEDS)) ** 0.5
        row(level, f"{len(SEEDS):,}", f"{share:.2%}", f"± {100 * margin:.2f}", each)
