"""Loops over (k, 2) arrays of cells.

Unless a function says otherwise, the cells are sorted row by row, and none repeats. Inside a loop
the array is flat: a cell's row is at an even index, and its column follows.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.geometry import NO_POINTS, PLANE, Codes, Mask, Points, Rect, points_of
from sparse_mines._base.threads import in_parallel
from sparse_mines._kernel import sorting
from sparse_mines._kernel.spans import EMPTY, Spans, Writer

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

# `crop` scans this many flat entries at a time, and uses a binary search only to skip a longer run
# in one row. Values from 8 to 128 take about the same time.
STRIDE = 32


def _flat(points: Points) -> memoryview:
    return points.reshape(-1).data


def extent(points: Points) -> tuple[int, int, int, int]:
    """The least row and column, then the greatest, of one or more cells in any order."""
    parts = len(points) // sorting.PART_CELLS
    if parts < 2:
        return _extent(points)
    corners = in_parallel(_extent, np.array_split(points, parts))
    return _extent(np.array(corners, np.int64))


def _extent(points: Points) -> tuple[int, int, int, int]:
    flat = _flat(points)
    top = last_row = flat[0]
    left = last_col = flat[1]
    with cython.nogil:
        for i in range(0, len(flat), 2):
            top, last_row = min(top, flat[i]), max(last_row, flat[i])
            left, last_col = min(left, flat[i + 1]), max(last_col, flat[i + 1])
    return top, left, last_row, last_col


def sort_unique(points: Points, box: Rect | None = None) -> Points:
    """A new array of cells given in any order: sorted row by row, each once.

    A `box` that is known to hold them saves a pass.
    """
    if len(points) < 2:
        return points.copy()
    if box is not None and box.area < 2**60:
        top, left, last_row, last_col = box.top, box.left, box.bottom - 1, box.right - 1
    else:
        top, left, last_row, last_col = extent(points)
    row_bits, col_bits = int(last_row - top).bit_length(), int(last_col - left).bit_length()
    if row_bits + col_bits <= 62:
        return sorting.sort_packed(points, top, left, row_bits, col_bits)
    points = points.take(sorted_order(points), axis=0)
    changed = points[1:] != points[: len(points) - 1]
    return points.compress(np.append(True, changed[:, 0] | changed[:, 1]), axis=0)


def sorted_order(points: Points) -> NDArray[np.intp]:
    """The indices that put cells given in any order row by row."""
    if len(points) < 2:
        return np.arange(len(points))
    top, left, last_row, last_col = extent(points)
    if (last_row - top + 1) * (last_col - left + 1) > 2**62:
        # No key holds both. Few cells share a row on so large a board, so we sort those again.
        order = points[:, 0].argsort()
        rows = points[:, 0].take(order)
        repeats = rows[1:] == rows[: len(rows) - 1]
        tied = np.append(repeats, False) | np.append(False, repeats)
        again = order[tied]
        order[tied] = again[np.lexsort((points[again, 1], points[again, 0]))]
        return order
    keys: Points = (points[:, 0] - top) * (last_col - left + 1) + (points[:, 1] - left)
    return keys.argsort()


def merge(points: Points, add: Points, remove: Points) -> Points:
    """The cells of `points` and `add`, without those of `remove`.

    No cell of `add` may be in `points`, and every cell of `remove` must be.
    """
    if not len(add) + len(remove):
        return points
    old, extra, gone = _flat(points), _flat(add), _flat(remove)
    result = np.empty(len(old) + len(extra), np.int64)
    out = result.data
    i = j = k = n = 0
    with cython.nogil:
        while i < len(old) or j < len(extra):
            if j < len(extra) and (i == len(old) or _precedes(extra, j, old[i], old[i + 1])):
                out[n], out[n + 1] = extra[j], extra[j + 1]
                j, n = j + 2, n + 2
            elif k < len(gone) and gone[k] == old[i] and gone[k + 1] == old[i + 1]:
                i, k = i + 2, k + 2
            else:
                out[n], out[n + 1] = old[i], old[i + 1]
                i, n = i + 2, n + 2
    return result[:n].reshape(-1, 2)


def insert(buffer: Points, used: int, add: Points) -> int:
    """Merge `add` into the first `used` cells of `buffer`, in place, and return their new number.

    Cells that are there already are left out. `buffer` must have room for all of `add`.
    """
    old, extra, out = _flat(buffer[:used]), _flat(add), buffer.reshape(-1).data
    i, end = 0, len(old) + len(extra)
    with cython.nogil:
        for j in range(0, len(extra), 2):
            i = seek(old, i, extra[j], extra[j + 1])
            if i < len(old) and old[i] == extra[j] and old[i + 1] == extra[j + 1]:
                end -= 2
        # Merging from the end backwards overwrites no cell before it has been moved.
        i, n = len(old) - 2, end - 2
        for j in range(len(extra) - 2, -2, -2):
            row, col = extra[j], extra[j + 1]
            while i >= 0 and not _precedes(old, i, row, col + 1):
                out[n], out[n + 1] = old[i], old[i + 1]
                i, n = i - 2, n - 2
            if i < 0 or _precedes(old, i, row, col):
                out[n], out[n + 1] = row, col
                n -= 2
    return end >> 1


def count_before(points: Points, row: int, col: int) -> int:
    """How many of the cells come before this one."""
    return seek(_flat(points), 0, row, col) >> 1


def row_ranges(points: Points, size: int = 0) -> list[Rect]:
    """The plane cut into ranges of rows, each with about `size` of the cells if their rows allow.

    Without a size, each is a thread's share.
    """
    parts = len(points) // (size or sorting.PART_CELLS)
    if parts < 2:
        return [PLANE]
    cuts = {points.item(len(points) * i // parts, 0) for i in range(1, parts)} - {points.item(0, 0)}
    rows = pairwise([PLANE.top, *sorted(cuts), PLANE.bottom])
    return [Rect(top, PLANE.left, bottom - top, PLANE.width) for top, bottom in rows]


def in_rows(points: Points, rect: Rect) -> Points:
    """The cells that share a row with `rect`, without a copy."""
    flat, (top, _, height, _) = _flat(points), rect
    first = seek(flat, 0, top, PLANE.left)
    return points[first >> 1 : seek(flat, first, top + height, PLANE.left) >> 1]


def seek(flat: memoryview, low: int, row: int, col: int) -> int:
    """The flat index of the first cell at or after (row, col), from index `low` on.

    It takes steps that double before it bisects, so an answer close to `low` is found quickly.
    """
    high, step = low, 2
    while high < len(flat) and _precedes(flat, high, row, col):
        low, high, step = high + 2, high + step, 2 * step
    high = min(high, len(flat))
    while low < high:
        middle = (low + high) >> 2 << 1
        if _precedes(flat, middle, row, col):
            low = middle + 2
        else:
            high = middle
    return low


def _precedes(flat: memoryview, i: int, row: int, col: int) -> bool:
    return flat[i] < row or (flat[i] == row and flat[i + 1] < col)


def crop(points: Points, rect: Rect) -> tuple[Points, int]:
    """The cells inside `rect`, and about how many cells were looked at to find them."""
    top, left, height, width = rect
    right = left + width
    flat = _flat(points)
    i = seek(flat, 0, top, left)
    end = seek(flat, i, top + height - 1, right)
    result = np.empty(min(end - i, 2 * rect.area) + STRIDE + 2, np.int64)
    out = result.data
    n = steps = 0
    with cython.nogil:
        while i < end:
            steps += STRIDE >> 1
            if i + STRIDE < end and flat[i + STRIDE] == flat[i] and not left <= flat[i + 1] < right:
                i = seek(flat, i, flat[i] + (flat[i + 1] >= right), left)  # Skip along the row.
                continue
            for j in range(i, min(i + STRIDE, end), 2):
                out[n], out[n + 1] = flat[j], flat[j + 1]
                n += 2 * ((left <= flat[j + 1]) & (flat[j + 1] < right))
            i += STRIDE
    return result[:n].reshape(-1, 2), steps


def crop_by_column(points: Points, by_column: NDArray[np.uint16], rect: Rect) -> Points | None:
    """The cells inside `rect`, found through `by_column`, the indices that sort them by column.

    It returns None if so many cells lie in the columns of `rect` that `crop` would be quicker.
    """
    top, left, height, width = rect
    flat, order = _flat(points), by_column.data
    begin = seek(flat, 0, top, left) >> 1
    end = seek(flat, 2 * begin, top + height - 1, left + width) >> 1
    first, last = _seek_column(flat, order, left), _seek_column(flat, order, left + width)
    if first == last:
        return NO_POINTS
    if STRIDE * (last - first) > end - begin:
        return None
    chosen = np.empty(last - first, np.int64)
    out, n = chosen.data, 0
    for i in range(first, last):
        out[n] = order[i]
        n += begin <= order[i] < end
    chosen = chosen[:n]
    chosen.sort()
    return points.take(chosen, axis=0)


def _seek_column(flat: memoryview, order: memoryview, col: int) -> int:
    """The first place in `order` whose cell is in or after column `col`."""
    low, high = 0, len(order)
    while low < high:
        middle = (low + high) >> 1
        if flat[2 * order[middle] + 1] < col:
            low = middle + 1
        else:
            high = middle
    return low


def inside(points: Points, spans: Spans) -> Mask:
    """Which of the cells lie in `spans`."""
    flat = _flat(points)
    result = np.zeros(len(points), np.bool_)
    found = result.view(np.uint8).data
    with cython.nogil:
        i = seek(flat, 0, spans.top, spans.left)
        for band in range(spans.bands):
            first, bottom = spans.starts[band], spans.rows[band + 1]
            if spans.starts[band + 1] == first:
                i = seek(flat, i, bottom, spans.left)
            elif spans.starts[band + 1] - first == 2:
                left, right = spans.edges[first], spans.edges[first + 1]
                while i < len(flat) and flat[i] < bottom:
                    found[i >> 1] = (left <= flat[i + 1]) & (flat[i + 1] < right)
                    i += 2
            elif bottom - spans.rows[band] == 1:  # Walking along one row beats searching it.
                end = spans.starts[band + 1]
                while i < len(flat) and flat[i] < bottom and first < end:
                    passed = spans.edges[first] <= flat[i + 1]
                    found[i >> 1] = first & 1 & ~passed
                    first, i = first + passed, i + 2 - 2 * passed
            while i < len(flat) and flat[i] < bottom:
                found[i >> 1] = spans.edge_after(band, flat[i + 1]) & 1
                i += 2
    return result


def add_counts(points: Points, mines: Points, radius: int, totals: Codes) -> None:
    """Add to the total of each cell the number of `mines` at most `radius` steps from it."""
    flat, mine, counts = _flat(points), _flat(mines), totals.data
    if len(mine) == 0:
        return
    with cython.nogil:
        for step in range(-radius, radius + 1):
            first, i = 0, seek(flat, 0, mine[0] - step, mine[1] - radius)
            while i < len(flat) and first < len(mine):
                row, col = flat[i] + step, flat[i + 1]
                near = first = seek(mine, first, row, col - radius)
                while near < len(mine) and _precedes(mine, near, row, col + radius + 1):
                    counts[i >> 1] += 1
                    near += 2
                i += 2


def spans_of(cells: Iterable[Iterable[int]]) -> Spans:
    """The set of cells given in any order."""
    return to_spans(sort_unique(points_of(cells)))


def to_spans(points: Points) -> Spans:
    """The same cells as spans."""
    flat = _flat(points)
    if len(flat) == 0:
        return EMPTY
    out = Writer(min(len(flat), flat[len(flat) - 2] - flat[0] + 1), len(flat))
    i = 0
    with cython.nogil:
        while i < len(flat):
            row, n = flat[i], out.used
            while i < len(flat) and flat[i] == row:
                i, n = i + 2, out.add_cell(n, flat[i + 1])
            out.add_band(row, row + 1, n)
    return out.finish()


def without_points(spans: Spans, points: Points, most: int) -> Spans | None:
    """`spans` without these cells, in one pass; None if that might make over `most` spans."""
    flat = _flat(points)
    first = i = seek(flat, 0, spans.top, spans.left)
    # First find an upper bound on the result: a row with a hole splits its band in three.
    rows, edges = 0, len(spans.edges)
    for band in range(spans.bands):
        while i < len(flat) and flat[i] < spans.rows[band + 1]:
            new_row = i == first or flat[i] != flat[i - 2]
            rows, i = rows + new_row, i + 2
            edges += 2 + 2 * new_row * (spans.starts[band + 1] - spans.starts[band])
    if edges > 2 * most:
        return None
    out, i = Writer(spans.bands + 2 * rows, edges), first
    with cython.nogil:
        for band in range(spans.bands):
            top, bottom = spans.rows[band], spans.rows[band + 1]
            # Each turn writes one row that has holes, or all the rows before the next such row.
            while top < bottom:
                holed = min(flat[i], bottom) if i < len(flat) else bottom
                n = out.used
                for edge in range(spans.starts[band], spans.starts[band + 1], 2):
                    left, right = spans.edges[edge], spans.edges[edge + 1]
                    while i < len(flat) and flat[i] == top and flat[i + 1] < right:
                        out.edges[n], out.edges[n + 1] = left, flat[i + 1]
                        n += 2 * (left < flat[i + 1])
                        left, i = max(left, flat[i + 1] + 1), i + 2
                    out.edges[n], out.edges[n + 1] = left, right
                    n += 2 * (left < right)
                while i < len(flat) and flat[i] == top:
                    i += 2
                out.add_band(top, max(holed, top + 1), n)
                top = max(holed, top + 1)
    return out.finish()


def if_scattered(spans: Spans) -> Points | None:
    """The cells, if they are so scattered that asking about each beats reading their whole box."""
    area = spans.area()
    return from_spans(spans) if area <= 8 * spans.size and 16 * area < spans.bounds().area else None


def from_spans(spans: Spans) -> Points:
    """Every cell of `spans`, which the caller knows to be few enough."""
    result = np.empty(2 * spans.area(), np.int64)
    out = result.data
    n = 0
    with cython.nogil:
        for band in range(spans.bands):
            if spans.starts[band] == spans.starts[band + 1]:
                continue
            for row in range(spans.rows[band], spans.rows[band + 1]):
                for i in range(spans.starts[band], spans.starts[band + 1], 2):
                    for col in range(spans.edges[i], spans.edges[i + 1]):
                        out[n], out[n + 1] = row, col
                        n += 2
    return result.reshape(-1, 2)
