"""`Game`: a position and its history, which only ever change together."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias
from weakref import WeakValueDictionary

from sparse_mines._base.gate import Gate
from sparse_mines._base.geometry import points_of
from sparse_mines._game.delta import NO_CHANGE, Delta
from sparse_mines._game.history.entries import History
from sparse_mines._game.history.log import START, Log, Place
from sparse_mines._game.jump.barriers import Barriers
from sparse_mines._game.move import Move, ResumedMove
from sparse_mines._game.position import Position
from sparse_mines._game.rules.editing import Edit
from sparse_mines._kernel.points import sort_unique
from sparse_mines._mines.hash_set import MineSet

# A change as a journal is told of it: a new move, an edit, an undo or a redo, or `keep_playing`.
Change: TypeAlias = Delta | Edit | Literal["undo", "redo"] | bool


class Game(Gate):
    """Use it only from inside its gate. Every change ends in `_change`."""

    def __init__(self, position: Position, history: History) -> None:
        super().__init__()
        self.position = position
        self.history = history
        self.version = 0

        # The rest are caches. The barriers are found when the first jump asks for them.
        self._barriers: Barriers | None = None
        # The last move is kept while resumes can add to it, so that each adds in constant time.
        self._resumable: Move | None = None
        # Undo and redo return the very Move of a flood if a caller still holds it, since its cells
        # may have taken long to build.
        self._floods: WeakValueDictionary[tuple[str, int, int], Move] = WeakValueDictionary()

    def copy(self) -> Game:
        return Game(self.position.copy(), self.history.trimmed())

    def __deepcopy__(self, memo: dict[int, Any]) -> Game:
        return self.read(self.copy)

    # Changing

    def play(self, delta: Delta) -> Move:
        """Make the move that a rule has worked out."""
        move = Move(delta, self.position.field)
        if delta.changes_nothing():
            return move
        history, place = self.history.with_move(delta)
        if place is None or not (delta.pending or self.position.pending):
            resumable = None
        elif delta.kind == "resume":
            resumable = self._resumable and ResumedMove(self._resumable, delta)
        else:
            resumable = move
        if delta.pieces:
            self._floods[_identity(delta)] = move
        self._change(delta, history, delta, log_at=place, resumable=resumable)
        return move

    def play_logged(self, net: Delta, moves: Log) -> None:
        """Make many moves without spans that a journal holds. `net` is what they come to."""
        if self._barriers is not None:
            self._barriers.note_flags(moves.read(START, moves.end()).flags)
        delta, history = self.with_exploded(net), self.history.with_logged(moves)
        self._change(delta, history, delta, count=moves.end().record)

    def become(self, other: Game) -> None:
        """Turn into another game, which a journal holds. Nobody else may use that one."""

        def finish() -> None:
            self.position, self.history, self.version = other.position, other.history, other.version
            self._barriers = self._resumable = None

        self.publish(finish)

    def undo(self) -> Move | None:
        if not self.history.undo_count:
            return None
        return self._travel(*self.history.undone(), forward=False)

    def redo(self) -> Move | None:
        if not self.history.redo_count:
            return None
        return self._travel(*self.history.redone(), forward=True)

    def _travel(self, history: History, logged: Delta, forward: bool) -> Move:
        delta = self.with_exploded(logged)
        move = self._move_of(delta)
        self._change("redo" if forward else "undo", history, delta, forward=forward)
        return move

    def edit(self, edit: Edit | None) -> None:
        """Make the edit that a rule has worked out, if it found anything to change."""
        if edit is not None:
            if self._barriers is not None:
                self._barriers.note_edit(edit.added, edit.removed)
            history, mines = self.history.without_redo(), MineSet(edit.field)
            self._change(edit, history, mines=mines, resumable=self._resumable)

    def set_keep_playing(self, keep_playing: bool) -> None:
        if keep_playing != self.position.keep_playing:
            self._change(keep_playing, self.history, resumable=self._resumable)

    def _change(
        self,
        change: Change,
        history: History,
        delta: Delta = NO_CHANGE,
        *,
        forward: bool = True,
        log_at: Place | None = None,
        mines: MineSet | None = None,
        resumable: Move | None = None,
        count: int = 1,
    ) -> None:
        """Prepare the rest of a change, and publish it.

        `log_at` is where a new move is logged, and `count` is how many changes this one stands for.
        """
        position, version = self.position, self.version + count
        totals = position.prepare(delta, forward)
        if self._barriers is not None:
            self._barriers.note_flags(delta.flags)

        def finish() -> None:
            position.finish(delta, forward, totals)
            if log_at is not None:
                history.log.write(log_at, delta)
            if mines is not None:
                position.set_mines(mines)
            if isinstance(change, bool):
                position.keep_playing = change
            self.history, self.version, self._resumable = history, version, resumable

        if self.journal is not None:
            self.journal.record(change)
        self.publish(finish)

    # Reading

    def last_move(self) -> Move | None:
        if not self.history.undo_count:
            return None
        move = self._resumable or self._move_of(self.with_exploded(self.history.undone()[1]))
        if self.position.pending:
            self._resumable = move
        return move

    def barriers(self) -> Barriers:
        if self._barriers is None:
            self._barriers = Barriers.of(self.position, self.history)
        return self._barriers

    def with_exploded(self, delta: Delta) -> Delta:
        """A delta from the log, which does not say which of its cells were mines."""
        cells, position = points_of(delta.cells), self.position
        if delta.at:
            mined = position.mines.contains(cells)
        else:  # the cells of a batch may lie far apart, which does not suit the hash set
            mined = position.field.contains(cells := sort_unique(cells))
        return delta.replace(exploded=sort_unique(cells[mined])) if mined.any() else delta

    def _move_of(self, delta: Delta) -> Move:
        held = self._floods.get(_identity(delta)) if delta.pieces else None
        return held or Move(delta, self.position.field)


def _identity(flood: Delta) -> tuple[str, int, int]:
    """Tells one flood from another. The Move holds its pieces, so their ids are not reused."""
    return flood.kind, id(flood.pieces[0]), len(flood.pieces)
