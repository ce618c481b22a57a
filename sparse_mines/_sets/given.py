"""Turns the many cells that a caller gives into one checked array."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import chain, product
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._base.checks import as_cell, as_full_array, as_rect, is_sequence, outside, wrong_type
from .._base.errors import BoardError, OutOfBoundsError, TooLargeError
from .._base.gate import read_all
from .._base.geometry import NO_POINTS, PLANE, Points, Rect, are_inside, describe, points_of
from .._kernel.points import extent, from_spans, sorted_order
from .._kernel.spans import Spans
from .spanned import Spanned

Cells: TypeAlias = Any
"""Pairs, a `(k, 2)` integer array, a set of cells, or a table with columns `row` and `col`
or `x` and `y`."""
Answer = TypeVar("Answer", bound=np.generic)

MAX_LISTED_CELLS = 10**8  # 1.6 GB


def as_points(
    cells: Cells, name: str, bounds: Rect, place: str = "the board", *, single: str = ""
) -> Points:
    """An int64 array of cells within `bounds`. `single` names the call that takes one cell."""
    exact = as_integers(cells, name, single)
    if not len(exact):
        return NO_POINTS
    if exact.dtype == np.int64:
        top, left, last_row, last_col = extent(exact)
        if bounds.contains(top, left) and bounds.contains(last_row, last_col):
            return exact
    index = int(np.argmin(are_inside(exact, bounds)))
    raise outside(f"{name} number {index} at", as_cell(exact[index], name), bounds, place)


def as_any_points(cells: Cells, single: str) -> Points:
    """Cells anywhere. One that no int64 holds is moved in, though still off the plane."""
    exact = as_integers(cells, "cell", single)
    return (
        exact
        if exact.dtype == np.int64
        else np.clip(exact, 2 * PLANE.top, PLANE.height).astype(np.int64)
    )


def as_placed_rect(value: object, name: str) -> Rect:
    """A rectangle that lies where a region may. An empty one may be given anywhere."""
    rect = as_rect(value, name)
    if rect.area and rect.clip(PLANE) != rect:
        raise OutOfBoundsError(f"{name}, {rect}, leaves the plane, which has {describe(PLANE)}")
    return rect if rect.area else Rect(0, 0, 0, 0)


def as_rects(rects: Any) -> NDArray[np.int64]:
    """The same for many, as a `(k, 4)` array without the empty ones."""
    if not isinstance(rects, Iterable):
        raise wrong_type("rects", "an iterable of rectangles", rects)
    if type(rects) is np.ndarray and rects.dtype.kind == "i" and rects.shape[1:] == (4,):
        array = rects.astype(np.int64)
        corners, sizes = array[:, :2], array[:, 2:]
        if ((corners >= PLANE.top) & (sizes >= 0) & (sizes <= PLANE.bottom - corners)).all():
            return array.compress(sizes.all(axis=1), axis=0)
    checked = [as_placed_rect(rect, f"rect number {i}") for i, rect in enumerate(rects)]
    return np.array([rect for rect in checked if rect.area], np.int64).reshape(-1, 4)


def in_any_order(
    ask: Callable[[Points], NDArray[Answer]], cells: Points, bounds: Rect, beyond: Answer
) -> NDArray[Answer]:
    """Answers in the order of `cells`, from a function that takes sorted cells within `bounds`."""
    answers, asked = np.full(len(cells), beyond), np.flatnonzero(are_inside(cells, bounds))
    asked = asked[sorted_order(cells.take(asked, axis=0))]
    answers[asked] = ask(cells.take(asked, axis=0))
    return answers


def listed(cells: Spans) -> Points:
    check_listable(cells.area())
    return from_spans(cells)


def check_listable(count: int) -> None:
    if count > MAX_LISTED_CELLS:
        raise TooLargeError(
            f"a list of {count:,} cells is past the limit of {MAX_LISTED_CELLS:,}; "
            "work on a smaller rect"
        )


def _from_set(cells: Spanned) -> Points:
    check_listable(cells._size())
    return from_spans(cells._all())


def as_integers(cells: Any, name: str, single: str) -> NDArray[Any]:
    """A `(k, 2)` array: of int64, as the kernel reads it, or else of Python's larger integers."""
    if type(cells) is np.ndarray and cells.dtype == np.int64 and cells.ndim == 2:
        return _from_array(cells, name)  # the usual case, made quick
    if isinstance(cells, Spanned):
        return read_all((cells,), partial(_from_set, cells))
    if (columns := column_names(cells)) is not None:
        return _from_table(cells, columns, name)
    check_shape(cells, name, single)
    if hasattr(cells, "__array__") or isinstance(cells, memoryview):
        cells = as_full_array(cells, f"the array of {name}s")
        if cells.dtype != object:
            return _from_array(cells, name)
    if not isinstance(cells, Iterable) or isinstance(cells, (str, bytes)):
        raise wrong_type(f"{name}s", "an iterable of (row, col) pairs", cells)
    return _from_pairs(list(cells), name)


def check_shape(cells: Any, name: str, single: str) -> None:
    """Things that are easily taken for many cells, each with what to do instead."""
    if hasattr(cells, "tocoo"):
        raise TypeError(f"{name}s must be (row, col) pairs; Board.from_mask takes a sparse matrix")
    if (
        is_sequence(cells)
        and len(cells) == 2
        and all(hasattr(x, "__index__") and not np.ndim(x) for x in cells)
    ):
        wrong = BoardError if isinstance(cells, np.ndarray) else TypeError
        raise wrong(
            f"{name} number 0 must be a (row, col) pair, not a number; "
            f"for one cell, {single and f'use {single}, or '}put it in a list"
        )
    # `np.nonzero` gives rows and columns, which for two cells look just like two pairs.
    if type(cells) is tuple and [getattr(axis, "ndim", None) for axis in cells] == [1, 1]:
        raise BoardError(
            f"{name}s must be (row, col) pairs, not a tuple of two arrays; for the rows and "
            "columns of np.nonzero use np.argwhere or np.column_stack, and put two pairs in a list"
        )


def column_names(table: Any) -> list[Any] | None:
    """Those of a table of Arrow, pandas, Polars or NumPy, or of a dict of columns."""
    if isinstance(table, np.ndarray):
        return list(table.dtype.names) if table.dtype.names else None
    if isinstance(table, Mapping):
        return list(table) if isinstance(next(iter(table), None), str) else None
    names = (
        table.column_names if hasattr(table, "column_names") else getattr(table, "columns", None)
    )
    return None if names is None else list(names)


def cell_columns(names: list[Any]) -> list[Any] | None:
    """The names of a table's columns for the row and for the column, if it has one of each."""
    lower = [str(name).lower() for name in names]
    for pair, spelling in product((("row", "col"), ("y", "x")), (names, lower)):
        if all(word in spelling for word in pair):
            is_clear = all(spelling.count(word) == 1 for word in pair)
            return [names[spelling.index(word)] for word in pair] if is_clear else None
    return None


def _from_table(table: Any, names: list[Any], name: str) -> NDArray[Any]:
    keys = cell_columns(names)
    if keys is None:
        raise BoardError(
            f"a table of {name}s needs one column `row` and one `col`, or else `x` and `y`, but "
            f"has {names[:12]}; Board.from_mask takes a grid that marks the mines"
        )
    if isinstance(table, np.ndarray):
        table = np.atleast_1d(table)  # `np.genfromtxt` gives a single record no dimension
    rows, cols = columns = [as_full_array(table[key], f"the column `{key}`") for key in keys]
    if rows.ndim != 1 or rows.shape != cols.shape:
        raise BoardError(f"the columns of {name}s have shapes {rows.shape} and {cols.shape}")
    for column, values in zip(keys, columns, strict=True):
        if len(values) and values.dtype.kind not in "iuO":
            raise TypeError(
                f"the column `{column}` must hold integers, with none missing, not {values.dtype}"
            )
    if all(values.dtype.kind in "iu" and values.max(initial=0) < 2**63 for values in columns):
        return np.stack([rows.astype(np.int64), cols.astype(np.int64)], axis=1)
    return _from_pairs(list(zip(rows.tolist(), cols.tolist(), strict=True)), name)


def _from_array(cells: NDArray[Any], name: str) -> NDArray[Any]:
    if cells.shape in ((0,), (0, 2)):
        return NO_POINTS
    advice = "Board.from_mask takes a mask of mines, and np.argwhere lists the cells of any mask"
    if cells.dtype.kind not in "iu":
        kind = f"; {advice}" * (cells.dtype == np.bool_ or cells.shape[1:] != (2,))
        raise TypeError(f"an array of {name}s must hold integers, not {cells.dtype}{kind}")
    if cells.shape[1:] != (2,):
        if cells.shape[1:] == (3,):
            advice += "; of a frontier or of changes, pass [:, :2]"
        raise BoardError(f"an array of {name}s must have shape (k, 2), not {cells.shape}; {advice}")
    if cells.dtype.kind == "u" and int(cells.max()) >= 2**63:
        return cells.astype(object)
    # The kernel reads only aligned, native buffers.
    points = np.ascontiguousarray(cells, np.int64)
    return points if points.flags.aligned and points.dtype.byteorder == "=" else points + 0


def _from_pairs(cells: list[Any], name: str) -> NDArray[Any]:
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
        return np.array(cells, object)
