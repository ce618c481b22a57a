"""`Georeference`: where a raster's pixels lie.

A *position* is a row and a column as real numbers, so the middle of the first pixel is (0.5, 0.5).
"""

import math
import re
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._base.checks import is_sequence, wrong_type
from ..._base.errors import BoardError
from ..._base.extras import require

Reals: TypeAlias = NDArray[np.float64]

# The units that an axis may have: lengths in metres, and angles in radians.
_LENGTHS = {"m|met(er|re)s?": 1, "km|kilomet(er|re)s?": 1000, "(us.*)?(ft|foot|feet)(.us)?": 0.3048}
_ANGLES = {"deg.*": math.pi / 180, "rad(ians?)?": 1}


@dataclass(frozen=True, eq=False)
class Georeference:
    crs: Any = None  # rasterio's
    transform: Any = None  # an Affine, if the pixels are evenly spaced; or else
    axes: tuple[Reals, Reals] | None = None  # the coordinate of each row, and of each column
    rows_run_along_x: bool = False  # says which of those axes is which
    in_degrees: bool = False  # whether x and y are longitude and latitude, though it has no CRS
    units: tuple[str, ...] = ()  # what the axes themselves say that they are in
    doubt: str = "has no map coordinates"  # why it has no transform or axes
    may_be_stale: bool = False  # whether it has a place, which slicing may have made untrue
    gcps: tuple[list[Any], Any] | None = None  # control points, and their CRS
    rpcs: Any = None
    labels: Any = None  # an xarray source's own dimensions and coordinates

    @property
    def is_mapped(self) -> bool:
        return self.transform is not None or self.axes is not None

    def require_map(self, purpose: str) -> None:
        if not self.is_mapped:
            raise BoardError(f"{purpose}: the source {self.doubt}; `transform` can place it")

    def to_map(self, rows: Reals, cols: Reals) -> tuple[Reals, Reals]:
        """The x and y of positions."""
        if self.axes is None:
            return _apply(self.transform, cols, rows)
        first, second = (
            np.interp(2 * at, np.arange(2 * len(axis) + 1), half_steps(axis))
            for at, axis in zip((rows, cols), self.axes, strict=True)
        )
        return (first, second) if self.rows_run_along_x else (second, first)

    def to_position(self, x: Reals, y: Reals) -> tuple[Reals, Reals]:
        if self.axes is None:
            return _apply(~self.transform, x, y)[::-1]
        down, across = (x, y) if self.rows_run_along_x else (y, x)
        return _position(down, self.axes[0]), _position(across, self.axes[1])

    def completed(self, crs: Any, transform: Any) -> Self:
        """With what the caller says of it, which may add to what it has but not contradict that."""
        grid = self
        if crs is not None:
            crs = as_crs(crs)
            if self.crs is not None and self.crs != crs:
                raise BoardError(f"crs is {crs}, but the source has its own, {self.crs}")
            grid = replace(grid, crs=crs)
        for unit in grid.units:
            if grid.crs and unit and not _is_unit_of(grid.crs, unit):
                doubt = f"has axes in {unit}, but a CRS in {grid.crs.units_factor[0]}"
                grid = replace(grid, transform=None, axes=None, doubt=doubt)
        if transform is not None:
            transform = _as_affine(transform)
            if grid.is_mapped and not (
                grid.transform and np.allclose(grid.transform[:6], transform[:6], 1e-9, 0)
            ):
                raise BoardError("transform is given, but the source has other map coordinates")
            grid = replace(grid, transform=transform, gcps=None, labels=None, may_be_stale=False)
        return grid


def _is_unit_of(crs: Any, unit: str) -> bool:
    """CF allows a factor before the name, as in "0.3048 metre". The two kinds of foot are alike."""
    for name, size in (_ANGLES if crs.is_geographic else _LENGTHS).items():
        if found := re.fullmatch(rf"(\d+\.?\d* +)?(?:{name})", unit.strip().lower()):
            return math.isclose(float(found[1] or 1) * size, crs.units_factor[1], rel_tol=1e-5)
    return unit.lower() in ("1", "unknown", crs.units_factor[0].lower())


def _apply(transform: Any, first: Reals, second: Reals) -> tuple[Reals, Reals]:
    a, b, c, d, e, f = transform[:6]
    return a * first + b * second + c, d * first + e * second + f


def half_steps(axis: Reals) -> Reals:
    """The edges of the pixels, with their coordinates between.

    Each reaches halfway to the next, so a place is in the one that xarray's `sel` calls nearest.
    """
    padded = np.pad(axis, 1, "reflect", reflect_type="odd")
    return np.insert((padded[1:] + padded[:-1]) / 2, np.arange(1, len(axis) + 1), axis)


def _position(coordinates: Reals, axis: Reals) -> Reals:
    marks, order = half_steps(axis), slice(None, None, 1 if axis[0] < axis[-1] else -1)
    found: Reals = np.interp(
        coordinates, marks[order], np.arange(len(marks))[order], np.nan, np.nan
    )
    return found / 2


def as_crs(crs: Any) -> Any:
    rasterio = require("rasterio", "terrain", "crs")
    try:
        with rasterio.Env():  # Without it, GDAL prints the error too.
            return rasterio.crs.CRS.from_user_input(crs)
    except ValueError as error:
        raise BoardError(f"crs {crs!r} is not understood: {error}") from None


def _as_affine(transform: Any) -> Any:
    affine = require("affine", "terrain", "transform")
    if not isinstance(transform, affine.Affine):
        numbers = np.asarray(transform if is_sequence(transform) else None)
        if numbers.shape not in ((6,), (9,)) or numbers.dtype.kind not in "iuf":
            raise wrong_type("transform", "an Affine, or its numbers a to f", transform)
        _, b, c, _, e, f = numbers[:6]
        if b and f and not (c or e):
            raise BoardError("transform looks to be in GDAL's order; use Affine.from_gdal")
        transform = affine.Affine(*numbers[:6].tolist())
    if not np.isfinite(transform[:6]).all() or transform.is_degenerate:
        raise BoardError(f"transform {transform[:6]} gives the pixels no area")
    return transform
