"""Listens on loopback until it is interrupted."""

import signal
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from .. import Board
from .._base.files import is_saved_game, locked
from .app import make_app
from .autosaver import Autosaver
from .new_game import first_board
from .shared_game import SharedGame


def open_game(path: Path | None, size: tuple[int, int] | None = None) -> SharedGame:
    """A file that is no saved game, such as a grid, is played but left as it is."""
    if path is None:
        return SharedGame(first_board(), fresh=True)
    if path.exists() and not is_saved_game(path):
        return SharedGame(Board.load(path, size=size))
    autosaver = Autosaver(path)
    with locked(path):  # which fails now if the game could never be saved
        if path.exists():
            return SharedGame(autosaver.load(), autosaver)
    return SharedGame(first_board(), autosaver, fresh=True)


def serve(game: SharedGame, port: int, announce: Callable[[str], None], browse: bool) -> None:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise OSError(f"cannot listen on port {port}: {error}; --port 0 picks one") from None
    port = listener.getsockname()[1]
    config = uvicorn.Config(
        make_app(game, port), log_level="warning", lifespan="off", timeout_graceful_shutdown=2
    )
    if hasattr(signal, "SIGHUP"):  # closing the terminal must save too
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    address = f"http://127.0.0.1:{port}/"
    try:
        with listener, suppress(KeyboardInterrupt):  # the usual way to stop
            announce(address)
            if browse:  # a browser in a terminal does not return until it quits
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            uvicorn.Server(config).run([listener])
    finally:
        if game.autosaver:
            game.autosaver.save()
