"""The picture of a board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._base.codes import Cell
from .._base.geometry import INFINITE, Rect, square
from .._game.position import Position
from .._kernel.spans import from_rect
from .._queries.view import view
from .canvas import Canvas
from .palette import HIDDEN_MINE

if TYPE_CHECKING:
    from PIL.Image import Image


def default_rect(position: Position) -> Rect:
    """All of a finite board, or the part of an infinite one that has been played."""
    if position.bounds != INFINITE:
        return position.bounds
    played = position.revealed.cover(INFINITE).add(position.flags.spans(INFINITE))
    return played.bounds().grow(4).clip(INFINITE) if played else square(0, 0, 8)


def draw(position: Position, rect: Rect, size: int, show_mines: bool) -> Image:
    canvas, revealed = Canvas(rect, size), position.revealed
    if canvas.scale == 1:
        codes = view(position, rect)
        if show_mines:
            codes[position.field.mask(rect) & (codes == Cell.HIDDEN)] = HIDDEN_MINE
        return canvas.close_up(codes)
    marks = {HIDDEN_MINE: position.field.within(rect)} if show_mines else {}
    marks |= {Cell.FLAGGED: position.flags.within(rect), Cell.EXPLODED: revealed.exploded(rect)}
    buried, hidden = revealed.buried(rect), canvas.bins()
    hidden.add_points(buried, 1)
    for piece in revealed.cover(rect).missing(from_rect(rect)):
        hidden.add(piece)
    return canvas.from_afar(hidden, marks)
