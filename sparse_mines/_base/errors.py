"""What the package raises, besides `TypeError` for a wrong type and `OSError` for a file."""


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
