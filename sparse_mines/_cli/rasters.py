"""The `terrain` command."""

import sys
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext
from importlib.util import find_spec
from typing import Any

from .._base.errors import BoardError
from .._base.extras import require
from .._base.files import same_file
from .output import check_png, report, save_png

_PASSED_ON = ("xy", "lonlat", "above", "below", "equal", "nodata", "band", "workers", "tile")


def run(args: Namespace) -> None:
    from ..terrain import _reveal, _targets

    # Whatever can be refused is refused before the flood, which may take hours.
    source = _reveal.open_source(args.source, args.band)
    if args.out:
        _targets.check_target(args.out, source)
    if args.png:
        _targets.check_not_source(args.png, source)
        if args.out and same_file(args.out, args.png):
            raise BoardError(f"--out and --png both name {args.out}")
        check_png(args.png)
    with _cluster(args.scheduler) as client:
        result = _reveal.reveal_terrain(
            args.source,
            args.click,
            executor=client,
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
    distributed = require("distributed", "dask", "--scheduler")
    try:
        client: AbstractContextManager[Any] = distributed.Client(address, set_as_default=False)
    except ValueError as error:
        raise OSError(f"cannot reach a scheduler at {address}: {error}") from None
    return client
