"""Rebuilds a saved game by replaying its moves, and trusts none of them.

Whole columns are checked first. Then each move is checked against the position before it: runs of
ordinary moves in one compiled loop, and the spans of floods one move at a time.
"""

from collections.abc import Sequence
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import BoardError, FormatError, TooLargeError
from ..._base.geometry import INFINITE, NO_POINTS, Points, Rect, are_inside, points_of
from ..._game import setup
from ..._game.delta import NO_CHANGE, Delta, PendingChange
from ..._game.game import Game
from ..._game.history.entries import History
from ..._game.history.log import (
    COL,
    FIELDS,
    FLAG,
    FLAG_MANY,
    KIND,
    KINDS,
    PENDING,
    PIECES,
    PLAY,
    RESUME,
    ROW,
    START,
    UNFLAG,
    UNFLAG_MANY,
    Log,
    Place,
    flag_counts,
)
from ..._game.position import Position
from ..._game.rules.editing import edited
from ..._kernel.points import if_scattered, sort_unique
from ..._kernel.spans import Spans, from_arrays, from_rect
from ..._kernel.tree import Tree
from ..._mines.field import MineField
from ..._sets.given import as_points
from . import container
from .columns import OLD_SETTINGS, Columns, Settings
from .runs import checked_run


def decode(data: bytes) -> Game:
    columns = Columns(*container.unpack(data))
    try:
        return _game(columns)
    except (FormatError, TooLargeError):
        raise
    except BoardError as error:
        raise container.damaged(str(error)) from None


def _expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise container.damaged(otherwise)


def _game(columns: Columns) -> Game:
    _expect(
        len(columns.settings) in (OLD_SETTINGS, len(Settings._fields)),
        "its settings are incomplete",
    )
    settings = Settings(*columns.settings.tolist())
    _expect(settings.history >= -1 and settings.keep_playing in (0, 1), "its settings are invalid")
    position = Position(_field(settings, columns))
    log = checked_log(columns, position.bounds)
    kinds = log.table()[:, KIND]
    fixed, undone = min(max(settings.fixed_moves, 0), len(kinds)), settings.undone_entries
    _expect(fixed == len(kinds) or kinds[fixed] != RESUME, "its history starts with a resume")
    entries = fixed + np.flatnonzero(kinds[fixed:] != RESUME)
    _expect(0 <= undone <= len(entries), "it undoes moves that it lacks")

    now = log.place_of(int(entries[-undone]), START) if undone else log.end()
    _replay(position, log, START, now)
    _replay(position.copy(), log, now, log.end())

    # The fixed moves are in the log like any that have passed the limit of the history.
    forgotten = int(np.count_nonzero(kinds[:fixed] != RESUME))
    history = History(log, None, now, log.end(), forgotten, len(entries) - undone, undone)
    history = history.limited_to(None if settings.history < 0 else settings.history)
    played = np.concatenate([NO_POINTS, *(points_of(delta.cells) for delta in history.played())])
    if settings.no_guess:
        _expect(0 <= settings.exploded_count <= len(played), "it miscounts its exploded mines")
        exploded = played[: settings.exploded_count]  # Only their number is used.
    else:
        singles = sort_unique(played)
        exploded = singles[position.field.contains(singles)]
    position.apply(NO_CHANGE.replace(exploded=exploded))
    position.keep_playing = bool(settings.keep_playing)
    return Game(position, history.trimmed() if fixed else history)


def _field(settings: Settings, columns: Columns) -> MineField:
    bounds = settings.bounds
    if bounds != INFINITE:
        _expect(bounds == setup.finite(*bounds[2:]), "its board does not start at (0, 0)")
    seed = settings.seed % 2**64 if settings.has_seed else None
    mines, removed = mines_and_removed(columns)
    safe = (settings.safe_row, settings.safe_col) if settings.has_safe else None
    if settings.no_guess:
        is_whole = bounds == INFINITE and settings.has_density and seed is not None and safe
        _expect(is_whole and not len(mines) + len(removed), "its settings are invalid")
        return setup.no_guess_world(None, settings.density, seed, safe)
    if not settings.has_density:
        _expect(not len(removed), "it removes mines from no density")
        return setup.listed(bounds, mines, seed)
    _expect(seed is not None, "a density needs a seed")
    field = setup.seeded(bounds, settings.density, seed, safe)
    add, remove = (as_points(cells, "edit", bounds) for cells in (mines, removed))
    edit = edited(Position(field), History.empty(), add, remove)
    return edit.field if edit else field


def mines_and_removed(columns: Columns) -> tuple[Points, Points]:
    mines = _pairs(columns.mine_rows, columns.mine_cols)
    return mines, _pairs(columns.removed_rows, columns.removed_cols)


def _pairs(rows: NDArray[np.int64], cols: NDArray[np.int64]) -> Points:
    _expect(len(rows) == len(cols), "its rows and columns do not pair up")
    return np.stack([rows, cols], axis=1)


def checked_log(columns: Columns, bounds: Rect) -> Log:
    """The moves, with every check that needs no position."""
    _expect(len(columns.moves) % FIELDS == 0, "a move is incomplete")
    fields = columns.moves.reshape(FIELDS, -1)
    kind, _, _, _, high, low, cell_counts, piece_counts, change_counts = fields
    cells = _pairs(columns.cell_rows, columns.cell_cols)
    regions = _regions(columns, bounds)
    _expect(
        _adds_up(cell_counts, len(cells))
        and _adds_up(change_counts, len(columns.joins))
        and _adds_up(piece_counts, len(regions) - len(columns.joins)),
        "its moves do not match its cells and regions",
    )
    _expect(((kind >= 0) & (kind < len(KINDS))).all(), "a move is of no known kind")
    placed = are_inside(fields[ROW : COL + 1].T, bounds) | (kind > RESUME)
    _expect(placed.all() and are_inside(cells, bounds).all(), "a move leaves the board")
    flags = flag_counts(fields.T)
    _expect(((flags >= 0) & (flags <= cell_counts)).all(), "a move miscounts its flags")
    floods, singles = piece_counts > 0, cell_counts - flags
    _expect((floods | ((high == 0) & (low == singles))).all(), "a move miscounts its cells")
    _expect(((high >= 0) & (low >= singles * (high == 0))).all(), "a flood miscounts its cells")
    reveals, many_flags = floods | (singles > 0), (kind == FLAG_MANY) | (kind == UNFLAG_MANY)
    as_named = (reveals != ((kind == FLAG) | (kind == UNFLAG) | many_flags)) & (
        (flags > 0) == many_flags
    )
    sound = np.where(kind == PLAY, reveals | (flags > 0), as_named)
    _expect(sound.all(), "a move does not do what its kind does")
    _expect(not cell_counts[kind == RESUME].any(), "a resume reveals single cells")

    pieces: list[Spans] = []
    pending, unread, joins = [], iter(regions), map(bool, columns.joins.tolist())
    for number in np.flatnonzero(piece_counts | change_counts).tolist():
        pieces += islice(unread, piece_counts[number])
        for changed in islice(unread, change_counts[number]):
            pending.append(PendingChange(next(joins), changed))
    return Log(fields.T, cells, pieces, pending)


def _adds_up(counts: NDArray[np.int64], total: int) -> bool:
    return bool(((counts >= 0) & (counts <= total)).all() and counts.sum() == total)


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


def checked_move(position: Position, log: Log) -> Delta:
    """The one move in a log, once it is known to suit the position. It changes nothing."""
    move, scratch = log.read(START, log.end()), position.sharing_tables()
    _replay_spans(scratch, move)
    checked_run(scratch, log.table(), log.cells())
    return move


def checked_moves(position: Position, log: Log) -> Delta:
    """What all the moves in a log come to, if none has spans. It changes nothing."""
    return checked_run(position, log.table(), log.cells())


def _replay(position: Position, log: Log, start: Place, end: Place) -> None:
    """Make the moves between two places. A move's spans come first, then its cells or its flag."""
    table, place = log.table(start.record, end.record), start
    with_spans = start.record + np.flatnonzero(table[:, PIECES] | table[:, PENDING])
    for record, next_record in pairwise(sorted({start.record, *with_spans.tolist(), end.record})):
        move = log.read(place, log.place_of(record + 1, place))
        _replay_spans(position, move)
        run = checked_run(position, log.table(record, next_record), log.cells(place.cell))
        position.apply(run)
        place = log.place_of(next_record, place)


def _replay_spans(position: Position, move: Delta) -> None:
    count = move.count - len(move.cells)
    area = sum(piece.area() for piece in move.pieces)
    buried = _listed_mines(position, move.pieces)
    counted = 0 < count <= area if buried is None else count == area - buried
    _expect(counted or not move.pieces, "a flood miscounts its cells")
    for piece in move.pieces:
        _expect(not _meets_wall(position, piece), "a flood enters cells that are flagged or open")
        position.apply(NO_CHANGE.replace(pieces=(piece,)))
    position.apply(NO_CHANGE.replace(count=count))
    for change in move.pending:
        joins, cells = change
        wrong = position.pending.common(cells) if joins else position.pending.missing(cells)
        _expect(not wrong, "its pending cells do not add up")
        closed = joins and (_meets_wall(position, cells) or _listed_mines(position, [cells]))
        _expect(not closed, "a pending cell cannot open")
        position.apply(NO_CHANGE.replace(pending=(change,)))
    _expect(not any(map(position.pending.common, move.pieces)), "a pending cell is open")


def _meets_wall(position: Position, cells: Spans) -> bool:
    if (points := if_scattered(cells)) is not None:
        return bool(position.are_walls(points).any())
    return any(Tree(wall).common(cells) for wall in position.walls(cells.bounds()))


def _listed_mines(position: Position, pieces: Sequence[Spans]) -> int | None:
    """None if they would have to be made again: a tiny file could then ask for billions."""
    field = position.field
    return None if field.cost(field.bounds) else len(field.among(pieces))
