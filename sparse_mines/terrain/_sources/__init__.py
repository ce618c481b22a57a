"""Opens a raster as a `Source`: its values, which of them are missing, and where it lies.

A raster means what the conventions of its format say, as read on the caller's machine. Where
those leave a doubt, the error says how to settle it.
"""

import errno
import os
from pathlib import Path
from typing import Any

from ..._base.files import os_error
from .arrays import ArraySource
from .gdal import GdalSource
from .source import Source
from .stores import NpyFile, is_zarr, open_zarr


def open_source(source: Any, band: int) -> Source:
    if not isinstance(source, (str, os.PathLike)):
        return ArraySource(source, band)
    name = os.fsdecode(source)
    path = Path(name)
    if path.suffix.lower() == ".npy":
        return ArraySource(NpyFile(path), band, name)
    if is_zarr(path):
        return ArraySource(open_zarr(path), band, name)
    if path.suffix.lower() == ".zarr" and not path.exists():
        raise os_error(errno.ENOENT, path)
    return GdalSource(name, band)
