"""The mask as an xarray `DataArray`."""

import uuid
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from ..._base.extras import require
from ..._base.geometry import Mask, Rect
from .._flood.spread import FloodedMap
from .._frames import Terrain
from .._sources.source import Source
from . import layers


def lazy_mask(terrain: Terrain, opening: FloodedMap) -> Any:
    """A Dask array with a chunk for each tile; None without Dask."""
    if not find_spec("dask"):
        return None
    arrays = import_module("dask.array")
    empty = arrays.zeros(terrain.source.bounds[2:], np.bool_, chunks=opening.shape)
    chunks = _Chunks(terrain, opening)
    return empty.map_blocks(chunks, meta=np.zeros((0, 0), np.bool_), name=chunks.name)


class _Chunks:
    def __init__(self, terrain: Terrain, opening: FloodedMap) -> None:
        self._terrain, self._opening = terrain, opening
        self.name = f"reached-{uuid.uuid4().hex}"  # Dask takes arrays of one name to be equal.

    def __dask_tokenize__(self) -> str:
        return self.name  # Without this, Dask would hash the whole source.

    def __call__(self, empty: Mask, block_id: tuple[int, int] = (0, 0)) -> Mask:
        (down, across), (height, width) = block_id, self._opening.shape
        tile = Rect(down * height, across * width, *empty.shape)
        flooded = self._opening.tiles.get(tile)
        if flooded is None:
            return np.zeros(empty.shape, np.bool_)
        # As a worker's copy, which leaves no file open.
        return layers.reached(self._terrain.for_worker(tile), tile, flooded)


def with_coordinates(mask: Any, source: Source) -> Any:
    xarray, grid = require("xarray", "terrain", "to_xarray"), source.grid
    dims, coords = grid.labels or (("y", "x"), {})
    array = xarray.DataArray(mask, coords, dims, "reached").drop_encoding()
    transform, (rows, cols) = grid.transform, (np.arange(side) + 0.5 for side in mask.shape)
    if grid.labels is None and transform is not None and not (transform.b or transform.d):
        array = array.assign_coords(
            x=grid.to_map(0 * cols, cols)[0], y=grid.to_map(rows, 0 * rows)[1]
        )
    if grid.may_be_stale or not (grid.crs or grid.gcps or (transform and find_spec("rioxarray"))):
        return array
    require("rioxarray", "terrain", "to_xarray with a CRS")
    if grid.gcps is not None:
        return array.rio.write_gcps(*grid.gcps)
    if grid.crs is not None:
        array = array.rio.write_crs(grid.crs)
        if grid.labels is None and "x" in array.coords:
            array = array.rio.write_coordinate_system()
    if transform is None or grid.rows_run_along_x:
        return array
    return array.rio.write_transform(transform)
