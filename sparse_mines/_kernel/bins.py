"""Counts cells into a coarse grid of bins, for looking at a board from afar."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.geometry import Points, Rect
from sparse_mines._kernel.spans import Spans

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython


class Bins:
    """A grid of counts, which start at zero.

    Bin (y, x) has the rows from `rows[y]` up to `rows[y + 1]`, and likewise the columns.
    """

    def __init__(self, rows: NDArray[np.int64], cols: NDArray[np.int64]) -> None:
        top, left = int(rows[0]), int(cols[0])
        self.rect = Rect(top, left, int(rows.max()) - top, int(cols.max()) - left)
        self.counts = np.zeros((len(rows) - 1, len(cols) - 1))
        self.rows, self.cols = rows.data, cols.data
        self.out: Any = self.counts.data
        self.height_changes = np.zeros(len(cols), np.int64).data

    def release(self) -> None:
        """Free the counts, which may be large."""
        self.counts = np.zeros((0, 0))
        self.out = self.counts.data
        self.rect = Rect(0, 0, 0, 0)

    def areas(self, rows: slice) -> NDArray[np.float64]:
        """How many cells each bin has, in some rows of bins."""
        heights, widths = np.diff(self.rows)[rows], np.diff(self.cols)
        return np.outer(heights.astype(np.float64), widths.astype(np.float64))

    def places(self, points: Points) -> NDArray[np.int64]:
        """The bin of each cell, as an index into the flattened counts. All must lie in `rect`."""
        result = np.empty(len(points), np.int64)
        flat, found = points.reshape(-1).data, result.data
        with cython.nogil:
            for i in range(len(found)):
                y, x = _bin_of(self.rows, flat[2 * i]), _bin_of(self.cols, flat[2 * i + 1])
                found[i] = y * (len(self.cols) - 1) + x
        return result

    def add_points(self, points: Points, weight: float) -> None:
        """Add `weight` for each cell, which must lie in `rect`. It is quickest on sorted cells."""
        flat, y = points.reshape(-1).data, 0
        rows, cols, out = self.rows, self.cols, self.out
        # A guess by proportion nearly always finds the column's bin, and saves a call for each.
        # It goes by the inner bins, since the board's edge may have cut the outer two short.
        last = len(cols) - 2
        bins_per_cell = 1.0 * (last - 1) / (cols[last] - cols[1]) if last > 1 else 0.0
        for i in range(0, len(flat), 2):
            if not rows[y] <= flat[i] < rows[y + 1]:
                y = _bin_of(rows, flat[i])
            col = flat[i + 1]
            x = cython.cast(cython.longlong, 1 + (col - cols[1]) * bins_per_cell)
            x = max(0, min(x, last))
            if not cols[x] <= col < cols[x + 1]:
                x = _bin_of(cols, col)
            out[y, x] += weight

    def add(self, cells: Spans) -> None:
        """Count `cells`, in time that follows their spans and the bins that they reach."""
        spans = cells.clip(self.rect)
        if not spans.size:
            return
        for y in range(_bin_of(self.rows, spans.top), _bin_of(self.rows, spans.bottom - 1) + 1):
            band = spans.band_at(max(self.rows[y], spans.top))
            while band < spans.bands and spans.rows[band] < self.rows[y + 1]:
                top = max(spans.rows[band], self.rows[y])
                height = min(spans.rows[band + 1], self.rows[y + 1]) - top
                for i in range(spans.starts[band], spans.starts[band + 1], 2):
                    self.add_span(y, height, spans.edges[i], spans.edges[i + 1])
                band += 1
            # A running sum of the changes gives, for each bin, the total height of the spans that
            # cross it from side to side.
            height = 0
            for x in range(_bin_of(self.cols, spans.left), _bin_of(self.cols, spans.right - 1) + 1):
                height += self.height_changes[x]
                self.height_changes[x] = 0
                if height:
                    self.out[y, x] += 1.0 * height * (self.cols[x + 1] - self.cols[x])

    def add_span(self, y: int, height: int, left: int, right: int) -> None:
        """Count a span into the bins at its two ends, and leave those between to `add`.

        For those it notes only where its height begins and ends, so a long span costs no more
        than a short one.
        """
        first, last = _bin_of(self.cols, left), _bin_of(self.cols, right - 1)
        self.out[y, first] += 1.0 * height * (min(right, self.cols[first + 1]) - left)
        if first < last:
            self.out[y, last] += 1.0 * height * (right - self.cols[last])
            self.height_changes[first + 1] += height
            self.height_changes[last] -= height


def _bin_of(edges: memoryview, value: int) -> int:
    """The bin that holds `value`. Bins are nearly equal, so a guess by proportion is close."""
    count = len(edges) - 1
    share = 1.0 * (value - edges[0]) / (edges[count] - edges[0])
    found = min(cython.cast(cython.longlong, share * count), count - 1)
    while edges[found] > value:
        found -= 1
    while edges[found + 1] <= value:
        found += 1
    return found
