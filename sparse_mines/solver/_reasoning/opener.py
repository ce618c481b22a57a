"""`Opener`: how the reasoning acts on a game, as a `View` is how it reads one."""

from __future__ import annotations

from sparse_mines._base.codes import Cell
from sparse_mines._base.geometry import Rect
from sparse_mines.solver._reasoning.view import Sight, View


class Opener:
    """This one opens nothing, which suits a question. A subclass plays on a real board."""

    def __init__(self, view: View, limit: Rect) -> None:
        self.limit, self.flags = limit, view.flags
        self.top, self.left = limit.top, limit.left
        self.bottom, self.right = limit.bottom, limit.right
        self.flood_due = False  # whether `flood` must be called before any more is opened
        self.stopped = False  # whether to open no more

    def may_open(self, row: int, col: int) -> bool:
        """Whether a hidden cell is inside the limit, and has no flag."""
        inside = self.top <= row < self.bottom and self.left <= col < self.right
        return inside and not self.flags.has(row, col)

    def open(self, row: int, col: int) -> int:
        """Reveal one cell, and no other. Returns its code, or `HIDDEN` if it stays hidden."""
        return Cell.HIDDEN

    def notice_blanks(self) -> None:
        """Called after each look, which may show blanks that have hidden neighbours."""

    def flood(self) -> Sight:
        """Reveal all that follows from the blanks, and show it."""
        raise NotImplementedError

    def count(self) -> int:
        """How many safe cells it has revealed."""
        return 0
