"""The one rule for what may be skipped above a board."""

import re

from ..._base.codes import DENSE_SYMBOLS
from .fields import DELIMITERS, LOST_VALUE, delimiter_of

MAX_TITLES = 100
_TOKEN = re.compile(r"""[^\s;,|"']+""")
_NOT_INK = str.maketrans("", "", DELIMITERS + " \"'")
_LETTERS = re.compile(r"(?:[^\W\d_]|\ufffd){3,}")
_SYLLABLE = re.compile(r"[\u3040-\ud7af]")  # Chinese, Japanese or Korean


def ink(text: str) -> str:
    """A line without its spaces, delimiters and quotes."""
    return text.translate(_NOT_INK)


def is_title(text: str, row: str = "") -> bool:
    """Whether a line has a word, and could not be a row like `row` with slips or a note in it."""
    text = _SYLLABLE.sub("aa", LOST_VALUE.sub("?", text)).strip()
    if not any(map(_is_word, _LETTERS.findall(f"{text} {ink(text)}"))):
        return False
    if row.islower() or not text.istitle():  # else the "me" of "Game" is plainly not two cells
        text = text.upper()
    width, cells = len(ink(row)), set(DENSE_SYMBOLS if ink(row).strip("*.") else "*.")
    usual = cells | set(row)
    off_width = abs(len(ink(text)) - width) > (0 if text.istitle() and text.isalpha() else 2)
    short_word = off_width and re.search("(?i)[aiou]", text)  # as "Map" is
    two_slips = sum(char not in usual for char in text) <= 2 and not short_word
    first, *rest = tokens = _TOKEN.findall(text)
    wrong = sum(char not in cells for char in first)
    starts_as_row = len(first) == width and wrong <= (min(1, width // 3) if rest else width / 2)
    parts = [*tokens, tokens[-1][-width:]] if width > 2 else tokens
    holds_row = any(len(p) == width and set(p) <= cells and not p.isdigit() for p in parts)
    lone_cells = sum(token in cells for token in tokens)
    half_a_row = 2 * lone_cells >= width and lone_cells > (0 if delimiter_of(text) else 1)
    return not (two_slips or starts_as_row or holds_row or half_a_row)


def _is_word(letters: str) -> bool:
    """Cells are letters too, so a word needs a fair share of other ones."""
    others = sum(letter not in DENSE_SYMBOLS for letter in letters.upper())
    return others >= 2 and (letters.istitle() or 3 * others > len(letters))
