"""A caller's NumPy array as a `Grid`."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from sparse_mines._base.checks import wrong_type
from sparse_mines._base.codes import SYMBOLS
from sparse_mines._base.errors import BoardError
from sparse_mines._base.geometry import Codes, Rect
from sparse_mines._dense.checks import as_letter, as_writable
from sparse_mines._dense.lists import LETTER_OF, LETTER_OF_COUNT, SOUND_LETTER, Grid, only_symbols
from sparse_mines._kernel.masks import to_mask
from sparse_mines._kernel.spans import Spans

_SOUND = memoryview(SOUND_LETTER)
_LETTER_OF_COUNT = memoryview(LETTER_OF_COUNT)


def grid_of(board: Any) -> Grid:
    if not isinstance(board, np.ndarray):
        raise wrong_type("board", "a list of lists or of strings, or a NumPy array", board)
    array, kind = np.asarray(board), board.dtype.kind
    if kind not in "USOT":
        raise TypeError(
            f"board must hold symbols such as 'E' and 'M', not {array.dtype}; "
            "Board.from_mask takes an array that marks the mines"
        )
    if array.ndim != 2 or not array.size:
        raise BoardError(f"board must have 2 dimensions and some cells, not shape {array.shape}")
    array = as_writable(board, "board")
    return TextGrid(array) if kind in "US" else ObjectGrid(array)


@cache
def symbol_byte(dtype: np.dtype[Any]) -> int:
    """Which byte of a `str` or `bytes` item holds its symbol. The others are zero."""
    return np.array("E", dtype).tobytes().index(b"E")


class ObjectGrid(Grid):
    """Any array whose items are strings. It is read and written one item at a time."""

    def __init__(self, board: Any) -> None:
        self.board = self.rows = board
        self.height, self.width = board.shape

    def letter(self, row: int, col: int) -> int:
        cell = self.board.item(row, col)
        letter = LETTER_OF.get(cell) if type(cell) is str else None
        return letter or as_letter(cell, (row, col))

    def write(self, row: int, col: int, symbol: str) -> None:
        self.board[row, col] = symbol

    def check_all(self) -> None:
        Grid(self.board.tolist()).check_all()

    def letters(self) -> Codes:
        return Grid(self.board.tolist()).letters()

    def write_counts(self, spans: Spans, counts: Codes) -> None:
        written = to_mask([spans], Rect(0, 0, self.height, self.width))
        self.board[written] = np.array(SYMBOLS, self.board.dtype)[counts[written]]


class TextGrid(ObjectGrid):
    """An array of `str` or `bytes`."""

    def __init__(self, board: Any) -> None:
        ObjectGrid.__init__(self, board)
        self.bytes = board[:, :, None].view(np.uint8).data
        self.size = board.itemsize
        self.place = symbol_byte(board.dtype)

    def letter(self, row: int, col: int) -> int:
        return self.letter_or_bad(row, col) or self.refuse(row, col)

    def letter_or_bad(self, row: int, col: int) -> int:
        total = 0
        for i in range(self.size):
            total += self.bytes[row, col, i]
        letter = self.bytes[row, col, self.place]
        return _SOUND[letter] if total == letter else 0

    def refuse(self, row: int, col: int) -> int:
        """Raise the error for a cell that holds no symbol."""
        cell = self.board.item(row, col)
        return as_letter(cell.decode("latin-1") if isinstance(cell, bytes) else cell, (row, col))

    def write(self, row: int, col: int, symbol: str) -> None:
        self.bytes[row, col, self.place] = ord(symbol)

    def check_all(self) -> None:
        items = self.board.tobytes()
        letters = items[self.place :: self.size]
        used_bytes = np.count_nonzero(np.frombuffer(items, np.uint8))
        if used_bytes != len(letters) or not only_symbols(letters):
            self.find_fault()

    def letters(self) -> Codes:
        letters = np.empty((self.height, self.width), np.uint8)
        out = letters.data
        for row in range(self.height):
            for col in range(self.width):
                out[row, col] = self.letter_or_bad(row, col)
        return letters

    def write_counts(self, spans: Spans, counts: Codes) -> None:
        number = counts.data
        for band in range(spans.bands):
            for row in range(spans.rows[band], spans.rows[band + 1]):
                for i in range(spans.starts[band], spans.starts[band + 1], 2):
                    for col in range(spans.edges[i], spans.edges[i + 1]):
                        self.bytes[row, col, self.place] = _LETTER_OF_COUNT[number[row, col]]
