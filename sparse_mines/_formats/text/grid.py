"""A grid as plain text or CSV, perhaps under a title and a `rows cols` line."""

import re
from itertools import dropwhile, takewhile

from ..._base.codes import DENSE_SYMBOLS
from ..._base.geometry import MAX_SIDE, Rect
from ..._game.position import Position
from .fields import DELIMITERS, Line, clean, delimiter_of, error_at, fields_of
from .symbols import build, is_starred, row_of

_GAP_OR_ROW = "this may be a gap or a row of safe cells; add a `rows cols` line above the grid"
_NOISE = str.maketrans("", "", DELIMITERS + " \"'")
_SIZE = re.compile(
    r"""[\s"',;|]*(\d{1,19})(?:\.0+)?(?:[\s"',;|]+| x )(\d{1,19})(?:\.0+)?[\s"',;|]*"""
)


def read(texts: list[str], size: Rect | None) -> Position:
    lines = _below_title([Line(number, text) for number, text in enumerate(texts, 1)])
    titled = len(lines) < len(texts)
    stated, lines = _below_size(lines, size)
    size = stated or size
    rows = _rows(lines)
    if not is_starred(rows):
        return build(_without_spaces(rows), size)
    if any("." in row.text for row in rows):
        return build(_dotted(rows, size), size)
    if not size and titled and rows and not rows[0].text.strip():
        raise error_at(rows[0].number, _GAP_OR_ROW)
    return build(_spaced(rows, size), size, padded=size is not None)


def _ink(line: Line) -> str:
    return line.text.translate(_NOISE)


def _below_title(lines: list[Line]) -> list[Line]:
    inked = [line for line in lines if _ink(line)]
    titles = list(takewhile(lambda line: _is_title(line, len(_ink(inked[-1]))), inked[:-1]))
    if not titles:
        return lines
    return list(dropwhile(lambda line: not line.text, lines[titles[-1].number :]))


def _is_title(line: Line, width: int) -> bool:
    """A title has words. A first row with a slip or a note in it must not pass for one."""
    words = [word for word in re.split(r"""[\s;,|"']+""", line.text.upper()) if word]
    rowlike = [word for word in words if set(word) <= set(DENSE_SYMBOLS + "*.")]
    single = sum(len(word) == 1 for word in rowlike)
    mostly_cells = 2 * single >= width and (single > 1 or delimiter_of(line.text))
    if mostly_cells or (rowlike[:1] == words[:1] and len(words[0]) == width):
        return False
    ink = "".join(words)
    foreign = [char for char in ink if char.isalpha() and char not in DENSE_SYMBOLS]
    return len(set(foreign)) >= 2 and (len(ink) != width or 2 * len(foreign) > width)


def _below_size(lines: list[Line], size: Rect | None) -> tuple[Rect | None, list[Line]]:
    inked = [line for line in lines if _ink(line)]
    match = _SIZE.fullmatch(inked[0].text) if inked else None
    if not match:
        return None, lines
    first, stated = inked[0], Rect(0, 0, int(match[1]), int(match[2]))
    if _could_be_a_row(first, inked[1:]):
        if stated[2:] != (len(inked) - 1, 2) or (size and size != stated):
            return None, lines
        if not size:
            raise error_at(
                first.number, "this may be the size or a row of digits; give size=(rows, cols)"
            )
    if not all(1 <= side <= MAX_SIDE for side in stated[2:]):
        raise error_at(first.number, f"rows and cols must be from 1 to {MAX_SIDE}")
    if size and size != stated:
        raise error_at(first.number, f"the size is {stated[2:]}, not the {size[2:]} asked for")
    return stated, lines[lines.index(first) + 1 :]


def _could_be_a_row(first: Line, below: list[Line]) -> bool:
    """Whether two numbers are the true counts above the rest of a grid two cells wide."""
    under = _ink(below[0]).upper() if below else ""
    return len(under) == 2 and _ink(first) == 2 * str(under.count("M") + under.count("X"))


def _rows(lines: list[Line]) -> list[Line]:
    """Each line as a string with one character to a cell, and spaces as they stand."""
    sample = next((line.text for line in lines if _ink(line)), None)
    delimiter = delimiter_of("".join(line.text for line in lines[:1]) if sample is None else sample)
    if delimiter is None:
        unquoted = (re.sub(r"""["']|(?<=\d)\.0+\b""", "", line.text) for line in lines)
        bare = (text if text.strip(DELIMITERS) else "" for text in unquoted)
        return [Line(line.number, text) for line, text in zip(lines, bare, strict=True)]
    table = [(line.number, fields_of(line, delimiter)) for line in lines if line.text.strip(" ")]
    values = [[field for field in fields if field] for _, fields in table]
    if all(len(row) <= 1 for row in values) and any(len(row[0]) > 1 for row in values if row):
        # Whole rows in one column of a spreadsheet.
        return [Line(n, clean("".join(fields))) for n, fields in table if any(fields)]
    rows = [row_of(fields, number) for number, fields in table]
    return rows if all(set(row.text) <= set("* ") for row in rows) else _trimmed(rows)


def _trimmed(rows: list[Line]) -> list[Line]:
    """A table without the empty rows and columns round it. A gap inside it is an error."""
    rows = [Line(number, text.rstrip()) for number, text in rows if text.strip()]
    margin = min((len(text) - len(text.lstrip()) for _, text in rows), default=0)
    for number, text in rows:
        if " " in text[margin:] and not is_starred(rows):
            raise error_at(number, f"cell {text.index(' ', margin) + 1} is empty")
    return [Line(number, text[margin:]) for number, text in rows]


def _without_spaces(rows: list[Line]) -> list[Line]:
    return [Line(number, "".join(text.split())) for number, text in rows if text.strip()]


def _fits(rows: list[Line], size: Rect | None) -> bool:
    widths = {len(row.text) for row in rows}
    return (len(rows), *widths) == size[2:] if size else len(widths) == 1


def _dotted(rows: list[Line], size: Rect | None) -> list[Line]:
    """Beside dots, spaces may only separate, or may be cells too."""
    tight, loose = _without_spaces(rows), [row for row in rows if row.text.strip()]
    whole = [row for row in rows if row.text]
    if whole != loose and _fits(whole, size):  # lines of spaces as wide as the rows
        if size:
            return whole
        if tight == loose:
            blank = next(row for row in whole if not row.text.strip())
            raise error_at(blank.number, _GAP_OR_ROW)
    if not _fits(loose, size) or tight == loose:
        return tight
    if not _fits(tight, size):
        return loose
    spacing = [re.sub(r"\S", ".", row.text) for row in loose]
    for row, pattern in zip(loose, spacing, strict=True):
        if pattern != spacing[0]:
            raise error_at(row.number, "spaces may be cells or padding; add a `rows cols` line")
    return tight


def _spaced(rows: list[Line], size: Rect | None) -> list[Line]:
    """In a grid of stars and spaces, an editor may have trimmed a safe row down to nothing."""
    filled = [row for row in rows if row.text]
    if size:
        if len(filled) != size.height:
            filled = rows[: size.height] + [row for row in rows[size.height :] if row.text.strip()]
        return [Line(number, text.rstrip()) for number, text in filled]
    if not filled:
        return filled
    trimmable = any(" " in text for _, text in filled) and all(t[-1] != " " for _, t in filled)
    for number, text in rows:
        between = filled[0].number < number < filled[-1].number
        if (text and len(text) != len(filled[0].text)) or (not text and between and trimmable):
            raise error_at(
                number,
                f"the row has {len(text)} cells but line {filled[0].number} has "
                f"{len(filled[0].text)}; if spaces were trimmed, add a `rows cols` line on top",
            )
    return filled
