"""What one tile shows. `flooded` is None for a tile that the flood never came to."""

import numpy as np

from ..._base.codes import Cell
from ..._base.geometry import Codes, Mask, Rect, slices
from ..._kernel.bit_areas import CellsInRect, mask_of
from ..._kernel.counts import paint
from ..._kernel.spans import EMPTY, Spans
from .._flood.tiles import Flooded, reached_round, read_ground, revealed_in
from .._frames import Terrain

NODATA = int(Cell.HIDDEN)  # in an output, also for what is outside the map


def codes(terrain: Terrain, tile: Rect, flooded: Flooded) -> Codes:
    mines, ground = read_ground(terrain, tile)
    cells = revealed_in(terrain, tile, reached_round(tile, flooded, ground), ground)
    mines = mines.view(np.uint8) != 0  # a caller's bools may be any non-zero byte
    return paint(mines, slices(tile, terrain.frame(tile)), mask_of(cells, tile))


def reached(terrain: Terrain, tile: Rect, flooded: Flooded) -> Mask:
    return mask_of(kinds(terrain, tile, flooded)[1], tile)


def mask_values(terrain: Terrain, tile: Rect, flooded: Flooded | None) -> Codes:
    _, wet, outside = kinds(terrain, tile, flooded)
    values = mask_of(wet, tile).view(np.uint8)
    if outside:
        values[mask_of(outside, tile)] = NODATA
    return values


def kinds(terrain: Terrain, tile: Rect, flooded: Flooded | None) -> tuple[Mask, CellsInRect, Spans]:
    """The hazards, the reached pixels and those outside the map, in the tile's frame."""
    if flooded is None:
        mines, outside = terrain.read_frame(tile)
        return mines, EMPTY, outside
    mines, ground = read_ground(terrain, tile)
    return mines, reached_round(tile, flooded, ground), ground.outside
