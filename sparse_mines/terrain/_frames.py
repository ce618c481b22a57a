"""`Terrain`: a raster with the rules of its flood, which reads the hazards round a tile.

Pixels in a *ring* round a tile can reveal pixels inside it. Whether those are passable depends on
a *frame* that is wider by the clearance again, so the frame is what is read.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from .._base.geometry import Mask, Point, Rect
from .._kernel.bits import from_mask
from .._kernel.spans import EMPTY, Spans
from ._hazards import Hazard, Nodata, find_hazards
from ._sources.source import Source


@dataclass(frozen=True)
class Terrain:
    source: Source
    hazard: Hazard
    nodata: Nodata
    clearance: int
    diagonal: bool
    wrap: bool
    click: Point | None

    @property
    def ring(self) -> int:
        return max(self.clearance, 1)

    def frame(self, tile: Rect) -> Rect:
        """With `wrap` it may run past the first and last columns."""
        frame, bounds = tile.grow(self.ring + self.clearance), self.source.bounds
        return frame.clip(
            bounds._replace(left=frame.left, width=frame.width) if self.wrap else bounds
        )

    def parts(self, tile: Rect) -> list[Rect]:
        """The rectangles of the raster that make up a tile's frame, from left to right."""
        frame, width = self.frame(tile), self.source.bounds.width
        lefts = [frame.left, *range(frame.left - frame.left % width + width, frame.right, width)]
        return [
            frame._replace(left=left % width, width=right - left)
            for left, right in zip(lefts, [*lefts[1:], frame.right], strict=True)
        ]

    def for_worker(self, tile: Rect) -> Self:
        return replace(self, source=self.source.for_worker(self.parts(tile)))

    def read_frame(self, tile: Rect) -> tuple[Mask, Spans]:
        """The hazards in the tile's frame, and the pixels there that are outside the map."""
        found, outside, place = [], EMPTY, self.frame(tile)
        for part in self.parts(tile):
            values, missing = self.source.read(part)
            mines = find_hazards(self.hazard, values, part)
            if missing is not None:
                mines = mines | missing if self.nodata == "hazard" else mines & ~missing
                if self.nodata == "outside":
                    outside |= from_mask(missing, place._replace(width=part.width))
            found.append(mines)
            place = place._replace(left=place.left + part.width)
        return found[0] if len(found) == 1 else np.hstack(found), outside
