"""Rasters that are sliced: NumPy, `.npy` files, Zarr, Dask, xarray and their like."""

from __future__ import annotations

import copy
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ..._base.checks import as_int, wrong_type
from ..._base.errors import BoardError
from ..._base.files import MARK
from ..._base.geometry import MAX_SIDE, Rect, slices
from . import backing, slicing
from .axes import grid_of
from .decoding import Decoder
from .source import Block, Source, check_band, comes_from, either
from .stores import NpyFile, check_visible, labelled_twin

# All sources share one lock, since netCDF-C is not thread-safe even across different files.
_LOCK = threading.RLock()
_SAMPLE = 512  # pixels a side


class ArraySource(Source):
    def __init__(self, array: Any, band: int) -> None:
        if not (hasattr(array, "shape") and hasattr(array, "__getitem__")):
            raise wrong_type("source", "a path, or a 2-D array with shape and slicing", array)
        self.files = backing.backing_files(array)
        self.may_hide_files = not backing.names_its_files(array)
        described = labelled_twin(array) if comes_from(array, "zarr") else array
        bands = _count_bands(array)
        check_band(band, bands or 1, self.name)
        self._band: tuple[int, ...] = (band - 1,) if bands else ()  # what an index starts with
        if _is_labelled(described) and bands:
            described = described.isel(band=band - 1)
        if _is_labelled(array):
            array, self._band = described.data if described.chunks else described.variable, ()
        self.bounds = _bounds(array.shape[len(self._band) :])
        self.blocks = _blocks(array)
        self.in_rows = isinstance(array, (np.ndarray, NpyFile))
        self._array, self._thread_safe = array, backing.is_thread_safe(array)
        self._sent_slices: dict[Rect, Any] = {}
        self._stores: list[Any] = []  # Zarr arrays that a worker must prove that it sees

        middle = self.bounds.around(
            self.bounds.height // 2, self.bounds.width // 2, _SAMPLE, _SAMPLE
        )
        self._decode = Decoder(described, lambda: self._stored(middle))
        self.packing, self.fill_values = self._decode.packing, self._decode.fill_values
        is_plain = type(array) in (np.ndarray, np.memmap, NpyFile) or comes_from(array, "zarr")
        self.may_lack_data = not is_plain or array.dtype.kind not in "biu" or bool(self.fill_values)
        if _is_labelled(described):
            self.grid = grid_of(described)
        elif comes_from(array, "zarr") and array.attrs.get("software") == MARK:
            self.grid = self.grid.completed(*map(array.attrs.get, ("crs", "transform")))

    def _slice(self, rect: Rect) -> Any:
        if self._sent_slices:
            return self._sent_slices[rect]
        part = self._array[(*self._band, *slices(rect))]
        return slicing.with_own_graph(part) if comes_from(part, "dask") else part

    def _stored(self, rect: Rect) -> Any:
        with nullcontext() if self._thread_safe else _LOCK:
            return slicing.computed(self._slice(rect))

    def _read(self, rect: Rect) -> Block:
        check_visible(self._stores)
        block = self._stored(rect)
        values, missing = self._decode(np.asarray(block))
        masked = np.ma.getmaskarray(block) if np.ma.is_masked(block) else None
        return Block(values, either(missing, masked))

    @contextmanager
    def session(self) -> Iterator[None]:
        check_visible(backing.backing_stores(self._array))
        yield

    def for_worker(self, rects: list[Rect]) -> Source:
        small, excerpt = self._pickles_small, copy.copy(self)
        excerpt.grid = replace(self.grid, labels=None, axes=None)
        if not small:
            excerpt._array, excerpt._sent_slices = (
                None,
                {rect: self._slice_to_send(rect) for rect in rects},
            )
        excerpt._stores = backing.zarr_arrays_in((excerpt._array, excerpt._sent_slices))
        return excerpt

    def _slice_to_send(self, rect: Rect) -> Any:
        """The Dask graph that computes these pixels, if that can be sent; or else the pixels."""
        if comes_from(self._array, "dask") and not slicing.client_holding(
            part := self._slice(rect)
        ):
            return part
        return self._stored(rect)

    @cached_property
    def _pickles_small(self) -> bool:
        return slicing.pickles_small(self._array)


def _is_labelled(array: Any) -> bool:
    return comes_from(array, "xarray") and hasattr(array, "variable")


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
