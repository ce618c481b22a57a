"""`play`."""

import os
import signal
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Board, BoardError, Cell, GameOverError, Region, TooLargeError
from sparse_mines.solver import certain, play

from ..reference import cells_in
from ..strategies import layouts, rects
from . import brute_force
from .games import games, scattered_digits

parts = st.none() | rects(-1, 4, 8)


def assert_one_step(board, before, move):
    """It undoes, redoes and saves as one move."""
    assert move.count == board.revealed_count - before.revealed_count == move.cells.area
    assert bool(move) == (board != before)
    for twin in (board.copy(), Board.from_bytes(board.to_bytes())) if move else ():
        assert twin.undo() == move and twin == before
        assert twin.redo() == move and twin == board


@given(games(), parts, st.booleans())
def test_it_opens_just_what_can_be_shown_safe(gears, played, within, flag):
    board, game = played
    before, move = board.copy(), play(board, within, flag=flag)
    allowed = cells_in(within or board.bounds)
    mines = brute_force.play(game, allowed, within, board.density)
    game.flags |= mines if flag else set()
    assert board.view().tolist() == game.view(board.bounds) and set(board.pending) == game.pending
    assert (move.kind, move.at, move.exploded, move.complete) == ("play", None, (), True)
    assert_one_step(board, before, move)


@given(layouts(30), st.none() | rects(-3, 9, 25), st.booleans(), st.booleans())
def test_guessing_goes_on_to_the_end(gears, layout, within, keep_playing, flag):
    board = Board(*layout, keep_playing=keep_playing)
    board.flag_many([(0, 0), (layout[0] // 2, layout[1] // 2)])
    before, move = board.copy(), play(board, within, guess=True, flag=flag)
    allowed = Region([within or board.bounds])
    assert move.cells <= allowed and board.flags - before.flags <= board.mines
    if keep_playing or not move.exploded:
        assert not (board.hidden() & allowed) - board.mines - before.flags
    else:
        assert len(move.exploded) == 1
    assert board.pending.isdisjoint(allowed)
    assert_one_step(board, before, move)


def test_the_number_of_mines_settles_what_the_digits_cannot():
    board = Board.from_dense(["M1EEE", "EEEEE"])
    assert not len(certain(board).safe)
    assert play(board).count == 7 and board.hidden().area == 2  # a true 50/50
    board.reveal(1, 0)
    assert board.state == "won"


def test_a_vast_opening_behind_a_wall():
    ring = Region([(10, 10, 10**4, 10**4)]) - Region([(11, 11, 10**4 - 2, 10**4 - 2)])
    mines = ring - Region.from_cells([(10, 500)]) | Region.from_cells([(5000, 5000)])
    board = Board(10**9, 10**9, mines)
    board.reveal(0, 0)
    move = play(board, flag=True)
    assert move.count == (10**4 - 2) ** 2 and board.state == "won" and board.flags == mines


def test_an_endless_world_is_played_inside_a_rectangle():
    far = 10**18 - 1
    world, within = Board.infinite(density=0.12, seed=1, safe=(far, 0)), (far - 39, -20, 90, 40)
    world.reveal(far, 0, within=within)
    before, move = world.copy(), play(world, within)
    assert world.revealed_count > 0.85 * 40 * 40 and move.cells <= Region([within])
    assert not len(certain(world, within).safe) and world.state == "playing"
    assert_one_step(world, before, move)
    with pytest.raises(BoardError, match="within"):
        play(world)
    with pytest.raises(TooLargeError, match="within"):
        play(world, world.bounds)


def test_a_finished_game_is_flagged_but_not_played():
    lost, won = Board.from_dense(["XEE", "BBE"]), Board.from_dense(["M1"])
    with pytest.raises(GameOverError):
        play(lost)
    assert lost.revealed_count == 3 and not play(won, guess=True)
    assert won.changes(play(won, flag=True)).tolist() == [[0, 0, Cell.FLAGGED]]


def test_the_progress_bar_is_shown_only_when_asked_for(capsys):
    pytest.importorskip("tqdm")
    play(Board.from_dense(["MEM", "121"]))
    assert not capsys.readouterr().err
    play(Board.from_dense(["MEM", "121"]), progress=True)
    assert "1/1" in capsys.readouterr().err


@pytest.mark.parametrize(
    "call",
    [
        lambda: play([["E"]]),
        lambda: play(Board(1, 1), guess="yes"),
        lambda: certain(Board(1, 1), (0, 0, 1.5, 1)),
    ],
)
def test_wrong_types_are_refused(call):
    with pytest.raises(TypeError):
        call()


@pytest.mark.heavy
def test_most_expert_games_are_won():
    boards = [Board.random(16, 30, 99, seed=seed, safe=(3, 3)) for seed in range(300)]
    for board in boards:
        board.reveal(3, 3)
        play(board, guess=True)
    assert sum(board.state == "won" for board in boards) > 0.45 * len(boards)


@pytest.mark.heavy
@pytest.mark.parametrize("make", [lambda: scattered_digits(900), lambda: endless_start()])
def test_ctrl_c_leaves_the_board_as_it_was(make, request):
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, usual))
    board = make()
    before, timer = board.copy(), threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        play(board, (0, 0, 9000, 9000), guess=True)
    assert board == before


def endless_start():
    return Board.infinite(density=0.15, seed=1, keep_playing=True)


@pytest.mark.heavy
def test_a_count_past_its_limit_leaves_the_move_incomplete():
    length = 4000
    board = Board(3, 2 * length + 1, [(0, col) for col in range(2, 2 * length, 4)])
    board.reveal_many([(1, col) for col in range(1, 2 * length, 2)])
    move = play(board)
    assert (move.count, move.complete) == (0, False)
