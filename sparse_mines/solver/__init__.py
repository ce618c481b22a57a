"""A solver that knows what a player knows, at a cost that follows the frontier.

`_reasoning` does the thinking. It reads a board through `_board_view`, or a position from elsewhere
through `_puzzle`, and only `_player` can open a cell for it.
"""

from ._calls import Certain, Chances, certain, chances, hint, play
from ._no_guess import no_guess
from ._puzzle import Puzzle
from ._reasoning.advice import Hint

__all__ = [
    "Certain",
    "Chances",
    "Hint",
    "Puzzle",
    "certain",
    "chances",
    "hint",
    "no_guess",
    "play",
]
