"""A list of mines: a table with one to a line, or the pairs or objects of a literal."""

import io
import re
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ..._base.checks import outside, shown
from ..._base.errors import FormatError
from ..._base.geometry import Point, Points, Rect, are_inside, points_of
from .fields import (
    DELIMITERS,
    PADDING,
    clean,
    delimiter_of,
    fields_of,
    ink,
    looks_numeric,
    records,
    whole_number,
)
from .lines import Line, error_at, numbered
from .literal import Item, Written
from .title import is_title

NEEDS_SIZE = (
    "a list of mines does not say how large the board is; "
    "give size=(rows, cols), or --size in a command"
)
_BLOCK_BYTES = 2**16  # of text for one call to NumPy; more would leave the processor's cache
_LINES_SEARCHED = 100  # for the header, or else the first mine
_GRID_ROW = re.compile(r"(?i)(?=.*[MBX]|E|.*E$)[EMBX1-8]+|[*.]+")  # not 1E5
_COLUMN_FIRST = re.compile(r"(?i)(?>.*?(?<![a-z])(x|col)).*(?<![a-z])(y|row)")
_TWO_NUMBERS = re.compile(rf"\d[ {DELIMITERS}]+\d+(?![\w:/.-])")  # but not a date with its time
_LOST_VALUE = re.compile(r"###+|#[A-Z/0]+[!?]|#N/A")  # a spreadsheet's errors
_TOTAL = re.compile(r"(?i)(grand |sub)?(totals?|sum):?")

_Head = dict[Line, list[str]]  # the first lines, with their fields


class _Table(NamedTuple):
    start: int  # how many lines stand above the first mine
    delimiter: str | None
    names: list[str]  # empty if there is no header
    pairs: list[tuple[int, int]]  # the fields that hold a row and a column

    @property
    def width(self) -> int:
        return len(self.names) or self.pairs[0][1] + 1


def coordinate_columns(header: list[str]) -> list[tuple[int, int]]:
    """Where a header has `row` and `col`, and where `y` and `x`."""
    names = _names(header)
    found = [pair for pair in (("row", "col"), ("y", "x")) if set(pair) <= set(names)]
    for name in (name for pair in found for name in pair if names.count(name) > 1):
        raise FormatError(f"two columns are called {name!r}; rename one")
    return [(names.index(row), names.index(col)) for row, col in found]


def from_literal(items: list[Item], size: Rect | None) -> Points | None:
    """None if the items are the rows of a grid."""
    if not all(isinstance(item.value, dict) or _is_pair(item.value) for item in items[:2]):
        return None
    if size is None:
        raise error_at(items[0].line if items else 1, NEEDS_SIZE)
    return points_of([_literal_mine(item, size) for item in items])


def from_table(text: str, symbols: str, size: Rect | None) -> Points | None:
    """None if the text is no table of mines."""
    if not (table := _find_table(text, symbols, size)):
        return None
    if size is None:
        raise error_at(table.start + 1, NEEDS_SIZE)
    body = "".join(text.split("\n", table.start)[table.start :])
    mines = _at_once(body.encode(errors="replace"), table, size)
    if mines is None:
        mines = points_of(list(_line_by_line(numbered(body, table.start + 1), table, size)))
    return mines


def _at_once(body: bytes, table: _Table, size: Rect) -> Points | None:
    """The mines of a table of plain digits with no slip in it; None for any other."""
    mark, width, body = (table.delimiter or " ").encode(), table.width, body.rstrip(b"\n")
    marks = body.translate(None, b"0123456789") + b"\n"
    regular = marks == (mark * (width - 1) + b"\n") * (len(marks) // width)
    if not regular or len(table.pairs) > 1 or (width > 2 and not table.names):
        return None
    # Every line has its fields, so many can be joined into one, which NumPy reads twice as fast.
    file = io.BytesIO(body)
    blocks = iter(lambda: (file.read(_BLOCK_BYTES) + file.readline()).removesuffix(b"\n"), b"")
    try:
        lines = (block.replace(b"\n", mark).decode() for block in blocks)
        parts = [np.loadtxt([line], np.int64, delimiter=mark.decode()) for line in lines]
    except ValueError:  # a field is empty or too large
        return None
    mines: Points = np.concatenate(parts).reshape(-1, width).take(table.pairs[0], axis=1)
    return mines if are_inside(mines, size).all() else None


def _is_pair(value: Any) -> bool:
    is_two = isinstance(value, list | tuple) and len(value) == 2
    return is_two and all(type(number) in (int, float, Written) for number in value)


def _literal_mine(item: Item, size: Rect) -> Point:
    line, value = item
    if _is_pair(value):
        value = dict(zip(("row", "col"), value, strict=True))
    names = list(map(shown, value)) if isinstance(value, dict) else []
    if not (pairs := coordinate_columns(list(map(clean, names)))):
        cause = "is neither a pair of numbers nor an object with `row` and `col`, or `x` and `y`"
        raise error_at(line, f"{shown(value)} {cause}")
    fields = [clean(shown(field)) for field in value.values()]
    return _mine(fields, line, _Table(0, None, names, pairs), size)


def _line_by_line(lines: list[Line], table: _Table, size: Rect) -> Iterable[Point]:
    for number, fields in records(lines, table.delimiter):
        if table.width > 2 and fields and _TOTAL.fullmatch(fields[0]):
            raise error_at(number, "this looks like a row of totals, not a mine; remove it")
        try:
            yield _mine(fields, number, table, size)
        except FormatError:
            # The header comes again where two files were joined.
            if any(fields) and not _is_comment(fields) and _names(fields) != table.names:
                raise


def _mine(fields: list[str], line: int, table: _Table, size: Rect) -> Point:
    _, delimiter, names, pairs = table
    # With only spaces between fields, a missing one shifts the others.
    needed = max(map(max, pairs)) + 1 if delimiter else table.width
    unnamed = not names and sum(map(bool, fields)) > 2  # a value in the margin
    if len(fields) < needed or any(fields[table.width :]) or unnamed:
        width = table.width if names else 2
        raise error_at(line, f"there are {len(fields)} fields where the table has {width}")
    mine, *others = [
        (whole_number(fields[row], line, delimiter), whole_number(fields[col], line, delimiter))
        for row, col in pairs
    ]
    if others not in ([], [mine]):
        raise error_at(line, f"row and col say {mine} but y and x say {others[0]}; drop one pair")
    if not (0 <= mine[0] < size.height and 0 <= mine[1] < size.width):
        may_be_size = not names and line == table.start + 1
        name = "this is not the size asked for, and as a mine" if may_be_size else "mine"
        raise outside(f"line {line}: {name}", mine, size, "the board")
    return mine


def _names(fields: list[str]) -> list[str]:
    aliases = {"rows": "row", "cols": "col", "column": "col"}
    return [aliases.get(name := field.lstrip("# ").lower(), name) for field in fields]


def _numeric(fields: list[str]) -> list[int]:
    return [at for at, field in enumerate(fields) if looks_numeric(field)]


def _is_comment(fields: list[str]) -> bool:
    """A # starts a comment, unless a number beside it shows that this may be a mine."""
    return fields[0][:1] == "#" and not _LOST_VALUE.fullmatch(fields[0]) and not _numeric(fields)


def _find_table(text: str, symbols: str, size: Rect | None) -> _Table | None:
    head: _Head = {}
    lines = (Line(n, found[0]) for n, found in enumerate(re.finditer("(?m)^.*$", text), 1))
    for line in islice((line for line in lines if ink(line.text)), _LINES_SEARCHED):
        # No mine can lie at (rows, cols), so such a line above the mines only repeats the size.
        numbers = re.split(f"[xX{PADDING}]+", line.text.strip(PADDING))
        if size and numbers == list(map(str, size[2:])) and not any(map(_is_mine, head.values())):
            continue
        if _GRID_ROW.fullmatch(ink(line.text)):
            return _headed(head)
        if any(fields := fields_of(line, delimiter_of(line.text))):
            head[line] = fields
    return _headed(head) or _headless(head, symbols, size)


def _is_mine(fields: list[str]) -> bool:
    return len(_numeric(fields)) == sum(map(bool, fields)) == 2


def _headed(head: _Head) -> _Table | None:
    lines = list(head)
    for index, (number, text) in enumerate(lines):
        delimiter = delimiter_of(text)
        names = _names(fields_of(Line(number, text if delimiter else text.lstrip("# ")), delimiter))
        # A title such as "mines by row and col" is told from a header by the delimiters below it.
        prose = not delimiter and any(delimiter_of(line.text) for line in lines[index + 1 :][:1])
        try:
            if prose or _numeric(names) or not (pairs := coordinate_columns(names)):
                continue
        except FormatError as error:
            raise error_at(number, str(error)) from None
        for line in lines[:index]:
            if set(pairs[0]) <= set(_numeric(head[line])):
                cause = "a mine stands above the header, or a size other than `size`"
                raise error_at(line.number, cause)
        return _Table(number, delimiter, names, pairs)
    return None


def _headless(head: _Head, symbols: str, size: Rect | None) -> _Table | None:
    """A table of two numbers to a line, from the first such line on."""
    mines = [line for line, fields in head.items() if _is_mine(fields)]
    if not mines:
        return None
    last = next(line for line in reversed(head) if not _is_comment(head[line]))
    if len(mines) == 1 and last != mines[0] and not (size and 0 in _numeric(head[last])):
        return None  # a `rows cols` line, over a grid with some slip in it
    first, delimiter = mines[0], delimiter_of(mines[0].text)
    for line in (line for line in head if line < first):
        if len(_numeric(head[line])) == len(head[line]) == 3:
            raise error_at(line.number, "if this is the size, remove it and give size=(rows, cols)")
        # A line with the table's fields is a mistyped mine, or a header that may put columns first.
        fields = list(filter(None, fields_of(line, delimiter)))
        comment = _is_comment(fields)
        in_table = len(fields) > 1 if delimiter else len(fields) == 2 and not comment
        doubtful = in_table or _COLUMN_FIRST.match(line.text) or _TWO_NUMBERS.search(line.text)
        if doubtful or not (comment or is_title(line, symbols)):
            cause = "is neither a mine nor a header that names `row` and `col`, or `x` and `y`"
            raise error_at(line.number, f"{line.text[:40]!r} {cause}")
    row, col = _numeric(head[first])
    return _Table(first.number - 1, delimiter, [], [(row, col)])
