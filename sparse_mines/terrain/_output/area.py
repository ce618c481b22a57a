"""The ground area of the reached pixels.

A pixel's area is its size on the map times the map's *scale* there, which changes smoothly. So a
tile is halved until, in each part, the scale follows closely from that at the four corners.
"""

import re
from typing import Any

import numpy as np

from ..._base.errors import BoardError
from ..._base.extras import require
from ..._base.geometry import Mask, Rect, halves, slices
from .._sources.grid import Grid, Reals, half_steps
from .._sources.places import as_pyproj, degrees_of
from .._sources.source import Source

# The relative error that an interpolated scale may have, at any of 5 x 5 sample pixels of a part.
_ERROR = 0.002
_FEW = 128  # a part with so few pixels is measured pixel by pixel
_GAUSS = 0.5 + np.array([-1, 1]) / 12**0.5  # two points that average a smooth function well
_STEP = 1e-2  # the step over which slopes are measured, in pixels


class Surveyor:
    def __init__(self, source: Source) -> None:
        grid = self._grid = source.grid
        if not grid.is_mapped:
            raise BoardError(f"there is no area: {source.name} {grid.doubt}")
        if grid.crs is None and not grid.in_degrees:
            raise BoardError(f"there is no area: {source.name} has no CRS; give crs")
        pyproj = require("pyproj", "terrain", "area")
        crs = pyproj.CRS(4326) if grid.crs is None else as_pyproj(grid.crs, "area")
        self._metres, self._globe = crs.axis_info[0].unit_conversion_factor, crs.ellipsoid
        # A cylinder has no outline, and may well run from 0 to 360 degrees.
        method = crs.coordinate_operation.method_name if crs.coordinate_operation else ""
        self._has_outline = crs.is_projected and not re.search("Cylindrical|Mercator", method)
        if self._globe is not None:
            self._way = pyproj.Transformer.from_crs(crs, degrees_of(crs), always_xy=True)

    def area(self, tile: Rect, reached: Mask) -> float:
        total, todo = 0.0, [tile]
        while todo:
            part = todo.pop()
            wet = reached[slices(part, tile)]
            if not wet.any():
                continue
            found = (
                self._pixel_by_pixel(part, wet) if part.area <= _FEW else self._at_once(part, wet)
            )
            if found is None:
                todo += halves(part)
            else:
                total += found
        return total

    def _pixel_by_pixel(self, part: Rect, wet: Mask) -> float:
        rows, cols = np.nonzero(wet)
        return float(self._areas(part.top + rows, part.left + cols).sum())

    def _at_once(self, part: Rect, wet: Mask) -> float | None:
        """None if the corners do not tell the scale in between."""
        heights, widths = _sizes(self._grid, part)
        down, across = _blend(heights), _blend(widths)
        rows, cols = (np.linspace(0, side - 1, 5).astype(int) for side in part[2:])
        areas = self._areas(part.top + rows[:, None], part.left + cols)
        scales = areas / np.outer(heights[rows], widths[cols])
        corners = scales[::4, ::4]
        if (abs(down[:, rows].T @ corners @ across[:, cols] - scales) > _ERROR * scales).any():
            return None
        if not scales.any():  # off the globe, unless that lies between the samples
            return 0 if part.area <= 16 * _FEW else None
        by_row = np.einsum("rc,kc->rk", wet, across * widths)  # unlike `@`, it makes no large copy
        return float(((down * heights) @ by_row * corners).sum())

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
        degrees = self._way.transform(x, y)
        lon, lat = np.radians(degrees)
        lat[abs(lat) > np.pi / 2] = np.nan
        if self._has_outline:  # past a world map's outline, the globe may come round again
            back_x, back_y = self._way.transform(*degrees, direction="INVERSE")
            lat[np.hypot(back_x - x, back_y - y) > 1e-3 * np.hypot(x, y) + 1] = np.nan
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


def _blend(sizes: Reals) -> Reals:
    """For each pixel along one side, the shares of the first and of the last in its scale."""
    middles = np.cumsum(sizes) - sizes / 2
    last = (middles - middles[0]) / (middles[-1] - middles[0] or 1)
    return np.stack([1 - last, last])
