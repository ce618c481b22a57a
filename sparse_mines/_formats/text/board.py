"""Tells which kind of board a text holds, and builds its position."""

import re

from ..._base.codes import DENSE_SYMBOLS
from ..._base.errors import BoardError, FormatError
from ..._base.geometry import Rect
from ..._game import setup
from ..._game.position import Position
from . import grid, literal, mine_list, rawvf
from .lines import error_at, line_at
from .rows import Alphabet

_LEGEND = "a grid holds either E M B 1-8 X, or * for a mine and . or a space for a safe cell"
_STARS = Alphabet("*. ", _LEGEND, safe=".", mines="*")
_DENSE = Alphabet(DENSE_SYMBOLS + DENSE_SYMBOLS.lower(), _LEGEND, safe="E", mines="Mm")
_ALPHABETS = (_STARS, _DENSE)
_SYMBOLS = _STARS.symbols + _DENSE.symbols
_NUMBER = re.compile(r"(-?\d+)(?:\.0+)?(?:[eE]\+0+)?")


def read(text: str, size: Rect | None) -> Position:
    if replay := rawvf.grid_of(text):
        return _position(grid.read(replay[0], [_STARS], replay[1]))
    text = literal.plain(text)
    items = literal.parse(text, _SYMBOLS)
    if items is None:
        mines = mine_list.from_table(text, _SYMBOLS, size)
    else:
        mines = mine_list.from_literal(items, size)
    if size and mines is not None:
        return Position(setup.listed(size, mines))
    _refuse_numbers(text)
    if items is None:
        return _position(grid.read(text, _ALPHABETS, size))
    return _position(grid.from_literal(items, _ALPHABETS, size))


def _refuse_numbers(text: str) -> None:
    """Programs disagree on which number is a mine, so the caller must say."""
    if re.search(r"[^-+\d\s.,;|\[\]()eE]", text) or re.search(r"[.eE]", _NUMBER.sub("", text)):
        return
    first, _, rest = text.strip().partition("\n")
    if numbers := " ".join(_NUMBER.findall(rest if len(_NUMBER.findall(first)) == 2 else text)):
        test = "== -1" if "-1" in numbers else "== 9" if "9" in numbers else "== 1"
        advice = f"if {test[3:]} marks a mine, pass `array {test}` to Board.from_mask"
        line = line_at(text, len(text) - len(text.lstrip()))
        raise error_at(line, f"a grid of numbers does not say which are mines; {advice}")


def _position(found: grid.ParsedGrid) -> Position:
    if found.alphabet is _STARS:
        rows = enumerate(found.rows)
        stars = [(row, at.start()) for row, text in rows for at in re.finditer(r"\*", text)]
        position = Position(setup.listed(found.bounds, stars))
    else:
        try:
            position = setup.from_dense([row.upper() for row in found.rows], found.lines)
        except BoardError as error:  # a wrong digit
            raise FormatError(str(error)) from None
    if found.mines is not None:
        count = sum(map("".join(found.rows).count, grid.MINE_SYMBOLS))
        if count != found.mines:
            raise FormatError(f"the size line says {found.mines} mines, but the grid has {count}")
    return position
