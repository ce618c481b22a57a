import base64
import subprocess
import sys
from contextlib import closing
from typing import NamedTuple

import numpy as np
import pytest
from starlette.testclient import TestClient

from sparse_mines import Board
from sparse_mines._viewer.app import Secret, make_app
from sparse_mines._viewer.shared_game import SharedGame

from .browsers import Chromium, Firefox
from .player import Player

ADDRESS = "http://127.0.0.1:8642"


class Tab:
    """Asks as the page does."""

    def __init__(self, game):
        self.game, self.secret = game, Secret()
        headers = {"Authorization": f"Bearer {self.secret.token}"}
        self.is_closing = False
        app = make_app(game, 8642, self.secret, lambda: self.is_closing)
        self.client = TestClient(app, ADDRESS, headers=headers)
        self.status = {"game": ""}
        self.ask("status")

    def ask(self, name, refused=False, **fields):
        fields = {key: v if isinstance(v, bool) else str(v) for key, v in fields.items()}
        response = self.client.post(f"/api/{name}", json={"game": self.status["game"]} | fields)
        assert response.status_code == (409 if refused else 200), response.text
        reply = response.json()
        self.status = reply["status"]
        self.clock = self.status.pop("clock")  # which differs from one reply to the next
        return reply["refused"] if refused else reply

    def about(self, name, rect, **fields):
        return self.ask(
            name, **dict(zip(("top", "left", "height", "width"), rect, strict=True)), **fields
        )

    def frame(self, rect, bits=0):
        data = base64.b64decode(self.about("frame", rect, bits=bits)["data"])
        return np.frombuffer(data, np.uint8).reshape(rect[2] >> bits, rect[3] >> bits)


@pytest.fixture
def tab_on():
    return lambda game: Tab(game if isinstance(game, SharedGame) else SharedGame(game))


class Served(NamedTuple):
    address: str
    process: subprocess.Popen


@pytest.fixture
def serve(tmp_path):
    """Runs the real command, on a file that holds `board` if one is given."""
    started = []

    def serve(board=None, name="game.mines", port=0, arguments=(), **options):
        if board:
            board.save(tmp_path / name)
        command = [sys.executable, "-m", "sparse_mines", "play", str(tmp_path / name)]
        command += [f"--port={port}", "--no-browser", *arguments]
        started.append(process := subprocess.Popen(command, stdout=subprocess.PIPE, **options))
        return Served(process.stdout.readline().decode().strip(), process)

    yield serve
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture(scope="module", params=[Chromium, Firefox], ids=["chromium", "firefox"])
def kind(request):
    if not request.param.is_installed:
        pytest.skip(f"{request.param.__name__} is not installed; see docs/development.md")
    return request.param


@pytest.fixture(scope="module")
def browser(kind, tmp_path_factory):
    with closing(kind(tmp_path_factory.mktemp("profile"), restricted=False)) as browser:
        yield browser


@pytest.fixture
def player(browser):
    browser.forget_touches()
    yield (player := Player(browser))
    assert not player.errors()


@pytest.fixture
def kept(tmp_path):
    """The game as its file has it now."""
    return lambda: Board.load(tmp_path / "game.mines")
