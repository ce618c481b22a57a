"""Tells from its contents what kind of file this is, and reads it."""

import re
from pathlib import Path

from .._base.errors import BoardError, FormatError
from .._base.files import start_of
from .._base.geometry import Rect
from .._game.game import Game
from .._game.history.entries import History
from .._game.position import Position
from . import arrays, mbf
from .kinds import SQLITE_MAGIC
from .saved import container, replay
from .saved.container import MAGIC
from .text import board
from .text.lines import decode, is_text

_START_BYTES = 2**18  # more than any MBF file has, so that one is seen whole
_MAGICS = (MAGIC, SQLITE_MAGIC, arrays.NPY_MAGIC, arrays.PARQUET_MAGIC)


def load(path: Path, size: Rect | None) -> Game:
    try:
        if start_of(path).startswith(SQLITE_MAGIC):
            from .journal.game_file import read_game  # Importing SQLite takes a while.

            return _of_size(read_game(path), size)
        with open(path, "rb") as file:
            data = file.read(_START_BYTES)
            # Any other file is sure to be refused from its start, and may be huge.
            if data.startswith(_MAGICS) or is_text(data):
                data += file.read()
        return parse(data, path.suffix.lower(), size)
    except BoardError as error:
        raise type(error)(f"{path}: {error}") from None


def from_bytes(data: bytes) -> Game:
    """The game in the bytes of a saved game, or of a file that a game lives in."""
    if not data.startswith(SQLITE_MAGIC):
        return replay.decode(data)
    from .journal.game_file import game_in

    return game_in(data)


def parse(data: bytes, suffix: str, size: Rect | None) -> Game:
    start = data[: len(MAGIC)]
    damaged_start = MAGIC.startswith(start) or b"\0\0\0" in data[: container.HEADER_SIZE]
    if data.startswith((MAGIC, SQLITE_MAGIC)) or (suffix == ".mines" and damaged_start):
        return _of_size(from_bytes(data), size)
    return _of_size(Game(_foreign(data, suffix, size), History.empty()), size)


def _of_size(game: Game, size: Rect | None) -> Game:
    bounds = game.position.bounds
    if size and size != bounds:
        raise FormatError(f"the board's size is {bounds[2:]}, not the {size[2:]} asked for")
    return game


def _foreign(data: bytes, suffix: str, size: Rect | None) -> Position:
    if data.startswith(arrays.NPY_MAGIC):
        return arrays.read_npy(data, size)
    if data.startswith(arrays.PARQUET_MAGIC):
        return arrays.read_parquet(data, size)
    binary = not is_text(data[:_START_BYTES])
    if mbf.is_whole(data) or (binary and suffix == ".mbf"):
        return mbf.read(data)
    if binary:
        raise FormatError("the file is not text, nor a saved game, .npy, Parquet or whole MBF")
    text = decode(data)
    if not re.search(".", text):
        raise FormatError("the file is empty, so it holds no board")
    if suffix == ".mbf" or _is_hex_mbf(text, size):
        return mbf.read(mbf.from_hex(text))
    return board.read(text, size)


def _is_hex_mbf(text: str, size: Rect | None) -> bool:
    """Pairs of two-digit numbers also read as mines, and rows such as EE as a grid."""
    if not mbf.is_hex(text):
        return False
    data = mbf.from_hex(text)
    if mbf.is_whole(data):
        return size is None or size[2:] == (data[1], data[0])
    return "0" in text and any(len(line.split()) > 2 for line in text.split("\n"))
