"""Works out what cells show, from a mask of the mines."""

import numpy as np

from .._base.codes import Cell
from .._base.geometry import Codes, Mask


def count_mines(mines: Mask) -> Codes:
    """How many true cells lie in the 3 x 3 square round each cell of the mask."""
    cells = mines.view(np.uint8)
    columns = cells.copy()
    columns[1:] += cells[: len(cells) - 1]
    columns[: len(cells) - 1] += cells[1:]
    counts = columns.copy()
    counts[:, 1:] += columns[:, : cells.shape[1] - 1]
    counts[:, : cells.shape[1] - 1] += columns[:, 1:]
    return counts


def paint(mines: Mask, inner: tuple[slice, slice], revealed: Mask) -> Codes:
    """The codes of the `inner` part of a mask of mines. The rest serves only for the counts."""
    return shown(count_mines(mines)[inner], mines[inner], revealed)


def shown(counts: Codes, mines: Mask, revealed: Mask) -> Codes:
    """The codes of cells, given the `counts` of mines in the 3 x 3 square round each."""
    codes: Codes = np.maximum(counts, mines.view(np.uint8) * np.uint8(Cell.EXPLODED))
    # For a hidden cell, 0 - 1 wraps round to 255, which is HIDDEN. That saves a branch.
    codes |= revealed.view(np.uint8) - np.uint8(1)
    return codes
