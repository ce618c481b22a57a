"""Reads a position in bulk: arrays of codes, the frontier and the board's statistics."""

from typing import NamedTuple

import numpy as np

from ._base.codes import SYMBOLS, Cell
from ._base.errors import TooLargeError
from ._base.geometry import Codes, Mask, Points, Rect, blocks_of, slices
from ._game.position import Position
from ._kernel.connect import label
from ._kernel.points import count_neighbours, from_spans, to_spans
from ._kernel.raster import count_mines, to_mask
from ._kernel.spans import EMPTY, Spans, from_rect
from ._mines.field import MAX_MINES, MineField
from ._mines.listed import ListedMines

BLOCK_CELLS = 2**22  # a view is painted in blocks, which bounds its scratch memory

_LETTERS = np.frombuffer("".join(SYMBOLS).ljust(254).encode() + b" E", np.uint8)


class Stats(NamedTuple):
    """What a layout demands of a player."""

    openings: int
    """The number of connected blank areas."""

    bbbv: int
    """3BV: the fewest clicks that clear the board."""


def blocks(rect: Rect) -> list[Rect]:
    if not rect.area:
        return []
    height = min(rect.height, max(BLOCK_CELLS // rect.width, int(BLOCK_CELLS**0.5)))
    return list(blocks_of(rect, height, BLOCK_CELLS // height))


def blank_view(rect: Rect, bounds: Rect) -> Codes:
    """A view in which nothing is revealed yet."""
    part = rect.clip(bounds)
    codes = np.full(rect[2:], Cell.HIDDEN if part == rect else Cell.OFF_BOARD, np.uint8)
    if part.area and part != rect:
        codes[slices(part, rect)] = Cell.HIDDEN
    return codes


def mine_mask(field: MineField, rect: Rect) -> Mask:
    mask = np.zeros(rect[2:], np.bool_)
    mines = field.within(rect)
    if len(mines):
        mask[mines[:, 0] - rect.top, mines[:, 1] - rect.left] = True
    return mask


def view(position: Position, rect: Rect, with_flags: bool = True) -> Codes:
    codes = blank_view(rect, position.bounds)
    for block in blocks(rect.clip(position.bounds)):
        out = codes[slices(block, rect)]
        swept, single = position.swept.clip(block), position.cell_index.clip(block)
        if swept or single:
            mines = mine_mask(position.field, block.grow(1))
            shown, mines = count_mines(mines)[1:-1, 1:-1], mines[1:-1, 1:-1]
            shown[mines] = Cell.EXPLODED
            np.copyto(out, shown, where=(to_mask(swept, block) & ~mines) | to_mask(single, block))
        if with_flags and (flags := position.flag_index.clip(block)):
            out[to_mask(flags, block)] = Cell.FLAGGED
    return codes


def text_rows(
    position: Position, rect: Rect, *, show_mines: bool = False, with_flags: bool = True
) -> list[str]:
    """The symbols of `rect`, one string to a row; a space off the board."""
    text = _LETTERS[view(position, rect, with_flags)]
    if show_mines:
        text[mine_mask(position.field, rect) & (text == ord("E"))] = ord("M")
    return [row.tobytes().decode() for row in text]


def to_dense(position: Position, rect: Rect) -> list[list[str]]:
    return list(map(list, text_rows(position, rect, show_mines=True, with_flags=False)))


def frontier(position: Position, rect: Rect) -> Points:
    frame = rect.grow(1).clip(position.bounds)
    revealed = position.revealed(frame)
    unknown = from_rect(frame) - revealed - position.flag_index.clip(frame)
    return digits(position, (revealed & unknown.grow()).clip(rect))


def digits(position: Position, revealed: Spans) -> Points:
    """Row, column and count of each cell of `revealed` that shows a digit."""
    mines = position.field.among(revealed.grow())
    mined = to_spans(mines)
    numbered = (revealed & mined.grow()) - mined
    if numbered.area() > MAX_MINES:
        raise TooLargeError(
            f"{numbered.area():,} digits are past the limit of {MAX_MINES:,}; "
            "ask for a smaller rect"
        )
    cells = from_spans(numbered)
    return np.column_stack([cells, count_neighbours(cells, mines)])


def exploded(position: Position, rect: Rect) -> Spans:
    if not position.exploded_count:
        return EMPTY
    return to_spans(position.field.among(position.cell_index.clip(rect)))


def stats(field: ListedMines) -> Stats:
    blanks = from_rect(field.bounds) - to_spans(field.points).grow()
    _, openings = label(blanks)
    opened = blanks.grow().clip(field.bounds).area()
    return Stats(openings, openings + field.bounds.area - len(field.points) - opened)
