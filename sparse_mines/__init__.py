"""Exact Minesweeper floods on boards far too large to allocate."""

from ._base.codes import Cell
from ._base.errors import BoardError, FormatError, GameOverError, OutOfBoundsError, TooLargeError
from ._base.geometry import Rect
from ._board.board import Board, State
from ._dense import reveal_board, update_board
from ._game.move import Move
from ._kernel import COMPILED
from ._queries import Stats
from ._sets.region import Region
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
