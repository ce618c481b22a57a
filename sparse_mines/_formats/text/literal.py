"""A list as JSON, as pasted from Python, or as LeetCode shows it."""

import ast
import json
import re
import warnings
from contextlib import suppress
from typing import Any, NamedTuple

from .lines import error_at, line_at, numbered
from .title import is_title

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_OPENING = re.compile(r"""[\[({]\s*+[\[\]({"']""")
_LABEL = re.compile(r"\s*(?:[\w ]++[:=]\s*)*")  # such as `Input: board = `
# An unnamed click must follow the bracket that closes the board, or it could be a last row.
_CLICK = re.compile(r"""(?i)(\][\s,]*+\]|[^"']{2}["'][\s,]*+\])\s*+\[\d+, *\d+\]\Z""")
_NAMED_CLICK = re.compile(r"(?i)(\])[\s,;]*+click *[:=]\s*\[\d+, *\d+\]\Z")
_PAIR = r"[\[(] *(-?[\d.]+[ ,]+-?[\d.]+) *[\])]"


class Item(NamedTuple):
    line: int
    value: Any


class Written(float):
    """A number with a point or an exponent. It keeps its digits, which a float would round."""

    def __init__(self, text: str) -> None:
        self._text = re.sub(r"\.0*$", "", text)  # In a literal, 1.000 is never a thousand.

    def __repr__(self) -> str:
        return self._text


def plain(text: str) -> str:
    """Rewrites what Python prints as a list or a table, and keeps each mine on its line."""
    if "(" not in text and "[" not in text:
        return text
    text = re.sub(r"np\.u?int\d+\((-?\d+)\)", r"\1", text)
    if array := re.fullmatch(r"(?s)([^\[]*?)(?:np\.)?array\((\[.*\])(?:,[^\[\]]*)?\)\s*", text):
        return array[1] + array[2]
    if label := re.match(rf"{_LABEL.pattern}(?={_PAIR}, *{_PAIR})", text):
        return f"{label[0]}[{text[label.end() :]}\n]"
    return text if _OPENING.search(text) else re.sub(rf"(?m)^ *{_PAIR},? *$", r"\1", text)


def parse(text: str, symbols: str) -> list[Item] | None:
    """The items of the list that a text holds; None if it is no literal."""
    if "#" in text:
        text = re.sub(f"({_STRING})|#.*", r"\1", text)  # without comments
    if not (any(bracket in text for bracket in "[({") and (opening := _OPENING.search(text))):
        return None
    *above, label = text[: opening.start()].split("\n")
    titles = [line for line in numbered("\n".join(above)) if line.text.strip()]
    if not _LABEL.fullmatch(label) or not all(is_title(line, symbols) for line in titles):
        return None
    body = "\n" * len(above) + text[opening.start() :].rstrip().removesuffix(";")
    body = re.sub(r"(?s)\A(\s*)\{(\s*\(.*)\}\Z", r"\1[\2]", body)  # a set of pairs, in its order
    value = _parse(_CLICK.sub(r"\1", _NAMED_CLICK.sub(r"\1", body)))
    first = len(above) + 1
    if not isinstance(value, list | tuple):
        raise error_at(first, f"a board is a list of rows or mines, not {type(value).__name__}")
    # Neither parser tells on which line an item starts, so find its bracket or its quote.
    mark = _STRING if all(isinstance(item, str) for item in value) else r"[\[({]"
    lines = numbered(text[opening.start() + 1 :], first)
    starts = (number for number, line in lines for _ in re.findall(mark, line))
    return [Item(next(starts, first), item) for item in value]


def _parse(body: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(body, parse_float=Written)
    for string in re.finditer(rf"""(?:{_STRING})(\s*+\w?["'])?""", body):
        if string[1]:  # Python would glue the two into a single row
            raise error_at(line_at(body, string.start()), "a comma is missing")
    try:
        with warnings.catch_warnings(action="ignore"):  # such as for a stray backslash
            return ast.literal_eval(_tree_of(body))
    except SyntaxError as error:
        cause = f"not a valid list, or more than one: {error.msg}"
        raise error_at(error.lineno or 1, cause) from None
    except (ValueError, TypeError, OverflowError, RecursionError, MemoryError) as error:
        place = re.search(r"on line (\d+)", str(error))
        cause = "a board is one list, of quoted symbols or numbers, nested two deep"
        raise error_at(int(place[1]) if place else 1, cause) from None


def _tree_of(body: str) -> ast.Expression:
    """Python's own syntax tree, but with each of a list's floats as it was `Written`."""
    tree, lines = ast.parse(body, mode="eval"), body.encode().split(b"\n")
    for holder in ast.walk(tree):
        is_holder = isinstance(holder, ast.List | ast.Tuple | ast.Dict)
        for node in ast.iter_child_nodes(holder) if is_holder else ():
            if isinstance(node, ast.Constant) and isinstance(node.value, float):
                digits = lines[node.lineno - 1][node.col_offset : node.end_col_offset]
                node.value = Written(digits.decode())
    return tree
