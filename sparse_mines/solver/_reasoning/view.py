"""`View`: all that the reasoning can learn of a game, which is what a player can."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from sparse_mines._base.geometry import Codes, Points, Rect
from sparse_mines._kernel.tree import Tree


class Sight(NamedTuple):
    """The revealed cells of some part of the board, less its blanks, each kind row by row."""

    digits: Iterator[tuple[Points, Codes]]
    exploded: Points


class View:
    bounds: Rect
    limit: Rect  # no cell outside it can be opened
    mines: int | None  # their number, or else
    density: float | None

    clear: Tree  # the blanks seen so far and their neighbours, which may be far too many to list
    flood_due: bool  # call `flood` before opening any more
    lost: bool
    stopped: bool  # open no more

    def look(self, rect: Rect) -> Sight:
        """What was revealed in `rect` before the solver began."""
        raise NotImplementedError

    def flags(self) -> Points:
        """Those inside `limit`."""
        raise NotImplementedError

    def may_open(self, row: int, col: int) -> bool:
        raise NotImplementedError

    def open(self, row: int, col: int) -> int:
        """Reveal one cell, and no other. Returns its code, which is `HIDDEN` if that may not be."""
        raise NotImplementedError

    def flood(self) -> Sight:
        """Reveal all that follows from the blanks, and show it."""
        raise NotImplementedError

    def unsettled(self) -> int:
        """How many cells are neither revealed and safe, nor `clear`, once all has been seen."""
        raise NotImplementedError

    def is_cleared(self) -> bool:
        """Whether every safe cell is revealed."""
        raise NotImplementedError
