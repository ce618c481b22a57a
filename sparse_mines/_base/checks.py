"""Turns what callers pass into plain values, or says what is wrong with it."""

import operator
import reprlib
import sys
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NoReturn

import numpy as np

from .._kernel.points import extent
from .errors import BoardError, OutOfBoundsError, TooLargeError
from .geometry import Point, Points, Rect, describe, points_of

MAX_ARRAY_CELLS = 2**30
_MAX_BITS = 4096  # Python refuses to print integers much longer, so no message could name one


def shown(value: object) -> str:
    """A short repr for a message."""
    try:
        return reprlib.repr(value)
    except ValueError:
        return "(too long to print)"


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(value).__name__} {shown(value)}")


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


def as_key(value: Any, bounds: Rect) -> Point | None:
    """The cell that `value in ...` asks about, or None if it is no cell within `bounds`.

    A pair of floats or bools raises: a quiet False for (1.0, 2.0) would hide the caller's bug.
    """
    if not is_sequence(value) or len(value) != 2:
        return None
    row, col = value
    if type(row) is not int or type(col) is not int:
        if not all(isinstance(x, (float, np.generic)) or hasattr(x, "__index__") for x in value):
            return None
        row, col = as_cell(value, "a cell")
    return (row, col) if bounds.contains(row, col) else None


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


def as_array_rect(value: object, default: Rect | None, what: str) -> Rect:
    """A rectangle, unclipped, that is small enough to return as an array."""
    rect = default if value is None and default else as_rect(value)
    check_size(rect, MAX_ARRAY_CELLS, what)
    return rect


def check_size(rect: Rect, most: int, what: str, most_rows: int | None = None) -> None:
    if max(rect.area, rect.width) > most or rect.height > (most_rows or most):
        rows = f" in {most_rows:,} rows" if most_rows else ""
        raise TooLargeError(
            f"{what} of {rect.height:,} x {rect.width:,} cells is past the limit of "
            f"{most:,} cells{rows}; ask for a smaller rect"
        )


def as_points(cells: Any, name: str, bounds: Rect, place: str = "the board") -> Points:
    """An iterable of pairs, or an integer array, as an int64 array of cells within `bounds`."""
    if isinstance(cells, np.ndarray) and np.any(getattr(cells, "mask", False)):
        raise BoardError(f"the array of {name}s has masked entries; drop those rows first")
    if isinstance(cells, (np.ndarray, memoryview)) and np.asarray(cells).dtype != object:
        points = _array_points(np.asarray(cells), name, bounds, place)
    elif isinstance(cells, Iterable) and not isinstance(cells, (str, bytes)):
        points = _listed_points(list(cells), name, bounds, place)
    else:
        raise wrong_type(f"{name}s", "an iterable of (row, col) pairs", cells)
    if len(points):
        top, left, last_row, last_col = extent(points)
        if not (bounds.contains(top, left) and bounds.contains(last_row, last_col)):
            _raise_first_outside(points, name, bounds, place)
    return points


def _array_points(cells: Any, name: str, bounds: Rect, place: str) -> Points:
    if cells.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int64)
    if cells.dtype.kind not in "iu":
        raise TypeError(f"an array of {name}s must hold integers, not {cells.dtype}")
    if cells.ndim != 2 or cells.shape[1] != 2:
        raise BoardError(f"an array of {name}s must have shape (k, 2), not {cells.shape}")
    if cells.dtype.kind == "u" and int(cells.max()) >= 2**63:
        _raise_first_outside(cells, name, bounds, place)
    # The kernel reads only aligned, native buffers.
    points = np.ascontiguousarray(cells, np.int64)
    return points if points.flags.aligned and points.dtype.byteorder == "=" else points + 0


def _listed_points(cells: list[Any], name: str, bounds: Rect, place: str) -> Points:
    plain = (
        set(map(type, cells)) <= {tuple, list}
        and set(map(len, cells)) <= {2}
        and set(map(type, chain.from_iterable(cells))) <= {int}
    )
    if not plain:
        cells = [as_cell(cell, f"{name} number {i}") for i, cell in enumerate(cells)]
    try:
        return points_of(cells)
    except OverflowError:
        _raise_first_outside(np.array(cells, object), name, bounds, place)


def _raise_first_outside(cells: Any, name: str, bounds: Rect, place: str) -> NoReturn:
    rows, cols = cells.T
    beyond = (rows < bounds.top) | (rows >= bounds.bottom)
    beyond |= (cols < bounds.left) | (cols >= bounds.right)
    index = int(np.argmax(beyond))
    raise outside(f"{name} number {index} at", as_cell(cells[index], name), bounds, place)
