"""`Board` and its live views: the public face of the engine.

They check arguments, take the game's lock and hand the work on. No rule of the game is here.
"""

from .board import Board
from .reading import State
from .views import Flags, Mines, Revealed

__all__ = ["Board", "Flags", "Mines", "Revealed", "State"]
