"""`Window`: floods one rectangle, by spans if its mines are sparse and by bits if they are dense.

Either way the rules are three lines of set algebra. The *walls* are the revealed and flagged cells.

    blanks  = window - walls - grow(mines)
    reached = the connected areas of blanks that hold a start
    reveal  = starts | (grow(reached) - walls)
"""

from __future__ import annotations

import numpy as np

from ..._base.geometry import Points, Rect
from ..._kernel.bit_flood import flood_bits
from ..._kernel.bits import Bitmap, words_for
from ..._kernel.connect import label
from ..._kernel.crowding import CROWDED, crowding
from ..._kernel.points import inside, to_spans
from ..._kernel.spans import EMPTY, Spans, from_rect
from ..._kernel.tree import SHATTER
from ..._sets.union import joined_size, union
from . import windows

# A window is flooded by bits if that takes at most this many words for each mine and span in it.
# That is from 0.8% mines up, where the two ways take the same time.
WORDS_PER_MINE = 2


class Window:
    def __init__(
        self, rect: Rect, frame: Rect, mines: Points, walls: list[Spans], starts: list[Spans]
    ) -> None:
        """The `frame` is `rect` and the cells round it. The mines and walls are those in that."""
        self.rect, self.frame = rect, frame
        self._mines, self._walls, self._starts = mines, walls, starts
        self.work = len(mines) + sum(wall.size for wall in walls)
        self._by_bits = words_for(frame) <= WORDS_PER_MINE * self.work
        self._harmless_count = 0
        if not self._by_bits:
            self._crowded = crowding(mines, rect.grow(-2)) >= CROWDED
            self._harmless_count = len(mines) - int(np.count_nonzero(self._crowded))

    def obstacle_count(self) -> int:
        """How many of its mines and spans could hem an opening in."""
        return self.work - self._harmless_count

    def would_shatter(self) -> bool:
        """Whether its spans would cut many tall ones at many rows, at a quadratic cost."""
        pieces = self._walls + self._starts
        spans = sum(piece.size for piece in pieces)
        allowed = SHATTER * (spans + len(self._mines) + windows.SMALL_WORK)
        if self._by_bits or spans <= SHATTER or self.frame.area <= 2 * allowed:
            return False
        if sum(piece.widest for piece in pieces) <= SHATTER:
            return False  # no row crosses enough spans, so the mines need no sorting
        return joined_size(pieces, self._mines) > allowed

    def flood(self) -> tuple[Spans, int, Spans]:
        """The cells flooded, how many mines they pass over, and the cells reached outside."""
        starts = union(self._starts)
        if self._by_bits:
            revealed, buries = self._flood_bits(starts), False
        else:
            revealed, buries = self._flood_spans(starts)
        opened = revealed.clip(self.rect)
        return opened, self._buried_in(opened) if buries else 0, self._outside(revealed)

    def _buried_in(self, opened: Spans) -> int:
        """How many of the mines `opened` passes over.

        We count the mines outside it and subtract. On a sparse board that reads only a few rows.
        """
        left_out = from_rect(self.frame) - opened
        others = np.count_nonzero(inside(self._mines, left_out)) if left_out else 0
        return len(self._mines) - int(others)

    def _flood_bits(self, starts: Spans) -> Spans:
        blanks = Bitmap(self.frame)
        blanks.paint(from_rect(self.rect), True)
        blanks.remove_squares(self._mines)
        for wall in self._walls:
            blanks.paint(wall, False)
        revealed = flood_bits(blanks, starts)
        del blanks  # to make room for the spans
        revealed.grow()
        for wall in self._walls:
            revealed.paint(wall, False)
        revealed.paint(starts, True)
        return revealed.spans()

    def _flood_spans(self, starts: Spans) -> tuple[Spans, bool]:
        """The cells revealed, and whether they may pass over mines."""
        walls = union(self._walls)
        enterable = from_rect(self.rect) - walls
        obstacles = self._obstacles(enterable, walls | starts)
        if not (walls or len(obstacles)):
            return from_rect(self.frame), True
        blanks = label(enterable - to_spans(obstacles).grow())
        revealed = blanks.only(blanks.touching(starts)).grow().clip(self.frame) - walls
        return revealed | (starts - revealed), len(obstacles) < len(self._mines)

    def _obstacles(self, enterable: Spans, walls_and_starts: Spans) -> Points:
        """The mines that can shape the flood; it simply passes over the others.

        Those are the crowded ones, and any whose ring of blanks meets a wall or a start.
        """
        mines = self._mines
        if 2 * self._harmless_count <= len(mines):
            return mines
        shaping = self._crowded | inside(mines, walls_and_starts.grow(2))
        mines = mines.take(shaping.nonzero()[0], axis=0)
        if self._walls and len(mines) > windows.SMALL_WORK:  # most are deep in earlier openings
            mines = mines.compress(inside(mines, enterable.grow()), axis=0)
        return mines

    def _outside(self, cells: Spans) -> Spans:
        """Those on the frame's edge, found without a pass over the rest."""
        if self.frame == self.rect:
            return EMPTY
        rect, frame = self.rect, self.frame
        rows = [frame._replace(top=row, height=1) for row in (rect.top - 1, rect.bottom)]
        cols = [rect._replace(left=col, width=1) for col in (rect.left - 1, rect.right)]
        return union([cells.clip(edge) for edge in rows + cols])
