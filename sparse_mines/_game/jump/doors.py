"""Finds where a flood that resumed for ever would come into a rectangle.

It can only come through a *door*: a hidden blank just outside, beside a hidden cell inside. Once
the fate of each door is known, an ordinary flood from those that are reached does the rest.
"""

from collections.abc import Iterator

import numpy as np

from ..._base.geometry import Rect, halves
from ..._kernel.spans import EMPTY, Spans, from_rect
from ..._mines.field import MineField
from ..._sets.union import union
from ..delta import Delta
from ..flood import span_flood
from ..game import Game
from ..position import Position
from ..rules import moves
from . import scout as scouting
from .defects import defects
from .horizon import Horizon
from .scout import Fate, Scout, largest_first


def jump(game: Game, limit: Rect) -> tuple[Delta | None, bool]:
    """The resume, if it changes anything; and whether every door's fate is sure."""
    position = game.position
    field, starts, sure = position.field, position.pending.crop(limit), True
    if field.density is None or not (position.pending and limit.area):
        return moves.resume(position, starts, limit), True
    horizon = Horizon(field.bounds, field.density, defects(game))
    scout, may_stop = Scout(position, horizon), field.cost(limit) > span_flood.WINDOW_LIMIT
    for tile in _tiles_round(limit, field, horizon.margin):
        if may_stop and scout.work > span_flood.WORK_LIMIT:
            sure = False
            break
        entered, settled = _entered(position, scout, limit, tile, tile.grow(horizon.margin))
        starts, sure = starts.add(entered), sure and settled
    delta = moves.resume(position, starts, limit)
    return delta and delta._replace(complete=delta.complete and sure), sure


def _tiles_round(limit: Rect, field: MineField, margin: int) -> Iterator[Rect]:
    """Rectangles with few enough mines, that between them hold every cell just outside `limit`."""
    todo = [limit.grow(1).clip(field.bounds)]
    while todo:
        tile = todo.pop()
        if tile.clip(limit) == tile:
            continue
        cost = field.cost(tile.grow(margin).clip(field.bounds))
        if cost <= scouting.WINDOW_MINES or max(tile.height, tile.width) <= 2 * margin:
            yield tile
        else:
            todo += halves(tile)


def _entered(
    position: Position, scout: Scout, limit: Rect, tile: Rect, window: Rect
) -> tuple[Spans, bool]:
    """The cells inside `limit` that the doors in `tile` lead to, and whether all are sure."""
    inside = tile.grow(1).clip(limit)
    hidden = from_rect(inside) - union(position.walls(inside))
    doors = hidden.grow().clip(tile) - from_rect(limit)
    if not doors:
        return EMPTY, True
    scout.forget_all_but(window)
    blanks = scout.blanks(window)
    # Most areas are small, and can be judged all at once by what the window shows.
    asked = blanks.touching(doors)
    pending = blanks.touching(union(position.pending.crop(window).pieces()))
    leaving = blanks.touching(from_rect(window) - from_rect(window.grow(-1)))
    reached, sure = [blanks.only(pending) & doors], True
    for area in largest_first(blanks, np.setdiff1d(np.intersect1d(asked, leaving), pending)):
        fate = scout.fate(area, window)
        if fate is Fate.REACHED:
            reached.append(area & doors)
        sure &= fate is not Fate.UNSURE
    return union(reached).grow() & hidden, sure
