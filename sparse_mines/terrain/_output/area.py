"""The ground area of the reached pixels.

A pixel's area is its size on the map times the map's *scale* there, which changes smoothly. So a
tile is halved until the scale is nearly the same all over each part.
"""

from typing import Any

import numpy as np

from ..._base.errors import BoardError
from ..._base.extras import require
from ..._base.geometry import Mask, Rect, slices
from .._sources.grid import Grid, Reals, half_steps
from .._sources.places import as_pyproj, degrees_of
from .._sources.source import Source

_EVEN = 0.003  # how much the scale may vary in a part, which bounds the error
_FEW = 1024  # pixels, which are measured one by one sooner than halved both ways
_GAUSS = 0.5 + np.array([-1, 1]) / 12**0.5  # two points that average a smooth function well
_STEP = 1e-2  # of a pixel, for slopes


class Surveyor:
    def __init__(self, source: Source) -> None:
        grid = self._grid = source.grid
        if not grid.is_mapped:
            raise BoardError(f"there is no area: {source.name} {grid.doubt}")
        if grid.crs is None and not grid.in_degrees:
            raise BoardError(f"there is no area: {source.name} has no CRS; give crs")
        pyproj = require("pyproj", "terrain", "area")
        crs = pyproj.CRS(4326) if grid.crs is None else as_pyproj(grid.crs)
        self._metres, self._globe = crs.axis_info[0].unit_conversion_factor, crs.ellipsoid
        if self._globe is not None:
            self._way = pyproj.Transformer.from_crs(crs, degrees_of(crs), always_xy=True)

    def area(self, tile: Rect, reached: Mask) -> float:
        total, todo = 0.0, [tile]
        while todo:
            top, left, height, width = part = todo.pop()
            wet = reached[slices(part, tile)]
            if not wet.any():
                continue
            heights, widths = _sizes(self._grid, part)
            rows, cols = (np.array([0, side // 2, side - 1]) for side in (height, width))
            scales = self._areas(top + rows[:, None], left + cols) / np.outer(
                heights[rows], widths[cols]
            )
            down, across = (np.ptp(scales, axis).max() for axis in (0, 1))
            uneven = np.array([down, across]) > _EVEN / 2 * scales.min()
            if scales.all() and not uneven.any():
                total += scales.mean() * (heights @ _row_sums(wet, widths))
            elif part.area <= _FEW and (uneven.all() or not scales.all()):
                rows, cols = np.nonzero(wet)
                total += self._areas(top + rows, left + cols).sum()
            elif down > across or (down == across and height > width):
                half = height // 2
                todo += [part._replace(height=half), Rect(top + half, left, height - half, width)]
            else:
                half = width // 2
                todo += [part._replace(width=half), Rect(top, left + half, height, width - half)]
        return float(total)

    def _areas(self, rows: Any, cols: Any) -> Reals:
        """Of single pixels, in square metres. What lies off the globe has none."""
        rows, cols = np.broadcast_arrays(
            rows[..., None, None] + _GAUSS[:, None], cols[..., None, None] + _GAUSS
        )
        steps = np.array([[0, _STEP, 0], [0, 0, _STEP]]).reshape(2, *[1] * rows.ndim, 3)
        with np.errstate(invalid="ignore"):
            places = self._in_space(
                *self._grid.to_map(rows[..., None] + steps[0], cols[..., None] + steps[1])
            )
            here, below, beside = np.moveaxis(places, -2, 0)
            areas = np.linalg.norm(np.cross(below - here, beside - here), axis=-1) / _STEP**2
        mean: Reals = np.nan_to_num(areas, posinf=0).mean(axis=(-2, -1))
        return mean

    def _in_space(self, x: Reals, y: Reals) -> Reals:
        """Metres from the middle of the globe, along three axes."""
        if self._globe is None:
            return np.stack([x * self._metres, y * self._metres, 0 * x], -1)
        lon, lat = np.radians(self._way.transform(x, y))
        lat[abs(lat) > np.pi / 2] = np.nan
        wide, tall = self._globe.semi_major_metre**2, self._globe.semi_minor_metre**2
        ring, up = wide * np.cos(lat), tall * np.sin(lat)
        size = np.sqrt(ring * np.cos(lat) + up * np.sin(lat))
        space: Reals = np.stack([ring * np.cos(lon), ring * np.sin(lon), up], -1) / size[..., None]
        return space


def _sizes(grid: Grid, rect: Rect) -> tuple[Reals, Reals]:
    """Of its rows and of its columns on the map, in any one unit."""
    if grid.axes is None:
        return np.ones(rect.height), np.ones(rect.width)
    rows, cols = (half_steps(axis)[::2] for axis in grid.axes)
    return abs(np.diff(rows[rect.top : rect.bottom + 1])), abs(
        np.diff(cols[rect.left : rect.right + 1])
    )


def _row_sums(wet: Mask, widths: Reals) -> Any:
    return np.einsum("rc,c->r", wet, widths)  # unlike `@`, it makes no copy in floats
