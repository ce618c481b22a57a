"""`Game`: a position and its history, which only ever change together."""

from __future__ import annotations

from typing import Any, Protocol

from sparse_mines._base.gate import Gate
from sparse_mines._game.changes import (
    Change,
    Edited,
    KeepPlayingSet,
    Played,
    Standing,
    Travelled,
    with_exploded,
)
from sparse_mines._game.delta import Delta
from sparse_mines._game.history.entries import History
from sparse_mines._game.jump.barriers import Barriers
from sparse_mines._game.move import Move
from sparse_mines._game.position import Position
from sparse_mines._game.rules.editing import Edit


class Journal(Protocol):
    """Where a game's changes are kept beyond memory."""

    def record(self, change: Change) -> Any:
        """Keep a prepared change, and return its mark. If this raises, the change is not made."""


class Game(Standing):
    """Use it only from inside its gate. Every change goes through `commit`."""

    def __init__(self, position: Position, history: History) -> None:
        Standing.__init__(self, position, history)
        self.gate = Gate()
        self.version = 0
        self.journal: Journal | None = None
        self.mark: Any = None  # where in the journal its last change is

    def copy(self) -> Game:
        return Game(self.position.copy(), self.history.trimmed())

    def __deepcopy__(self, memo: dict[int, Any]) -> Game:
        return self.gate.read(self.copy)

    def commit(self, change: Change, mark: Any = None) -> None:
        """Prepare a change, record it, and publish it. One with a `mark` is on record already."""
        finish, version = change.prepare(self), self.version + change.count()
        if mark is None and self.journal is not None:
            mark = self.journal.record(change)

        def finish_all() -> None:
            finish()
            self.version, self.mark = version, mark

        self.gate.publish(finish_all)

    def play(self, delta: Delta) -> Move:
        """Make the move that a rule has worked out."""
        move = Move(delta, self.position.field)
        if not delta.changes_nothing():
            self.commit(Played(delta))
        return move

    def travel(self, forward: bool) -> Move | None:
        """Redo, or else undo."""
        change = Travelled(forward)
        if not change.is_possible(self):
            return None
        self.commit(change)
        return Move(change.delta, self.position.field)

    def edit(self, edit: Edit | None) -> None:
        """Make the edit that a rule has worked out, if it found anything to change."""
        if edit is not None:
            self.commit(Edited(edit))

    def set_keep_playing(self, keep_playing: bool) -> None:
        if keep_playing != self.position.keep_playing:
            self.commit(KeepPlayingSet(keep_playing))

    def last_move(self) -> Move | None:
        if not self.history.undo_count:
            return None
        return Move(with_exploded(self.history.undone()[1], self.position), self.position.field)

    def barriers(self) -> Barriers:
        if self.known_barriers is None:
            self.known_barriers = Barriers.of(self.position, self.history)
        return self.known_barriers
