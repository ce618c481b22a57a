"""The web application: the page's files, its requests, and the guards round both."""

import json
import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from .fields import Fields
from .routes import ROUTES, answer
from .shared_game import SharedGame

MOST_BYTES = 4096  # the longest body that a request may have

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def make_app(game: SharedGame, port: int) -> Starlette:
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def guard(request: Request, proceed: RequestResponseEndpoint) -> Response:
        """Any site that the player visits can send requests here, also under a name of its own."""
        host = request.headers.get("host")
        if host not in hosts or request.headers.get("origin") not in (None, f"http://{host}"):
            return _refusal(403, "only the game's own page may ask")
        response = await proceed(request)
        response.headers.update(_HEADERS)
        return response

    async def ask(request: Request) -> Response:
        name, body = request.path_params["name"], b""
        if name not in ROUTES:
            return _refusal(404, "there is no such request")
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_BYTES:
                return _refusal(413, f"a request may have {MOST_BYTES:,} bytes at most")
        try:
            fields = Fields(json.loads(body))
        except (ValueError, RecursionError):
            return _refusal(400, "a request must be a JSON object")
        reply = await run_in_threadpool(answer, game, name, fields)
        return JSONResponse(reply, 409 if "refused" in reply else 200)

    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    page = StaticFiles(directory=Path(__file__).with_name("static"), html=True)
    return Starlette(
        routes=[Route("/api/{name}", ask, methods=["POST"]), Mount("/", page)],
        middleware=[Middleware(BaseHTTPMiddleware, dispatch=guard)],
    )


def _refusal(status: int, words: str) -> Response:
    return JSONResponse({"refused": words}, status)
