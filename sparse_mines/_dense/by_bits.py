"""Works out a large opening with the whole grid as one bitmap, and changes nothing.

That reads cells which the rules would not, so it finds no fault with any. If the opening comes near
a bad cell or flag, it leaves the click to the BFS, which raises the error.
"""

from .._base.geometry import Codes, Point, Rect
from .._kernel.bit_flood import flood_bits
from .._kernel.bits import Bitmap, blanks_of, from_mask
from .._kernel.counts import count_mines
from .._kernel.points import spans_of
from .._kernel.spans import Spans
from .flags import Flagged
from .lists import BAD, masks_of


def opening(
    letters: Codes, clicks: list[Point], flagged: Flagged | None
) -> tuple[Spans, Codes] | None:
    """The cells that some hidden, safe ones open, and the count of mines round every cell."""
    bounds, starts = Rect(0, 0, *letters.shape), spans_of(clicks)
    mines, revealed = masks_of(letters)
    blanks, walls = blanks_of(mines, bounds), from_mask(revealed, bounds)
    opened = _flood(blanks, starts, walls)
    if flagged is not None:
        try:
            flags = flagged.among(opened)
        except (TypeError, ValueError, OverflowError):
            return None
        if flags:
            opened = _flood(blanks, starts, walls | flags)
    if letters.min() == BAD and opened.grow() & from_mask(letters == BAD, bounds):
        return None
    return opened, count_mines(mines)


def _flood(blanks: Bitmap, starts: Spans, walls: Spans) -> Spans:
    blanks.paint(walls, False)
    opened = flood_bits(blanks, starts)
    opened.grow()
    opened.paint(walls, False)
    opened.paint(starts, True)
    return opened.spans()
