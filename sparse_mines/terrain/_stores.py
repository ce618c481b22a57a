"""Opens `.npy` files and Zarr stores as arrays."""

from pathlib import Path
from typing import Any

import numpy as np

from .._base.errors import BoardError, FormatError
from .._base.extras import require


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
