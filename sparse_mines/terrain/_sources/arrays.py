"""Rasters that are sliced: NumPy, `.npy` files, Zarr, Dask, xarray and their like."""

import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import Any, Self

import numpy as np

from ..._base.checks import as_int, wrong_type
from ..._base.errors import BoardError
from ..._base.geometry import MAX_SIDE, Rect, slices
from ..._render.marking import MARK
from .._geography.axes import crs_in, grid_of
from .._geography.grid import Georeference
from .backing import Backing, backing_files
from .dask_parts import DaskParts, client_holding, computed
from .decoding import decoder_of
from .gdal import refuse_unread_gaps
from .gdal_settings import callers_options
from .source import Source, check_band, comes_from
from .stores import NpyFile, check_visible, labelled_twin

# All sources share one lock, since netCDF-C is not thread-safe even across different files.
_LOCK = threading.RLock()


class ArraySource(Source):
    def __init__(self, array: Any, band: int, name: str = "the array") -> None:
        if not (hasattr(array, "shape") and hasattr(array, "__getitem__")):
            raise wrong_type("source", "a path, or a 2-D array with shape and slicing", array)
        self.name, self.files = name, backing_files(array)
        # The pixels come from `array`, and the attributes and coordinates from `described`.
        described = labelled_twin(array) if comes_from(array, "zarr") else array
        bands = _count_bands(array)
        check_band(band, bands or 1, self.name)
        self._band: tuple[int, ...] = (band - 1,) if bands else ()  # what an index starts with
        if _is_labelled(described) and bands:
            described = described.isel(band=band - 1)
        if _is_labelled(array):
            refuse_unread_gaps(described)
            array, self._band = described.data if described.chunks else described.variable, ()
        self.bounds = _bounds(array.shape[len(self._band) :])
        self.blocks = _blocks(array)
        self.in_rows = isinstance(array, (np.ndarray, NpyFile))

        self._array: Any = DaskParts(array) if comes_from(array, "dask") else array
        self._backing = None if comes_from(array, "dask") else Backing(array)
        self._sent: dict[Rect, Any] = {}  # what a worker's copy has in place of the array

        is_plain = type(array) in (np.ndarray, np.memmap, NpyFile) or comes_from(array, "zarr")
        self.options = {} if is_plain else callers_options()  # Any other may read through GDAL.
        dtype = getattr(array, "dtype", None)
        if hasattr(array, "ncattrs") or (hasattr(array, "attrs") and dtype is None):
            dtype = self.stored(Rect(0, 0, 1, 1)).dtype  # netCDF4 names the type before decoding.
        dtype = dtype if isinstance(dtype, np.dtype) else np.dtype(object)
        self.decoder = decoder_of(described, dtype)
        self.may_lack_data = not is_plain or dtype.kind in "fc" or self.decoder.finds_missing
        if _is_labelled(described):
            self.grid = grid_of(described)
        elif comes_from(array, "zarr"):
            self.grid = Georeference(crs_in(array.attrs))
            if array.attrs.get("software") == MARK:
                self.grid = self.grid.completed(*map(array.attrs.get, ("crs", "transform")))

    def _read(self, rect: Rect) -> Any:
        index = (*self._band, *slices(rect))
        if self._backing:
            return _guarded(self._backing, lambda: np.asanyarray(self._array[index]))
        part = self._sent[rect] if self._sent else self._array[index]
        return _guarded(Backing(part), lambda: computed(part)) if comes_from(part, "dask") else part

    def for_worker(self, rects: list[Rect]) -> Self:
        excerpt = super().for_worker(rects)
        if not (self._backing and self._backing.can_be_sent):
            excerpt._array = excerpt._backing = None
            excerpt._sent = {rect: self._part_to_send(rect) for rect in rects}
        return excerpt

    def _part_to_send(self, rect: Rect) -> Any:
        """The Dask tasks that compute these pixels, if they can be sent; or else the pixels."""
        if isinstance(self._array, DaskParts):
            part = self._array[slices(rect)]
            if not client_holding(part) and Backing(part).can_be_sent:
                return part
        return self.stored(rect)


def _guarded(backing: Backing, read: Callable[[], Any]) -> Any:
    """The stores are checked after the read, so that one which vanishes meanwhile is noticed."""
    with nullcontext() if backing.is_thread_safe else _LOCK:
        pixels = read()
    check_visible(backing.stores)
    return pixels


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
        raise BoardError(f"source must be 2-D, not of shape {tuple(shape)}; pick one layer of it")
    height, width = (as_int(side, "each side of source.shape") for side in shape)
    if not (1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE):
        raise BoardError(f"the sides of source must be from 1 to {MAX_SIDE}, not {(height, width)}")
    return Rect(0, 0, height, width)


def _blocks(array: Any) -> tuple[int, int] | None:
    with suppress(NotImplementedError):  # Zarr's rectilinear chunks have no one shape.
        chunks = getattr(array, "chunksize", None) or getattr(array, "chunks", None)
        if isinstance(chunks, tuple) and len(chunks) >= 2 and all(type(n) is int for n in chunks):
            return chunks[-2], chunks[-1]
    return None
