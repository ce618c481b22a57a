"""What a layout demands of a player, whatever has been played."""

from typing import NamedTuple

from .._base.geometry import Point, Rect
from .._kernel.connect import Areas, label
from .._kernel.points import to_spans
from .._kernel.spans import from_rect
from .._mines.field import MineField


class Stats(NamedTuple):
    """What a layout demands of a player.

    >>> Board(3, 5, [(1, 2)]).stats().bbbv
    4
    """

    openings: int
    """The number of connected blank areas."""

    bbbv: int
    """3BV: the fewest clicks that clear the board."""


class Opening(NamedTuple):
    """A connected area of blank cells. One click reveals it, and the digits round it.

    >>> Board(9, 9).openings()[0].blanks
    81
    """

    at: Point
    """Its first cell, row by row."""

    blanks: int
    """How many blank cells it has."""

    bounds: Rect
    """The smallest rectangle that holds them."""


def stats(field: MineField) -> Stats:
    blanks = _blanks(field)
    opened = blanks.spans.grow().clip(field.bounds).area()
    return Stats(blanks.parts, blanks.parts + field.bounds.area - field.size() - opened)


def openings(field: MineField) -> list[Opening]:
    areas = zip(*(column.tolist() for column in _blanks(field).summary()), strict=True)
    return [Opening((box[0], col), count, Rect(*box)) for col, count, *box in areas]


def _blanks(field: MineField) -> Areas:
    return label(from_rect(field.bounds) - to_spans(field.listed()).grow())
