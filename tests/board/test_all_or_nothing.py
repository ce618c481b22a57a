"""Makes each change fail at every point in turn, and checks that it is made whole or not at all."""

import gc
import inspect
import itertools
import subprocess
import sys
import threading

import numpy as np
import pytest

from sparse_mines import COMPILED, Board, Flags, Mines, Revealed, solver
from sparse_mines._game.flood.span_flood import span_flood
from sparse_mines._game.game import Game


def mid_game(history=None):
    """A game with pending cells, a flag, and a move to redo."""
    board = Board(14, 14, [(3, 3), (3, 4), (9, 12), (12, 12)], history=history)
    board.reveal(0, 0, within=(0, 0, 5, 5))
    board.flag(3, 3)
    board.flag(13, 0)
    board.undo()
    return board


CHANGES = {
    "flood": lambda board: board.reveal(9, 5),
    "explode": lambda board: board.reveal(3, 4),
    "flag": lambda board: board.flag(5, 0),
    "unflag": lambda board: board.unflag(3, 3),
    "reveal_many": lambda board: board.reveal_many([(3, 4), (2, 5)]),
    "flag_many": lambda board: board.flag_many([(5, 0), (13, 13), (8, 8)]),
    "unflag_many": lambda board: board.unflag_many([(3, 3)]),
    "edit": lambda board: board.edit_mines([(12, 1)], [(9, 12)]),
    "keep_playing": lambda board: setattr(board, "keep_playing", True),
    "resume": Board.resume,
    "undo": Board.undo,
    "redo": Board.redo,
}
every_change = pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
# Python reports an error that strikes while a generator closes, and carries on.
pytestmark = pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")


def snapshot(board):
    """The board now and at every point of its history, through each table that it keeps."""
    seen = [board.version, board.keep_playing, board.undo_count, board.redo_count, board.last_move]
    assert Board.from_bytes(board.to_bytes()) == board
    for step in (Board.redo, Board.undo):
        while True:
            seen += [board.view().tobytes(), board.hidden(), board.revealed_count, board.pending]
            seen += [len(board.flags), set(board.flags), set(board.mines), board.state]
            if step(board) is None:
                break
    return seen


def before_and_after(change):
    changed = mid_game()
    change(changed)
    return [snapshot(mid_game()), snapshot(changed)]


def interrupt(call, line, once_in=None):
    """Raise KeyboardInterrupt at one line of all that `call` runs; False if it ends first.

    Lines are counted from the first call of the function `once_in`, if there is one.
    """
    lines, counting = itertools.count(), once_in is None

    def trace(frame, event, _):
        nonlocal counting
        counting = counting or frame.f_code is once_in.__code__
        if event == "line" and counting and next(lines) == line:
            raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        call()
    except KeyboardInterrupt:
        pass
    finally:
        sys.settrace(before)
    return next(lines) > line


@every_change
def test_ctrl_c_at_any_line(change):
    # Uncompiled, working a move out takes tens of thousands of lines, and so does a snapshot.
    once_in, stride = (None, 1) if COMPILED else (Game.commit, 11)
    allowed, outcomes = before_and_after(change), set()
    for line in itertools.count(0, stride):
        board = mid_game()
        struck = interrupt(lambda: change(board), line, once_in)  # noqa: B023
        assert is_free(board)
        outcomes.add(allowed.index(snapshot(board)))
        if not struck:
            break
    assert outcomes == {0, 1}


@pytest.mark.skipif(COMPILED, reason="no signal interrupts the compiled code that finishes it")
@pytest.mark.parametrize("name", ["explode", "flag_many", "undo", "edit"])
def test_ctrl_c_again_while_the_next_call_finishes_the_change(name):
    change, unfinished = CHANGES[name], 0
    after = before_and_after(change)[1]
    for line in itertools.count(0, 1 if name == "edit" else 13):  # An edit finishes in few lines.
        board = mid_game()
        if not interrupt(lambda: change(board), line, Game.commit):  # noqa: B023
            break
        if board._game.version == mid_game().version != board.version:
            board = mid_game()
            interrupt(lambda: change(board), line, Game.commit)  # noqa: B023
            for again in range(8):
                interrupt(lambda: board.state, again)  # noqa: B023
            assert snapshot(board) == after
            unfinished += 1
    assert unfinished


def is_free(board):
    """Whether another thread can get at the board."""
    reader = threading.Thread(target=lambda: board.state, daemon=True)
    reader.start()
    reader.join(10)
    return not reader.is_alive()


@pytest.mark.skipif(np.__version__ < "2", reason="NumPy 1 itself crashes if an allocation fails")
@every_change
@pytest.mark.parametrize("failures", [1, 3])
@pytest.mark.slow
def test_any_allocation_may_fail(change, failures):
    capi = pytest.importorskip("_testcapi")
    allowed, outcomes, unharmed = before_and_after(change), set(), 0
    for first in itertools.count(0, 1 if COMPILED else 97):
        board, failed = mid_game(), True
        gc.disable()
        try:
            capi.set_nomemory(first, first + failures)
            change(board)
            failed = False
        except (MemoryError, SystemError, TypeError):  # NumPy turns some into the other two
            pass
        finally:
            capi.remove_mem_hooks()
            gc.enable()
        outcome = allowed.index(snapshot(board))
        assert (outcome == 1 or failed) and is_free(board)
        outcomes.add(outcome)
        unharmed = 0 if failed else unharmed + 1
        if unharmed > (30 if COMPILED else 2):  # the change has ended before the first failure
            break
    assert outcomes == {0, 1}


UNDER_A_CAP = """
import resource, sys, numpy as np, sparse_mines

size = int(sys.argv[1])
cells = np.column_stack([np.arange(size) * 9 + 9, np.arange(size) * 7919 % 10**6 + 9])
_, most = resource.getrlimit(resource.RLIMIT_AS)
outcomes = set()
for spare in range(0, 400 * size, 20 * size):
    board = sparse_mines.Board(10**8, 10**8, [(0, 0)])
    board.flag(1, 1), board.undo()
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + spare, most))
    try:
        board.flag_many(cells)
        made = True
    except MemoryError:
        made = False
    counts = len(board.flags), board.undo_count, board.redo_count  # it works while memory is short
    resource.setrlimit(resource.RLIMIT_AS, (most, most))
    assert counts == ((size, 1, 0) if made else (0, 0, 1)), (spare, made, counts)
    assert board.flags.contains(cells).sum() == counts[0]
    outcomes.add(made)
    if made:
        break
assert outcomes == {False, True}
assert sparse_mines.Board.from_bytes(board.to_bytes()).flags == board.flags
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the size of the process from /proc")
def test_a_move_whose_arrays_do_not_fit_is_not_made():
    command = [sys.executable, "-c", UNDER_A_CAP, "200000" if COMPILED else "20000"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr


def test_a_change_from_inside_another_is_refused():
    """As a signal handler would try it. The outer change was worked out on the old position."""
    board, refused = mid_game(), []

    def trace(frame, event, _):
        if frame.f_code is span_flood.__code__:
            with pytest.raises(RuntimeError, match="middle of another"):
                board.flag(8, 8)
            refused.append(board.revealed_count)

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        board.resume()
    finally:
        sys.settrace(before)
    assert refused == [mid_game().revealed_count]
    assert snapshot(board) == before_and_after(Board.resume)[1]


@every_change
def test_a_signal_handler_may_read_at_any_line(change):
    board, changed, seen = mid_game(), mid_game(), set()
    change(changed)
    copies, allowed = [], [seen[1:] for seen in before_and_after(change)]

    def trace(frame, event, _):
        if event == "line" and (frame.f_code, frame.f_lineno) not in seen:
            seen.add((frame.f_code, frame.f_lineno))
            copies.append(board.copy())
        return trace

    usual = sys.gettrace()
    sys.settrace(trace)
    try:
        change(board)
    finally:
        sys.settrace(usual)
    assert snapshot(board) == snapshot(changed)
    assert all(snapshot(copy)[1:] in allowed for copy in copies)


def readers(board):
    """Every public way to look at a board, as calls that are ready to make."""
    cell, rect, move = (0, 0), (0, 0, 3, 3), board.last_move
    arguments = {
        "at": ([cell],),
        "changes": (move,),
        "contains": ([cell],),
        "get": (cell,),
        "isdisjoint": ([cell],),
        "overview": (None, (2, 2)),
        "within": (rect,),
        "__contains__": (cell,),
        "__getitem__": (cell,),
    }
    looks = "hidden frontier view at changes overview to_dense stats openings blanks copy to_bytes"
    for name in [*looks.split(), "__getitem__", "__str__", "__repr__"]:
        yield name, lambda name=name: getattr(board, name)(*arguments.get(name, ()))
    for name, _ in inspect.getmembers(Board, lambda member: isinstance(member, property)):
        if not name.startswith("_"):
            yield name, lambda name=name: getattr(board, name)
    for view in (board.flags, board.mines, board.revealed):
        assert isinstance(view, (Flags, Mines, Revealed))
        for name in [*arguments, "__iter__", "__len__", "__repr__"]:
            if method := getattr(view, name, None):
                yield method, lambda m=method, name=name: m(*arguments.get(name, ()))
    yield "certain", lambda: solver.certain(board)
    yield "==", lambda: mid_game() == board


def test_every_reader_finishes_a_change_first():
    board = mid_game()
    for name, read in readers(board):
        runs = []

        def finish(runs=runs):
            runs.append(True)
            if len(runs) == 1:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            board._game.gate.publish(finish)
        read()
        assert len(runs) == 2, name
