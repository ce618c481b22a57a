"""`GameFile`: keeps a game and its file in step, for any number of processes.

The game's version is the number of the last row that it has taken in. Before each call, it takes in
any later rows. A change is committed to the file just before it is published, so if that is
interrupted in between, the next call finds the row like any other.
"""

import errno
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from ..._base.errors import BoardError, FormatError
from ..._base.files import MAGIC, locked, os_error, replacing
from ..._base.peeking import SQLITE_MAGIC, identity_of, start_of
from ..._game.game import Change, Game
from ..saved import container, decode, encode
from . import changes, forks
from .changes import SMALL_MOVE, SNAPSHOT
from .database import Database, Row, check_header, create, damaged, journal_of

Result = TypeVar("Result")

# The changes are folded into a new snapshot once they outweigh the old one. A change weighs its
# bytes, plus _ROW_WEIGHT for its place in the table. Any but a small move weighs _SLOW_WEIGHT more,
# which stands for the time that it takes to make again.
_ROW_WEIGHT, _SLOW_WEIGHT = 24, 1500
# The time to write a snapshot follows how many numbers it holds, so that count is its weight. Two
# limits apply. It weighs at least _LEAST_WEIGHT, or a small game would fold after every few moves.
# And past _SMALL_FILE it weighs at most its size in bytes, which keeps the file under twice that.
_LEAST_WEIGHT, _SMALL_FILE = 2**14, 2**19


def open_game(path: Path, new: Callable[[], bytes] | None, sync: bool) -> Game:
    """The game in a file, attached to it. `new` gives the saved game for a missing one."""
    with _naming(path):
        if not start_of(path).startswith(SQLITE_MAGIC):
            _make_database(path, new)
        with forks.brief_use:
            database = _connect(path, sync)
            try:
                game = GameFile(database).game
            except BaseException:
                database.close()
                raise
            forks.wait_for(game)
        return game


def read_game(path: Path) -> Game:
    """An unattached copy."""
    with forks.brief_use, closing(_connect(path)) as database:
        rows = database.rows_after(-1)
    return _game_of(rows)


def game_in(contents: bytes) -> Game:
    """An unattached copy, from the bytes of a file."""
    check_header(contents)
    with closing(Database(Path(), contents=contents)) as database:
        database.check_schema()
        return _game_of(database.rows_after(-1))


def replace_game(path: Path, saved: bytes) -> None:
    """Put another game in a file. Whoever has it open finds a snapshot, and starts from that."""
    with _naming(path), forks.brief_use, closing(_connect(path)) as database:
        database.begin()
        [(last,)] = database.run("SELECT max(number) FROM changes")
        database.start_from(changes.row((last or 0) + 1, SNAPSHOT, saved))
        database.commit()


class GameFile:
    def __init__(self, database: Database) -> None:
        self.path = database.real_path
        self.is_closed = False
        self._identity = identity_of(self.path)
        self._database = database
        self._is_recording = False  # not while it makes the changes that it has read
        self.game = _game_of(rows := database.rows_after(-1))
        self._room = _room_in(rows)  # as far as this process knows
        self.game.journal = self

    def run(self, writing: bool, call: Callable[[], Result]) -> Result:
        """Run a call on the game as it now stands in the file."""
        if self.is_closed:
            raise BoardError(f"the board is closed; Board.open({str(self.path)!r}) opens it again")
        database = self._database
        database.make_ready()
        if not writing:
            self._catch_up()
            return call()
        try:
            database.begin()
            self._catch_up()
            return call()
        finally:
            database.end()

    def lives_in(self, path: Path) -> bool:
        return path.exists() and identity_of(path) == self._identity

    def record(self, change: Change) -> None:
        """Commit a change that the game has prepared."""
        if not self._is_recording:
            return
        if self._room <= 0:
            self._fold_if_due()
        kind, data = changes.encode(change)
        self._database.append(changes.row(self.game.version + 1, kind, data))
        self._database.commit()
        self._room -= _weight(kind, data)

    def close(self) -> None:
        if not self.is_closed:
            self.is_closed = True
            self._database.close()

    def _catch_up(self) -> None:
        self._is_recording = False
        game = self.game
        if rows := self._database.rows_after(game.version):
            with _naming(self.path):
                if rows[0][1] == SNAPSHOT:
                    game.become(_game_of(rows))
                    self._room = _room_in(rows)
                else:
                    changes.check(rows, game.version + 1)
                    changes.apply(game, rows)
                    self._room -= sum(_weight(kind, data) for _, kind, _, data in rows)
        self._is_recording = True

    def _fold_if_due(self) -> None:
        """It weighs the file itself first, since another process may have folded it already."""
        self._room = _room_in(self._database.rows_after(-1))
        if self._room <= 0:
            snapshot = encode(self.game)
            self._database.start_from(changes.row(self.game.version, SNAPSHOT, snapshot))
            self._room = _snapshot_weight(snapshot)


def _room_in(rows: list[Row]) -> int:
    """How much more the changes in a file may weigh."""
    (_, _, _, snapshot), *later = rows
    return _snapshot_weight(snapshot) - sum([_weight(kind, data) for _, kind, _, data in later])


def _weight(kind: int, data: bytes) -> int:
    return len(data) + _ROW_WEIGHT + _SLOW_WEIGHT * (kind != SMALL_MOVE)


def _snapshot_weight(saved: bytes) -> int:
    return min(max(container.words_in(saved), _LEAST_WEIGHT), max(len(saved), _SMALL_FILE))


def _game_of(rows: list[Row]) -> Game:
    """The game that a snapshot, and the changes after it, come to."""
    if not rows or rows[0][1] != SNAPSHOT:
        raise damaged("it does not start with a saved game")
    number, _, _, saved = rows[0]
    if not 0 <= number < 2**62:
        raise damaged(f"its changes are numbered from {number}")
    changes.check(rows, number)
    game = decode(saved)
    game.version = number
    changes.apply(game, rows[1:])
    return game


def _connect(path: Path, sync: bool = True) -> Database:
    check_header(start_of(path))
    database = Database(path, sync)
    try:
        database.check_schema()
    except BaseException:
        database.close()
        raise
    return database


def _make_database(path: Path, new: Callable[[], bytes] | None) -> None:
    """Make a missing file, or take a saved game over, unless another process has just done so."""
    if new is None or path.exists():
        _expect_game(path)  # before the lock, which a folder that cannot be written would refuse
    with locked(path):
        if start_of(path).startswith(SQLITE_MAGIC):
            return
        if new is None or path.exists():
            _expect_game(path)
            decode(saved := path.read_bytes())
        else:
            saved = new()
        # SQLite would play a journal that a deleted database left behind into the new one.
        journal_of(path).unlink(missing_ok=True)
        with replacing(path) as draft:
            create(draft, changes.row(0, SNAPSHOT, saved))


def _expect_game(path: Path) -> None:
    if stat.S_ISDIR(path.stat().st_mode):  # `stat` raises FileNotFoundError.
        raise os_error(errno.EISDIR, path)
    if not start_of(path).startswith((MAGIC, SQLITE_MAGIC)):
        raise FormatError("it is no saved game; to play a grid or a list of mines, use Board.load")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise FormatError(f"{path}: {error}") from None
