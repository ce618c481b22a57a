"""A game that lives in its file, beside SQLite alone and beside an ordinary saved game."""

import multiprocessing
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from multiprocessing.queues import Queue
from multiprocessing.synchronize import Barrier
from pathlib import Path
from random import Random
from time import perf_counter, sleep

import numpy as np

from sparse_mines import Board, Rect

from .games import as_clicks, layout
from .measure import VERSUS, Runner, check, duration, figure, heading, race, row, versus

SIDE = 2774  # at which 13% of the cells are 10^6 mines
SHARED_SECONDS = 15


def bare_sqlite(path: Path, sync: bool) -> sqlite3.Connection:
    """With the same settings as a game's file."""
    connection = sqlite3.connect(path, isolation_level=None)
    connection.execute(f"PRAGMA synchronous = {'EXTRA' if sync else 'OFF'}")
    connection.execute(f"PRAGMA journal_mode = {'DELETE' if sync else 'PERSIST'}")
    connection.execute("CREATE TABLE changes (number INTEGER PRIMARY KEY, data BLOB)")
    return connection


def small_moves(folder: Path, sync: bool) -> None:
    mined, safe = layout(SIDE)
    count, fresh = 100 if sync else 2000, Board.from_mask(mined)
    digits = (
        cell
        for cell in as_clicks(safe[: 20 * count])
        if fresh.mines.within(Rect(*cell, 1, 1).grow(1)).size
    )
    clicks = iter(list(digits))
    flags = iter(as_clicks(np.random.default_rng(1).permutation(np.argwhere(mined))[: 9 * count]))

    def many(step: Callable[[], object]) -> Runner:
        return Runner(lambda _: all(step() for _ in range(count)))

    with (
        Board.open(folder / f"{sync}.mines", fresh, sync=sync) as board,
        closing(bare_sqlite(folder / f"{sync}.db", sync)) as bare,
    ):
        times = race(
            7,
            bare=many(lambda: bare.execute("INSERT INTO changes VALUES (NULL, ?)", (bytes(88),))),
            flag=many(lambda: board.flag(*next(flags))),
            reveal=many(lambda: board.reveal(*next(clicks))),
        )
    for move, words in (("flag", "a flag"), ("reveal", "revealing a digit")):
        work = f"{words} among 10^6 mines, `sync={sync}`"
        versus(work, times[move] / count, "a bare insert and commit", times["bare"] / count)


def long_play(folder: Path) -> None:
    """The mean over all the moves, so that it takes in every fold."""
    mined, safe = layout(1000)
    path, seconds, moves = folder / "long.mines", [], []
    with Board.open(path, Board.from_mask(mined), sync=False) as board:
        for first, last in ((0, 20_000), (20_000, 200_000), (200_000, 400_000)):
            clicks = [cell for cell in as_clicks(safe[first:last]) if board[cell] == "E"]
            before, start = board.version, perf_counter()
            for cell in clicks:
                board.reveal(*cell)
            seconds.append(perf_counter() - start)
            moves.append(board.version - before)
    early, _, late = np.divide(seconds, moves)
    versus("a move after ten times the play", late, "one before", early)
    opening(path, "a long game")


def opening(path: Path, game: str) -> None:
    snapshot = path.with_suffix(".saved")
    Board.load(path).save(snapshot)

    def opened(_: None) -> int:
        with Board.open(path) as board:
            return board.revealed_count

    times = race(5, ours=Runner(opened), load=Runner(lambda _: Board.load(snapshot).revealed_count))
    versus(f"opening {game}", times["ours"], "`load` of it as a saved game", times["load"])


def sizes(folder: Path) -> None:
    with Board.open(folder / "endless.mines", Board(99, 99, history=0), sync=False) as board:
        for number in range(10**6 // 2):
            cell = divmod(number % 99**2, 99)
            check(board.flag(*cell) and board.unflag(*cell), "each move should change the board")
    heading("Size of a game's file", "Game", "Its file", "As a saved game")
    for name, game in (
        ("False", "10^6 mines"),
        ("long", "a long game"),
        ("endless", "10^6 moves with `history=0`"),
    ):
        path = folder / f"{name}.mines"
        both = path.stat().st_size, len(Board.load(path).to_bytes())
        row(game, *(f"{figure(size / 1000)} kB" for size in both))


def click_somewhere(board: Board, rng: Random) -> None:
    row, col = rng.randrange(10**5), rng.randrange(10**5)
    board.reveal(row, col, within=(row - 10, col - 10, 21, 21))


def writer(path: Path, seed: int, pause: float, start: Barrier, waits: Queue) -> None:
    """Clicks for SHARED_SECONDS, and reports how long each call took."""
    rng, seconds = Random(seed), []
    with Board.open(path, sync=False) as board:
        start.wait()
        end = perf_counter() + SHARED_SECONDS
        while (began := perf_counter()) < end:
            click_somewhere(board, rng)
            seconds.append(perf_counter() - began)
            sleep(pause)
    waits.put(seconds)


def sharing(folder: Path) -> None:
    world, rng = Board.infinite(density=0.05, seed=1, keep_playing=True), Random(0)
    for _ in range(30_000):
        click_somewhere(world, rng)
    heading("Sharing a world", "Writers", "Pause", "Moves a second", "Median call", "Worst call")
    processes = multiprocessing.get_context("spawn")
    for count, pause in ((1, 0), (2, 0), (4, 0), (8, 0), (8, 0.02)):
        Board.open(path := folder / f"{count}-{pause}.mines", world).close()
        start, waits = processes.Barrier(count), processes.Queue()
        writers = [
            processes.Process(target=writer, args=(path, seed, pause, start, waits))
            for seed in range(1, count + 1)
        ]
        for each in writers:
            each.start()
        seconds = np.concatenate([waits.get(timeout=300) for _ in writers])
        for each in writers:
            each.join()
        rate, calls = len(seconds) / SHARED_SECONDS, (np.median(seconds), seconds.max())
        row(str(count), duration(pause) if pause else "none", figure(rate), *map(duration, calls))


def run() -> None:
    heading("A game that lives in its file", *VERSUS)
    with tempfile.TemporaryDirectory() as name:
        for sync in (False, True):
            small_moves(Path(name), sync)
        opening(Path(name, "False.mines"), "that game of 10^6 mines")
        long_play(Path(name))
        sizes(Path(name))
        sharing(Path(name))
