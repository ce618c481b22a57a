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

from .._base.geometry import Mask, Point, Points, Rect, square
from .._kernel.connect import connected
from .._kernel.points import inside, lone, to_spans
from .._kernel.spans import EMPTY, Spans, from_rect
from .._kernel.tree import Tree
from .._mines.field import MAX_MINES
from .position import Position

FIRST_RADIUS = 32
SMALL_WORK = 1024  # mines and wall spans that cost no more than starting a window does
_GROWTH = 4  # of the radius, after a window that paid
_LEAP = 16  # past one that was not worth flooding
_PAYS = 8  # a window pays if it gains at least one part in this many of its work
_STRETCH = 2 * _LEAP**2  # more mines than this times the last gain: it has strayed into a mass

# Mines made from a density: a move stops after WORK_LIMIT and holds WINDOW_LIMIT at a time.
# One that is confined to no more than WINDOW_LIMIT always completes.
WORK_LIMIT = 2_000_000
WINDOW_LIMIT = 1_250_000


class _Window(NamedTuple):
    """A rectangle to flood, and what lies in its `frame`: itself and one more cell all round."""

    rect: Rect
    frame: Rect
    walls: Spans
    seeds: Spans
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
        behind = None  # in a corridor, the cell at which the last window entered it
        while self.front and not (endless and spent >= WORK_LIMIT):
            cell = self.front.first()
            centre = _ahead(cell, behind, radius) if behind else cell
            window = self._survey(
                centre, radius, min(max(64 * SMALL_WORK, _STRETCH * gain), ceiling)
            )
            if window is None:
                radius, may_leap = radius // 2, False
            elif may_leap and window.rect != self._limit and window.is_open_country():
                radius, gain = _LEAP * radius, max(gain, len(window.mines))
            else:
                gain, may_leap = self._enter(window), True
                spent += max(field.cost(window.frame), SMALL_WORK)
                next_radius = min(_next_radius(radius, window, gain), max(self._limit[2:]))
                radius, behind = next_radius, cell if next_radius <= radius else None

    def _survey(self, centre: Point, radius: int, most: int) -> _Window | None:
        """The window round `centre`, or None if it holds too much and can be made smaller."""
        position, rect = self._position, self._limit
        if max(rect.height, rect.width) > 2 * _GROWTH * radius:
            rect = square(*centre, radius).clip(rect)
        frame, small = rect.grow(1).clip(position.bounds), radius <= FIRST_RADIUS
        mines = position.field.fetch(frame, MAX_MINES if small else most)
        if mines is None:
            return None
        swept, single = self._swept.crop(frame), position.single_walls(frame)
        seeds = self.front.crop(rect)
        if not small and _shatters([single, *swept.leaves(), *seeds.leaves()], mines, frame):
            return None
        walls = swept.joined() | single
        return _Window(rect, frame, walls, seeds.joined(), mines, lone(mines, rect.grow(-2)))

    def _enter(self, window: _Window) -> int:
        """Flood one window. Returns a measure of the gain, in the units of its work."""
        rect, frame, walls, seeds, mines, _ = window
        whole = from_rect(rect)
        unrevealed = whole - walls
        obstacles = _obstacles(window, unrevealed)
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


def _ahead(cell: Point, behind: Point, radius: int) -> Point:
    """A centre further along the way from `behind`, whose window still holds `cell`."""
    down, across = cell[0] - behind[0], cell[1] - behind[1]
    lead, length = 7 * radius // 8, max(abs(down), abs(across), 1)
    return cell[0] + lead * down // length, cell[1] + lead * across // length


def _next_radius(radius: int, window: _Window, gain: int) -> int:
    work = len(window.mines) + window.walls.size
    if work <= SMALL_WORK or _PAYS * gain >= work:
        return _GROWTH * radius
    return max(radius // 2, FIRST_RADIUS) if work > _GROWTH * SMALL_WORK else radius


def _shatters(pieces: list[Spans], mines: Points, frame: Rect) -> bool:
    """Whether combining these would cut many tall spans at many rows, at a quadratic cost."""
    spans = sum(piece.size for piece in pieces)
    allowed = _PAYS * (spans + len(mines) + SMALL_WORK)
    if spans <= _PAYS or frame.area <= 2 * allowed:
        return False
    arrays = [piece.arrays() for piece in pieces if piece]
    if sum(int(np.diff(starts).max()) for _, starts, _ in arrays) <= 2 * _PAYS:
        return False  # no row crosses enough spans, so the mines need no sorting
    cuts = np.sort(np.concatenate([mines[:, 0], *(rows for rows, _, _ in arrays)]))
    cuts = cuts[np.append(True, cuts[1:] != cuts[:-1])]  # many times quicker than np.unique
    edges = sum(
        int(np.diff(cuts.searchsorted(rows)) @ np.diff(starts)) for rows, starts, _ in arrays
    )
    return edges > 2 * allowed


def _obstacles(window: _Window, unrevealed: Spans) -> Points:
    """The mines that can shape the flood; it simply passes over the others.

    A mine whose 5 x 5 square is open and touches no other mine is ringed by blanks. It cuts
    nothing off, and all its digits open if the ring does.
    """
    mines = window.mines
    if 2 * np.count_nonzero(window.lone) < len(mines) or not len(mines):
        return mines
    shaping = ~window.lone | inside(mines, (window.walls | window.seeds).grow().grow())
    mines = mines.compress(shaping, axis=0)
    if window.walls and len(mines) > SMALL_WORK:  # most are then deep in earlier openings
        mines = mines.compress(inside(mines, unrevealed.grow()), axis=0)
    return mines
