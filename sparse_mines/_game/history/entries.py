"""`History`: which moves of the log can be undone and redone.

The unit of undo is the *entry*: a move and the resumes that follow it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..._base.geometry import Point, points_of
from ..._kernel.tree import NOTHING
from ..delta import Delta, pending_after
from ..position import Position
from .log import KIND, RESUME, START, Log, Place

# Dropping the entries that are past the limit means copying the log, so we let this many gather
# first. With none, a game with `history=1` takes 2.4 times as long.
_FORGOTTEN_ENTRIES = 32
# A long history is read this many moves at a time, which bounds the memory that it takes.
_READ_AT_ONCE = 2**14


class History(NamedTuple):
    """A value that never changes, so that a game replaces it in one assignment.

    Successive histories share one log, whose entries lie in this order:

        forgotten | can be undone | can be redone | stale
                                 now             end
    """

    log: Log
    limit: int | None
    now: Place = START
    end: Place = START
    forgotten_count: int = 0
    undo_count: int = 0
    redo_count: int = 0

    @classmethod
    def empty(cls, limit: int | None = None) -> History:
        return cls(Log(), limit)

    # The history after each kind of change

    def with_move(self, delta: Delta) -> tuple[History, Place | None]:
        """The history after a new move, and the place in its log where that must be written.

        The log has room for it. The place is None if no undo could take the move back.
        """
        is_entry = delta.kind != "resume"
        if self.limit == 0 or not (is_entry or self.undo_count):
            return self.without_redo(), None
        if self.forgotten_count > _FORGOTTEN_ENTRIES + self.undo_count:
            return self.without_redo().trimmed().with_move(delta)
        end = self.log.make_room(self.now, delta)
        return self._at(end, self.undo_count + is_entry, end, redo_count=0), self.now

    def with_moves(self, moves: Log) -> tuple[History, Place | None]:
        """The same for many new moves, none of which has spans."""
        if self.limit == 0:
            return self.without_redo(), None
        if self.forgotten_count > _FORGOTTEN_ENTRIES + self.undo_count:
            return self.without_redo().trimmed().with_moves(moves)
        end = self.log.make_room_for_all(self.now, moves)
        return self._at(end, self.undo_count + moves.end().record, end, redo_count=0), self.now

    def without_redo(self) -> History:
        return self._replace(end=self.now, redo_count=0) if self.redo_count else self

    def undone(self) -> tuple[History, Delta]:
        """The history after an undo, and the entry that it takes back."""
        start = self.log.place_of(self.log.entry_before(self.now.record), self.now)
        history = self._at(start, self.undo_count - 1, self.end, self.redo_count + 1)
        return history, self._entry(start, self.now)

    def redone(self) -> tuple[History, Delta]:
        """The history after a redo, and the entry that it makes again."""
        after = self.log.place_of(self.log.entry_after(self.now.record, self.end.record), self.now)
        history = self._at(after, self.undo_count + 1, self.end, self.redo_count - 1)
        return history, self._entry(self.now, after)

    def limited_to(self, limit: int | None) -> History:
        return self._replace(limit=limit)._at(self.now, self.undo_count, self.end, self.redo_count)

    def _at(self, now: Place, undo_count: int, end: Place, redo_count: int) -> History:
        """The history at another place in the log. Entries past the limit are forgotten."""
        kept = undo_count if self.limit is None else min(undo_count, self.limit)
        forgotten_count = self.forgotten_count + undo_count - kept
        return History(self.log, self.limit, now, end, forgotten_count, kept, redo_count)

    def trimmed(self) -> History:
        """A copy whose log holds only the entries that can be undone or redone."""
        first = self.oldest()
        log = self.log.between(first, self.end)
        return self._replace(log=log, now=self.now.since(first), end=log.end(), forgotten_count=0)

    # Reading

    def oldest(self) -> Place:
        """The place that undoing as far as possible leads to."""
        if not (self.forgotten_count and self.undo_count):
            return START if self.undo_count else self.now
        entries = np.flatnonzero(self.log.table(0, self.now.record)[:, KIND] != RESUME)
        return self.log.place_of(int(entries[self.forgotten_count]), START)

    def played(self) -> Iterator[Delta]:
        """The moves of the log up to now, newest first. Many are joined into each delta."""
        end = self.now
        while end.record:
            start = self.log.place_of(max(end.record - _READ_AT_ONCE, 0), end)
            yield self.log.read(start, end)
            end = start

    def beginning(self, position: Position) -> Position:
        """What the present `position` was before the first move of a trimmed history.

        Its counts of flags and exploded mines are not brought back.
        """
        first = position.copy()
        for delta in self.played():
            first.apply(delta.replace(flags=(), unflags=()), forward=False)
            # A cell may have been flagged and unflagged many times, and each time flipped it.
            first.flags.toggle_all(points_of(delta.flags))
            first.flags.toggle_all(points_of(delta.unflags))
        return first

    def last_cell(self) -> Point | None:
        """Where the last entry was played, found without reading all of it."""
        return self.log.at(self.log.entry_before(self.now.record)) if self.undo_count else None

    def _entry(self, start: Place, end: Place) -> Delta:
        delta = self.log.read(start, end)
        if end.record - start.record == 1:
            return delta
        # A move with resumes is complete if, between them, they left none of its cells pending.
        return delta.replace(complete=not pending_after(NOTHING, delta.pending))
