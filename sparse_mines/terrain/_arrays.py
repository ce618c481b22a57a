"""Rasters that are sliced: NumPy, `.npy` files, Zarr, Dask, xarray and their like."""

from __future__ import annotations

import base64
import copy
import io
import pickle
import struct
import sys
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from .._checks import as_int, wrong_type
from .._errors import BoardError, FormatError
from .._extras import require
from .._geometry import MAX_SIDE, Rect, slices
from ._source import Block, Source, check_band, either

_SMALL_PICKLE = 2**16  # an array that pickles larger than this travels tile by tile


class ArraySource(Source):
    def __init__(self, array: Any, band: int) -> None:
        if not (hasattr(array, "shape") and hasattr(array, "__getitem__")):
            raise wrong_type("source", "a path, or a 2-D array with shape and slicing", array)
        self.files = _files_behind(array)
        attrs = getattr(array, "attrs", None)
        attrs = attrs if isinstance(attrs, Mapping) else {}
        self._fill_values = _fill_values(array, attrs)
        self.scale, self.offset = attrs.get("scale_factor", 1), attrs.get("add_offset", 0)
        bands = 1
        if _comes_from(array, "xarray") and hasattr(array, "variable"):
            if "band" in array.dims and array.ndim == 3:
                check_band(band, bands := array.sizes["band"], self.name)
                array = array.isel(band=band - 1)
                if len(attrs.get("scales", ())) == bands:  # rioxarray's, where bands differ
                    self.scale = attrs["scales"][band - 1]
                if len(attrs.get("offsets", ())) == bands:
                    self.offset = attrs["offsets"][band - 1]
            self._georeference(array)
            array = array.data if array.chunks else array.variable
        self.bounds = _bounds(array.shape)
        check_band(band, bands, self.name)
        self.blocks = _blocks(array)
        self.in_rows = isinstance(array, (np.ndarray, NpyFile))
        self._array, self._covers = array, self.bounds

    def _georeference(self, array: Any) -> None:
        rio = getattr(array, "rio", None)  # there once rioxarray has been imported
        if rio is not None and rio.crs is not None and array.dims == (rio.y_dim, rio.x_dim):
            self.transform, self.crs = rio.transform(recalc=True), rio.crs

    def _slice(self, rect: Rect) -> Any:
        return self._array[slices(rect, self._covers)]

    def _read(self, rect: Rect) -> Block:
        block = _computed(self._slice(rect))
        missing = np.ma.getmaskarray(block) if np.ma.is_masked(block) else None
        values = np.asarray(block)
        for fill in self._fill_values:
            missing = either(missing, values == fill)
        return Block(values, missing)

    def for_worker(self, rect: Rect) -> Source:
        if self._travels_light:
            return self
        excerpt = copy.copy(self)
        excerpt._array, excerpt._covers = self._slice(rect), rect
        if _comes_from(excerpt._array, "dask") and not _on_a_cluster(excerpt._array):
            (excerpt._array,) = sys.modules["dask"].optimize(excerpt._array)  # drops other chunks
        else:
            excerpt._array = _computed(excerpt._array)
        return excerpt

    @cached_property
    def _travels_light(self) -> bool:
        if _comes_from(self._array, "dask"):
            return False
        try:
            _Scales(_Pan()).dump(self._array)
        except Exception:  # too heavy, or not to be pickled at all
            return False
        return True


class _Pan(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + memoryview(data).nbytes > _SMALL_PICKLE:
            raise OverflowError
        return super().write(data)


class _Scales(pickle.Pickler):
    """Gives up on a large object without first copying it."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, np.ndarray) and value.nbytes > _SMALL_PICKLE:
            raise OverflowError
        return NotImplemented


class NpyFile:
    """Maps the file anew for each slice, so that pages already read do not pile up in memory."""

    def __init__(self, path: Path) -> None:
        self.filename = path.absolute()
        try:
            self.shape = self._map().shape
        except (ValueError, EOFError) as error:
            raise FormatError(f"{path} is not a whole .npy file of numbers: {error}") from None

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
    except (ValueError, KeyError, TypeError) as error:
        raise FormatError(f"{path} is not a readable Zarr store: {error}") from None
    if hasattr(store, "shape"):
        return store
    rasters = {name: array for name, array in store.arrays() if array.ndim >= 2}
    if len(rasters) != 1:
        raise BoardError(
            f"{path} is a group with the rasters {sorted(rasters)}; give the path of one"
        )
    return rasters.popitem()[1]


def _comes_from(value: object, package: str) -> bool:
    return any(kind.__module__.partition(".")[0] == package for kind in type(value).__mro__)


def _on_a_cluster(array: Any) -> bool:
    distributed = sys.modules.get("distributed")
    return bool(distributed and distributed.futures_of(array))


def _computed(block: Any) -> Any:
    if _comes_from(block, "dask"):  # the tiles are the parallelism, so no more threads are wanted
        return block.compute(scheduler=None if _on_a_cluster(block) else "synchronous")
    return np.asanyarray(block)


def _bounds(shape: tuple[Any, ...]) -> Rect:
    if len(shape) != 2:
        raise BoardError(
            f"source must be 2-D, not of shape {tuple(shape)}; pick one 2-D layer of it"
        )
    height, width = (as_int(side, "each side of source.shape") for side in shape)
    if not (1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE):
        raise BoardError(f"the sides of source must be from 1 to {MAX_SIDE}, not {(height, width)}")
    return Rect(0, 0, height, width)


def _blocks(array: Any) -> tuple[int, int] | None:
    chunks = getattr(array, "chunksize", None) or getattr(array, "chunks", None)
    if isinstance(chunks, tuple) and len(chunks) == 2 and all(type(n) is int for n in chunks):
        return chunks
    return None


def _fill_values(array: Any, attrs: Mapping[str, Any]) -> list[Any]:
    values = [attrs.get(name) for name in ("_FillValue", "missing_value", "nodata")]
    if "_ARRAY_DIMENSIONS" in attrs:  # how xarray marks nodata in Zarr format 2
        values.append(getattr(array, "fill_value", None))
    if isinstance(values[0], str) and len(values[0]) == 12:  # and for floats in format 3
        (values[0],) = struct.unpack("<d", base64.b64decode(values[0]))
    found = [x for value in values if value is not None for x in np.ravel(value).tolist()]
    return [value for value in found if isinstance(value, (int, float)) and value == value]


def _files_behind(array: Any) -> tuple[Path, ...]:
    """The files that an array reads from, as far as it tells."""
    if _comes_from(array, "xarray"):
        opened = getattr(array, "encoding", {}).get("source")
        inner = _files_behind(array.data) if getattr(array, "chunks", None) else ()
        return (Path(opened).absolute(), *inner) if opened else inner
    if _comes_from(array, "dask"):
        layers = [layer for name, layer in array.dask.layers.items() if "original-" in name]
        return tuple(f for layer in layers for item in layer.values() for f in _files_behind(item))
    if _comes_from(array, "zarr"):
        root = getattr(array.store, "root", None) or getattr(array.store, "path", None)
        return (Path(root).absolute(),) if root else ()
    while isinstance(array, (np.ndarray, NpyFile)):
        if filename := getattr(array, "filename", None):
            return (Path(filename),)
        array = getattr(array, "base", None)
    return ()
