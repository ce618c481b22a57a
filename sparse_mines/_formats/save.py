"""Writes a saved game to a path, whatever kind of game that holds."""

from contextlib import suppress
from pathlib import Path

from .._base.errors import FormatError
from .._base.files import refuse_foreign, replacing
from .journal import forks
from .journal.rollback import Rollback
from .kinds import is_game_file, is_saved_game
from .locking import PathLock


def save(path: Path, saved: bytes, over_anything: bool = False) -> None:
    def write() -> None:
        if not over_anything:
            refuse_foreign(path, is_saved_game, "saved game")
        if is_game_file(path):
            from .journal.game_file import replace_game  # Importing SQLite takes a while.

            # Windows cannot rename over a file while others read it, so a sound one is reused.
            with suppress(FormatError):
                return replace_game(path, saved)
        with replacing(path) as draft:
            draft.write_bytes(saved)
        with suppress(OSError):
            Rollback(path).discard()
        return None

    # A command may hold an ordinary saved game for as long as its move takes.
    forks.held_off(lambda: PathLock(path).hold(write, for_ever=not is_game_file(path)))
