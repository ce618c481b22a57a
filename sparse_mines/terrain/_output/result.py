"""`TerrainResult`: what a flood on a raster reached and revealed."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..._base.checks import as_array_rect, as_bool, as_part
from ..._base.codes import Cell
from ..._base.errors import BoardError
from ..._base.files import PathLike, as_path
from ..._base.geometry import Codes, Mask, Point, Rect, slices
from ..._queries.view import blank_view
from ..._render.canvas import Canvas
from ..._render.palette import COLOURS
from .._flood.spread import FloodedMap
from .._flood.tiles import tiles_under
from .._frames import Terrain
from .._geography.area import Surveyor
from .._geography.places import shown_twice
from .._pool import Pool
from . import labelled, layers, picture
from .targets import check_target
from .writers import WRITERS, Layer, write

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_DRAWN = 2**32  # pixels; a picture of more reads only the tiles that the flood did


class TerrainResult:
    """What `reveal_terrain` found.

    It holds no pixels. Its methods read again the tiles that they need, on local threads, so the
    source must stay as it was; they raise `BoardError` if they notice that it has not.

    >>> result = reveal_terrain(np.array([[0, 0, 0, 1, 0]]), (0, 0))
    >>> result.reached, result.count, result.mask()
    (2, 3, array([[ True,  True, False, False, False]]))
    """

    SUFFIXES = tuple(WRITERS)
    """The kinds of file that `write` makes."""

    def __init__(
        self, terrain: Terrain, opening: FloodedMap, workers: int | None, progress: bool
    ) -> None:
        self._terrain, self._opening = terrain, opening
        self._workers, self._progress = workers, progress

    @property
    def reached(self) -> int:
        """How many passable pixels are connected to a start."""
        return self._opening.reached

    @property
    def count(self) -> int:
        """How many pixels are revealed: those within the clearance of a reached one."""
        return self._opening.revealed

    @property
    def exploded(self) -> bool:
        """Whether a single click was on a hazard."""
        return self._opening.exploded

    @property
    def click(self) -> Point | None:
        """The `(row, col)` that was clicked, however it was given; None for many starts."""
        return self._terrain.click

    @property
    def bounds(self) -> Rect:
        """Every pixel of the raster, as `Board.bounds` is every cell of a board."""
        return self._terrain.source.bounds

    @property
    def extent(self) -> Rect:
        """The smallest rectangle that holds every revealed pixel."""
        return self._opening.extent

    @property
    def transform(self) -> Any:
        """The raster's `Affine` from pixels to map coordinates, or None."""
        return self._terrain.source.grid.transform

    @property
    def crs(self) -> Any:
        """The raster's `rasterio.crs.CRS`, or None."""
        return self._terrain.source.grid.crs

    @property
    def tiles_read(self) -> int:
        """How many different tiles the flood read."""
        return len(self._opening.tiles)

    def view(self, rect: Sequence[int] | None = None) -> Codes:
        """A `uint8` array of `Cell` codes with exactly the shape of `rect`.

        Raises `TooLargeError` past 2**30 pixels.

        >>> result = reveal_terrain(np.array([[0, 0, 0, 1, 0]]), (0, 0))
        >>> result.view().tolist()
        [[0, 0, 1, 255, 255]]
        """
        whole = as_array_rect(rect, self.bounds, "a view")
        return self._filled(blank_view(whole, self.bounds), whole, layers.codes)

    def mask(self, rect: Sequence[int] | None = None) -> Mask:
        """Which pixels are reached, with exactly the shape of `rect`.

        Raises `TooLargeError` past 2**30 pixels; `to_xarray` and `write` have no such limit.

        >>> result = reveal_terrain(np.array([[0, 0, 0, 1, 0]]), (0, 0))
        >>> result.mask((0, 1, 1, 2)).tolist()
        [[True, False]]
        """
        whole = as_array_rect(rect, self.bounds, "a mask")
        return self._filled(np.zeros(whole[2:], np.bool_), whole, layers.reached)

    def area(self) -> float:
        """The ground area of the reached pixels in square metres, true to 0.5%.

        Axes in degrees with no CRS are taken as WGS 84. Raises `BoardError` if the raster has no
        other CRS, or no map coordinates.

        >>> metres = {"crs": "EPSG:6933", "transform": (10, 0, 0, 0, -10, 0)}
        >>> round(reveal_terrain(np.zeros((2, 3)), (0, 0), **metres).area())
        600
        """
        grid = self._terrain.source.grid
        surveyor = Surveyor(grid)
        with self._each_tile(layers.reached, self._read_tiles(self.bounds)) as masks:
            area = math.fsum(surveyor.area(tile, mask) for tile, mask in masks)
        if ends := shown_twice(grid, self.bounds):
            area -= surveyor.area(ends[1], self.mask(ends[0]) & self.mask(ends[1]))
        return area

    def to_xarray(self) -> Any:
        """The mask as a `DataArray` named "reached", with the source's coordinates and CRS.

        It is lazy if Dask is installed, and otherwise has the limit of `mask`.

        >>> result = reveal_terrain(np.array([[0, 0, 0, 1, 0]]), (0, 0))
        >>> int(result.to_xarray().sum())
        2
        """
        lazy = labelled.lazy_mask(self._terrain, self._opening)
        return labelled.with_coordinates(
            self.mask() if lazy is None else lazy, self._terrain.source
        )

    def image(self, rect: Sequence[int] | None = None, *, size: int = 1024) -> Image:
        """A picture whose longer side is at most `size`. Needs the `image` extra.

        Reached pixels are blue, the other safe ones sand, hazards dark and no data white; a click
        on a hazard is red. It reads every tile of `rect`, unless that has over 2**32 pixels.

        >>> result = reveal_terrain(np.array([[0, 0, 0, 1, 0]]), (0, 0))
        >>> result.image(size=50).size
        (50, 10)
        """
        canvas = Canvas(as_part(rect, self.bounds), size)
        part, scale = canvas.rect, canvas.scale
        tiles = self._all_tiles(part) if part.area <= MAX_DRAWN else self._read_tiles(part)
        with self._each_tile(picture.tints, tiles, part, scale) as changes:
            pixels = picture.pixels(part, scale, (change for _, change in changes))
        if self.click and self.exploded and part.contains(*self.click):
            row, col = self.click
            pixels[(row - part.top) // scale, (col - part.left) // scale] = COLOURS[Cell.EXPLODED]
        return canvas.flat(pixels)

    def write(
        self,
        path: PathLike,
        *,
        executor: Any = None,
        values: Literal["codes", "mask"] = "codes",
        overwrite: bool = False,
    ) -> None:
        """Write a GeoTIFF, a Zarr store or a `.npy` file, by suffix, whole or not at all.

        Args:
            path: It may be an earlier output.
            executor: Paints the tiles, in place of threads. This process alone writes.
            values: `"codes"` for those of `view`; or `"mask"` for 1 where reached, 0 where not,
                and 255 `"outside"`, which reads every tile of a source that can lack data.
            overwrite: Whether to replace a file that is no earlier output. One that the source
                names as its own is never replaced.

        Raises:
            BoardError: The suffix is unknown, the file may not be replaced, or the source's place
                is in doubt.
            OSError: The write failed, as on a full disk.

        >>> result = reveal_terrain(np.array([[0, 0, 0, 1, 0]]), (0, 0))
        >>> result.write("reach.npy", values="mask")
        >>> np.load("reach.npy").tolist()
        [[1, 1, 0, 0, 0]]
        """
        if values not in ("codes", "mask"):
            raise BoardError(f"values must be 'codes' or 'mask', not {values!r}")
        target, source = as_path(path), self._terrain.source
        check = partial(check_target, target, source, as_bool(overwrite, "overwrite"))
        check()
        is_mask = values == "mask"
        whole = is_mask and source.may_lack_data and self._terrain.nodata == "outside"
        tiles = (self._all_tiles if whole else self._read_tiles)(self.bounds)
        paint = layers.mask_values if is_mask else layers.codes
        with self._each_tile(paint, tiles, executor=executor, progress=self._progress) as painted:
            write(target, source, Layer(is_mask, tiles, painted), check)

    def _filled(self, array: NDArray[Any], rect: Rect, layer: Callable[..., Any]) -> NDArray[Any]:
        with self._each_tile(layer, self._read_tiles(rect)) as painted:
            for tile, values in painted:
                shared = tile.clip(rect)
                array[slices(shared, rect)] = values[slices(shared, tile)]
        return array

    def _read_tiles(self, rect: Rect) -> list[Rect]:
        return sorted(tile for tile in self._opening.tiles if tile.clip(rect).area)

    def _all_tiles(self, rect: Rect) -> list[Rect]:
        return tiles_under(rect, self._opening.shape, self.bounds)

    @contextmanager
    def _each_tile(
        self,
        function: Callable[..., Any],
        tiles: list[Rect],
        *arguments: Any,
        executor: Any = None,
        progress: bool = False,
    ) -> Iterator[Iterator[tuple[Rect, Any]]]:
        with Pool(self._terrain, self._workers, executor, progress) as pool:
            for tile in tiles:
                pool.submit(function, tile, self._opening.tiles.get(tile), *arguments)
            yield pool.results()

    def __repr__(self) -> str:
        outcome = "exploded" if self.exploded else f"{self.count:,} revealed"
        _, _, height, width = self.bounds
        start = f"click {self.click}" if self.click else "many starts"
        return f"<TerrainResult {height} x {width}, {start}, {outcome}>"
