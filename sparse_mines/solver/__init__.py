"""A solver that knows what a player knows, at a cost that follows the frontier.

`_reasoning` does the thinking, and is handed a `_player` as its only window on the game.
"""

from ._calls import Certain, Chances, certain, chances, play
from ._no_guess import no_guess

__all__ = ["Certain", "Chances", "certain", "chances", "no_guess", "play"]
