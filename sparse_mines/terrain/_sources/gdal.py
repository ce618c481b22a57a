"""Rasters that GDAL reads, through rasterio."""

import errno
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np

from ..._base.errors import BoardError, FormatError
from ..._base.files import os_error
from ..._base.geometry import Rect
from .._geography.axes import is_even, step_of
from .._geography.grid import Georeference
from .decoding import LIMITS, Decoder
from .gdal_settings import callers_options, gdal_session, open_dataset, rasterio_for
from .source import Source, check_band

# Without this, GDAL warps each request by itself, and a pixel depends on the window it is read in.
_WARP_BY_BLOCKS = {"GDAL_VRT_WARP_USE_DATASET_RASTERIO": "NO"}
_UNEVEN = "has uneven coordinates, so open it with xarray"
_ONLY_CONTROL_POINTS = "has only control points, so warp it to a map first"


def window_of(rect: Rect) -> tuple[tuple[int, int], tuple[int, int]]:
    return (rect.top, rect.bottom), (rect.left, rect.right)


def root_cause(error: BaseException) -> BaseException:
    """rasterio's own message only says to see the previous exception."""
    return root_cause(error.__cause__) if error.__cause__ else error


def refuse_unread_gaps(array: Any) -> None:
    """rioxarray passes off some of a file's missing pixels as data, so we look at the file."""
    encoding = array.encoding
    if "rasterio_dtype" not in encoding or "source" not in encoding:
        return
    with suppress(OSError), open_dataset(encoding["source"]) as dataset:
        chosen = np.ravel(array.coords.get("band", 0))[0]
        bands = [int(chosen)] if chosen in dataset.indexes else dataset.indexes
        kinds = [_kind_of_mask(dataset, band) for band in bands]
        if "band" in kinds and "dtype" not in encoding:
            raise BoardError(
                f"{dataset.name} has a mask band, which the array lacks; give its path as the "
                "source, or open it with masked=True"
            )
        gaps = _netcdf_attrs(dataset, 1, "missing_value", "_Unsigned")
        if gaps and Decoder(np.dtype(dataset.dtypes[0]), gaps, {}).all_fills - {dataset.nodata}:
            raise BoardError(
                f"{dataset.name} has a missing_value that rioxarray drops; give its path as the "
                "source, or open it with xarray's own netCDF engine"
            )


def _kind_of_mask(dataset: Any, band: int) -> Literal["all_valid", "nodata", "band"]:
    """What GDAL masks a band by. A mask band that serves this band alone has no flag at all."""
    flags = [flag.name for flag in dataset.mask_flag_enums[band - 1]]
    return "all_valid" if "all_valid" in flags else "nodata" if flags == ["nodata"] else "band"


def _has_transform(dataset: Any) -> bool:
    """Without one, rasterio gives the identity or, for some drivers, whatever was in memory.

    Only its warning tells, which a lasting filter makes an error for this module alone.
    """
    unmapped = rasterio_for(f"reading {dataset.name}").errors.NotGeoreferencedWarning
    warnings.filterwarnings("error", category=unmapped, module=re.escape(__name__) + "$")
    try:
        dataset.read_transform()
    except unmapped:
        return False
    return not (dataset.transform.is_identity or dataset.transform.is_degenerate)


def _files_of(dataset: Any, seen: set[Path]) -> set[Path]:
    """A dataset's files, through any depth of VRTs."""
    for file in map(Path.resolve, map(Path, dataset.files)):
        nested = file not in seen and file.suffix.lower() == ".vrt" and file.is_file()
        seen.add(file)
        if nested:
            with suppress(OSError), open_dataset(file) as inner:
                _files_of(inner, seen)
    return seen


def _grid_of(dataset: Any) -> Georeference:
    grid = Georeference(crs=dataset.crs or None, rpcs=dataset.rpcs)
    if not _has_transform(dataset):
        gcps = dataset.gcps if dataset.gcps[0] else None
        if gcps or dataset.rpcs:
            return replace(grid, gcps=gcps, doubt=_ONLY_CONTROL_POINTS)
        return replace(grid, doubt=_UNEVEN) if dataset.tags(ns="GEOLOCATION") else grid
    grid = replace(grid, transform=dataset.transform)
    return _with_netcdf_axes(grid, dataset) if dataset.driver == "netCDF" else grid


def _with_netcdf_axes(grid: Georeference, dataset: Any) -> Georeference:
    """GDAL takes axes that are nearly even as even, and most units as those of the CRS."""
    tags, units = dataset.tags(), []
    for name in {tag.partition("#")[0] for tag in tags if "#" in tag} - {"NC_GLOBAL"}:
        with suppress(OSError), open_dataset(f'NETCDF:"{dataset.files[0]}":{name}') as variable:
            is_axis = variable.height == 1 < variable.width and variable.width in dataset.shape
            if is_axis and f"NETCDF_DIM_{name}_DEF" not in tags:  # That marks a third dimension.
                axis = variable.read(1)[0]
                if not is_even(axis):
                    return replace(grid, transform=None, doubt=_UNEVEN)
                # Where the steps differ, GDAL has converted the units itself.
                if np.isclose(abs(step_of(axis)), dataset.res, 1e-3, 0).any():
                    units.append(tags.get(f"{name}#units", ""))
    in_degrees = "degrees_east" in units and "degrees_north" in units
    return replace(grid, units=tuple(units), in_degrees=in_degrees)


def _netcdf_attrs(dataset: Any, band: int, *names: str) -> dict[str, Any]:
    tags = dataset.tags(band) if dataset.driver == "netCDF" else {}
    return {name: tags[name] for name in names if name in tags}


def _decoder_of(dataset: Any, band: int) -> Decoder:
    """GDAL masks one nodata value itself, and leaves the rest to us."""
    attrs = _netcdf_attrs(dataset, band, *LIMITS, "missing_value", "_Unsigned")
    attrs |= {"scale_factor": dataset.scales[band - 1], "add_offset": dataset.offsets[band - 1]}
    dtype = np.dtype(dataset.dtypes[band - 1].replace("complex_int16", "complex64"))
    return Decoder(dtype, attrs, {"_FillValue": dataset.nodatavals[band - 1]})


def _layout(dataset: Any, is_placed: bool) -> str:
    """What every reader of a raster must agree on. It is text, so that NaN equals NaN."""
    found = dataset.shape, dataset.dtypes, dataset.nodatavals, dataset.scales, dataset.offsets
    return str((*found, dataset.transform[:6]) if is_placed else found)


class GdalSource(Source):
    """A dataset handle serves one thread at a time and does not pickle, so reads borrow one."""

    def __init__(self, name: str, band: int) -> None:
        is_file = os.path.exists(name)
        if not (is_file or name.startswith("/vsi") or ":" in name[2:]):  # GDAL's other names
            raise os_error(errno.ENOENT, Path(name))
        if is_file and not os.access(name, os.R_OK):
            raise os_error(errno.EACCES, Path(name))
        self.name = os.path.abspath(name) if is_file else name
        self._band, self._layout = band, ""
        self._idle: list[Any] = []
        with self.session(), self._borrowed() as dataset:
            if not dataset.count:
                raise FormatError(f"{name} has no bands; give one of {dataset.subdatasets}")
            check_band(band, dataset.count, name)
            self.options = callers_options(dataset.driver) | _WARP_BY_BLOCKS
            self.bounds = Rect(0, 0, dataset.height, dataset.width)
            self.blocks = dataset.block_shapes[band - 1]
            self.grid = _grid_of(dataset)
            self._is_placed = self.grid.transform is not None
            self._layout = _layout(dataset, self._is_placed)
            self.files = tuple(_files_of(dataset, set()))
            self.decoder = _decoder_of(dataset, band)
            self._masked = _kind_of_mask(dataset, band) != "all_valid"
            is_whole = "int" in dataset.dtypes[band - 1]
            self.may_lack_data = self._masked or not is_whole or self.decoder.finds_missing

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_idle": None}  # No session will close what a copy opens.

    @contextmanager
    def _borrowed(self) -> Iterator[Any]:
        rasterio = rasterio_for(f"reading {self.name}")
        try:
            dataset = (self._idle or []).pop()
        except IndexError:
            try:
                dataset = open_dataset(self.name)
            except rasterio.errors.RasterioError as error:
                if os.path.exists(self.name):
                    raise FormatError(f"GDAL cannot read {self.name}: {error}") from None
                raise
        try:
            if self._layout and self._layout != (now := _layout(dataset, self._is_placed)):
                raise BoardError(
                    f"{self.name} had the layout {self._layout} when it was opened, but here and "
                    f"now it has {now}; it must be one file, which does not change"
                )
            yield dataset
        finally:
            if self._idle is None:
                dataset.close()
            else:
                self._idle.append(dataset)

    def _read(self, rect: Rect) -> Any:
        with self._borrowed() as dataset:
            try:
                stored = dataset.read(self._band, window=window_of(rect))
                if self._masked:
                    valid = dataset.read_masks(self._band, window=window_of(rect))
                    return np.ma.array(stored, mask=valid == 0)
                return stored
            except OSError as error:
                cause = root_cause(error)
                if os.strerror(errno.ENOENT) in str(cause):  # a file behind a VRT
                    raise FileNotFoundError(str(cause)) from None
                raise self.unreadable(rect, cause) from error

    @contextmanager
    def session(self) -> Iterator[None]:
        try:
            with gdal_session(rasterio_for(f"reading {self.name}")):
                yield
        finally:
            while self._idle:
                self._idle.pop().close()
