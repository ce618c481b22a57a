"""Applies moves to a position, and keeps them for undo and redo."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable
from copy import copy
from typing import TypeAlias

from .move import Move, Packed, merged, pack, unpack
from .position import Position

# A move, then the resumes that followed it. An ordinary click is packed into a tuple instead:
# the garbage collector stops visiting those, whereas Moves would double the time of a long game.
Entry: TypeAlias = list[Move] | Packed


def moves_of(entry: Entry) -> list[Move]:
    """The entry itself, or a new list of its one move if it is packed."""
    return entry if isinstance(entry, list) else [unpack(entry)]


class History:
    def __init__(self, position: Position, limit: int | None) -> None:
        self.position = position
        self.limit = limit
        self.past: deque[Entry] = deque(maxlen=None if limit is None else min(limit, sys.maxsize))
        self.future: list[Entry] = []  # the next to redo is last

    def copy(self) -> History:
        twin = self.limited(self.limit)
        twin.position = self.position.copy()
        return twin

    def limited(self, limit: int | None) -> History:
        """A history to take this one's place, which forgets the oldest moves beyond `limit`."""
        twin = History(self.position, limit)
        twin.past.extend(map(copy, self.past))
        twin.future.extend(map(copy, self.future))
        return twin

    def beginning(self) -> Position:
        """The position before the oldest move that can be undone."""
        twin = self.copy()
        while twin.undo():
            pass
        return twin.position

    def play(self, move: Move) -> Move:
        if not move._changed:
            return move
        return self._commit(move, True, self._record, [move] if move._sweep else pack(move))

    def undo(self) -> Move | None:
        if not self.past:
            return None
        return self._commit(merged(moves_of(self.past[-1])), False, self._step_back, self.past[-1])

    def redo(self) -> Move | None:
        if not self.future:
            return None
        return self._commit(
            merged(moves_of(self.future[-1])), True, self._step_forward, self.future[-1]
        )

    def _commit(
        self, move: Move, forward: bool, file: Callable[[Entry], None], entry: Entry
    ) -> Move:
        """Change the position and the history together, even if Ctrl-C strikes in between.

        Both steps can be repeated safely, so an interrupted change is simply made again.
        """
        totals = self.position.totals_after(move, forward)
        try:
            self.position.install(move, forward, totals)
            file(entry)
        except BaseException:
            self.position.install(move, forward, totals)
            file(entry)
            raise
        return move

    def _record(self, entry: Entry) -> None:
        self.future.clear()
        past = self.past
        if isinstance(entry, list) and entry[0].kind == "resume":
            if past:
                last = past[-1] = moves_of(past[-1])
                if last[-1] is not entry[0]:
                    last.append(entry[0])
        elif not past or past[-1] is not entry:
            past.append(entry)

    def _step_back(self, entry: Entry) -> None:
        _transfer(entry, self.past, self.future)

    def _step_forward(self, entry: Entry) -> None:
        _transfer(entry, self.future, self.past)


def _transfer(
    entry: Entry, source: deque[Entry] | list[Entry], target: deque[Entry] | list[Entry]
) -> None:
    if not (target and target[-1] is entry):
        target.append(entry)
    if source and source[-1] is entry:
        source.pop()
