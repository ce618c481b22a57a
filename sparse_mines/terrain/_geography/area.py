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
from .grid import Georeference, Reals, half_steps
from .places import as_pyproj, to_degrees

# The relative error that an interpolated scale may have, at any of 5 x 5 sample pixels of a part.
_ERROR = 0.002
_FEW = 128  # A part with so few pixels is measured pixel by pixel.
_GAUSS = 0.5 + np.array([-1, 1]) / 12**0.5  # two points that average a smooth function well
# Those two points serve across this angle of the globe. A wider pixel is measured in slices.
_SLICE = np.radians(2)


class Surveyor:
    def __init__(self, grid: Georeference) -> None:
        self._grid = grid
        grid.require_map("there is no area")
        if grid.crs is None and not grid.in_degrees:
            raise BoardError("there is no area: the source has no CRS; give crs")
        pyproj = require("pyproj", "terrain", "area")
        crs = pyproj.CRS(4326) if grid.crs is None else as_pyproj(grid.crs, "area")
        self._metres, self._globe = crs.axis_info[0].unit_conversion_factor, crs.ellipsoid
        # A cylinder has no outline, and may well run from 0 to 360 degrees.
        method = crs.coordinate_operation.method_name if crs.coordinate_operation else ""
        self._has_outline = crs.is_projected and not re.search("Cylindrical|Mercator", method)
        count = 1
        if self._globe is not None:
            self._way = to_degrees(crs)
            radius = 1 if crs.is_geographic else self._globe.semi_major_metre
            count = min(int(_longest_side(grid) * self._metres / radius / _SLICE) + 1, 90)
            # A row that is centred on a pole is half off the globe, so a slice must end there.
            count += count % 2 * crs.is_geographic
        self._samples = (np.arange(count)[:, None] + _GAUSS).ravel() / count
        self._step = 0.01 / count  # of a pixel, over which slopes are measured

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
            rows[..., None, None] + self._samples[:, None], cols[..., None, None] + self._samples
        )
        steps = self._step * np.eye(3)[1:].reshape(2, *[1] * rows.ndim, 3)
        with np.errstate(invalid="ignore"):
            places = self._in_space(
                *self._grid.to_map(rows[..., None] + steps[0], cols[..., None] + steps[1])
            )
            here, below, beside = np.moveaxis(places, -2, 0)
            areas = np.linalg.norm(np.cross(below - here, beside - here), axis=-1)
        mean: Reals = np.nan_to_num(areas, posinf=0).mean(axis=(-2, -1)) / self._step**2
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


def _longest_side(grid: Georeference) -> float:
    """Of any pixel, in the map's units."""
    if grid.axes is None:
        return float(np.abs(grid.transform[:2] + grid.transform[3:5]).max())
    return float(max(abs(np.diff(axis)).max() for axis in grid.axes))


def _sizes(grid: Georeference, rect: Rect) -> tuple[Reals, Reals]:
    """Of its rows and of its columns on the map, in any one unit."""
    if grid.axes is None:
        return np.ones(rect.height), np.ones(rect.width)
    rows, cols = (half_steps(axis)[::2] for axis in grid.axes)
    rows, cols = rows[rect.top : rect.bottom + 1], cols[rect.left : rect.right + 1]
    return abs(np.diff(rows)), abs(np.diff(cols))


def _blend(sizes: Reals) -> Reals:
    """For each pixel along one side, the shares of the first and of the last in its scale."""
    middles = np.cumsum(sizes) - sizes / 2
    last = (middles - middles[0]) / (middles[-1] - middles[0] or 1)
    return np.stack([1 - last, last])
