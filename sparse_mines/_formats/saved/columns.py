"""The inside of a `.mines` file: which columns there are, and how a game is laid out in them."""

import struct
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._base.geometry import Rect, points_of
from ..._game.history import History, moves_of
from ..._game.move import Kind, Move, Sweep
from ..._game.position import Position
from ..._kernel.spans import Spans
from ..._mines.listed import ListedMines
from ..._mines.seeded import SeededMines
from . import container

KINDS: tuple[Kind, ...] = ("reveal", "chord", "flag", "unflag", "resume")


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

    @property
    def bounds(self) -> Rect:
        return Rect(*self[:4])

    @property
    def density(self) -> float:
        return float(struct.unpack("<d", struct.pack("<q", self.density_bits))[0])


class MoveRecord(NamedTuple):
    kind: int
    row: int
    col: int
    complete: int
    count_high: int  # counts pass 2**63, so they are split at bit 62
    count_low: int
    cells: int  # how many single cells, then how many regions of each sort, are this move's
    pieces: int
    steps: int


class Columns(NamedTuple):
    settings: NDArray[np.int64]
    mine_rows: NDArray[np.int64]
    mine_cols: NDArray[np.int64]
    moves: NDArray[np.int64]  # field by field: every kind, then every row, ...
    cell_rows: NDArray[np.int64]
    cell_cols: NDArray[np.int64]
    joins: NDArray[np.int64]  # for each step of the pending cells: 1 joins, 0 leaves
    region_bands: NDArray[np.int64]
    band_rows: NDArray[np.int64]
    band_spans: NDArray[np.int64]
    edges: NDArray[np.int64]


def encode(history: History, keep_playing: bool) -> bytes:
    field = history.position.field
    fixed = _moves_leading_to(history.beginning())
    entries = [*history.past, *reversed(history.future)]
    moves = fixed + [move for entry in entries for move in moves_of(entry)]

    density, safe = (field.density, field.safe) if isinstance(field, SeededMines) else (None, None)
    settings = Settings(
        *field.bounds,
        density is not None,
        struct.unpack("<q", struct.pack("<d", density or 0))[0],
        field.seed is not None,
        ((field.seed or 0) + 2**63) % 2**64 - 2**63,
        safe is not None,
        *(safe or (0, 0)),
        keep_playing,
        -1 if history.limit is None else min(history.limit, 2**63 - 1),
        len(fixed),
        len(history.future),
    )
    mines = field.points if isinstance(field, ListedMines) else points_of(())
    cells = points_of(cell for move in moves for cell in move._cells)
    sweeps = [move._sweep for move in moves if move._sweep]
    regions = [region.arrays() for sweep in sweeps for region in _regions(sweep)]
    none = np.empty(0, np.int64)
    columns = Columns(
        np.array(settings, np.int64),
        mines[:, 0],
        mines[:, 1],
        np.array([_record(move) for move in moves], np.int64).T.reshape(-1),
        cells[:, 0],
        cells[:, 1],
        np.array([joins for sweep in sweeps for joins, _ in sweep.pending], np.int64),
        np.array([len(rows) - 1 for rows, _, _ in regions], np.int64),
        np.concatenate([none, *(rows for rows, _, _ in regions)]),
        np.concatenate([none, *(np.diff(starts) // 2 for _, starts, _ in regions)]),
        np.concatenate([none, *(edges for _, _, edges in regions)]),
    )
    return container.pack(columns)


def _regions(sweep: Sweep) -> list[Spans]:
    return [*sweep.pieces, *(cells for _, cells in sweep.pending)]


def _record(move: Move) -> MoveRecord:
    sweep = move._sweep
    return MoveRecord(
        KINDS.index(move.kind),
        *(move.at or (0, 0)),
        move.complete,
        *divmod(move.count, 2**62),
        len(move._cells),
        *((len(sweep.pieces), len(sweep.pending)) if sweep else (0, 0)),
    )


def _moves_leading_to(position: Position) -> list[Move]:
    """Stand-ins for whatever happened before the history begins."""
    moves = []
    if position.swept or position.pending:
        pending = tuple((True, cells) for cells in position.pending.leaves())
        sweep = Sweep(position.field, tuple(position.swept.leaves()), pending)
        count = position.revealed_count - len(position.cells)
        moves.append(Move("reveal", None, True, count, sweep=sweep))
    if position.cells:
        moves.append(Move("reveal", None, True, len(position.cells), position.cells))
    return moves + [Move("flag", cell, True) for cell in sorted(position.flags)]
