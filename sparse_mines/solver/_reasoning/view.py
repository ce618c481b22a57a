"""`View`: all that the reasoning can read of a game, which is what a player can."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from ..._base.geometry import NO_POINTS, Codes, Points, Rect
from ..._kernel.cell_set import CellSet
from ..._kernel.spans import Spans
from ..._kernel.tree import Tree


class Sight(NamedTuple):
    """The revealed cells of some part of the board, each kind row by row."""

    digits: Iterable[tuple[Points, Codes]]
    exploded: Points
    clear: Tree  # the blanks seen so far and their neighbours, which may be far too many to list


class View(ABC):
    """A view may leave out *obvious* mines, such as a hidden cell alone in a ring of 1s.

    It then shows the board as it would be without them, and only says how many there were.
    """

    bounds: Rect
    flags: CellSet
    mines: int | None  # their number, if it is known
    density: float | None  # or else their density, if that is
    are_chances_fair = True  # whether the mines lie at random, as those two would have it
    lost: bool  # whether a mine has exploded

    @abstractmethod
    def code(self, row: int, col: int) -> int:
        """What one cell of the board showed before the solver began."""

    @abstractmethod
    def look(self, rect: Rect) -> Sight:
        """What was revealed in `rect` before the solver began. It holds each earlier `rect`."""

    @abstractmethod
    def beside_blanks(self, rect: Rect) -> list[Spans]:
        """The hidden cells in `rect` that touch a blank that has been seen."""

    @abstractmethod
    def hidden_count(self) -> int:
        """How many cells were hidden or exploded before the solver began."""

    def is_cleared(self, opened: int) -> bool:
        """Whether every safe cell is revealed, now that the solver has opened so many."""
        return self.hidden_count() - opened == self.mines

    def is_over(self) -> bool:
        """Whether there is no move left to make."""
        return self.is_cleared(0)

    def flags_in(self, rect: Rect) -> Points:
        """The flags, but for those on obvious mines."""
        return self.flags.within(rect)

    def obvious_count(self) -> int:
        return 0

    def obvious_mines(self, rect: Rect) -> Points:
        return NO_POINTS
