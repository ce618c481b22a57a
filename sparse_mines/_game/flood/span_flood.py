"""The span flood: for openings too large to visit cell by cell.

It works window by window, at a cost that follows the mines near the opening. Cells that it reaches
just outside a window join the *front*, where later windows start.
"""

from __future__ import annotations

from typing import NamedTuple

from ..._base.geometry import Rect
from ..._kernel.spans import Spans
from ..._kernel.tree import NOTHING, Tree
from ..._mines.field import MAX_MINES
from ..position import Position
from . import windows as sizes
from .one_window import Window
from .windows import Windows

# Mines made from a density: a move stops after WORK_LIMIT and holds WINDOW_LIMIT at a time.
# One that is confined to no more than WINDOW_LIMIT always completes.
WORK_LIMIT = 2_000_000
WINDOW_LIMIT = 1_250_000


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


def span_flood(position: Position, flood: Flood, limit: Rect, extra_work: int = 0) -> Flood:
    """Carry a flood on within `limit`, and change nothing."""
    endless = position.field.cost(limit) > WINDOW_LIMIT
    windows, mines_made = Windows(limit, WINDOW_LIMIT if endless else MAX_MINES), 0
    # While each window holds the one before, it floods that part again. That costs little, and
    # spares us joining the pieces: the whole opening comes out as one.
    outset, last_rect, known = flood, None, len(flood.pieces)
    while flood.front and not (endless and mines_made >= WORK_LIMIT + extra_work):
        cell = row, col = flood.front.first()
        rect = windows.around(cell, downward=flood.flooded.has(row - 1, col))
        afresh = last_rect is None or last_rect.clip(rect) == last_rect
        window = _survey(position, outset if afresh else flood, rect, windows)
        if window is None:
            continue
        if afresh:
            del flood.pieces[known:]
        else:
            outset, known = flood, len(flood.pieces)
        opened, buried, spill = window.flood()
        flood, last_rect = outset.after(opened, opened.area() - buried, spill, limit), rect
        mines_made += max(position.field.cost(window.frame), sizes.SMALL_WORK)
        # An opening that passes over most of its mines is cheap in any window, and needs no slabs.
        spans_to_a_row = opened.widest if buried < opened.size else 0
        windows.flooded(cell, window.work, opened.size + buried, rect.height, spans_to_a_row)
    return flood


def _survey(position: Position, flood: Flood, rect: Rect, windows: Windows) -> Window | None:
    """What lies in a window; or None, once `windows` has been told why another would be better."""
    frame, most = rect.grow(1).clip(position.bounds), windows.most_mines()
    mines = position.field.within(frame) if most is None else position.field.fetch(frame, most)
    if mines is None:
        windows.shrink()
        return None
    walls = position.walls(frame) + flood.flooded.crop(frame).pieces()
    window = Window(rect, frame, mines, walls, flood.front.crop(rect).pieces())
    if window.would_shatter() and windows.narrow(rect):
        return None
    return None if windows.skip(rect, len(mines), window.obstacle_count()) else window
