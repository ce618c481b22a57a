import threading

import numpy as np
import pytest

from sparse_mines import Board, Cell, Rect
from sparse_mines._viewer import advice, new_game, routes, unsolved
from sparse_mines._viewer.fields import Fields
from sparse_mines._viewer.stop import Stop
from sparse_mines.solver import certain, play

from ..reference import Game, around, cells_in

FAR = Rect(10**18 - 40, -(10**18), 40, 50)


def test_a_game_is_played_lost_and_taken_back(tab_on):
    tab = tab_on(Board(3, 4, [(0, 0), (2, 3)]))
    assert tab.ask("reveal", row=1, col=1)["count"] == "1"
    tab.ask("flag", row=0, col=1)
    assert tab.status["minesLeft"] == "1"
    assert tab.frame((0, 0, 2, 2)).tolist() == [[255, 10], [255, 1]]
    tab.ask("chord", row=1, col=1)  # round a wrong flag
    assert (tab.status["state"], tab.status["over"]) == ("lost", True)
    codes = tab.frame((0, 0, 3, 4))
    assert (codes[0, 0], codes[0, 1], codes[2, 3]) == (9, 12, 11)
    assert "game is over" in tab.ask("flag", True, row=2, col=3)
    tab.ask("undo")
    assert (tab.status["state"], tab.status["canRedo"]) == ("playing", True)
    tab.ask("unflag", row=0, col=1)
    assert "no move to redo" in tab.ask("redo", True)
    assert "outside" in tab.ask("reveal", True, row=3, col=0)


@pytest.mark.parametrize(
    "game",
    [
        {"rows": 5, "cols": 5, "mines": 16},
        {"rows": 1, "cols": 9, "mines": 6},
        {"rows": 10**9, "cols": 10**9, "density": 0.9},
        {"density": 0.99},
    ],
)
def test_the_first_click_is_an_opening(tab_on, game):
    tab = tab_on(Board(1, 1))
    tab.ask("new", **game)
    tab.ask("reveal", row=0, col=2)
    assert tab.frame((0, 2, 1, 1)).item() == Cell.BLANK


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ({"rows": 5, "cols": 5, "mines": 17}, "from 0 to 16, so that the first click has room"),
        ({"rows": 3, "cols": 3, "mines": 1}, "from 0 to 0, so that the first click has room"),
        ({"rows": 9, "cols": 0, "mines": 1}, "columns must be"),
        ({"rows": 9, "cols": 9, "density": 1}, "mines must be from 0% to 99%"),
        ({"density": 1.5}, "mines must be from 0% to 99%"),
        ({"rows": 2, "cols": 2, "density": 0.99, "seed": 1}, "no safe cell"),
        ({"rows": 10**6, "cols": 10**6, "mines": 10**9}, "10,000,000"),
        ({"rows": 10**19, "cols": 1, "mines": 1}, "rows"),
        ({"rows": "1.5", "cols": 1, "mines": 1}, "whole number"),
        ({"rows": 99, "cols": 99, "mines": 3000, "noGuess": True}, "one mine in four"),
        ({"rows": 1, "cols": 250_000, "mines": 9999, "noGuess": True}, "16 rows and columns"),
        ({"mines": 5}, "needs its mines as a share"),
        ({"density": "nan"}, "from 0% to 99%"),
        ({"density": "lots"}, "a number"),
        ({"density": 0.1, "seed": -1}, "seed"),
        ({"density": 0.1, "noGuess": True}, "from 12% to 25%"),
        ({"rows": 9, "cols": 9, "density": 0.2, "noGuess": True}, "needs a number of mines"),
        ({"rows": 10**4, "cols": 10**4, "mines": 9, "noGuess": True}, "at most"),
    ],
)
def test_a_bad_new_game_is_refused_and_the_old_one_stays(tab_on, game, words):
    tab = tab_on(Board(2, 2))
    tab.ask("flag", row=0, col=0)  # so that there is something to lose
    before = tab.status
    assert words in tab.ask("new", True, **game)
    assert tab.status == before


def test_no_mine_or_seed_is_sent_while_the_game_is_on(tab_on):
    def replies(board):
        tab, screen = tab_on(board), (0, 0, 8, 8)
        tab.ask("reveal", row=0, col=0)
        asked = [tab.about(name, screen, bits=0) for name in ("frame", "hint", "chances")]
        asked += [tab.about("frame", screen, bits=1), tab.ask("next", row=5, col=5)]
        asked += [tab.about(name, screen, bits=1) for name in ("flags", "pockets")]
        return [reply | {"status": reply["status"] | {"game": ""}} for reply in asked]

    alike = [Board.random(8, 8, 9, seed=seed) for seed in range(40)]
    alike = [b for b in alike if (0, 0) not in b.mines and len(b.mines.within((0, 0, 2, 2))) == 1]
    assert len(alike) > 5
    assert all(replies(board.copy()) == replies(alike[0].copy()) for board in alike)
    tab = tab_on(alike[0])
    tab.ask("reveal", row=0, col=0)
    tab.ask("reveal", **dict(zip(("row", "col"), next(iter(alike[0].mines)), strict=True)))
    assert tab.status["seed"] == str(alike[0].seed)
    alike[0].keep_playing = True
    assert 11 not in tab.frame((0, 0, 8, 8))
    assert tab.status["seed"] is None


def test_an_endless_opening_fills_in_wherever_one_looks_and_redo_survives(tab_on):
    board = Board.infinite(density=0.01, seed=1, safe=(0, 0))
    tab = tab_on(board)
    tab.ask("reveal", row=0, col=0)
    mine = tuple(board.mines.within((0, 0, 30, 30))[0].tolist())
    tab.ask("flag", row=mine[0], col=mine[1])
    tab.ask("undo")
    codes = tab.frame(FAR)
    assert (codes != Cell.HIDDEN).mean() > 0.95
    assert tab.ask("flag", row=0, col=0)["status"]["canRedo"]  # it changes nothing
    tab.ask("redo")
    assert board[mine] == "F"
    assert np.array_equal(tab.frame(FAR), codes)
    assert "zoom in" in tab.about("frame", (0, 0, 2**40, 2**40), bits=35)["note"]


def test_from_afar_one_revealed_cell_shows(tab_on):
    tab = tab_on(Board.infinite([(5, 5)]))
    tab.ask("reveal", row=5, col=6)
    shades = tab.frame((-(2**60), -(2**60), 2**61, 2**61), 60).ravel().tolist()
    assert shades[:3] == [255] * 3
    assert shades[3] < 220


def test_from_afar_one_hidden_cell_shows(tab_on):
    tab = tab_on(Board(2**12, 2**12, [(5, 5)]))
    assert (tab.frame((0, 0, 2**12, 2**12), 11) == 255).all()
    tab.ask("reveal", row=99, col=99)
    shades = tab.frame((0, 0, 2**12, 2**12), 11).ravel()
    assert shades[0] > 20
    assert not shades[1:].any()
    assert "at most" in tab.about("frame", (0, 0, 2**12, 2**12), bits=0, refused=True)
    assert "whole bins" in tab.about("frame", (0, 0, 3, 4), bits=1, refused=True)


@pytest.mark.parametrize("few", [0, 10**6])
def test_advice_is_sound_with_or_without_the_number_of_mines(tab_on, monkeypatch, few):
    monkeypatch.setattr(advice, "FEW_MINES", few)
    board, screen = Board.random(60, 60, 560, seed=2, safe=(30, 30)), Rect(20, 20, 20, 20)
    tab = tab_on(board)
    tab.ask("reveal", row=30, col=30)
    safe = certain(board, screen).safe.tolist()
    hint = tab.about("hint", screen)
    assert hint["chance"] == 0
    assert list(map(int, hint["cell"])) in safe
    assert hint["because"] and (board.at(np.array(hint["because"], int)) <= Cell.EIGHT).all()
    chances = tab.about("chances", screen)
    assert chances["exact"] == bool(few)
    assert [[20 + row, 20 + col] for row, col, chance in chances["cells"] if chance == 0] == safe
    assert int(tab.about("solve", screen)["count"]) > len(safe)
    assert (board.state != "lost", board.undo_count, len(certain(board, screen).safe)) == (
        True,
        2,
        0,
    )


def test_the_solver_refuses_a_screen_that_is_too_large(tab_on):
    tab = tab_on(Board.infinite(density=0.2))
    tab.ask("reveal", row=0, col=0)
    assert "zoom in" in tab.about("solve", (0, 0, 1000, 1000), refused=True)


@pytest.mark.parametrize("work", [1, 2**15])
@pytest.mark.parametrize("seed", range(3))
def test_next_goes_round_every_unsolved_place(tab_on, monkeypatch, work, seed):
    monkeypatch.setattr(unsolved, "STEP_MINES", work)
    board = Board.random(90, 70, 130, seed=seed, safe=(40, 40))
    game = Game(cells_in(board.bounds), board.mines)
    tab, after, visited = tab_on(board), {}, []
    assert tab.ask("next", row=0, col=0)["cell"] is None
    tab.ask("reveal", row=40, col=40)
    game.click([(40, 40)])
    digits = {
        cell
        for cell in game.revealed
        if any(game.enterable(near) and near not in game.mines for near in around(cell))
    }
    places = {(row // 16, col // 16) for row, col in digits}
    for _ in range(len(places) + 1):
        visited.append(cell := tuple(map(int, tab.ask("next", row=40, col=40, **after)["cell"])))
        after = {"afterRow": cell[0], "afterCol": cell[1]}
    steps = [max(abs(row // 16 - 2), abs(col // 16 - 2)) for row, col in visited[:-1]]
    assert (steps, visited[-1]) == (sorted(steps), visited[0])
    assert set(visited) <= digits
    assert {(row // 16, col // 16) for row, col in visited} == places


def test_next_finds_a_pocket_far_away_in_an_endless_world(tab_on):
    board = Board.infinite(density=1e-9, seed=1, safe=(0, 0))
    row, col = -(10**17), 10**16
    board.edit_mines(add=[(row, col), (row, col + 2)])
    tab = tab_on(board)
    tab.ask("reveal", row=0, col=0)
    tab.frame((row - 30, col - 30, 60, 60))
    assert tab.ask("next", row=0, col=0)["cell"] == [str(row + 1), str(col)]


def test_a_wrong_flag_in_open_ground_is_unsolved_and_marked(tab_on):
    tab, whole = tab_on(Board(2**20, 2**20, [(5, 5)])), (0, 0, 2**20, 2**20)
    tab.ask("flag", row=70_000, col=90_000)
    tab.ask("reveal", row=99, col=99)
    assert tab.about("flags", whole, bits=14)["cells"] == [["70000", "90000"]]
    assert tab.about("pockets", whole, bits=14)["cells"] == [["69999", "89999"]]
    assert tab.ask("next", row=0, col=0)["cell"] == ["69999", "89999"]
    hint = tab.about("solve", (0, 0, 9, 9))["hint"]
    assert (hint["cell"], hint["chance"], hint["flagged"]) == (["70000", "90000"], 0, True)


def test_a_search_holds_up_no_move_and_ends_when_it_is_stopped(tab_on, monkeypatch):
    tab, stop = tab_on(Board.random(90, 70, 130, seed=1, safe=(40, 40))), Stop()
    tab.ask("reveal", row=40, col=40)
    steps, read = [], unsolved._unsolved_in

    def step(*given):
        steps.append(move := threading.Thread(target=lambda: tab.ask("undo")))
        move.start()
        move.join(30)
        stop.set()
        return read(*given)

    monkeypatch.setattr(unsolved, "STEP_MINES", 1)
    monkeypatch.setattr(unsolved, "_unsolved_in", step)
    fields = Fields({"game": tab.status["game"], "row": "40", "col": "40"})
    reply = routes.answer("next", routes.Request(tab.game, fields, stop))
    assert (reply["refused"], reply["status"]["revealed"], len(steps)) == ("stopped", "0", 1)


def test_cancelled_no_guess_searches_do_not_pile_up(tab_on, monkeypatch):
    game, search, searches = tab_on(Board(1, 1)).game, new_game.no_guess, []
    fields = Fields({"rows": "9", "cols": "9", "mines": "10", "noGuess": True})

    def ask(stop):
        return routes.answer("new", routes.Request(game, fields, stop))

    def search_while_another_is_asked_for_and_cancelled(*given, **named):
        searches.append(given)
        if len(searches) == 1:
            threading.Timer(0.2, (stop := Stop()).set).start()
            assert ask(stop)["refused"] == "stopped"
        return search(*given, **named)

    monkeypatch.setattr(new_game, "no_guess", search_while_another_is_asked_for_and_cancelled)
    assert "refused" not in ask(Stop())
    assert len(searches) == 1


def test_a_hint_promises_no_unsolved_place_where_there_is_none(tab_on):
    tab, screen = tab_on(Board.infinite(density=0.0001, seed=3, safe=(0, 0))), (-9, -9, 19, 19)
    tab.ask("reveal", row=0, col=0)
    assert tab.ask("next", row=0, col=0)["cell"] is None
    assert tab.about("hint", screen, refused=True).endswith("or pan to new ground")


def test_a_closing_server_stops_its_searches(tab_on):
    tab = tab_on(Board(9, 9))
    tab.is_closing = True
    assert tab.ask("next", True, row=0, col=0) == "stopped"


def test_a_fill_is_no_turn_so_advice_stays_on_the_page(tab_on):
    tab = tab_on(Board.infinite(density=0.05, seed=1, safe=(0, 0)))
    before = tab.ask("reveal", row=0, col=0)["status"]
    assert tab.about("frame", FAR, bits=0)["version"] == tab.status["version"] > before["version"]
    assert tab.status["turn"] == before["turn"]


def test_an_opening_fills_in_even_if_it_cannot_be_written(tab_on, monkeypatch):
    tab = tab_on(board := Board.infinite(density=0.01, seed=1, safe=(0, 0)))
    tab.ask("reveal", row=0, col=0)
    resume = Board.resume

    def resume_on_a_full_disk(self, *given, **options):
        if self is board:
            raise OSError("no space left")
        return resume(self, *given, **options)

    monkeypatch.setattr(Board, "resume", resume_on_a_full_disk)
    assert (tab.frame(FAR) != Cell.HIDDEN).mean() > 0.95


def test_a_move_on_ground_that_was_filled_during_an_undo_keeps_that_ground(tab_on):
    tab = tab_on(board := Board.infinite(density=0.05, seed=1, safe=(0, 0)))
    tab.ask("reveal", row=0, col=0)
    tab.ask("flag", row=500, col=500)
    tab.ask("undo")
    codes = tab.frame(FAR).copy()
    row, col = board.mines.within(FAR)[0].tolist()
    tab.ask("flag", row=row, col=col)
    codes[row - FAR.top, col - FAR.left] = Cell.FLAGGED
    assert np.array_equal(board.view(FAR), codes)


@pytest.mark.parametrize("seed", [87, 56, 180])
def test_hints_are_safe_for_as_long_as_solve_can_go_on(tab_on, seed):
    tab, screen = tab_on(Board(1, 1)), (0, 0, 9, 9)
    tab.ask("new", rows=9, cols=9, mines=10, seed=seed)
    assert "first click is safe" in tab.about("hint", screen, refused=True)
    tab.ask("reveal", row=4, col=4)
    play(solved := tab.game.shown.copy())
    while tab.game.shown != solved:
        hint = tab.about("hint", screen)
        assert hint["chance"] == 0
        tab.ask("reveal", row=hint["cell"][0], col=hint["cell"][1])
    if solved.state == "won":
        assert "game is over" in tab.about("hint", screen, refused=True)
    else:
        assert tab.about("hint", screen)["chance"] > 0


def test_a_screen_with_no_digit_has_the_density_for_its_chance(tab_on):
    tab = tab_on(Board.infinite(density=0.18, seed=7))
    tab.ask("reveal", row=0, col=0)
    assert tab.about("chances", FAR)["elsewhere"] == 0.18
    assert "Next unsolved" in tab.about("hint", FAR, refused=True)
    tab.about("solve", (-9, -9, 19, 19))
    assert not tab.about("frame", (0, 0, 2**20, 2**20), bits=15)["note"]


def test_two_tabs_agree_and_a_stale_one_cannot_move(tab_on):
    first = tab_on(Board(9, 9, [(1, 1)]))
    second = tab_on(first.game)
    first.ask("reveal", row=0, col=0)
    assert second.ask("status")["status"] == first.status
    first.ask("new", density=0.2, replace=first.ask("new", density=0.2)["ask"])
    assert "replaced" in second.ask("reveal", True, row=5, col=5)
    assert (second.status["revealed"], second.status["game"]) == ("0", first.status["game"])


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"json": {}, "headers": {"host": "example.test:8642"}}, 403),
        ({"json": {}, "headers": {"origin": "http://example.test"}}, 403),
        ({"json": {}, "headers": {"origin": "http://127.0.0.1:1"}}, 403),
        ({"json": {}, "headers": {"origin": "null"}}, 403),
        ({"json": {}, "headers": {"origin": "http://127.0.0.1:8642"}}, 200),
        ({"json": {"a": "x" * 5000}}, 413),
        ({"content": b"[" * 4000}, 400),
        ({"content": b"\xff"}, 400),
        ({"json": [1]}, 400),
    ],
)
def test_guards(tab_on, options, status):
    assert tab_on(Board(1, 1)).client.post("/api/status", **options).status_code == status


@pytest.mark.parametrize("name", routes.ROUTES)
def test_every_request_needs_this_runs_secret(tab_on, name):
    tab = tab_on(Board(9, 9))
    earlier_run = tab_on(tab.game).secret.token
    for given in ("", "Bearer ", f"Bearer {earlier_run}", f"Bearer {tab.secret.ticket}", "é"):
        headers = {"Authorization": given.encode()}
        response = tab.client.post(f"/api/{name}", json={}, headers=headers)
        assert (response.status_code, list(response.json())) == (401, ["refused"])


def test_the_ticket_lets_one_browser_in(tab_on):
    tab = tab_on(Board(1, 1))
    entrance = f"/enter?ticket={tab.secret.ticket}"
    tokens = [tab.client.get(url).url.params.get("token") for url in ("/enter", *[entrance] * 2)]
    assert tokens == [None, tab.secret.token, None]


def test_the_page_is_served_and_may_load_nothing_from_outside(tab_on):
    client = tab_on(Board(1, 1)).client
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    assert client.get("/main.js").headers["content-type"].startswith("text/javascript")
    assert client.get("/", headers={"host": "example.test"}).status_code == 403
    assert client.get("/api/undo").status_code == client.post("/api/nothing").status_code == 404
