"""Where a player comes into a tile.

Each edge between two tiles has a *door*, a clear patch three cells wide and two deep on each side.
The middle cell on one side is a blank, so whoever opens it opens the other side too.
"""

from ..._base.geometry import Point, Rect
from ..hashing import draw_one

SIDE = 32  # of a tile

_DOOR_PLACES = range(4, SIDE - 4)  # where along its edge a door's middle may lie
_LEVEL, _UPRIGHT, _MINES = range(3)  # the streams of a tile: its top door, its left one, its mines


def _key(seed: int, stream: int, tile_row: int, tile_col: int) -> int:
    key = seed
    for counter in (3, stream, tile_row, tile_col):
        key = draw_one(key, counter % 2**64)
    return key


def mines_key(seed: int, tile_row: int, tile_col: int) -> int:
    return _key(seed, _MINES, tile_row, tile_col)


def blanks_in_doors(seed: int, tile_row: int, tile_col: int) -> list[Point]:
    """The middle of its top, left, bottom and right door, counted from its corner."""

    def place(stream: int, down: int, across: int) -> int:
        word = _key(seed, stream, tile_row + down, tile_col + across)
        return _DOOR_PLACES[word % len(_DOOR_PLACES)]

    return [
        (0, place(_LEVEL, 0, 0)),
        (place(_UPRIGHT, 0, 0), 0),
        (SIDE - 1, place(_LEVEL, 1, 0)),
        (place(_UPRIGHT, 0, 1), SIDE - 1),
    ]


def tile_rect(tile_row: int, tile_col: int) -> Rect:
    return Rect(SIDE * tile_row, SIDE * tile_col, SIDE, SIDE)
