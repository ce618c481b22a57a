"""The dense adapter: Minesweeper on the caller's own grids, in place. It keeps no game.

`adapter` has the rules for one grid. It sees that through `lists`, `strings` or `arrays`, and the
caller's flags through `flags`. `by_bits` finds its large openings. `batch` plays one click on each
of many grids, and `reading` reads a whole grid for a `Board`.
"""

from .adapter import click_board, reveal_board, update_board
from .batch import Outcomes, reveal_boards
from .reading import Symbols, read_symbols

__all__ = [
    "Outcomes",
    "Symbols",
    "click_board",
    "read_symbols",
    "reveal_board",
    "reveal_boards",
    "update_board",
]
