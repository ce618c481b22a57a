"""`NoGuessMines`: the field, which makes its tiles as play arrives and remembers the latest."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

import numpy as np

from ..._base.errors import BoardError, TooLargeError
from ..._base.geometry import (
    INFINITE,
    NO_POINTS,
    Codes,
    Mask,
    Point,
    Points,
    Rect,
    cells_of,
    pairs_of,
    slices,
    square,
)
from ..._kernel.points import add_counts, from_spans, sort_unique
from ..._kernel.rects import pieces_of, to_rects
from ..._kernel.spans import Spans
from ..._sets.union import union
from ..field import MineField, merged, not_listed, only_inside
from .doors import SIDE, blanks_in_doors, tile_rect
from .tile import make_tile

LEAST_DENSITY, MOST_DENSITY = 0.12, 0.25

# The most tiles that one query may need. They cover 4096 x 4096 cells. As many are remembered, in
# about 7 MB, so no query makes a tile twice.
MAX_TILES = 2**14


@lru_cache(maxsize=MAX_TILES)
def _packed_tile(seed: int, aim: int, tile_row: int, tile_col: int, safe: Point | None) -> bytes:
    return np.packbits(make_tile(seed, aim, tile_row, tile_col, safe)).tobytes()


class NoGuessMines(MineField):
    seed: int
    density: float
    safe: Point
    no_guess = True
    patch_bits = 3  # A patch of 32 x 32 and the cells round it would need nine tiles.

    def __init__(self, density: float, seed: int, safe: Point) -> None:
        if not LEAST_DENSITY <= density <= MOST_DENSITY:
            raise BoardError(
                f"a world that needs no guess takes a density from {LEAST_DENSITY} to "
                f"{MOST_DENSITY}, not {density!r}"
            )
        self.bounds, self.density, self.seed, self.safe = INFINITE, density, seed, safe
        self._aim = int(density * SIDE**2 + 0.5)
        self._tiles_round_safe = _tiles_under(square(*safe, 1))

    def __str__(self) -> str:
        return f"density {self.density:g}, no guess"

    def start_near(self, row: int, col: int) -> Point:
        """The nearest door of the cell's tile."""
        top, left, _, _ = tile_rect(row // SIDE, col // SIDE)
        doors = blanks_in_doors(self.seed, row // SIDE, col // SIDE)
        starts = [(top + down, left + across) for down, across in doors]
        return min(starts, key=lambda start: max(abs(start[0] - row), abs(start[1] - col)))

    def _tile(self, tile_row: int, tile_col: int) -> Mask:
        safe = None
        if self._tiles_round_safe.contains(tile_row, tile_col):
            safe = self.safe[0] - SIDE * tile_row, self.safe[1] - SIDE * tile_col
        packed = _packed_tile(self.seed, self._aim, tile_row, tile_col, safe)
        return np.unpackbits(np.frombuffer(packed, np.uint8)).reshape(SIDE, SIDE).view(np.bool_)

    def check_affordable(self, rect: Rect) -> None:
        _check_count(_tiles_under(rect.clip(self.bounds)).area)

    def cost(self, rect: Rect) -> int:
        """A tile counts as one mine for each cell, which makes a flood's windows stay small."""
        return SIDE**2 * _tiles_under(rect).area

    def within(self, rect: Rect) -> Points:
        self.check_affordable(rect)
        return super().within(rect)

    def fetch(self, rect: Rect, most: int) -> Points | None:
        if self.cost(rect) > min(most, MAX_TILES * SIDE**2):
            return None
        if not rect.area:
            return NO_POINTS
        return np.ascontiguousarray(np.argwhere(self.mask(rect)) + np.array(rect[:2]), np.int64)

    def mask(self, rect: Rect) -> Mask:
        self.check_affordable(rect)
        mask = np.zeros(rect[2:], np.bool_)
        for place in cells_of(_tiles_under(rect.clip(self.bounds))):
            whole = tile_rect(*place)
            part = whole.clip(rect)
            mask[slices(part, rect)] = self._tile(*place)[slices(part, whole)]
        return mask

    def under(self, pieces: Sequence[Spans]) -> Points:
        """It makes only the tiles that the pieces meet."""
        places = [_places_of(piece) for piece in pieces]
        _check_count(union(places).area())
        found = map(self._mines_in, map(from_spans, places))
        return merged(list(map(only_inside, found, pieces)))

    def counts(self, cells: Points, radius: int) -> Codes:
        corners = [(down, across) for down in {-radius, radius} for across in {-radius, radius}]
        near = np.concatenate([cells + corner for corner in corners])
        places = sort_unique(near.clip(INFINITE.top, INFINITE.bottom - 1) // SIDE)
        _check_count(len(places))
        counts = np.zeros(len(cells), np.uint8)
        add_counts(cells, self._mines_in(places), radius, counts)
        return counts

    def _mines_in(self, places: Points) -> Points:
        found = [
            np.argwhere(self._tile(*place)) + tile_rect(*place)[:2] for place in pairs_of(places)
        ]
        return sort_unique(np.ascontiguousarray(np.concatenate([NO_POINTS, *found]), np.int64))

    def has_exactly(self, hidden: int) -> bool:
        return False  # No game reveals most of an endless world.

    def same_mines(self, other: MineField) -> bool:
        facts = attrgetter("no_guess", "density", "seed", "safe")
        return bool(facts(self) == facts(other))

    def listed(self) -> Points:
        raise not_listed(self)

    def given(self) -> tuple[Points, Points]:
        return NO_POINTS, NO_POINTS

    def check_editable(self) -> None:
        raise BoardError(
            "the mines of a world that needs no guess cannot be changed, since it might then need "
            "one; for a safe first click, use start_near"
        )

    def edited(self, add: Points, remove: Points) -> MineField:
        self.check_editable()
        return self


def _tiles_under(rect: Rect) -> Rect:
    top, left = rect.top // SIDE, rect.left // SIDE
    bottom, right = -(-rect.bottom // SIDE), -(-rect.right // SIDE)
    return Rect(top, left, bottom - top, right - left) if rect.area else Rect(0, 0, 0, 0)


def _places_of(cells: Spans) -> Spans:
    """The rows and columns, among tiles, of those that some cells meet."""
    rects = to_rects(cells.clip(INFINITE))
    corners, ends = rects[:, :2] // SIDE, -(-(rects[:, :2] + rects[:, 2:]) // SIDE)
    return union(pieces_of(np.unique(np.hstack([corners, ends - corners]), axis=0)))


def _check_count(tiles: int) -> None:
    if tiles > MAX_TILES:
        raise TooLargeError(
            f"that needs {tiles:,} tiles of {SIDE} x {SIDE} cells, and in a world that needs no "
            f"guess the limit is {MAX_TILES:,}; ask for less at a time"
        )
