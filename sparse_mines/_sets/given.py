"""Turns the many cells that a caller gives into one checked array."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, NoReturn

import numpy as np

from .._base.checks import as_cell, outside, wrong_type
from .._base.errors import BoardError, warn
from .._base.geometry import Points, Rect, are_inside, points_of
from .._kernel.points import extent


def as_points(cells: Any, name: str, bounds: Rect, place: str = "the board") -> Points:
    """An iterable of pairs, or an integer array, as an int64 array of cells within `bounds`."""
    if isinstance(cells, np.ndarray) and np.any(getattr(cells, "mask", False)):
        raise BoardError(f"the array of {name}s has masked entries; drop those rows first")
    if type(cells) is tuple and [getattr(axis, "ndim", None) for axis in cells] == [1, 1]:
        _check_two_arrays(cells, name)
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


def _check_two_arrays(arrays: tuple[Any, Any], name: str) -> None:
    """`np.nonzero` gives rows and columns, which for two cells look just like two pairs."""
    advice = "if they are rows and columns, as from np.nonzero, pass np.column_stack of them"
    if any(len(array) != 2 for array in arrays):
        raise BoardError(f"{name}s must be (row, col) pairs, not two arrays; {advice}")
    warn(f"two arrays of two numbers are read as two {name}s; {advice}")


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
    index = int(np.argmin(are_inside(cells, bounds)))
    raise outside(f"{name} number {index} at", as_cell(cells[index], name), bounds, place)
