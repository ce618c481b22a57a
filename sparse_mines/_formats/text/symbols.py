"""Turns rows of symbols, from whatever file, into a position."""

import re
import reprlib

from ..._base.codes import DENSE_SYMBOLS
from ..._base.errors import FormatError
from ..._base.geometry import Rect
from ..._game import setup
from ..._game.position import Position
from .fields import Line, clean, error_at

STAR_SYMBOLS = "*. "


def row_of(fields: list[str], line: int) -> Line:
    """Separate cells as one string, with a space for each empty one."""
    if set(map(len, fields)) != {1}:
        fields = [
            re.sub(r"^(\d)([.,]0+)?([eE]\+?0+)?$", r"\1", clean(field)) or " " for field in fields
        ]
        for col, cell in enumerate(fields):
            if len(cell) > 1:
                raise error_at(line, f"cell {col + 1} is {reprlib.repr(cell)}, not one symbol")
    return Line(line, "".join(fields))


def is_starred(rows: list[Line]) -> bool:
    """Whether the grid is of `*`, `.` and spaces rather than of dense symbols."""
    stars = sum(row.text.count("*") + row.text.count(".") for row in rows)
    return 2 * stars >= sum(len(row.text) - row.text.count(" ") for row in rows)


def build(rows: list[Line], size: Rect | None, padded: bool = False) -> Position:
    """`padded` lets the rows of a starred grid stop short of the width in `size`."""
    if not rows or not (padded or rows[0].text):
        raise FormatError("the file holds no board")
    starred = is_starred(rows)
    _check_symbols(rows, starred)
    bounds = size or Rect(0, 0, len(rows), len(rows[0].text))
    for number, text in rows:
        if len(text) > bounds.width or (len(text) < bounds.width and not padded):
            source = "the size says" if size else f"line {rows[0].number} has"
            raise error_at(number, f"the row has {len(text)} cells but {source} {bounds.width}")
    if len(rows) != bounds.height:
        raise error_at(
            rows[-1].number,
            f"the grid ends after {len(rows)} rows but its size says {bounds.height}",
        )
    if not starred:
        return setup.from_dense([row.text.upper() for row in rows])
    stars = [
        (r, star.start()) for r, row in enumerate(rows) for star in re.finditer(r"\*", row.text)
    ]
    return Position(setup.listed(bounds, stars))


def _check_symbols(rows: list[Line], starred: bool) -> None:
    allowed = STAR_SYMBOLS if starred else DENSE_SYMBOLS + DENSE_SYMBOLS.lower()
    foreign = re.compile(f"[^{re.escape(allowed)}]")
    for number, text in rows:
        if found := foreign.search(text):
            what = "empty" if found[0] == " " else repr(found[0])
            raise error_at(
                number,
                f"cell {found.start() + 1} is {what}; a grid holds either the symbols "
                "E M B 1-8 X, or else * for a mine and . or a space for a safe cell",
            )
