"""`reveal_terrain`: checks the arguments, opens the source and runs the flood."""

import errno
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, get_args

from .._base.checks import as_bool, as_int, as_int_in, wrong_type
from .._base.errors import BoardError
from .._base.files import PathLike, os_error
from ._arrays import ArraySource
from ._gdal import GdalSource
from ._hazard import Hazard, choose_hazard
from ._locate import locate
from ._pool import Pool
from ._result import TerrainResult
from ._source import Source
from ._spread import Spread, tile_shape
from ._stores import NpyFile, is_zarr, open_zarr
from ._targets import check_outputs
from ._tiles import Nodata, Terrain


def reveal_terrain(
    source: Any,
    click: Sequence[int] | None = None,
    *,
    xy: Sequence[float] | None = None,
    lonlat: Sequence[float] | None = None,
    hazard: Hazard | None = None,
    above: float | None = None,
    below: float | None = None,
    equal: float | Iterable[float] | None = None,
    nodata: Nodata = "outside",
    band: int = 1,
    workers: int | None = None,
    executor: Any = None,
    tile: int | None = None,
    progress: bool = False,
    outputs: Iterable[PathLike] = (),
) -> TerrainResult:
    """Click once on a raster whose hazard pixels are mines, reading only the tiles reached.

    `source` is a 2-D array of any kind, or the path of a `.npy` file, a Zarr store or a raster
    that GDAL reads. The start is one of `click` (row, col), `xy` (in the raster's CRS) and
    `lonlat`. A pixel is a hazard if the function `hazard` says so; or if it is `> above`,
    `< below` or in `equal`; or, with none of these, if it is not zero. `nodata` makes missing
    pixels "outside" the map, a "hazard" or "safe".

    Tiles of side `tile` run on `workers` threads, or on an `Executor` or a Dask `Client`. None
    of these changes the result.

    `outputs` are paths that you mean to write afterwards. One that would be refused is refused now,
    not after a flood that may take hours.

    >>> import numpy as np
    >>> slope = np.array([[3, 5, 9, 41, 8], [2, 4, 7, 38, 6]])
    >>> reveal_terrain(slope, (0, 0), above=30).view()
    array([[  0,   0,   2, 255, 255],
           [  0,   0,   2, 255, 255]], dtype=uint8)
    """
    if not isinstance(nodata, str):
        raise wrong_type("nodata", f"one of {get_args(Nodata)}", nodata)
    if nodata not in get_args(Nodata):
        raise BoardError(f"nodata must be one of {get_args(Nodata)}, not {nodata!r}")
    side = None if tile is None else as_int_in(tile, "tile", 1)
    raster = open_source(source, as_int(band, "band"))
    check_outputs(outputs, raster)
    # Unpacking rounds: 3 x 0.1 is not 0.3.
    slack = 0 if (raster.scale, raster.offset) == (1, 0) else abs(raster.scale) * 1e-6
    rule = choose_hazard(hazard, above, below, equal, slack)
    terrain = Terrain(raster, rule, nodata, locate(raster, click, xy, lonlat))
    with Pool(terrain, workers, executor, as_bool(progress, "progress")) as pool:
        opening = Spread(terrain, (side, side) if side else tile_shape(raster), pool).run()
    return TerrainResult(terrain, opening, workers, progress)


def open_source(source: Any, band: int) -> Source:
    if not isinstance(source, (str, os.PathLike)):
        return ArraySource(source, band)
    name = os.fsdecode(source)
    path = Path(name)
    if path.suffix.lower() == ".npy":
        return ArraySource(NpyFile(path), band)
    if is_zarr(path):
        return ArraySource(open_zarr(path), band)
    if path.suffix.lower() == ".zarr" and not path.exists():
        raise os_error(errno.ENOENT, path)
    return GdalSource(name, band)
