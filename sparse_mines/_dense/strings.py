# cython: boundscheck=True
"""A caller's list of strings as a `Grid`."""

from __future__ import annotations

from typing import Any

import numpy as np

from sparse_mines._base.geometry import Codes
from sparse_mines._dense.checks import as_letter, check_row, grid_width
from sparse_mines._dense.lists import LETTER_OF_COUNT, SOUND_LETTER, Grid, only_symbols
from sparse_mines._kernel.spans import Spans

_AS_FIRST = "a string, as row 0 is"
_SOUND = memoryview(SOUND_LETTER)


class StringGrid(Grid):
    """A row that is written becomes a *line* of our own bytes, until `finish`."""

    def __init__(self, board: Any) -> None:
        self.board = self.rows = board
        self.height = len(board)
        plain = type(board[0]) is str and len(board[0]) > 0
        self.width = len(board[0]) if plain else grid_width(board, (str,), _AS_FIRST)
        self.lines: dict[int, bytearray] = {}
        self.row_number = -1  # that of the last row used, whose text and line are at hand

    def text(self, row: int) -> Any:
        text = self.board[row]
        if type(text) is not str or len(text) != self.width:
            check_row(text, row, self.width, (str,), _AS_FIRST)
        return text

    def turn_to(self, row: int) -> None:
        text = self.text(row)
        self.row_text = text if type(text) is str else str.__str__(text)
        self.row_line, self.row_number = self.lines.get(row), row

    def line(self, row: int) -> bytearray:
        if row != self.row_number:
            self.turn_to(row)
        if self.row_line is None:
            self.row_line = self.lines[row] = bytearray(self.row_text.encode("ascii", "replace"))
        return self.row_line

    def letter(self, row: int, col: int) -> int:
        if row != self.row_number:
            self.turn_to(row)
        code = ord(self.row_text[col]) if self.row_line is None else self.row_line[col]
        return _SOUND[min(code, 255)] or self.refuse(row, col)

    def refuse(self, row: int, col: int) -> int:
        return as_letter(self.board[row][col], (row, col))

    def write(self, row: int, col: int, symbol: str) -> None:
        self.line(row)[col] = ord(symbol)

    def check_all(self) -> None:
        for row in range(self.height):
            self.text(row)
        if not only_symbols("".join(self.board).encode("ascii", "replace")):
            self.find_fault()

    def letters(self) -> Codes:
        width, bad_row = self.width, "?" * self.width
        rows = [r if isinstance(r, str) and len(r) == width else bad_row for r in self.board]
        text = "".join(rows).encode("ascii", "replace").translate(SOUND_LETTER)
        return np.frombuffer(text, np.uint8).reshape(self.height, width)

    def write_counts(self, spans: Spans, counts: Codes) -> None:
        shown = counts.tobytes().translate(LETTER_OF_COUNT)
        for band in range(spans.bands):
            for row in range(spans.rows[band], spans.rows[band + 1]):
                for i in range(spans.starts[band], spans.starts[band + 1], 2):
                    left, right, start = spans.edges[i], spans.edges[i + 1], row * self.width
                    self.line(row)[left:right] = shown[start + left : start + right]

    def finish(self) -> None:
        texts = [(row, self.new_text(row)) for row in self.lines]
        for row, text in texts:
            if text != self.board[row]:
                self.board[row] = text

    def new_text(self, row: int) -> str:
        new, old = self.line(row).decode("ascii"), self.row_text
        if old.isascii():
            return new
        return _with_wide_characters(new, old)


def _with_wide_characters(new: str, old: str) -> str:
    """A bad cell that the click did not read stays as it was."""
    return "".join([now if was.isascii() else was for was, now in zip(old, new, strict=True)])
