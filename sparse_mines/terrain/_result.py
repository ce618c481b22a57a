"""`TerrainResult`: what one click on a raster revealed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from .._base.checks import as_array_rect, as_part
from .._base.codes import Cell
from .._base.files import PathLike, as_path
from .._base.geometry import Codes, Point, Rect, points_of, slices
from .._kernel.spans import from_rect
from .._queries.view import blank_view
from .._render.canvas import Canvas
from ._pool import Pool
from ._spread import Opening
from ._targets import check_target
from ._tiles import Terrain, outline, paint
from ._writers import WRITERS

if TYPE_CHECKING:
    from PIL.Image import Image


class TerrainResult:
    """The opening on a raster.

    It holds no pixels: `view`, `image` and `write` read again the tiles that they need, so the
    source must stay as it was.
    """

    SUFFIXES = tuple(WRITERS)
    """The kinds of file that `write` makes."""

    def __init__(
        self, terrain: Terrain, opening: Opening, workers: int | None, progress: bool
    ) -> None:
        self._terrain, self._opening = terrain, opening
        self._workers, self._progress = workers, progress

    @property
    def count(self) -> int:
        """How many pixels are revealed."""
        return self._opening.pixels

    @property
    def exploded(self) -> bool:
        """Whether the click was on a hazard."""
        return self._opening.exploded

    @property
    def click(self) -> Point:
        """The `(row, col)` that was clicked, however it was given."""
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
        return self._terrain.source.transform

    @property
    def crs(self) -> Any:
        """The raster's `rasterio.crs.CRS`, or None."""
        return self._terrain.source.crs

    @property
    def tiles_read(self) -> int:
        """How many different tiles the flood read."""
        return len(self._opening.tiles)

    def view(self, rect: Sequence[int] | None = None) -> Codes:
        """A `uint8` array of `Cell` codes with exactly the shape of `rect`."""
        whole = as_array_rect(rect, self.bounds, "a view")
        codes = blank_view(whole, self.bounds)
        with self._each_tile(paint, whole) as painted:
            for tile, tile_codes in painted:
                shared = tile.clip(whole)
                codes[slices(shared, whole)] = tile_codes[slices(shared, tile)]
        return codes

    def image(self, rect: Sequence[int] | None = None, *, size: int = 1024) -> Image:
        """A picture whose longer side is at most `size`. Needs the `image` extra."""
        canvas = Canvas(as_part(rect, self.bounds), size)
        if canvas.scale == 1:
            return canvas.close_up(self.view(canvas.rect))
        hidden, unread = canvas.bins(), from_rect(canvas.rect)
        with self._each_tile(outline, canvas.rect) as outlines:
            for tile, revealed in outlines:
                hidden.add(from_rect(tile) - revealed)
                unread -= from_rect(tile)
        hidden.add(unread)
        shows_blast = self.exploded and canvas.rect.contains(*self.click)
        return canvas.from_afar(hidden, {Cell.EXPLODED: points_of([self.click] * shows_blast)})

    def write(self, path: PathLike, *, executor: Any = None) -> None:
        """Write the codes of `view` as GeoTIFF, Zarr or `.npy`, by suffix, whole or not at all.

        Tiles are painted on threads, or on `executor`; this process alone writes.
        """
        target, source = as_path(path), self._terrain.source
        check_target(target, source)
        with self._each_tile(paint, self.bounds, executor, self._progress) as painted:
            WRITERS[target.suffix.lower()](target, source, self._opening.tiles, painted)

    @contextmanager
    def _each_tile(
        self, function: Callable[..., Any], rect: Rect, executor: Any = None, progress: bool = False
    ) -> Iterator[Iterator[tuple[Rect, Any]]]:
        with Pool(self._terrain, self._workers, executor, progress) as pool:
            for tile in sorted(tile for tile in self._opening.tiles if tile.clip(rect).area):
                pool.submit(function, tile, self._opening.tiles[tile])
            yield pool.results()

    def __repr__(self) -> str:
        outcome = "exploded" if self.exploded else f"{self.count:,} revealed"
        _, _, height, width = self.bounds
        return f"<TerrainResult {height} x {width}, click {self.click}, {outcome}>"
