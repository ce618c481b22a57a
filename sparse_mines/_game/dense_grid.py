"""Checks a grid of dense symbols and reads it into bytes."""

import reprlib
from collections.abc import Sequence, Sized
from typing import Any, NamedTuple

import numpy as np

from .._base.checks import wrong_type
from .._base.codes import DENSE_SYMBOLS
from .._base.errors import BoardError
from .._base.geometry import Mask, Rect
from .._kernel.grids import read_symbols


class Grid(NamedTuple):
    text: bytearray
    bounds: Rect

    def masks(self) -> tuple[Mask, Mask]:
        """Which cells are mines, and which are revealed."""
        text = np.frombuffer(self.text, np.uint8).reshape(self.bounds[2:])
        hidden_mine = text == ord("M")
        return hidden_mine | (text == ord("X")), ~hidden_mine & (text != ord("E"))


def read_grid(rows: Sequence[Any], row_types: tuple[type[Sized], ...], expected: str) -> Grid:
    """Read rows that must each be one of `row_types`, which `expected` puts into words."""
    if not rows:
        raise BoardError("the board has no rows; it needs at least one")
    for number, row in enumerate(rows):
        if not isinstance(row, row_types):
            raise wrong_type(f"row {number}", expected, row)
        if len(row) != len(rows[0]):
            raise BoardError(
                f"row {number} has {len(row)} cells but row 0 has {len(rows[0])}; "
                "all rows must be equally long"
            )
    width = len(rows[0])
    if not width:
        raise BoardError("the rows have no cells; they need at least one")
    text = bytearray(len(rows) * width)
    bad = read_symbols(rows, width, text)
    if bad >= 0:
        place = divmod(bad, width)
        cell = rows[place[0]][place[1]]
        if not isinstance(cell, str):
            raise wrong_type(f"cell {place}", "a string", cell)
        raise BoardError(
            f"cell {place} is {reprlib.repr(cell)}; it must be one of {' '.join(DENSE_SYMBOLS)}"
        )
    return Grid(text, Rect(0, 0, len(rows), width))
