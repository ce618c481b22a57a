"""Finds the pixels at map coordinates, or at longitudes and latitudes."""

import math
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from ..._base.checks import as_fields, has_masked_entries, is_sequence, wrong_type
from ..._base.errors import BoardError, OutOfBoundsError
from ..._base.extras import require
from ..._base.geometry import Points, Rect
from .grid import Georeference, Reals

_TURNS = (-1, 1, 0)
_HAIR = 1e-6  # Up to this share of a pixel past the map's edge is taken for a rounding error.


def is_many(places: Any) -> bool:
    if hasattr(places, "shape"):
        return len(places.shape) > 1
    return is_sequence(places) and (not len(places) or is_sequence(places[0]))


def pixels_at(grid: Georeference, bounds: Rect, places: Any, name: str) -> Points:
    """`name` is "xy" or "lonlat". One place off the map refuses them all."""
    _, _, height, width = bounds
    grid.require_map(f"{name} cannot be used")
    given = _numbers(places, name)
    pixels = np.full(given.shape, -1, np.int64)
    for x, y in [given.T] if name == "xy" else _project(given[:, 0], given[:, 1], grid):
        with np.errstate(invalid="ignore"):
            at = np.column_stack(grid.to_position(x, y))
        fits = ((at >= -_HAIR) & (at <= np.add((height, width), _HAIR))).all(axis=1)
        pixels[fits] = np.minimum(at[fits].astype(np.int64), (height - 1, width - 1))
    for place in given[pixels[:, 0] < 0][:1].tolist():
        span = _span(grid, bounds)
        raise OutOfBoundsError(f"{name} {tuple(place)} is off the map, which spans {span}")
    return pixels


def _numbers(places: Any, name: str) -> Reals:
    if not is_many(places):
        fields = ("x", "y") if name == "xy" else ("lon", "lat")
        for field, number in zip(fields, as_fields(places, name, fields), strict=True):
            if isinstance(number, bool) or not isinstance(number, Real):
                raise wrong_type(f"the {field} of {name}", "a number", number)
        places = [[float(number) if abs(number) < 1e300 else math.inf for number in places]]
    try:
        numbers = np.asarray(places)
    except ValueError:
        raise BoardError(f"each place in {name} must be two numbers") from None
    if numbers.dtype.kind not in "iuf":
        raise TypeError(f"{name} must hold numbers, not {numbers.dtype}")
    if numbers.size and numbers.shape[1:] != (2,):
        raise BoardError(f"many places in {name} must have shape (n, 2), not {numbers.shape}")
    if has_masked_entries(places) or not (abs(numbers.astype(np.float64)) < 1e300).all():
        raise BoardError(f"each coordinate of {name} must be a finite number")
    return numbers.astype(np.float64).reshape(-1, 2)


def _project(lon: Reals, lat: Reals, grid: Georeference) -> list[Any]:
    """Their x and y a turn to either side, as on maps from 0 to 360; and last, as they are."""
    for place in np.column_stack([lon, lat])[(abs(lat) > 90) | (abs(lon) > 360)][:1].tolist():
        raise OutOfBoundsError(f"lonlat {tuple(place)} is on no globe; the longitude comes first")
    if grid.crs is None:
        if grid.in_degrees:
            return [(lon + turns * 360, lat) for turns in _TURNS]
        raise BoardError("lonlat cannot be used: the source has no CRS; give crs, or xy")
    pyproj, crs = require("pyproj", "terrain", "lonlat"), as_pyproj(grid.crs, "lonlat")
    if crs.is_engineering:
        raise BoardError("lonlat cannot be used: the raster's CRS is local, on no globe; give xy")
    between = partial(pyproj.Transformer.from_crs, crs_to=crs, always_xy=True, force_over=True)
    try:
        way = between(4326)
    except pyproj.exceptions.ProjError:  # It is not on Earth.
        way = between(_degrees_of(crs))
    if not crs.is_geographic:
        return [_there_and_back(way, lon + turns * 360, lat) for turns in _TURNS]
    x, y = _there_and_back(way, lon, lat)
    turn = round(2 * math.pi / crs.axis_info[0].unit_conversion_factor, 9)
    return [(x + turns * turn, y) for turns in _TURNS]


def _there_and_back(way: Any, lon: Reals, lat: Reals) -> tuple[Reals, Reals]:
    """A projection may fold a place that it cannot show onto one that it can; that gives NaN."""
    x, y = way.transform(lon, lat)
    back_lon, back_lat = way.transform(x, y, direction="INVERSE")
    with np.errstate(invalid="ignore"):
        east = ((back_lon - lon + 180) % 360 - 180) * np.cos(np.radians(lat))
    return np.where(np.hypot(east, back_lat - lat) < 0.01, x, np.nan), y


def shown_twice(grid: Georeference, bounds: Rect) -> tuple[Rect, Rect] | None:
    """The two ends of a map that goes more than once round the globe, as from -180 to 180."""
    _, _, height, width = bounds
    count, other = (height, width) if grid.rows_run_along_x else (width, height)
    crs = grid.crs
    if not (grid.is_mapped and count > 1 and (crs or grid.in_degrees)):
        return None
    # The last two pixels give the step, and the others let us follow a projection past 180 degrees.
    along = np.append(np.linspace(0.5, count - 1.5, 16), count - 0.5)
    position = np.full_like(along, other / 2), along
    lon, y = grid.to_map(*(position[::-1] if grid.rows_run_along_x else position))
    if crs and crs.is_geographic:
        lon = np.degrees(lon * crs.units_factor[1])
    elif crs and crs.is_projected:
        lon = to_degrees(as_pyproj(crs, "wrap")).transform(lon, y)[0]
        lon = np.unwrap(lon, period=360) if np.isfinite(lon).all() else 0 * along
    elif crs:
        return None
    step = abs(lon[-1] - lon[-2])
    extra = round((abs(lon[-1] - lon[0]) - 360) / step) + 1 if step else 0
    if extra <= 0:
        return None
    if grid.rows_run_along_x:
        return Rect(0, 0, extra, width), Rect(height - extra, 0, extra, width)
    return Rect(0, 0, height, extra), Rect(0, width - extra, height, extra)


def check_wraps(grid: Georeference, bounds: Rect) -> None:
    if grid.rows_run_along_x and (grid.crs or grid.in_degrees):
        raise BoardError("wrap joins the first and last columns, but those run north; transpose it")
    if ends := shown_twice(grid, bounds):
        raise BoardError(
            "wrap joins the first and last columns, but the map repeats its first meridian at its "
            f"end; give source[:, :{ends[1].left}]"
        )


def as_pyproj(crs: Any, purpose: str) -> Any:
    pyproj = require("pyproj", "terrain", purpose)
    found = pyproj.CRS.from_wkt(crs.to_wkt(version="WKT2_2019")).to_2d()
    westward = found.is_geographic and any(axis.direction == "west" for axis in found.axis_info)
    if westward or not (found.is_geographic or found.is_projected or found.is_engineering):
        raise BoardError(
            f"{purpose} cannot be used: {found.name} counts longitudes west or latitudes from the "
            "globe's middle, and files differ in how they store those"
        )
    return found


def to_degrees(crs: Any) -> Any:
    """A transformer from a pyproj CRS to degrees on its own globe."""
    pyproj = require("pyproj", "terrain", "a CRS")
    return pyproj.Transformer.from_crs(crs, _degrees_of(crs), always_xy=True)


def _degrees_of(crs: Any) -> Any:
    """Degrees east and north, on the same globe as a pyproj CRS."""
    crs = crs.source_crs if crs.is_bound else crs
    return require("pyproj", "terrain", "a CRS").crs.GeographicCRS(datum=crs.datum)


def _span(grid: Georeference, bounds: Rect) -> str:
    _, _, height, width = bounds
    xs, ys = grid.to_map(np.array([0.0, 0, height, height]), np.array([0.0, width] * 2))
    return f"x {min(xs):.10g} to {max(xs):.10g} and y {min(ys):.10g} to {max(ys):.10g} in its CRS"
