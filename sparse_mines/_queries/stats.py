"""What a layout demands of a player, whatever has been played."""

from typing import NamedTuple

import numpy as np

from .._base.geometry import Point, Rect
from .._kernel.connect import Areas, label
from .._kernel.points import to_spans
from .._kernel.spans import from_rect
from .._mines.field import MineField


class Stats(NamedTuple):
    """What a layout demands of a player."""

    openings: int
    """The number of connected blank areas."""

    bbbv: int
    """3BV: the fewest clicks that clear the board."""


class Opening(NamedTuple):
    """A connected area of blank cells. One click reveals it, and the digits round it."""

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
    blanks = _blanks(field)
    rows, starts, edges = blanks.spans.arrays()
    band = np.repeat(np.arange(len(rows) - 1), np.diff(starts) // 2)
    # The spans of each area, together and still in reading order.
    order = blanks.labels.argsort(kind="stable")
    firsts = blanks.labels[order].searchsorted(np.arange(blanks.parts))
    tops, bottoms = rows[band][order], rows[band + 1][order]
    lefts, rights = edges[::2][order], edges[1::2][order]
    exact = np.int64 if field.bounds.area < 2**63 else object
    columns = (
        tops[firsts],
        lefts[firsts],
        np.add.reduceat((bottoms - tops).astype(exact) * (rights - lefts).astype(exact), firsts),
        np.minimum.reduceat(lefts, firsts),
        np.maximum.reduceat(bottoms, firsts),
        np.maximum.reduceat(rights, firsts),
    )
    return [
        Opening((top, col), count, Rect(top, left, bottom - top, right - left))
        for top, col, count, left, bottom, right in zip(*(c.tolist() for c in columns), strict=True)
    ]


def _blanks(field: MineField) -> Areas:
    return label(from_rect(field.bounds) - to_spans(field.listed()).grow())
