"""Finds where a flood that resumed for ever would come into a rectangle.

It can only come through an *entrance*: a hidden blank just outside, beside a hidden cell inside.
Once we know which entrances it would reach, an ordinary flood from those does the rest.
"""

from collections.abc import Callable, Iterator

import numpy as np

from ..._base.errors import TooLargeError
from ..._base.geometry import Rect, halves
from ..._kernel.spans import EMPTY, Spans, from_rect
from ..._mines.field import MineField
from ..._sets.union import union
from ..delta import Delta
from ..flood import span_flood
from ..position import Position
from ..rules import moves
from . import search as searching
from .barriers import Barriers
from .endless import EndlessTest
from .search import Fate, Search, largest_first


def jump(position: Position, limit: Rect, barriers: Callable[[], Barriers]) -> Delta:
    """The resume that reveals what resuming for ever is sure to reveal inside `limit`."""
    field, starts = position.field, position.pending.crop(limit)
    if field.density is None or not (position.pending and limit.area):
        return moves.resume(position, starts, limit)
    test = EndlessTest(field, field.density, barriers())
    search, may_stop = Search(position, test), field.cost(limit) > span_flood.WINDOW_LIMIT
    sure = True
    for tile in _tiles_round(limit, field, test.margin):
        if may_stop and search.work > span_flood.WORK_LIMIT:
            if not starts:  # the same call would stop here every time
                raise _too_long(limit)
            sure = False
            break
        entered, settled = _entered(position, search, limit, tile, tile.grow(test.margin))
        starts, sure = starts.add(entered), sure and settled
    delta = moves.resume(position, starts, limit)
    return delta.replace(complete=delta.complete and sure)


def _too_long(limit: Rect) -> TooLargeError:
    return TooLargeError(
        f"cannot jump to {limit.height:,} x {limit.width:,} cells: searching their outline means "
        f"looking at over {span_flood.WORK_LIMIT:,} mines; jump to smaller parts of it"
    )


def _tiles_round(limit: Rect, field: MineField, margin: int) -> Iterator[Rect]:
    """Rectangles with few enough mines, that between them hold every cell just outside `limit`."""
    todo = [limit.grow(1).clip(field.bounds)]
    while todo:
        tile = todo.pop()
        if tile.clip(limit) == tile:
            continue
        cost = field.cost(tile.grow(margin).clip(field.bounds))
        if cost <= searching.WINDOW_MINES or max(tile.height, tile.width) <= 2 * margin:
            yield tile
        else:
            todo += halves(tile)


def _entered(
    position: Position, search: Search, limit: Rect, tile: Rect, window: Rect
) -> tuple[Spans, bool]:
    """The cells inside `limit` that the flood enters from `tile`, and whether that is all."""
    inside = tile.grow(1).clip(limit)
    hidden = from_rect(inside) - union(position.walls(inside))
    entrances = hidden.grow().clip(tile) - from_rect(limit)
    if not entrances:
        return EMPTY, True
    search.forget_all_but(window)
    blanks = search.blanks(window)
    # Most areas are small, and can be judged all at once by what the window shows.
    asked = blanks.touching(entrances)
    pending = blanks.touching(union(position.pending.crop(window).pieces()))
    leaving = blanks.touching(from_rect(window) - from_rect(window.grow(-1)))
    reached, sure = [blanks.only(pending) & entrances], True
    for area in largest_first(blanks, np.setdiff1d(np.intersect1d(asked, leaving), pending)):
        fate = search.fate(area, window)
        if fate is Fate.REACHED:
            reached.append(area & entrances)
        sure &= fate is not Fate.UNSURE
    return union(reached).grow() & hidden, sure
