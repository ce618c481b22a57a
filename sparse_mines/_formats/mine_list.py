"""A table with one mine to a line."""

import re
from itertools import islice
from typing import NamedTuple

import numpy as np

from .. import _setup
from .._checks import outside
from .._errors import FormatError
from .._geometry import Rect
from .._position import Position
from .text import (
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
    # Of a title such as "mines by row and col" and a true header, only the latter has delimiters.
    if headers:
        return next((table for table in headers if table.delimiter), headers[0])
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
    rows = [(line, fields_of(line, delimiter_of(line.text))) for line in top]
    filled = [(line, fields, [f for f in fields if f]) for line, fields in rows if any(fields)]
    is_pair = [len(values) == 2 and all(map(looks_numeric, values)) for _, _, values in filled]
    if True not in is_pair:
        return None
    first = is_pair.index(True)
    if 2 * sum(is_pair) <= len(is_pair) - first:
        return None  # a grid under its `rows cols` line
    line, fields, _ = filled[first]
    delimiter = delimiter_of(line.text)
    for above, _, _ in filled[:first]:
        values = [field for field in fields_of(above, delimiter) if field]
        if all(re.fullmatch(r"(?i)[EMBX1-8]", value) for value in values):
            return None  # a grid two cells wide
        is_title = len(values) != 2 and re.search(r"[^\W\d]{3}", above.text)
        if not (is_title or above.text.startswith("#")) or looks_numeric(values[0]):
            raise error_at(
                above.number,
                f"{above.text[:40]!r} is neither a mine nor a header that names "
                "the columns `row` and `col`, or `x` and `y`",
            )
    row, col = (index for index, field in enumerate(fields) if field)
    return Table(line.number - 1, delimiter, [], [(row, col)])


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
        try:
            row, col = int(fields[row_at]), int(fields[col_at])
            plain = len(fields) == width and not others
        except (ValueError, IndexError):
            plain = False
        if not plain:
            if _is_filler(fields, table):
                continue
            row, col = _mine(fields, number, table, width)
        if not (0 <= row < bounds.height and 0 <= col < bounds.width):
            raise outside(f"line {number}: mine", (row, col), bounds, "the board")
        mines += row, col
    return Position(_setup.listed(bounds, np.array(mines, np.int64).reshape(-1, 2)))


def _is_filler(fields: list[str], table: Table) -> bool:
    """An empty row, a comment, or the header again where two files were joined."""
    cleaned = list(map(clean, fields))
    if not any(cleaned) or list(map(_name, cleaned)) == table.names:
        return True
    return cleaned[0].startswith("#") and not any(map(looks_numeric, cleaned[1:]))


def _mine(fields: list[str], line: int, table: Table, width: int) -> tuple[int, int]:
    # With only spaces between fields, a missing one shifts the others.
    least = max(map(max, table.pairs)) + 1 if table.delimiter else width
    if len(fields) < least or any(map(clean, fields[width:])):
        raise error_at(line, f"there are {len(fields)} fields where the table has {width}")
    first, *others = (
        (
            whole_number(fields[row], line, table.delimiter),
            whole_number(fields[col], line, table.delimiter),
        )
        for row, col in table.pairs
    )
    if others and others[0] != first:
        raise error_at(line, f"row and col say {first} but y and x say {others[0]}; drop one pair")
    return first
