"""The one rule for what may be skipped above a board."""

import re

from .fields import PADDING, ink

_WORD = re.compile(rf"[^\s{PADDING}]+")
_NUMBER = re.compile(r"\d+(?:[.x]\d+)*")  # with dates and sizes, as in 1.3.2026 and 9x9


def is_title(text: str, symbols: str, row: str = "") -> bool:
    """Whether a line has three different letters that are not symbols, and nothing like a row.

    Like a row is a word of which two thirds are symbols, or a run of as many symbols as `row` has
    cells. So neither two slips nor a note can make a row into a title. A row in a wholly different
    alphabet could pass, so the reader of grids also refuses a title that is as wide as a row.
    """
    if not (text.islower() or row != row.upper()):  # the "me" of "Game" is then no pair of cells
        symbols = "".join(symbol for symbol in symbols if not symbol.islower())
    cells = f"[{re.escape(symbols)}]"
    # The letters of a Windows code page cannot be decoded, so all that is not ASCII counts.
    letters = {char for char in re.sub(cells, "", text) if char.isalpha() or not char.isascii()}
    words = _WORD.findall(_NUMBER.sub("", text))
    return (
        len(letters) >= 3
        and not any(3 * len(re.findall(cells, word)) >= 2 * len(word) for word in words)
        and not (row and re.search(f"{cells}{{{len(row)}}}", ink(text)))
    )
