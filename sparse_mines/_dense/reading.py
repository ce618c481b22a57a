"""Reads a whole grid of symbols that nobody is going to change."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .._base.checks import wrong_type
from .._base.geometry import Codes, Mask
from .checks import as_letter, check_row, grid_width
from .lists import BAD, letters_in, masks_of

_ROWS, _EXPECTED = (list, tuple, str), "a list or a string"


class Symbols(NamedTuple):
    mines: Mask
    revealed: Mask
    digits: Codes  # over 8 where a cell is no digit


def read_symbols(rows: Any) -> Symbols:
    """Its rows may be lists, tuples or strings, or those of an array."""
    if isinstance(rows, np.ndarray):
        if rows.dtype.kind in "biuf":
            raise wrong_type("grid", "rows of symbols", rows, "Board.from_mask takes numbers")
        rows = (rows.astype(str) if rows.dtype.kind == "S" else rows).tolist()
    if not isinstance(rows, Sequence) or isinstance(rows, (str, bytes)):
        raise wrong_type("grid", "a sequence of rows", rows)
    rows = list(rows)
    width = grid_width(rows, _ROWS, _EXPECTED)
    for number, row in enumerate(rows):
        check_row(row, number, width, _ROWS, _EXPECTED)
    letters = letters_in(rows, width, _ROWS)
    if letters.min() == BAD:
        row, col = divmod(int(letters.argmin()), width)
        as_letter(rows[row][col], (row, col))
    return Symbols(*masks_of(letters), letters - np.uint8(ord("0")))
