"""Deltas as columns of numbers, so that a long game holds no Python object for each move."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.geometry import NO_POINTS, Points
from sparse_mines._game.delta import Delta, Kind, Step
from sparse_mines._kernel.column import Column
from sparse_mines._kernel.spans import Spans

KINDS: tuple[Kind, ...] = get_args(Kind)  # saved games hold these numbers: only ever add to them
REVEAL, CHORD, FLAG, UNFLAG, RESUME = range(len(KINDS))
_NUMBERS = {kind: number for number, kind in enumerate(KINDS)}

_HALF = 2**62  # counts pass 2**63, so they are kept in two halves


class Record(NamedTuple):
    """One move. The last three fields say how much of the other columns belongs to it."""

    kind: int
    row: int
    col: int
    complete: int
    count_high: int
    count_low: int
    cells: int
    pieces: int
    steps: int


FIELDS = len(Record._fields)
SIZES = slice(Record._fields.index("cells"), FIELDS)

# A point between two moves: how many records, cells, pieces and steps lie before it.
Place: TypeAlias = tuple[int, int, int, int]
START: Place = (0, 0, 0, 0)


class Log:
    def __init__(
        self,
        table: NDArray[np.int64] = NO_POINTS,
        cells: Points = NO_POINTS,
        pieces: list[Spans] | None = None,
        steps: list[Step] | None = None,
    ) -> None:
        """`table` has a row for each record."""
        self._records, self._cells = Column(), Column()
        self._records.extend(table)
        self._cells.extend(cells)
        self.pieces, self.steps = pieces or [], steps or []

    def end(self) -> Place:
        records, cells = self._records.size // FIELDS, self._cells.size // 2
        return records, cells, len(self.pieces), len(self.steps)

    def cut(self, place: Place) -> None:
        """Forget all that follows `place`."""
        record, cell, piece, step = place
        self._records.size, self._cells.size = FIELDS * record, 2 * cell
        del self.pieces[piece:], self.steps[step:]

    def append(self, delta: Delta) -> None:
        kind, at, count, cells, _, pieces, steps, _, complete = delta
        row, col = at or (0, 0)
        high, low = divmod(count, _HALF)
        for number in (_NUMBERS[kind], row, col, complete, high, low):
            self._records.append(number)
        for number in (len(cells), len(pieces), len(steps)):
            self._records.append(number)
        if isinstance(cells, dict):
            for row, col in cells:
                self._cells.append(row)
                self._cells.append(col)
        else:
            self._cells.extend(cells)
        self.pieces += pieces
        self.steps += steps

    def record(self, number: int) -> Record:
        return Record._make(self._records.part(FIELDS * number, FIELDS * (number + 1)).tolist())

    def after(self, place: Place) -> Place:
        """The place one move later."""
        record, cell, piece, step = place
        move = self.record(record)
        return record + 1, cell + move.cells, piece + move.pieces, step + move.steps

    def before(self, place: Place) -> Place:
        """The place one move earlier."""
        record, cell, piece, step = place
        move = self.record(record - 1)
        return record - 1, cell - move.cells, piece - move.pieces, step - move.steps

    def place_of(self, number: int) -> Place:
        """The place just before a record."""
        cells, pieces, steps = (int(sizes.sum()) for sizes in self.table(0, number).T[SIZES])
        return number, cells, pieces, steps

    def table(self, first: int = 0, end: int | None = None) -> NDArray[np.int64]:
        """Some records, a row for each. Like `cells`, it is good until the log next changes."""
        return self._records.part(0, self._records.size).reshape(-1, FIELDS)[first:end]

    def cells(self, first: int = 0, end: int | None = None) -> Points:
        return self._cells.part(0, self._cells.size).reshape(-1, 2)[first:end]

    def since(self, place: Place) -> Log:
        record, cell, piece, step = place
        return Log(self.table(record), self.cells(cell), self.pieces[piece:], self.steps[step:])

    def read(self, start: Place, end: Place) -> Delta:
        """One or more moves as one, named after the first. It does not say which mines exploded.

        Its `flags` list a cell each time that a flag was set or lifted there.
        """
        (record, cell, piece, step), (end_record, end_cell, end_piece, end_step) = start, end
        table, first = self.table(record, end_record), self.record(record)
        kinds, _, _, _, highs, lows = table.T[:6]
        return Delta(
            KINDS[first.kind],
            None if first.kind == RESUME else (first.row, first.col),
            count=sum(highs.tolist()) * _HALF + sum(lows.tolist()),
            cells=self.cells(cell, end_cell).copy(),
            pieces=tuple(self.pieces[piece:end_piece]),
            steps=tuple(self.steps[step:end_step]),
            flags=table[:, 1:3].compress((kinds == FLAG) | (kinds == UNFLAG), axis=0),
            complete=bool(first.complete),
        )
