"""Draws a map in four colours. From afar, a pixel blends those of all that it stands for."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..._base.geometry import Codes, Rect, slices
from ..._kernel.bins import Bins
from ..._kernel.bits import Bitmap, from_mask
from .._flood.tiles import Flooded
from .._frames import Terrain
from .layers import kinds

NOT_REACHED, HAZARD = (226, 208, 160), (74, 62, 54)
REACHED, NO_DATA = (44, 123, 214), (255, 255, 255)
_FINE = 64  # parts of a level of colour, in which the tiles under one pixel are summed


def tints(
    terrain: Terrain, tile: Rect, flooded: Flooded | None, rect: Rect, scale: int
) -> tuple[Rect, NDArray[np.int16]]:
    """Where a tile lies in the picture of `rect`, and how it changes the colours there."""
    part, edges = tile.clip(rect), []
    for start, length, first, end in (
        (rect.top, rect.height, part.top, part.bottom),
        (rect.left, rect.width, part.left, part.right),
    ):
        cuts = np.arange(first - (first - start) % scale, end + scale, scale)
        edges.append(np.minimum(cuts, start + length))
    mines, reached, outside = kinds(terrain, tile, flooded)
    reached = reached.spans() if isinstance(reached, Bitmap) else reached
    hazards = from_mask(mines[slices(part, terrain.frame(tile))], part)
    change = np.zeros((len(edges[0]) - 1, len(edges[1]) - 1, 3), np.int16)
    for cells, colour in ((hazards, HAZARD), (reached, REACHED), (outside, NO_DATA)):
        bins = Bins(*edges)
        bins.add(cells.clip(part))
        shares = bins.counts / bins.areas(slice(None))
        for channel, step in enumerate(np.subtract(colour, NOT_REACHED)):
            change[..., channel] += np.rint(_FINE * step * shares).astype(np.int16)
    corner = (part.top - rect.top) // scale, (part.left - rect.left) // scale
    return Rect(*corner, *change.shape[:2]), change


def pixels(rect: Rect, scale: int, changes: Iterable[tuple[Rect, NDArray[np.int16]]]) -> Codes:
    colours = np.empty((-(-rect.height // scale), -(-rect.width // scale), 3), np.int16)
    colours[:] = np.multiply(_FINE, NOT_REACHED) + _FINE // 2
    for place, change in changes:
        colours[slices(place)] += change
    colours //= _FINE
    return colours.clip(0, 255, out=colours).astype(np.uint8)
