"""The grid of a RawVF replay: `Key: value` lines, then `Board:`, rows of * and 0, and events."""

import re

from ..._base.geometry import Rect
from .lines import error_at, line_at

_BOARD = re.compile(r"(?im)^Board: *$")
# Older replays have no `Events:` line. Each event starts with its time and a space.
_EVENTS = re.compile(r"(?im)^(?:Events:|-?\d+[.,]\d+ )")


def grid_of(text: str) -> tuple[str, Rect] | None:
    """The rows, on their own lines and with . for 0, and the size; None for any other text."""
    # Older replays have no version either.
    if not re.match(r"(?is)\s*RawVF_Version:|(?=.{0,2000}\nBoard: *\n)(.{0,2000}\n)?Width:", text):
        return None
    head, *boards = _BOARD.split(text)
    stated = dict(re.findall(r"(?m)^(width|height): *([1-9]\d{0,8}) *$", head.lower()))
    first = line_at(head, len(head))
    if len(boards) != 1 or len(stated) != 2:
        raise error_at(first, "a RawVF file needs `Width:`, `Height:` and exactly one `Board:`")
    rows = "\n" * (first - 1) + _EVENTS.split(boards[0])[0].replace("0", ".")
    return rows, Rect(0, 0, int(stated["height"]), int(stated["width"]))
