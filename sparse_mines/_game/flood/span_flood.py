"""The span flood: for openings too large to visit cell by cell.

It works window by window, at a cost that follows the mines near the opening. Cells that it reaches
just outside a window join the *front*, where later windows start.
"""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from ..._base.geometry import Point, Rect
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

# A window with up to one in this many of the mines that one could hold is cheap to flood twice.
_SMALL_SHARE = 8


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
    field, to_make = position.field, position.field.cost(limit)
    endless = to_make > WINDOW_LIMIT
    windows = Windows(limit, WINDOW_LIMIT if endless else MAX_MINES)
    work_left = WORK_LIMIT + extra_work if endless else inf
    small = max((field.stored + min(to_make, WINDOW_LIMIT)) // _SMALL_SHARE, sizes.SMALL_WORK)
    while flood.front and work_left > 0:
        cell = flood.front.first()
        window = _window_round(cell, position, flood, windows)
        opened, buried, spill = window.flood()
        work_left -= max(field.cost(window.frame), sizes.SMALL_WORK)
        windows.flooded(cell, window.work, opened.size, buried)
        # A small window is forgotten if the opening outgrows it, and the next one will take it in.
        # The opening then comes out in one piece, and its first part is no wall to the rest.
        is_outgrown = window.work <= small and work_left > 0 and spill.clip(limit)
        if not (is_outgrown and windows.will_take_in(cell, window.rect)):
            flood = flood.after(opened, opened.area() - buried, spill, limit)
    return flood


def _window_round(cell: Point, position: Position, flood: Flood, windows: Windows) -> Window:
    """The next window, made smaller until what it holds can be afforded."""
    while True:
        rect = windows.around(cell)
        frame, most = rect.grow(1).clip(position.bounds), windows.most_mines()
        mines = position.field.within(frame) if most is None else position.field.fetch(frame, most)
        if mines is None:
            windows.shrink()
            continue
        walls = position.walls(frame) + flood.flooded.crop(frame).pieces()
        window = Window(rect, frame, mines, walls, flood.front.crop(rect).pieces())
        if not (window.would_shatter() and windows.narrow(rect)):
            return window
