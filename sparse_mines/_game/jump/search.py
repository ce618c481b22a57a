"""`Search`: tells whether resuming for ever would reach a blank area, and reveals nothing."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

from ..._base.geometry import Point, Rect, square
from ..._kernel.connect import Areas, label
from ..._kernel.points import to_spans
from ..._kernel.spans import Spans, from_rect
from ..._kernel.tree import NOTHING, Tree
from ..._sets.union import union
from ..flood import span_flood
from ..flood.windows import SMALL_WORK
from ..position import Position
from .endless import EndlessTest

# A window holds at most this many mines, unless its margins alone hold more.
WINDOW_MINES = 2**16
# Each window reaches this many times as far ahead as the area has come. With 1, a jump takes 1.15
# times as long.
_STRIDE = 4
# A window reaches this many times as far ahead as to either side. With 2, a jump takes 1.6 times
# as long.
_SLIMNESS = 64


class Fate(Enum):
    """Whether the flood would get to a blank area."""

    REACHED = auto()
    UNREACHED = auto()
    UNSURE = auto()
    ENDLESS = auto()  # so it shares the fate of the one endless area


class Search:
    def __init__(self, position: Position, test: EndlessTest) -> None:
        self._position, self._test = position, test
        self.work = 0  # how many mines it has made
        self._known = dict.fromkeys(Fate, NOTHING)  # the cells of the areas that it has followed

    def forget_all_but(self, rect: Rect) -> None:
        self._known = {fate: cells.crop(rect) for fate, cells in self._known.items()}

    def blanks(self, window: Rect) -> Areas:
        """The blank cells in `window` that a flood could enter."""
        position = self._position
        part = window.clip(position.bounds)
        self.work += max(position.field.cost(part), SMALL_WORK)
        digits = to_spans(position.field.within(part.grow(1))).grow()
        return label(from_rect(part) - union(position.walls(part)) - digits)

    def fate(self, area: Spans, window: Rect) -> Fate:
        """Whether the flood would reach one of the areas in `blanks(window)`."""
        known = [(Fate.REACHED, self._position.pending), *self._known.items()]
        found, fate = self._walk(area, window, known)
        self._known[fate] = reduce(Tree.add, found, self._known[fate])
        return self._fate_of_the_endless if fate is Fate.ENDLESS else fate

    @cached_property
    def _fate_of_the_endless(self) -> Fate:
        """There is only one endless area, so it is reached if any pending cell lies in it."""
        waiting = self._position.pending
        while waiting:
            window = square(*waiting.first(), 2 * self._test.margin)
            blanks, here = self.blanks(window), union(waiting.crop(window).pieces())
            for area in largest_first(blanks, blanks.touching(here)):
                found, fate = self._walk(area, window, [])
                if fate is not Fate.UNREACHED:
                    return Fate.REACHED if fate is Fate.ENDLESS else fate
                waiting = reduce(Tree.remove, found, waiting)
            waiting = waiting.remove(here)
        return Fate.UNREACHED

    def _walk(
        self, area: Spans, window: Rect, known: list[tuple[Fate, Tree]]
    ) -> tuple[list[Spans], Fate]:
        """Follow an area from window to window, always where it has got furthest.

        Returns the cells found, and their fate, which is that of any `known` cell among them.
        """
        # Cells of the front may have neighbours that no window has shown yet. Inner ones cannot.
        found, inner, front = [], NOTHING, NOTHING
        box = area.bounds()
        origin = box.top + box.height // 2, box.left + box.width // 2
        most_work = self.work + span_flood.WORK_LIMIT
        while True:
            found.append(area)
            for fate, cells in known:
                if cells.common(area):
                    return found, fate
            box = _box_round(box, area.bounds())
            if self._test.is_endless(box):
                return found, Fate.ENDLESS
            done = area.clip(window.grow(-1))
            at_edge = inner.missing(area - done)
            front, inner = reduce(Tree.add, at_edge, front.remove(done)), inner.add(done)
            if not front or self.work > most_work:
                return found, Fate.UNSURE if front else Fate.UNREACHED
            window = self._window_ahead(front, origin, max(box.height, box.width))
            blanks = self.blanks(window)
            area = blanks.only(blanks.touching(union(front.crop(window).pieces())))

    def _window_ahead(self, front: Tree, origin: Point, extent: int) -> Rect:
        """A corridor that leads on from the cell of the front that is furthest from `origin`."""
        top, left, height, width = box = front.bounds()
        _, (down, across), edge = max(
            (origin[0] - top, (-1, 0), Rect(top, left, 1, width)),
            (box.bottom - origin[0], (1, 0), Rect(box.bottom - 1, left, 1, width)),
            (origin[1] - left, (0, -1), Rect(top, left, height, 1)),
            (box.right - origin[1], (0, 1), Rect(top, box.right - 1, height, 1)),
        )
        row, col = front.crop(edge).first()
        position, margin, reach = self._position, self._test.margin, _STRIDE * extent
        if extent < self._test.distance:
            reach = int(min(reach, self._test.distance - extent))
        while True:
            line = _box_round(
                square(row, col, 0), square(row + down * reach, col + across * reach, 0)
            )
            window = line.grow(max(margin, reach // _SLIMNESS)).clip(position.bounds.grow(1))
            if not reach or position.field.cost(window.clip(position.bounds)) <= WINDOW_MINES:
                return window
            reach //= 2


def largest_first(areas: Areas, chosen: NDArray[np.int64]) -> Iterator[Spans]:
    """The largest is the likeliest to be endless, and the others may soon run into it."""
    chosen = np.unique(chosen)
    for number in chosen[np.argsort(-np.bincount(areas.labels)[chosen])]:
        yield areas.only(number)


def _box_round(a: Rect, b: Rect) -> Rect:
    top, left = min(a.top, b.top), min(a.left, b.left)
    return Rect(top, left, max(a.bottom, b.bottom) - top, max(a.right, b.right) - left)
