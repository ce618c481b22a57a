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
from ..._kernel.bits import blanks_of
from ..._kernel.connect import Areas, label
from ..._kernel.spans import Spans, from_rect
from .._frames import Terrain

STEPS = ((-1, 0), (0, -1), (0, 1), (1, 0))  # Side n faces side 3 - n of its neighbour.


class Ground(NamedTuple):
    """The passable areas of a tile and its ring, and the pixels there that are off the map."""

    passable: Areas
    outside: Spans

    @property
    def nbytes(self) -> int:
        spans = self.passable.spans
        return 24 * (spans.size + self.outside.size + spans.bands + 100)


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


def survey(terrain: Terrain, tile: Rect, starts: Spans, keep: bool) -> Survey:
    mines, ground = read_ground(terrain, tile)
    areas, thick = ground.passable, 2 * terrain.ring
    top, left, height, width = tile.grow(terrain.ring)
    strips = (
        Rect(top, left, thick, width),
        Rect(top, left, height, thick),
        Rect(top, left + width - thick, height, thick),
        Rect(top + height - thick, left, thick, width),
    )
    seams = tuple(areas.under(areas.spans.clip(strip)) for strip in strips)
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
    cells = revealed_in(terrain, tile, reached, ground)
    return Measure(reached.clip(tile).area(), cells.area(), cells.bounds())


def reached_round(tile: Rect, flooded: Flooded, ground: Ground) -> Spans:
    """The reached pixels of the tile and its ring."""
    if ground.passable.parts != flooded.parts:
        raise changed(tile)
    return ground.passable.only(flooded.reached)


def revealed_in(terrain: Terrain, tile: Rect, reached: Spans, ground: Ground) -> Spans:
    if terrain.click and not reached:
        return from_rect(square(*terrain.click, 0).clip(tile))
    return reached.grow(terrain.clearance).clip(tile) - ground.outside


def changed(tile: Rect) -> BoardError:
    return BoardError(
        f"the hazards in {describe(tile)} differ from one reading to the next; the source must "
        "not change, and hazard must judge each pixel by its own value alone"
    )


def read_ground(terrain: Terrain, tile: Rect) -> tuple[Mask, Ground]:
    """The hazards in the tile's frame, and what follows from them."""
    mines, outside = terrain.read_frame(tile)
    passable = blanks_of(mines, terrain.frame(tile), terrain.clearance).spans()
    passable = passable.clip(tile.grow(terrain.ring)) - outside
    return mines, Ground(label(passable, terrain.diagonal), outside)
