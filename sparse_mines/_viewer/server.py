"""Listens on loopback until it is interrupted."""

import asyncio
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from types import FrameType

import uvicorn

from .app import Secret, make_app
from .shared_game import SharedGame

# The seconds that one thread may keep the interpreter from another. A frame gives it up hundreds of
# times, so during a search it would wait as often for Python's default of 5 ms.
_TIME_SLICE = 0.0002

_GRACE = 2  # the seconds that a closing server leaves its connections open for their replies


class _Server(uvicorn.Server):
    """It never cancels a request, which would print a traceback and leave its thread running."""

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if not self.should_exit:  # At a second Ctrl-C, uvicorn would cancel them all.
            super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(_GRACE, self._drop_connections)
        await super().shutdown(sockets)

    def _drop_connections(self) -> None:
        """A browser that has stalled in the middle of a request would keep the server waiting."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def serve(
    path: Path | None,
    size: tuple[int, int] | None,
    port: int,
    announce: Callable[[str, Path | None], None],
    browse: bool,
) -> None:
    """`announce` is given the address, and the file that the game is kept in."""
    # The port comes first, so that no file is made or taken over if it is in use.
    with _listen(port) as listener, closing(SharedGame.open(path, size)) as game:
        port, secret = listener.getsockname()[1], Secret()
        config = uvicorn.Config(
            make_app(game, port, secret, lambda: server.should_exit),
            log_level="warning",
            lifespan="off",
            ws="none",
        )
        server: _Server = _Server(config)
        sys.setswitchinterval(_TIME_SLICE)
        _stop_on_hang_up()
        with suppress(KeyboardInterrupt):  # the usual way to stop
            announce(f"http://127.0.0.1:{port}/?token={secret.token}", game.path)
            if browse:  # a browser in a terminal does not return until it quits
                entrance = f"http://127.0.0.1:{port}/enter?ticket={secret.ticket}"
                threading.Thread(target=webbrowser.open, args=(entrance,), daemon=True).start()
            server.run([listener])


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise OSError(f"cannot listen on port {port}: {error}; --port 0 picks one") from None
    # Connections inherit this. Without it, each reply's body waits some 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _stop_on_hang_up() -> None:
    """Closing the terminal lets a move finish first. Under `nohup`, it is still ignored."""
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
