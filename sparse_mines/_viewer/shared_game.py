"""`SharedGame`: the one game that every tab plays, and what a click means in it."""

import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .. import Board, BoardError, Move, Rect, State
from .autosaver import Autosaver

# An unfinished opening is carried into a screen only if that expects at most this many mines.
FILL_MINES = 2**16

# On a board that expects more mines than this, a click floods only the cells within `_NEAR` steps.
_WHOLE_FLOOD_MINES = 10**6
_NEAR = 64

# The highest density at which a screen is filled by a jump. At 0.09, a jump takes seconds.
_MOST_JUMPED = 0.08


class SharedGame:
    """Hold `lock` round every use of it."""

    def __init__(
        self, board: Board, autosaver: Autosaver | None = None, fresh: bool = False
    ) -> None:
        self.lock = threading.Lock()
        self.autosaver = autosaver
        self._set_board(board, fresh)

    def _set_board(self, board: Board, fresh: bool) -> None:
        self.id, self._version = secrets.token_hex(8), 0
        # What is on show is a copy while there is a move to redo, which a fill would throw away.
        self._board = self.shown = board
        self._fresh, self._is_sure = fresh, True

    def start(self, board: Board, fresh: bool) -> None:
        """The mines of a `fresh` board may still move, so that its first click is an opening."""
        self._set_board(board, fresh)
        self._changed()

    def has_something_to_lose(self) -> bool:
        if self.autosaver:
            return self.autosaver.path.exists() or self._version > 0
        return self._board.revealed_count > 0 and self._board.state == State.PLAYING

    def catch_up(self) -> None:
        """Take on moves that were made in the file, as by the command line."""
        if self.autosaver and (board := self.autosaver.reload()):
            self._set_board(board, False)

    def is_over(self) -> bool:
        return self.shown.state != State.PLAYING and not self.shown.keep_playing

    def status(self) -> dict[str, Any]:
        board, autosaver = self.shown, self.autosaver
        listed = board.density is None
        left = len(board.mines) - len(board.flags) if listed and board.state != State.WON else 0
        return {
            "game": self.id,
            "version": self._version,
            "bounds": list(map(str, board.bounds)),
            "state": board.state,
            "over": self.is_over(),
            "minesLeft": str(left) if listed else None,
            "density": board.density,
            "safeStart": not board.revealed_count and board.seed is not None,
            "revealed": str(board.revealed_count),
            "canUndo": self._board.undo_count > 0,
            "canRedo": self._board.redo_count > 0,
            "seed": str(board.seed) if self.is_over() and board.seed is not None else None,
            "file": autosaver and autosaver.path.name,
            "trouble": autosaver.trouble if autosaver else "",
        }

    def open(self, row: int, col: int) -> Move:
        """Reveal a hidden cell, or chord on a revealed one."""
        symbol, within = self.shown[row, col], None
        if symbol == "E" and not self.shown.revealed_count:
            self._spare(row, col)
        if (self.shown.density or 0) * self.shown.bounds.area > _WHOLE_FLOOD_MINES:
            within = Rect(row, col, 1, 1).grow(_NEAR)
        if symbol == "E":
            return self.play(lambda board: board.reveal(row, col, within=within))
        return self.play(lambda board: board.chord(row, col, within=within))

    def flag(self, row: int, col: int) -> Move:
        """Set a flag, or take it away."""
        flagged = self.shown[row, col] == "F"
        return self.play(lambda board: (board.unflag if flagged else board.flag)(row, col))

    def play(self, make: Callable[[Board], Move]) -> Move:
        if self.is_over():
            raise BoardError("the game is over; undo, or start a new one")
        move = make(self.shown)
        if move:
            self._board = self.shown
            self._changed()
        return move

    def undo_or_redo(self, forward: bool) -> None:
        if (self._board.redo() if forward else self._board.undo()) is None:
            raise BoardError(f"there is no move to {'redo' if forward else 'undo'}")
        self.shown, self._is_sure = self._board, True
        self._changed()

    def fill(self, screen: Rect) -> str:
        """Carry an unfinished opening into the screen. Returns why not, if it may not all show."""
        if not self.shown.pending_count:
            return ""
        if expected_mines(self.shown, screen) > FILL_MINES:
            return "zoom in, and the opening fills in"
        if self.shown is self._board and self._board.redo_count:
            self.shown = self._board.copy()
        jump = self._is_sure and (self.shown.density or 0) <= _MOST_JUMPED
        move = self.shown.resume(screen, jump=jump)
        if move:
            self._changed()
        # A jump that cannot be sure has searched for long, and the next would do so again.
        self._is_sure &= move.complete
        return "" if jump and move.complete else "here an opening fills in only as you pan along it"

    def _spare(self, row: int, col: int) -> None:
        """Make the first click safe. A layout that was given cell by cell stays as it is."""
        board = self._board
        if self._fresh or (board.seed is not None and (row, col) in board.mines):
            with suppress(BoardError):  # a saved board may have no room to spare
                board.make_safe(row, col)
            self.shown = board

    def _changed(self) -> None:
        self._version += 1
        if self.autosaver:
            self.autosaver.save_soon(self._board)


def expected_mines(board: Board, rect: Rect) -> float:
    """How many a player would expect in `rect`."""
    density = len(board.mines) / board.bounds.area if board.density is None else board.density
    return density * rect.clip(board.bounds).area
