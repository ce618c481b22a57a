"""A table with one mine to a line."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..._base.checks import outside
from ..._base.errors import FormatError
from ..._base.geometry import Points, Rect, are_inside
from ..._game import setup
from ..._game.position import Position
from .fields import LOST_VALUE, clean, delimiter_of, fields_of, looks_numeric, whole_number
from .lines import Line, error_at, numbered
from .title import MAX_TITLES, is_title

_GRID_ROW = re.compile(r"(?i)(?=.*[MBX]|E|.*E$)[EMBX1-8]+|[*.]+")  # not 1E5
_COLUMN_FIRST = re.compile(r"(?i)(?>.*?(?<![a-z])(x|col)).*(?<![a-z])(y|row)")
_LABELLED = re.compile(r"[^#]*\d +\d+ *$| *\d+ +\d+\b")  # "Mines: 0 2", or "0 2 corner"
_TOTAL = re.compile(r"(?i) *(grand |sub)?(totals?|sum):? *")

_Rows = dict[Line, list[str]]  # lines with their fields


class _Table(NamedTuple):
    start: int  # the index of the first line after the header
    delimiter: str | None
    names: list[str]  # empty if there is no header
    pairs: list[tuple[int, int]]  # the fields that hold a row and a column


def read(text: str, size: Rect | None) -> Position | None:
    if not (table := _find_table(text)):
        return None
    if size is None:
        cause = "a list of mines does not say how large the board is"
        raise error_at(table.start + 1, f"{cause}; give size=(rows, cols), or --size in a command")
    body = "".join(text.split("\n", table.start)[table.start :])
    mines = _at_once(body, table, size)
    if mines is None:
        mines = _line_by_line(numbered(body, table.start + 1), table, size)
    return Position(setup.listed(size, mines))


def _at_once(body: str, table: _Table, size: Rect) -> Points | None:
    """The mines of a table of plain digits with no slip in it; None for any other."""
    data, mark, width = (
        body.encode().rstrip(b"\n"),
        (table.delimiter or " ").encode(),
        _width(table),
    )
    marks = data.translate(None, b"0123456789") + b"\n"
    count = len(marks) // width
    if len(table.pairs) > 1 or marks != (mark * (width - 1) + b"\n") * count:
        return None
    numbers = np.fromstring(data.replace(mark, b" "), np.int64, sep=" ")
    if len(numbers) != count * width:  # a field is empty
        return None
    mines = numbers.reshape(count, width).take(table.pairs[0], axis=1)
    return mines if are_inside(mines, size).all() else None  # a number past 2**63 is not inside


def _line_by_line(lines: list[Line], table: _Table, size: Rect) -> Points:
    mines: list[int] = []
    for number, fields in _records(lines, table.delimiter):
        try:
            row, col = _mine(fields, number, table)
        except FormatError:
            texts = list(map(clean, fields))
            if not any(texts) or _is_comment(texts) or _names(texts) == table.names:
                continue  # the header comes again where two files were joined
            raise
        if not (0 <= row < size.height and 0 <= col < size.width):
            raise outside(f"line {number}: mine", (row, col), size, "the board")
        mines += row, col
    return np.array(mines, np.int64).reshape(-1, 2)


def _width(table: _Table) -> int:
    return len(table.names) or table.pairs[0][1] + 1


def _names(fields: list[str]) -> list[str]:
    aliases = {"rows": "row", "cols": "col", "column": "col"}
    return [aliases.get(name := field.lstrip("# ").lower(), name) for field in fields]


def _numeric(fields: list[str]) -> list[int]:
    return [at for at, field in enumerate(fields) if looks_numeric(field)]


def _is_comment(fields: list[str]) -> bool:
    """A # starts a comment, unless a number beside it shows that this may be a mine."""
    return fields[0][:1] == "#" and not LOST_VALUE.fullmatch(fields[0]) and not _numeric(fields)


def _find_table(text: str) -> _Table | None:
    rows: _Rows = {}
    lines = (Line(n, found[0]) for n, found in enumerate(re.finditer("(?m)^.*$", text), 1))
    for line in islice((line for line in lines if line.text.strip()), MAX_TITLES):
        if _GRID_ROW.fullmatch("".join(fields := fields_of(line.text))):
            return _headed(rows)
        if any(fields):
            rows[line] = fields
    return _headed(rows) or _headless(rows)


def _headed(rows: _Rows) -> _Table | None:
    lines = list(rows)
    for index, (number, text) in enumerate(lines):
        delimiter = delimiter_of(text)
        names = _names(fields_of(text if delimiter else text.lstrip("# ")))
        found = [pair for pair in (("row", "col"), ("y", "x")) if set(pair) <= set(names)]
        # A title such as "mines by row and col" is told from a header by the delimiters below it.
        prose = not delimiter and any(delimiter_of(line.text) for line in lines[index + 1 :][:1])
        if not found or prose or _numeric(names):
            continue
        for name in (name for pair in found for name in pair if names.count(name) > 1):
            raise error_at(number, f"two columns are called {name!r}; rename one")
        pairs = [(names.index(row), names.index(col)) for row, col in found]
        for line in lines[:index]:
            if set(pairs[0]) <= set(_numeric(rows[line])):
                raise error_at(line.number, "a mine stands above the header")
        return _Table(number, delimiter, names, pairs)
    return None


def _headless(rows: _Rows) -> _Table | None:
    """A table of two numbers to a line, from the first such line on."""
    mines = [line for line, row in rows.items() if len(_numeric(row)) == sum(map(bool, row)) == 2]
    if not mines:
        return None
    last = next(fields for fields in reversed(rows.values()) if not _is_comment(fields))
    if len(mines) == 1 and not looks_numeric(next(filter(None, last))):
        return None  # a `rows cols` line, over a grid with some slip in it
    first, delimiter = mines[0], delimiter_of(mines[0].text)
    for number, text in (line for line in rows if line < first):
        # Skipping a mistyped mine would lose it, and an unknown header might put columns first.
        values = list(filter(None, fields_of(text, delimiter)))
        comment = _is_comment(values)
        fits = delimiter_of(text) or (len(values) == 2 and not comment) or _LABELLED.match(text)
        in_table = values[1:] and fits and (number == first.number - 1 or _numeric(values))
        if in_table or _COLUMN_FIRST.match(text) or not (comment or is_title(text)):
            cause = "is neither a mine nor a header that names `row` and `col`, or `x` and `y`"
            raise error_at(number, f"{text[:40]!r} {cause}")
    row, col = _numeric(rows[first])
    return _Table(first.number - 1, delimiter, [], [(row, col)])


def _records(lines: list[Line], delimiter: str | None) -> Iterator[tuple[int, list[str]]]:
    """The line number and fields of each record. A quoted note may run over several lines."""
    texts = [text if delimiter else " ".join(text.split()) for _, text in lines]
    reader = csv.reader(texts, delimiter=delimiter or " ", skipinitialspace=True)
    mine = re.compile(rf'[^"]*\d *[{delimiter or " "}] *\d')
    done = 0
    try:
        for fields in reader:
            own = texts[done : reader.line_num] if reader.line_num > done + 1 else None
            if own and ("".join(own).count('"') % 2 or any(map(mine.match, own[1:]))):
                raise error_at(lines[done].number, "a quote is never closed")
            yield lines[done].number, fields
            done = reader.line_num
    except csv.Error as error:
        raise error_at(lines[done].number, f"{error}; is a quote left open?") from None


def _mine(fields: list[str], line: int, table: _Table) -> tuple[int, int]:
    _, delimiter, _, pairs = table
    width, (row, col) = _width(table), pairs[0]
    if width > 2 and fields and _TOTAL.fullmatch(fields[0]):
        raise error_at(line, "this looks like a row of totals, not a mine; remove it")
    # With only spaces between fields, a missing one shifts the others.
    too_few = len(fields) < width and (not delimiter or len(fields) <= max(map(max, pairs)))
    if too_few or any(map(str.strip, fields[width:])):
        raise error_at(line, f"there are {len(fields)} fields where the table has {width}")
    mine = whole_number(fields[row], line, delimiter), whole_number(fields[col], line, delimiter)
    if len(pairs) > 1 and (other := _mine(fields, line, table._replace(pairs=pairs[1:]))) != mine:
        raise error_at(line, f"row and col say {mine} but y and x say {other}; drop one pair")
    return mine
