# cython: boundscheck=True
"""Reads and writes the symbols in lists. They are the caller's, so every index is checked.

Python keeps one copy of each one-letter string. The address of a cell therefore nearly always
tells which symbol it is, and checking a grid is one pass over its pointers.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from itertools import count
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

# Uncompiled, integers never overflow, so this mask cuts a result to 64 bits as C would.
ALL = 2**64 - 1

_IN_PLACE = "a list, so that it can be changed"
_AS_FIRST = "a string, as row 0 is"

LETTER_OF = {symbol: ord(symbol) for symbol in DENSE_SYMBOLS}

# The symbols by address. A letter written in source code is interned, which may make a second copy.
_KNOWN = {id(symbol): symbol for symbol in [*DENSE_SYMBOLS, *map(sys.intern, DENSE_SYMBOLS)]}


def _slot(address: int) -> int:
    """The place of an address in the hash table that `ADDRESSES` and `LETTERS` make up."""
    return (address * MIX & ALL) >> 56


def _perfect_mix() -> int:
    """A multiplier under which no two known addresses share a slot."""
    mixes = (0x9E3779B97F4A7C15 * n % 2**64 for n in count(1))
    return next(m for m in mixes if len({at * m % 2**64 >> 56 for at in _KNOWN}) == len(_KNOWN))


MIX = _perfect_mix()
ADDRESSES, LETTERS = [0] * 256, [0] * 256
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


def read_masks(rows: Sequence[Any], types: tuple[type, ...], expected: str) -> tuple[Mask, Mask]:
    """Which cells are mines, and which are revealed.

    Each row must have one of the `types`. `expected` describes them for the error message.
    """
    width = grid_width(rows, types, expected)
    for row, given in enumerate(rows):
        check_row(given, row, width, types, expected)
    text = np.empty((len(rows), width), np.uint8)
    out = text.data
    for row in range(len(text)):
        cells = rows[row] if type(rows[row]) is list else list(rows[row])
        for col in range(min(width, len(cells))):
            out[row, col] = _letter(cells, row, col)
    return masks_of(text)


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
        if self.rows is self.board and may_be_shared(self.rows, row) and self.may_repeat(row):
            self.separate_rows()
        self.rows[row][col] = symbol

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

    def masks(self) -> tuple[Mask, Mask]:
        return read_masks(self.rows, (list,), _IN_PLACE)

    def write_counts(self, spans: Spans, counts: Codes) -> None:
        """Write the symbol of its count into every cell of `spans`. Call `check_all` first."""
        number, symbols = counts.data, SYMBOLS
        for band in range(spans.bands):
            for row in range(spans.rows[band], spans.rows[band + 1]):
                cells = self.writable(row)
                for i in range(spans.starts[band], spans.starts[band + 1], 2):
                    for col in range(spans.edges[i], spans.edges[i + 1]):
                        cells[col] = symbols[number[row, col]]

    def writable(self, row: int) -> Any:
        """A list to write a row's symbols into. Call `check_all` first."""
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


class StringGrid(Grid):
    """A caller's list of strings. A row that is written becomes a list of ours, until `finish`."""

    def __init__(self, board: Any) -> None:
        self.board = self.rows = board
        self.height, self.width = len(board), grid_width(board, (str,), _AS_FIRST)
        self.written: dict[int, list[str]] = {}

    def text(self, row: int) -> Any:
        text = self.board[row]
        if type(text) is not str or len(text) != self.width:
            check_row(text, row, self.width, (str,), _AS_FIRST)
        return text

    def letter(self, row: int, col: int) -> int:
        cells = self.written.get(row)
        if cells is not None:
            return _letter(cells, row, col)
        cell = self.text(row)[col]
        return LETTER_OF.get(cell) or as_letter(cell, (row, col))

    def write(self, row: int, col: int, symbol: str) -> None:
        self.writable(row)[col] = symbol

    def writable(self, row: int) -> Any:
        if row not in self.written:
            self.written[row] = list(self.text(row))
        return self.written[row]

    def check_all(self) -> None:
        for row in range(self.height):
            for col in range(self.width if self.text(row).strip(DENSE_SYMBOLS) else 0):
                self.letter(row, col)

    def masks(self) -> tuple[Mask, Mask]:
        text = np.frombuffer("".join(self.board).encode(), np.uint8)
        return masks_of(text.reshape(self.height, self.width))

    def finish(self) -> None:
        texts = [(row, "".join(cells)) for row, cells in self.written.items()]
        for row, text in texts:
            if text != self.board[row]:
                self.board[row] = text
