"""The inside of a `.mines` file: which columns there are, and how a game is laid out in them."""

import struct
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._base.geometry import NO_POINTS, Points, Rect
from ..._game.delta import Delta, PendingChange
from ..._game.game import Game
from ..._game.history.log import FIELDS, PENDING, PIECES, Log
from ..._game.position import Position
from ..._kernel.points import from_spans
from ..._kernel.spans import Spans
from . import container


class Settings(NamedTuple):
    top: int
    left: int
    height: int
    width: int
    has_density: int
    density_bits: int
    has_seed: int
    seed: int  # as a signed word
    has_safe: int
    safe_row: int
    safe_col: int
    keep_playing: int
    history: int  # -1 for no limit
    fixed_moves: int  # those at the start that cannot be undone
    undone_entries: int
    # Since version 3. The count spares a load from making the mines under all that is revealed.
    no_guess: int = 0
    exploded_count: int = 0

    @property
    def bounds(self) -> Rect:
        return Rect(*self[:4])

    @property
    def density(self) -> float:
        return float(struct.unpack("<d", struct.pack("<q", self.density_bits))[0])


OLD_SETTINGS = Settings._fields.index("no_guess")  # how many there are before version 3


class Columns(NamedTuple):
    settings: NDArray[np.int64]
    mine_rows: NDArray[np.int64]
    mine_cols: NDArray[np.int64]
    moves: NDArray[np.int64]  # field by field: every kind, then every row, ...
    cell_rows: NDArray[np.int64]
    cell_cols: NDArray[np.int64]
    joins: NDArray[np.int64]  # for each change of the pending cells: 1 joins, 0 leaves
    region_bands: NDArray[np.int64]
    band_rows: NDArray[np.int64]
    band_spans: NDArray[np.int64]
    edges: NDArray[np.int64]
    # Since version 2: the mines that were removed from a density.
    removed_rows: NDArray[np.int64] = NO_POINTS[:, 0]
    removed_cols: NDArray[np.int64] = NO_POINTS[:, 1]


def encode(game: Game) -> bytes:
    game = game.gate.read(game.copy)  # other threads play on while we work from the copy
    fixed = _moves_leading_to(game.history.beginning(game.position))
    settings = _settings(game, fixed_moves=fixed.end().record)
    field = game.position.field
    # Only a game that needs version 3 gets it, so that earlier releases can read the others.
    needed = settings if field.no_guess else settings[:OLD_SETTINGS]
    return pack([fixed, game.history.log], *field.given(), needed)


def pack(
    logs: Sequence[Log],
    mines: Points = NO_POINTS,
    removed: Points = NO_POINTS,
    settings: Sequence[int] = (),
) -> bytes:
    regions = [region.arrays() for log in logs for region in _regions(log)]
    none = np.empty(0, np.int64)
    # Each column is given in parts, so that the long ones need not be copied to be joined.
    parts = {
        "settings": [np.array(settings, np.int64)],
        "mine_rows": [mines[:, 0]],
        "mine_cols": [mines[:, 1]],
        "moves": [log.table()[:, field] for field in range(FIELDS) for log in logs],
        "cell_rows": [log.cells()[:, 0] for log in logs],
        "cell_cols": [log.cells()[:, 1] for log in logs],
        "joins": [np.array([change.joins for change in log.pending], np.int64) for log in logs],
        "region_bands": [np.array([len(rows) - 1 for rows, _, _ in regions], np.int64)],
        "band_rows": [np.concatenate([none, *(rows for rows, _, _ in regions)])],
        "band_spans": [np.concatenate([none, *(np.diff(starts) // 2 for _, starts, _ in regions)])],
        "edges": [np.concatenate([none, *(edges for _, _, edges in regions)])],
        "removed_rows": [removed[:, 0]],
        "removed_cols": [removed[:, 1]],
    }
    version = 3 if len(settings) > OLD_SETTINGS else 2
    return container.pack([parts[name] for name in Columns._fields], version)


def of_plain_moves(table: NDArray[np.int64], cells: Points) -> Columns:
    """The columns of some moves that have no spans. `table` has a row for each."""
    empty = Columns(*[NO_POINTS[:, 0]] * len(Columns._fields))
    return empty._replace(moves=table.T.reshape(-1), cell_rows=cells[:, 0], cell_cols=cells[:, 1])


def _settings(game: Game, fixed_moves: int) -> Settings:
    field, limit = game.position.field, game.history.limit
    return Settings(
        *field.bounds,
        field.density is not None,
        struct.unpack("<q", struct.pack("<d", field.density or 0))[0],
        field.seed is not None,
        ((field.seed or 0) + 2**63) % 2**64 - 2**63,
        field.safe is not None,
        *(field.safe or (0, 0)),
        game.position.keep_playing,
        -1 if limit is None else min(limit, 2**63 - 1),
        fixed_moves,
        game.history.redo_count,
        field.no_guess,
        game.position.revealed.exploded_count,
    )


def _regions(log: Log) -> list[Spans]:
    """Move by move, its pieces and then the cells of its pending changes."""
    table = log.table()
    sizes = table[(table[:, PIECES] | table[:, PENDING]) > 0][:, [PIECES, PENDING]]
    pieces, pending = iter(log.pieces), iter(log.pending)
    regions: list[Spans] = []
    for piece_count, change_count in sizes.tolist():
        regions += islice(pieces, piece_count)
        regions += [change.cells for change in islice(pending, change_count)]
    return regions


def _moves_leading_to(position: Position) -> Log:
    """Up to three moves that stand in for whatever happened before the history begins."""
    revealed = position.revealed
    singles = from_spans(revealed.singles(position.bounds))
    pieces = tuple(revealed.flooded.pieces())
    pending = tuple(PendingChange(True, cells) for cells in position.pending.pieces())
    deltas = (
        Delta("reveal_many", None, revealed.count - len(singles), pieces=pieces, pending=pending),
        Delta("reveal_many", None, len(singles), singles),
        Delta("flag_many", None, flags=position.flags.within(position.bounds)),
    )
    return Log.of([delta for delta in deltas if not delta.changes_nothing()])
