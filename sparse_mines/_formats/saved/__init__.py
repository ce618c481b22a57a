"""The `.mines` format, of which docs/files.md is the specification.

`container` is the outside of a file, `columns` lays a game out inside it, and `replay` checks those
columns and rebuilds the game.
"""

import copyreg

from ..._game.game import Game
from .columns import encode
from .replay import decode

__all__ = ["decode", "encode"]

copyreg.pickle(Game, lambda game: (decode, (encode(game),)))  # a game is pickled as its save
