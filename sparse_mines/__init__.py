"""Exact Minesweeper floods on boards far too large to allocate."""

from ._board import Board, State
from ._cell import Cell
from ._dense import reveal_board, update_board
from ._errors import BoardError, FormatError, GameOverError, OutOfBoundsError, TooLargeError
from ._geometry import Rect
from ._kernel import COMPILED
from ._move import Move
from ._queries import Stats
from ._region import Region
from ._version import VERSION

__version__ = VERSION

__all__ = [
    "COMPILED",
    "Board",
    "BoardError",
    "Cell",
    "FormatError",
    "GameOverError",
    "Move",
    "OutOfBoundsError",
    "Rect",
    "Region",
    "State",
    "Stats",
    "TooLargeError",
    "__version__",
    "reveal_board",
    "update_board",
]
