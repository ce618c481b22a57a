"""`Board` and its live views: the public face of the engine. No rule of the game is here."""

from .board import Board
from .views import Flags, Mines, Revealed

__all__ = ["Board", "Flags", "Mines", "Revealed"]
