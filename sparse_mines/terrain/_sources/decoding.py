"""Has xarray decode arrays whose attributes say that they are packed, or have a fill value."""

from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import BoardError, warn
from ..._base.extras import require
from .source import Block, Packing

_PACKING = ("scale_factor", "add_offset")
_FILLS = ("_FillValue", "missing_value", "nodata")


class Decoder:
    def __init__(self, array: Any, sample: Callable[[], NDArray[Any]]) -> None:
        """`array` has one band. `sample` reads a little of it."""
        attrs, encoding = _of_its_band(array, "attrs"), _of_its_band(array, "encoding")
        if getattr(array, "dtype", None) == np.bool_:  # such as `array > 5`, which keeps attributes
            attrs = encoding = {}
        self._sign = {"_Unsigned": attrs["_Unsigned"]} if "_Unsigned" in attrs else {}
        self._packed = {name: attrs[name] for name in _PACKING if name in attrs}
        if _packing(self._packed) == (1, 0) or _is_unpacked(array, encoding, sample):
            self._packed = {}
        self._fills = _fills(attrs, getattr(array, "dtype", None))
        self.packing = _packing(self._packed or encoding)
        self.fill_values = (*self._fills, *_fills(encoding, None))
        if self._sign or self._packed or self._fills:
            require("xarray", "terrain", "an array with a scale, an offset or a fill value")

    def __call__(self, stored: NDArray[Any]) -> Block:
        """The mask is made apart, since masking would turn integers into floats."""
        missing = None
        for fill in self._fills:
            found = np.isnan(_decoded(stored, self._sign | {"_FillValue": fill}))
            missing = found if missing is None else missing | found
        return Block(_decoded(stored, self._sign | self._packed), missing)


def _decoded(stored: NDArray[Any], attrs: dict[str, Any]) -> NDArray[Any]:
    if not attrs:
        return stored
    import xarray

    values: NDArray[Any] = xarray.decode_cf(xarray.Dataset({"v": (("y", "x"), stored, attrs)}))[
        "v"
    ].values
    return values


def _of_its_band(array: Any, kind: str) -> dict[str, Any]:
    found = getattr(array, kind, None)
    found = dict(found) if isinstance(found, Mapping) else {}
    # Where bands differ in their packing, rioxarray lists them all.
    for many, one in zip(("scales", "offsets"), _PACKING, strict=True):
        if many in found and hasattr(array, "coords"):
            if "band" not in array.coords:
                raise BoardError(f"the array has several {many}, but no `band` that says which")
            found[one] = found[many][int(array["band"]) - 1]
    return found


def _packing(attrs: dict[str, Any]) -> Packing:
    scale, offset = attrs.get("scale_factor", 1), attrs.get("add_offset", 0)
    return Packing(float(np.ravel(scale)[0]), float(np.ravel(offset)[0]))


def _fills(attrs: dict[str, Any], dtype: Any) -> list[Any]:
    given = [fill for name in _FILLS for fill in np.ravel(attrs.get(name, [])).tolist()]
    if dtype is not None and np.dtype(dtype).kind == "f":
        for fill in given:
            if isinstance(fill, str) and fill.lower() != "nan":
                raise BoardError(
                    f"the fill value {fill!r} is no number; open the store with xarray"
                )
        # As the array holds them: -3.4e38 is another number in 32 bits.
        given = [np.dtype(dtype).type(fill).item() for fill in given if isinstance(fill, Real)]
    return [fill for fill in dict.fromkeys(given) if isinstance(fill, Real) and fill == fill]


def _is_unpacked(array: Any, encoding: dict[str, Any], sample: Callable[[], NDArray[Any]]) -> bool:
    """Floats that xarray has computed keep their attributes, even if those are now false."""
    if not hasattr(array, "encoding") or array.dtype.kind != "f":
        return False
    from_file = bool(encoding) and _packing(encoding) == (1, 0)
    if (
        from_file
        and np.dtype(encoding.get("rasterio_dtype") or encoding.get("dtype", "f")).kind == "f"
    ):
        return False
    is_whole = not (np.nan_to_num(sample(), posinf=0, neginf=0) % 1).any()
    if from_file and is_whole:  # integers that were only masked
        return False
    doubt = (
        "the array has a scale_factor or add_offset, but holds floats that were computed, as by "
        "`where` or `astype`. If they are still packed, call xarray.decode_cf first, or open the "
        "file with mask_and_scale=True; if not, drop those attributes"
    )
    if is_whole:
        raise BoardError(doubt)
    warn(f"{doubt}. They have fractions, so they are taken as unpacked")
    return True
