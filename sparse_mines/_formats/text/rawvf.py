"""The mines of a RawVF replay: `Key: value` lines, then `Board:`, rows of * and 0, and events."""

import re

from ..._base.geometry import Rect
from ..._game.position import Position
from .lines import Line, error_at, line_at, numbered
from .symbols import build


def read(text: str) -> Position | None:
    if not re.match(r"(?i)\s*RawVF_Version:", text):
        return None
    head, *boards = re.split(r"(?im)^Board: *$", text)
    stated = dict(re.findall(r"(?m)^(width|height): *(\d{1,9}) *$", head.lower()))
    first = line_at(head, len(head))
    if len(boards) != 1 or len(stated) != 2:
        raise error_at(first, "a RawVF file needs `Width:`, `Height:` and exactly one `Board:`")
    grid = re.split(r"(?im)^Events:", boards[0])[0].replace("0", ".")
    rows = [Line(number, row.strip()) for number, row in numbered(grid, first) if row.strip()]
    return build(rows, Rect(0, 0, int(stated["height"]), int(stated["width"])))
