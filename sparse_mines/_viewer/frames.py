"""What a screen shows: a byte for each cell, or from afar for each square *bin* of cells."""

import base64
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import Board, BoardError, Cell, Rect
from .shared_game import SharedGame

MOST_BINS = 2**20
MINE, WRONG_FLAG = 11, 12  # two more codes, for when the game is over
_FAINTEST = 0.2  # the shade of a bin with one hidden cell among however many


def frame(game: SharedGame, screen: Rect, bits: int) -> dict[str, Any]:
    """`screen` in bins that are 2**bits cells a side."""
    rows, cols = screen.height >> bits, screen.width >> bits
    if (rows << bits, cols << bits) != screen[2:] or rows * cols > MOST_BINS:
        raise BoardError(f"a frame must be whole bins, and {MOST_BINS:,} of them at most")
    note = game.fill(screen)
    if bits:
        revealed = game.shown.overview(screen, (rows, cols))
        data = _shades(revealed, screen.clip(game.shown.bounds), screen, bits)
    else:
        data = _codes(game.shown, screen, game.is_over())
    return {"data": base64.b64encode(data.data).decode(), "note": note}


def _codes(board: Board, screen: Rect, with_mines: bool) -> NDArray[np.uint8]:
    codes = board.view(screen)
    part = screen.clip(board.bounds)
    if with_mines and part.area:
        mines = tuple((board.mines.within(part) - screen[:2]).T)
        shown = codes[mines]
        codes[codes == Cell.FLAGGED] = WRONG_FLAG
        codes[mines] = np.where(shown == Cell.HIDDEN, MINE, shown)
    return codes


def _shades(
    revealed: NDArray[np.float32], part: Rect, screen: Rect, bits: int
) -> NDArray[np.uint8]:
    """From 0 for a bin whose cells in `part` are all open, to 255 if they are all hidden."""
    rows = _shares(part.top - screen.top, part.bottom - screen.top, len(revealed), bits)
    cols = _shares(part.left - screen.left, part.right - screen.left, revealed.shape[1], bits)
    hidden = 1 - revealed / np.maximum(np.outer(rows, cols), 1e-30).astype(np.float32)
    shades = 255 * _FAINTEST + 255 * (1 - _FAINTEST) * np.sqrt(abs(hidden))
    return np.asarray(np.rint(shades) * (hidden > 0), np.uint8)


def _shares(first: int, end: int, bins: int, bits: int) -> NDArray[np.float64]:
    """How much of each bin along one axis lies from `first` up to `end`."""
    edges: NDArray[np.float64] = np.clip(np.arange(bins + 1.0), first / 2**bits, end / 2**bits)
    return np.diff(edges)
