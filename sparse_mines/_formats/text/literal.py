"""A grid as JSON, as a pasted Python list, or as LeetCode shows it."""

import ast
import json
import re
import warnings
from contextlib import suppress

from ..._base.geometry import Rect
from ..._game.position import Position
from .lines import Line, error_at, line_at, numbered
from .symbols import build, is_starred, row_of
from .title import is_title

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_OPENING = re.compile(r"""[\[({]\s*+[\[\]("']""")
_LABEL = re.compile(r"\s*(?:[\w ]++[:=]\s*)*")  # such as `Input: board = `
# An unnamed click must follow the bracket that closes the board, or it could be a last row.
_CLICK = re.compile(r"""(?i)(\][\s,]*+\]|[^"']{2}["'][\s,]*+\])\s*+\[\d+, *\d+\]\Z""")
_NAMED_CLICK = re.compile(r"(?i)(\])[\s,;]*+click *[:=]\s*\[\d+, *\d+\]\Z")


def read(text: str, size: Rect | None) -> Position | None:
    if "#" in text:
        text = re.sub(f"({_STRING})|#.*", r"\1", text)  # without comments
    if not (any(bracket in text for bracket in "[({") and (opening := _OPENING.search(text))):
        return None
    *above, label = text[: opening.start()].split("\n")
    if not _LABEL.fullmatch(label) or not all(is_title(line) for line in above if line.strip()):
        return None
    body = "\n" * len(above) + text[opening.start() :].rstrip().removesuffix(";")
    value = _parse(_CLICK.sub(r"\1", _NAMED_CLICK.sub(r"\1", body)))
    if not isinstance(value, list | tuple):
        raise error_at(len(above) + 1, f"a board is a list of rows, not {type(value).__name__}")
    strings = all(isinstance(row, str) for row in value)
    # Neither parser tells on which line a row starts, so find its bracket or its quote.
    lines = numbered(text[opening.start() + 1 :], len(above) + 1)
    starts = (n for n, line in lines for _ in re.findall(_STRING if strings else r"[\[(]", line))
    rows = [_row(row, next(starts, len(above) + 1)) for row in value]
    if strings and not is_starred(rows):
        rows = [Line(number, text.replace(" ", "")) for number, text in rows]
    return build(rows, size)


def _parse(body: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(body)
    for string in re.finditer(rf"""(?:{_STRING})(\s*+\w?["'])?""", body):
        if string[1]:  # Python would glue the two into a single row
            raise error_at(line_at(body, string.start()), "a comma is missing")
    try:
        with warnings.catch_warnings(action="ignore"):  # such as for a stray backslash
            return ast.literal_eval(body)
    except SyntaxError as error:
        cause = f"not a valid list, or more than one: {error.msg}"
        raise error_at(error.lineno or 1, cause) from None
    except (ValueError, TypeError, OverflowError, RecursionError, MemoryError) as error:
        place = re.search(r"on line (\d+)", str(error))
        cause = "a board is one list, of quoted symbols and digits, nested two deep"
        raise error_at(int(place[1]) if place else 1, cause) from None


def _row(row: object, line: int) -> Line:
    if isinstance(row, str):
        return Line(line, row)
    if not isinstance(row, list | tuple):
        raise error_at(line, f"a row is a list or a string, not {type(row).__name__}")
    cells = [c if isinstance(c, str) or c in range(10) else type(c).__name__ for c in row]
    return row_of(list(map(str, cells)), line)
