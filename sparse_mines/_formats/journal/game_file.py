"""`GameFile`: keeps a game in step with the one at a path, for any number of processes.

The game's mark is that of the last row that it has taken in. Before each call, it takes in any
later rows. A change is committed to the file just before it is published, so if that is interrupted
in between, the next call finds the row like any other.
"""

import errno
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from ..._base.errors import BoardError, FormatError
from ..._base.files import os_error, start_of
from ..._game.changes import Change, Replaced
from ..._game.game import Game
from ..locking import PathLock
from ..saved import container, decode, encode
from . import changes, forks
from .rows import SMALL_MOVE, Contents, Mark, Row
from .store import Fold, News, Store

Result = TypeVar("Result")

# The changes are folded into a new snapshot once they outweigh the old one. A change weighs its
# bytes, plus _ROW_WEIGHT for its place in the table. Any but a small move weighs _SLOW_WEIGHT more,
# which stands for the time that it takes to make again.
_ROW_WEIGHT, _SLOW_WEIGHT = 24, 1500
# The time to write a snapshot follows how many numbers it holds, so that count is its weight. Two
# limits apply. It weighs at least _LEAST_WEIGHT, or a small game would fold after every few moves.
# And past _SMALL_FILE it weighs at most its size in bytes, which keeps the file in proportion.
_LEAST_WEIGHT, _SMALL_FILE = 2**14, 2**19

# What is raised while the path holds nothing, or something that is no game.
_NO_GAME = (FileNotFoundError, NotADirectoryError, IsADirectoryError, FormatError)


def open_game(path: Path, new: Callable[[], bytes] | None, sync: bool) -> Game:
    """The game at a path, attached to it. `new` gives the saved game for a missing file."""
    first = new() if new and not path.exists() else None
    store = Store(path, sync)

    def attach() -> Game:
        if first or start_of(path).startswith(container.MAGIC):
            PathLock(path).hold(partial(_make_database, store, first), for_ever=True)
        return GameFile(store).game

    try:
        game = forks.held_off(attach)
        store.rest()
        forks.wait_for(game.gate, store)
        return game
    except BaseException as error:
        store.disconnect()
        if isinstance(error, FormatError):
            raise FormatError(f"{path}: {error}") from None
        raise


def _make_database(store: Store, first: bytes | None) -> None:
    """Make a missing file, or take a saved game over, unless another process has just done so."""
    if first and not store.path.exists():
        store.make(Contents.of(first))
    elif start_of(store.path).startswith(container.MAGIC):
        decode(saved := store.path.read_bytes())
        store.make(Contents.of(saved))


def read_game(path: Path) -> Game:
    """An unattached copy."""

    def read() -> Contents:
        with closing(Store(path)) as store:
            return _whole(store)

    return _game_of(forks.held_off(read))


def game_in(data: bytes) -> Game:
    """An unattached copy, from the bytes of a file."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "game")).write_bytes(data)
        return read_game(path)


def replace_game(path: Path, saved: bytes) -> None:
    """Put another game in a sound file. Whoever has it open starts afresh from that."""
    with closing(Store(path)) as store:
        store.replace(Contents.of(saved))


class GameFile:
    def __init__(self, store: Store) -> None:
        self.path, self.is_closed = store.path, False
        self._store, self._is_in_call = store, False
        self.game = _game_of(contents := _whole(store))
        self._room = _room_in(contents)  # as far as this process knows
        self.game.journal, self.game.gate.escort = self, self._run

    def _run(self, writing: bool, call: Callable[[], Result]) -> Result:
        """Run a call on the game as it now stands at the path."""
        if self.is_closed:
            raise BoardError(f"the board is closed; Board.open({str(self.path)!r}) opens it again")
        try:
            self._is_in_call = True
            if writing:
                return self._write(call)
            with suppress(*_NO_GAME):
                self._take_in(self._store.read(self.game.mark))
            return call()
        finally:
            self._is_in_call = False
            self._store.rest()
            if self.is_closed:  # by a signal handler
                self._store.close()

    def _write(self, call: Callable[[], Result]) -> Result:
        def turn(news: News) -> Result:
            self._take_in(news)
            return call()

        try:
            if not self._store.ends_at(self.game.mark):  # so that the others need not wait for it
                self._take_in(self._store.read(self.game.mark))
            return self._store.write(self.game.mark, turn)
        except IsADirectoryError:
            raise FormatError(f"{self.path}: it is a folder, and no saved game") from None
        except NotADirectoryError:
            raise os_error(errno.ENOENT, self.path) from None
        except FormatError as error:
            raise FormatError(f"{self.path}: {error}") from None

    def _take_in(self, news: News) -> None:
        if isinstance(news, Contents):
            missed = news.end().number - self.game.mark.number
            self.game.commit(Replaced(_game_of(news), missed), news.end())
            self._room = _room_in(news)
        elif news:
            changes.replay(self.game, news)
            self._room -= sum(map(_weight, news))

    def is_at(self, path: Path) -> bool:
        """Whether a path leads to the game that this one follows, and that game is sound."""
        with suppress(*_NO_GAME):
            return path.samefile(self.path) and read_game(path) is not None
        return False

    def record(self, change: Change) -> Mark:
        """Commit a change that the game has prepared."""
        row, fold = self.game.mark.next_row(*changes.encode(change)), None
        if self._room <= 0:  # Weigh the file itself, since another process may have folded it.
            self._room = _room_in(self._store.contents())
        if self._room <= 0:
            self._room = _snapshot_weight(saved := encode(self.game))
            fold = Fold(saved, self.game.mark, kept_bytes=self._room // 2)
        self._store.append(row, fold)
        self._room -= _weight(row)
        return Mark.of(row)

    def close(self) -> None:
        with self.game.gate.lock:
            was_closed, self.is_closed = self.is_closed, True
            if was_closed or self._is_in_call:
                return
            self._store.close()
        forks.forget(self.game.gate)


def _whole(store: Store) -> Contents:
    contents = store.read(None)
    assert isinstance(contents, Contents)
    return contents


def _game_of(contents: Contents) -> Game:
    game = decode(contents.saved)
    game.mark = contents.start
    changes.replay(game, contents.changes)
    return game


def _room_in(contents: Contents) -> int:
    """How much more the changes in a file may weigh."""
    return _snapshot_weight(contents.saved) - sum(map(_weight, contents.changes))


def _weight(row: Row) -> int:
    _, kind, _, data = row
    return len(data) + _ROW_WEIGHT + _SLOW_WEIGHT * (kind != SMALL_MOVE)


def _snapshot_weight(saved: bytes) -> int:
    return min(max(container.words_in(saved), _LEAST_WEIGHT), max(len(saved), _SMALL_FILE))
