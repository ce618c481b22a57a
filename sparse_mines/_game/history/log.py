"""Deltas as columns of numbers, so that a long game holds no Python object for each move."""

from __future__ import annotations

from bisect import bisect_left
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.geometry import NO_POINTS, Point, Points, points_of
from sparse_mines._game.delta import NO_CHANGE, Delta, Kind, PendingChange
from sparse_mines._kernel.column import Column
from sparse_mines._kernel.spans import Spans

KINDS: tuple[Kind, ...] = get_args(Kind)  # saved games hold these numbers: only ever add to them
REVEAL, CHORD, FLAG, UNFLAG, RESUME, REVEAL_MANY, FLAG_MANY, UNFLAG_MANY, PLAY = range(len(KINDS))
_NUMBERS = {kind: number for number, kind in enumerate(KINDS)}

# The fields of a move's *record*. Its count can pass 2**63, so that is kept in two halves. The
# last three say how many of the log's cells, pieces and pending changes are its own.
FIELDS = 9
KIND, ROW, COL, COMPLETE, COUNT_HIGH, COUNT_LOW, CELLS, PIECES, PENDING = range(FIELDS)
# A move on many cells has no row. That field says how many of its cells, the last ones, it flags
# or unflags.
FLAGS = ROW
_HALF = 2**62
_UNCLAIMED = 2**62


class Place(NamedTuple):
    """A point between two moves: how many records, cells, pieces and pending changes precede it."""

    record: int
    cell: int
    piece: int
    pending: int

    def since(self, first: Place) -> Place:
        """The same point in a log that starts at `first`."""
        return Place(*[here - there for here, there in zip(self, first, strict=True)])


START = Place(0, 0, 0, 0)


class Log:
    """A copy shares the columns of its original, until either has to overwrite a move."""

    def __init__(
        self,
        table: NDArray[np.int64] = NO_POINTS,
        cells: Points = NO_POINTS,
        pieces: list[Spans] | None = None,
        pending: list[PendingChange] | None = None,
    ) -> None:
        """`table` has a row for each record. The log may keep the arrays, but changes neither."""
        self._records, self._cells = Column(table), Column(cells)
        self.pieces, self.pending = pieces or [], pending or []
        self._shared_records = len(table)  # how many of them another log may be reading
        self._claimed = _UNCLAIMED  # the first record that a prepared change is to overwrite
        # The indices in `pending` of what flags took out of it, for the moves before `_searched`.
        self._unpended: list[int] = []
        self._searched = START

    @staticmethod
    def of(deltas: list[Delta]) -> Log:
        log = Log()
        for delta in deltas:
            log.make_room(log.end(), delta)
            log.write(log.end(), delta)
        return log

    def end(self) -> Place:
        records, cells = self._records.size // FIELDS, self._cells.size // 2
        return Place(records, cells, len(self.pieces), len(self.pending))

    # Writing

    def make_room(self, place: Place, delta: Delta) -> Place:
        """Take the memory that `write` will need. Returns the place where the move will end."""
        record, cell, piece, change = place
        cells = len(delta.cells) + _listed_flags(delta)
        self.claim(record, 1, cells)
        return Place(
            record + 1, cell + cells, piece + len(delta.pieces), change + len(delta.pending)
        )

    def make_room_for_all(self, place: Place, moves: Log) -> Place:
        """The same for `write_all`."""
        records, cells, _, _ = moves.end()
        self.claim(place.record, records, cells)
        return place._replace(record=place.record + records, cell=place.cell + cells)

    def claim(self, first: int, records: int, cells: int) -> None:
        """Make sure that no other log reads the records from `first` on, until they are written."""
        self._claimed = first
        if first < self._shared_records:
            self._records, self._cells = Column(self.table().copy()), Column(self.cells().copy())
            self._shared_records = 0
        self._records.reserve(FIELDS * records)
        self._cells.reserve(2 * cells)

    def write_all(self, place: Place, moves: Log) -> None:
        """As `write`, for the moves of another log. None has spans."""
        self._records.size = self._records.put(FIELDS * place.record, moves.table())
        self._cells.size = self._cells.put(2 * place.cell, moves.cells())
        self.write_spans(place, (), ())

    def write(self, place: Place, delta: Delta) -> None:
        """Put a move where `make_room` was told, and drop all that followed.

        Each number goes to a fixed index, so it does no harm if a second call overtakes the first.
        """
        record, cell, _, _ = place
        cells, listed_flags = delta.cells, _listed_flags(delta)
        at = FIELDS * record
        for number in record_of(delta):
            self._records.numbers[at], at = number, at + 1
        self._records.size = at

        at = 2 * cell
        if isinstance(cells, dict):
            for row, col in cells:
                self._cells.numbers[at], self._cells.numbers[at + 1], at = row, col, at + 2
        else:
            at = self._cells.put(at, cells)
        if listed_flags:
            at = self._cells.put(at, points_of(delta.flags))
            at = self._cells.put(at, points_of(delta.unflags))
        self._cells.size = at
        self.write_spans(place, delta.pieces, delta.pending)

    def write_spans(
        self, place: Place, pieces: tuple[Spans, ...], pending: tuple[PendingChange, ...]
    ) -> None:
        record, _, piece, change = place
        self.pieces[piece:] = pieces
        self.pending[change:] = pending
        if self._searched is not START and record < self._searched.record:
            self._searched = place
        self._claimed = _UNCLAIMED

    # Finding a move

    def field(self, record: int, field: int) -> int:
        place = FIELDS * record + field
        return self._records.numbers[place]

    def at(self, record: int) -> Point | None:
        if self.field(record, KIND) >= RESUME:
            return None
        return self.field(record, ROW), self.field(record, COL)

    def entry_before(self, record: int) -> int:
        """The last record before this one that is no resume."""
        record -= 1
        while self.field(record, KIND) == RESUME:
            record -= 1
        return record

    def entry_after(self, record: int, end: int) -> int:
        """The first record after this one that is no resume, or else `end`."""
        record += 1
        while record < end and self.field(record, KIND) == RESUME:
            record += 1
        return record

    def place_of(self, record: int, known: Place) -> Place:
        """The place just before a record, in time that follows its distance from a `known` one."""
        first, cell, piece, change = known
        sign = 1 if record > first else -1
        for passed in range(min(first, record), max(first, record)):
            cell += sign * self.field(passed, CELLS)
            piece += sign * self.field(passed, PIECES)
            change += sign * self.field(passed, PENDING)
        return Place(record, cell, piece, change)

    # Reading

    def table(self, first: int = 0, end: int | None = None) -> NDArray[np.int64]:
        """Some records, a row for each. Like `cells`, it is good until the log next changes."""
        return self._records.array[: self._records.size].reshape(-1, FIELDS)[first:end]

    def cells(self, first: int = 0, end: int | None = None) -> Points:
        return self._cells.array[: self._cells.size].reshape(-1, 2)[first:end]

    def between(self, start: Place, end: Place) -> Log:
        """A copy of the moves between two places."""
        table, cells = self.table(start.record, end.record), self.cells(start.cell, end.cell)
        if end.record > self._claimed:  # A signal handler is asking in the middle of a change.
            table, cells = table.copy(), cells.copy()
        else:
            self._shared_records = max(self._shared_records, end.record)
        pieces = self.pieces[start.piece : end.piece]
        return Log(table, cells, pieces, self.pending[start.pending : end.pending])

    def read(self, start: Place, end: Place) -> Delta:
        """The moves between two places as one, named after the first.

        It does not say which mines exploded, and it lists a cell each time that it was flagged or
        unflagged.
        """
        first, last = start.record, end.record
        if first == last:
            return NO_CHANGE
        count, any_flags = 0, False
        for record in range(first, last):
            count += self.field(record, COUNT_HIGH) * _HALF + self.field(record, COUNT_LOW)
            any_flags |= self.field(record, KIND) not in (REVEAL, CHORD, RESUME)
        cells, flags, unflags = self.cells(start.cell, end.cell), NO_POINTS, NO_POINTS
        if any_flags:
            cells, flags, unflags = _sorted_out(self.table(first, last), cells)
        else:
            cells = cells.copy()
        return Delta(
            KINDS[self.field(first, KIND)],
            self.at(first),
            count,
            cells,
            pieces=tuple(self.pieces[start.piece : end.piece]),
            pending=tuple(self.pending[start.pending : end.pending]),
            flags=flags,
            unflags=unflags,
            complete=self.field(first, COMPLETE) != 0,
        )

    def unpended_by_flags(self, start: Place, end: Place) -> list[Spans]:
        """The cells that stopped being pending, between two places, in moves that set flags."""
        searched, found = self._searched, self._unpended
        if searched.record < end.record:  # Only the moves that are new since last time are read.
            del found[bisect_left(found, searched.pending) :]
            table = self.table(searched.record, end.record)
            sets_flags = np.isin(table[:, KIND], (FLAG, FLAG_MANY, PLAY)).repeat(table[:, PENDING])
            changes = (searched.pending + np.flatnonzero(sets_flags)).tolist()
            found += [change for change in changes if not self.pending[change].joins]
            self._searched = end
        chosen = found[bisect_left(found, start.pending) : bisect_left(found, end.pending)]
        return [self.pending[change].cells for change in chosen]


def record_of(delta: Delta) -> tuple[int, ...]:
    row, col = delta.at or (_listed_flags(delta), 0)
    high, low = divmod(delta.count, _HALF)
    cells, pieces = len(delta.cells) + _listed_flags(delta), len(delta.pieces)
    return (
        _NUMBERS[delta.kind],
        row,
        col,
        delta.complete,
        high,
        low,
        cells,
        pieces,
        len(delta.pending),
    )


def _listed_flags(delta: Delta) -> int:
    """How many flags go among the log's cells. That of a move on one cell is in its record."""
    return 0 if delta.at else len(delta.flags) + len(delta.unflags)


def flag_counts(table: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each record, how many of its cells it flags or unflags."""
    counts: NDArray[np.int64] = table[:, FLAGS] * (table[:, KIND] > RESUME)
    return counts


def _sorted_out(table: NDArray[np.int64], cells: Points) -> tuple[Points, Points, Points]:
    """The cells that some records reveal, those that they flag, and those that they unflag."""
    kinds, places, sizes = table[:, KIND], table[:, ROW : COL + 1], table[:, CELLS]
    revealed, flags, unflags = cells, [places[kinds == FLAG]], [places[kinds == UNFLAG]]
    if (counts := flag_counts(table)).any():
        is_flag = np.arange(len(cells)) >= np.repeat(np.cumsum(sizes) - counts, sizes)
        is_lifted = np.repeat(kinds == UNFLAG_MANY, sizes)
        revealed = cells.compress(~is_flag, axis=0)
        flags.append(cells.compress(is_flag & ~is_lifted, axis=0))
        unflags.append(cells.compress(is_lifted, axis=0))
    return revealed.copy(), np.concatenate(flags), np.concatenate(unflags)
