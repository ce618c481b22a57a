"""Works out what each action would do to a position, without changing it.

An action that would change nothing gives None.
"""

from ..._base.codes import Cell
from ..._base.geometry import NO_POINTS, Point, Rect, cells_of, points_of, square
from ..._kernel.points import spans_of
from ..._kernel.spans import Spans
from ..._kernel.tree import Tree
from ..delta import Delta, Kind, Step
from ..flood.bfs import bfs
from ..flood.span_flood import Flood, span_flood
from ..flood.windows import FIRST_RADIUS
from ..position import Position

_EXPLODED = Cell.EXPLODED.value


def chord_clicks(position: Position, cell: Point) -> list[Point]:
    """The cells that a chord on `cell` clicks, in reading order."""
    count = position.code(*cell)
    if count > Cell.EIGHT:
        return []
    around = {
        near: position.code(*near) for near in cells_of(square(*cell, 1).clip(position.bounds))
    }
    if count != sum(code in (Cell.FLAGGED, Cell.EXPLODED) for code in around.values()):
        return []
    return [near for near, code in around.items() if code == Cell.HIDDEN]


def click(position: Position, kind: Kind, at: Point, clicks: list[Point], limit: Rect) -> Delta:
    """Click hidden, unflagged cells, given in reading order."""
    at_once = not position.revealed.count and _is_open_country(position, at)
    if not at_once and (delta := by_bfs(position, kind, at, clicks, limit)):
        return delta
    hit = {} if at_once else {cell: _EXPLODED for cell in clicks if position.mines.has(*cell)}
    starts = Tree(spans_of(cell for cell in clicks if cell not in hit))
    flood = span_flood(position, Flood.at(starts), limit, at_once=at_once)
    complete = not (flood.front or flood.beyond)
    delta = Delta(kind, at, len(hit), hit, points_of(hit), complete=complete)
    return with_flood(position, delta, flood)


def _is_open_country(position: Position, cell: Point) -> bool:
    """Whether a first click will likely open a whole board of listed mines.

    Trying that at once costs less than sorting them did. Among 10**4 mines, the BFS and the small
    windows would take as long again as the flood itself.
    """
    field, near = position.field, square(*cell, FIRST_RADIUS)
    sparse = field.density is None and position.area > near.area * field.stored
    return sparse and near.clip(field.bounds) != field.bounds and not len(field.within(near))


def by_bfs(
    position: Position, kind: Kind, at: Point | None, clicks: list[Point], limit: Rect
) -> Delta | None:
    """The same, or None if it takes the span flood."""
    cells = bfs(clicks, position.mines, position.revealed, position.flags, position.bounds, limit)
    if cells is None:
        return None
    exploded = NO_POINTS
    if _EXPLODED in cells.values():
        exploded = points_of(cell for cell in clicks if cells[cell] == _EXPLODED)
    steps = settled(position, spans_of(cells)) if position.pending else ()
    return Delta(kind, at, len(cells), cells, exploded, (), steps)


def resume(position: Position, starts: Tree, limit: Rect) -> Delta | None:
    """Flood on from safe, hidden, unflagged cells inside `limit`."""
    if not starts:
        return None
    flood = span_flood(position, Flood.at(starts), limit)
    return with_flood(position, Delta("resume", None, complete=not flood.front), flood)


def flag(position: Position, cell: Point) -> Delta | None:
    if position.is_wall(*cell):
        return None
    steps = settled(position, spans_of([cell])) if position.pending.has(*cell) else ()
    return Delta("flag", cell, steps=steps, flags=points_of([cell]))


def unflag(position: Position, cell: Point) -> Delta | None:
    return Delta("unflag", cell, flags=points_of([cell])) if position.flags.has(*cell) else None


def settled(position: Position, cells: Spans) -> tuple[Step, ...]:
    """The steps that take `cells` out of the pending ones."""
    return tuple((False, piece) for piece in position.pending.common(cells))


def with_flood(position: Position, delta: Delta, flood: Flood) -> Delta:
    """`delta` with a flood added to it."""
    steps = [step for piece in flood.pieces for step in settled(position, piece)]
    for unfinished in flood.front.pieces() + flood.beyond.pieces():
        steps += [(True, piece) for piece in position.pending.missing(unfinished)]
    count = delta.count + flood.cells
    return delta._replace(count=count, pieces=tuple(flood.pieces), steps=tuple(steps))
