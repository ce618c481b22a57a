"""The rule of a chord, for a board and for a caller's own grid alike."""

from __future__ import annotations

from sparse_mines._base.codes import Cell
from sparse_mines._base.geometry import Point

_EIGHT, _EXPLODED = Cell.EIGHT.value, Cell.EXPLODED.value
_FLAGGED, _HIDDEN = Cell.FLAGGED.value, Cell.HIDDEN.value


class Visible:
    """What a player sees."""

    def code(self, row: int, col: int) -> int:
        raise NotImplementedError


def chord_clicks(
    seen: Visible, row: int, col: int, top: int, left: int, bottom: int, right: int
) -> list[Point]:
    """The cells that a chord clicks, in reading order, on a board with these edges.

    They are the hidden neighbours of a digit that has as many flags and exploded mines round it as
    it shows.
    """
    missing, clicks = seen.code(row, col), []
    if missing > _EIGHT:
        return []
    for r in range(max(row - 1, top), min(row + 2, bottom)):
        for c in range(max(col - 1, left), min(col + 2, right)):
            code = seen.code(r, c)
            missing -= code in (_FLAGGED, _EXPLODED)
            if code == _HIDDEN:
                clicks.append((r, c))
    return [] if missing else clicks
