"""The work on one tile: pure functions that any thread, process or machine can run.

A tile labels the passable areas of itself and its ring. Two neighbouring tiles then both know a
*seam* two rings thick, and list its spans in the same order: that is all it takes to join their
areas, corners included. A ring may be wider than a tile.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import BoardError
from ..._base.geometry import Mask, Rect, describe, slices, square
from ..._kernel.bit_areas import BitAreas, CellsInRect, grown
from ..._kernel.bits import blanks_of
from ..._kernel.spans import Spans, from_rect
from .._frames import Terrain

STEPS = ((-1, 0), (0, -1), (0, 1), (1, 0))  # Side n faces side 3 - n of its neighbour.


class Ground(NamedTuple):
    """The passable areas of a tile and its ring, and the pixels there that are off the map."""

    passable: BitAreas
    outside: Spans

    @property
    def nbytes(self) -> int:
        return self.passable.nbytes + 24 * (self.outside.size + self.outside.bands + 100)


class Survey(NamedTuple):
    """What the driver learns of a tile."""

    parts: int
    seams: tuple[NDArray[np.int64], ...]  # the area of each span of each seam
    ground: Ground | None
    started: NDArray[np.int64]  # the areas that hold a start
    exploded: bool


class Flooded(NamedTuple):
    """Which of a tile's areas the opening reaches."""

    parts: int
    reached: NDArray[np.int64]


class Measure(NamedTuple):
    reached: int
    revealed: int
    extent: Rect


def tiles_under(rect: Rect, shape: tuple[int, int], bounds: Rect) -> list[Rect]:
    """The tiles that `rect` touches, when the raster's `bounds` are cut into this `shape`."""
    height, width = shape
    return [
        Rect(top, left, height, width).clip(bounds)
        for top in range(rect.top - rect.top % height, rect.bottom, height)
        for left in range(rect.left - rect.left % width, rect.right, width)
    ]


def survey(terrain: Terrain, tile: Rect, starts: Spans, keep: bool) -> Survey:
    """Label a tile. With `keep` the labels come back too, which saves reading it again."""
    mines, ground = read_ground(terrain, tile)
    areas, thick = ground.passable, 2 * terrain.ring
    top, left, height, width = tile.grow(terrain.ring)
    strips = (
        Rect(top, left, thick, width),
        Rect(top, left, height, thick),
        Rect(top, left + width - thick, height, thick),
        Rect(top + height - thick, left, thick, width),
    )
    seams = tuple(map(areas.inside, strips))
    exploded = False
    if terrain.click and starts:
        if ground.outside.has(*terrain.click):
            raise BoardError(
                f"click {terrain.click} is on a pixel with no data, which nodata='outside' puts "
                "off the map; click elsewhere, or set nodata to 'safe' or 'hazard'"
            )
        exploded = bool(mines[slices(starts.bounds(), terrain.frame(tile))].any())
    return Survey(areas.parts, seams, ground if keep else None, areas.touching(starts), exploded)


def measure(terrain: Terrain, tile: Rect, flooded: Flooded, ground: Ground | None) -> Measure:
    ground = ground or read_ground(terrain, tile)[1]
    reached = reached_round(tile, flooded, ground)
    count = reached.clip(tile).area()
    cells = revealed_in(terrain, tile, reached, ground)
    return Measure(count, cells.area(), cells.bounds())


def reached_round(tile: Rect, flooded: Flooded, ground: Ground) -> CellsInRect:
    """The reached pixels of the tile and its ring."""
    if ground.passable.parts != flooded.parts:
        raise changed(tile)
    return ground.passable.only(flooded.reached)


def revealed_in(terrain: Terrain, tile: Rect, reached: CellsInRect, ground: Ground) -> CellsInRect:
    """It uses `reached` up. A click that reaches nothing still reveals its own pixel."""
    if terrain.click and not reached:
        return from_rect(square(*terrain.click, 0).clip(tile))
    return grown(reached, terrain.clearance, ground.outside).clip(tile)


def changed(tile: Rect) -> BoardError:
    return BoardError(
        f"the hazards in {describe(tile)} differ from one reading to the next; the source must "
        "not change, and hazard must judge each pixel by its own value alone"
    )


def read_ground(terrain: Terrain, tile: Rect) -> tuple[Mask, Ground]:
    """The hazards in the tile's frame, and what follows from them."""
    mines, outside = terrain.read_frame(tile)
    frame = terrain.frame(tile)
    passable = blanks_of(mines, frame, terrain.clearance)
    # Beyond the ring, a pixel may be near a hazard that was not read.
    passable.paint(from_rect(frame) - from_rect(tile.grow(terrain.ring)), False)
    passable.paint(outside, False)
    return mines, Ground(BitAreas(passable, terrain.diagonal), outside)
