"""Marks for what is too small to see from afar: one flag, or one unsolved cell, in each bin."""

import numpy as np
from numpy.typing import NDArray

from .. import Board, Rect, Region
from .bins import whole_bins
from .places import Point
from .stop import Stop
from .unsolved import search

MOST_BINS = 2**16


def flags(board: Board, screen: Rect, bits: int) -> list[Point]:
    cells = np.array(board.flags)
    cells = cells[Region([screen.clip(board.bounds)]).contains(cells)]
    return list(_one_in_each_bin(cells, bits).values())


def pockets(board: Board, screen: Rect, bits: int, stop: Stop) -> list[Point]:
    found: dict[Point, Point] = {}

    def is_wanted(part: Rect) -> bool:
        top, left, height, width = whole_bins(part, bits)
        return not (height == width == 2**bits and (top >> bits, left >> bits) in found)

    for cells in search(board, screen, screen[:2], is_wanted, stop):
        found |= _one_in_each_bin(cells, bits)
    return list(found.values())


def _one_in_each_bin(cells: NDArray[np.int64], bits: int) -> dict[Point, Point]:
    _, firsts = np.unique(cells >> min(bits, 63), axis=0, return_index=True)
    return {(row >> bits, col >> bits): (row, col) for row, col in cells[firsts].tolist()}
