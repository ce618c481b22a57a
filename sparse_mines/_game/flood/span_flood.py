"""The span flood: for openings too large to visit cell by cell.

It works window by window, at a cost that follows the mines near the opening. In a window, the
rules are three lines of set algebra, where the *walls* are the revealed and flagged cells:

    blanks  = window - walls - grow(mines)
    reached = the connected areas of blanks that hold a start
    reveal  = starts | (grow(reached) - walls)

Cells that it reaches just outside the window join the *front*, where later windows start.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..._base.geometry import Mask, Points, Rect
from ..._kernel.connect import label
from ..._kernel.points import inside, lone, to_spans
from ..._kernel.spans import EMPTY, Spans, from_rect
from ..._kernel.tree import NOTHING, SHATTER, Tree
from ..._mines.field import MAX_MINES
from ..._sets.union import joined_size, union
from ..position import Position
from . import windows as sizes
from .windows import Windows

# Mines made from a density: a move stops after WORK_LIMIT and holds WINDOW_LIMIT at a time.
# One that is confined to no more than WINDOW_LIMIT always completes.
WORK_LIMIT = 2_000_000
WINDOW_LIMIT = 1_250_000


def revealed_by(reached: Spans, frame: Rect, walls: Spans, radius: int = 1) -> Spans:
    """What entering some blank areas reveals inside `frame`: those areas, and the digits round.

    A board's windows, the dense adapter's one grid and terrain's tiles all flood by this.
    """
    return reached.grow(radius).clip(frame) - walls


class Flood(NamedTuple):
    """A flood so far."""

    pieces: list[Spans]  # what it has flooded; the list is handed on, and grows
    flooded: Tree  # the same cells, for looking up
    cells: int  # how many cells that reveals
    front: Tree  # the cells that it has still to enter, inside the limit
    beyond: Tree  # and outside it

    @classmethod
    def at(cls, starts: Tree) -> Flood:
        """One that has yet to enter some safe, hidden, unflagged cells."""
        return cls([], NOTHING, 0, starts, NOTHING)

    def after(self, opened: Spans, cells: int, spill: Spans, limit: Rect) -> Flood:
        """Once it has flooded `opened`, which reveals so many `cells`, and come up to `spill`."""
        if opened:
            self.pieces.append(opened)
        onward = spill.clip(limit)
        front, beyond = self.front.remove(opened).add(onward), self.beyond.add(spill - onward)
        return Flood(self.pieces, self.flooded.add(opened), self.cells + cells, front, beyond)


def span_flood(
    position: Position, flood: Flood, limit: Rect, extra_work: int = 0, at_once: bool = False
) -> Flood:
    """Carry a flood on within `limit`, `at_once` as one window if that will do. Changes nothing."""
    endless = position.field.cost(limit) > WINDOW_LIMIT
    windows, mines_made = Windows(limit, WINDOW_LIMIT if endless else MAX_MINES, at_once), 0
    while flood.front and not (endless and mines_made >= WORK_LIMIT + extra_work):
        cell = row, col = flood.front.first()
        downward = flood.flooded.has(row - 1, col)
        window = _survey(position, flood, windows.around(cell, downward), windows)
        if window is None:
            continue
        opened, buried, spill = window.flood()
        flood = flood.after(opened, opened.area() - buried, spill, limit)
        mines_made += max(position.field.cost(window.frame), sizes.SMALL_WORK)
        work, gain = len(window.mines) + window.walls.size, opened.size + buried
        # Buried mines cost little, however many they are.
        windows.flooded(
            cell, work, gain, window.rect.height, opened.widest * (buried < opened.size)
        )
    return flood


class _Window(NamedTuple):
    """A rectangle to flood, and what lies in its `frame`: itself and one more cell all round."""

    rect: Rect
    frame: Rect
    walls: Spans
    starts: Spans
    mines: Points
    lone: Mask  # which mines have no other within three steps

    def flood(self) -> tuple[Spans, int, Spans]:
        """The cells flooded, how many mines they pass over, and those reached outside `rect`."""
        enterable = from_rect(self.rect) - self.walls
        obstacles = self._obstacles(enterable)
        blanks = label(enterable - to_spans(obstacles).grow())
        entered = blanks.only(blanks.touching(self.starts))
        reached = revealed_by(entered, self.frame, self.walls)
        opened = reached.clip(self.rect) | (self.starts - reached)
        skipped = len(obstacles) < len(self.mines)
        buried = int(np.count_nonzero(inside(self.mines, opened))) if skipped else 0
        return opened, buried, self._beyond(reached) if self.frame != self.rect else EMPTY

    def _beyond(self, cells: Spans) -> Spans:
        if self.frame.width > self.rect.width:
            return cells - from_rect(self.rect)
        rows = (self.rect.top - 1, self.rect.bottom)  # a slab's are found without a pass over it
        return union([cells.clip(self.frame._replace(top=row, height=1)) for row in rows])

    def _obstacles(self, enterable: Spans) -> Points:
        """The mines that can shape the flood; it simply passes over the others.

        A lone mine, away from walls and starts, is ringed by blanks. It cuts nothing off, and all
        its digits open if the ring does.
        """
        mines = self.mines
        if 2 * np.count_nonzero(self.lone) < len(mines) or not len(mines):
            return mines
        shaping = ~self.lone | inside(mines, (self.walls | self.starts).grow().grow())
        mines = mines.compress(shaping, axis=0)
        if self.walls and len(mines) > sizes.SMALL_WORK:  # most are then deep in earlier openings
            mines = mines.compress(inside(mines, enterable.grow()), axis=0)
        return mines


def _survey(position: Position, flood: Flood, rect: Rect, windows: Windows) -> _Window | None:
    """What lies in a window; or None, once `windows` has been told why another would be better."""
    frame, most = rect.grow(1).clip(position.bounds), windows.most_mines()
    mines = position.field.within(frame) if most is None else position.field.fetch(frame, most)
    if mines is None:
        windows.shrink()
        return None
    walls = position.walls(frame) + flood.flooded.crop(frame).pieces()
    starts = flood.front.crop(rect).pieces()
    if _shatter(walls + starts, mines, frame) and windows.narrow(rect):
        return None
    alone = lone(mines, rect.grow(-2))
    obstacles = len(mines) - int(np.count_nonzero(alone)) + sum(wall.size for wall in walls)
    if windows.retreat(len(mines), obstacles) or windows.skip(rect, len(mines), obstacles):
        return None
    return _Window(rect, frame, union(walls), union(starts), mines, alone)


def _shatter(pieces: list[Spans], mines: Points, frame: Rect) -> bool:
    """Whether joining these would cut many tall spans at many rows, at a quadratic cost."""
    spans = sum(piece.size for piece in pieces)
    allowed = SHATTER * (spans + len(mines) + sizes.SMALL_WORK)
    if spans <= SHATTER or frame.area <= 2 * allowed:
        return False
    if sum(piece.widest for piece in pieces) <= SHATTER:
        return False  # no row crosses enough spans, so the mines need no sorting
    return joined_size(pieces, mines) > allowed
