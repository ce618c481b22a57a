"""`Autosaver`: keeps a game's file up to date, and never writes over what it has not seen."""

import itertools
import threading
from pathlib import Path

from .. import Board, BoardError
from .._base.files import locked

# Seconds from a change to its save. Changes made meanwhile go into the same save.
DELAY = 0.5


class Autosaver:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble = ""  # for the player to read
        self._seen: tuple[int, ...] | None = None
        self._unsaved: Board | None = None
        self._lock, self._writing = threading.Lock(), threading.Lock()

    def load(self) -> Board:
        self._seen = self._stamp()
        return Board.load(self.path)

    def reload(self) -> Board | None:
        """The file's game, if something else has changed it and no move of ours would be lost."""
        if self._unsaved is not None or not self._writing.acquire(blocking=False):
            return None
        try:
            if self._stamp() in (None, self._seen):
                return None
            board, self.trouble = self.load(), ""
            return board
        except (OSError, BoardError) as error:
            self._seen, self.trouble = None, f"{self.path.name} cannot be read any more: {error}"
            return None
        finally:
            self._writing.release()

    def save_soon(self, board: Board) -> None:
        with self._lock:
            waiting, self._unsaved = self._unsaved, board
        if waiting is None:
            self._start_timer()

    def save(self) -> None:
        """Write what is unsaved, if anything is."""
        with self._writing:
            with self._lock:
                board, self._unsaved = self._unsaved, None
            if board is None:
                return
            try:
                self._write(board.copy())  # so that play goes on meanwhile
            except BaseException:
                with self._lock:
                    self._unsaved = self._unsaved or board
                raise

    def _write(self, board: Board) -> None:
        with locked(self.path):
            self.trouble = ""
            if self._stamp() not in (None, self._seen):
                taken = self.path
                names = (taken.with_stem(f"{taken.stem}-{n}") for n in itertools.count(2))
                self.path = next(name for name in names if not name.exists())
                self.trouble = f"{taken.name} was changed elsewhere; this game is {self.path.name}"
            board.save(self.path)
            self._seen = self._stamp()

    def _start_timer(self) -> None:
        timer = threading.Timer(DELAY, self._save_or_retry)
        timer.daemon = True
        timer.start()

    def _save_or_retry(self) -> None:
        try:
            self.save()
        except (OSError, BoardError) as error:
            self.trouble = f"The game could not be saved: {error}"
            self._start_timer()

    def _stamp(self) -> tuple[int, ...] | None:
        try:
            found = self.path.stat()
        except FileNotFoundError:
            return None
        return found.st_ino, found.st_size, found.st_mtime_ns
