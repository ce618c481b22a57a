"""The one rule for what may be skipped above a board."""

import re

from .fields import PADDING, fields_of
from .lines import Line

# The letters of a Windows code page cannot be decoded, and arrive as surrogates.
# A word takes in a short one before it, as in "My board", and a number after it.
_LETTERS = re.compile(r"(?:[A-Z][a-z] )?(?:[^\W\d_]|[\udc80-\udcff])+(?: #?\d+)?")
_TOKEN = re.compile(rf"[^\s{PADDING}]+")
_SIZE_OR_DATE = re.compile(r"\d+(?:[-./:x]\d+)+")
_FIRST_EAST_ASIAN = "\u2e80"


def is_title(line: Line, symbols: str, delimiter: str | None = None) -> bool:
    """Whether a line holds a word, and fills no field but its first."""
    has_word = any(_is_word(run, symbols.replace(" ", "")) for run in _LETTERS.findall(line.text))
    return has_word and not (delimiter and any(fields_of(line, delimiter)[1:]))


def _is_word(run: str, symbols: str) -> bool:
    """Two slips cannot make three characters that are no symbols, as G, a and " " in "Game 1"."""
    others = set(run) - set(symbols + "09")
    return len(others) >= (2 if min(run) >= _FIRST_EAST_ASIAN else 3)


def could_be_row(text: str, symbols: str, width: int, spaced: bool) -> bool:
    """Whether a title could still be a row: in other symbols, in words, or with a note on it."""
    tokens = _TOKEN.findall(text)
    if len(tokens) == 1 and not text.istitle() and (text.isascii() or len(tokens[0]) == width):
        return True
    if spaced and len(tokens) == width:
        return True
    cells = symbols.replace(" ", "")
    # In a line that is about as long as a spaced row, a space is no sign of a word.
    usual = cells + " " if spaced and abs(len(text) - 2 * width + 1) <= 2 else cells
    text = _SIZE_OR_DATE.sub("", text)
    beside_words = _LETTERS.sub(lambda run: "" if _is_word(run[0], usual) else run[0], text)
    return 3 * sum(map(beside_words.count, set(cells))) >= width
