"""Works out what each action on one cell would do to a position, without changing it."""

from __future__ import annotations

from sparse_mines._base.chord import chord_clicks
from sparse_mines._base.codes import Cell
from sparse_mines._base.errors import GameOverError
from sparse_mines._base.geometry import NO_POINTS, Point, Rect, points_of
from sparse_mines._game.delta import Delta, Kind, PendingChange
from sparse_mines._game.flood.bfs import bfs
from sparse_mines._game.flood.first_click import first_click
from sparse_mines._game.flood.span_flood import Flood, span_flood
from sparse_mines._game.position import Position
from sparse_mines._kernel.points import spans_of
from sparse_mines._kernel.spans import Spans
from sparse_mines._kernel.tree import Tree

_EXPLODED = Cell.EXPLODED.value


def reveal(position: Position, cell: Point, limit: Rect) -> Delta:
    row, col = cell
    if position.is_wall(row, col):
        return Delta("reveal", cell)
    return _click(position, "reveal", cell, [cell], limit)


def chord(position: Position, cell: Point, limit: Rect) -> Delta:
    top, left, height, width = position.bounds
    clicks = chord_clicks(position, cell[0], cell[1], top, left, top + height, left + width)
    return _click(position, "chord", cell, clicks, limit) if clicks else Delta("chord", cell)


def flag(position: Position, cell: Point) -> Delta:
    row, col = cell
    if position.is_wall(row, col):
        return Delta("flag", cell)
    pending = leaving(position, spans_of([cell])) if position.pending.has(row, col) else ()
    return Delta("flag", cell, pending=pending, flags=(cell,))


def unflag(position: Position, cell: Point) -> Delta:
    return Delta("unflag", cell, unflags=(cell,) if position.flags.has(*cell) else ())


def resume(position: Position, starts: Tree, limit: Rect) -> Delta:
    """Flood on from safe, hidden, unflagged cells inside `limit`."""
    if not starts:
        return Delta("resume", None)
    flood = span_flood(position, Flood.at(starts), limit)
    return with_flood(position, Delta("resume", None, complete=not flood.front), flood)


def check_in_play(position: Position, action: str, cell: Point | None = None) -> None:
    """Refuse to reveal anything once the game is over, unless it is to be played on."""
    if not position.keep_playing and position.is_over():
        what = f"{action} {cell}" if cell else action
        advice = "undo, or set keep_playing"
        raise GameOverError(f"cannot {what}: the game is {position.state()}; {advice}")


def _click(position: Position, kind: Kind, at: Point, clicks: list[Point], limit: Rect) -> Delta:
    """Click hidden, unflagged cells, given in reading order.

    The BFS tries before the span flood, which starts over if the opening proves large.
    """
    check_in_play(position, kind, at)
    delta = first_click(position, at, limit) or by_bfs(position, kind, at, clicks, limit)
    if delta:
        return delta
    hit = {(row, col): _EXPLODED for row, col in clicks if position.mines.has(row, col)}
    starts = Tree(spans_of([cell for cell in clicks if cell not in hit]))
    flood = span_flood(position, Flood.at(starts), limit)
    complete = not (flood.front or flood.beyond)
    delta = Delta(kind, at, len(hit), hit, points_of(hit), complete=complete)
    return with_flood(position, delta, flood)


def by_bfs(
    position: Position, kind: Kind, at: Point | None, clicks: list[Point], limit: Rect
) -> Delta | None:
    """What some clicks do; None if the opening is too large for the BFS."""
    cells = bfs(clicks, position.mines, position.revealed, position.flags, position.bounds, limit)
    if cells is None:
        return None
    exploded = NO_POINTS
    if _EXPLODED in cells.values():
        exploded = points_of(cell for cell in clicks if cells[cell] == _EXPLODED)
    pending = leaving(position, spans_of(cells)) if position.pending else ()
    return Delta(kind, at, len(cells), cells, exploded, (), pending)


def leaving(position: Position, cells: Spans) -> tuple[PendingChange, ...]:
    """The changes that take `cells` out of the pending ones."""
    return tuple(PendingChange(False, piece) for piece in position.pending.common(cells))


def with_flood(position: Position, delta: Delta, flood: Flood) -> Delta:
    """`delta` with a flood added to it."""
    pending = [change for piece in flood.pieces for change in leaving(position, piece)]
    for unfinished in flood.front.pieces() + flood.beyond.pieces():
        pending += [PendingChange(True, piece) for piece in position.pending.missing(unfinished)]
    count = delta.count + flood.cells
    return delta.replace(count=count, pieces=tuple(flood.pieces), pending=tuple(pending))
