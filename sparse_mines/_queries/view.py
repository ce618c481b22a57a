"""A rectangle of the board as codes, as text, or as its hidden cells."""

from collections.abc import Iterator

import numpy as np

from .._base.codes import SYMBOL_OF, Cell
from .._base.geometry import Codes, Points, Rect, blocks_of, slices
from .._game.position import Position
from .._kernel.points import to_spans
from .._kernel.spans import Spans, from_rect
from .._sets.given import in_any_order
from .._sets.union import union

# A view is painted this many cells at a time, which bounds its scratch memory. At 2**22, a view of
# 6000 x 6000 takes 1.4x the time.
BLOCK_CELLS = 2**20

_LETTERS = np.frombuffer(
    "".join(SYMBOL_OF.get(code, "?") for code in range(256)).encode(), np.uint8
)


def blank_view(rect: Rect, bounds: Rect) -> Codes:
    """A view in which nothing is revealed yet."""
    part = rect.clip(bounds)
    codes = np.full(rect[2:], Cell.HIDDEN if part == rect else Cell.OFF_BOARD, np.uint8)
    if part.area and part != rect:
        codes[slices(part, rect)] = Cell.HIDDEN
    return codes


def view(position: Position, rect: Rect) -> Codes:
    codes = blank_view(rect, position.bounds)
    for block in _blocks(rect.clip(position.bounds)):
        out = codes[slices(block, rect)]
        out[:] = position.revealed.codes(block)
        if position.flag_count:
            out[position.flags.mask(block)] = Cell.FLAGGED
    return codes


def at(position: Position, cells: Points) -> Codes:
    """The codes of cells that lie anywhere, in any order."""
    return in_any_order(position.codes_at, cells, position.bounds, np.uint8(Cell.OFF_BOARD))


def text_rows(position: Position, rect: Rect, *, dense: bool = False) -> list[str]:
    """The symbols of `rect`, one string to a row. `dense` shows mines and leaves flags out."""
    text = _LETTERS[view(position, rect)]
    if dense:
        text[text == ord("F")] = ord("E")
        text[position.field.mask(rect) & (text == ord("E"))] = ord("M")
    return [row.tobytes().decode() for row in text]


def hidden(position: Position, rect: Rect) -> Spans:
    """The cells of `rect` that are not revealed."""
    uncovered = position.revealed.cover(rect).missing(from_rect(rect))
    return union([*uncovered, to_spans(position.revealed.buried(rect))])


def _blocks(rect: Rect) -> Iterator[Rect]:
    if rect.area:
        height = min(rect.height, max(BLOCK_CELLS // rect.width, int(BLOCK_CELLS**0.5)))
        yield from blocks_of(rect, height, BLOCK_CELLS // height)
