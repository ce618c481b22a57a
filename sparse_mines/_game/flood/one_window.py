"""`Window`: floods one rectangle.

The *walls* are the revealed and flagged cells. The rules are then three lines of set algebra:

    blanks  = window - walls - grow(mines)
    reached = the connected areas of blanks that hold a start
    reveal  = starts | (grow(reached) - walls)

Only the mines that are *obstacles* can shape the result: those that are crowded, or near a wall, a
start or the window's edge. The flood passes over the others. So tiles of bits are stored under the
obstacles alone, and the rest of the window is a plain, held as spans.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np

from ..._base.geometry import Points, Rect
from ..._base.threads import in_parallel
from ..._kernel.connect import label
from ..._kernel.crowding import obstacle_tiles
from ..._kernel.points import in_rows, inside
from ..._kernel.spans import EMPTY, Spans, from_rect, stacked
from ..._kernel.tile_flood import flood_tiles
from ..._kernel.tiles import Part, TileSet, all_under, count_under
from ..._kernel.tree import SHATTER
from ..._sets.union import joined_size, union
from . import windows

# With this many mines and spans to a tile, a window stores every tile and seeks no obstacles. That
# is from 0.7% mines up, where the two ways take the same time.
WORK_PER_TILE = 7


class Outcome(NamedTuple):
    opened: Spans
    buried: int  # how many mines that passes over
    spill: Spans  # the cells that the flood reached outside the window


class Window:
    def __init__(
        self, rect: Rect, frame: Rect, mines: Points, walls: list[Spans], starts: list[Spans]
    ) -> None:
        """The `frame` is `rect` and the cells round it. The mines and walls are those in that."""
        self.rect, self.frame = rect, frame
        self._mines, self._walls, self._starts = mines, walls, starts
        self.work = len(mines) + sum(wall.size for wall in walls)
        self._is_dense = WORK_PER_TILE * count_under(frame) <= self.work

    def would_shatter(self) -> bool:
        """Whether its spans would cut many tall ones at many rows, at a quadratic cost."""
        if self._is_dense:
            return False  # Walls are painted into tiles one piece at a time.
        pieces = self._walls + self._starts
        spans = sum(piece.size for piece in pieces)
        allowed = SHATTER * (spans + len(self._mines) + windows.SMALL_WORK)
        if spans <= SHATTER or self.frame.area <= 2 * allowed:
            return False
        if sum(piece.widest for piece in pieces) <= SHATTER:
            return False  # no row crosses enough spans, so the mines need no sorting
        return joined_size(pieces, self._mines) > allowed

    def flood(self) -> Outcome:
        if self._is_dense:
            return self._flood_with_tiles(all_under(self.frame), EMPTY)
        walls, starts = union(self._walls), union(self._starts)
        self._walls, self._starts, ground = [walls], [starts], from_rect(self.rect) - walls
        if len(self._mines) and len(places := self._obstacle_tiles(ground, walls, starts)):
            return self._flood_with_tiles(places, ground)
        if not walls:
            return Outcome(ground, len(self._mines), from_rect(self.frame) - ground)
        areas = label(ground)
        plain = areas.only(areas.touching(starts))
        return Outcome(plain, _count_inside(self._mines, plain, self.frame), self._spill(plain))

    def _obstacle_tiles(self, ground: Spans, walls: Spans, starts: Spans) -> Points:
        """Mines deep in earlier openings need no tiles. If there are many, it drops them."""
        risky = (walls | starts).grow(2)
        if walls and len(self._mines) > windows.SMALL_WORK:
            near_ground = ground.grow()
            risky, matter = risky & near_ground, inside(self._mines, near_ground)
            if 3 * np.count_nonzero(matter) < 2 * len(matter):  # Else the copy would not pay.
                self._mines = self._mines.compress(matter, axis=0)
        if not len(self._mines):
            return self._mines
        return obstacle_tiles(self._mines, self.rect.grow(-2), risky)

    def _flood_with_tiles(self, places: Points, ground: Spans) -> Outcome:
        """The `ground` is the cells that are no walls, though it may leave out those in tiles."""
        tiles = TileSet(places, self._mines, self.rect, self._walls)
        plain = flood_tiles(tiles, ground, union(self._starts))
        parts = in_parallel(partial(self._outcome_in, tiles, plain), tiles.parts)
        opened, spill = stacked([p.opened for p in parts]), stacked([p.spill for p in parts])
        if ground:  # A cell on the rim that has a neighbour in no tile must be a blank.
            spill |= self._spill(opened) - tiles.cells
        return Outcome(opened, sum(part.buried for part in parts), spill)

    def _outcome_in(self, tiles: TileSet, plain: Spans, part: Part) -> Outcome:
        """Its share in one range of rows, but for what spills outside the tiles."""
        rows = part.rows
        unopened, hidden = tiles.unopened(part)
        whole = tiles.cells.clip(rows) | plain.clip(rows)
        mines = in_rows(self._mines, rows)
        cells = whole.clip(self.frame) - unopened
        buried = _count_inside(mines, whole.clip(self.rect), self.frame.clip(rows)) - hidden
        opened = cells.clip(self.rect)
        return Outcome(opened, buried, EMPTY if opened is cells else cells - from_rect(self.rect))

    def _spill(self, opened: Spans) -> Spans:
        """The cells outside the window that touch some opened ones, and are no walls."""
        if self.rect == self.frame:
            return EMPTY
        rim = opened - from_rect(self.rect.grow(-1))
        return rim.grow().clip(self.frame) - from_rect(self.rect) - union(self._walls)


def _count_inside(mines: Points, cells: Spans, box: Rect) -> int:
    """How many of the mines in `box` lie in `cells`.

    We count the others and subtract. On a sparse board that reads only a few rows.
    """
    others = from_rect(box) - cells
    return len(mines) - int(np.count_nonzero(inside(mines, others))) if others else len(mines)
