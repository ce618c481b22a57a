"""The span gear: floods window by window, at a cost that follows the mines near the opening.

In each window the rules are three lines of set algebra:

    open    = window - revealed - flags
    blanks  = the connected parts of (open - grow(mines)) that hold a seed
    reveal  = (seeds | grow(blanks)) & open

Cells that the flood reaches just outside the window form the front, which seeds later windows.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ._errors import TooLargeError
from ._geometry import Mask, Points, Rect, square
from ._kernel.connect import connected
from ._kernel.points import inside, lone, to_spans
from ._kernel.spans import EMPTY, Spans, from_rect
from ._kernel.tree import Tree
from ._mines.field import MAX_MINES
from ._position import Position

FIRST_RADIUS = 32
SMALL_WORK = 1024  # mines and wall spans that cost no more than starting a window does

# Mines made from a density: a move stops after WORK_LIMIT and holds WINDOW_LIMIT at a time.
# One that is confined to no more than WINDOW_LIMIT always completes.
WORK_LIMIT = 2_000_000
WINDOW_LIMIT = 1_250_000


class _Window(NamedTuple):
    """A rectangle to flood, and what lies in its `frame`: itself and one more cell all round."""

    rect: Rect
    frame: Rect
    walls: Spans
    mines: Points
    lone: Mask

    def is_open_country(self) -> bool:
        """Whether it holds so few obstacles that the flood is all but sure to outgrow it."""
        obstacles = len(self.mines) - int(np.count_nonzero(self.lone)) + self.walls.size
        return 64 * obstacles <= len(self.mines)


class SpanFlood:
    """Floods from safe, hidden, unflagged `seeds` within `limit`. Leaves the position as it is.

    Afterwards `pieces` are swept, `count` cells are revealed, and `front` and `beyond` hold the
    cells still to enter, inside and outside `limit`.
    """

    def __init__(self, position: Position, seeds: Tree, limit: Rect) -> None:
        self._position = position
        self._limit = limit
        self._swept = position.swept
        self.pieces: list[Spans] = []
        self.count = 0
        self.front = seeds
        self.beyond = Tree()
        self._run()

    def _run(self) -> None:
        """Widen the windows while they pay; along a corridor, keep them small."""
        field = self._position.field
        endless = field.cost(self._limit) > WINDOW_LIMIT
        ceiling = WINDOW_LIMIT if endless else MAX_MINES
        radius, gain, spent, may_leap = FIRST_RADIUS, 0, 0, True
        while self.front and not (endless and spent >= WORK_LIMIT):
            # A window must not stray from a thin opening into a far larger mass of mines.
            most = min(max(64 * SMALL_WORK, 512 * gain), ceiling)
            window = self._survey(radius, most if radius > FIRST_RADIUS else MAX_MINES)
            if window is None:
                radius, may_leap = radius // 2, False
                continue
            if may_leap and window.rect != self._limit and window.is_open_country():
                radius, gain = 16 * radius, max(gain, len(window.mines))
                continue
            gain, may_leap = self._enter(window), True
            work = len(window.mines) + window.walls.size
            spent += max(len(window.mines), SMALL_WORK)
            if work <= SMALL_WORK or 8 * gain >= work:
                radius = min(4 * radius, max(self._limit[2:]))
            elif work > 4 * SMALL_WORK:
                radius = max(radius // 2, FIRST_RADIUS)

    def _survey(self, radius: int, most: int) -> _Window | None:
        """The window round a cell of the front, or None if it holds too much."""
        position, rect = self._position, self._limit
        if max(rect.height, rect.width) > 8 * radius:
            rect = square(*self.front.first(), radius).clip(rect)
        frame = rect.grow(1).clip(position.bounds)
        mines = position.field.fetch(frame, most)
        if mines is None:
            return None
        try:
            walls = position.walls(frame, self._swept)
        except TooLargeError:
            return None
        return _Window(rect, frame, walls, mines, lone(mines, rect.grow(-2)))

    def _enter(self, window: _Window) -> int:
        """Flood one window. Returns a measure of the gain, in the units of its work."""
        rect, frame, walls, mines, _ = window
        seeds = self.front.clip(rect)
        whole = from_rect(rect)
        unrevealed = whole - walls
        obstacles = _obstacles(window, seeds, unrevealed)
        blanks = connected(unrevealed - to_spans(obstacles).grow(), seeds)
        reached = blanks.grow().clip(frame) - walls
        opened = reached.clip(rect) | seeds
        holes = int(np.count_nonzero(inside(mines, opened))) if len(obstacles) < len(mines) else 0

        self.pieces.append(opened)
        self.count += opened.area() - holes
        self.front = self.front.remove(seeds)
        spill = reached - whole if frame != rect else EMPTY
        if spill:
            onward = spill.clip(self._limit)
            self.front = self.front.add(onward)
            self.beyond = self.beyond.add(spill - onward)
        if self.front:
            self._swept = self._swept.add(opened)
        return opened.size + holes


def _obstacles(window: _Window, seeds: Spans, unrevealed: Spans) -> Points:
    """The mines that can shape the flood; it simply passes over the others.

    A mine whose 5 x 5 square is open and touches no other mine is ringed by blanks. It cuts
    nothing off, and all its digits open if the ring does.
    """
    mines = window.mines
    if 2 * np.count_nonzero(window.lone) < len(mines) or not len(mines):
        return mines
    shaping = ~window.lone | inside(mines, (window.walls | seeds).grow().grow())
    mines = mines.compress(shaping, axis=0)
    if window.walls and len(mines) > SMALL_WORK:  # most are then deep in earlier openings
        mines = mines.compress(inside(mines, unrevealed.grow()), axis=0)
    return mines
