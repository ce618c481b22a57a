"""Mines as a pure function of seed and position. docs/seeds.md is the specification.

Every cell is a mine with the same probability, independently. Dense fields hash each cell. Sparse
fields throw a Poisson number of darts at each chunk; a cell that is hit is a mine, which gives
the same distribution at a cost that follows the mines.
"""

from __future__ import annotations

import decimal
import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.geometry import (
    INFINITE,
    MAX_SIDE,
    NO_POINTS,
    Codes,
    Mask,
    Point,
    Points,
    Rect,
    are_inside,
    blocks_of,
    cells_of,
    halves,
    points_of,
    square,
)
from .._kernel.points import add_counts, from_spans, inside, sort_unique
from .._kernel.spans import EMPTY, Spans, from_rect
from .edited import EditedMines
from .field import MAX_MINES, MineField, merged, not_listed, only_inside, too_many
from .hashing import Words, draw, draw_one

# To tell a win, the mines are counted this many at a time, which bounds the memory that it takes.
_COUNTED_AT_ONCE = 2**20
# Counting the mines of a board with this many cells takes too little time to matter.
_SMALL_BOARD = 2**20

# These four are part of the specification, so they can never change.
_DENSE = 1 / 16  # from this density up, each cell is hashed
_DARTS = 8  # a square chunk is the smallest one that expects this many darts
_MAX_BITS = 60  # no side of a chunk is longer than 2**60
_LANE_BITS = 4  # each lane's chunks are 2**4 times as thin as those of the next

# How many hashes are computed at a time. At 2**14, making mines takes 1.4x the time.
_BATCH = 2**16

# When the box round a piece has at most this many mines, making them all is quicker than halving
# the piece again. A diagonal piece takes 1.3x the time at 2**9, and 2.5x at 2**17.
_CHEAP = 2**13

# Decimal's exp and ln are correctly rounded by its standard, unlike those of float.
_EXACT = decimal.Context(100, decimal.ROUND_HALF_EVEN, Emin=-9999, Emax=9999, traps=[])


class _Zone(NamedTuple):
    """A part of the plane that is cut into chunks of 2**row_bits by 2**col_bits cells."""

    rect: Rect
    row_bits: int
    col_bits: int

    def chunks(self, rect: Rect) -> Rect:
        """The chunks that a rectangle meets, in chunk coordinates."""
        top, left = rect.top >> self.row_bits, rect.left >> self.col_bits
        bottom, right = (rect.bottom - 1) >> self.row_bits, (rect.right - 1) >> self.col_bits
        return Rect(top, left, bottom - top + 1, right - left + 1)


class SeededMines(MineField):
    seed: int
    density: float

    def __init__(self, bounds: Rect, density: float, seed: int, safe: Point | None) -> None:
        self.bounds = bounds
        self.density = density
        self.seed = seed
        self.safe = safe
        self._cleared = from_rect(square(*safe, 1)) if safe else EMPTY
        self._zones = _zones(density) if 0 < density < _DENSE else ()
        self._key = np.array([draw_one(seed, 2 if self._zones else 1)], np.uint64)

    def __str__(self) -> str:
        return f"density {self.density:g}"

    def cost(self, rect: Rect) -> int:
        if not self._zones:
            return math.ceil(rect.area * self.density)
        cells = sum(
            zone.chunks(part).area << zone.row_bits + zone.col_bits
            for zone, part in self._parts(rect)
        )
        return math.ceil(cells * self.density)

    def fetch(self, rect: Rect, most: int) -> Points | None:
        if self.cost(rect) > most:
            return None
        found = [NO_POINTS]
        if self._zones:
            for zone, part in self._parts(rect):
                for chunks in _batches(zone.chunks(part), _BATCH // (4 * _DARTS)):
                    found.append(self._throw_darts(zone, from_spans(from_rect(chunks)), part))
            return self._spared(sort_unique(np.concatenate(found)))
        if self.density and rect.area:
            found += map(self._hash_rect, _batches(rect, _BATCH))
        return self._spared(np.concatenate(found))

    def under(self, pieces: Sequence[Spans]) -> Points:
        """A piece that fills little of its box is halved, so that few mines are made in vain."""
        compact, cost, todo = [], 0, list(pieces)
        while todo:
            piece = todo.pop()
            box = piece.bounds()
            price = self.cost(box)
            if price > _CHEAP and box.area > 4 * piece.area():
                todo += [piece.clip(half) for half in halves(box)]
                continue
            cost += price
            if cost > MAX_MINES:
                raise too_many(box)
            compact.append(piece)
        return merged([only_inside(self.within(piece.bounds()), piece) for piece in compact])

    def counts(self, cells: Points, radius: int) -> Codes:
        counts, steps = np.zeros(len(cells), np.uint8), points_of(cells_of(square(0, 0, radius)))
        size = _BATCH // (4 * _DARTS if self._zones else len(steps))
        for start in range(0, len(cells) if self.density else 0, size):
            batch = slice(start, start + size)
            near = _clipped((cells[batch, None] + steps).reshape(-1, 2), self.bounds)
            add_counts(cells[batch], self._mines_at(near), radius, counts[batch])
        return counts

    def listed(self) -> Points:
        raise not_listed(self)

    def given(self) -> tuple[Points, Points]:
        return NO_POINTS, NO_POINTS

    def edited(self, add: Points, remove: Points) -> MineField:
        return EditedMines.of(self).edited(add, remove)

    def has_exactly(self, hidden: int) -> bool:
        """Counting the mines means making them all, so it is put off for as long as possible.

        While `hidden` is far from the expected number of mines, the answer is no. To bring it
        close, a player must reveal nearly every safe cell, which costs as much as the count does.
        """
        fewest, most = self._likely_counts
        if not fewest <= hidden <= most:
            return False
        room = self.bounds.area - self._cleared.area()
        if self.density == 1:
            return hidden == room
        if hidden >= room > MAX_MINES:  # Only a saved game can be so. See `can_tell_a_win`.
            return False
        return hidden == self._count

    def can_tell_a_win(self) -> bool:
        """Whether that is affordable.

        At a density very near 1, a game starts close to the expected number of mines. It might be
        won at once, and only a count of the whole board could tell.
        """
        area = self.bounds.area
        return self.density == 1 or area <= _SMALL_BOARD or self._likely_counts[1] < area

    @cached_property
    def _likely_counts(self) -> tuple[int, int]:
        """The fewest and the most mines that a seed can be expected to give.

        By Bernstein's inequality, the chance of a count more than 22 standard deviations plus 160
        from the mean is below 10**-100. The rest of the margin covers the cells that `safe` clears.
        """
        mean = self.bounds.area * Fraction(self.density)
        margin = math.ceil(22 * math.sqrt(mean * (1 - self.density))) + 200
        return math.floor(mean) - margin, math.ceil(mean) + margin

    @cached_property
    def _count(self) -> int:
        count, todo = 0, [self.bounds]
        while todo:
            rect = todo.pop()
            mines = self.fetch(rect, _COUNTED_AT_ONCE)
            if mines is None:
                todo += halves(rect)
            else:
                count += len(mines)
        return count

    def _parts(self, rect: Rect) -> list[tuple[_Zone, Rect]]:
        """Each zone that `rect` meets, with the part of `rect` that lies in it."""
        return [(zone, part) for zone in self._zones if (part := rect.clip(zone.rect)).area]

    def _spared(self, mines: Points) -> Points:
        """Sorted mines, less those on or beside the safe cell."""
        cleared = inside(mines, self._cleared)
        return mines.compress(~cleared, axis=0) if cleared.any() else mines

    def _mines_at(self, cells: Points) -> Points:
        """The sorted mines among cells of the board, and perhaps others close by."""
        if not self._zones:
            words = draw(draw(self._key, cells[:, 0]), cells[:, 1])
            return self._spared(sort_unique(cells.compress(self._is_mine(words), axis=0)))
        found = [NO_POINTS]
        for zone, part in self._parts(self.bounds):
            chunks = _clipped(cells, part) >> np.array([zone.row_bits, zone.col_bits])
            if len(chunks):
                found.append(self._throw_darts(zone, sort_unique(chunks), part))
        return self._spared(sort_unique(np.concatenate(found)))

    def _is_mine(self, words: Words) -> Mask:
        return words <= np.uint64(int(self.density * 2**64) - 1)

    def _hash_rect(self, rect: Rect) -> Points:
        keys = draw(self._key, np.arange(rect.height, dtype=np.int64) + rect.top)
        words = draw(keys[:, None], np.arange(rect.width, dtype=np.int64) + rect.left)
        rows, cols = np.divmod(np.flatnonzero(self._is_mine(words)), rect.width)
        return np.stack([rows + np.int64(rect.top), cols + np.int64(rect.left)], axis=1)

    def _throw_darts(self, zone: _Zone, chunks: Points, rect: Rect) -> Points:
        """The cells of `rect` that the darts of these chunks hit."""
        shape_key = draw(self._key, 64 * zone.row_bits + zone.col_bits)
        keys = draw(draw(shape_key, chunks[:, 0]), chunks[:, 1])
        thresholds = _poisson_thresholds(self.density, zone.row_bits + zone.col_bits)
        darts = np.searchsorted(thresholds, draw(keys, 0), "right")
        # For each dart, find its chunk, and its number among that chunk's darts.
        chunk = np.repeat(np.arange(len(keys)), darts)
        number = np.arange(len(chunk)) - (np.cumsum(darts) - darts)[chunk]
        keys, hit = keys[chunk], chunks.take(chunk, axis=0)
        hit[:, 0] = _land(hit[:, 0], zone.row_bits, draw(keys, 2 * number + 1))
        hit[:, 1] = _land(hit[:, 1], zone.col_bits, draw(keys, 2 * number + 2))
        return _clipped(hit, rect)


def _clipped(cells: Points, rect: Rect) -> Points:
    return cells.compress(are_inside(cells, rect), axis=0)


def _batches(rect: Rect, size: int) -> list[Rect]:
    """`rect` cut into blocks of at most `size` cells, whose cells follow on in reading order."""
    return list(blocks_of(rect, max(size // rect.width, 1), size))


def _land(chunks: NDArray[np.int64], bits: int, words: Words) -> NDArray[np.int64]:
    """Where darts land along one axis. A word's low bits are the offset into the chunk."""
    offsets: NDArray[np.int64] = (words & np.uint64(2**bits - 1)).view(np.int64)
    return (chunks << bits) + offsets


@lru_cache(maxsize=64)
def _zones(density: float) -> tuple[_Zone, ...]:
    """The plane's zones: square chunks, except in lanes of flatter ones along the positive axes.

    Finite boards start at (0, 0), so the lanes keep a board of a few very long rows or columns
    from paying for whole squares that lie almost wholly off it.

        (0, 0) +--------+------------------------
               |        |======= lanes ==========     each 16 times as flat as the one below
               | square +--------+--------+------
               +--+-----+ square | square |
               |||      |        |        |
    """
    bits = next((b for b in range(_MAX_BITS) if density * 4**b >= _DARTS), _MAX_BITS)
    if bits < 2 * _LANE_BITS:
        return (_Zone(INFINITE, bits, bits),)
    side, lanes, far = 1 << bits, 1 << bits - _LANE_BITS, 2 * MAX_SIDE
    squares = [
        Rect(-far, -far, far, 2 * far),
        Rect(0, -far, far, far),
        Rect(0, 0, side, side),
        Rect(lanes, side, side - lanes, far),
        Rect(side, lanes, far, far),
    ]
    zones = [_Zone(rect, bits, bits) for rect in squares]
    for thin in range(bits - _LANE_BITS, -1, -_LANE_BITS):
        long = min(2 * bits - thin, _MAX_BITS)
        start = 1 << thin - _LANE_BITS if thin >= _LANE_BITS else 0
        zones.append(_Zone(Rect(start, side, (1 << thin) - start, far), thin, long))
        zones.append(_Zone(Rect(side, start, far, (1 << thin) - start), long, thin))
    return tuple(zones)


@lru_cache(maxsize=256)
def _poisson_thresholds(density: float, area_bits: int) -> Words:
    """Entry n is 2**64 times the chance that a chunk gets at most n darts, rounded down."""
    with decimal.localcontext(_EXACT):
        mean = -(1 - Decimal(density)).ln() * 2**area_bits
        chance = total = (-mean).exp()
        thresholds: list[int] = []
        while (threshold := int(total * 2**64)) < 2**64 - 1:
            thresholds.append(threshold)
            chance = chance * mean / len(thresholds)
            total += chance
    return np.array(thresholds, np.uint64)
