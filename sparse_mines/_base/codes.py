"""The words for what a player sees: a cell's code and symbol, and how the game stands."""

from enum import IntEnum, StrEnum


class Cell(IntEnum):
    """The codes in the array that `view` returns. 0 to 8 are revealed counts.

    >>> Cell(10), Cell(10).symbol
    (<Cell.FLAGGED: 10>, 'F')
    """

    BLANK = 0
    ONE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    EXPLODED = 9
    FLAGGED = 10
    OFF_BOARD = 254
    HIDDEN = 255

    @property
    def symbol(self) -> str:
        """How text shows it: `B`, `1` to `8`, `X`, `F`, `E` if hidden, or a space off the board."""
        return SYMBOL_OF[self]


# SYMBOLS[code] spells every code from BLANK to FLAGGED.
SYMBOLS = tuple("B12345678XF")
SYMBOL_OF = dict(enumerate(SYMBOLS)) | {Cell.OFF_BOARD.value: " ", Cell.HIDDEN.value: "E"}
DENSE_SYMBOLS = "EMB12345678X"


class State(StrEnum):
    """How a game stands. Each equals its string.

    >>> Board(9, 9).state == State.PLAYING == "playing"
    True
    """

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
