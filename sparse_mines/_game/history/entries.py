"""`History`: which moves of the log can be undone and redone.

The unit of undo is the *entry*: a move and the resumes that follow it.
"""

from __future__ import annotations

from typing import TypeAlias

import numpy as np

from ..._base.geometry import Point
from ..._kernel.tree import NOTHING
from ..delta import Delta
from .log import KIND, RESUME, START, Log, Place

# Entries past the limit that may linger. With none, a game with `history=1` takes 2.4x the time.
_FORGOTTEN_ENTRIES = 32

# Where the game stands in the log; then how many entries before that are past the limit, how many
# can be undone, and how many redone. It is one value, so that one assignment changes it all.
Mark: TypeAlias = tuple[Place, int, int, int]


class History:
    def __init__(
        self, limit: int | None, log: Log | None = None, mark: Mark = (START, 0, 0, 0)
    ) -> None:
        self.limit = limit
        self.log = Log() if log is None else log
        self.mark = self._capped(*mark)

    @property
    def now(self) -> int:
        """How many records of the log have been played."""
        (records, _, _, _), _, _, _ = self.mark
        return records

    @property
    def undo_count(self) -> int:
        _, _, undoable, _ = self.mark
        return undoable

    @property
    def redo_count(self) -> int:
        _, _, _, redoable = self.mark
        return redoable

    def record(self, delta: Delta, mark: Mark) -> None:
        """File a new move at `mark`, in place of any to redo. Doing it twice does no harm."""
        place, forgotten, undoable, _ = mark
        log, is_entry = self.log, delta.kind != "resume"
        log.cut(place)
        if self.limit != 0 and (is_entry or undoable):
            log.append(delta)
            place, undoable = log.end(), undoable + is_entry
        self.mark = self._capped(place, forgotten, undoable, 0)

    def drop_redo(self) -> None:
        """Doing it twice does no harm."""
        place, forgotten, undoable, _ = self.mark
        self.mark = place, forgotten, undoable, 0
        self.log.cut(place)

    def last(self) -> tuple[Delta, Mark]:
        """The entry that an undo takes back, and the mark afterwards."""
        place, forgotten, undoable, redoable = self.mark
        start = self.log.place_of(self._last_entry(), place)
        return self._entry(start, place), (start, forgotten, undoable - 1, redoable + 1)

    def next(self) -> tuple[Delta, Mark]:
        """The entry that a redo makes again, and the mark afterwards."""
        place, forgotten, undoable, redoable = self.mark
        end = self.log.place_of(self.log.skip_resumes(self.now + 1, 1), place)
        return self._entry(place, end), self._capped(end, forgotten, undoable + 1, redoable - 1)

    def played(self) -> Delta:
        """All of the log up to now, of which there must be some."""
        return self.log.read(START, self.log.place_of(self.now, START))

    def last_cell(self) -> Point | None:
        """Where the last entry was played, found without reading all of it."""
        return self.log.at(self._last_entry()) if self.undo_count else None

    def is_bloated(self) -> bool:
        """Whether so much of the log is past the limit that `trimmed` would pay."""
        _, forgotten, undoable, redoable = self.mark
        return forgotten > _FORGOTTEN_ENTRIES + undoable + redoable

    def trimmed(self) -> History:
        """A copy whose log starts with the oldest move that can be undone."""
        place, forgotten, undoable, redoable = self.mark
        first = START
        if forgotten:
            entries = np.flatnonzero(self.log.table(0, self.now)[:, KIND] != RESUME)
            first = self.log.place_of(int(entries[forgotten]), START) if undoable else place
        record, cell, piece, step = (now - then for now, then in zip(place, first, strict=True))
        mark = (record, cell, piece, step), 0, undoable, redoable
        return History(self.limit, self.log.since(first), mark)

    def _capped(self, place: Place, forgotten: int, undoable: int, redoable: int) -> Mark:
        if self.limit is not None and undoable > self.limit:
            forgotten, undoable = forgotten + undoable - self.limit, self.limit
        return place, forgotten, undoable, redoable

    def _last_entry(self) -> int:
        return self.log.skip_resumes(self.now - 1, -1)

    def _entry(self, start: Place, end: Place) -> Delta:
        delta = self.log.read(start, end)
        if end[0] - start[0] == 1:
            return delta
        unfinished = NOTHING  # with resumes, it is complete if they left none of its cells pending
        for joins, cells in delta.steps:
            unfinished = unfinished.changed(cells, joins)
        return delta._replace(complete=not unfinished)
