"""`reveal_terrain`: checks the arguments, opens the source and runs the flood."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from .._base.checks import as_bool, as_int, as_int_in
from .._base.errors import BoardError
from .._base.files import PathLike
from .._sets.given import Cells
from ._flood.spread import Spread, tile_shape
from ._frames import Terrain
from ._geography.places import check_wraps
from ._hazards import Hazard, Nodata, choose_hazard, choose_nodata
from ._output.result import TerrainResult
from ._output.targets import check_outputs
from ._pool import Pool
from ._sources import open_source
from ._starts import choose_starts

MAX_CLEARANCE = 1024  # a tile's frame is then 8192 pixels a side


def reveal_terrain(
    source: Any,
    click: Sequence[int] | None = None,
    *,
    xy: Any = None,
    lonlat: Any = None,
    starts: Cells | Literal["edge"] | None = None,
    hazard: Hazard | None = None,
    above: float | None = None,
    below: float | None = None,
    equal: float | Iterable[float] | None = None,
    nodata: Nodata | None = None,
    clearance: int = 1,
    connectivity: Literal[4, 8] = 8,
    wrap: bool = False,
    band: int = 1,
    crs: Any = None,
    transform: Any = None,
    workers: int | None = None,
    executor: Any = None,
    tile: int | None = None,
    progress: bool = False,
    outputs: Iterable[PathLike] = (),
    overwrite: bool = False,
) -> TerrainResult:
    """Find what can be reached on a raster while keeping clear of its hazards.

    It reads only the tiles that the flood comes to, each at most twice. Give exactly one of
    `click`, `xy`, `lonlat` and `starts`. The result never depends on `workers`, `executor` or
    `tile`.

    Args:
        source: Anything 2-D with `shape` and slicing, such as an array of NumPy, Zarr, Dask or
            xarray; or the path of a `.npy` file, a Zarr store or a raster that GDAL reads.
        click: The `(row, col)` to start at. If it is not passable, only it is revealed.
        xy: Map coordinates in the raster's CRS: one pair as `click`, or `(n, 2)` as `starts`.
        lonlat: The same in degrees east and north: of WGS 84, or off Earth of the raster's globe.
        starts: Many cells, or `"edge"` for the borders, of which a map that wraps has two. Those
            that are not passable are skipped.
        hazard: A function from a read-only block of values to a bool array. It must judge each
            pixel by its own value. Without it, `above`, `below` or `equal`, all but 0 is a hazard.
        above: Larger values are hazards.
        below: Smaller values are hazards.
        equal: This value, or each of several, is a hazard.
        nodata: What missing, masked and NaN pixels are: `"outside"` the map, so never revealed
            and no hazard; a `"hazard"`; or `"safe"`. They are outside by default, but you must
            choose if the source's nodata value is also the very value that is a hazard, or safe.
        clearance: A pixel is passable if no hazard is within so many rows and columns, from 0 to
            1024. 1 is Minesweeper, and 0 a plain flood fill.
        connectivity: 8, or 4 to stop at a diagonal dike.
        wrap: Whether the first and last columns are neighbours, as on a map of the world.
        band: Counted from 1, for GDAL rasters and for arrays with a `band` dimension.
        crs: For a source that has none: anything that rasterio takes, such as `"EPSG:4326"`.
        transform: For a source that has none: an `Affine`, or its six numbers.
        workers: How many threads; by default, the usable cores.
        executor: An `Executor` or a Dask `Client`, in place of threads.
        tile: The side of a tile; by default a few million pixels, in whole blocks of the source.
        progress: Whether to draw a bar.
        outputs: Paths that you mean to write afterwards. One that `write` would refuse is refused
            now, not after a flood that may take hours.
        overwrite: What you will pass to `write` for those.

    Raises:
        OutOfBoundsError: A start is off the map.
        FormatError: A file or a tile cannot be decoded.
        OSError: A read failed, a worker cannot see the source, or the cluster was lost.
        BoardError: Any other bad value; a click on an `"outside"` pixel; values or places that are
            in doubt; or an exception in `hazard`.

    >>> import numpy as np
    >>> slope = np.array([[3, 5, 9, 41, 8], [2, 4, 7, 38, 6]])
    >>> reveal_terrain(slope, (0, 0), above=30).view()
    array([[  0,   0,   2, 255, 255],
           [  0,   0,   2, 255, 255]], dtype=uint8)
    """
    if as_int(connectivity, "connectivity") not in (4, 8):
        raise BoardError(f"connectivity must be 4 or 8, not {connectivity}")
    clearance, wrap = as_int_in(clearance, "clearance", 0, MAX_CLEARANCE), as_bool(wrap, "wrap")
    side = None if tile is None else as_int_in(tile, "tile", 1)

    raster = open_source(source, as_int(band, "band"))
    raster.grid = raster.grid.completed(crs, transform)
    check_outputs(outputs, raster, as_bool(overwrite, "overwrite"))
    rule = choose_hazard(hazard, above, below, equal, raster.decoder.packing)
    nodata = choose_nodata(nodata, rule, raster)
    if wrap:
        check_wraps(raster.grid, raster.bounds)
    begin = choose_starts(raster, wrap, click=click, xy=xy, lonlat=lonlat, starts=starts)

    terrain = Terrain(raster, rule, nodata, clearance, connectivity == 8, wrap, begin.click)
    with Pool(terrain, workers, executor, as_bool(progress, "progress")) as pool:
        opening = Spread(terrain, begin, tile_shape(terrain, side, pool.workers), pool).run()
    return TerrainResult(terrain, opening, workers, progress)
