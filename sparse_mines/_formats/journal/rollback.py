"""The journal that SQLite keeps beside a database, with which it takes back a half-made commit."""

import errno
import os
from io import FileIO
from pathlib import Path

from ..._base.files import os_error

_MAGIC = bytes.fromhex("d9d505f920a163d7")
_LONGEST_PATH = 512  # in bytes, that SQLite's default build takes


class Rollback:
    """Use it under the lock of the database's path."""

    def __init__(self, database: Path) -> None:
        self._database, self._name = database, f"{os.path.realpath(database)}-journal"

    def check_name(self) -> None:
        """Raise if SQLite could not open a database with such a journal."""
        too_long = len(os.fsencode(self._name)) > _LONGEST_PATH
        if too_long or len(os.fsencode(os.path.basename(self._name))) > 255:
            raise os_error(errno.ENAMETOOLONG, self._database)

    def is_hot(self) -> bool:
        """Whether a crash left it. Raises if its name is taken, since SQLite would delete that."""
        start = self._start()
        if start.strip(b"\0") and start != _MAGIC:
            words = "File exists, and the game needs that name for its journal"
            raise FileExistsError(errno.EEXIST, words, self._name)
        return start == _MAGIC

    def discard(self) -> None:
        """Delete it, if it is one. SQLite would play it into whatever database comes next."""
        if not self._start().removeprefix(_MAGIC).strip(b"\0") and os.path.isfile(self._name):
            os.unlink(self._name)

    def _start(self) -> bytes:
        try:
            with FileIO(self._name) as file:
                return file.read(len(_MAGIC))
        except OSError as error:
            if error.errno in (errno.ENOENT, errno.ENAMETOOLONG):
                return b""
            raise
