"""Deltas as columns of numbers, so that a long game holds no Python object for each move."""

from __future__ import annotations

from typing import TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.geometry import NO_POINTS, Point, Points, points_of
from sparse_mines._game.delta import Delta, Kind, Step
from sparse_mines._kernel.column import Column
from sparse_mines._kernel.spans import Spans

KINDS: tuple[Kind, ...] = get_args(Kind)  # saved games hold these numbers: only ever add to them
REVEAL, CHORD, FLAG, UNFLAG, RESUME, REVEAL_MANY, FLAG_MANY, UNFLAG_MANY, PLAY = range(len(KINDS))
_NUMBERS = {kind: number for number, kind in enumerate(KINDS)}

# The fields of a move's *record*. Its count can pass 2**63, so that is kept in two halves. The
# last three say how much of the other columns is its own.
FIELDS = 9
KIND, ROW, COL, COMPLETE, COUNT_HIGH, COUNT_LOW, CELLS, PIECES, STEPS = range(FIELDS)
# A move on many cells has no row. That field says how many of its cells, the last ones, are flags.
FLAGS = ROW
_HALF = 2**62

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

    def __len__(self) -> int:
        return self._records.size // FIELDS

    def end(self) -> Place:
        return len(self), self._cells.size // 2, len(self.pieces), len(self.steps)

    def cut(self, place: Place) -> None:
        """Forget all that follows `place`."""
        record, cell, piece, step = place
        self._records.size, self._cells.size = FIELDS * record, 2 * cell
        del self.pieces[piece:], self.steps[step:]

    def append(self, delta: Delta) -> None:
        kind, at, count, cells, _, pieces, steps, flags, complete = delta
        row, col = at or (len(flags), 0)
        if at is None and len(flags):
            cells = np.concatenate([points_of(cells), flags])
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

    def field(self, record: int, field: int) -> int:
        place = FIELDS * record + field
        return self._records.numbers[place]

    def at(self, record: int) -> Point | None:
        if self.field(record, KIND) >= RESUME:
            return None
        return self.field(record, ROW), self.field(record, COL)

    def skip_resumes(self, record: int, way: int) -> int:
        """The first record that is no resume, going up (1) or down (-1) from this one."""
        while record < len(self) and self.field(record, KIND) == RESUME:
            record += way
        return record

    def place_of(self, record: int, known: Place) -> Place:
        """The place just before a record, in time that follows its distance from a `known` one."""
        first, cell, piece, step = known
        sign = 1 if record > first else -1
        for passed in range(min(first, record), max(first, record)):
            cell += sign * self.field(passed, CELLS)
            piece += sign * self.field(passed, PIECES)
            step += sign * self.field(passed, STEPS)
        return record, cell, piece, step

    def table(self, first: int = 0, end: int | None = None) -> NDArray[np.int64]:
        """Some records, a row for each. Like `cells`, it is good until the log next changes."""
        return self._records.array[: self._records.size].reshape(-1, FIELDS)[first:end]

    def cells(self, first: int = 0, end: int | None = None) -> Points:
        return self._cells.array[: self._cells.size].reshape(-1, 2)[first:end]

    def since(self, place: Place) -> Log:
        record, cell, piece, step = place
        return Log(self.table(record), self.cells(cell), self.pieces[piece:], self.steps[step:])

    def read(self, start: Place, end: Place) -> Delta:
        """One or more moves as one, named after the first. It does not say which mines exploded.

        Its `flags` list a cell each time that a flag was set or lifted there.
        """
        (first, cell, piece, step), (last, end_cell, end_piece, end_step) = start, end
        count, any_flags = 0, False
        for record in range(first, last):
            count += self.field(record, COUNT_HIGH) * _HALF + self.field(record, COUNT_LOW)
            any_flags |= self.field(record, KIND) not in (REVEAL, CHORD, RESUME)
        cells, flags = self.cells(cell, end_cell).copy(), NO_POINTS
        if any_flags:
            cells, flags = _cells_and_flags(self.table(first, last), cells)
        kind, complete = KINDS[self.field(first, KIND)], self.field(first, COMPLETE) != 0
        pieces, steps = tuple(self.pieces[piece:end_piece]), tuple(self.steps[step:end_step])
        return Delta(kind, self.at(first), count, cells, NO_POINTS, pieces, steps, flags, complete)


def flag_counts(table: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each record, how many of its cells are flags."""
    counts: NDArray[np.int64] = table[:, FLAGS] * (table[:, KIND] > RESUME)
    return counts


def _cells_and_flags(table: NDArray[np.int64], cells: Points) -> tuple[Points, Points]:
    kinds = table[:, KIND]
    single = table[:, ROW : COL + 1].compress((kinds == FLAG) | (kinds == UNFLAG), axis=0)
    first_flags = np.cumsum(table[:, CELLS]) - flag_counts(table)
    many = np.arange(len(cells)) >= np.repeat(first_flags, table[:, CELLS])
    return cells.compress(~many, axis=0), np.concatenate([single, cells.compress(many, axis=0)])
