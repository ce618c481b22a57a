"""What the package raises, besides `TypeError` for a wrong type and `OSError` for a file."""


class BoardError(ValueError):
    """A value that the rules do not allow; the base of the other errors. Nothing has changed.

    >>> Board(0, 9)
    Traceback (most recent call last):
    sparse_mines._base.errors.BoardError: rows must be from 1 to ...
    """


class OutOfBoundsError(BoardError, IndexError):
    """A cell outside the board, or outside the rectangle that a move is confined to.

    >>> Board(9, 9).reveal(-1, 0)
    Traceback (most recent call last):
    sparse_mines._base.errors.OutOfBoundsError: cell (-1, 0) is outside the board, ...
    """


class GameOverError(BoardError):
    """A reveal or a chord that would change a game already won or lost.

    >>> Board.from_dense(["XE"]).reveal(0, 1)
    Traceback (most recent call last):
    sparse_mines._base.errors.GameOverError: cannot reveal (0, 1): the game is lost; ...
    """


class FormatError(BoardError):
    """A file that is damaged, ambiguous or in no known format.

    >>> Board.from_bytes(b"junk")
    Traceback (most recent call last):
    sparse_mines._base.errors.FormatError: ...
    """


class TooLargeError(BoardError):
    """A result that would pass a documented size limit. It is raised before the memory is taken.

    >>> Board(10**6, 10**6).view()
    Traceback (most recent call last):
    sparse_mines._base.errors.TooLargeError: a view of 1,000,000 x 1,000,000 cells ...
    """


class NotListedError(BoardError, TypeError):
    """A request for every mine, of a board whose mines are made on demand."""
