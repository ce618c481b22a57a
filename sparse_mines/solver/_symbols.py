"""Reads the grid of a puzzle, from a caller's rows or from a file."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .._base.checks import as_full_array, shown, wrong_type
from .._base.codes import SYMBOL_OF, Cell
from .._base.errors import BoardError, FormatError
from .._base.geometry import Codes
from .._dense.checks import check_row, grid_width
from .._formats.text import grid, literal
from .._formats.text.lines import decode, is_text
from .._formats.text.rows import Alphabet

_LEGEND = (
    "a puzzle holds 1-8, 0 or B for a revealed cell, E H ? or # for a hidden one, F for a flag, "
    "and X or * for a known mine"
)
_HIDDEN = "EeHh?#"
_CODE_OF_SYMBOL = (
    {str(digit): digit for digit in range(9)}
    | dict.fromkeys("Bb", Cell.BLANK)
    | dict.fromkeys(_HIDDEN, Cell.HIDDEN)
    | dict.fromkeys("Ff", Cell.FLAGGED)
    | dict.fromkeys("X*", Cell.EXPLODED)
)
_CODES = [cell for cell in Cell if cell != Cell.OFF_BOARD]
_ALPHABET = Alphabet("".join(_CODE_OF_SYMBOL), _LEGEND, hides_mines=True)
_ROW_TYPES = (str, list, tuple, np.ndarray), "a string or a list"
_START_BYTES = 2**16  # enough to refuse a file that is not text, which may be huge


def codes_of(rows: Any) -> Codes:
    """The grid as a new array of `Cell` codes."""
    if hasattr(rows, "__array__"):
        array = as_full_array(rows, "grid")
        is_codes = array.dtype.kind in "iu" and array.ndim == 2 and array.size
        if is_codes and np.isin(array, _CODES).all():
            return array.astype(np.uint8)
        rows = (np.char.decode(array, "latin-1") if array.dtype.kind == "S" else array).tolist()
    if not isinstance(rows, Sequence) or isinstance(rows, (str, bytes)):
        advice = "split text into lines, or give a file to Puzzle.load"
        raise wrong_type("grid", "a sequence of rows", rows, advice)
    width = grid_width(rows, *_ROW_TYPES)
    codes = []
    for number, row in enumerate(rows):
        check_row(row, number, width, *_ROW_TYPES)
        codes.append([_code(cell, number, col) for col, cell in enumerate(row)])
    return np.array(codes, np.uint8)


def _code(cell: object, row: int, col: int) -> int:
    if isinstance(cell, str):
        if cell in _CODE_OF_SYMBOL:
            return _CODE_OF_SYMBOL[cell]
    elif isinstance(cell, (int, np.integer)) and not isinstance(cell, bool) and cell in _CODES:
        return int(cell)
    codes = "or else the codes of a view that lies on its board"
    raise BoardError(f"cell {(row, col)} is {shown(cell)}; {_LEGEND}, {codes}")


def read(path: Path) -> tuple[list[str], int | None]:
    """The rows in a file, and the total of mines if it states one."""
    with open(path, "rb") as file:
        data = file.read(_START_BYTES)
        if not is_text(data):
            raise FormatError("the file is not text, so it holds no puzzle")
        data += file.read()
    found = grid.read(_with_symbols(literal.plain(decode(data))), [_ALPHABET])
    return found.rows, found.mines


def _with_symbols(text: str) -> str:
    """If the text is a table of a view's codes, spell those that are no digit as symbols."""
    if re.search(r"[^\d\s,;\[\]x]", text) or not re.search(r"\b255\b|[,\[]", text):
        return text
    text = re.sub(" +", " ", text)  # Codes differ in width, so spaces may pad them into columns.
    quote = '"' if "[" in text else ""
    return re.sub(r"\b(9|10|255)\b", lambda code: quote + SYMBOL_OF[int(code[0])] + quote, text)
