"""Opens `.npy` files and Zarr stores as arrays."""

import platform
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from ..._base.errors import BoardError, FormatError
from ..._base.extras import require


class NpyFile:
    """Maps the file anew for each slice, so that pages already read do not pile up in memory."""

    def __init__(self, path: Path) -> None:
        self.filename = path.absolute()
        try:
            mapped = self._map()
        except (ValueError, EOFError) as error:
            raise FormatError(f"{path} is not a whole .npy file of numbers: {error}") from None
        self.shape, self.dtype = mapped.shape, mapped.dtype

    def _map(self) -> Any:
        return np.lib.format.open_memmap(self.filename, "r")

    def __getitem__(self, index: tuple[slice, slice]) -> Any:
        return self._map()[index]


def is_zarr(path: Path) -> bool:
    return any((path / name).is_file() for name in ("zarr.json", ".zarray", ".zgroup"))


def open_zarr(path: Path) -> Any:
    zarr = require("zarr", "terrain", "reading Zarr")
    try:
        store = zarr.open(str(path.absolute()), mode="r")
        if hasattr(store, "shape"):
            return store
        rasters = {name: array for name, array in store.arrays() if array.ndim >= 2}
    except (ValueError, KeyError, TypeError, NotImplementedError) as error:
        raise FormatError(f"{path} is not a readable Zarr store: {error}") from None
    if len(rasters) != 1:
        raise BoardError(
            f"{path} is a group with the rasters {sorted(rasters)}; give the path of one"
        )
    return rasters.popitem()[1]


def labelled_twin(array: Any) -> Any:
    """What describes a Zarr array: its twin in xarray, with coordinates, or else its attributes."""
    attrs = dict(array.attrs)
    # GDAL, and xarray in version 2 of the format, keep the nodata value as the array's fill value.
    has_nodata = "_CRS" in attrs or "_ARRAY_DIMENSIONS" in attrs
    nodata = {"_FillValue": array.metadata.fill_value} if has_nodata else {}
    if getattr(array.metadata, "dimension_names", None) or "_ARRAY_DIMENSIONS" in attrs:
        xarray = require("xarray", "terrain", "a Zarr array with named dimensions")
        store, (group, _, name) = array.store, array.path.rpartition("/")
        if not name and (root := getattr(store, "root", None)):  # It was opened by its own folder.
            store, name = str(Path(root).absolute().parent), Path(root).absolute().name
        raw = {"mask_and_scale": False, "decode_times": False, "consolidated": False}
        # It may be in no group, or in one that xarray cannot open.
        with suppress(OSError, KeyError, TypeError, ValueError, NotImplementedError):
            twins = xarray.open_zarr(store, group or None, chunks=None, decode_coords="all", **raw)
            return twins[name].assign_attrs(nodata | twins[name].attrs)
    return SimpleNamespace(attrs=nodata | attrs)


def check_visible(arrays: list[Any]) -> None:
    """Zarr reads a store that is not there as all fill, which would pass for empty ground."""
    for array in {id(array): array for array in arrays}.values():
        zarr = require("zarr", "terrain", "reading Zarr")
        mode = "r" if array.store.read_only else "r+"  # Not every store can change its mode.
        try:
            found = zarr.open_array(
                array.store, path=array.path, mode=mode, zarr_format=array.metadata.zarr_format
            )
        except (OSError, ValueError):
            found = None
        if found is None or (found.shape, found.dtype) != (array.shape, array.dtype):
            where = f"{array.store_path}, as seen from {Path.cwd()} on {platform.node()}"
            raise FileNotFoundError(f"there is no such Zarr array at {where}")
