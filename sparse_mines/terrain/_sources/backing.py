"""What lies behind an array: its files, and what reading it on another thread or machine takes."""

import pickle
import sys
from pathlib import Path
from typing import Any

import numpy as np

from .source import comes_from
from .stores import NpyFile

# An array that pickles to more bytes than this is sent to workers a tile at a time.
_SMALL_PICKLE = 2**16


def backing_files(array: Any) -> tuple[Path, ...]:
    """The file that an array says it reads from, if any."""
    if comes_from(array, "xarray"):
        name = getattr(array, "encoding", {}).get("source")
    elif comes_from(array, "zarr"):
        name = getattr(array.store, "root", None) or getattr(array.store, "path", None)
    else:
        while isinstance(array, np.ndarray) and not getattr(array, "filename", None):
            array = array.base
        name = array.filename if isinstance(array, (np.memmap, NpyFile)) else None
    return (Path(name).absolute(),) if name else ()


class Backing:
    """What an array reads from, however that is wrapped. Pickling it shows every part of it."""

    def __init__(self, array: Any) -> None:
        self.stores: list[Any] = []  # Zarr arrays
        self.can_be_sent = True
        is_dask = comes_from(array, "dask")
        is_plain = isinstance(array, (np.ndarray, NpyFile)) or comes_from(array, "zarr")
        self.is_thread_safe = is_dask or is_plain
        # Dask comes here with the tasks for one tile only, so any size will do.
        self._room = sys.maxsize if is_dask else _SMALL_PICKLE
        visit, pickling = self._visit, sys.modules["cloudpickle"] if is_dask else pickle

        class Search(pickling.Pickler):  # type: ignore[misc, name-defined]
            def persistent_id(self, part: Any) -> bool | None:
                return visit(part) or None

        try:
            Search(self).dump(array)
        except Exception:  # It is too large, or it holds something like an open file.
            self.can_be_sent, self.is_thread_safe = False, is_plain

    def write(self, data: Any) -> None:
        """Takes the pickle, only to weigh it."""
        self._spend(memoryview(data).nbytes)

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise OverflowError

    def _visit(self, part: Any) -> bool:
        """Notes one object, and tells whether there is no need to look inside it."""
        if not (hasattr(type(part), "__getitem__") and hasattr(part, "shape")):
            return False
        if isinstance(part, np.ndarray):
            self._spend(part.nbytes)
            return True
        if comes_from(part, "zarr") and hasattr(part, "store"):
            self.stores.append(part)
            # A copy of a zip file that is open for writing would open it again, and so empty it.
            kind = type(part.store).__name__
            if kind == "MemoryStore" or (kind == "ZipStore" and not part.store.read_only):
                self.can_be_sent = False
            return True
        if not (isinstance(part, NpyFile) or comes_from(part, "numpy", "dask", "xarray")):
            self.is_thread_safe = False  # xarray locks its own readers, but others may not.
        return False
