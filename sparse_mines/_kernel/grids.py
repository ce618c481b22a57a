# cython: boundscheck=True
"""Reads and writes lists of lists of symbols. They are the caller's, so indices are checked."""

from __future__ import annotations

from collections.abc import Sequence

from sparse_mines._base.codes import DENSE_SYMBOLS, SYMBOLS
from sparse_mines._base.geometry import Codes, Point, Rect
from sparse_mines._kernel.spans import Spans

IS_SYMBOL = memoryview(bytes([chr(code) in DENSE_SYMBOLS for code in range(128)]))


def read_symbols(grid: Sequence[Sequence[object]], width: int, text: bytearray) -> int:
    """Copy the symbols into `text`. Returns the index of the first cell that is none, or -1."""
    out = text
    hidden = "E"  # Python keeps one copy of each letter, so `is` settles most cells
    for row in range(len(text) // width):
        given = grid[row]
        cells = given if type(given) is list else list(given)
        for col in range(width):
            cell = cells[col]
            if cell is hidden:
                code = ord("E")
            else:
                code = ord(cell) if isinstance(cell, str) and len(cell) == 1 else 0
                if code >= 128 or not IS_SYMBOL[code]:
                    return row * width + col
            out[row * width + col] = code
    return -1


def find(text: bytearray, bounds: Rect, symbols: bytes, rect: Rect) -> list[Point]:
    """The cells of `rect` that hold one of `symbols`."""
    _, _, rows, cols = bounds
    top, left, height, width = rect
    cells = []
    for row in range(max(top, 0), min(top + height, rows)):
        for col in range(max(left, 0), min(left + width, cols)):
            code = text[row * cols + col]
            if code != ord("E") and code in symbols:
                cells.append((row, col))
    return cells


def write_counts(grid: list[list[str]], spans: Spans, counts: Codes) -> None:
    """Write the symbol of its count into every cell of `spans`."""
    count, symbols = counts.data, SYMBOLS
    for band in range(spans.bands):
        for row in range(spans.rows[band], spans.rows[band + 1]):
            cells = grid[row]
            for i in range(spans.starts[band], spans.starts[band + 1], 2):
                for col in range(spans.edges[i], spans.edges[i + 1]):
                    cells[col] = symbols[count[row, col]]
