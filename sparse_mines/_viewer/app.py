"""The web application: the page's files, its requests, and the guards round both."""

import asyncio
import json
import mimetypes
import secrets
from collections.abc import Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .fields import Fields
from .routes import ROUTES, Reply, Request, answer
from .shared_game import SharedGame
from .stop import Stop

MOST_BYTES = 4096  # the longest body that a request may have

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Secret:
    """The token that every request must bring, and a ticket that can be swapped for it once.

    Other accounts can read a browser's command line, so the address put there has only the ticket.
    """

    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)
        self.ticket = secrets.token_urlsafe(24)

    def admits(self, authorization: str) -> bool:
        return secrets.compare_digest(authorization.encode(), f"Bearer {self.token}".encode())

    def take_ticket(self, ticket: str) -> bool:
        is_good = secrets.compare_digest(ticket.encode(), self.ticket.encode())
        if is_good:
            self.ticket = secrets.token_urlsafe(24)
        return is_good


def make_app(
    game: SharedGame, port: int, secret: Secret, is_closing: Callable[[], bool]
) -> ASGIApp:
    async def enter(http: HttpRequest) -> Response:
        is_good = secret.take_ticket(http.query_params.get("ticket", ""))
        return RedirectResponse(f"/?token={secret.token}" if is_good else "/", 303)

    async def ask(http: HttpRequest) -> Response:
        if not secret.admits(http.headers.get("authorization", "")):
            return _refusal(401, "open the address that sparse-mines play printed")
        name, body = http.path_params["name"], b""
        if name not in ROUTES:
            return _refusal(404, "there is no such request")
        try:
            async for chunk in http.stream():
                body += chunk
                if len(body) > MOST_BYTES:
                    return _refusal(413, f"a request may have {MOST_BYTES:,} bytes at most")
            fields = Fields(json.loads(body))
        except (ValueError, RecursionError, ClientDisconnect):
            return _refusal(400, "a request must be a JSON object")
        # Once the body has been read, all that can still arrive is word that the page has hung up.
        stop, hang_up = Stop(is_closing), asyncio.ensure_future(http.receive())
        hang_up.add_done_callback(lambda _: stop.set())
        try:
            reply = await run_in_threadpool(answer, name, Request(game, fields, stop))
        finally:
            hang_up.cancel()
        return _json(409 if "refused" in reply else 200, reply)

    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    # Some installers make each file of a package a link.
    page = StaticFiles(directory=Path(__file__).with_name("static"), html=True, follow_symlink=True)
    routes = [Route("/enter", enter), Route("/api/{name}", ask, methods=["POST"]), Mount("/", page)]
    return _guarded(Starlette(routes=routes), port)


def _guarded(app: ASGIApp, port: int) -> ASGIApp:
    """Any site that the player visits can send requests here, also under a name of its own."""
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host")
        is_ours = host in hosts and headers.get("origin") in (None, f"http://{host}")
        respond = app if is_ours else _refusal(403, "only the game's own page may ask")
        await respond(scope, receive, send_with_headers)

    return guarded


def _refusal(status: int, words: str) -> Response:
    return _json(status, {"refused": words})


def _json(status: int, reply: Reply) -> Response:
    """It escapes all but ASCII, since a file's name need not be valid Unicode."""
    return Response(json.dumps(reply), status, media_type="application/json")
