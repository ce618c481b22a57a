"""Works out what each action would do to a position, without changing it."""

from .._base.geometry import Point, Rect, cells_of, square
from .._kernel.cells import flood_cells
from .._kernel.spans import Spans
from .._kernel.tree import Tree
from .._sets.region import spans_of
from .move import NO_CELLS, Kind, Move, Sweep
from .position import Position
from .span_flood import SpanFlood


def chord_clicks(position: Position, cell: Point) -> list[Point]:
    """The cells that a chord on `cell` clicks, in reading order."""
    symbol = position.symbol(cell)
    if symbol in "EFX":
        return []
    around = cells_of(square(*cell, 1).clip(position.bounds))
    shown = {near: position.symbol(near) for near in around}
    marked = sum(seen in "FX" for seen in shown.values())
    if marked != (0 if symbol == "B" else int(symbol)):
        return []
    return [near for near, seen in shown.items() if seen == "E"]


def click(position: Position, kind: Kind, at: Point, clicks: list[Point], limit: Rect) -> Move:
    """Click hidden, unflagged cells, given in reading order: in the cell gear, if it will do."""
    cells = flood_cells(
        clicks, position.mines, position.cells, position.flags, position.swept, position.bounds,
        limit,
    )  # fmt: skip
    if cells is None:
        cells = {cell: "X" for cell in clicks if position.mines.has(*cell)}
        seeds = Tree(spans_of(cell for cell in clicks if cell not in cells))
        flood = SpanFlood(position, seeds, limit)
        unfinished = flood.front.leaves() + flood.beyond.leaves()
        sweep = _as_sweep(position, flood.pieces, unfinished)
        count = len(cells) + flood.count
        return Move(kind, at, True, count, cells, tuple(cells), sweep, not unfinished)
    exploded = tuple(c for c in clicks if cells[c] == "X") if "X" in cells.values() else ()
    settled = _settle(position, spans_of(cells)) if position.pending else None
    return Move(kind, at, True, len(cells), cells, exploded, settled)


def resume(position: Position, limit: Rect) -> Move:
    seeds = position.pending.crop(limit)
    if not seeds:
        return Move("resume", None)
    flood = SpanFlood(position, seeds, limit)
    sweep = _as_sweep(position, flood.pieces, flood.front.leaves() + flood.beyond.leaves())
    return Move("resume", None, True, flood.count, NO_CELLS, (), sweep, not flood.front)


def flag(position: Position, cell: Point) -> Move:
    if cell in position.flags or position.is_revealed(cell):
        return Move("flag", cell)
    settled = _settle(position, spans_of([cell])) if position.pending.has(*cell) else None
    return Move("flag", cell, True, sweep=settled)


def unflag(position: Position, cell: Point) -> Move:
    return Move("unflag", cell, cell in position.flags)


def _settle(position: Position, cells: Spans) -> Sweep | None:
    """Take `cells` out of the pending ones."""
    left = position.pending.common(cells)
    return Sweep(position.field, (), ((False, left),)) if left else None


def _as_sweep(position: Position, pieces: list[Spans], unfinished: list[Spans]) -> Sweep:
    steps = [(False, position.pending.common(piece)) for piece in pieces]
    steps += [(True, cells - position.pending.common(cells)) for cells in unfinished]
    return Sweep(position.field, tuple(pieces), tuple(step for step in steps if step[1]))
