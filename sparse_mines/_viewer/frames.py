"""What a screen shows: a byte for each cell, or from afar for each square *bin* of cells."""

import base64
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import Board, BoardError, Cell, Rect
from .table import Table

MOST_BINS = 2**20
MINE, WRONG_FLAG = 11, 12  # two more codes, for when the game is over
_FAINTEST = 0.12  # the shade of a bin with one hidden cell among however many


def frame(table: Table, screen: Rect, bits: int) -> dict[str, Any]:
    """`screen` in bins that are 2**bits cells a side."""
    rows, cols = screen.height >> bits, screen.width >> bits
    if (rows << bits, cols << bits) != screen[2:] or rows * cols > MOST_BINS:
        raise BoardError(f"a frame must be whole bins, and {MOST_BINS:,} of them at most")
    filled = table.fill(screen)
    if bits:
        data = _shades(table.shown.overview(screen, (rows, cols)))
    else:
        data = _codes(table.shown, screen, table.is_over())
    return {"data": base64.b64encode(data.data).decode(), "filled": filled}


def _codes(board: Board, screen: Rect, with_mines: bool) -> NDArray[np.uint8]:
    codes = board.view(screen)
    part = screen.clip(board.bounds)
    if with_mines and part.area:
        mines = tuple((board.mines.within(part) - screen[:2]).T)
        shown = codes[mines]
        codes[codes == Cell.FLAGGED] = WRONG_FLAG
        codes[mines] = np.where(shown == Cell.HIDDEN, MINE, shown)
    return codes


def _shades(revealed: NDArray[np.float32]) -> NDArray[np.uint8]:
    """From 0 for a bin that is all open to 255 for one that is all hidden."""
    hidden = np.sqrt(np.maximum(1 - revealed, 0))
    shades = (255 * _FAINTEST + 255 * (1 - _FAINTEST) * hidden) * (hidden > 0)
    return np.asarray(np.rint(shades), np.uint8)
