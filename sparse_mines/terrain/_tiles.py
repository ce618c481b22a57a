"""The work on one tile: pure functions that any thread, process or machine can run.

A tile finds the blank areas of itself plus a ring of one pixel, since blanks in that ring
reveal digits inside it. Two neighbouring tiles therefore both know a seam two pixels thick, and
list its spans in the same order: that is all it takes to join their areas, corners included.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._base.errors import BoardError
from .._base.geometry import Codes, Mask, Point, Rect, describe, slices
from .._game.span_flood import step
from .._kernel import raster
from .._kernel.connect import Areas, label
from .._kernel.raster import blanks_of, from_mask, to_mask
from .._kernel.spans import EMPTY, Spans, from_rect
from ._hazard import Hazard, find_hazards
from ._source import Source

Nodata: TypeAlias = Literal["outside", "hazard", "safe"]

STEPS = ((-1, 0), (0, -1), (0, 1), (1, 0))  # side n faces side 3 - n of its neighbour


@dataclass(frozen=True)
class Terrain:
    """A raster, what counts as a mine on it, and where it was clicked."""

    source: Source
    hazard: Hazard
    nodata: Nodata
    click: Point

    def frame(self, tile: Rect) -> Rect:
        return tile.grow(2).clip(self.source.bounds)

    def for_worker(self, tile: Rect) -> Terrain:
        return replace(self, source=self.source.for_worker(self.frame(tile)))


class Ground(NamedTuple):
    """The blank areas of a tile and its ring, and the pixels there that are off the map."""

    blanks: Areas
    outside: Spans

    @property
    def nbytes(self) -> int:
        spans = self.blanks.spans
        return 24 * (spans.size + self.outside.size + spans.bands + 100)


class Survey(NamedTuple):
    """What the driver learns of a tile. The last two are set only in the clicked one."""

    parts: int
    seams: tuple[NDArray[np.int64], ...]  # the area of each span of each seam
    ground: Ground | None
    clicked_area: int | None
    exploded: bool


class Flooded(NamedTuple):
    """Which of a tile's areas the opening reaches."""

    parts: int
    reached: NDArray[np.int64]


def survey(terrain: Terrain, tile: Rect, keep: bool) -> Survey:
    mines, ground = _read(terrain, tile)
    blanks = ground.blanks
    top, left, height, width = tile.grow(1)
    strips = (
        Rect(top, left, 2, width),
        Rect(top, left, height, 2),
        Rect(top, left + width - 2, height, 2),
        Rect(top + height - 2, left, 2, width),
    )
    seams = tuple(blanks.under(blanks.spans.clip(strip)) for strip in strips)
    clicked_area, exploded = None, False
    if tile.contains(*terrain.click):
        if ground.outside.has(*terrain.click):
            raise BoardError(
                f"click {terrain.click} is on a pixel with no data, which nodata='outside' puts "
                "off the map; click elsewhere, or set nodata to 'safe' or 'hazard'"
            )
        click = Rect(*terrain.click, 1, 1)
        exploded = bool(mines[slices(click, terrain.frame(tile))].any())
        if blanks.spans.has(*terrain.click):
            clicked_area = int(blanks.under(from_rect(click))[0])
    return Survey(blanks.parts, seams, ground if keep else None, clicked_area, exploded)


def measure(
    terrain: Terrain, tile: Rect, flooded: Flooded, ground: Ground | None
) -> tuple[int, Rect]:
    """How many pixels of the tile are revealed, and the rectangle round them."""
    cells = outline(terrain, tile, flooded, ground)
    return cells.area(), cells.bounds()


def outline(terrain: Terrain, tile: Rect, flooded: Flooded, ground: Ground | None = None) -> Spans:
    """The revealed pixels of the tile."""
    blanks, outside = ground or _read(terrain, tile)[1]
    if blanks.parts != flooded.parts:
        raise changed(tile)
    if not len(flooded.reached):
        return from_rect(Rect(*terrain.click, 1, 1))  # a digit or a mine
    return step(blanks, flooded.reached, tile, outside)


def paint(terrain: Terrain, tile: Rect, flooded: Flooded) -> Codes:
    mines, ground = _read(terrain, tile)
    mines = mines.view(np.uint8) != 0  # a caller's bools may be any non-zero byte
    revealed = to_mask([outline(terrain, tile, flooded, ground)], tile)
    return raster.paint(mines, slices(tile, terrain.frame(tile)), revealed)


def changed(tile: Rect) -> BoardError:
    return BoardError(
        f"the hazards in {describe(tile)} differ from one reading to the next; the source must "
        "not change, and hazard must judge each pixel by its own value alone"
    )


def _read(terrain: Terrain, tile: Rect) -> tuple[Mask, Ground]:
    frame = terrain.frame(tile)
    values, missing = terrain.source.read(frame)
    mines, outside = find_hazards(terrain.hazard, values, frame), EMPTY
    if missing is not None:
        mines = mines | missing if terrain.nodata == "hazard" else mines & ~missing
        if terrain.nodata == "outside":
            outside = from_mask(missing, frame)
    blanks = blanks_of(mines, frame).clip(tile.grow(1)) - outside
    return mines, Ground(label(blanks), outside)
