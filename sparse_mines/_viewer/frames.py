"""What a screen shows: a byte for each cell, or from afar for each square *bin* of cells."""

import base64

import numpy as np
from numpy.typing import NDArray

from .. import Board, Cell, Rect, State
from .facts import is_finished

MOST_BINS = 2**20
MINE, WRONG_FLAG = 11, 12  # two more codes, for when the game is over

# The shades of a bin with one hidden cell, and with one revealed cell, among however many.
_FAINTEST, _DARKEST = 40, 215
UNPLAYED = 255


def frame(board: Board, screen: Rect, bits: int) -> str:
    """`screen` in bins that are 2**bits cells a side, as Base64."""
    if bits:
        revealed = board.overview(screen, (screen.height >> bits, screen.width >> bits))
        data = _shades(revealed, screen.clip(board.bounds), screen, bits)
    else:
        data = _codes(board, screen, is_finished(board) or board.state == State.WON)
    return base64.b64encode(data.data).decode()


def _codes(board: Board, screen: Rect, with_mines: bool) -> NDArray[np.uint8]:
    codes = board.view(screen)
    part = screen.clip(board.bounds)
    if with_mines and part.area:
        mines = tuple((board.mines.within(part) - screen[:2]).T)
        shown = codes[mines]
        codes[codes == Cell.FLAGGED] = WRONG_FLAG
        unflagged = Cell.FLAGGED if board.state == State.WON else MINE
        codes[mines] = np.where(shown == Cell.HIDDEN, unflagged, shown)
    return codes


def _shades(
    revealed: NDArray[np.float32], part: Rect, screen: Rect, bits: int
) -> NDArray[np.uint8]:
    """From 0 for a bin whose cells in `part` are all open, to `UNPLAYED` if none is."""
    rows = _shares(part.top - screen.top, part.bottom - screen.top, len(revealed), bits)
    cols = _shares(part.left - screen.left, part.right - screen.left, revealed.shape[1], bits)
    hidden = 1 - revealed / np.maximum(np.outer(rows, cols), np.float32(1e-30))
    partial = _FAINTEST + (_DARKEST - _FAINTEST) * np.sqrt(abs(hidden))
    shades: NDArray[np.uint8] = np.asarray(partial * (hidden > 0), np.uint8)
    shades[revealed == 0] = UNPLAYED
    return shades


def _shares(first: int, end: int, bins: int, bits: int) -> NDArray[np.float32]:
    """How much of each bin along one axis lies from `first` up to `end`."""
    edges: NDArray[np.float64] = np.clip(np.arange(bins + 1.0), first / 2**bits, end / 2**bits)
    return np.diff(edges).astype(np.float32)
