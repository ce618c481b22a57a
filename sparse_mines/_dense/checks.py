"""Says what is wrong with a caller's grid, and names the row or the cell."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.checks import has_masked_entries, shown, wrong_type
from .._base.codes import DENSE_SYMBOLS
from .._base.errors import BoardError
from .._base.geometry import Point


def grid_width(rows: Sequence[Any], types: tuple[type, ...], expected: str) -> int:
    """The length of a dense grid's first row. `expected` puts the rows' `types` into words."""
    if not rows:
        raise BoardError("the board has no rows; it needs at least one")
    check_row(rows[0], 0, None, types, expected)
    if not len(rows[0]):
        raise BoardError("row 0 has no cells; every row needs at least one")
    return len(rows[0])


def check_row(
    row: Any, number: int, width: int | None, types: tuple[type, ...], expected: str
) -> None:
    if not isinstance(row, types):
        raise wrong_type(f"row {number}", expected, row)
    length = len(row)  # type: ignore[arg-type]
    if width is not None and length != width:
        raise BoardError(
            f"row {number} has {length} cells but row 0 has {width}; all rows must be equally long"
        )


def as_letter(cell: object, place: Point) -> int:
    """The ASCII code of a dense symbol."""
    if not isinstance(cell, str):
        raise wrong_type(f"cell {place}", "a string", cell)
    if len(cell) != 1 or cell not in DENSE_SYMBOLS:
        raise BoardError(
            f"cell {place} is {shown(cell)}; it must be one of {' '.join(DENSE_SYMBOLS)}"
        )
    return ord(cell)


def as_writable(given: NDArray[Any], name: str) -> NDArray[Any]:
    """A plain array on the same memory, each of whose cells can be changed on its own."""
    array = np.asarray(given)
    if array is not given and has_masked_entries(given):
        raise BoardError(f"{name} has masked cells, which are no symbols")
    flags = array.flags
    if not flags.writeable or not (flags.forc or _cells_are_apart(array)):
        raise BoardError(f"{name} is read-only or its cells share memory, so it cannot be changed")
    return array


def _cells_are_apart(array: NDArray[Any]) -> bool:
    """Whether the strides show that no two cells share memory, as they do after broadcasting."""
    taken = array.itemsize
    for stride, length in sorted(zip(map(abs, array.strides), array.shape, strict=True)):
        if length > 1 and stride < taken:
            return False
        taken += stride * (length - 1)
    return True
