"""What the package raises, besides `TypeError` for a wrong type and `OSError` for a file."""

import sys
import warnings


class BoardError(ValueError):
    """A value that the rules do not allow."""


class OutOfBoundsError(BoardError, IndexError):
    """A cell outside the board, or outside the rectangle that a move is confined to."""


class GameOverError(BoardError):
    """A reveal or a chord that would change a game already won or lost."""


class FormatError(BoardError):
    """A file that is damaged, ambiguous or in no known format."""


class TooLargeError(BoardError):
    """A result that would pass one of the documented size limits."""


class NotListedError(BoardError, TypeError):
    """A request for every mine, of a board whose mines are made on demand."""


def warn(message: str) -> None:
    """A `UserWarning` that points at the caller's line, however deep in the package it arises."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "sparse_mines":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
