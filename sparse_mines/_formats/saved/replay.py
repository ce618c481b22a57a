"""Rebuilds a saved game by replaying its moves, and trusts none of them."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import BoardError, FormatError, TooLargeError
from ..._base.geometry import INFINITE, Point, Rect
from ..._game import setup
from ..._game.history import History
from ..._game.move import NO_CELLS, Move, Sweep
from ..._game.position import Position
from ..._kernel.spans import Spans, from_arrays, from_rect
from ..._kernel.tree import Tree
from ..._mines.field import MineField
from ..._mines.listed import ListedMines
from ..._sets.region import spans_of
from . import container
from .columns import KINDS, Columns, MoveRecord, Settings


def decode(data: bytes) -> tuple[History, bool]:
    """The game in a `.mines` file, and whether it keeps playing."""
    columns = Columns(*container.unpack(data, len(Columns._fields)))
    try:
        return _replay(columns)
    except (FormatError, TooLargeError):
        raise
    except BoardError as error:
        raise container.damaged(str(error)) from None


def _expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise container.damaged(otherwise)


def _replay(columns: Columns) -> tuple[History, bool]:
    _expect(len(columns.settings) == len(Settings._fields), "its settings are incomplete")
    settings = Settings(*columns.settings.tolist())
    _expect(settings.history >= -1 and settings.keep_playing in (0, 1), "its settings are invalid")
    position = Position(_field(settings, columns))
    history = History(position, None)
    for number, move in enumerate(_moves(columns, position)):
        if number < settings.fixed_moves:
            position.apply(move)
        else:
            _expect(history.past or move.kind != "resume", "its history starts with a resume")
            history.play(move)
        _check_pending(position, move)
    _expect(0 <= settings.undone_entries <= len(history.past), "it undoes moves that it lacks")
    for _ in range(settings.undone_entries):
        history.undo()
    limit = None if settings.history < 0 else settings.history
    return history.limited(limit), bool(settings.keep_playing)


def _field(settings: Settings, columns: Columns) -> MineField:
    bounds = settings.bounds
    if bounds != INFINITE:
        _expect(bounds == setup.finite(*bounds[2:]), "its board does not start at (0, 0)")
    seed = settings.seed % 2**64 if settings.has_seed else None
    mines = _pairs(columns.mine_rows, columns.mine_cols)
    if not settings.has_density:
        return setup.listed(bounds, mines, seed)
    _expect(seed is not None and not len(mines), "a density needs a seed and no listed mines")
    safe = (settings.safe_row, settings.safe_col) if settings.has_safe else None
    return setup.seeded(bounds, settings.density, seed, safe)


def _pairs(rows: NDArray[np.int64], cols: NDArray[np.int64]) -> NDArray[np.int64]:
    _expect(len(rows) == len(cols), "its rows and columns do not pair up")
    return np.stack([rows, cols], axis=1)


def _moves(columns: Columns, position: Position) -> Iterator[Move]:
    """Each move, checked against the position that those before it have left."""
    _expect(len(columns.moves) % len(MoveRecord._fields) == 0, "a move is incomplete")
    table = columns.moves.reshape(len(MoveRecord._fields), -1).T
    records = list(map(MoveRecord._make, table.tolist()))
    pairs = _pairs(columns.cell_rows, columns.cell_cols)
    _expect(
        all(min(record.cells, record.pieces, record.steps) >= 0 for record in records)
        and sum(record.cells for record in records) == len(pairs)
        and sum(record.steps for record in records) == len(columns.joins)
        and sum(record.pieces + record.steps for record in records) == len(columns.region_bands),
        "its moves do not match its cells and regions",
    )
    cells = zip(columns.cell_rows.tolist(), columns.cell_cols.tolist(), strict=True)
    regions = iter(_regions(columns, position.bounds))
    steps = zip(map(bool, columns.joins), regions, strict=False)
    for record in records:
        sweep = None
        if record.pieces or record.steps:
            pieces = tuple(islice(regions, record.pieces))
            sweep = Sweep(position.field, pieces, tuple(islice(steps, record.steps)))
        yield _move(record, list(islice(cells, record.cells)), sweep, position)


def _regions(columns: Columns, bounds: Rect) -> list[Spans]:
    """The kernel checks no index, so everything that it relies on is checked here."""
    bands, spans = columns.region_bands.tolist(), columns.band_spans
    _expect(
        min(bands, default=1) > 0
        and sum(bands) == len(spans) == len(columns.band_rows) - len(bands)
        and ((spans >= 0) & (spans <= len(columns.edges))).all()
        and 2 * int(spans.sum()) == len(columns.edges),
        "its regions do not match their bands and spans",
    )
    starts = np.append(0, 2 * np.cumsum(spans))
    firsts = np.cumsum([0, *bands], dtype=np.int64)
    _check_rising(columns.edges, starts, bounds.left, bounds.right)
    _check_rising(columns.band_rows, firsts + np.arange(len(firsts)), bounds.top, bounds.bottom)
    regions, board = [], from_rect(bounds)
    for number, (first, count) in enumerate(zip(firsts.tolist(), bands, strict=False)):
        own = starts[first : first + count + 1]
        rows = columns.band_rows[first + number : first + number + count + 1]
        # Passing through an operator restores the canonical form, should the file lack it.
        regions.append(from_arrays(rows, own - own[0], columns.edges[own[0] : own[-1]]) & board)
    return regions


def _check_rising(
    values: NDArray[np.int64], starts: NDArray[np.int64], low: int, high: int
) -> None:
    _expect(((values >= low) & (values <= high)).all(), "a region leaves the board")
    rising = np.ones(len(values) + 1, np.bool_)
    rising[1 : len(values)] = values[1:] > values[:-1]
    rising[starts] = True
    _expect(rising.all(), "a region is not sorted")


def _move(record: MoveRecord, cells: list[Point], sweep: Sweep | None, position: Position) -> Move:
    _expect(0 <= record.kind < len(KINDS), f"there is no move of kind {record.kind}")
    kind, at = KINDS[record.kind], (record.row, record.col)
    _expect(
        all(position.bounds.contains(*cell) for cell in [at, *cells]), "a move leaves the board"
    )
    _expect(
        not any(cell in position.flags or position.is_revealed(cell) for cell in cells),
        "a move reveals a cell that is flagged or open",
    )
    symbols = {cell: position.mines.symbol(*cell) for cell in cells} or NO_CELLS
    count = (record.count_high << 62) + record.count_low
    _check_sweep(position, sweep, symbols, count - len(symbols))
    if kind in ("flag", "unflag"):
        possible = (at in position.flags) == (kind == "unflag") and not position.is_revealed(at)
        _expect(possible and not count, f"it has an impossible {kind} at {at}")
    else:
        _expect(count and not (cells and kind == "resume"), f"it has an impossible {kind}")
    exploded = tuple(sorted(cell for cell, symbol in symbols.items() if symbol == "X"))
    played = None if kind == "resume" else at
    return Move(kind, played, True, count, symbols, exploded, sweep, bool(record.complete))


def _check_sweep(
    position: Position, sweep: Sweep | None, cells: dict[Point, str], count: int
) -> None:
    if not sweep:
        _expect(count == 0, "a move miscounts its cells")
        return
    swept, pending, single, area, holes = position.swept, position.pending, spans_of(cells), 0, 0
    for piece in sweep.pieces:
        closed = piece & single or _closed(position, swept, piece)
        _expect(not closed, "a flood enters cells that are flagged or open")
        swept = swept.add(piece)
        area, holes = area + piece.area(), holes + _listed_mines(position, piece)
    # Mines from a density are not made again to be counted: a small file could ask for billions.
    exact = isinstance(position.field, ListedMines)
    _expect(count == area - holes if exact else 0 <= count <= area, "a flood miscounts its cells")
    for joins, step in sweep.pending:
        known = pending.common(step)
        _expect(not known if joins else known == step, "its pending cells do not add up")
        if joins:
            closed = _closed(position, swept, step)
            _expect(not (closed or _listed_mines(position, step)), "a pending cell cannot open")
        pending = pending.changed(step, joins)


def _closed(position: Position, swept: Tree, cells: Spans) -> Spans:
    return swept.common(cells) or cells & position.single_walls(cells.bounds())


def _listed_mines(position: Position, cells: Spans) -> int:
    return len(position.field.among(cells)) if isinstance(position.field, ListedMines) else 0


def _check_pending(position: Position, move: Move) -> None:
    """No cell stays pending once it is revealed or flagged."""
    if pending := position.pending:
        cells = [move.at] if move.at and move.kind == "flag" else move._cells
        pieces = move._sweep.pieces if move._sweep else ()
        _expect(
            not any(pending.has(*cell) for cell in cells)
            and not any(pending.common(piece) for piece in pieces),
            "a pending cell is flagged or open",
        )
