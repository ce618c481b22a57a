"""Draws a rectangle of cells: classic tiles close up, shaded pixels from afar."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.checks import as_int_in
from .._base.codes import Cell
from .._base.errors import BoardError, TooLargeError
from .._base.extras import require
from .._base.geometry import Codes, Points, Rect
from .._kernel.bins import Bins
from .palette import COLOURS, HIDDEN_MINE, OPEN, blend

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_SIZE = 2**13  # the longest side that a picture may have, in pixels

# The side of one cell's tile, in pixels.
_LARGEST_TILE = 32
_SMALLEST_TILE = 8  # below this no digit is legible, and a cell is one flat colour
_DRAWN_TILE = 128  # tiles are drawn large and scaled down, for smooth edges

# From afar, a pixel with even one hidden cell is at least this dark, so that the cell can be found.
_FAINTEST = 0.6

# The number of steps from open to hidden. A palette of 256 has room for these and for the marks.
_SHADES = 250

# Pixels are shaded this many rows at a time, so that no scratch array is as large as the picture.
_ROWS = 64


class Canvas:
    """A picture of `rect` whose longer side is at most `size`.

    If `scale` is 1, pass the cells' codes to `close_up`. Otherwise a pixel is `scale` cells a
    side: count the hidden ones into `bins`, and pass those to `from_afar`.
    """

    def __init__(self, rect: Rect, size: object) -> None:
        self.size = as_int_in(size, "size", 1)
        if self.size > MAX_SIZE:
            raise TooLargeError(
                f"a picture of size {self.size:,} is past the limit of {MAX_SIZE:,}"
            )
        if not rect.area:
            raise BoardError("rect holds no cell of the board, so there is nothing to draw")
        self._pillow = require("PIL.Image", "image", "drawing")
        self.rect = rect
        self.scale = -(-max(rect[2:]) // self.size)

    def close_up(self, codes: Codes) -> Image:
        side = min(self.size // max(codes.shape), _LARGEST_TILE)
        pixels = _tiles(side)[codes].transpose(0, 2, 1, 3, 4)
        return self._image(pixels.reshape(len(codes) * side, -1, 3))

    def flat(self, pixels: Codes) -> Image:
        """The picture with these colours, enlarged as `close_up` would be."""
        side = min(self.size // max(self.rect[2:]), _LARGEST_TILE) or 1
        return self._image(pixels.repeat(side, 0).repeat(side, 1) if side > 1 else pixels)

    def bins(self) -> Bins:
        """A bin for each pixel, in which to count the hidden cells."""
        top, left, height, width = self.rect
        rows, cols = (
            np.array([*range(start, start + length, self.scale), start + length], np.int64)
            for start, length in ((top, height), (left, width))
        )
        return Bins(rows, cols)

    def from_afar(self, hidden: Bins, marks: dict[int, Points]) -> Image:
        """Shade each pixel by its share of hidden cells.

        `marks` lists cells, such as flags, under their code. A pixel that holds one takes that
        code's colour instead, and later codes win.
        """
        indices = np.empty(hidden.counts.shape, np.uint8)
        for top in range(0, len(indices), _ROWS):
            rows = slice(top, top + _ROWS)
            share = hidden.counts[rows] / hidden.areas(rows)
            shade = np.where(share > 0, _FAINTEST + (1 - _FAINTEST) * share, 0)
            indices[rows] = np.rint(_SHADES * shade)
        palette = [blend(OPEN, COLOURS[Cell.HIDDEN], i / _SHADES) for i in range(_SHADES + 1)]
        for code, cells in marks.items():
            indices.reshape(-1)[hidden.places(cells)] = len(palette)
            palette.append(COLOURS[code])
        hidden.release()
        image = self._image(indices)
        image.putpalette(np.array(palette, np.uint8).tobytes())
        return image.convert("RGB")

    def _image(self, pixels: Codes) -> Image:
        image: Image = self._pillow.fromarray(pixels)
        return image


@lru_cache(maxsize=8)
def _tiles(side: int) -> Codes:
    """The picture of each code, indexed by it."""
    tiles = np.zeros((256, side, side, 3), np.uint8)
    for code, colour in COLOURS.items():
        if side >= _SMALLEST_TILE and code != Cell.OFF_BOARD:
            tiles[code] = np.asarray(_draw_tile(code).resize((side, side), reducing_gap=2))
        else:
            tiles[code] = blend(OPEN, colour, 0.35) if code <= Cell.EIGHT else colour
    return tiles


def _draw_tile(code: int) -> Any:
    from PIL import Image, ImageDraw, ImageFont

    def at(*sixteenths: float) -> list[float]:
        return [value * _DRAWN_TILE / 16 for value in sixteenths]

    white, black, slate = (255, 255, 255), (0, 0, 0), COLOURS[Cell.HIDDEN]
    tile = Image.new("RGB", (_DRAWN_TILE, _DRAWN_TILE), blend(OPEN, black, 0.2))
    draw = ImageDraw.Draw(tile)
    if code <= Cell.EXPLODED:
        draw.rectangle(at(0.6, 0.6, 16, 16), COLOURS[code] if code == Cell.EXPLODED else OPEN)
    else:
        draw.polygon(at(0, 0, 16, 0, 0, 16), blend(slate, white, 0.75))
        draw.polygon(at(16, 16, 16, 0, 0, 16), blend(slate, black, 0.2))
        draw.rectangle(at(1.5, 1.5, 14.4, 14.4), blend(slate, white, 0.35))
    if Cell.ONE <= code <= Cell.EIGHT:
        font, centre = ImageFont.load_default(0.8 * _DRAWN_TILE), 0.52 * _DRAWN_TILE
        draw.text((centre, centre), str(int(code)), COLOURS[code], font, "mm", stroke_width=4)
    elif code == Cell.FLAGGED:
        draw.polygon(at(9.5, 2.5, 9.5, 9, 3.2, 5.8), COLOURS[Cell.EXPLODED])
        draw.rectangle(at(8.6, 2.5, 9.6, 12), black)
        draw.rectangle(at(5, 11.6, 12.4, 13), black)
    elif code in (Cell.EXPLODED, HIDDEN_MINE):
        for spike in ((8, 2.3, 8, 13.7), (2.3, 8, 13.7, 8), (4, 4, 12, 12), (4, 12, 12, 4)):
            draw.line(at(*spike), black, _DRAWN_TILE // 14)
        draw.ellipse(at(4, 4, 12, 12), black)
        draw.ellipse(at(5.8, 5.8, 7.6, 7.6), white)
    return tile
