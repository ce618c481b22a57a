"""What an array says about itself: its nodata, its packing and the files behind it."""

import base64
import struct
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from ._stores import NpyFile


def comes_from(value: object, package: str) -> bool:
    return any(kind.__module__.partition(".")[0] == package for kind in type(value).__mro__)


def _attributes(array: Any) -> Mapping[str, Any]:
    """xarray hands attributes on to results such as `array > 5`, of which they are not true."""
    attrs = getattr(array, "attrs", None)
    return attrs if isinstance(attrs, Mapping) and array.dtype != np.bool_ else {}


def fill_values(array: Any) -> list[Any]:
    attrs = _attributes(array)
    values = [attrs.get(name) for name in ("_FillValue", "missing_value", "nodata")]
    if "_ARRAY_DIMENSIONS" in attrs:  # how xarray marks nodata in Zarr format 2
        values.append(getattr(array, "fill_value", None))
    if isinstance(values[0], str):  # and for floats in format 3
        with suppress(ValueError, struct.error):
            (values[0],) = struct.unpack("<d", base64.b64decode(values[0]))
    found = [x for value in values if value is not None for x in np.ravel(value).tolist()]
    return [value for value in found if isinstance(value, (int, float)) and value == value]


def packing(array: Any) -> tuple[float, float]:
    """The scale and offset of a 2-D array."""
    attrs = _attributes(array)
    if not attrs or (array.dtype.kind == "f" and getattr(array, "encoding", None) == {}):
        return 1, 0  # floats that xarray has computed are unpacked already
    packed = [attrs.get("scale_factor", 1), attrs.get("add_offset", 0)]
    band = getattr(array, "coords", {}).get("band")
    for number, name in enumerate(("scales", "offsets")):  # rioxarray's, where bands differ
        if name in attrs and band is not None:
            packed[number] = attrs[name][int(band) - 1]
    return packed[0], packed[1]


def files_behind(array: Any) -> tuple[Path, ...]:
    """The files that an array reads from, as far as it tells."""
    if comes_from(array, "xarray"):
        opened = getattr(array, "encoding", {}).get("source")
        inner = files_behind(array.data) if getattr(array, "chunks", None) else ()
        return (Path(opened).absolute(), *inner) if opened else inner
    if comes_from(array, "dask"):
        layers = [layer for name, layer in array.dask.layers.items() if "original-" in name]
        return tuple(f for layer in layers for item in layer.values() for f in files_behind(item))
    if comes_from(array, "zarr"):
        root = getattr(array.store, "root", None) or getattr(array.store, "path", None)
        return (Path(root).absolute(),) if root else ()
    while isinstance(array, (np.ndarray, NpyFile)):
        if filename := getattr(array, "filename", None):
            return (Path(filename),)
        array = getattr(array, "base", None)
    return ()
