"""A table with one mine to a line."""

import re
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..._base.checks import outside
from ..._base.errors import FormatError
from ..._base.geometry import Rect
from ..._game import setup
from ..._game.position import Position
from .fields import (
    Line,
    clean,
    delimiter_of,
    error_at,
    fields_of,
    looks_numeric,
    records,
    whole_number,
)

_PREAMBLE = 100  # lines that may stand above the table
_NAMES = {"row": "row", "rows": "row", "col": "col", "cols": "col", "column": "col"}
_PAIRS = (("row", "col"), ("y", "x"))
_GRID_ROW = re.compile(r"(?i)[EMBX1-8]*[MBX][EMBX1-8]*|[E1-8]*E|E[E1-8]*|[*.]+")  # not 1E5
_COLUMN_FIRST = re.compile(r"(?i)(?<![a-z])(x|col).*(?<![a-z])(y|row)")
_TOTAL = re.compile(r"(?i) *(grand |sub)?(totals?|sum):? *")
_SHEET_ERROR = re.compile(r"###+|#[A-Z/0]+[!?]|#N/A")


class Table(NamedTuple):
    start: int  # the index of the first line after the header
    delimiter: str | None
    names: list[str]  # empty if there is no header
    pairs: list[tuple[int, int]]  # the fields that hold a row and a column


def find_table(lines: list[str]) -> Table | None:
    """The layout of the mine list in these lines, or None if they hold no such list."""
    numbered = (Line(number, text) for number, text in enumerate(lines, 1) if text.strip())
    top = list(islice(numbered, _PREAMBLE))
    headers = [table for line in top if (table := _header(line))]
    # A title such as "mines by row and col" is told from a header by the delimiters below it.
    for table in headers:
        below = (line for line in top if line.number > table.start)
        if table.delimiter or not any(delimiter_of(line.text) for line in islice(below, 1)):
            return table
    return _headless(top)


def _name(field: str) -> str:
    name = field.lstrip("# ").lower()
    return _NAMES.get(name, name)


def _header(line: Line) -> Table | None:
    if not re.search(r"(?i)row|y", line.text):
        return None
    delimiter = delimiter_of(line.text)
    text = line.text if delimiter else line.text.lstrip("# ")
    names = [_name(field) for field in fields_of(Line(line.number, text), delimiter)]
    found = [pair for pair in _PAIRS if set(pair) <= set(names)]
    if not found or any(map(looks_numeric, names)):
        return None
    for name in (name for pair in found for name in pair if names.count(name) > 1):
        raise error_at(line.number, f"two columns are called {name!r}; rename one")
    pairs = [(names.index(row), names.index(col)) for row, col in found]
    return Table(line.number, delimiter, names, pairs)


def _headless(top: list[Line]) -> Table | None:
    """A table of two numbers to a line, from the first such line on."""
    rows = [(line, values) for line in top if (values := _values(line, delimiter_of(line.text)))]
    pairs = [line for line, values in rows if len(values) == 2 and all(map(looks_numeric, values))]
    if not pairs or any(_GRID_ROW.fullmatch("".join(values)) for _, values in rows):
        return None
    last = next(values for _, values in reversed(rows) if not _is_comment(values))
    if len(pairs) == 1 and not looks_numeric(last[0]):
        return None  # a `rows cols` line, over a grid with some slip in it
    first, delimiter = pairs[0], delimiter_of(pairs[0].text)
    for line, _ in rows:
        if line.number < first.number:
            _check_title(line, _values(line, delimiter), adjacent=line.number == first.number - 1)
    row, col = (index for index, field in enumerate(fields_of(first, delimiter)) if field)
    return Table(first.number - 1, delimiter, [], [(row, col)])


def _values(line: Line, delimiter: str | None) -> list[str]:
    return [field for field in fields_of(line, delimiter) if field]


def _check_title(line: Line, values: list[str], adjacent: bool) -> None:
    """Skipping an unknown header might swap rows and columns; skipping a bad mine loses it."""
    spaced = delimiter_of(line.text) is None
    like_a_row = len(values) == 2 and not _is_comment(values) if spaced else len(values) > 1
    if (
        _COLUMN_FIRST.search(line.text)
        or not (_is_comment(values) or re.search(r"[^\W\d]{3}", line.text))
        or (like_a_row and (adjacent or any(map(looks_numeric, values))))
        or all(map(_SHEET_ERROR.fullmatch, values))
    ):
        raise error_at(
            line.number,
            f"{line.text[:40]!r} is neither a mine nor a header that names "
            "the columns `row` and `col`, or `x` and `y`",
        )


def _is_comment(values: list[str]) -> bool:
    return bool(values) and values[0].startswith("#") and not _SHEET_ERROR.fullmatch(values[0])


def read(lines: list[str], table: Table, bounds: Rect | None) -> Position:
    if bounds is None:
        raise FormatError(
            f"line {max(table.start + (not table.names), 1)} starts a list of mines, which does "
            "not say how large the board is; give size=(rows, cols), or --size in a command"
        )
    width = len(table.names) or table.pairs[0][1] + 1
    (row_at, col_at), *others = table.pairs
    mines: list[int] = []
    for number, fields in records(lines[table.start :], table.start + 1, table.delimiter):
        if width > 2 and fields and _TOTAL.fullmatch(fields[0]):
            raise error_at(number, "this looks like a row of totals, not a mine; remove it")
        try:
            if len(fields) == width and not others:
                row = whole_number(fields[row_at], number, table.delimiter)
                col = whole_number(fields[col_at], number, table.delimiter)
            else:
                row, col = _mine(fields, number, table, width)
        except FormatError:
            if _is_filler(fields, table):
                continue
            raise
        if not (0 <= row < bounds.height and 0 <= col < bounds.width):
            raise outside(f"line {number}: mine", (row, col), bounds, "the board")
        mines += row, col
    return Position(setup.listed(bounds, np.array(mines, np.int64).reshape(-1, 2)))


def _is_filler(fields: list[str], table: Table) -> bool:
    """An empty row, a comment, or the header again where two files were joined."""
    cleaned = list(map(clean, fields))
    if not any(cleaned) or list(map(_name, cleaned)) == table.names:
        return True
    return _is_comment(cleaned) and not any(map(looks_numeric, cleaned[1:]))


def _mine(fields: list[str], line: int, table: Table, width: int) -> tuple[int, int]:
    _, delimiter, _, pairs = table
    # With only spaces between fields, a missing one shifts the others.
    too_few = len(fields) < width and (not delimiter or len(fields) <= max(map(max, pairs)))
    if too_few or "".join(fields[width:]).strip():
        raise error_at(line, f"there are {len(fields)} fields where the table has {width}")
    first, *others = [
        (whole_number(fields[row], line, delimiter), whole_number(fields[col], line, delimiter))
        for row, col in pairs
    ]
    if others and others[0] != first:
        raise error_at(line, f"row and col say {first} but y and x say {others[0]}; drop one pair")
    return first
