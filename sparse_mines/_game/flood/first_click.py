"""The first click on a sparse board of listed mines, which floods the whole board as one window.

Such a click nearly always opens almost everything, so there is no point in feeling the way. Among
10**4 mines, the BFS and small windows would make it take twice as long.
"""

from ..._base.geometry import Point, Rect, square
from ..._kernel.spans import from_rect
from ..delta import Delta
from ..position import Position
from . import windows
from .one_window import Window

# Among more mines than this, feeling the way adds little to the cost. It also spares a click in a
# closed room from flooding the whole board.
_MOST_MINES = 2**17


def first_click(position: Position, cell: Point, limit: Rect) -> Delta | None:
    """What it does; None if this is any other click, or if a mine is near."""
    field, bounds = position.field, position.bounds
    if position.revealed.count or position.flag_count or field.density is not None:
        return None
    near = square(*cell, windows.FIRST_RADIUS)
    is_sparse = field.stored <= min(position.area // near.area - 1, _MOST_MINES)
    if limit != bounds or not is_sparse or len(field.within(near)):
        return None
    window = Window(bounds, bounds, field.listed(), [], [from_rect(square(*cell, 0))])
    opened, buried, _ = window.flood()
    return Delta("reveal", cell, opened.area() - buried, pieces=(opened,))
