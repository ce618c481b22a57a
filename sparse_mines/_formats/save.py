"""Writes a saved game to a path, whatever kind of game that holds."""

from pathlib import Path

from .._base.files import is_game_file, is_saved_game, locked, refuse_foreign, replacing


def save(path: Path, saved: bytes) -> None:
    # Under the lock, nobody can turn the file into a database that the rename would cut loose.
    with locked(path):
        refuse_foreign(path, is_saved_game, "saved game")
        if is_game_file(path):
            from .journal.game_file import replace_game  # Importing SQLite takes a while.

            replace_game(path, saved)
        else:
            with replacing(path) as draft:
                draft.write_bytes(saved)
