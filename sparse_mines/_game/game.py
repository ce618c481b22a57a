"""`Game`: a position and its history, which only ever change together."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from threading import RLock
from typing import Any
from weakref import WeakValueDictionary

from .._base.geometry import NO_POINTS, points_of
from .._kernel.cell_set import CellSet
from .._kernel.points import sort_unique
from .._mines.field import MineField
from .delta import Delta
from .history.entries import History, Mark
from .move import Move
from .position import Position


class Game:
    """Hold `lock` round every use of it. Reads need it too, because they fill caches."""

    def __init__(self, position: Position, history: History, keep_playing: bool) -> None:
        self.position = position
        self.history = history
        self.keep_playing = keep_playing
        self.lock = RLock()
        # For jumps: every blank that may be flagged, or once was. None until a jump asks.
        self.once_flagged: CellSet | None = None
        # Floods whose Move a caller still holds. Undo and redo return that very one, since its
        # cells may have been dear to build.
        self._floods: WeakValueDictionary[tuple[str, int, int], Move] = WeakValueDictionary()

    def copy(self) -> Game:
        with self.lock:
            return Game(self.position.copy(), self.history.trimmed(), self.keep_playing)

    def __deepcopy__(self, memo: dict[int, Any]) -> Game:
        return self.copy()

    def play(self, delta: Delta) -> Move:
        history = self.history
        self._commit(delta, True, history.record, history.mark)
        if history.limit and history.is_bloated():
            self.history = history.trimmed()
        move = self._new_move(delta)
        if delta.pieces:
            self._floods[_identity(delta)] = move
        return move

    def edit(self, field: MineField) -> None:
        """Take on other mines, which agree with all that is revealed."""
        self.once_flagged = None  # other cells may be blank now
        try:
            self.history.drop_redo()
            self.position.set_field(field)
        except BaseException:  # as in `_commit`
            self.history.drop_redo()
            self.position.set_field(field)
            raise

    def undo(self) -> Move | None:
        return self._travel(*self.history.last(), False) if self.history.undo_count else None

    def redo(self) -> Move | None:
        return self._travel(*self.history.next(), True) if self.history.redo_count else None

    def last_move(self) -> Move | None:
        if not self.history.undo_count:
            return None
        return self._move(self._with_exploded(self.history.last()[0]))

    def beginning(self) -> Position:
        """The position before the oldest move of a trimmed history. Its totals are not all true."""
        position = self.position.copy()
        if self.history.now:
            played = self.history.played()
            position.apply(played._replace(flags=NO_POINTS), forward=False)
            position.flags.toggle_all(played.flags)
        return position

    def _travel(self, delta: Delta, mark: Mark, forward: bool) -> Move:
        delta = self._with_exploded(delta)
        self._commit(delta, forward, self._set_mark, mark)
        return self._move(delta)

    def _set_mark(self, _: Delta, mark: Mark) -> None:
        self.history.mark = mark

    def _commit(
        self, delta: Delta, forward: bool, file: Callable[[Delta, Mark], None], mark: Mark
    ) -> None:
        """Change the position and the history together, even if Ctrl-C strikes in between.

        Both steps can be repeated safely, so an interrupted change is simply made again.
        """
        position = self.position
        totals = position.totals_after(delta, forward)
        if self.once_flagged is not None:
            self.once_flagged.put_all(delta.flags, True)
        try:
            position.install(delta, forward, totals)
            file(delta, mark)
        except BaseException:
            position.install(delta, forward, totals)
            file(delta, mark)
            raise

    def _with_exploded(self, delta: Delta) -> Delta:
        """A delta from the log, completed by what only the mines can tell."""
        cells, position = points_of(delta.cells), self.position
        if delta.at:
            mined = position.mines.contains(cells)
        else:  # the cells of a batch may lie far apart, which does not suit the hash set
            mined = position.field.contains(cells := sort_unique(cells))
        return delta._replace(exploded=sort_unique(cells[mined])) if mined.any() else delta

    def _move(self, delta: Delta) -> Move:
        held = self._floods.get(_identity(delta)) if delta.pieces else None
        return self._new_move(delta) if held is None else held

    def _new_move(self, delta: Delta) -> Move:
        kind, at, count, cells, exploded, pieces, _, flags, complete = delta
        sweep = partial(self.position.field.taken_from, pieces) if pieces else None
        return Move(kind, at, True, count, cells, exploded, sweep, complete, flags)


def _identity(flood: Delta) -> tuple[str, int, int]:
    return flood.kind, id(flood.pieces[0]), len(flood.pieces)
