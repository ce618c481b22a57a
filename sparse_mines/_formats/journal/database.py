"""`Database`: a connection to a game's file, which waits its turn and raises our own errors."""

import errno
import os
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from ..._base.errors import TooLargeError
from ..._base.files import os_error
from ..kinds import APPLICATION_ID, SCHEMA
from ..locking import Waiting
from .header import user_version
from .rows import Contents, Mark, Row, contents_of, contents_of_version_1, damaged

Result = TypeVar("Result")

# A fold keeps at most this many changes from before its snapshot. A player who is further behind
# would take longer to make them than to load the game.
_MOST_KEPT = 1024

_INSERT = "INSERT INTO changes VALUES (?, ?, ?, ?)"
_ERRNO_OF = {
    sqlite3.SQLITE_FULL: errno.ENOSPC,
    sqlite3.SQLITE_IOERR: errno.EIO,
    sqlite3.SQLITE_READONLY: errno.EACCES,
    sqlite3.SQLITE_CANTOPEN: errno.EACCES,
    sqlite3.SQLITE_PERM: errno.EACCES,
    sqlite3.SQLITE_CONSTRAINT: errno.EAGAIN,  # A player came first, by another name of the file.
}


def create(draft: Path, contents: Contents) -> None:
    """Fill a draft, which nobody else can have open, and which needs no journal of its own."""
    with closing(Database(draft, writable=True)) as database:
        database.run("PRAGMA journal_mode = OFF")
        database.run("PRAGMA synchronous = OFF")
        database.run("PRAGMA auto_vacuum = FULL")  # so that the file shrinks when rows are deleted
        database.run(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
        database.run(SCHEMA)
        database.rewrite(contents)


class Database:
    """One thread at a time may use it.

    Only one that is `writable` ever plays or deletes a journal. SQLite finds that by the path, so
    such a one may be used only under the path's lock, and while the path leads to its file.
    """

    def __init__(self, path: Path, writable: bool) -> None:
        self._path, self._writable = path, writable
        name = f"file:{quote(os.fsencode(path), safe='')}?mode={'rw' if writable else 'ro'}"
        try:
            self._connection = sqlite3.connect(
                name, timeout=0, isolation_level=None, check_same_thread=False, uri=True
            )
        except sqlite3.Error as error:
            raise self._translated(error) from None
        self._connection.text_factory = bytes
        # A file may come from anyone.
        self.run("PRAGMA trusted_schema = OFF")
        self.run("PRAGMA cell_size_check = ON")

    def set_sync(self, sync: bool) -> None:
        """Only EXTRA syncs the deletion of the journal, which is the moment of a commit.

        Without `fullfsync`, macOS leaves the data in the drive's cache. Keeping the journal is
        quicker than deleting it, but on Windows that would shut out those who do delete it.
        """
        self.run(f"PRAGMA synchronous = {'EXTRA' if sync else 'OFF'}")
        self.run(f"PRAGMA fullfsync = {sync}")
        if not sync and sys.platform != "win32":
            self.run("PRAGMA journal_mode = PERSIST")
            self.run(f"PRAGMA journal_size_limit = {2**16}")

    def run(self, sql: str, *values: Any) -> list[Any]:
        """The rows of one statement. While another process has the file, it tries again.

        Each gets a cursor that nothing keeps, so that Ctrl-C cannot leave one holding a lock.
        """
        waiting = None
        while True:
            try:
                return self._connection.execute(sql, values).fetchall()
            except (sqlite3.Error, OverflowError, UnicodeDecodeError) as error:
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise self._translated(error) from None
            waiting = waiting or Waiting(self._path)
            waiting.pause()

    def transaction(self, call: Callable[[], Result]) -> Result:
        """Run a call that sees the file at one moment. What it does not `commit` is dropped."""
        try:
            with self._connection:  # This rolls back in C, so no signal can leave the file locked.
                self.run("BEGIN IMMEDIATE" if self._writable else "BEGIN")
                result = call()
                self.roll_back()
                return result
        except sqlite3.Error as error:
            raise self._translated(error) from None

    def commit(self, last: Mark) -> None:
        """If this raises OSError, the file is as it was."""
        try:
            self.run("COMMIT")
        except OSError:
            # The last steps of a commit can fail when it has taken effect all the same.
            self.roll_back()
            if self.user_version() != user_version(last):
                raise

    def roll_back(self) -> None:
        if self._connection.in_transaction:
            self.run("ROLLBACK")

    def forget_pages(self) -> None:
        """Empty SQLite's cache.

        It trusts that while the file's count of commits is the same, but a copy that overwrites the
        file may have that count too.
        """
        self.run("PRAGMA shrink_memory")

    def close(self) -> None:
        self._connection.close()

    # Reading

    def rows_after(self, mark: Mark) -> list[Row]:
        """Nothing in them has been checked."""
        return self.run("SELECT * FROM changes WHERE number > ? ORDER BY number", mark.number)

    def user_version(self) -> int:
        version: int = self.run("PRAGMA user_version")[0][0]
        return version

    def contents(self) -> Contents:
        """The whole game, if the whole file is sound. Call it in a transaction."""
        # A view or a trigger would run the file's own SQL. The tables of ANALYZE are harmless.
        tables = [sql for (sql,) in self.run("SELECT CAST(sql AS BLOB) FROM sqlite_master")]
        ours = [sql for sql in tables if not (sql or b"").startswith(b"CREATE TABLE sqlite_stat")]
        if ours != [SCHEMA.encode()]:
            raise damaged("its tables are not those of a game")
        [(verdict,), *_] = self.run("PRAGMA quick_check(1)")
        if verdict != b"ok":
            raise damaged(verdict.decode(errors="replace").splitlines()[-1])
        rows = self.run("SELECT * FROM changes ORDER BY number")
        if self.user_version() == 1:
            return contents_of_version_1(rows)
        contents = contents_of(rows)
        if self.user_version() != user_version(contents.end()):
            raise damaged(f"its rows break off after change {contents.end().number}")
        return contents

    # Writing

    def append(self, row: Row) -> None:
        self.run(_INSERT, *row)
        self.run(f"PRAGMA user_version = {user_version(Mark.of(row))}")

    def fold(self, snapshot: Row, mark: Mark, kept_bytes: int) -> None:
        """Replace the snapshot by a later one. The last changes stay, for players who lag."""
        sizes = "SELECT length(data) FROM changes WHERE number BETWEEN ? AND ? ORDER BY number DESC"
        last_dropped = mark.number
        for (size,) in self.run(sizes, max(mark.number + 1 - _MOST_KEPT, 0), mark.number):
            kept_bytes -= size
            last_dropped -= kept_bytes >= 0
        self.run("DELETE FROM changes WHERE number <= ?", last_dropped)
        self.run(_INSERT, *snapshot)

    def rewrite(self, contents: Contents) -> None:
        self.run("DELETE FROM changes")
        self.run(f"PRAGMA user_version = {user_version(contents.end())}")
        for row in contents.rows():
            self.run(_INSERT, *row)

    def _translated(self, error: Exception) -> Exception:
        code = _code(error)
        if code == sqlite3.SQLITE_TOOBIG or isinstance(error, OverflowError):
            return TooLargeError("a game that lives in its file may save to at most 10**9 bytes")
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_DBMOVED:
            return os_error(errno.ENOENT, self._path)
        if code in _ERRNO_OF:
            return os_error(_ERRNO_OF[code], self._path)
        return damaged(str(error))


def _code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for an error of Python's own."""
    code: int = getattr(error, "sqlite_errorcode", 0)
    return code & 255
