"""A grid as plain text or CSV, perhaps under a title and a `rows cols` line."""

import re
from itertools import dropwhile, takewhile

from ..._base.geometry import MAX_SIDE, Rect
from ..._game.position import Position
from .fields import DELIMITERS, delimiter_of, fields_of
from .lines import Line, error_at
from .symbols import build, is_starred, row_of
from .title import MAX_TITLES, ink, is_title

_GAP_OR_ROW = "this may be a gap or a row of safe cells; add a `rows cols` line above the grid"
_SIZE = re.compile(r"[\s,;|]*(\d{1,19})(?:[\s,;|]+| x )(\d{1,19})[\s,;|]*")


def read(whole: list[Line], size: Rect | None) -> Position:
    untitled = _below_title(whole)
    lines, size = _below_size(untitled, size)
    rows = _rows(lines)
    if any(row.text.strip("* ") for row in rows):
        return build(_dotted(rows, size) if is_starred(rows) else _without_spaces(rows), size)
    if not size and untitled != whole and rows and not rows[0].text.strip():
        raise error_at(rows[0].number, _GAP_OR_ROW)
    return build(_spaced(rows, size), size, trimmed=True)


def _bare(text: str) -> str:
    """A line without quotes or the .0 of 1.0, and empty if it has only delimiters."""
    bare = re.sub(r"""["']|(?<=\d)\.0+\b""", "", text)
    return bare if bare.strip(DELIMITERS) else ""


def _below_title(lines: list[Line]) -> list[Line]:
    inked = [line for line in lines if ink(line.text)]
    row = _bare(inked.pop().text) if inked else ""
    titles = list(takewhile(lambda line: is_title(line.text, row), inked[:MAX_TITLES]))
    if not titles:
        return lines
    return list(dropwhile(lambda line: not line.text, lines[titles[-1].number :]))


def _below_size(lines: list[Line], size: Rect | None) -> tuple[list[Line], Rect | None]:
    """The lines between `rows cols` and the `0 0` that ends a contest's input, and the size."""
    inked = [line for line in lines if ink(line.text)]
    if not (match := inked and _SIZE.fullmatch(_bare(inked[0].text))):
        return lines, size
    (first, *below), stated = inked, Rect(0, 0, int(match[1]), int(match[2]))
    end = below.pop().number if below and ink(below[-1].text) == "00" else lines[-1].number + 1
    # Above a grid two cells wide, two true counts of the mines below could be its first row.
    under = ink(below[0].text).upper() if below else ""
    if len(under) == 2 and ink(first.text) == 2 * str(under.count("M") + under.count("X")):
        if stated[2:] != (len(below), 2) or size not in (None, stated):
            return lines, size
        if not size:
            raise error_at(first.number, "this may be the size or a row; give size=(rows, cols)")
    if not all(1 <= side <= MAX_SIDE for side in stated[2:]):
        raise error_at(first.number, f"rows and cols must be from 1 to {MAX_SIDE}")
    if size and size != stated:
        raise error_at(first.number, f"the size is {stated[2:]}, not the {size[2:]} asked for")
    return [line for line in lines if first.number < line.number < end], stated


def _rows(lines: list[Line]) -> list[Line]:
    """Each line as a string with one character to a cell, and spaces as they stand."""
    sample = [line for line in lines if ink(line.text)] or lines
    if not (sample and (delimiter := delimiter_of(sample[0].text))):
        return [Line(number, _bare(text)) for number, text in lines]
    table = [(number, fields_of(text, delimiter)) for number, text in lines if text.strip(" ")]
    if all(sum(map(bool, fields)) < 2 for _, fields in table):
        column = [Line(number, "".join(fields)) for number, fields in table if any(fields)]
        if any(len(row.text) > 1 for row in column):
            return column  # whole rows in one column of a spreadsheet
    rows = [row_of(fields, number) for number, fields in table]
    return _trimmed(rows) if any(row.text.strip("* ") for row in rows) else rows


def _trimmed(rows: list[Line]) -> list[Line]:
    """A table without its margin, unless an empty field among dots shows that those are cells."""
    filled = [row for row in rows if row.text.strip()]
    left = min(len(text) - len(text.lstrip()) for _, text in filled)
    right = max(len(text.rstrip()) for _, text in filled)
    for number, text in filled:
        if " " in text[left:right]:
            if is_starred(rows):
                return [Line(row.number, row.text.replace(" ", ".")) for row in rows]
            raise error_at(number, f"cell {text.index(' ', left) + 1} is empty")
    return [Line(number, text[left:right]) for number, text in filled]


def _without_spaces(rows: list[Line]) -> list[Line]:
    return [Line(number, "".join(text.split())) for number, text in rows if text.strip()]


def _fits(rows: list[Line], size: Rect | None) -> bool:
    widths = {len(row.text) for row in rows}
    return (len(rows), *widths) == size[2:] if size else len(widths) == 1


def _dotted(rows: list[Line], size: Rect | None) -> list[Line]:
    """Beside dots, spaces may only separate, or may be cells too."""
    whole = [row for row in rows if row.text]
    loose = [row for row in whole if row.text.strip()]
    tight = _without_spaces(loose)
    if whole != loose and _fits(whole, size):  # lines of spaces as wide as the rows
        if size:
            return whole
        if tight == loose or not _fits(tight, size):
            raise error_at(next(row.number for row in whole if row.text.isspace()), _GAP_OR_ROW)
    if not _fits(loose, size):
        return tight
    if not _fits(tight, size):
        return loose
    for number, text in loose:
        if re.sub(r"\S", ".", text) != re.sub(r"\S", ".", loose[0].text):
            raise error_at(number, "spaces may be cells or padding; add a `rows cols` line")
    return tight


def _spaced(rows: list[Line], size: Rect | None) -> list[Line]:
    """In a grid of stars and spaces, an editor may have trimmed a safe row down to nothing."""
    filled = [row for row in rows if row.text]
    if size:
        if len(filled) != size.height:
            filled = rows[: size.height] + [row for row in rows[size.height :] if row.text.strip()]
        return [Line(number, text.rstrip()) for number, text in filled]
    trimmable = any(" " in text for _, text in filled) and all(t[-1] != " " for _, t in filled)
    if not trimmable:
        return filled
    return [row for row in rows if filled[0].number <= row.number <= filled[-1].number]
