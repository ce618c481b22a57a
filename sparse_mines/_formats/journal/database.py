"""`Database`: a connection to a game's file, which waits its turn and raises our own errors."""

import errno
import os
import random
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from ..._base.errors import FormatError, TooLargeError
from ..._base.files import APPLICATION_ID, is_game_header, os_error
from ..._base.peeking import claim

VERSION = 1
SCHEMA = (
    "CREATE TABLE changes (number INTEGER PRIMARY KEY, kind INTEGER NOT NULL, "
    "checksum INTEGER NOT NULL, data BLOB NOT NULL)"
)

# A call gives up after waiting this many seconds for another process to finish with the file.
PATIENCE = 15.0
# SQLite keeps no queue, so a writer that never rests would shut the others out. After writing for
# _TURN seconds it therefore rests for _REST, which is long enough for each waiter to try again.
_TURN, _REST = 0.01, 0.0005

_LONGEST_PATH = 512  # in bytes, that SQLite's default build takes
_ERRNO_OF = {
    sqlite3.SQLITE_FULL: errno.ENOSPC,
    sqlite3.SQLITE_IOERR: errno.EIO,
    sqlite3.SQLITE_READONLY: errno.EACCES,
    sqlite3.SQLITE_CANTOPEN: errno.EACCES,
    sqlite3.SQLITE_PERM: errno.EACCES,
}
_jitter = random.SystemRandom()  # Forked processes would all draw alike from a seeded one.
# Connections that came through a fork. Closing one could undo its parent's transaction.
_inherited: list[sqlite3.Connection] = []


class Row(NamedTuple):
    number: int
    kind: int
    checksum: int
    data: bytes


def damaged(cause: str) -> FormatError:
    return FormatError(f"the game's database is damaged: {cause}")


def check_header(header: bytes) -> None:
    """Refuse another program's database, or a newer one of ours, before SQLite touches it."""
    if len(header) < 100:
        raise damaged("it is cut off inside its header")
    if not is_game_header(header):
        raise FormatError("it is the SQLite database of another program, and holds no game")
    version = int.from_bytes(header[60:64])
    if version > VERSION:
        raise FormatError(
            f"the game's database has format version {version}, newer than the {VERSION} that "
            "this release reads; upgrade sparse-mines"
        )


def journal_of(path: Path) -> Path:
    """Where SQLite would keep the journal of a database. Raises if it could not open one there."""
    journal = Path(f"{os.path.realpath(path)}-journal")
    if len(os.fsencode(journal)) > _LONGEST_PATH:
        raise os_error(errno.ENAMETOOLONG, path)
    return journal


def create(path: Path, first: Row) -> None:
    """Fill a draft, which nobody else can have open, and which needs no journal of its own."""
    with closing(Database(path)) as database:
        database.run("PRAGMA journal_mode = OFF")
        database.run("PRAGMA synchronous = OFF")
        database.run("PRAGMA auto_vacuum = FULL")  # so that the file shrinks when rows are deleted
        database.run(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
        database.run(f"PRAGMA user_version = {VERSION}")
        database.run(SCHEMA)
        database.start_from(first)


class Database:
    """One thread at a time may use it. With `contents`, it is a private copy of a file's bytes."""

    def __init__(self, path: Path, sync: bool = True, contents: bytes | None = None) -> None:
        self.path = path
        self._sync, self._contents = sync, contents
        self.real_path = Path(os.path.realpath(path))  # The process may change its folder later.
        self._claim = claim(path) if contents is None else None
        self._turn_began = self._turn_ended = 0.0
        self._connect()

    def _connect(self) -> None:
        name = f"{self.real_path.as_uri()}?mode=rw" if self._contents is None else ":memory:"
        try:
            self._connection = sqlite3.connect(
                name, timeout=0, isolation_level=None, check_same_thread=False, uri=True
            )
            if self._contents is not None:
                self._connection.deserialize(self._contents)
        except sqlite3.Error as error:
            raise self._translated(error) from None
        self._connection.text_factory = bytes
        self._appender = self._connection.cursor()
        self._pid, self._may_write = os.getpid(), False
        # A file may come from anyone.
        self.run("PRAGMA trusted_schema = OFF")
        self.run("PRAGMA cell_size_check = ON")

    def check_schema(self) -> None:
        """Nothing else may be there, since a view or a trigger would run the file's own SQL."""
        if self.run("SELECT sql FROM sqlite_master") != [(SCHEMA.encode(),)]:
            raise damaged("its tables are not those of a game")

    def run(self, sql: str, *values: Any, cursor: sqlite3.Cursor | None = None) -> list[Any]:
        """The rows of one statement. While another process has the file, it tries again.

        A query gets a cursor that nothing keeps, so that Ctrl-C cannot leave it holding a lock.
        """
        deadline = None
        while True:
            try:
                return (cursor or self._connection).execute(sql, values).fetchall()
            except (sqlite3.Error, OverflowError, UnicodeDecodeError) as error:
                deadline = deadline or time.monotonic() + PATIENCE
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise self._translated(error) from None
            time.sleep(_jitter.uniform(0, _REST / 2))

    def rows_after(self, number: int) -> list[Row]:
        """They come as plain tuples, which is quicker, and nothing in them has been checked."""
        return self.run("SELECT * FROM changes WHERE number > ? ORDER BY number", number)

    def append(self, row: Row) -> None:
        """Add a row, which must follow on from the last."""
        self.run("INSERT INTO changes VALUES (NULL, ?, ?, ?)", *row[1:], cursor=self._appender)
        if self._appender.lastrowid != row.number:
            raise damaged(f"it has lost change {row.number - 1}, as if an older copy overwrote it")

    def start_from(self, snapshot: Row) -> None:
        """Replace every row by one."""
        self.run("DELETE FROM changes")
        self.run("INSERT INTO changes VALUES (?, ?, ?, ?)", *snapshot)

    def make_ready(self) -> None:
        """Recover from a fork, or from a call that was interrupted in a transaction."""
        if self._pid != os.getpid():
            _inherited.append(self._connection)
            self._connect()
        self.roll_back()

    def begin(self) -> None:
        """Become the one writer. Others can still read, until the commit."""
        if not self._may_write:
            # Only EXTRA syncs the deletion of the journal, which is the moment of a commit.
            self.run(f"PRAGMA synchronous = {'EXTRA' if self._sync else 'OFF'}")
            self.run(f"PRAGMA journal_mode = {'DELETE' if self._sync else 'TRUNCATE'}")
            self._may_write = True
        now = time.monotonic()
        if now - self._turn_ended > _REST:
            self._turn_began = now
        elif now - self._turn_began > _TURN:
            time.sleep(_REST)
            self._turn_began = time.monotonic()
        self.run("BEGIN IMMEDIATE")

    def commit(self) -> None:
        self.run("COMMIT")

    def end(self) -> None:
        """Let the next writer in, whether or not there was a commit."""
        self.roll_back()
        self._turn_ended = time.monotonic()

    def roll_back(self) -> None:
        if self._connection.in_transaction:
            self.run("ROLLBACK")

    def close(self) -> None:
        if self._pid != os.getpid():
            _inherited.append(self._connection)
            return
        if self._may_write and not self._sync:
            with suppress(sqlite3.Error):  # It only clears an empty journal away.
                self._connection.rollback()
                self._connection.execute("PRAGMA journal_mode = DELETE")
        self._connection.close()
        self._claim = None

    def _translated(self, error: Exception) -> Exception:
        code = _code(error)
        if code == sqlite3.SQLITE_BUSY:
            words = f"Another process has held the game for over {PATIENCE:g} seconds"
            return TimeoutError(errno.ETIMEDOUT, words, str(self.path))
        if code == sqlite3.SQLITE_TOOBIG or isinstance(error, OverflowError):
            return TooLargeError("a game that lives in its file may save to at most 10**9 bytes")
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_DBMOVED:
            words = "The game's file has been deleted, renamed or replaced since it was opened"
            return FileNotFoundError(errno.ENOENT, words, str(self.path))
        if code in _ERRNO_OF:
            return os_error(_ERRNO_OF[code], self.path)
        return damaged(str(error))


def _code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for an error of Python's own."""
    code: int = getattr(error, "sqlite_errorcode", 0)
    return code & 255
