"""The colours of cells, in pictures and in the colour table of a GeoTIFF."""

from typing import TypeAlias

from .._base.codes import Cell

Colour: TypeAlias = tuple[int, int, int]

HIDDEN_MINE = 11  # a code that only pictures use, for a mine that `show_mines` gives away

OPEN: Colour = (240, 238, 232)
COLOURS: dict[int, Colour] = {
    Cell.BLANK: OPEN,
    Cell.ONE: (25, 80, 220),
    Cell.TWO: (20, 130, 40),
    Cell.THREE: (215, 35, 35),
    Cell.FOUR: (20, 20, 125),
    Cell.FIVE: (125, 20, 20),
    Cell.SIX: (15, 128, 128),
    Cell.SEVEN: (30, 30, 30),
    Cell.EIGHT: (115, 115, 115),
    Cell.EXPLODED: (235, 30, 30),
    Cell.FLAGGED: (245, 130, 20),
    HIDDEN_MINE: (0, 0, 0),
    Cell.OFF_BOARD: (255, 255, 255),
    Cell.HIDDEN: (112, 126, 146),
}


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
