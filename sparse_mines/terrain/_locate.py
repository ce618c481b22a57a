"""Finds the pixel that a click, a map position or a longitude and latitude names."""

import math
from numbers import Real
from typing import Any

from .._base.checks import as_cell_in, as_fields, wrong_type
from .._base.errors import BoardError, OutOfBoundsError
from .._base.geometry import Point
from ._gdal import rasterio_for
from ._source import Source


def locate(source: Source, click: object, xy: object, lonlat: object) -> Point:
    given = [
        name for name, v in (("click", click), ("xy", xy), ("lonlat", lonlat)) if v is not None
    ]
    if len(given) != 1:
        raise BoardError(
            f"give exactly one of click, xy and lonlat, not {' and '.join(given) or 'none'}"
        )
    if click is not None:
        return as_cell_in(click, "click", source.bounds, "the raster")
    if source.transform is None or (lonlat is not None and source.crs is None):
        lacks = "map coordinates" if source.transform is None else "CRS"
        raise BoardError(f"{given[0]} cannot be used: {source.name} has no {lacks}; give click")
    if xy is not None:
        point = _numbers(xy, "xy", ("x", "y"))
        candidates = [point]
    else:
        point = _numbers(lonlat, "lonlat", ("lon", "lat"))
        candidates = _project(*point, source.crs)
    for x, y in candidates:
        col, row = _apply(~source.transform, x, y)
        if 0 <= row < source.bounds.height and 0 <= col < source.bounds.width:
            return math.floor(row), math.floor(col)
    raise OutOfBoundsError(f"{given[0]} {point} is off the map, which spans {_extent(source)}")


def _numbers(value: object, name: str, fields: tuple[str, str]) -> tuple[float, float]:
    first, second = as_fields(value, name, fields)
    for field, number in zip(fields, (first, second), strict=True):
        if isinstance(number, bool) or not isinstance(number, Real):
            raise wrong_type(f"the {field} of {name}", "a number", number)
        if not abs(number) < 1e300:  # type: ignore[operator]
            raise BoardError(f"the {field} of {name} must be a finite number")
    return float(first), float(second)


def _project(lon: float, lat: float, crs: Any) -> list[tuple[float, float]]:
    if abs(lat) > 90 or abs(lon) > 360:
        raise OutOfBoundsError(f"lonlat {(lon, lat)} is not on Earth; the longitude comes first")
    if not (crs.is_geographic or crs.is_projected):
        raise BoardError("lonlat cannot be used: the raster's CRS is local, not on Earth; give xy")
    rasterio_for("lonlat")
    from rasterio.warp import transform

    try:
        (x,), (y,) = transform("EPSG:4326", crs, [lon], [lat])
    except Exception as error:  # GDAL's errors have no public base class
        raise OutOfBoundsError(
            f"lonlat {(lon, lat)} is off the map's projection: {error}"
        ) from None
    turns = (0, 360, -360) if crs.is_geographic else (0,)  # some maps run from 0 to 360
    return [(x + turn, y) for turn in turns]


def _apply(transform: Any, x: float, y: float) -> tuple[float, float]:
    a, b, c, d, e, f = transform[:6]
    return a * x + b * y + c, d * x + e * y + f


def _extent(source: Source) -> str:
    _, _, height, width = source.bounds
    corners = [_apply(source.transform, col, row) for col in (0, width) for row in (0, height)]
    xs, ys = zip(*corners, strict=True)
    return f"x {min(xs):.10g} to {max(xs):.10g} and y {min(ys):.10g} to {max(ys):.10g} in its CRS"
