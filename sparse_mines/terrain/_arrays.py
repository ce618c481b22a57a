"""Rasters that are sliced: NumPy, `.npy` files, Zarr, Dask, xarray and their like."""

from __future__ import annotations

import copy
import io
import pickle
import sys
from functools import cached_property
from typing import Any

import numpy as np

from .._base.checks import as_int, wrong_type
from .._base.errors import BoardError
from .._base.geometry import MAX_SIDE, Rect, slices
from ._metadata import comes_from, files_behind, fill_values, packing
from ._source import Block, Source, check_band, either
from ._stores import NpyFile

_SMALL_PICKLE = 2**16  # an array that pickles larger than this travels tile by tile


class ArraySource(Source):
    _band: tuple[int, ...]  # what precedes the row and column in an index

    def __init__(self, array: Any, band: int) -> None:
        if not (hasattr(array, "shape") and hasattr(array, "__getitem__")):
            raise wrong_type("source", "a path, or a 2-D array with shape and slicing", array)
        self.files = files_behind(array)
        self.may_hide_files = not (
            isinstance(array, (np.ndarray, NpyFile)) or comes_from(array, "zarr")
        )
        labelled = comes_from(array, "xarray") and hasattr(array, "variable")
        bands, self._band = _count_bands(array), ()
        check_band(band, bands or 1, self.name)
        if bands and labelled:
            array = array.isel(band=band - 1)
        elif bands:
            self._band = (band - 1,)
        self.bounds = _bounds(array.shape[len(self._band) :])
        self._fill_values = fill_values(array)
        self.scale, self.offset = packing(array)
        if labelled:
            self._georeference(array)
            array = array.data if array.chunks else array.variable
        self.blocks = _blocks(array)
        self.in_rows = isinstance(array, (np.ndarray, NpyFile))
        self._array, self._covers = array, self.bounds

    def _georeference(self, array: Any) -> None:
        rio = getattr(array, "rio", None)  # there once rioxarray has been imported
        if rio is not None and rio.crs is not None and array.dims == (rio.y_dim, rio.x_dim):
            self.transform, self.crs = rio.transform(recalc=True), rio.crs

    def _slice(self, rect: Rect) -> Any:
        return self._array[(*self._band, *slices(rect, self._covers))]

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
        excerpt._array, excerpt._band, excerpt._covers = self._slice(rect), (), rect
        if comes_from(excerpt._array, "dask") and not _on_a_cluster(excerpt._array):
            (excerpt._array,) = sys.modules["dask"].optimize(excerpt._array)  # drops other chunks
        else:
            excerpt._array = _computed(excerpt._array)
        return excerpt

    @cached_property
    def _travels_light(self) -> bool:
        if comes_from(self._array, "dask"):
            return False
        try:
            _SmallPickler(_SmallBuffer()).dump(self._array)
        except Exception:  # too heavy, or not to be pickled at all
            return False
        return True


class _SmallBuffer(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + memoryview(data).nbytes > _SMALL_PICKLE:
            raise OverflowError
        return super().write(data)


class _SmallPickler(pickle.Pickler):
    """Gives up on a large object without first copying it."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, np.ndarray) and value.nbytes > _SMALL_PICKLE:
            raise OverflowError
        return NotImplemented


def _on_a_cluster(array: Any) -> bool:
    distributed = sys.modules.get("distributed")
    return bool(distributed and distributed.futures_of(array))


def _computed(block: Any) -> Any:
    if comes_from(block, "dask"):  # the tiles are the parallelism, so no more threads are wanted
        return block.compute(scheduler=None if _on_a_cluster(block) else "synchronous")
    return np.asanyarray(block)


def _count_bands(array: Any) -> int:
    """The length of a third dimension that is named `band`, as rioxarray makes it; else 0."""
    if len(array.shape) != 3:
        return 0
    if comes_from(array, "xarray"):
        return int(array.sizes.get("band", 0))
    if comes_from(array, "zarr"):
        names = getattr(array.metadata, "dimension_names", None)
        if (names or array.attrs.get("_ARRAY_DIMENSIONS") or [None])[0] == "band":
            return int(array.shape[0])
    return 0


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
    if isinstance(chunks, tuple) and len(chunks) >= 2 and all(type(n) is int for n in chunks):
        return chunks[-2], chunks[-1]
    return None
