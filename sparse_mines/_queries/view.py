"""A rectangle of the board as codes, as text, or as its hidden cells."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from sparse_mines._game.move import Move
from sparse_mines._game.position import Position

from .._base.codes import SYMBOL_OF, Cell
from .._base.geometry import Codes, Points, Rect, blocks_of, slices
from .._kernel.points import to_spans
from .._kernel.spans import Spans, from_rect
from .._sets.given import in_any_order
from .._sets.union import union

# A view is painted this many cells at a time, which bounds its scratch memory. At 2**22, a view of
# 6000 x 6000 takes 1.4x the time.
BLOCK_CELLS = 2**20

_HIDDEN, _FLAGGED, _OFF_BOARD = Cell.HIDDEN.value, Cell.FLAGGED.value, Cell.OFF_BOARD.value
_LETTERS = np.frombuffer(
    "".join(SYMBOL_OF.get(code, "?") for code in range(256)).encode(), np.uint8
)


def blank_view(rect: Rect, bounds: Rect) -> Codes:
    """A view in which nothing is revealed yet."""
    codes = np.empty((rect.height, rect.width), np.uint8)
    part = bounds if rect == bounds else rect.clip(bounds)
    codes.fill(_HIDDEN if part == rect else _OFF_BOARD)
    if part != rect and part.area:
        codes[slices(part, rect)] = _HIDDEN
    return codes


def view(position: Position, rect: Rect) -> Codes:
    codes = blank_view(rect, position.bounds)
    if rect == position.bounds and position.area <= BLOCK_CELLS:  # the usual case, made quick
        _show(position, rect, codes)
    else:
        for block in _blocks(rect.clip(position.bounds)):
            _show(position, block, codes[slices(block, rect)])
    return codes


def _show(position: Position, rect: Rect, codes: Codes) -> None:
    position.revealed.show(rect, codes)
    position.flags.mark(rect, codes, _FLAGGED)


def changes(position: Position, move: Move, rect: Rect) -> Points:
    """Row, column and present code of the cells in `rect` that a move touched."""
    few = move._few_touched()
    if few is None:
        cells = move._touched(rect)
        return np.column_stack([cells, at(position, cells)])
    top, left, height, width = rect
    few = [(row, col) for row, col in few if 0 <= row - top < height and 0 <= col - left < width]
    result = np.empty((len(few), 3), np.int64)
    if few:
        out, bounds = result.data, position.bounds
        for i, (row, col) in enumerate(few):
            code = position.code(row, col) if bounds.contains(row, col) else _OFF_BOARD
            out[i, 0], out[i, 1], out[i, 2] = row, col, code
    return result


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
