"""Turns the lines of a grid into rows of symbols, in an alphabet that the caller gives."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..._base.errors import FormatError
from ..._base.geometry import Rect
from .fields import DELIMITERS, PADDING, clean, delimiter_of, fields_of, ink
from .lines import Line, error_at

GAP_OR_ROW = "this may be a gap or a row of safe cells; give the size"
ADD_A_SIZE_LINE = "put a line WIDTHxHEIGHTxMINES first"  # for a puzzle, which takes no `size`
_FILL_OR_SIZE = (
    "write 0 for a blank and ? for a hidden cell. "
    f"If it is only padding, remove it or {ADD_A_SIZE_LINE}"
)


class Alphabet(NamedTuple):
    symbols: str  # in each case that is allowed; with a space among them, spaces can be cells
    legend: str  # what an error says that a grid may hold
    safe: str = ""  # what an empty field of a table stands for, if it has nothing but `mines`
    mines: str = ""
    hides_mines: bool = False  # whether a digit may count mines that the grid does not show


def choose(alphabets: Sequence[Alphabet], rows: list[Line]) -> Alphabet:
    """The first of the alphabets that have the most cells of these rows."""
    cells = ink("".join(row.text for row in rows))
    return max(alphabets, key=lambda alphabet: sum(map(cells.count, alphabet.symbols)))


def row_of(fields: list[str], line: int) -> Line:
    """Separate cells as one string, with a space for each empty one."""
    if set(map(len, fields)) != {1}:
        fields = [re.sub(r"^(\d)([.,]0+)?([eE]\+?0+)?$", r"\1", clean(f)) or " " for f in fields]
        for col, cell in enumerate(fields):
            if len(cell) > 1:
                cause = f"cell {col + 1} is {cell[:40]!r}, not one symbol"
                raise error_at(line, f"{cause}; correct it, or remove the line if it is a title")
    return Line(line, "".join(fields))


def bare(text: str) -> str:
    """A line without quotes, the delimiters at its ends, or the .0 of 1.0."""
    unquoted = text.replace('"', "").replace("'", "")
    return re.sub(r"\.(?<=\d\.)0+\b", "", unquoted).strip(DELIMITERS)


def split(lines: list[Line], alphabet: Alphabet, size: Rect | None) -> list[Line]:
    """The rows in these lines, with one character to a cell."""
    sample = [line.text for line in lines if ink(line.text)] or [line.text for line in lines]
    inner = [bare(text).strip(PADDING) for text in sample]
    # A spreadsheet may hold whole rows in one column, with nothing but empty fields beside them.
    whole_rows = not any(map(delimiter_of, inner)) and any(len(text) > 1 for text in inner)
    if sample and not whole_rows and (delimiter := delimiter_of(sample[0])):
        filled = [line for line in lines if line.text.strip(" ")]
        rows = [row_of(fields_of(row, delimiter), row.number) for row in filled]
        if alphabet.hides_mines and not size:
            _refuse_empty_fields(rows, filled, delimiter)
        return _table(rows, alphabet)
    rows = [Line(number, bare(text)) for number, text in lines]
    tight = [Line(number, "".join(text.split())) for number, text in rows if text.strip()]
    if " " not in alphabet.symbols:
        if alphabet.hides_mines and not size:
            refuse_spaces_as_cells(rows)
        return tight
    if any(text.strip(alphabet.mines) for _, text in tight):
        return _with_or_without_spaces(rows, tight, size)
    return _mines_and_spaces(rows, size)


def check(rows: list[Line], alphabet: Alphabet, size: Rect | None) -> Rect:
    """The bounds of the grid. Where spaces are cells, `size` puts back those that were trimmed."""
    if not (rows if size else any(row.text for row in rows)):
        raise FormatError("the file holds no board")
    _, _, height, width = bounds = size or Rect(0, 0, len(rows), len(rows[0].text))
    trimmed = " " in alphabet.symbols and not any(alphabet.safe in row.text for row in rows)
    for number, text in rows:
        if rest := text.lstrip(alphabet.symbols):
            what = "empty" if rest[0] == " " else repr(re.sub("[\udc80-\udcff]", "\ufffd", rest[0]))
            cause = f"cell {len(text) - len(rest) + 1} is {what}; {alphabet.legend}"
            hint = "; if this line is a title, remove it" if number == rows[0].number else ""
            raise error_at(number, cause + hint)
        if len(text) > width or (len(text) < width and not (trimmed and size)):
            source = "the size says" if size else f"line {rows[0].number} has"
            hint = "; if spaces were trimmed, give the size" if trimmed and not size else ""
            raise error_at(number, f"the row has {len(text)} cells but {source} {width}{hint}")
    if len(rows) != height:
        raise error_at(number, f"the grid ends after {len(rows)} rows but its size says {height}")
    return bounds


def _refuse_empty_fields(rows: list[Line], lines: list[Line], delimiter: str) -> None:
    """In a puzzle, what looks like a margin could be hidden cells, which the digits count."""
    framed = delimiter == "|" and all(re.fullmatch(r" *\|.*\| *", text) for _, text in lines)
    for number, text in rows:
        cells = text[1:-1] if framed else text
        if " " in cells:
            raise error_at(number, f"cell {cells.index(' ') + 1} is empty; {_FILL_OR_SIZE}")


def refuse_spaces_as_cells(rows: list[Line]) -> None:
    """Many games print a blank as a space. Dropping it would make neighbours of cells apart.

    So no gap may have room for another cell, nor may one row start a cell later than another.
    """
    places = [(number, [at.start() for at in re.finditer(r"\S", text)]) for number, text in rows]
    places = [(number, cols) for number, cols in places if cols]
    step = min((b - a for _, cols in places for a, b in pairwise(cols)), default=1)
    left = min((cols[0] for _, cols in places), default=0)
    for number, cols in places:
        if any(b - a >= 2 * step for a, b in pairwise([left - step, *cols])):
            raise error_at(number, f"a space here could be a cell; {_FILL_OR_SIZE}")


def _table(rows: list[Line], alphabet: Alphabet) -> list[Line]:
    """Empty fields are a margin round the grid, unless they can only be its safe cells."""
    filled = [row for row in rows if row.text.strip()]
    left = min((len(text) - len(text.lstrip()) for _, text in filled), default=0)
    right = max((len(text.rstrip()) for _, text in filled), default=0)
    inner = [Line(number, text[left:right]) for number, text in filled]
    only_mines = not any(text.strip(alphabet.mines + " ") for _, text in rows)
    holes = " " in alphabet.symbols and any(" " in text for _, text in inner)
    if alphabet.safe and (only_mines or holes):
        return [Line(number, text.replace(" ", alphabet.safe)) for number, text in rows]
    return inner


def _fits(rows: list[Line], size: Rect | None) -> bool:
    widths = {len(row.text) for row in rows}
    return (len(rows), *widths) == size[2:] if size else len(widths) == 1


def _with_or_without_spaces(rows: list[Line], tight: list[Line], size: Rect | None) -> list[Line]:
    """Beside another symbol for a safe cell, spaces may only separate, or may be cells too."""
    whole = [row for row in rows if row.text]
    loose = [row for row in whole if row.text.strip()]
    if whole != loose and _fits(whole, size):  # lines of spaces as wide as the rows
        if size:
            return whole
        if tight == loose or not _fits(tight, size):
            raise error_at(next(row.number for row in whole if row.text.isspace()), GAP_OR_ROW)
    if not _fits(loose, size):
        return tight
    if not _fits(tight, size):
        return loose
    for number, text in loose:
        if re.sub(r"\S", ".", text) != re.sub(r"\S", ".", loose[0].text):
            raise error_at(number, "spaces may be cells or padding; give the size")
    return tight


def _mines_and_spaces(rows: list[Line], size: Rect | None) -> list[Line]:
    """An editor may have trimmed a safe row down to nothing, so an empty line can be a row."""
    filled = [row for row in rows if row.text]
    if size:
        if len(filled) != size.height:
            filled = rows[: size.height] + [row for row in rows[size.height :] if row.text.strip()]
        return [Line(number, text.rstrip()) for number, text in filled]
    if any(text.endswith(" ") for _, text in filled):  # so nothing was trimmed
        return [row for row in rows if filled[0].number <= row.number <= filled[-1].number]
    return rows
