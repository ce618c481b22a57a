"""Reads a `Georeference` from the coordinates of an xarray array."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from .grid import Georeference, as_crs

# How an axis is known: by its name, or by the `axis`, `standard_name` or `units` of the CF rules.
_EAST = {"lon", "longitude", "degrees_east", "degree_east", "degrees_e", "degree_e"}
_NORTH = {"lat", "latitude", "degrees_north", "degree_north", "degrees_n", "degree_n"}
_X = _EAST | {"x", "projection_x_coordinate", "grid_longitude", "easting"}
_Y = _NORTH | {"y", "projection_y_coordinate", "grid_latitude", "northing"}

# The coordinates of an even axis may stray by this share of a pixel, besides their rounding.
_EVEN = 0.01
_LEAST_STEP = 1e-300


def crs_in(attrs: Mapping[str, Any]) -> Any:
    """The CRS that GDAL notes on a Zarr array, if it has."""
    noted = attrs.get("_CRS")
    forms = [noted.get(form) for form in ("wkt", "projjson", "url")] if type(noted) is dict else []
    return next((as_crs(form) for form in forms if form), None)


def grid_of(array: Any) -> Georeference:
    labels = array.dims, {name: axis.variable for name, axis in array.coords.items()}
    grid, rio = Georeference(crs_in(array.attrs), labels=labels), None
    if find_spec("rioxarray"):
        import_module("rioxarray")  # This gives arrays their `rio`.
        rio = array.rio
        with suppress(ValueError, RuntimeError):  # An attribute named `crs` may be mere words.
            grid = replace(grid, crs=rio.crs or grid.crs)
        if rio.get_gcps() or (not grid.crs and hasattr(rio, "get_rpcs") and rio.get_rpcs()):
            return _stale(replace(grid, crs=None))
    first, second = words = [_words(array, dim) for dim in array.dims]
    for word, dim in (("x", "x_dim"), ("y", "y_dim")):
        with suppress(AttributeError, RuntimeError, ValueError):  # rioxarray may not know.
            words[array.dims.index(getattr(rio, dim))].add(word)
    along_x = bool(first & _X and second & _Y)
    if not (along_x or (first & _Y and second & _X)):
        return replace(grid, doubt=f"has dimensions {array.dims}, which do not name x and y")
    x, y = words if along_x else words[::-1]
    grid = replace(grid, rows_run_along_x=along_x, in_degrees=bool(x & _EAST and y & _NORTH))
    if all(dim in array.coords for dim in array.dims):
        stored = rio.transform(recalc=False) if rio is not None and 1 in array.shape else None
        steps = (0, 0) if stored is None or stored.is_identity else (stored.e, stored.a)
        axes = [array[dim].values for dim in array.dims]
        units = tuple(str(array[dim].attrs.get("units", "")) for dim in array.dims)
        return _from_axes(replace(grid, units=units), axes, steps[::-1] if along_x else steps)
    return _from_stored_transform(grid, array) if rio is not None and not along_x else grid


def _stale(grid: Georeference) -> Georeference:
    """Slicing an array updates its coordinates, but not a transform or control points."""
    doubt = "has no coordinates to show that it was never sliced, so give its path instead"
    return replace(grid, transform=None, doubt=doubt, may_be_stale=True)


def _words(array: Any, dim: Any) -> set[str]:
    attrs = array[dim].attrs
    words = dim, attrs.get("axis"), attrs.get("standard_name"), attrs.get("units")
    return {str(word).lower() for word in words}


def _from_axes(grid: Georeference, axes: list[Any], steps: tuple[float, float]) -> Georeference:
    """`steps` are for an axis with one pixel, whose coordinate does not tell its size."""
    if not all(axis.dtype.kind in "iuf" for axis in axes):
        return replace(grid, doubt="has coordinates that are no numbers")
    rows, cols = (
        axis + np.array([0.0, step]) if len(axis) == 1 else axis.astype(np.float64)
        for axis, step in zip(axes, steps, strict=True)
    )
    # For some files with no place, rioxarray makes axes from stray memory, with steps next to 0.
    gaps = np.diff(rows), np.diff(cols)
    if not all((gap > _LEAST_STEP).all() or (gap < -_LEAST_STEP).all() for gap in gaps):
        return replace(grid, doubt="has coordinates that are single or out of order")
    if not (all(map(is_even, axes)) and find_spec("affine")):
        return replace(grid, axes=(rows, cols))
    down = 0, step_of(rows), rows[0] - step_of(rows) / 2
    across = step_of(cols), 0, cols[0] - step_of(cols) / 2
    numbers = down + across if grid.rows_run_along_x else across + down
    return replace(grid, transform=import_module("affine").Affine(*map(float, numbers)))


def step_of(axis: Any) -> float:
    return (float(axis[-1]) - float(axis[0])) / (len(axis) - 1)


def is_even(axis: Any) -> bool:
    stray = abs(axis - np.linspace(float(axis[0]), float(axis[-1]), len(axis))).max()
    rounding = np.finfo(axis.dtype).eps * abs(axis).max() if axis.dtype.kind == "f" else 0
    return len(axis) == 1 or bool(stray <= _EVEN * abs(step_of(axis)) + rounding)


def _from_stored_transform(grid: Georeference, array: Any) -> Georeference:
    """For a map with no axes, such as a rotated one. Its `xc` and `yc` vouch for it."""
    try:
        transform = array.rio.transform(recalc=False)
    except RuntimeError:
        return grid
    if transform.is_identity:
        return grid
    if not {"xc", "yc"} <= array.coords.keys():
        return _stale(grid)
    grid, (height, width) = replace(grid, transform=transform), array.shape
    corners = grid.to_map(np.array([0.5, height - 0.5]), np.array([0.5, width - 0.5]))
    found = [array[name].values.ravel()[[0, -1]] for name in ("xc", "yc")]
    if abs(np.subtract(found, corners)).max() > _EVEN * abs(transform.determinant) ** 0.5:
        return replace(_stale(grid), doubt="was sliced, and its transform was not")
    return grid
