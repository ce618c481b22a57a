"""Turns what callers pass into plain values, or says what is wrong with it."""

import operator
import reprlib
import sys
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import BoardError, OutOfBoundsError, TooLargeError
from .geometry import Point, Rect, describe

MAX_ARRAY_CELLS = 2**30
_MAX_BITS = 4096  # Python refuses to print integers much longer, so no message could name one


def shown(value: object) -> str:
    """A short repr for a message."""
    try:
        return reprlib.repr(value)
    except ValueError:
        return "(too long to print)"


def wrong_type(name: str, expected: str, value: object, advice: str = "") -> TypeError:
    found = f"{type(value).__name__} {shown(value)}"
    return TypeError(f"{name} must be {expected}, not {found}{advice and '; '}{advice}")


def as_int(value: Any, name: str) -> int:
    if isinstance(value, (bool, np.bool_)):
        raise wrong_type(name, "an integer", value)
    try:
        number = int(operator.index(value))
    except TypeError:
        raise wrong_type(name, "an integer", value) from None
    if number.bit_length() > _MAX_BITS:
        raise OutOfBoundsError(f"{name} has {number.bit_length()} bits, far past any board")
    return number


def as_int_in(value: object, name: str, low: int, high: int | None = None) -> int:
    number = as_int(value, name)
    if number < low or (high is not None and number > high):
        allowed = f"at least {low}" if high is None else f"from {low} to {high}"
        raise BoardError(f"{name} must be {allowed}, not {number}")
    return number


def as_bool(value: object, name: str) -> bool:
    if not isinstance(value, (bool, np.bool_)):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def is_sequence(value: object) -> bool:
    if isinstance(value, (np.ndarray, memoryview)):
        return value.ndim == 1
    if isinstance(value, range):
        return not value[sys.maxsize :]  # or `len` would overflow
    return isinstance(value, (tuple, list, Sequence)) and not isinstance(value, (str, bytes))


def has_masked_entries(value: object) -> bool:
    return isinstance(value, np.ndarray) and hasattr(value, "mask") and bool(np.any(value.mask))


def as_full_array(value: Any, name: str) -> NDArray[Any]:
    """The entries of any library's array. `np.asarray` would make up a value for a missing one."""
    if hasattr(value, "compute"):  # Dask keeps its mask only this way
        value = value.compute()
    # Arrow counts its nulls, in a table for each column. Polars has a method of the same name.
    parts = value.itercolumns() if hasattr(value, "itercolumns") else [value]
    counts = (getattr(part, "null_count", 0) for part in parts)
    if any(count for count in counts if isinstance(count, int)):
        raise TypeError(f"{name} has missing entries; fill or drop them first")
    try:
        array = np.asanyarray(value)
    except ValueError:
        raise BoardError(f"the rows of {name} must be equally long") from None
    rows = value if isinstance(value, (list, tuple)) else ()
    if has_masked_entries(array) or any(map(has_masked_entries, rows)):
        raise BoardError(f"{name} has masked entries; fill or drop them first")
    return np.asarray(array)


def as_fields(value: Any, name: str, fields: tuple[str, ...]) -> Sequence[Any]:
    """`value` itself, once it is known to be a sequence with one item for each of `fields`."""
    if not is_sequence(value):
        raise wrong_type(name, f"a sequence ({', '.join(fields)})", value)
    if len(value) != len(fields):
        raise BoardError(
            f"{name} must hold {len(fields)} values ({', '.join(fields)}), "
            f"not {len(value)}: {shown(value)}"
        )
    items: Sequence[Any] = value
    return items


def as_cell(value: Any, name: str) -> Point:
    if type(value) in (tuple, list) and len(value) == 2:  # the usual case, made quick
        row, col = value
        if type(row) is int and type(col) is int and (abs(row) | abs(col)) < 2**63:
            return row, col
    row, col = as_fields(value, name, ("row", "col"))
    return as_int(row, f"the row of {name}"), as_int(col, f"the column of {name}")


def as_cell_in(value: object, name: str, bounds: Rect, place: str = "the board") -> Point:
    cell = as_cell(value, name)
    if not bounds.contains(*cell):
        raise outside(name, cell, bounds, place)
    return cell


def as_row_and_col(row: Any, col: Any, bounds: Rect, many: str = "") -> Point:
    """A cell that is given as two arguments. `many` names the call that takes many cells."""
    top, left, height, width = bounds[:]  # a plain tuple unpacks faster than a named one
    if type(row) is type(col) is int and 0 <= row - top < height and 0 <= col - left < width:
        return row, col  # the usual case, made quick
    if many and (is_sequence(row) or getattr(row, "shape", None)):
        raise wrong_type("row", "an integer", row, f"{many} takes many cells")
    return as_cell_in((as_int(row, "row"), as_int(col, "col")), "cell", bounds)


def as_index(value: Any, bounds: Rect, many: str) -> Point:
    """A cell that is given in square brackets. `many` names the call that takes many cells."""
    if type(value) is tuple and len(value) == 2:
        return as_row_and_col(value[0], value[1], bounds, many)
    refuse_many(value, many)
    return as_cell_in(value, "cell", bounds)


def as_key(value: Any, bounds: Rect) -> Point | None:
    """The cell that `value in ...` asks about, or None if it is no cell within `bounds`.

    A pair of floats or bools raises, and so do many cells at once: a quiet False for (1.0, 2.0)
    or for [(1, 2)] would hide the caller's bug.
    """
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value if bounds.contains(*value) else None  # the usual case, made quick
    if not isinstance(value, Hashable):  # a tuple of pairs is simply no member, as of any set
        refuse_many(value, "`contains` or Board.at")
    if not is_sequence(value) or len(value) != 2:
        return None
    if not all(isinstance(x, (float, np.generic)) or hasattr(x, "__index__") for x in value):
        return None
    cell = as_cell(value, "a cell")
    return cell if bounds.contains(*cell) else None


def refuse_many(value: Any, many: str) -> None:
    """Where one cell is wanted. `many` names the call that takes many."""
    nested = is_sequence(value) and len(value) > 0 and all(map(is_sequence, value))
    if nested or len(getattr(value, "shape", ())) > 1:
        raise wrong_type("a cell", "one (row, col) pair", value, f"{many} takes many")


def outside(name: str, cell: Point, bounds: Rect, place: str) -> OutOfBoundsError:
    return OutOfBoundsError(f"{name} {cell} is outside {place}, which has {describe(bounds)}")


def as_rect(value: object, name: str = "rect") -> Rect:
    top, left, height, width = as_fields(value, name, Rect._fields)
    return Rect(
        as_int(top, f"the top of {name}"),
        as_int(left, f"the left of {name}"),
        as_int_in(height, f"the height of {name}", 0),
        as_int_in(width, f"the width of {name}", 0),
    )


def as_part(value: object, bounds: Rect, name: str = "rect") -> Rect:
    """The part of an optional rectangle that lies within `bounds`."""
    return bounds if value is None else as_rect(value, name).clip(bounds)


def as_within(value: object, bounds: Rect, clicked: Iterable[Point]) -> Rect:
    """The part of the board that a move is confined to. It must hold the cells that are clicked."""
    rect = as_rect(value, "within")
    for cell in clicked:
        if not rect.contains(*cell):
            raise outside("cell", cell, rect, "`within`")
    return rect.clip(bounds)


def as_bins(value: object) -> tuple[int, int]:
    rows, cols = as_fields(value, "shape", ("rows", "cols"))
    return as_int_in(rows, "the rows of shape", 0), as_int_in(cols, "the columns of shape", 0)


def as_array_rect(value: object, default: Rect | None, what: str) -> Rect:
    """A rectangle, unclipped, that is small enough to return as an array."""
    rect = default if value is None and default else as_rect(value)
    check_size(rect, MAX_ARRAY_CELLS, what)
    return rect


def check_size(rect: Rect, most: int, what: str, most_rows: int | None = None) -> None:
    _, _, height, width = rect[:]
    if height * width > most or width > most or height > (most_rows or most):
        rows = f" in {most_rows:,} rows" if most_rows else ""
        raise TooLargeError(
            f"{what} of {rect.height:,} x {rect.width:,} cells is past the limit of "
            f"{most:,} cells{rows}; ask for a smaller rect"
        )
