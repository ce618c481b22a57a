"""Each kind of change to a game, as a small object.

A change *prepares* itself: it does all that is slow or may fail, and alters nothing that a reader
sees. It returns the step that finishes it, which is quick, and safe to run again if interrupted.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from sparse_mines._base.geometry import points_of
from sparse_mines._game.delta import NO_CHANGE, Delta
from sparse_mines._game.history.entries import History
from sparse_mines._game.history.log import START, Log
from sparse_mines._game.jump.barriers import Barriers
from sparse_mines._game.position import Position
from sparse_mines._game.rules.editing import Edit
from sparse_mines._kernel.points import sort_unique
from sparse_mines._mines.hash_set import MineSet
from sparse_mines._mines.no_guess.field import MAX_TILES

Finish: TypeAlias = Callable[[], None]


class Standing:
    """How a game stands: all that a change acts on."""

    def __init__(self, position: Position, history: History) -> None:
        self.position, self.history = position, history
        self.known_barriers: Barriers | None = None  # They are found when a jump first asks.


class Change:
    def prepare(self, game: Standing) -> Finish:
        raise NotImplementedError

    def count(self) -> int:
        """How many changes it stands for."""
        return 1


class Played(Change):
    """A new move."""

    def __init__(self, delta: Delta) -> None:
        self.delta = delta

    def prepare(self, game: Standing) -> Finish:
        self.game = game
        self.history, self.place = self.game.history.with_move(self.delta)
        self.totals = self.game.position.prepare(self.delta, True)
        if self.game.known_barriers is not None:
            self.game.known_barriers.note_flags(self.delta.flags)
        return self.finish  # It is quicker than a closure, and every click passes here.

    def finish(self) -> None:
        self.game.position.finish(self.delta, True, self.totals)
        if self.place is not None:
            self.history.log.write(self.place, self.delta)
        self.game.history = self.history


class PlayedMany(Change):
    """Many new moves without spans, as a game's file gives them. `net` is what they come to."""

    def __init__(self, net: Delta, moves: Log) -> None:
        self.net, self.moves = net, moves

    def count(self) -> int:
        return self.moves.end().record

    def prepare(self, game: Standing) -> Finish:
        position, moves, net = game.position, self.moves, with_exploded(self.net, game.position)
        history, place = game.history.with_moves(moves)
        totals = position.prepare(net, True)
        if game.known_barriers is not None:
            game.known_barriers.note_flags(moves.read(START, moves.end()).flags)

        def finish() -> None:
            position.finish(net, True, totals)
            if place is not None:
                history.log.write_all(place, moves)
            game.history = history

        return finish


class Travelled(Change):
    """A redo if it goes `forward`, or else an undo. Once prepared, its `delta` is that entry."""

    def __init__(self, forward: bool) -> None:
        self.forward, self.delta = forward, NO_CHANGE

    def is_possible(self, game: Standing) -> bool:
        return (game.history.redo_count if self.forward else game.history.undo_count) > 0

    def prepare(self, game: Standing) -> Finish:
        position, forward = game.position, self.forward
        history, logged = game.history.redone() if forward else game.history.undone()
        self.delta = delta = with_exploded(logged, position)
        totals = position.prepare(delta, forward)
        if game.known_barriers is not None:
            game.known_barriers.note_flags(delta.flags)

        def finish() -> None:
            position.finish(delta, forward, totals)
            game.history = history

        return finish


class Edited(Change):
    def __init__(self, edit: Edit) -> None:
        self.edit = edit

    def prepare(self, game: Standing) -> Finish:
        history, mines = game.history.without_redo(), MineSet(self.edit.field)
        if game.known_barriers is not None:
            game.known_barriers.note_edit(self.edit.added, self.edit.removed)

        def finish() -> None:
            game.position.set_mines(mines)
            game.history = history

        return finish


class KeepPlayingSet(Change):
    def __init__(self, keep_playing: bool) -> None:
        self.keep_playing = keep_playing

    def prepare(self, game: Standing) -> Finish:
        def finish() -> None:
            game.position.keep_playing = self.keep_playing

        return finish


class Replaced(Change):
    """A whole new game, which nobody else may use."""

    def __init__(self, other: Standing, changes_missed: int) -> None:
        self.other, self.changes_missed = other, changes_missed

    def count(self) -> int:
        return max(self.changes_missed, 1)

    def prepare(self, game: Standing) -> Finish:
        def finish() -> None:
            game.position, game.history = self.other.position, self.other.history
            game.known_barriers = None

        return finish


def with_exploded(delta: Delta, position: Position) -> Delta:
    """A delta from the log, which does not say which of its cells were mines."""
    cells = points_of(delta.cells)
    if delta.at:
        mined = position.mines.contains(cells)
    else:
        # Many cells may lie far apart, which does not suit the hash set. What has been played must
        # never be refused, so no batch is large enough to pass a field's limit.
        batches = np.array_split(cells := sort_unique(cells), len(cells) // MAX_TILES + 1)
        mined = np.concatenate(list(map(position.field.contains, batches)))
    return delta.replace(exploded=sort_unique(cells[mined])) if mined.any() else delta
