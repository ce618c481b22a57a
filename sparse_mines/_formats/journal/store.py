"""`Store`: the game at one path, whatever has been done to the file there.

Between two calls the file may be renamed, deleted, replaced, overwritten or damaged. So each call
first looks at the path, and starts again if that leads to another file. If the file is untouched,
and its header names the caller's mark, there is no news. Otherwise the rows must run on from that
mark, and if they do not, the whole file is read.

Reading takes no lock, and cannot write to anything. If it meets a journal that must be played, or
rows that make no sense, it tries again under the path's lock before it believes that.
"""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

from ..._base.errors import FormatError
from ..._base.files import os_error, replacing, start_of
from ..kinds import SQLITE_MAGIC
from ..locking import PathLock
from ..saved.container import MAGIC
from .database import Database, create
from .header import Header, check_header
from .rollback import Rollback
from .rows import Contents, Mark, Row, following, snapshot_row

Result = TypeVar("Result")

# The changes after the caller's mark; or else the whole game, if that mark is not in the file.
News: TypeAlias = list[Row] | Contents
# A file's identity, and then its size and times. If it differs, the file has been touched. Clocks
# are coarse, so the reverse is not sure.
Stamp: TypeAlias = tuple[tuple[int, int], tuple[int, ...]]

# The times of a file cannot tell other players' moves from their moves and damage besides. So after
# those, a writer checks the whole file, but spends only one part in this many of its time on that.
_CHECK_SPACING = 50

# Windows lets nobody rename, replace or delete an open file, so none stays open between calls.
_RESTS = sys.platform == "win32"

_NO_GAME = "it is no saved game; to play a grid or a list of mines, use Board.load"

# Connections that came through a fork. SQLite allows nothing to be done with them, even closing.
_inherited: list[Database] = []


class Fold(NamedTuple):
    """A new snapshot, and how many bytes of the changes before it are to stay."""

    saved: bytes
    mark: Mark
    kept_bytes: int


class Store:
    """One thread at a time may use it."""

    def __init__(self, path: Path, sync: bool = True) -> None:
        self.path = path.absolute()  # The process may change its folder later.
        self._name, self._real_path, self._sync = str(self.path), os.path.realpath(path), sync
        self._lock, self._rollback = PathLock(path, keep=not sync), Rollback(path)
        self._databases: dict[bool, Database] = {}  # by whether they are writable
        self._header: Header | None = None
        self._arrived: Stamp = (0, 0), ()  # as of the start of this call
        self._stamp: Stamp | None = None  # as of the last call, if that found the file sound
        self._is_in_doubt, self._next_check = False, 0.0
        self._start = b""  # the file's first bytes, as of the last time that it was touched
        # An ordinary saved game, or a database of version 1. The first change converts it.
        self._unconverted: Contents | None = None

    # Reading

    def ends_at(self, mark: Mark | None) -> bool:
        """Whether the database that was last used has no later change. It is quick to ask."""
        if self._header is None and _RESTS and self._start.startswith(SQLITE_MAGIC):
            with suppress(OSError):
                self._header = Header(self._real_path)
        return mark is not None and self._header is not None and self._header.ends_at(mark)

    def read(self, mark: Mark | None) -> News:
        if self._has_no_news(mark):
            return []
        try:
            return self._news(False, mark)
        except (FormatError, PermissionError) as doubt:
            try:
                return self.write(mark, lambda news: news)
            except OSError as error:
                raise doubt if error.errno in (errno.EACCES, errno.EROFS) else error from None

    def _has_no_news(self, mark: Mark | None) -> bool:
        if self._arrive() or not self.ends_at(mark):
            return False
        self._stamp = self._arrived
        return True

    def _look(self) -> Stamp:
        status = os.stat(self._name)
        if stat.S_ISDIR(status.st_mode):
            raise os_error(errno.EISDIR, self.path)
        state = status.st_size, status.st_mtime_ns, status.st_ctime_ns
        return (status.st_dev, status.st_ino), state

    def _arrive(self) -> bool:
        """See what the path holds, before any SQL. Has it been touched since the last call?"""
        known, self._stamp = self._stamp, None
        stamp = self._look()
        if stamp == known and (self._unconverted is None or start_of(self.path) == self._start):
            self._arrived = stamp
            return False
        real_path = os.path.realpath(self._name)
        if (stamp[0], real_path) != (self._arrived[0], self._real_path):
            self.disconnect()
        if real_path != self._real_path:  # A link now points elsewhere.
            self._lock, self._rollback = PathLock(self.path, not self._sync), Rollback(self.path)
        self._arrived, self._real_path = stamp, real_path
        self._start, self._unconverted = start_of(self.path), None
        if self._start.startswith(SQLITE_MAGIC):
            check_header(self._start)
        elif self._start.startswith(MAGIC):
            self.disconnect()
            self._unconverted = Contents.of(self.path.read_bytes())
        else:
            raise FormatError(_NO_GAME)
        return True

    def _news(self, writing: bool, mark: Mark | None) -> News:
        # An earlier release takes no turns by the path, so a writer must ask its database again.
        contents = None if writing and self._databases else self._unconverted
        if contents is None:
            self._unconverted, database = None, self._database(writing)
            if not writing:
                self._forget_pages()
            with suppress(FormatError):
                # Whatever touched the file and made no move may have damaged any part of it.
                if mark and (changes := following(mark, database.rows_after(mark))):
                    self._restamp()
                    self._is_in_doubt = True
                    if not writing or self.ends_at(Mark.of(changes[-1])):
                        return changes
            read_all = partial(self._read_all, database)
            contents = read_all() if writing else database.transaction(read_all)
        else:
            self._stamp = self._arrived
        return contents if mark is None or (since := contents.since(mark)) is None else since

    def _read_all(self, database: Database) -> Contents:
        began, self._stamp = time.monotonic(), None
        contents = database.contents()
        if self._is_in_doubt:
            self._next_check = began + _CHECK_SPACING * (time.monotonic() - began)
        self._is_in_doubt = False
        self._unconverted = contents if database.user_version() == 1 else None
        self._restamp()
        return contents

    def _restamp(self) -> None:
        """After SQL, which may have waited for a commit or played a journal."""
        stamp = self._look()
        self._stamp = stamp if stamp[0] == self._arrived[0] else None

    def _forget_pages(self) -> None:
        for database in self._databases.values():
            database.forget_pages()

    def _database(self, writable: bool) -> Database:
        if writable not in self._databases:
            self._rollback.check_name()
            self._header = self._header or Header(self._real_path)
            database = Database(Path(self._real_path), writable)
            try:
                if self._look()[0] != self._arrived[0]:
                    self.disconnect()
                    raise self._overtaken()
                if writable:
                    database.set_sync(self._sync)
            except BaseException:
                database.close()  # Otherwise the error would keep the file open.
                raise
            self._databases[writable] = database
        return self._databases[writable]

    def _overtaken(self) -> OSError:
        return OSError(errno.EAGAIN, "The file was replaced in the middle of the call", self._name)

    # Writing

    def write(self, mark: Mark | None, call: Callable[[News], Result]) -> Result:
        """Take a turn, and run a call that may `append` one change."""
        try:
            return self._lock.hold(partial(self._write, mark, call))
        except OSError:
            self._stamp = None
            self.disconnect()  # SQLite may have fallen back to reading only.
            if os.path.realpath(self._name) == self._real_path:
                raise
        self._arrive()  # The lock was that of a folder to which the path no longer leads.
        return self.write(mark, call)

    def _write(self, mark: Mark | None, call: Callable[[News], Result]) -> Result:
        if self._rollback.is_hot():  # It may be played only into a game, so look at the file anew.
            self._stamp = None
        lock, is_up_to_date = self._lock, self._has_no_news(mark)
        if lock is not self._lock:
            return self.write(mark, call)

        def turn() -> Result:
            news = [] if is_up_to_date else self._news(True, mark)
            if self._is_in_doubt and self._databases and time.monotonic() > self._next_check:
                self._read_all(self._databases[True])
            return call(news)

        if self._start.startswith(MAGIC):
            return turn()
        if not is_up_to_date:
            self._forget_pages()
        return self._database(True).transaction(turn)

    def contents(self) -> Contents:
        """The whole game, during a turn."""
        return self._unconverted or self._databases[True].contents()

    def append(self, row: Row, fold: Fold | None) -> None:
        """Commit a change, during a turn. If this raises OSError, the change is not in the file."""
        old, stamp, self._stamp = self._unconverted, self._stamp, None
        if self._look() != stamp:
            raise self._overtaken()
        if old and self._start.startswith(MAGIC):
            self.make(old._replace(changes=[row]))
            return
        database = self._databases[True]
        if old:
            database.rewrite(old)
        if fold:
            database.fold(snapshot_row(fold.saved, fold.mark), fold.mark, fold.kept_bytes)
        database.append(row)
        database.commit(Mark.of(row))
        self._unconverted = None
        with suppress(OSError):
            self._restamp()

    def make(self, contents: Contents) -> None:
        """Put a new database at the path. Call it under the lock."""
        self._rollback.check_name()
        self._rollback.is_hot()  # for the error, if another file has that name
        self.rest()
        with replacing(self.path) as draft:
            create(draft, contents)
            self._rollback.discard()

    def replace(self, contents: Contents) -> None:
        """Put another game in the same file, which must be sound."""

        def rewrite(_: News) -> None:
            self._database(True).rewrite(contents)
            self._database(True).commit(contents.end())

        self.write(None, rewrite)

    # Letting go

    def rest(self) -> None:
        """At the end of a call."""
        if _RESTS:
            self.disconnect()

    def disconnect(self) -> None:
        while self._databases:
            self._databases.popitem()[1].close()
        header, self._header = self._header, None
        if header:
            header.close()

    def close(self) -> None:
        self.disconnect()
        if not self._sync:
            self._lock.close(self._clear_journal)

    def _clear_journal(self) -> None:
        if self._stamp and self._look()[0] == self._stamp[0] and not self._rollback.is_hot():
            self._rollback.discard()

    def after_fork(self) -> None:
        _inherited.extend(self._databases.values())
        self._databases = {}
        self.disconnect()
        self._lock.forget()
