"""Turns rows of symbols, from whatever file, into a position."""

import re

from ..._base.codes import DENSE_SYMBOLS
from ..._base.errors import FormatError
from ..._base.geometry import Rect
from ..._game import setup
from ..._game.position import Position
from .fields import clean
from .lines import Line, error_at

_LEGEND = "a grid holds either E M B 1-8 X, or * for a mine and . or a space for a safe cell"


def row_of(fields: list[str], line: int) -> Line:
    """Separate cells as one string, with a space for each empty one."""
    if set(map(len, fields)) != {1}:
        fields = [re.sub(r"^(\d)([.,]0+)?([eE]\+?0+)?$", r"\1", clean(f)) or " " for f in fields]
        for col, cell in enumerate(fields):
            if len(cell) > 1:
                raise error_at(line, f"cell {col + 1} is {cell[:40]!r}, not one symbol")
    return Line(line, "".join(fields))


def is_starred(rows: list[Line]) -> bool:
    """Whether the grid is of `*`, `.` and spaces rather than of dense symbols."""
    cells = "".join(row.text for row in rows).replace(" ", "")
    return 2 * (cells.count("*") + cells.count(".")) >= len(cells)


def build(rows: list[Line], size: Rect | None, trimmed: bool = False) -> Position:
    """`trimmed` rows may have lost their last spaces, which only `size` can put back."""
    if not (rows if trimmed else any(row.text for row in rows)):
        raise FormatError("the file holds no board")
    starred = is_starred(rows)
    symbols = "*. " if starred else DENSE_SYMBOLS + DENSE_SYMBOLS.lower()
    _, _, height, width = bounds = size or Rect(0, 0, len(rows), len(rows[0].text))
    for number, text in rows:
        if rest := text.lstrip(symbols):
            what = "empty" if rest[0] == " " else repr(rest[0])
            raise error_at(number, f"cell {len(text) - len(rest) + 1} is {what}; {_LEGEND}")
        if len(text) > width or (len(text) < width and not (trimmed and size)):
            source = "the size says" if size else f"line {rows[0].number} has"
            hint = "; if spaces were trimmed, give the size" if trimmed and not size else ""
            raise error_at(number, f"the row has {len(text)} cells but {source} {width}{hint}")
    if len(rows) != height:
        raise error_at(number, f"the grid ends after {len(rows)} rows but its size says {height}")
    if not starred:
        return setup.from_dense([row.text.upper() for row in rows])
    stars = [(r, at.start()) for r, row in enumerate(rows) for at in re.finditer(r"\*", row.text)]
    return Position(setup.listed(bounds, stars))
