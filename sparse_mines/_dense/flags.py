"""The caller's own flags, in whichever form they are kept."""

from __future__ import annotations

from collections.abc import Set
from typing import Any

import numpy as np

from sparse_mines._base.checks import as_bool, as_cell, as_cell_in, as_full_array, is_sequence
from sparse_mines._base.errors import BoardError
from sparse_mines._base.geometry import Rect, pairs_of
from sparse_mines._kernel.bits import from_mask
from sparse_mines._kernel.points import from_spans, spans_of
from sparse_mines._kernel.spans import Spans
from sparse_mines._sets.given import as_points
from sparse_mines._sets.spanned import Spanned


class Flagged:
    """A set of cells."""

    def __init__(self, cells: Any) -> None:
        self.cells = cells

    def has(self, row: int, col: int) -> bool:
        return (row, col) in self.cells

    def among(self, cells: Spans) -> Spans:
        """Those of some cells that are flagged. A builtin set is read whole if that is quicker."""
        flags = self.cells
        if isinstance(flags, np.ndarray):
            return from_mask(flags, Rect(0, 0, *flags.shape)) & cells
        if type(flags) in (set, frozenset) and len(flags) < cells.area():
            asked = [(int(row), int(col)) for row, col in flags if cells.has(int(row), int(col))]
        else:
            asked = from_spans(cells).tolist()
        return spans_of([(row, col) for row, col in asked if self.has(row, col)])


class FlaggedMask(Flagged):
    """Rows of bools. Those of a list are checked as they are read."""

    def __init__(self, cells: Any, height: int, width: int) -> None:
        self.cells, self.width = cells, width
        if len(cells) != height:
            raise BoardError(f"the mask of flags has {len(cells)} rows, but the grid has {height}")
        self.has(0, 0)

    def has(self, row: int, col: int) -> bool:
        cells = self.cells[row]
        if len(cells) != self.width:
            raise BoardError(
                f"row {row} of the mask of flags has {len(cells)} cells, but the grid has "
                f"{self.width} columns"
            )
        flag = cells[col]
        return flag is True or (flag is not False and as_bool(flag, f"the flag of {row, col}"))


def flagged_in(flags: Any, height: int, width: int) -> Flagged | None:
    """The flags, ready to be asked about. Where there are plainly none, it returns None."""
    if type(flags) is set or type(flags) is frozenset:
        # We check just one item. That catches a set of numbers, say, which would hold no cell.
        for cell in flags:
            if type(cell) is not tuple or len(cell) != 2 or type(cell[0]) is not int:
                as_cell(cell, "a flag")
            return Flagged(flags)
        return None
    if type(flags) is tuple and not flags:
        return None
    if isinstance(flags, (Set, Spanned)):
        return Flagged(flags)
    if _is_mask(flags):
        rows = flags if isinstance(flags, (list, tuple)) else as_full_array(flags, "flags")
        return FlaggedMask(rows, height, width)
    if width != 2 and getattr(flags, "shape", None) == (height, width):
        raise BoardError("flags has the grid's shape, but a mask holds bools; pass `flags != 0`")
    bounds = Rect(0, 0, height, width)
    if type(flags) is list:  # An array would cost more than the click.
        return Flagged({as_cell_in(cell, "flag", bounds, "the grid") for cell in flags})
    return Flagged(set(pairs_of(as_points(flags, "flag", bounds, "the grid"))))


def _is_mask(flags: Any) -> bool:
    if not isinstance(flags, (list, tuple)):
        return getattr(flags, "ndim", None) == 2 and getattr(flags, "dtype", None) == np.bool_
    has_cells = len(flags) > 0 and is_sequence(flags[0]) and len(flags[0]) > 0
    return has_cells and isinstance(flags[0][0], (bool, np.bool_))
