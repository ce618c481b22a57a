"""Rasters that GDAL reads, through rasterio."""

from __future__ import annotations

import copy
import errno
import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..._base.errors import FormatError
from ..._base.extras import require
from ..._base.files import os_error
from ..._base.geometry import Rect
from .grid import ONLY_CONTROL_POINTS, Grid
from .source import Block, Packing, Source, check_band

CACHE_BYTES = 2**27  # GDAL's own default is 5% of the machine's memory
# Formats whose pixels lie in the files that GDAL lists for them, and in no others.
_SELF_CONTAINED = {
    "GTiff",
    "PNG",
    "JPEG",
    "JP2OpenJPEG",
    "AAIGrid",
    "EHdr",
    "ENVI",
    "GPKG",
    "netCDF",
}
# Or GDAL warps each request by itself, and a pixel depends on the window that it was read in.
_WARP_BY_BLOCKS = {"GDAL_VRT_WARP_USE_DATASET_RASTERIO": "NO"}


def rasterio_for(purpose: str) -> Any:
    return require("rasterio", "terrain", purpose)


class _CacheCap:
    """GDAL has one cache for the process. It is capped while any session lasts, then put back."""

    _lock, _sessions, _before = threading.Lock(), 0, 0

    @contextmanager
    def held(self, env: Any) -> Iterator[None]:
        with self._lock:
            if not self._sessions:
                self._before = env.get_gdal_config("GDAL_CACHEMAX")
                env.set_gdal_config("GDAL_CACHEMAX", min(self._before, CACHE_BYTES))
            self._sessions += 1
        try:
            yield
        finally:
            with self._lock:
                self._sessions -= 1
                if not self._sessions:
                    env.set_gdal_config("GDAL_CACHEMAX", self._before)


_CACHE_CAP = _CacheCap()


@contextmanager
def gdal_session(rasterio: Any) -> Iterator[None]:
    """Bounds GDAL's cache unless the caller has, and lets a raster do without map coordinates."""
    env = rasterio.env
    chosen = "GDAL_CACHEMAX" in os.environ or (env.hasenv() and "GDAL_CACHEMAX" in env.getenv())
    with (
        rasterio.Env(),
        nullcontext() if chosen else _CACHE_CAP.held(env),
        warnings.catch_warnings(action="ignore", category=rasterio.errors.NotGeoreferencedWarning),
    ):
        yield


def window_of(rect: Rect) -> tuple[tuple[int, int], tuple[int, int]]:
    return (rect.top, rect.bottom), (rect.left, rect.right)


def root_cause(error: BaseException) -> BaseException:
    """rasterio's own message only says to see the previous exception."""
    return root_cause(error.__cause__) if error.__cause__ else error


def _files_of(dataset: Any, seen: set[Path]) -> set[Path]:
    """A dataset's files, through any depth of VRTs."""
    for file in map(Path.resolve, map(Path, dataset.files)):
        nested = file not in seen and file.suffix.lower() == ".vrt" and file.is_file()
        seen.add(file)
        if nested:
            with suppress(OSError), rasterio_for("a VRT").open(file) as inner:
                _files_of(inner, seen)
    return seen


def _grid_of(dataset: Any) -> Grid:
    grid = Grid(crs=dataset.crs or None, rpcs=dataset.rpcs)
    if dataset.transform.is_identity:  # which is how rasterio says that there is none
        gcps = dataset.gcps if dataset.gcps[0] else None
        if gcps or dataset.rpcs:
            return replace(grid, gcps=gcps, doubt=ONLY_CONTROL_POINTS)
        if dataset.tags(ns="GEOLOCATION"):
            return replace(grid, doubt="has uneven coordinates, so open it with xarray")
        return grid
    # netCDF names the units of its axes. Those of arrays beside the axes come with GEOLOCATION.
    units = {value for name, value in dataset.tags().items() if name.endswith("#units")}
    in_degrees = {"degrees_east", "degrees_north"} <= units and not dataset.tags(ns="GEOLOCATION")
    return replace(grid, transform=dataset.transform, in_degrees=in_degrees)


class GdalSource(Source):
    """A dataset handle serves one thread at a time and does not pickle, so reads borrow one."""

    def __init__(self, name: str, band: int) -> None:
        is_file = os.path.exists(name)
        if not (is_file or name.startswith("/vsi") or ":" in name[2:]):  # GDAL's other names
            raise os_error(errno.ENOENT, Path(name))
        if is_file and not os.access(name, os.R_OK):
            raise os_error(errno.EACCES, Path(name))
        self.name = os.path.abspath(name) if is_file else name
        self._band = band
        self._idle: list[Any] = []
        with self.session(), self._borrowed() as dataset:
            if not dataset.count:
                raise FormatError(f"{name} has no bands; give one of {dataset.subdatasets}")
            check_band(band, dataset.count, name)
            self.bounds = Rect(0, 0, dataset.height, dataset.width)
            self.blocks = dataset.block_shapes[band - 1]
            self.packing = Packing(dataset.scales[band - 1], dataset.offsets[band - 1])
            self.fill_values = tuple({dataset.nodatavals[band - 1]} - {None})
            self.grid = _grid_of(dataset)
            self.files = tuple(_files_of(dataset, set()))
            self.may_hide_files = not (is_file and dataset.driver in _SELF_CONTAINED)
            flags = [flag.name for flag in dataset.mask_flag_enums[band - 1]]
            self._masked = flags != ["all_valid"]
            self.may_lack_data = self._masked or "int" not in dataset.dtypes[band - 1]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_idle": None}  # no session will close what a copy opens

    def for_worker(self, rects: list[Rect]) -> Source:
        excerpt = copy.copy(self)
        excerpt.grid = Grid()
        return excerpt

    @contextmanager
    def _borrowed(self) -> Iterator[Any]:
        rasterio = rasterio_for(f"reading {self.name}")
        try:
            dataset = (self._idle or []).pop()
        except IndexError:
            try:
                dataset = rasterio.open(self.name)
            except rasterio.errors.RasterioError as error:
                if os.path.exists(self.name):
                    raise FormatError(f"GDAL cannot read {self.name}: {error}") from None
                raise
        try:
            yield dataset
        finally:
            if self._idle is None:
                dataset.close()
            else:
                self._idle.append(dataset)

    def _read(self, rect: Rect) -> Block:
        window, missing = window_of(rect), None
        with (
            rasterio_for(f"reading {self.name}").Env(**_WARP_BY_BLOCKS),
            self._borrowed() as dataset,
        ):
            try:
                values = dataset.read(self._band, window=window)
                if self._masked:
                    missing = dataset.read_masks(self._band, window=window) == 0
            except OSError as error:
                cause = root_cause(error)
                if os.strerror(errno.ENOENT) in str(cause):  # a file behind a VRT
                    raise FileNotFoundError(str(cause)) from None
                raise self.unreadable(rect, cause) from error
        if self.packing != (1, 0):
            values = values.astype(np.result_type(values, np.float64))
            values = values * self.packing.scale + self.packing.offset
        return Block(values, missing)

    @contextmanager
    def session(self) -> Iterator[None]:
        try:
            with gdal_session(rasterio_for(f"reading {self.name}")):
                yield
        finally:
            while self._idle:
                self._idle.pop().close()
