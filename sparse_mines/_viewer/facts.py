"""What the page may be told about a board. None of it gives a mine away while the game is on."""

from typing import Any

from .. import Board, State

GAME_OVER = "the game is over; undo, or start a new one"

_MOST_FOR_BBBV = 2**17  # with at most this many mines, the 3BV takes milliseconds to count


def is_endless(board: Board) -> bool:
    return board.bounds.top < 0  # a finite board starts at row 0


def is_over(board: Board) -> bool:
    return board.state != State.PLAYING and not board.keep_playing


def is_finished(board: Board) -> bool:
    """Whether the mines and the seed may be shown. An endless world always has more to play."""
    return is_over(board) and not is_endless(board)


def room_for_mines(rows: int, cols: int) -> int:
    """How many fit, if the first click and its neighbours are to be clear."""
    return rows * cols - min(rows, 3) * min(cols, 3)


def has_safe_start(board: Board) -> bool:
    """Whether the page can make the next click safe, wherever it is."""
    if board.revealed_count or board.seed is None:
        return False
    return board.density is not None or len(board.mines) <= room_for_mines(*board.bounds[2:])


def public_facts(board: Board) -> dict[str, Any]:
    is_listed, is_won = board.density is None, board.state == State.WON
    left = len(board.mines) - len(board.flags) if is_listed and not is_won else 0
    has_bbbv = is_won and is_listed and len(board.mines) <= _MOST_FOR_BBBV
    return {
        "bounds": list(map(str, board.bounds)),
        "endless": is_endless(board),
        "state": State.PLAYING if is_endless(board) and not is_over(board) else board.state,
        "over": is_over(board),
        "overWords": GAME_OVER,
        "minesLeft": str(left) if is_listed else None,
        "minesHit": str(board.exploded_count),
        "flags": str(len(board.flags)),
        "density": board.density,
        "safeStart": has_safe_start(board),
        "revealed": str(board.revealed_count),
        "isFilling": board.pending_count > 0,
        "canUndo": board.undo_count > 0,
        "bbbv": str(board.stats().bbbv) if has_bbbv else None,
        "seed": str(board.seed) if is_finished(board) and board.seed is not None else None,
    }
