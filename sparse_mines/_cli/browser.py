"""The `play` command."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from .. import BoardError
from .._base.extras import require


def run(args: Namespace) -> None:
    for module in ("starlette", "uvicorn"):
        require(module, "play", "play")
    if not 0 <= args.port < 2**16:
        raise BoardError(f"--port must be from 0 to 65535, not {args.port}")
    from .._viewer.server import serve

    def announce(address: str, file: Path | None) -> None:
        print(json.dumps({"address": address}) if args.json else address, flush=True)
        kept = f"is kept in {file}" if file else "is not saved"
        print(f"The game {kept}. Ctrl-C stops the server.", file=sys.stderr)

    serve(args.file, args.size, args.port, announce, not args.no_browser)
