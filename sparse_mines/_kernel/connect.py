"""The connected areas of a set of spans."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.geometry import Points
from sparse_mines._kernel.spans import Spans, Writer

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython


def label(spans: Spans, diagonal: bool = True) -> Areas:
    """Number the connected areas from 0, in reading order, by union-find over the spans.

    With `diagonal`, cells that meet only at a corner are connected.
    """
    labels = np.arange(spans.size, dtype=np.int64)
    parent = labels.data
    parts = 0
    with cython.nogil:
        # Walk along each band and the one above it together, and join the spans that touch.
        for band in range(1, spans.bands):
            i, j = spans.starts[band - 1], spans.starts[band]
            i_end, j_end = j, spans.starts[band + 1]
            while i < i_end and j < j_end:
                upper_right, lower_right = spans.edges[i + 1], spans.edges[j + 1]
                if max(spans.edges[i], spans.edges[j]) < min(upper_right, lower_right) + diagonal:
                    upper, lower = _root(parent, i >> 1), _root(parent, j >> 1)
                    parent[max(upper, lower)] = min(upper, lower)
                i += 2 * (upper_right <= lower_right)
                j += 2 * (lower_right <= upper_right)
        # Replace each parent by a label. A parent comes before its child, so it has one already.
        for i in range(spans.size):
            if parent[i] == i:
                parent[i] = parts
                parts += 1
            else:
                parent[i] = parent[parent[i]]
    return Areas(spans, labels, parts)


def _root(parent: memoryview, span: int) -> int:
    while parent[span] != span:
        parent[span] = parent[parent[span]]
        span = parent[span]
    return span


def locate(spans: Spans, subset: Spans) -> NDArray[np.int64]:
    """For each span of `subset`, the index of the span that holds its first cell, or else -1."""
    indices = np.empty(subset.size, np.int64)
    found = indices.data
    for band in range(subset.bands):  # This loop is too short to be worth releasing the GIL.
        is_near = spans.top <= subset.rows[band] < spans.bottom
        home = spans.band_at(subset.rows[band])
        for i in range(subset.starts[band], subset.starts[band + 1], 2):
            edge = spans.edge_after(home, subset.edges[i]) if is_near else 0
            found[i >> 1] = edge >> 1 if edge & 1 else -1
    return indices


def select(spans: Spans, wanted: NDArray[np.bool_]) -> Spans:
    """The spans whose entry in `wanted` is true."""
    if wanted.all():
        return spans
    keep = wanted.view(np.uint8).data
    out = Writer(spans.bands, 2 * spans.size + 1)
    with cython.nogil:
        for band in range(spans.bands):
            n = out.used
            for i in range(spans.starts[band], spans.starts[band + 1], 2):
                out.edges[n], out.edges[n + 1] = spans.edges[i], spans.edges[i + 1]
                n += 2 * keep[i >> 1]
            out.add_band(spans.rows[band], spans.rows[band + 1], n)
    return out.finish()


class Areas(NamedTuple):
    """A set of cells, with the connected area that each of its spans belongs to."""

    spans: Spans
    labels: NDArray[np.int64]  # for each span, the number of its area
    parts: int  # how many areas there are

    def under(self, cells: Spans) -> NDArray[np.int64]:
        """The label of each span of `cells`, which must all be part of the set."""
        return self.labels[locate(self.spans, cells)]

    def touching(self, cells: Spans) -> NDArray[np.int64]:
        """The labels of the areas that hold any of `cells`. A label may repeat."""
        return self.under(cells & self.spans)

    def only(self, chosen: NDArray[np.int64]) -> Spans:
        """The cells of the chosen areas."""
        wanted = np.zeros(self.parts, np.bool_)
        wanted[chosen] = True
        return select(self.spans, wanted[self.labels])

    def at(self, cells: Points) -> NDArray[np.int64]:
        """The label of each of some cells in any order, or else -1."""
        return _labels_at(self.spans, self.labels.data, cells.reshape(-1).data)


def _labels_at(spans: Spans, labels: memoryview, cells: memoryview) -> NDArray[np.int64]:
    result = np.full(len(cells) // 2, -1, np.int64)
    found, band = result.data, 0
    with cython.nogil:
        for i in range(len(found)):
            row = cells[2 * i]
            if spans.top <= row < spans.bottom:
                if not spans.rows[band] <= row < spans.rows[band + 1]:
                    band = spans.band_at(row)
                edge = spans.edge_after(band, cells[2 * i + 1])
                found[i] = labels[edge >> 1] if edge & 1 else -1
    return result


def measure(areas: Areas) -> tuple[NDArray[np.int64], ...]:
    """For each area: its number of cells, the box round it, and the column of its first cell.

    The number is -1 where the box is so large that it might not fit.
    """
    spans, labels, known = areas.spans, areas.labels.data, 0
    sizes, columns = np.zeros(areas.parts, np.int64), np.empty(areas.parts, np.int64)
    boxes = np.empty((areas.parts, 4), np.int64)
    size, column, box = sizes.data, columns.data, boxes.data
    with cython.nogil:
        for band in range(spans.bands):
            top, bottom = spans.rows[band], spans.rows[band + 1]
            for i in range(spans.starts[band], spans.starts[band + 1], 2):
                area, left, right = labels[i >> 1], spans.edges[i], spans.edges[i + 1]
                if area == known:  # Areas are numbered as they first appear.
                    box[area, 0], box[area, 1], box[area, 3] = top, left, 0
                    column[area], known = left, known + 1
                outer_right = max(right, box[area, 1] + box[area, 3])
                box[area, 1] = min(left, box[area, 1])
                box[area, 2], box[area, 3] = bottom - box[area, 0], outer_right - box[area, 1]
                fits = 1.0 * box[area, 2] * box[area, 3] < 4e18
                size[area] = size[area] + (bottom - top) * (right - left) if fits else -1
    return sizes, boxes, columns


def grouped(areas: Areas) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The indices of the spans, area by area and in reading order; and where each area's start."""
    starts = np.append(0, np.bincount(areas.labels, minlength=areas.parts).cumsum())
    order = np.empty(len(areas.labels), np.int64)
    labels, places, out = areas.labels.data, starts.copy().data, order.data
    with cython.nogil:
        for i in range(len(labels)):
            out[places[labels[i]]] = i
            places[labels[i]] += 1
    return order, starts


def gather(spans: Spans, indices: NDArray[np.int64]) -> Spans:
    """The spans of one area, from their indices in order. It costs nothing for the other spans."""
    chosen = indices.data
    band = int(spans.arrays()[1].searchsorted(2 * chosen[0], "right")) - 1
    out, n = Writer(len(chosen), 2 * len(chosen)), 0
    for i in range(len(chosen)):
        if 2 * chosen[i] >= spans.starts[band + 1]:  # An area skips no band.
            out.add_band(spans.rows[band], spans.rows[band + 1], n)
            band, n = band + 1, out.used
        out.edges[n], out.edges[n + 1] = spans.edges[2 * chosen[i]], spans.edges[2 * chosen[i] + 1]
        n += 2
    out.add_band(spans.rows[band], spans.rows[band + 1], n)
    return out.finish()
