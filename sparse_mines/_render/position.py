"""The picture of a board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .. import _queries
from .._base.codes import Cell
from .._base.geometry import INFINITE, Rect, square
from .._game.position import Position
from .._kernel.points import to_spans
from .._kernel.spans import from_rect
from .._sets.region import union
from .canvas import Canvas
from .palette import HIDDEN_MINE

if TYPE_CHECKING:
    from PIL.Image import Image


def default_rect(position: Position) -> Rect:
    """A finite board whole; of an infinite one, the part that has been played."""
    if position.bounds != INFINITE:
        return position.bounds
    pieces = [position.single_walls(INFINITE), *position.swept.leaves()]
    played = union([from_rect(piece.bounds()) for piece in pieces])
    return played.bounds().grow(4).clip(INFINITE) if played else square(0, 0, 8)


def draw(position: Position, rect: Rect, size: int, show_mines: bool) -> Image:
    canvas = Canvas(rect, size)
    if canvas.scale == 1:
        codes = _queries.view(position, rect)
        if show_mines:
            codes[_queries.mine_mask(position.field, rect) & (codes == Cell.HIDDEN)] = HIDDEN_MINE
        return canvas.close_up(codes)
    revealed = position.revealed(rect)
    canvas.cover(Cell.BLANK, revealed)
    canvas.cover(Cell.HIDDEN, from_rect(rect) - revealed)
    canvas.cover(Cell.FLAGGED, position.flag_index.clip(rect))
    canvas.cover(Cell.EXPLODED, _queries.exploded(position, rect))
    if show_mines:
        canvas.cover(HIDDEN_MINE, to_spans(position.field.within(rect)))
    return canvas.overview()
