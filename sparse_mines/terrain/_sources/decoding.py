"""What a raster's stored numbers mean, by the CF conventions. Every kind of source decodes here.

We use xarray's two words. `attrs` say what is still to be done to the numbers that a source gives,
and `encoding` says what its reader has done already.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import BoardError
from ..._base.extras import require
from ..._base.geometry import Mask

PACKING = ("scale_factor", "add_offset")
FILLS = ("_FillValue", "missing_value", "nodata")
LIMITS = ("valid_range", "valid_min", "valid_max")

_COMPUTED = (
    "the array has attributes for packed integers, but holds floats that were computed, as by "
    "`where` or `astype`. If they are still packed, call xarray.decode_cf first, or open the file "
    "with mask_and_scale=True; if not, drop its scale_factor, add_offset and _Unsigned"
)
_RANGE_IN_DOUBT = (
    "the array has values outside its valid range, {:g} to {:g}, which xarray may have kept "
    "through a change of units. If the range still holds, mask them with `where`; if not, drop "
    "the attribute"
)


class Packing(NamedTuple):
    """A value is `scale` times the stored number, plus `offset`."""

    scale: float = 1
    offset: float = 0

    def unpack(self, stored: Any) -> Any:
        return stored if self == (1, 0) else stored * self.scale + self.offset

    def slack(self, value: float) -> float:
        """How far unpacking may have moved what was meant to be `value`: 3 x 0.1 is not 0.3."""
        if self == (1, 0) or np.isinf(value):
            return 0
        step = abs(self.scale)
        if any(float(np.float32(number)) != number for number in self):
            return step * 1e-6
        # The scale and the offset may have been kept in 32 bits, which round more coarsely.
        return max(step * 1e-6, min((abs(value) + abs(self.offset)) * 2**-22, step / 4))

    def above(self, values: NDArray[Any], limit: float) -> Mask:
        return values > limit + self.slack(limit)

    def below(self, values: NDArray[Any], limit: float) -> Mask:
        return values < limit - self.slack(limit)

    def equal(self, values: NDArray[Any], value: float) -> Mask:
        slack = self.slack(value)
        found: Mask = abs(values - value) <= slack if slack else values == value
        return found


class Decoder:
    """Turns the numbers that a source gives into values, and finds those that are missing."""

    def __init__(
        self,
        dtype: np.dtype[Any],
        attrs: Mapping[str, Any],
        encoding: Mapping[str, Any],
        may_be_computed: bool = False,
    ) -> None:
        """If the numbers `may_be_computed`, their valid range may be that of earlier ones."""
        self._may_be_computed = may_be_computed
        if dtype.kind not in "iufc":  # Such as `array > 5`, which keeps attributes it has outgrown.
            attrs = encoding = {}
        if dtype.kind in "iu" and _packing(encoding) != (1, 0):
            raise BoardError(
                "the array was unpacked into integers, which may have overflowed; open it with "
                "mask_and_scale=False, or for netCDF4 call set_auto_scale(False)"
            )
        self._dtype = _signed(dtype, attrs)  # of what the source gives
        in_file, noted = np.dtype(encoding.get("dtype", dtype)), {**encoding, **attrs}
        self._meant = _signed(in_file, noted)  # of what the file holds
        # GDAL has changed the sign of the values already, but not that of the attributes.
        is_unsigned = self._meant.kind == "u" and _word(noted.get("_Unsigned")) == "true"
        self._changes_sign = is_unsigned or self._meant != in_file
        self._to_unpack = _for_xarray(attrs, self._dtype)
        self.packing = _packing(self._to_unpack or encoding)
        # Integers that their reader turned into floats only to mask them are still whole.
        self._must_be_whole = bool(self._to_unpack) and dtype.kind != in_file.kind

        # xarray does not know the attribute `nodata`, so it unpacks that number like any other.
        unpacked = self._stored(attrs, "nodata") if _packing(encoding) != (1, 0) else []
        self._unpacked_fills = [self.packing.unpack(fill) for fill in unpacked]
        self._fills = [fill for fill in self._stored(attrs, *FILLS) if fill not in unpacked]
        self.all_fills = {*self._stored(attrs, *FILLS), *self._stored(encoding, *FILLS)}
        self._limits = self._valid_range(attrs)
        self.finds_missing = bool(self.all_fills or self._limits)

    def __call__(self, stored: NDArray[Any]) -> tuple[NDArray[Any], list[Mask]]:
        """The values, and masks of the missing ones. xarray's masking would make all floats."""
        if stored.dtype.kind in "iu" and self._dtype.kind in "iu":
            stored = stored.astype(self._dtype, copy=False)
        if self._must_be_whole and (np.nan_to_num(stored) % 1).any():
            raise BoardError(_COMPUTED)
        values = stored
        if self._to_unpack:
            xarray = require("xarray", "terrain", "a raster with a scale or an offset")
            packed = xarray.Dataset({"v": (("y", "x"), stored, self._to_unpack)})
            values = xarray.decode_cf(packed)["v"].values
        missing = [stored == fill for fill in self._fills]
        missing += [self.packing.equal(values, fill) for fill in self._unpacked_fills]
        if self._limits:
            low, high = self._limits
            invalid = self.packing.below(values, low) | self.packing.above(values, high)
            if self._may_be_computed and (invalid & ~np.any(missing, axis=0)).any():
                raise BoardError(_RANGE_IN_DOUBT.format(low, high))
            missing.append(invalid)
        return values, missing

    def around_fills(self) -> list[NDArray[Any]]:
        """For each number that means no data: its value, then the next that could be stored."""
        found, whole = [], self._meant.kind in "iu"
        for fill in self.all_fills:
            held: Any = np.iinfo(self._meant) if whole else np.finfo(self._meant)
            step, least, most = 1 if whole else (abs(fill) or 1) / 512, int(held.min), int(held.max)
            near = [n for n in (fill, fill - step, fill + step) if least <= n <= most]
            if fill in near and not (whole and fill % 1):
                found.append(self.packing.unpack(np.array([near], self._meant)))
        return found

    def _stored(self, attrs: Mapping[str, Any], *names: str) -> list[Any]:
        return self._with_sign([number for name in names for number in self._cast(attrs, name)])

    def _with_sign(self, numbers: list[Any]) -> list[Any]:
        """`_Unsigned` holds for attributes too, unless they are too large for its integers."""
        if not self._changes_sign:
            return numbers
        least, count = np.iinfo(self._meant).min, 256**self._meant.itemsize
        return [(n - least) % count + least if -count / 2 <= n < count else n for n in numbers]

    def _cast(self, attrs: Mapping[str, Any], name: str) -> list[Any]:
        """The numbers of an attribute, as the raster would hold them."""
        try:
            numbers = _numbers(attrs.get(name))
        except ValueError:
            if name in FILLS and self._dtype.kind in "iu":  # No integer can be equal to it.
                return []
            raise BoardError(
                f"{name} {attrs[name]!r} is no number; correct it, or open the store with xarray"
            ) from None
        if self._meant.kind == "f":
            with np.errstate(over="ignore"):  # -3.4e38 is another number in 32 bits.
                numbers = numbers.astype(self._meant)
        return [number for number in numbers.tolist() if number == number]

    def _valid_range(self, attrs: Mapping[str, Any]) -> list[float]:
        """The least and the greatest valid value, if it has either."""
        given = [name for name in LIMITS if name in attrs]
        if not given:
            return []
        whole, low, high = (self._cast(attrs, name) for name in LIMITS)
        limits = whole or (low or [-np.inf]) + (high or [np.inf])
        has_fractions = any(limit % 1 > 0 for limit in limits)
        limits = limits if has_fractions else self._with_sign(limits)
        if len(limits) != 2 or limits[0] > limits[1]:
            raise BoardError(f"{given[0]} gives {limits}, which is no range; correct or drop it")
        if self.packing != (1, 0) and self._meant.kind in "iu":
            # CF wants the limits packed, but many files have them unpacked. Fractions tell those.
            if has_fractions:
                return limits
            if any(np.asarray(attrs[name]).dtype.kind == "f" for name in given):
                raise BoardError(
                    f"{given[0]} holds floats, so it may or may not be packed like the values; "
                    "set that attribute to the packed integers, or drop it"
                )
        return sorted(map(self.packing.unpack, limits))


def decoder_of(array: Any, dtype: np.dtype[Any]) -> Decoder:
    """For an array with one band, which gives numbers of this `dtype` when it is sliced."""
    attrs, encoding = _of_its_band(array, "attrs"), _of_its_band(array, "encoding")
    if hasattr(array, "ncattrs"):  # A netCDF4 variable decodes itself, unless it is told not to.
        attrs = {name: array.getncattr(name) for name in array.ncattrs()}
        done = (*PACKING, "_Unsigned") * array.scale + FILLS[:2] * array.mask
        encoding = {name: attrs.pop(name) for name in done if name in attrs}
        encoding["dtype"] = array.dtype
    elif "rasterio_dtype" in encoding and dtype.kind != "c":
        encoding["dtype"] = encoding["rasterio_dtype"]
        # GDAL gives attributes as text, so their being floats in rioxarray means nothing.
        attrs |= {name: str(np.ravel(attrs[name]).tolist()) for name in LIMITS if name in attrs}
    elif hasattr(array, "encoding") and dtype.kind == "f" and "dtype" not in encoding:
        # xarray keeps the attributes of what it computes, true or not, but drops the encoding.
        if _packing(attrs) != (1, 0) or _word(attrs.get("_Unsigned")) == "true":
            raise BoardError(_COMPUTED)
        for name in LIMITS:
            if getattr(attrs.get(name), "dtype", dtype).kind in "iu":
                raise BoardError(f"the array holds floats, but its {name} is for integers; drop it")
    # xarray's readers note a file as the `source`, and a Zarr store by its chunks.
    has_source = "source" in encoding or "preferred_chunks" in encoding
    may_be_computed = hasattr(array, "encoding") and dtype.kind == "f" and not has_source
    return Decoder(dtype, attrs, encoding, may_be_computed)


def _of_its_band(array: Any, kind: str) -> dict[str, Any]:
    found = getattr(array, kind, None)
    found = dict(found) if isinstance(found, Mapping) else {}
    # Where bands differ in their packing, rioxarray lists them all.
    for many, one in zip(("scales", "offsets"), PACKING, strict=True):
        if many in found and hasattr(array, "coords"):
            if "band" not in array.coords:
                raise BoardError(f"the array has several {many}, but no `band` that says which")
            found[one] = found[many][int(array["band"]) - 1]
    return found


def _word(value: Any) -> str:
    """An attribute as text. HDF5 may give it as bytes, or in an array."""
    return " ".join(np.ravel(value).astype(str)).lower()


def _numbers(value: Any) -> NDArray[Any]:
    """An attribute as a flat array. GDAL gives several numbers as text, such as `{0,500}`."""
    numbers = np.ravel([] if value is None else value)
    if numbers.dtype.kind in "iuf":
        return numbers
    return np.array(_word(value).translate(str.maketrans("{[,]}'", " " * 6)).split(), float)


def _signed(dtype: np.dtype[Any], attrs: Mapping[str, Any]) -> np.dtype[Any]:
    """The type that integers are meant to have. The classic netCDF format has no unsigned ones."""
    kind = {"true": "u", "false": "i"}.get(_word(attrs.get("_Unsigned")))
    return np.dtype(f"{kind}{dtype.itemsize}") if kind and dtype.kind in "iu" else dtype


def _packing(attrs: Mapping[str, Any]) -> Packing:
    scale, offset = attrs.get("scale_factor", 1), attrs.get("add_offset", 0)
    try:
        packing = Packing(*(float(_numbers(each).item()) for each in (scale, offset)))
        if packing.scale and np.isfinite(packing).all():
            return packing
    except ValueError:
        pass
    raise BoardError(f"scale_factor {scale!r} and add_offset {offset!r} cannot unpack a number")


def _for_xarray(attrs: Mapping[str, Any], dtype: np.dtype[Any]) -> dict[str, Any]:
    """The scale and the offset. xarray unpacks into their type, so that must hold the result."""
    if (packing := _packing(attrs)) == (1, 0):
        return {}
    if dtype.kind == "c":
        raise BoardError("complex values have a scale or an offset; unpack them first")
    narrow = all(_numbers(attrs[name]).dtype == np.float32 for name in PACKING if name in attrs)
    real = np.result_type(dtype, np.float32 if narrow else np.float64).type
    return dict(zip(PACKING, map(real, packing), strict=True))
