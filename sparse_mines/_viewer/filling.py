"""`Filler`: carries an unfinished opening into the screen."""

from typing import NamedTuple

from .. import Board, Rect, TooLargeError
from .bins import density_of, expected_mines

# A screen is filled only if it expects at most this many mines, which bounds the time that the
# game is held for.
SCREEN_MINES = 2**16

# The highest density at which a screen is filled by a jump. At 0.09, a jump takes seconds.
_MOST_JUMPED = 0.08

# Above this density every opening is small, so there is none to tell a distant player about.
_MOST_ENDLESS = 0.1


class Fill(NamedTuple):
    """The arguments of a `resume` that revealed something."""

    within: Rect
    jump: bool


class Filler:
    def __init__(self) -> None:
        self._is_sure = True

    def fill(self, board: Board, screen: Rect) -> Fill | None:
        if not board.pending_count or _is_too_large(board, screen):
            return None
        jump = self._may_jump(board)
        try:
            move = board.resume(screen, jump=jump)
        except TooLargeError:
            self._is_sure = False
            return None
        # A jump that cannot be sure has searched for long, and the next would do so again.
        self._is_sure &= move.complete or not jump
        return Fill(screen, jump) if move else None

    def note(self, board: Board, screen: Rect) -> str:
        """Tells the player if the screen may show less than is open."""
        if not board.pending_count or density_of(board) > _MOST_ENDLESS:
            return ""
        if _is_too_large(board, screen):
            return "zoom in, and the opening fills in"
        if board.density is None or self._may_jump(board):
            return ""
        return "here an opening fills in only as you pan along it"

    def _may_jump(self, board: Board) -> bool:
        return self._is_sure and board.density is not None and board.density <= _MOST_JUMPED


def _is_too_large(board: Board, screen: Rect) -> bool:
    return expected_mines(board, screen) > SCREEN_MINES
