"""`History`: which moves of the log can be undone and redone.

The unit of undo is the *entry*: a move and the resumes that follow it.
"""

from __future__ import annotations

from typing import TypeAlias

import numpy as np

from .._base.geometry import Point
from .._kernel.tree import NOTHING
from .delta import Delta
from .log import RESUME, START, Log, Place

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
        self.log = log or Log()
        self.mark = self._capped(*mark)

    @property
    def undo_count(self) -> int:
        return self.mark[2]

    @property
    def redo_count(self) -> int:
        return self.mark[3]

    def record(self, delta: Delta, mark: Mark) -> None:
        """File a new move at `mark`, in place of any to redo. Doing it twice does no harm."""
        place, forgotten, undoable, _ = mark
        log, is_entry = self.log, delta.kind != "resume"
        if log.end() != place:
            log.cut(place)
        if self.limit != 0 and (is_entry or undoable):
            log.append(delta)
            place, undoable = log.end(), undoable + is_entry
        self.mark = self._capped(place, forgotten, undoable, 0)

    def last(self) -> tuple[Delta, Mark]:
        """The entry that an undo takes back, and the mark afterwards."""
        place, forgotten, undoable, redoable = self.mark
        start = self._last_start()
        return self._entry(start, place), (start, forgotten, undoable - 1, redoable + 1)

    def next(self) -> tuple[Delta, Mark]:
        """The entry that a redo makes again, and the mark afterwards."""
        place, forgotten, undoable, redoable = self.mark
        end = self.log.after(place)
        while end != self.log.end() and self.log.record(end[0]).kind == RESUME:
            end = self.log.after(end)
        return self._entry(place, end), self._capped(end, forgotten, undoable + 1, redoable - 1)

    def last_cell(self) -> Point | None:
        """Where the last entry was played, found without reading all of it."""
        if not self.undo_count:
            return None
        start = self._last_start()
        return self.log.read(start, self.log.after(start)).at

    def is_bloated(self) -> bool:
        """Whether so much of the log is past the limit that `trimmed` would pay."""
        _, forgotten, undoable, redoable = self.mark
        return forgotten > _FORGOTTEN_ENTRIES + undoable + redoable

    def trimmed(self) -> History:
        """A copy whose log starts with the oldest move that can be undone."""
        place, forgotten, undoable, redoable = self.mark
        first = START
        if forgotten:
            entries = np.flatnonzero(self.log.table(0, place[0])[:, 0] != RESUME)
            first = self.log.place_of(int(entries[forgotten])) if undoable else place
        record, cell, piece, step = (now - then for now, then in zip(place, first, strict=True))
        mark = (record, cell, piece, step), 0, undoable, redoable
        return History(self.limit, self.log.since(first), mark)

    def _capped(self, place: Place, forgotten: int, undoable: int, redoable: int) -> Mark:
        if self.limit is not None and undoable > self.limit:
            forgotten, undoable = forgotten + undoable - self.limit, self.limit
        return place, forgotten, undoable, redoable

    def _last_start(self) -> Place:
        start = self.log.before(self.mark[0])
        while self.log.record(start[0]).kind == RESUME:
            start = self.log.before(start)
        return start

    def _entry(self, start: Place, end: Place) -> Delta:
        delta = self.log.read(start, end)
        if end == self.log.after(start):
            return delta
        unfinished = NOTHING  # with resumes, it is complete if they left none of its cells pending
        for joins, cells in delta.steps:
            unfinished = unfinished.changed(cells, joins)
        return delta._replace(complete=not unfinished)
