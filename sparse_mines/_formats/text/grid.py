"""A grid as plain text, CSV or a literal, perhaps under a title and a line that gives its size."""

import re
from collections.abc import Sequence
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from ..._base.errors import FormatError
from ..._base.geometry import MAX_SIDE, Rect
from . import literal
from .fields import PADDING, delimiter_of, ink
from .lines import Line, error_at, numbered
from .rows import (
    ADD_A_SIZE_LINE,
    GAP_OR_ROW,
    Alphabet,
    bare,
    check,
    choose,
    refuse_spaces_as_cells,
    row_of,
    split,
)
from .title import could_be_row, is_title

_ROWS_COLS = re.compile(r"(?P<rows>\d{1,19})(?:[\s,;|]+| x )(?P<cols>\d{1,19})")
_ROWS_COLS_MINES = re.compile(
    r"(?P<rows>\d{1,19})[\s,;|]+(?P<cols>\d{1,19})[\s,;|]+(?P<mines>\d{1,38})"
)
_WIDTH_HEIGHT_MINES = re.compile(r"(?i)(?P<cols>\d{1,19})x(?P<rows>\d{1,19})x(?P<mines>\d{1,38})")
MINE_SYMBOLS = "*MmXx"
_LABEL = re.compile(r"-?[0-9]+")
_LINES_ABOVE_AXES = 4


class ParsedGrid(NamedTuple):
    rows: list[str]  # where spaces are cells, a row may lack its last ones
    lines: list[int]  # the number of each row's line
    bounds: Rect
    alphabet: Alphabet
    mines: int | None = None  # the total, if the line with the size states one


def read(text: str, alphabets: Sequence[Alphabet], size: Rect | None = None) -> ParsedGrid:
    """The one grid in a text, in whichever of the alphabets fits it best."""
    symbols = "".join(alphabet.symbols for alphabet in alphabets)
    if (items := literal.parse(text, symbols)) is not None:
        return from_literal(items, alphabets, size)
    lines = numbered(text)
    try:
        return _from_lines(lines, alphabets, symbols, size)
    except FormatError:
        _refuse_axes(lines)  # They cause all kinds of error, whose advice would mislead.
        raise


def _from_lines(
    whole: list[Line], alphabets: Sequence[Alphabet], symbols: str, size: Rect | None
) -> ParsedGrid:
    titles, lines = _part_titles(whole, symbols)
    lines, size, mines = _below_size(lines, size, alphabets)
    alphabet = choose(alphabets, lines)
    rows = split(lines, alphabet, size)
    grid = _checked(rows, alphabet, size)._replace(mines=mines)
    if not size and titles and not ink(whole[rows[0].number - 1].text):
        raise error_at(rows[0].number, GAP_OR_ROW)
    if titles and not (size and all(grid.rows)):  # a size would show that a row is missing
        _refuse_possible_rows(titles, [whole[row.number - 1].text for row in rows], grid, symbols)
    if size:  # it tells the rows from the gaps
        return grid
    for above, row in pairwise(rows):
        if row.number > above.number + 1:
            fix = ADD_A_SIZE_LINE if alphabet.hides_mines else "give the size"
            cause = f"a blank line parts two grids; remove it, or {fix} if they are one"
            raise error_at(above.number + 1, cause)
    return grid


def from_literal(
    items: list[literal.Item], alphabets: Sequence[Alphabet], size: Rect | None
) -> ParsedGrid:
    rows = list(map(_literal_row, items))
    alphabet = choose(alphabets, rows)
    if " " not in alphabet.symbols and all(isinstance(item.value, str) for item in items):
        if alphabet.hides_mines:
            refuse_spaces_as_cells(rows)
        rows = [Line(number, text.replace(" ", "")) for number, text in rows]
    return _checked(rows, alphabet, size)


def _checked(rows: list[Line], alphabet: Alphabet, size: Rect | None) -> ParsedGrid:
    bounds = check(rows, alphabet, size)
    return ParsedGrid([row.text for row in rows], [row.number for row in rows], bounds, alphabet)


def _literal_row(item: literal.Item) -> Line:
    line, row = item
    if isinstance(row, str):
        return Line(line, row)
    if not isinstance(row, list | tuple):
        raise error_at(line, f"a row is a list or a string, not {type(row).__name__}")
    cells = [c if isinstance(c, str) or c in range(10) else _kind_of(c) for c in row]
    return row_of(list(map(str, cells)), line)


def _kind_of(cell: object) -> str:
    return "float" if isinstance(cell, float) else type(cell).__name__


def _refuse_axes(lines: list[Line]) -> None:
    """Axes are a line of column numbers, above rows that start with their own numbers in turn."""
    inked = [(n, re.split(f"[{PADDING}]+", text.strip(PADDING))) for n, text in lines]
    inked = [(number, tokens) for number, tokens in inked if "".join(tokens).strip("-+=_")]
    for at, (number, tokens) in enumerate(inked[:_LINES_ABOVE_AXES]):
        starts = [row[0] if row[1:] else "" for _, row in inked[at + 1 :]]
        if tokens[1:] and _count_up(tokens) and _count_up(starts):
            cause = "the axes are numbered; remove these column numbers, and the number of each row"
            raise error_at(number, cause) from None


def _count_up(labels: list[str]) -> bool:
    """Only last digits are compared, since long numbers may be cut. Negative ones count down."""
    if not labels or not all(map(_LABEL.fullmatch, labels)):
        return False
    return all((int(b[-1]) - int(a[-1])) % 10 in (1, 9) for a, b in pairwise(labels))


def _part_titles(lines: list[Line], symbols: str) -> tuple[list[Line], list[Line]]:
    """The titles, and the lines below them. The last line is surely no title."""
    inked = [line for line in lines if ink(line.text)]
    delimiter = delimiter_of(inked[-1].text) if inked else None
    titles = list(takewhile(lambda line: is_title(line, symbols, delimiter), inked[:-1]))
    if not titles:
        return [], lines
    return titles, list(dropwhile(lambda line: not line.text, lines[titles[-1].number :]))


def _refuse_possible_rows(
    titles: list[Line], texts: list[str], grid: ParsedGrid, symbols: str
) -> None:
    """`texts` are the rows of the grid as the file spells them."""
    if all(row == row.upper() for row in grid.rows):  # the "me" of "saved by me" is then no cells
        symbols = symbols.upper()
    spaced = len(texts[0].split()) == grid.bounds.width
    has_empty_cells = sum(len(ink(text)) for text in texts) < grid.bounds.area
    for number, text in titles:
        one_cell = has_empty_cells and delimiter_of(text) and " " not in text.strip(PADDING)
        if one_cell or could_be_row(text, symbols, grid.bounds.width, spaced):
            raise error_at(number, "this could be a row; if this line is a title, remove it")


def _below_size(
    lines: list[Line], size: Rect | None, alphabets: Sequence[Alphabet]
) -> tuple[list[Line], Rect | None, int | None]:
    """The lines between the size and the `0 0` that ends a contest, the size, and the total."""
    hides_mines = any(alphabet.hides_mines for alphabet in alphabets)
    first, *below = [line for line in lines if ink(line.text)] or [Line(0, "")]
    text = bare(first.text).strip(PADDING)
    match = _ROWS_COLS.fullmatch(text)
    if below and not match:
        match = _WIDTH_HEIGHT_MINES.fullmatch(text) or _ROWS_COLS_MINES.fullmatch(text)
    if not match:
        return lines, size, None
    stated = Rect(0, 0, int(match["rows"]), int(match["cols"]))
    closed = match.re is _ROWS_COLS and below and ink(below[-1].text) == "00"
    end = below.pop().number if closed else lines[-1].number + 1
    under = ink(below[0].text).upper() if below else ""
    if match.re is _ROWS_COLS_MINES and _is_a_row(first, lines, match, alphabets):
        return lines, size, None
    # Above a grid two cells wide, two true counts of the mines below could be its first row.
    counts = "012" if hides_mines else str(under.count("M") + under.count("X"))
    if len(under) == 2 and ink(first.text) in [2 * count for count in counts]:
        if stated[2:] != (len(below), 2) or size not in (None, stated):
            return lines, size, None
        if not size:
            fix = ADD_A_SIZE_LINE if hides_mines else "give size=(rows, cols)"
            raise error_at(first.number, f"this may be the size or a row; {fix}")
    if not all(1 <= side <= MAX_SIDE for side in stated[2:]):
        raise error_at(first.number, f"rows and cols must be from 1 to {MAX_SIDE}")
    if size and size != stated:
        raise error_at(first.number, f"the size is {stated[2:]}, not the {size[2:]} asked for")
    mines = None if match.re is _ROWS_COLS else int(match["mines"])
    return [line for line in lines if first.number < line.number < end], stated, mines


def _is_a_row(
    first: Line, lines: list[Line], numbers: re.Match[str], alphabets: Sequence[Alphabet]
) -> bool:
    """Whether three numbers are the digits of a first row, and not ROWS COLS MINES."""
    below = [line for line in lines if line.number > first.number]
    alphabet, size = (
        choose(alphabets, below),
        Rect(0, 0, int(numbers["rows"]), int(numbers["cols"])),
    )
    as_row, as_size = _is_grid(lines, alphabet, None), _is_grid(below, alphabet, size)
    cells = [ink(bare(line.text)) for line in below if ink(line.text)]
    if as_row and as_size and alphabet.hides_mines:
        raise error_at(first.number, f"this may be the size or a row; {ADD_A_SIZE_LINE}")
    if as_row and as_size:  # True digits that fit as a size never give the true total too.
        return sum(map("".join(cells).count, MINE_SYMBOLS)) != int(numbers["mines"])
    # If neither fits, the error should be that of the likelier one.
    return as_row or (not as_size and len(ink(numbers[0])) == 3 == len(cells[0]))


def _is_grid(lines: list[Line], alphabet: Alphabet, size: Rect | None) -> bool:
    try:
        check(split(lines, alphabet, size), alphabet, size)
    except FormatError:
        return False
    return True
