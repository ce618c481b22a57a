# cython: boundscheck=True
"""Reads and writes the symbols in lists. They are the caller's, so every index is checked.

Python keeps one copy of each one-letter string. The address of a cell therefore nearly always
tells which symbol it is, and checking a grid is one pass over its pointers.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from sparse_mines._base.codes import DENSE_SYMBOLS, SYMBOLS
from sparse_mines._base.geometry import Codes, Mask
from sparse_mines._dense.checks import as_letter, check_row, grid_width
from sparse_mines._kernel.spans import Spans

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

if not cython.compiled:
    from sparse_mines._kernel.stand_in import address_at, may_be_shared

# Before a row is written, the grid may be searched for another row that is the same list. After
# this many searches, all repeated rows are copied at once, so that a click takes linear time.
SCANS = 16

_IN_PLACE = "a list, so that it can be changed"

LETTER_OF = {symbol: ord(symbol) for symbol in DENSE_SYMBOLS}
BAD = 0  # stands for the letter of a cell that holds no symbol
# Tables for `bytes.translate`: from a byte to itself or BAD, and from a count to its letter.
SOUND_LETTER = bytes([LETTER_OF.get(chr(byte), BAD) for byte in range(256)])
LETTER_OF_COUNT = "".join(SYMBOLS).encode().ljust(256)

# The symbols by address. A letter written in source code is interned, which may make a second copy.
_KNOWN = {id(symbol): symbol for symbol in [*DENSE_SYMBOLS, *map(sys.intern, DENSE_SYMBOLS)]}


def _slot(address: int) -> int:
    """The place of an address in the hash table that `ADDRESSES` and `LETTERS` make up.

    If two symbols ever share one, the loser is merely slower to read.
    """
    return address >> 3 & 4095


ADDRESSES, LETTERS = [0] * 4096, [0] * 4096
for _address, _symbol in _KNOWN.items():
    ADDRESSES[_slot(_address)], LETTERS[_slot(_address)] = _address, ord(_symbol)


def _letter(cells: list[Any], row: int, col: int) -> int:
    """The character code of `cells[col]`. It raises if that is no symbol, and names `row`."""
    address = address_at(cells, col)
    if ADDRESSES[_slot(address)] == address:
        return LETTERS[_slot(address)]
    return _unusual_letter(cells, row, col)


def _unusual_letter(cells: list[Any], row: int, col: int) -> int:
    return as_letter(cells[col], (row, col))


def letters_in(rows: Sequence[Any], width: int, types: tuple[type, ...]) -> Codes:
    """The character code of each cell.

    It is BAD where that is no symbol, and throughout a row of another width, or of none of `types`.
    """
    letters = np.zeros((len(rows), width), np.uint8)
    out = letters.reshape(-1).data
    for row in range(len(letters)):
        given = rows[row]
        if isinstance(given, types) and len(given) == width:  # type: ignore[arg-type]
            cells = given if type(given) is list else list(given)  # type: ignore[call-overload]
            for col in range(width):
                address = address_at(cells, col)
                is_known = ADDRESSES[_slot(address)] == address
                letter = LETTERS[_slot(address)] if is_known else _letter_or_bad(cells[col])
                out[row * width + col] = letter
    return letters


def _letter_or_bad(cell: object) -> int:
    return LETTER_OF.get(cell, BAD) if isinstance(cell, str) else BAD


def only_symbols(text: bytes) -> bool:
    """It spells them out, since a compiler can then test 16 bytes at a step."""
    sound = 1
    for byte in text:
        is_digit = (ord("1") <= byte) & (byte <= ord("8"))
        is_hidden = (byte == ord("E")) | (byte == ord("M"))
        sound &= is_digit | is_hidden | (byte == ord("B")) | (byte == ord("X"))
    return sound == 1


def masks_of(text: Codes) -> tuple[Mask, Mask]:
    """Which cells are mines, and which are revealed, in an array of character codes."""
    hidden_mine = text == ord("M")
    return hidden_mine | (text == ord("X")), ~hidden_mine & (text != ord("E"))


class Grid:
    """A caller's list of lists. A cell is checked when it is read.

    In a grid made as `[row] * n`, a write to one row would show in all. Such rows are therefore
    copied before any is written. The copies go into the caller's list only in `finish`, so a call
    that raises leaves it as it was.
    """

    def __init__(self, board: Any) -> None:
        self.board = self.rows = board
        self.height = len(board)
        self.scanned: list[int] | None = None
        plain = self.height > 0 and type(board[0]) is list and len(board[0]) > 0
        self.width = len(board[0]) if plain else grid_width(board, (list,), "a list or a string")

    def row(self, row: int) -> Any:
        cells = self.rows[row]
        if type(cells) is not list or len(cells) != self.width:
            check_row(cells, row, self.width, (list,), _IN_PLACE)
        return cells

    def letter(self, row: int, col: int) -> int:
        return _letter(self.row(row), row, col)

    def write(self, row: int, col: int, symbol: str) -> None:
        self.writable(row)[col] = symbol

    def check_all(self) -> None:
        """Check every cell. A row is read closely only if it holds an unknown address."""
        shared = False
        for row in range(self.height):
            shared |= may_be_shared(self.rows, row)
        for row in range(self.height):
            cells, unusual = self.row(row), 0
            for col in range(self.width):
                address = address_at(cells, col)
                unusual |= address ^ ADDRESSES[_slot(address)]
            for col in range(self.width if unusual else 0):
                self.letter(row, col)
        if shared:
            self.separate_rows()

    def find_fault(self) -> None:
        """Raise the error for the first bad cell."""
        for row in range(self.height):
            for col in range(self.width):
                self.letter(row, col)

    def letters(self) -> Codes:
        """The whole grid, with BAD wherever `letter` would raise."""
        return letters_in(self.rows, self.width, (list,))

    def write_counts(self, spans: Spans, counts: Codes) -> None:
        """Write the symbol of its count into every cell of `spans`."""
        number, symbols = counts.data, SYMBOLS
        for band in range(spans.bands):
            for row in range(spans.rows[band], spans.rows[band + 1]):
                cells = self.writable(row)
                for i in range(spans.starts[band], spans.starts[band + 1], 2):
                    for col in range(spans.edges[i], spans.edges[i + 1]):
                        cells[col] = symbols[number[row, col]]

    def writable(self, row: int) -> Any:
        """A list to write a row's symbols into."""
        if self.rows is self.board and may_be_shared(self.rows, row) and self.may_repeat(row):
            self.separate_rows()
        return self.rows[row]

    def finish(self) -> None:
        """Put whatever has been written elsewhere into the caller's grid."""
        if self.rows is not self.board:
            self.board[:] = self.rows

    def may_repeat(self, row: int) -> bool:
        """Whether this row is the same list as another, or too many rows have been searched."""
        self.scanned = self.scanned or []
        if row in self.scanned:
            return False
        self.scanned.append(row)
        copies = 0
        for other in range(len(self.rows)):
            copies += address_at(self.rows, other) == address_at(self.rows, row)
        return copies > 1 or len(self.scanned) > SCANS

    def separate_rows(self) -> None:
        rows, seen = list(self.board), set()
        for row, cells in enumerate(rows):
            address = address_at(rows, row)
            if address in seen and isinstance(cells, list):
                rows[row] = cells.copy()
            seen.add(address)
        self.rows = rows
