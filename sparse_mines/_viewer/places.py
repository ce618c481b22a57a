"""Places that the page can go to: that of a move, where play began, and new ground."""

from typing import TypeAlias

from .. import Board, BoardError, Move, Rect
from .stop import Stop

Point: TypeAlias = tuple[int, int]

# Ground is new if nothing has been played within this many cells. `start_near` may go half as far.
_UNTOUCHED = 128


def middle_of(rect: Rect) -> Point:
    return rect.top + rect.height // 2, rect.left + rect.width // 2


def place_of(move: Move) -> Point | None:
    return move.at or next(iter(move.cells), None)


def is_unplayed(board: Board, rect: Rect) -> bool:
    return board.hidden(rect).area == rect.clip(board.bounds).area


def rewind(board: Board, stop: Stop) -> Move | None:
    """Undo until nothing is revealed, and return the move that revealed first.

    It is None if there was no such move, or if the history does not go back that far.
    """
    move = None
    while board.revealed_count and (move := board.undo()) is not None:
        stop.check()
    return move


def beginning(board: Board, stop: Stop) -> Point:
    """Where play began, or else the middle. It uses up the board, so give it a copy."""
    first, middle = rewind(board, stop), middle_of(board.bounds)
    if first is not None:
        return place_of(first) or middle
    return middle if middle in board.revealed else next(iter(board.revealed), middle)


def new_ground(board: Board, near: Point) -> Point:
    """`near` if nothing has been played round it, or else such a cell further along its row."""
    row, col = near
    way = 1 if col <= 0 else -1  # towards the middle, and so away from the world's edge
    for distance in (0, *(2 * _UNTOUCHED << doublings for doublings in range(52))):
        around = Rect(row, col + way * distance, 1, 1).grow(_UNTOUCHED)
        if is_unplayed(board, around) and board.flags.isdisjoint(around):
            return row, col + way * distance
    raise BoardError("there is no new ground along this row; go to another")
