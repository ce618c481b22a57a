"""The dense adapter: the classic `reveal_board`, on the caller's own grid.

It keeps no game, and shares with `Board` only the kernel and the rule of the span flood.
"""

from .adapter import reveal_board, update_board

__all__ = ["reveal_board", "update_board"]
