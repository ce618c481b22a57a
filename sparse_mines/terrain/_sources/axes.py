"""Reads a `Grid` from the coordinates of an xarray array."""

from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from ..._base.errors import warn
from .grid import ONLY_CONTROL_POINTS, Grid, Reals

# How an axis is known: by its name, or by the `axis`, `standard_name` or `units` of the CF rules.
_EAST = {"lon", "longitude", "degrees_east", "degree_east", "degrees_e", "degree_e"}
_NORTH = {"lat", "latitude", "degrees_north", "degree_north", "degrees_n", "degree_n"}
_X = _EAST | {"x", "projection_x_coordinate", "grid_longitude", "easting"}
_Y = _NORTH | {"y", "projection_y_coordinate", "grid_latitude", "northing"}
_UNITS = {"km": 1000, "kilometer": 1000, "kilometre": 1000, "rad": 0, "radian": 0}  # in metres

_EVEN = (
    0.01  # of a pixel: how far the coordinates of an even axis may stray, besides their rounding
)

_MAY_BE_SLICED = "the array has no coordinates, so its place is true only if it was never sliced"


def grid_of(array: Any) -> Grid:
    labels = array.dims, {name: axis.variable for name, axis in array.coords.items()}
    grid, rio = Grid(labels=labels), None
    if find_spec("rioxarray"):
        import_module("rioxarray")  # which gives arrays their `rio`
        rio = array.rio
        grid = replace(grid, crs=rio.crs or None, rpcs=getattr(rio, "get_rpcs", type(None))())
        if gcps := rio.get_gcps():
            warn(_MAY_BE_SLICED)
            return replace(grid, crs=None, gcps=(gcps, rio.crs), doubt=ONLY_CONTROL_POINTS)
    first, second = words = [_words(array, dim) for dim in array.dims]
    for word, dim in (("x", "x_dim"), ("y", "y_dim")):
        with suppress(AttributeError, RuntimeError, ValueError):  # no rioxarray, or it cannot tell
            words[array.dims.index(getattr(rio, dim))].add(word)
    along_x = bool(first & _X and second & _Y)
    if not (along_x or (first & _Y and second & _X)):
        return replace(grid, doubt=f"has dimensions {array.dims}, which do not name x and y")
    x, y = words if along_x else words[::-1]
    grid = replace(grid, rows_run_along_x=along_x, in_degrees=bool(x & _EAST and y & _NORTH))
    if grid.crs and grid.crs.is_projected:
        for unit in {word.removesuffix("s") for word in x} & _UNITS.keys():
            if _UNITS[unit] != grid.crs.units_factor[1]:
                doubt = f"has axes in {unit}, but a CRS in {grid.crs.units_factor[0]}"
                return replace(grid, doubt=doubt)
    if all(dim in array.coords for dim in array.dims):
        stored = rio.transform(recalc=False) if rio is not None and 1 in array.shape else None
        steps = (0, 0) if stored is None or stored.is_identity else (stored.e, stored.a)
        axes = [array[dim].values for dim in array.dims]
        return _from_axes(grid, axes, steps[::-1] if along_x else steps)
    return _from_stored_transform(grid, array) if rio is not None and not along_x else grid


def _words(array: Any, dim: Any) -> set[str]:
    attrs = array[dim].attrs
    return {
        str(word).lower() for word in (dim, *map(attrs.get, ("axis", "standard_name", "units")))
    }


def _from_axes(grid: Grid, axes: list[Any], steps: tuple[float, float]) -> Grid:
    """`steps` are for an axis with one pixel, whose coordinate does not tell its size."""
    if not all(axis.dtype.kind in "iuf" for axis in axes):
        return replace(grid, doubt="has coordinates that are no numbers")
    rows, cols = (
        axis + np.array([0.0, step]) if len(axis) == 1 else axis.astype(np.float64)
        for axis, step in zip(axes, steps, strict=True)
    )
    if not all((np.diff(axis) > 0).all() or (np.diff(axis) < 0).all() for axis in (rows, cols)):
        return replace(grid, doubt="has coordinates that are single or out of order")
    if not (
        _is_even(rows, axes[0].dtype) and _is_even(cols, axes[1].dtype) and find_spec("affine")
    ):
        return replace(grid, axes=(rows, cols))
    down = 0, _step(rows), rows[0] - _step(rows) / 2
    across = _step(cols), 0, cols[0] - _step(cols) / 2
    numbers = down + across if grid.rows_run_along_x else across + down
    return replace(grid, transform=import_module("affine").Affine(*map(float, numbers)))


def _step(axis: Reals) -> float:
    return float(axis[-1] - axis[0]) / (len(axis) - 1)


def _is_even(axis: Reals, kept_as: Any) -> bool:
    stray = abs(axis - np.linspace(axis[0], axis[-1], len(axis))).max()
    rounding = np.finfo(kept_as).eps * abs(axis).max() if kept_as.kind == "f" else 0
    return bool(stray <= _EVEN * abs(_step(axis)) + rounding)


def _from_stored_transform(grid: Grid, array: Any) -> Grid:
    """For a map with no axes, such as a rotated one. Slicing leaves its transform out of date."""
    try:
        transform = array.rio.transform(recalc=False)
    except RuntimeError:
        return grid
    if transform.is_identity:
        return grid
    if "xc" not in array.coords:
        warn(_MAY_BE_SLICED)
    grid, (height, width) = replace(grid, transform=transform), array.shape
    corners = grid.to_map(np.array([0.5, height - 0.5]), np.array([0.5, width - 0.5]))
    for name, expected in zip(("xc", "yc"), corners, strict=True):
        if name in array.coords:
            found = array[name].values.ravel()[[0, -1]]
            if abs(found - expected).max() > _EVEN * abs(transform.determinant) ** 0.5:
                return replace(grid, transform=None, doubt="was sliced, and its transform was not")
    return grid
