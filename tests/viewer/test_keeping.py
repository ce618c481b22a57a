"""The game and its file."""

import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest

from sparse_mines import Board, BoardError
from sparse_mines._formats.kinds import is_game_file
from sparse_mines._viewer import server
from sparse_mines._viewer.shared_game import SharedGame


@pytest.fixture
def path(tmp_path):
    Board(9, 9, [(1, 1)]).save(tmp_path / "game.mines")
    return tmp_path / "game.mines"


def test_a_saved_game_is_taken_over_and_has_each_move_at_once(tab_on, path):
    tab = tab_on(SharedGame.open(path))
    tab.ask("flag", row=1, col=1)
    assert (is_game_file(path), Board.load(path).flags) == (True, {(1, 1)})
    assert tab.status["file"] == str(path)


def test_a_saved_game_is_replaced_only_after_asking(tab_on, path):
    tab, other = tab_on(SharedGame.open(path)), Board.open(path)
    assert tab.ask("new", density=0.2)["ask"]
    assert other.density is None
    tab.ask("new", density=0.2, replace=tab.status["game"])
    tab.ask("flag", row=-5, col=5)
    assert (other.density, other.flags) == (0.2, {(-5, 5)})


def test_no_move_is_lost_while_another_program_plays(tab_on, path):
    tab, other = tab_on(SharedGame.open(path)), Board.open(path)
    moves = threading.Thread(target=lambda: [other.flag(8, col) for col in range(9)])
    moves.start()
    for col in range(9):
        tab.ask("flag", row=7, col=col)
    moves.join()
    assert (len(other.flags), tab.ask("status")["status"]["minesLeft"]) == (18, "-17")
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("by_renaming", [False, True])
def test_a_click_meant_for_a_replaced_game_is_refused(tab_on, path, by_renaming):
    tab, target = tab_on(SharedGame.open(path)), path.with_stem("new") if by_renaming else path
    Board(9, 9, [(2, 2)]).save(target)
    target.replace(path)
    assert "replaced" in tab.ask("reveal", True, row=2, col=2)
    tab.ask("flag", row=2, col=2)
    assert (Board.load(path).flags, tab.status["state"]) == ({(2, 2)}, "playing")


def test_a_file_that_has_gone_is_told_of_and_no_move_is_made(tab_on, path):
    tab, away = tab_on(SharedGame.open(path)), path.rename(path.with_stem("away"))
    assert "cannot be used" in tab.ask("flag", True, row=2, col=2)
    assert tab.status["trouble"].endswith("used: it is gone. Put it back, or start a new game")
    assert tab.frame((2, 2, 1, 1)).item() == 255
    away.rename(path)
    tab.ask("flag", row=2, col=2)
    assert (tab.status["trouble"], Board.load(path).flags) == ("", {(2, 2)})


@pytest.mark.parametrize("by_renaming", [False, True])
def test_a_grid_that_is_written_over_the_game_is_left_alone(tab_on, path, by_renaming):
    tab, target = tab_on(SharedGame.open(path)), path.with_stem("new") if by_renaming else path
    target.write_text("*..\n...\n")
    target.replace(path)
    tab.ask("flag", True, row=2, col=2)
    tab.ask("new", True, density=0.2, replace=tab.status["game"])
    assert tab.ask("new", True, density=0.2) == tab.status["trouble"]  # and no question first
    assert tab.status["trouble"].endswith("Put the game back, or move the file away")
    assert path.read_text() == "*..\n...\n"


def test_a_grid_is_played_as_it_stands_and_left_alone(tab_on, tmp_path):
    (grid := tmp_path / "grid.txt").write_text("*..\n...\n")
    tab = tab_on(SharedGame.open(grid))
    tab.ask("reveal", row=0, col=0)
    assert (tab.status["state"], tab.status["file"]) == ("lost", None)
    assert grid.read_text() == "*..\n...\n"


def test_a_game_saved_before_its_first_click_is_still_safe(tab_on, path):
    board = Board.random(9, 9, 30, seed=1)
    board.save(path)
    tab, (row, col) = tab_on(SharedGame.open(path)), next(iter(board.mines))
    game = tab.status["game"]
    tab.ask("reveal", row=row, col=col)
    assert (tab.status["state"], tab.status["game"]) == ("playing", game)


def test_a_no_guess_start_cannot_be_undone_even_after_a_restart(tab_on, path):
    with closing(SharedGame.open(path)) as game:
        tab_on(game).ask("new", rows=16, cols=30, mines=99, seed=2, noGuess=True, replace=game.id)
    tab = tab_on(SharedGame.open(path))
    assert "no move to undo" in tab.ask("undo", True)
    tab.about("solve", (0, 0, 16, 30))
    assert (tab.status["state"], tab.status["seed"], tab.status["canUndo"]) == ("won", "2", True)


def test_a_file_that_could_never_be_saved_is_refused_at_once(tmp_path):
    with pytest.raises(FileNotFoundError):
        SharedGame.open(tmp_path / "nowhere" / "game.mines")


def test_a_size_is_never_ignored(path):
    for file in (None, path, new := path.with_stem("new")):
        with pytest.raises(BoardError, match="size"):
            SharedGame.open(file, (8, 8))
    assert not new.exists()
    SharedGame.open(path, (9, 9)).close()


def test_a_world_that_needs_no_guess_is_started_at_a_safe_start(tab_on, path):
    world = Board.infinite(density=0.25, seed=3, safe=(9000, 9000), no_guess=True)
    world.save(path)
    tab = tab_on(SharedGame.open(path))
    kept = Board.load(path)
    assert (kept.last_move.at, kept.keep_playing) == (world.start_near(0, 0), True)
    tab.ask("undo")
    tab.ask("flag", row=2, col=2)
    assert tab.ask("status")["status"]["revealed"] == "0"
    row, col = world.mines.within((500, 500, 9, 9))[0].tolist()
    assert tab.ask("reveal", row=row, col=col)["cell"] == list(map(str, world.start_near(row, col)))
    assert tab.status["minesHit"] == "0"


def test_only_a_finished_game_that_the_page_made_is_replaced_unasked(tab_on, path):
    tab = tab_on(SharedGame.open(path))
    tab.ask("reveal", row=1, col=1)
    assert tab.status["over"]
    tab.ask("new", rows=9, cols=9, mines=10, seed=1, replace=tab.ask("new", again=True)["ask"])
    tab.ask("reveal", row=4, col=4)
    assert "ask" in tab.ask("new", again=True)
    row, col = next(iter(Board.load(path).mines))
    tab.ask("reveal", row=row, col=col)
    assert "ask" not in tab.ask("new", again=True)
    assert (len(Board.load(path).mines), tab.status["revealed"]) == (10, "0")


def ask(address, name, **fields):
    parts = urlsplit(address)
    headers = {"Authorization": f"Bearer {parse_qs(parts.query)['token'][0]}"}
    url = f"http://{parts.netloc}/api/{name}"
    return httpx.post(url, json=fields, headers=headers, trust_env=False, timeout=30).status_code


@pytest.mark.heavy
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP])
def test_a_signal_stops_the_server_cleanly(serve, stop):
    address, process = serve(Board(1, 1), preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL))
    assert ask(address, "status") == 200
    process.send_signal(stop)
    assert process.wait(20) == 0


# Its no-guess search says that it has begun, and goes on until it is given a line.
_SLOW_SERVER = """
import signal, sys
from sparse_mines._viewer import new_game, server
signal.signal(signal.SIGINT, signal.default_int_handler)
search = new_game.no_guess
new_game.no_guess = lambda *given, **named: [input("begun\\n"), search(*given, **named)][1]
server.serve(None, None, 0, lambda address, _: print(address, flush=True), False)
"""


@pytest.mark.heavy
@pytest.mark.parametrize("presses", [1, 2])
@pytest.mark.slow
def test_ctrl_c_during_long_work_prints_nothing(presses):
    def ask_for_a_game():
        with suppress(httpx.TransportError):
            ask(address, "new", rows="9", cols="9", mines="10", noGuess=True)

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", _SLOW_SERVER], text=True, **pipes) as process:
        try:
            address = process.stdout.readline().strip()
            with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as stalled:
                parts = urlsplit(address)
                stalled.sendall(
                    f"POST /api/status HTTP/1.1\r\nHost: {parts.netloc}\r\nContent-Length: 2\r\n"
                    f"Authorization: Bearer {parts.query.removeprefix('token=')}\r\n\r\n".encode()
                )
                (asking := threading.Thread(target=ask_for_a_game)).start()
                assert process.stdout.readline() == "begun\n"
                for _ in range(presses):
                    process.send_signal(signal.SIGINT)
                    time.sleep(0.3)
                asking.join()  # until the server gives up on replying
                assert (process.communicate("\n", 60)[1], process.returncode) == ("", 0)
        finally:
            process.kill()


def test_under_nohup_a_hang_up_stays_ignored():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    server._stop_on_hang_up()
    assert signal.signal(signal.SIGHUP, before) == signal.SIG_IGN


def test_connections_send_without_delay():
    with (
        server._listen(0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
