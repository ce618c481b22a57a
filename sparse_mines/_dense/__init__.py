"""The dense adapter: Minesweeper on the caller's own grids, in place. It keeps no game.

`adapter` has the rules for one grid. It sees that through `lists` or `arrays`, and the caller's
flags through `flags`. `batch` plays one click on each of many grids.
"""

from .adapter import click_board, reveal_board, update_board
from .batch import Outcomes, reveal_boards

__all__ = ["Outcomes", "click_board", "reveal_board", "reveal_boards", "update_board"]
