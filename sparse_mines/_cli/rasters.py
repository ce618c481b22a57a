"""The `terrain` command."""

import logging
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .. import BoardError
from .._base.extras import require
from .._base.files import same_file
from .output import can_show_progress, check_png, report, save_png

if TYPE_CHECKING:
    from ..terrain import TerrainResult

_PASSED_ON = (
    "xy", "lonlat", "starts", "above", "below", "equal", "nodata", "clearance", "connectivity",
    "wrap", "band", "crs", "transform", "workers", "tile", "overwrite",
)  # fmt: skip
_REPORTED = ("count", "reached", "exploded", "click", "bounds", "extent", "tiles_read")


def run(args: Namespace) -> None:
    from ..terrain import TerrainResult, reveal_terrain

    # Whatever can be refused is refused before the flood, which may take hours.
    if args.out and args.out.suffix.lower() not in TerrainResult.SUFFIXES:
        kinds = ", ".join(TerrainResult.SUFFIXES)
        raise BoardError(f"cannot write {args.out}: its suffix must be one of {kinds}")
    if args.png:
        if args.out and same_file(args.out, args.png):
            raise BoardError(f"--out and --png both name {args.out}")
        if same_file(args.png, Path(args.source)):
            raise BoardError(f"{args.png} is the source, so --png does not replace it")
        check_png(args.png, args.overwrite)
    with _cluster(args.scheduler) as client:
        result = reveal_terrain(
            args.source,
            args.click,
            executor=client,
            outputs=[path for path in (args.out, args.png) if path],
            progress=can_show_progress(),
            **{name: getattr(args, name) for name in _PASSED_ON},
        )
        if args.out:
            result.write(args.out, executor=client, values=args.values, overwrite=args.overwrite)
    if args.png:
        save_png(result.image(), args.png)
    facts = {name: getattr(result, name) for name in _REPORTED}
    try:
        facts |= {"area": round(result.area(), 3)} if args.area else {}
    finally:  # the counts may have taken hours
        report(facts, args.json)
    if not result.reached:
        print(f"No pixel is reached: {_why_not(result, args.clearance)}.", file=sys.stderr)


def _why_not(result: "TerrainResult", clearance: int) -> str:
    near = f"within the clearance of a hazard ({clearance} pixel{'s' * (clearance != 1)})"
    if result.exploded:
        return "the start is on a hazard"
    if result.click:
        return f"the start is {near}; start further off, or lower --clearance"
    return f"every start is on or {near}, or has no data; see --clearance and --nodata"


@contextmanager
def _cluster(address: str | None) -> Iterator[Any]:
    if address is None:
        yield None
        return
    distributed = require("distributed", "dask", "--scheduler")
    for name in ("distributed", "distributed.client", "tornado", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)  # an error is one line, ours
    try:
        client = distributed.Client(address, set_as_default=False)
    except ValueError as error:
        raise OSError(f"cannot reach a scheduler at {address}: {error}") from None
    with client:
        yield client
