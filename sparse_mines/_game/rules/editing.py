"""Works out a change of the mines that leaves all that a player has seen as it is.

Every past move is then still true of the new mines, so an edit needs no place in the history.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import reduce
from itertools import accumulate
from random import Random
from typing import NamedTuple

import numpy as np

from ..._base.codes import SYMBOL_OF, Cell
from ..._base.errors import BoardError
from ..._base.geometry import NO_POINTS, Point, Points, Rect, pairs_of, points_of, square
from ..._kernel.points import from_spans, inside, sort_unique, to_spans
from ..._kernel.spans import Spans, from_rect
from ..._kernel.tree import Tree
from ..._mines.field import MineField
from ..._sets.region import as_region
from ..._sets.union import union
from ..history.entries import History
from ..position import Position

# For each mine that must move, we try this many random cells before listing every place that it
# could go to. Listing them at once takes 3000 times as long among 10**6 mines.
_TRIES = 64


class Edit(NamedTuple):
    added: Points
    removed: Points
    field: MineField  # the mines afterwards


def edited(position: Position, history: History, add: Points, remove: Points) -> Edit | None:
    """The edit that adds and removes these mines; None if there is nothing to change."""
    position.field.check_editable()
    field, add, remove = position.field, sort_unique(add), sort_unique(remove)
    for cell in pairs_of(add[inside(add, to_spans(remove))][:1]):
        raise BoardError(f"cell {cell} is both in `add` and in `remove`")
    add, remove = add[~field.contains(add)], remove[field.contains(remove)]
    if not len(add) + len(remove):
        return None
    changed, new = to_spans(add) | to_spans(remove), field.edited(add, remove)
    near = from_spans(changed.grow().clip(field.bounds))
    seen, unseen = (position.revealed.codes_at(near, mines) for mines in (field, new))
    for i in np.flatnonzero(seen != unseen):
        _refuse(near[i], int(seen[i]), int(unseen[i]), changed)
    if len(add) and field.density is not None:
        _check_not_pending(position, history, add)
    return Edit(add, remove, new)


def _check_not_pending(position: Position, history: History, mines: Points) -> None:
    """A pending cell is known to be safe, but after a jump no revealed cell need show that.

    The same goes for a cell that would be pending again if its flag were undone.
    """
    pending = position.pending.contains(mines)
    for cells in history.log.unpended_by_flags(history.oldest(), history.now):
        pending |= inside(mines, cells)
    for cell in pairs_of(mines[pending][:1]):
        raise BoardError(f"cannot add a mine at {cell}: a flood has reached it, so it is safe")


def _refuse(place: Points, seen: int, unseen: int, changed: Spans) -> None:
    cell = row, col = tuple(place.tolist())
    if not changed.has(row, col):
        harm = f"would show {SYMBOL_OF[unseen]} instead of {SYMBOL_OF[seen]}"
    elif seen == Cell.HIDDEN:
        raise BoardError(f"cannot remove the mine at {cell}: it lies inside a revealed opening")
    else:
        harm = "would lose its mine" if seen == Cell.EXPLODED else "would gain a mine"
    raise BoardError(f"cannot edit the mines: the revealed cell {cell} {harm}")


def made_safe(position: Position, history: History, cell: Point) -> Edit | None:
    """The edit that leaves no mine on or beside `cell`; None if there is none already."""
    position.field.check_editable()
    spared = square(*cell, 1)
    mines = position.field.within(spared)
    salt = position.field.fingerprint() if len(mines) else None
    if salt is None:
        return edited(position, history, NO_POINTS, mines)
    rng = Random(repr(cell).encode() + salt)
    homes: set[Point] = set()
    for home in _free_cells(position, spared, len(mines), rng):
        homes.add(home)
        if len(homes) == len(mines):
            break
    return edited(position, history, points_of(homes), mines)


def _free_cells(position: Position, spared: Rect, needed: int, rng: Random) -> Iterator[Point]:
    """Cells that are no mine, lie outside `spared` and touch nothing revealed, drawn uniformly."""
    bounds = position.bounds
    for _ in range(_TRIES * needed):
        cell = _any_cell(bounds, rng)
        around = from_rect(square(*cell, 1).clip(bounds))
        taken = spared.contains(*cell) or position.mines.has(*cell)
        if not (taken or position.revealed.among(around)):
            yield cell
    seen = [piece.grow() for piece in position.revealed.among(from_rect(bounds))]
    unseen = reduce(Tree.add, seen, Tree(from_rect(spared))).missing(from_rect(bounds))
    rects = as_region(union(position.field.taken_from(unseen))).rects()
    ends = [0, *accumulate(rect.area for rect in rects)]
    if ends[-1] < needed:
        raise BoardError(
            f"cannot make {spared.grow(-1)[:2]} safe: {needed} mines must move, but only "
            f"{ends[-1]} free cells touch nothing revealed"
        )
    while True:
        yield _any_cell(rects[bisect_right(ends, rng.randrange(ends[-1])) - 1], rng)


def _any_cell(rect: Rect, rng: Random) -> Point:
    return rng.randrange(rect.top, rect.bottom), rng.randrange(rect.left, rect.right)
