"""`Filler`: carries an unfinished opening into the screen, one bounded step at a time."""

from typing import NamedTuple

from .. import Board, Rect, Region, TooLargeError
from .bins import density_of, expected_mines

# A screen is filled only if it expects at most this many mines.
SCREEN_MINES = 2**16

# One step jumps to a part of the screen that expects about this many mines.
STEP_MINES = 2**14

# The highest density at which a screen is filled by a jump. At 0.09, a jump takes seconds.
_MOST_JUMPED = 0.08

# Above this density every opening is small, so there is none to tell a distant player about.
_MOST_ENDLESS = 0.1


class Step(NamedTuple):
    """The arguments of a `resume` that revealed something."""

    within: Rect
    jump: bool


class Filler:
    def __init__(self) -> None:
        self._done = Region()  # the part of the last screen that needs no more steps
        self._is_sure = True

    def start_again(self) -> None:
        """After a move, any screen may have more to fill."""
        self._done = Region()

    def step(self, board: Board, screen: Rect) -> Step | None:
        """Fill some more of the screen."""
        part = self.left_to_fill(board, screen)
        if part is None:
            return None
        jump = self._may_jump(board)
        # An ordinary flood may leave a part and come back, so it needs the whole screen.
        part = _first_step(board, part) if jump else screen
        try:
            move = board.resume(part, jump=jump)
        except TooLargeError:
            if not jump:
                raise
            self._is_sure = False
            return None
        # A jump that cannot be sure has searched for long, and the next would do so again.
        self._is_sure &= move.complete
        self._done = (self._done & Region([screen])) | Region([part])
        return Step(part, jump) if move else None

    def left_to_fill(self, board: Board, screen: Rect) -> Rect | None:
        if not board.pending_count or _is_too_large(board, screen):
            return None
        return (Region([screen]) - self._done).bounds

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


def _first_step(board: Board, part: Rect) -> Rect:
    steps = 1 + int(expected_mines(board, part) / STEP_MINES)
    return part._replace(height=-(-part.height // steps))
