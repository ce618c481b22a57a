"""What a layout demands of a player, whatever has been played."""

from typing import NamedTuple

from .._kernel.connect import label
from .._kernel.points import to_spans
from .._kernel.spans import from_rect
from .._mines.field import MineField


class Stats(NamedTuple):
    """What a layout demands of a player."""

    openings: int
    """The number of connected blank areas."""

    bbbv: int
    """3BV: the fewest clicks that clear the board."""


def stats(field: MineField) -> Stats:
    mines = field.listed()
    blanks = label(from_rect(field.bounds) - to_spans(mines).grow())
    opened = blanks.spans.grow().clip(field.bounds).area()
    return Stats(blanks.parts, blanks.parts + field.bounds.area - len(mines) - opened)
