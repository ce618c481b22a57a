"""The driver: follows the opening from tile to tile, and asks only for those that it reaches."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._base.geometry import Mask, Point, Rect, pairs_of
from ..._kernel.spans import from_rect
from ..._sets.union import union
from .._frames import Terrain
from .._pool import Pool
from .._starts import Starts
from .tiles import STEPS, Flooded, Ground, Survey, changed, measure, survey

KEPT_BYTES = 2**28  # Labelled tiles are kept up to this, and the others are read a second time.
# A tile's usual side, in pixels. Smaller tiles add overhead, and larger ones leave workers idle.
TILE_SIDE = 2048
_RINGS = 16  # A tile is at least this many rings across, so that its frame adds a quarter at most.
LARGEST_BLOCK = 2**26  # Tiles follow the source's own blocks, if those have at most so many pixels.


class FloodedMap(NamedTuple):
    shape: tuple[int, int]  # of a tile
    tiles: dict[Rect, Flooded]  # those that were read
    reached: int
    revealed: int
    extent: Rect
    exploded: bool


@dataclass
class _Tile:
    seams: tuple[NDArray[np.int64], ...]
    reached: Mask  # for each of its areas
    ground: Ground | None


def tile_shape(terrain: Terrain, side: int | None, workers: int) -> tuple[int, int]:
    """The `side` asked for, or else enough whole blocks of the source to make the frame cheap."""
    source, least = terrain.source, min(_RINGS * terrain.ring, 2 * TILE_SIDE)
    _, _, height, width = source.bounds
    if side:
        return min(side, height), min(side, width)
    rows = cols = TILE_SIDE
    if source.in_rows:
        # Memory streams best along whole rows. A flood has a front above it and one below, so
        # each column of tiles keeps two workers busy, and we make no more columns than that needs.
        across = -(-width // max(workers // 2, 1))
        rows, cols = TILE_SIDE // 4, min(max(across, 2 * TILE_SIDE), 24 * TILE_SIDE)
    rows, cols = max(rows, least), max(cols, least)
    area = rows * cols
    block_height, block_width = source.blocks or (1, 1)
    if min(block_height, height) * min(block_width, width) > LARGEST_BLOCK:
        block_height = block_width = 1
    cols = _whole(max(cols, area // height), block_width)
    return _whole(max(area // min(cols, width), least), block_height), cols


def _whole(length: int, block: int) -> int:
    return max(length // block, 1) * block


class Spread:
    """Labels each tile that the opening touches, joins their areas, and then measures them."""

    def __init__(
        self, terrain: Terrain, starts: Starts, shape: tuple[int, int], pool: Pool
    ) -> None:
        self._terrain, self._starts, self._shape, self._pool = terrain, starts, shape, pool
        self._tiles: dict[Rect, _Tile] = {}
        self._asked: set[Rect] = set()
        self._room = KEPT_BYTES if pool.shares_memory else 0

    def run(self) -> FloodedMap:
        for corner in pairs_of(self._starts.tiles(self._terrain.source.bounds, self._shape)):
            self._ask(self._tile_at(corner))
        exploded = False
        for rect, found in self._pool.results():
            exploded |= found.exploded
            self._arrive(rect, found)

        flooded = {}
        while self._tiles:  # Emptying it as we go frees each tile's memory once it is measured.
            rect, tile = self._tiles.popitem()
            flooded[rect] = Flooded(len(tile.reached), np.flatnonzero(tile.reached))
            self._pool.submit(measure, rect, flooded[rect], tile.ground)
        measures = [found for _, found in self._pool.results()]
        extent = union([from_rect(found.extent) for found in measures]).bounds()
        reached = sum(found.reached for found in measures)
        revealed = sum(found.revealed for found in measures)
        return FloodedMap(self._shape, flooded, reached, revealed, extent, exploded)

    def _tile_at(self, cell: Point) -> Rect:
        (row, col), (height, width) = cell, self._shape
        tile = Rect(row - row % height, col - col % width, height, width)
        return tile.clip(self._terrain.source.bounds)

    def _neighbours(self, rect: Rect) -> list[tuple[int, Rect]]:
        """Each side that has a tile beyond it, with that tile."""
        (height, width), whole = self._shape, self._terrain.source.bounds.width
        cells = [(rect.top + r * height, rect.left + c * width) for r, c in STEPS]
        if self._terrain.wrap:
            cells[1:3] = (rect.top, (rect.left - 1) % whole), (rect.top, rect.right % whole)
        near = map(self._tile_at, cells)
        return [(side, other) for side, other in enumerate(near) if other.area]

    def _ask(self, rect: Rect) -> None:
        if rect not in self._asked:
            self._asked.add(rect)
            self._pool.submit(survey, rect, self._starts.cells.clip(rect), self._room > 0)

    def _arrive(self, rect: Rect, found: Survey) -> None:
        """Take in a labelled tile, with what its known neighbours pour into it."""
        ground = found.ground if self._room > 0 else None
        self._room -= ground.nbytes if ground else 0
        tile = self._tiles[rect] = _Tile(found.seams, np.zeros(found.parts, np.bool_), ground)
        tile.reached[found.started] = True
        for side, other in self._neighbours(rect):
            if known := self._tiles.get(other):
                if len(known.seams[3 - side]) != len(tile.seams[side]):
                    raise changed(rect)
                tile.reached[tile.seams[side][known.reached[known.seams[3 - side]]]] = True
        self._flow_from(rect)

    def _flow_from(self, start: Rect) -> None:
        """Carry newly reached areas over every seam, on through tiles that are already known."""
        todo = {start}
        while todo:
            rect = todo.pop()
            tile = self._tiles[rect]
            for side, other in self._neighbours(rect):
                wet = tile.reached[tile.seams[side]]
                if known := self._tiles.get(other):
                    entered = known.seams[3 - side][wet]
                    if not known.reached[entered].all():
                        known.reached[entered] = True
                        todo.add(other)
                elif wet.any():
                    self._ask(other)
