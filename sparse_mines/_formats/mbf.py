"""MBF: a width byte, a height byte, a big-endian 16-bit count, then x and y for each mine."""

import re

from .._base.errors import FormatError
from .._game import setup
from .._game.position import Position
from .text.lines import error_at

_HEX_BYTE = re.compile(r"(?:0[xX])?[0-9a-fA-F]{2}")


def is_whole(data: bytes) -> bool:
    """Whether these bytes are a flawless MBF file, as no text is by chance."""
    try:
        return len(set(_mines(data))) == len(data) // 2 - 2
    except FormatError:
        return False


def is_hex(text: str) -> bool:
    return bool(re.search(r"\S", text)) and all(
        _HEX_BYTE.fullmatch(t[0]) for t in re.finditer(r"\S+", text)
    )


def from_hex(text: str) -> bytes:
    for number, line in enumerate(text.split("\n"), 1):
        for token in line.split():
            if not _HEX_BYTE.fullmatch(token):
                raise error_at(number, f"{token[:20]!r} is not a byte of two hex digits")
    return bytes(int(token, 16) for token in text.split())


def read(data: bytes) -> Position:
    mines = _mines(data)
    return Position(setup.listed(setup.finite(data[1], data[0]), mines))


def _mines(data: bytes) -> list[tuple[int, int]]:
    if len(data) < 4:
        raise FormatError(f"the MBF data is cut off after {len(data)} bytes, inside its header")
    width, height, count = data[0], data[1], int.from_bytes(data[2:4], "big")
    if not width or not height:
        raise FormatError(f"the MBF board is {width} wide and {height} high; neither may be 0")
    if len(data) != 4 + 2 * count:
        fault = "is cut off" if len(data) < 4 + 2 * count else "is too long"
        raise FormatError(
            f"the MBF data {fault}: {count} mines take {4 + 2 * count} bytes, not {len(data)}"
        )
    mines = list(zip(data[5::2], data[4::2], strict=True))
    for number, (y, x) in enumerate(mines):
        if x >= width or y >= height:
            raise FormatError(
                f"the MBF mine at byte {4 + 2 * number} has x={x}, y={y}, "
                f"outside a board {width} wide and {height} high"
            )
    return mines
