"""One call that shares its work among threads."""

import os
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

from sparse_mines import COMPILED, Board
from sparse_mines._base import threads
from sparse_mines._base.threads import in_parallel
from sparse_mines._game.flood.one_window import Window

SIDE = 10**6


@pytest.fixture
def started(monkeypatch):
    """Allows three threads on any machine, and lists those that start."""
    begun, start = [], threads.start_new_thread
    monkeypatch.setattr(threads, "most_threads", lambda: 3)
    monkeypatch.setattr(threads, "start_new_thread", lambda *call: begun.append(start(*call)))
    return begun


def hamlets(count=160_000):
    rng = np.random.default_rng(1)
    return rng.integers(99, SIDE - 99, (count // 8, 2)).repeat(8, 0) + rng.integers(
        0, 6, (count, 2)
    )


def test_results_come_in_order_and_no_part_is_still_running(started):
    running = set()

    def work(part):
        running.add(part)
        time.sleep(0.002)
        running.remove(part)
        return part * part, threading.get_ident()

    squares, workers = zip(*in_parallel(work, range(30)), strict=True)
    assert squares == tuple(part * part for part in range(30))
    assert len(started) == 2 and len(set(workers)) > 1 and not running


@pytest.mark.parametrize("error", [MemoryError, KeyboardInterrupt])
@pytest.mark.parametrize("in_caller", [False, True])
def test_an_error_stops_the_rest_and_is_raised_once_all_have_ended(started, error, in_caller):
    caller, begun, ended = threading.get_ident(), [], []

    def work(part):
        time.sleep(0.005)
        if (threading.get_ident() == caller) == in_caller:
            raise error
        begun.append(part)
        time.sleep(0.02)
        ended.append(part)

    with pytest.raises(error):
        in_parallel(work, range(500))
    assert sorted(ended) == sorted(begun) and len(begun) < 400


def test_small_calls_start_no_thread(started):
    board = Board.random(SIDE, SIDE, 10**4, seed=1)
    assert board.reveal(0, 0).count == SIDE**2 - 10**4 and board.stats().openings == 1
    assert not started


@pytest.mark.heavy
def test_a_call_goes_on_when_no_thread_can_start(started, monkeypatch):
    def answers():
        board = Board(SIDE, SIDE, hamlets())
        return board.reveal(0, 0).count, board.hidden(), board.stats(), board.to_bytes()

    def refuse(*_):
        raise RuntimeError("can't start new thread")

    expected = answers()
    assert started
    monkeypatch.setattr(threads, "start_new_thread", refuse)
    assert answers() == expected


@pytest.mark.heavy
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and POSIX signals")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("mishap", ["Ctrl-C", "fork"])
def test_a_signal_in_the_middle_of_a_flood_leaves_the_board_whole(started, monkeypatch, mishap):
    board, children = Board(SIDE, SIDE, hamlets()), []
    count, outcome_in = board.copy().reveal(0, 0).count, Window._outcome_in

    def handler(*_):
        if mishap == "Ctrl-C":
            raise KeyboardInterrupt
        children.append(os.fork())

    def with_a_signal(self, tiles, plain, part):
        if part in tiles.parts[2:3]:
            os.kill(os.getpid(), signal.SIGUSR1)
        return outcome_in(self, tiles, plain, part)

    usual, is_right = signal.signal(signal.SIGUSR1, handler), False
    try:
        with monkeypatch.context() as patch:
            patch.setattr(Window, "_outcome_in", with_a_signal)
            if mishap == "fork":
                board.reveal(0, 0)
            else:
                with pytest.raises(KeyboardInterrupt):
                    board.reveal(0, 0)
                assert not board.revealed and board.undo_count == 0
        board.reveal(0, 0)
        is_right = board.revealed_count == SIDE**2 - board.hidden().area == count
    finally:
        if children == [0]:
            os._exit(not is_right)
        signal.signal(signal.SIGUSR1, usual)
    assert is_right
    assert [os.waitpid(child, 0)[1] for child in children] == [0] * (mishap == "fork")


def run_with_limit(text):
    code = "from sparse_mines._base.threads import most_threads; print(most_threads())"
    variables = os.environ | {"SPARSE_MINES_THREADS": text}
    return subprocess.run(
        [sys.executable, "-c", code], env=variables, capture_output=True, text=True
    )


@pytest.mark.parametrize(("text", "limit"), [("1", 1), (" 2 ", 2), ("", 10**6), ("9999", 9999)])
def test_the_environment_can_only_lower_the_limit(text, limit):
    assert int(run_with_limit(text).stdout) == (
        min(limit, threads.usable_cores()) if COMPILED else 1
    )


@pytest.mark.parametrize("text", ["0", "-1", "two", "1.5"])
def test_a_limit_that_is_no_count_is_refused(text):
    assert "SPARSE_MINES_THREADS must be a whole number" in run_with_limit(text).stderr
