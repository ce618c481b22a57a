"""The `terrain` command."""

import sys
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext
from importlib.util import find_spec
from typing import Any

from .. import BoardError
from .._base.files import same_file
from .output import check_png, report, save_png

_PASSED_ON = ("xy", "lonlat", "above", "below", "equal", "nodata", "band", "workers", "tile")


def run(args: Namespace) -> None:
    from ..terrain import TerrainResult, reveal_terrain

    # Whatever can be refused is refused before the flood, which may take hours.
    if args.out and args.out.suffix.lower() not in TerrainResult.SUFFIXES:
        kinds = ", ".join(TerrainResult.SUFFIXES)
        raise BoardError(f"cannot write {args.out}: its suffix must be one of {kinds}")
    if args.png:
        if args.out and same_file(args.out, args.png):
            raise BoardError(f"--out and --png both name {args.out}")
        check_png(args.png)
    with _cluster(args.scheduler) as client:
        result = reveal_terrain(
            args.source,
            args.click,
            executor=client,
            outputs=[path for path in (args.out, args.png) if path],
            progress=sys.stderr.isatty() and find_spec("tqdm") is not None,
            **{name: getattr(args, name) for name in _PASSED_ON},
        )
        if args.out:
            result.write(args.out, executor=client)
    if args.png:
        save_png(result.image(), args.png)
    names = ("count", "exploded", "click", "bounds", "extent", "tiles_read")
    report({name: getattr(result, name) for name in names}, args.json)


def _cluster(address: str | None) -> AbstractContextManager[Any]:
    if address is None:
        return nullcontext()
    if find_spec("distributed") is None:
        raise ImportError("--scheduler needs the 'dask' extra: install sparse-mines[dask]")
    from distributed import Client

    try:
        client: AbstractContextManager[Any] = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except ValueError as error:
        raise OSError(f"cannot reach a scheduler at {address}: {error}") from None
    return client
