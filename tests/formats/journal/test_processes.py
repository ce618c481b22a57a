"""Real processes that share one file, and that are killed."""

import multiprocessing
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest

from sparse_mines import Board
from sparse_mines._formats.journal import game_file
from sparse_mines._formats.journal.database import Database
from sparse_mines._formats.locking import PathLock

from .test_open import RELEASED

pytestmark = [
    pytest.mark.heavy,
    pytest.mark.skipif(sys.platform != "linux", reason="forks"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]
FORK = multiprocessing.get_context("fork") if sys.platform == "linux" else None


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.mines"


def started(function, *arguments):
    process = FORK.Process(target=function, args=arguments, daemon=True)
    process.start()
    return process


def ended_well(*processes):
    for process in processes:
        process.join(60)
    return all(process.exitcode == 0 for process in processes)


def flag_a_row(path, row, count, sync, barrier):
    barrier.wait()
    with Board.open(path, Board(9, 10**6, [(8, row)]), sync=sync) as board:
        barrier.wait()
        for col in range(count):
            assert board.flag(row, col)


@pytest.mark.parametrize(("taken_over", "sync", "count"), [(False, False, 3000), (True, True, 100)])
@pytest.mark.slow
def test_four_race_to_make_the_file_and_then_to_move(path, taken_over, sync, count):
    if taken_over:
        Board(9, 10**6, [(8, 8)]).save(path)
    barrier = FORK.Barrier(4)
    assert ended_well(*[started(flag_a_row, path, row, count, sync, barrier) for row in range(4)])
    board = Board.load(path)
    assert len(board.flags) == board.undo_count == 4 * count and len(board.mines) == 1
    order = [board.undo().at for _ in range(4 * count)][::-1]
    for row in range(4):
        assert [col for r, col in order if r == row] == list(range(count))
    # Had each kept the file until it was done, the turn would have passed only three times.
    assert sum(a[0] != b[0] for a, b in pairwise(order)) >= 8


def write_for_ever(path, sync, first_col, told=None):
    game_file._LEAST_WEIGHT = 600  # so that it folds every few moves
    with Board.open(path, sync=sync) as board:
        for col in range(first_col, 10**6):
            board.flag(0, col)
            if told is not None:
                os.write(told, b".")


@pytest.mark.parametrize("sync", [True, False])
def test_a_writer_that_never_rests_starves_no_reader_and_no_other_writer(path, sync):
    with Board.open(path, Board(9, 10**6, history=0), sync=sync) as board:
        busy = started(write_for_ever, path, sync, 0)
        try:
            for col in range(20):
                seen = board.version
                while board.version == seen:
                    time.sleep(0.001)
                assert board.flag(5, col) and busy.is_alive()
        finally:
            busy.kill()


@pytest.mark.parametrize("sync", [True, False])
def test_every_move_that_returned_survives_a_kill(path, sync):
    Board.open(path, Board(9, 10**6, history=3)).close()
    rng, made = random.Random(1), 0
    for _ in range(25):
        heard, told = os.pipe()
        writer = started(write_for_ever, path, sync, made, told)
        os.close(told)
        with open(heard, "rb") as pipe:
            returned = len(pipe.read(1))
            time.sleep(rng.uniform(0, 0.02))
            writer.kill()
            returned += len(pipe.read())
        writer.join()
        flags = Board.load(path).flags
        assert len(flags) - made - returned in (0, 1)
        made = len(flags)
        assert flags == {(0, col) for col in range(made)}


def die_in_the_next_commit():
    """With a journal to play, and the file itself half rewritten."""

    def commit(database, _):
        database.run("PRAGMA cache_size = 1")
        database.run("UPDATE changes SET data = zeroblob(30000) WHERE number <= 0")
        os._exit(0)

    Database.commit = commit


def die_while_folding(path):
    game_file._LEAST_WEIGHT = 0
    game_file._snapshot_weight = lambda _: 0
    with Board.open(path) as board:
        die_in_the_next_commit()
        board.flag(2, 2)
    os._exit(1)


def test_a_kill_in_the_middle_of_a_fold_loses_nothing(path):
    with Board.open(path, Board.random(10**6, 10**6, 50_000, seed=1)) as board:
        board.flag(1, 1)
        before = board.copy()
    whole = path.read_bytes()
    assert ended_well(started(die_while_folding, path)) and path.read_bytes() != whole
    shutil.copy(f"{path}-journal", f"{path}.new-journal")
    assert Board.load(path) == before
    with Board.open(f"{path}.new", Board(3, 3)) as board:  # beside a journal that is not its own
        assert board == Board(3, 3)


def test_a_board_that_came_through_a_fork_plays_on(path):
    def play(board, row):
        for col in range(50):
            board.flag(row, col)
        board.close()

    with Board.open(path, Board(9, 50), sync=False) as board:
        board.flag(8, 8)
        assert ended_well(*[started(play, board, row) for row in range(3)])
        assert len(board.flags) == 151 and board.flag(7, 7)


def test_a_fork_while_another_thread_moves(path):
    def child(board, col):
        assert board.flag(1, col) and Board.open(path).flag(2, col)

    def keep_moving():
        while not done.is_set():
            board.flag(0, 0), board.unflag(0, 0), Board.load(path)

    with Board.open(path, Board(9, 9, history=0)) as board, ThreadPoolExecutor(1) as pool:
        done = threading.Event()
        moving = pool.submit(keep_moving)
        children = [started(child, board, col) for col in range(6)]
        done.set(), moving.result()
        assert ended_well(*children) and len(board.flags) == 12


def test_a_fork_while_another_thread_opens_the_game(path):
    def keep_opening():
        while not done.is_set():
            Board.open(path).close()

    Board.open(path, Board(9, 9)).close()
    with ThreadPoolExecutor(1) as pool:
        done = threading.Event()
        opening = pool.submit(keep_opening)
        children = [started(Board.load, path) for _ in range(20)]
        done.set(), opening.result()
    assert ended_well(*children)


def read_only_for_a_while(path):
    if os.getuid() == 0:
        os.setuid(65534)
    with Board.open(path, Board(9, 9)) as board:
        path.chmod(0o444)
        with pytest.raises(PermissionError):
            board.flag(1, 1)
        path.chmod(0o644)
        assert board.flag(1, 1)


def test_play_goes_on_once_the_file_may_be_written_again():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        assert ended_well(started(read_only_for_a_while, Path(folder, "game.mines")))


def test_looking_at_the_file_in_the_middle_of_a_move_lets_nobody_else_in(path, monkeypatch):
    """Closing any handle on a file drops all the POSIX locks that the process has on it."""
    go, commit = FORK.Event(), Database.commit

    def look_and_commit(database, last):
        path.read_bytes()
        go.set()
        other.join(0.5)
        assert other.is_alive()
        commit(database, last)

    with Board.open(path, Board(9, 9)) as board:
        other = started(lambda: go.wait() and Board.open(path).flag(2, 2))
        monkeypatch.setattr(Database, "commit", look_and_commit)
        board.flag(1, 1)
        assert ended_well(other) and board.flags == {(1, 1), (2, 2)}


def test_a_file_of_version_1_opens_whole_after_a_crash(path):
    def crash():
        connection = sqlite3.connect(path, isolation_level=None)
        connection.executescript(
            "PRAGMA cache_size = 1; BEGIN; UPDATE changes SET data = zeroblob(30000);"
        )
        os._exit(0)

    shutil.copy(RELEASED, path)
    assert ended_well(started(crash)) and path.read_bytes() != RELEASED.read_bytes()
    with Board.open(path) as board:
        assert board == Board.load(RELEASED) and board.flag(80, 80)


@pytest.mark.parametrize("copied_over", [False, True])
def test_a_save_restores_a_game_beside_the_journal_of_a_crash(path, copied_over):
    backup = Board.random(999, 999, 9000, seed=2)
    Board.open(other := path.with_name("other"), backup).close()
    Board.open(path, Board.random(10**6, 10**6, 50_000, seed=1)).close()
    assert ended_well(started(die_while_folding, path))
    if copied_over:
        shutil.copy(other, path)
    backup.save(path)
    with Board.open(path) as board:
        assert board == backup and board.flag(1, 1)
    assert set(path.parent.iterdir()) == {path, other}


@pytest.mark.parametrize("call", [lambda path: Board.open(path), Board(5, 5).save])
def test_taking_over_and_saving_wait_for_the_lock(path, call):
    Board(9, 9).save(path)
    before, go = path.read_bytes(), FORK.Event()
    waiter = started(lambda: go.wait() and call(path))

    def keep_it_waiting():
        go.set()
        waiter.join(0.5)
        assert waiter.is_alive() and path.read_bytes() == before

    PathLock(path).hold(keep_it_waiting)
    assert ended_well(waiter) and path.read_bytes() != before


def in_a_folder_that_cannot_be_written(path):
    if os.getuid() == 0:  # who may write anywhere
        os.setuid(65534)
    assert Board.load(path).flags == {(1, 1)}
    with Board.open(path) as board:
        with pytest.raises(PermissionError):
            board.flag(2, 2)
        assert board.flags == {(1, 1)}


def test_a_folder_that_cannot_be_written():
    with tempfile.TemporaryDirectory() as folder:
        with Board.open(path := Path(folder, "game.mines"), Board(9, 9)) as board:
            board.flag(1, 1)
        path.chmod(0o666), path.parent.chmod(0o555)
        assert ended_well(started(in_a_folder_that_cannot_be_written, path))
        with closing(sqlite3.connect(path)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_the_command_line_moves_in_the_file_that_others_have_open(path):
    def command(*words):
        return subprocess.Popen([sys.executable, "-m", "sparse_mines", *map(str, words)])

    with Board.open(path, Board(9, 9)) as board:
        commands = [command("flag", path, 0, col) for col in range(3)]
        board.flag(5, 5)
        assert [each.wait() for each in commands] == [0, 0, 0] and len(board.flags) == 4
        assert command("reveal", path, 99, 99, "--keep-playing").wait() == 1
        assert not board.keep_playing
        assert command("new", path, "--size", "3x4", "--mines", "1", "--force").wait() == 0
        assert board.bounds == (0, 0, 3, 4)
    path.write_bytes(path.read_bytes()[:5000])
    assert command("new", path, "--size", "3x5", "--mines", "1", "--force").wait() == 0
    Board(9, 9).save(ordinary := path.with_name("ordinary"))
    assert command("flag", ordinary, 0, 0).wait() == 0
    assert ordinary.read_bytes().startswith(b"\x89MINES")
