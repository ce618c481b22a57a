"""Finds the files and Zarr stores that back an array, and whether threads may share it."""

import io
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from .source import comes_from
from .stores import NpyFile


def backing_files(array: Any) -> tuple[Path, ...]:
    """The files that an array reads from, as far as it tells."""
    if comes_from(array, "xarray"):
        opened = getattr(array, "encoding", {}).get("source")
        inner = backing_files(array.data) if getattr(array, "chunks", None) else ()
        return (Path(opened).absolute(), *inner) if opened else inner
    if comes_from(array, "dask"):
        return tuple(file for original in _originals(array) for file in backing_files(original))
    if comes_from(array, "zarr"):
        root = getattr(array.store, "root", None) or getattr(array.store, "path", None)
        return (Path(root).absolute(),) if root else ()
    while isinstance(array, (np.ndarray, NpyFile)):
        if filename := getattr(array, "filename", None):
            return (Path(filename),)
        array = getattr(array, "base", None)
    return ()


def names_its_files(array: Any) -> bool:
    """Whether `backing_files` is surely the whole list."""
    if comes_from(array, "zarr"):
        return type(array.store).__name__ in ("LocalStore", "MemoryStore", "ZipStore")
    if not isinstance(array, (np.ndarray, NpyFile)):
        return False
    owner: Any = array
    while isinstance(owner, np.ndarray):
        owner = owner.base
    return owner is None or isinstance(owner, (bytes, bytearray)) or bool(backing_files(array))


def is_thread_safe(array: Any) -> bool:
    if comes_from(array, "dask"):  # xarray locks its own readers
        return all(comes_from(each, "xarray") or is_thread_safe(each) for each in _originals(array))
    return isinstance(array, (np.ndarray, NpyFile)) or comes_from(array, "zarr")


def _originals(array: Any) -> list[Any]:
    """The arrays that a Dask array was made from."""
    layers = [layer for name, layer in array.dask.layers.items() if "original-" in name]
    return [item for layer in layers for item in layer.values()]


def backing_stores(array: Any) -> list[Any]:
    """The Zarr arrays that it reads, directly or through Dask and xarray."""
    found = []
    for each in _originals(array) if comes_from(array, "dask") else [array]:
        if comes_from(each, "zarr") or comes_from(each, "xarray"):
            with suppress(pickle.PicklingError, TypeError, AttributeError):  # an open file, say
                found += zarr_arrays_in(each)
    return found


def zarr_arrays_in(payload: Any) -> list[Any]:
    """The Zarr arrays that pickling `payload` would send along, however they are wrapped."""
    found: dict[int, Any] = {}

    class Search(sys.modules.get("cloudpickle", pickle).Pickler):  # type: ignore[misc]
        def persistent_id(self, value: Any) -> int | None:
            if isinstance(value, sys.modules["zarr"].Array):
                found[id(value)] = value
            return 0 if id(value) in found or isinstance(value, np.ndarray) else None

    if "zarr" in sys.modules:
        Search(io.BytesIO()).dump(payload)
    return list(found.values())
