"""Exact Minesweeper floods on boards far too large to allocate.

`Board` is a game of any size, and `reveal_board` and `click_board` play on your own grid, and
`reveal_boards` on many at once. `COMPILED` tells whether the kernel runs compiled, or as much
slower Python.
"""

from ._base.compiled import COMPILED  # first: it decides how the others are imported

# isort: split
from ._base.codes import Cell, State
from ._base.errors import BoardError, FormatError, GameOverError, OutOfBoundsError, TooLargeError
from ._base.geometry import Rect
from ._board import Board, Flags, Mines, Revealed
from ._dense import Outcomes, click_board, reveal_board, reveal_boards, update_board
from ._game.move import Move
from ._queries.stats import Opening, Stats
from ._sets.components import Components
from ._sets.region import Region
from ._version import VERSION

__version__ = VERSION

__all__ = [
    "COMPILED",
    "Board",
    "BoardError",
    "Cell",
    "Components",
    "Flags",
    "FormatError",
    "GameOverError",
    "Mines",
    "Move",
    "Opening",
    "OutOfBoundsError",
    "Outcomes",
    "Rect",
    "Region",
    "Revealed",
    "State",
    "Stats",
    "TooLargeError",
    "__version__",
    "click_board",
    "reveal_board",
    "reveal_boards",
    "update_board",
]
