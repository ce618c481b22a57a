"""A grid as JSON or as a pasted Python list."""

import ast
import json
import re
import warnings
from itertools import pairwise

from ..._base.errors import FormatError
from ..._base.geometry import Rect
from ..._game.position import Position
from .fields import Line, error_at
from .symbols import build, is_starred, row_of

_START = re.compile(
    r"(?:\s*+(?:#|(?=.*[acdf-ln-wyz]{2})(?![^\n]*[\[{=])).*\n){0,20}+"  # comments and a title
    r"\s*+(?:(?:Input: *)?\w+\s*=\s*)?(?=[\[({])",
    re.IGNORECASE,
)
_BRACKET = re.compile(r"[\[(]")
_STRING = re.compile(r""""[^"\n]*"|'[^'\n]*'""")


def is_literal(text: str) -> bool:
    start = _START.match(text)
    return start is not None and not re.match(r".\s*[^\W\d]", text[start.end() :])  # "[a title]"


def read(text: str, size: Rect | None) -> Position:
    start = _START.match(text)
    assert start
    first = start[0].count("\n") + 1
    body = text[start.end() :].rstrip().removesuffix(";")
    value = _parse(body, first)
    if not isinstance(value, (list, tuple)):
        raise error_at(first, f"a board is a list of rows, not {type(value).__name__}")
    numbers = _row_lines(body, first, nested=not all(isinstance(row, str) for row in value))
    rows = [_row(row, numbers[min(i, len(numbers) - 1)]) for i, row in enumerate(value)]
    if all(isinstance(row, str) for row in value) and not is_starred(rows):
        rows = [Line(number, text.replace(" ", "")) for number, text in rows]
    return build(rows, size)


def _parse(body: str, first: int) -> object:
    try:
        try:
            return json.loads(body)
        except json.JSONDecodeError:
            _check_commas(body, first)
            with warnings.catch_warnings(action="ignore"):  # such as for a stray backslash
                return ast.literal_eval(body)
    except SyntaxError as error:
        raise error_at(first + (error.lineno or 1) - 1, f"not a valid list: {error.msg}") from None
    except FormatError:
        raise
    except (ValueError, TypeError, OverflowError) as error:
        place = re.search(r"on line (\d+)", str(error))
        line = first + int(place[1]) - 1 if place else first
        raise error_at(line, "a list may hold only quoted symbols and digits") from None
    except (RecursionError, MemoryError):
        raise FormatError("the list is nested too deeply to be a board") from None


def _check_commas(body: str, first: int) -> None:
    """Python would glue two strings without one into a single row."""
    for before, after in pairwise(_STRING.finditer(body)):
        if not body[before.end() : after.start()].strip():
            raise error_at(first + body.count("\n", 0, before.end()), "a comma is missing")


def _row_lines(body: str, first: int, nested: bool) -> list[int]:
    """The line on which each row starts, for messages; neither parser tells."""
    numbers, line, done = [], first, 0
    for start in (_BRACKET if nested else _STRING).finditer(body, 1):
        line, done = line + body.count("\n", done, start.start()), start.start()
        numbers.append(line)
    return numbers or [first]


def _row(row: object, line: int) -> Line:
    if isinstance(row, str):
        return Line(line, row)
    if not isinstance(row, (list, tuple)):
        raise error_at(line, f"a row is a list or a string, not {type(row).__name__}")
    for col, cell in enumerate(row):
        if not (isinstance(cell, str) or (type(cell) in (int, float) and 0 <= cell <= 9)):
            raise error_at(line, f"cell {col + 1} is a {type(cell).__name__} that is no symbol")
    return row_of(list(map(str, row)), line)
