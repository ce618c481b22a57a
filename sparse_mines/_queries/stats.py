"""The blanks, openings and 3BV of a layout. They follow from the mines, whatever is played."""

from typing import NamedTuple

import numpy as np

from .._base.geometry import Mask, Point, Points, Rect
from .._base.threads import in_parallel
from .._kernel.connect import Areas, label
from .._kernel.crowding import LONE, crowding
from .._kernel.points import in_rows, row_ranges, to_spans
from .._kernel.spans import EMPTY, Spans, from_rect, stacked
from .._mines.field import MineField
from .._sets.components import Components
from .._sets.region import as_region
from .._sets.union import check_new_spans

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
    areas, alone = _blanks_and_lone_mines(field)

    def opened_in(rows: Rect) -> int:
        return areas.spans.clip(rows.grow(1)).grow().clip(rows.clip(field.bounds)).area()

    opened = sum(in_parallel(opened_in, row_ranges(field.listed()))) - int(np.count_nonzero(alone))
    return Stats(areas.parts, areas.parts + field.bounds.area - field.size() - opened)


def openings(field: MineField) -> list[Opening]:
    areas, alone = _blanks_and_lone_mines(field)
    parts, mines = Components(areas, as_region), field.listed()
    holes = np.zeros(len(parts), np.int64)
    for start in range(0, len(mines), _BATCH):
        batch = slice(start, start + _BATCH)
        np.add.at(holes, areas.at(mines[batch].compress(alone[batch], axis=0)), 1)
    columns = parts._first_columns(), parts.areas - 9 * holes, *parts.bounds.T
    return [
        Opening((box[0], col), size, Rect(*box))
        for col, size, *box in zip(*(column.tolist() for column in columns), strict=True)
    ]


def blanks(field: MineField, rect: Rect | None) -> Spans:
    """The blank cells of a part of the board, or of all of it if its mines are listed."""
    if rect is None:
        return _blanks_among(field.listed(), field.bounds)
    return _blanks_among(field.within(rect.grow(1)), rect) if rect.area else EMPTY


def _blanks_and_lone_mines(field: MineField) -> tuple[Areas, Mask]:
    """The connected blank areas as they would be without the lone mines, and which mines those are.

    A mine far from the others and from the edge has a ring of blanks round its digits. It takes
    nine cells from one area, and changes nothing else. On a sparse board nearly every mine is
    lone, so leaving them out saves nearly all the spans.
    """
    mines = field.listed()
    alone = crowding(mines, field.bounds.grow(-2)) == LONE
    return label(_blanks_among(mines.compress(~alone, axis=0), field.bounds)), alone


def _blanks_among(mines: Points, rect: Rect) -> Spans:
    """The cells of `rect` that neither are nor touch any of these mines."""
    sizes: list[int] = []

    def blanks_in(rows: Rect) -> Spans:
        part = from_rect(rows.clip(rect)) - to_spans(in_rows(mines, rows.grow(1))).grow()
        sizes.append(part.size)
        check_new_spans(sum(sizes) - len(mines), f"the blanks among {len(mines):,} mines")
        return part

    return stacked(in_parallel(blanks_in, row_ranges(mines)))
