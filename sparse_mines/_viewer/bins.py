"""Measures rectangles, and cuts them into *bins*: squares that are 2**bits cells a side."""

from .. import Board, Rect


def whole_bins(rect: Rect, bits: int) -> Rect:
    """The smallest rectangle of whole bins that holds `rect`."""
    top, left = rect.top >> bits, rect.left >> bits
    rows, cols = (rect.bottom - 1 >> bits) + 1 - top, (rect.right - 1 >> bits) + 1 - left
    return Rect(top << bits, left << bits, rows << bits, cols << bits)


def density_of(board: Board) -> float:
    return len(board.mines) / board.bounds.area if board.density is None else board.density


def expected_mines(board: Board, rect: Rect) -> float:
    """How many mines a player would expect in `rect`. Most work costs in proportion to them."""
    return density_of(board) * rect.clip(board.bounds).area
