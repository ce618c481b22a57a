"""What the server does for endless worlds, the clock, advice and the places to go to."""

import numpy as np
import pytest

from sparse_mines import Board, Cell, Rect, solver
from sparse_mines._viewer import clock
from sparse_mines._viewer.frames import MINE

SCREEN = Rect(-10, -16, 21, 33)


def cell_in(reply):
    return tuple(map(int, reply["cell"]))


def play_at(tab, kind, cell):
    return tab.ask(kind, row=cell[0], col=cell[1])


@pytest.fixture
def new(tab_on):
    def new(**game):
        tab = tab_on(Board(1, 1))
        tab.ask("new", **game)
        return tab

    return new


@pytest.mark.parametrize("fair", [False, True])
def test_a_world_goes_on_after_a_mine_and_gives_nothing_away(new, fair):
    tab = new(density=0.18, seed=7, noGuess=fair)
    assert (tab.status["revealed"] != "0", tab.status["canUndo"]) == (fair, False)
    play_at(tab, "reveal", (0, 0))
    first, second, third = tab.game.shown.mines.within(SCREEN)[:3].tolist()
    for kind, cell in [("reveal", first), ("reveal", second), ("flag", third)]:
        play_at(tab, kind, cell)
    facts = [tab.status[name] for name in ("state", "over", "minesHit", "flags", "seed")]
    assert facts == ["playing", False, "2", "1", None]
    assert MINE not in tab.frame(SCREEN)
    assert "ask" in tab.ask("new", again=True)


def test_a_world_from_elsewhere_goes_on_too_if_the_page_starts_it(tab_on):
    play_at(tab := tab_on(world := Board.infinite(density=0.18, seed=7)), "reveal", (0, 0))
    play_at(tab, "reveal", world.mines.within(SCREEN)[0].tolist())
    assert (tab.status["over"], tab.status["minesHit"]) == (False, "1")


def test_a_world_that_ends_at_a_mine_gives_nothing_away_either(tab_on):
    (world := Board.infinite(density=0.18, seed=7, safe=(0, 0))).reveal(0, 0)
    play_at(tab := tab_on(world), "reveal", world.mines.within(SCREEN)[0].tolist())
    assert (tab.status["over"], tab.status["seed"]) == (True, None)
    assert MINE not in tab.frame(SCREEN)
    assert "ask" in tab.ask("new", again=True)


@pytest.mark.parametrize("fair", [False, True])
@pytest.mark.parametrize("near", [(0, 0), (10**18 - 1, 10**18 - 1), (5, -(10**18))])
def test_new_ground_is_a_safe_start_apart_from_all_play(new, fair, near):
    tab = new(density=0.25, seed=1, noGuess=fair)
    for _ in range(4):
        before = tab.game.shown.copy()
        start = cell_in(play_at(tab, "anew", near))
        assert tab.game.shown[start] == "B"
        assert (before.view(Rect(*start, 1, 1).grow(60).clip(before.bounds)) == Cell.HIDDEN).all()
        assert abs(start[0] - near[0]) + abs(start[1] - near[1]) < 5000
    assert tab.status["minesHit"] == "0"


@pytest.mark.parametrize(
    "game",
    [
        {"rows": 9, "cols": 12, "mines": 10},
        {"rows": 9, "cols": 12, "mines": 10, "noGuess": True},
        {"rows": 99, "cols": 120, "density": 0.2},
        {"density": 0.2},
        {"density": 0.2, "noGuess": True},
    ],
)
def test_again_is_a_game_of_the_same_kind(new, tab_on, game):
    def kind_of(board):
        mines = board.density or len(board.mines)
        return board.bounds, mines, board.no_guess, board.revealed_count > 0

    tab = new(seed=1, **game)
    kind = kind_of(tab.game.shown)
    play_at(tab, "reveal", (0, 0))
    restarted = tab_on(Board.from_bytes(tab.game.shown.to_bytes()))
    restarted.ask("new", again=True, replace=restarted.status["game"])
    assert (kind_of(restarted.game.shown), restarted.game.shown.seed != 1) == (kind, True)


def test_the_clock_runs_from_the_first_reveal_to_the_end(tab_on, monkeypatch):
    def after(seconds, kind, *cell):
        now[0] += seconds
        tab.ask(kind, **dict(zip(("row", "col"), cell, strict=False)))
        return tab.clock["seconds"]

    now = [0]
    monkeypatch.setattr(clock, "monotonic", lambda: now[0])
    tab = tab_on(Board(1, 3, [(0, 1)]))
    assert (after(5, "flag", 0, 2), after(5, "reveal", 0, 0), after(2, "unflag", 0, 2)) == (0, 0, 2)
    assert (after(3, "reveal", 0, 1), after(60, "undo"), after(4, "reveal", 0, 2)) == (5, 5, 9)
    assert (after(60, "status"), tab.clock["isWhole"], tab.status["bbbv"]) == (9, True, "2")
    assert tab.frame((0, 1, 1, 1)).item() == Cell.FLAGGED
    assert not tab_on(tab.game.shown.copy()).clock["isWhole"]


@pytest.mark.parametrize("listed", [False, True])
def test_a_hint_is_the_safe_cell_nearest_the_middle_unless_a_flag_is_wrong(tab_on, listed):
    board = Board.seeded(300, 300, 0.17, seed=7, safe=(150, 150))
    board = Board(300, 300, board.mines.within(board.bounds)) if listed else board
    board.reveal(150, 150)
    tab, screen = tab_on(board), Rect(143, 141, 21, 33)
    safe = solver.certain(board, screen).safe
    distances = np.hypot(*(safe - (153, 157)).T)
    hint = tab.about("hint", screen)
    assert (np.hypot(*np.subtract(cell_in(hint), (153, 157))), hint["chance"]) == (
        min(distances),
        0,
    )
    play_at(tab, "flag", farthest := tuple(safe[distances.argmax()].tolist()))
    hint = tab.about("hint", screen)
    assert (cell_in(hint), hint["flagged"], max(distances) > min(distances)) == (
        farthest,
        True,
        True,
    )


def test_a_world_that_needs_no_guess_is_never_hinted_one(new):
    tab = new(density=0.2, seed=1, noGuess=True)
    tab.about("solve", SCREEN)
    hint = tab.about("hint", SCREEN)
    assert hint["chance"] == 0
    tab.about("solve", SCREEN.grow(100))
    assert "Do not guess" in tab.about("hint", SCREEN, refused=True)


@pytest.mark.parametrize("seed", range(4, 12))
def test_one_solve_reveals_all_that_is_certain(new, seed):
    tab = new(density=0.17, seed=seed)
    play_at(tab, "reveal", (0, 0))
    tab.about("solve", SCREEN)
    tab.frame(SCREEN.grow(2))
    assert tab.about("solve", SCREEN)["count"] == "0"
    assert tab.status["minesHit"] == "0"


def test_home_and_the_last_move_are_where_the_player_was(new):
    tab = new(density=0.17, seed=7)
    assert cell_in(tab.ask("home")) == (0, 0)
    play_at(tab, "flag", (-70, 70))
    play_at(tab, "reveal", (5000, 5000))
    assert tab.about("solve", (4993, 4990, 21, 33))["count"] != "0"
    assert [cell_in(tab.ask(name)) for name in ("last", "undo", "redo")] == [(5003, 5006)] * 3
    assert cell_in(tab.ask("home")) == (5000, 5000)
