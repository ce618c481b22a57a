"""The openings and the 3BV of a layout. They follow from the mines, whatever has been played."""

from typing import NamedTuple

import numpy as np

from .._base.geometry import Mask, Point, Points, Rect
from .._base.threads import in_parallel
from .._kernel.connect import Areas, label
from .._kernel.crowding import LONE, crowding
from .._kernel.points import in_rows, row_ranges, to_spans
from .._kernel.spans import Spans, from_rect, stacked
from .._mines.field import MineField

# How many mines are matched to their openings at a time, which bounds the scratch memory.
_BATCH = 2**16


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
    blanks, alone = _blanks_and_lone_mines(field)

    def opened_in(rows: Rect) -> int:
        return blanks.spans.clip(rows.grow(1)).grow().clip(rows.clip(field.bounds)).area()

    opened = sum(in_parallel(opened_in, row_ranges(field.listed()))) - int(np.count_nonzero(alone))
    return Stats(blanks.parts, blanks.parts + field.bounds.area - field.size() - opened)


def openings(field: MineField) -> list[Opening]:
    blanks, alone = _blanks_and_lone_mines(field)
    mines, holes = field.listed(), np.zeros(blanks.parts, np.int64)
    for start in range(0, len(mines), _BATCH):
        batch = slice(start, start + _BATCH)
        np.add.at(holes, blanks.under(to_spans(mines[batch].compress(alone[batch], axis=0))), 1)
    areas = zip(*(column.tolist() for column in (holes, *blanks.summary())), strict=True)
    return [
        Opening((box[0], col), size - 9 * lone_mines, Rect(*box))
        for lone_mines, col, size, *box in areas
    ]


def _blanks_and_lone_mines(field: MineField) -> tuple[Areas, Mask]:
    """The connected blank areas as they would be without the lone mines, and which mines those are.

    A mine far from the others and from the edge has a ring of blanks round its digits. It takes
    nine cells from one area, and changes nothing else. On a sparse board nearly every mine is
    lone, so leaving them out saves nearly all the spans.
    """
    mines = field.listed()
    alone = crowding(mines, field.bounds.grow(-2)) == LONE
    return label(blanks_among(mines.compress(~alone, axis=0), field.bounds)), alone


def blanks_among(mines: Points, rect: Rect) -> Spans:
    """The cells of `rect` that neither are nor touch any of these mines."""

    def blanks_in(rows: Rect) -> Spans:
        return from_rect(rows.clip(rect)) - to_spans(in_rows(mines, rows.grow(1))).grow()

    return stacked(in_parallel(blanks_in, row_ranges(mines)))
