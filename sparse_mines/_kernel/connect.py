"""The connected areas of a set of spans."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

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

    def summary(self) -> tuple[NDArray[Any], ...]:
        """Six arrays, with an entry for each area.

        They are the column of its first cell, its number of cells, and the top, left, height and
        width of the box round it.
        """
        rows, starts, edges = self.spans.arrays()
        if not self.parts:
            return (edges[:0],) * 6
        band = np.repeat(np.arange(len(rows) - 1), np.diff(starts) // 2)
        # A stable sort brings the spans of each area together, and keeps them in reading order.
        order = self.labels.argsort(kind="stable")
        firsts = self.labels[order].searchsorted(np.arange(self.parts))
        tops, bottoms = rows[band][order], rows[band + 1][order]
        lefts, rights = edges[::2][order], edges[1::2][order]
        exact = np.int64 if self.spans.bounds().area < 2**63 else object
        sizes = (bottoms - tops).astype(exact) * (rights - lefts).astype(exact)
        top, left = tops[firsts], np.minimum.reduceat(lefts, firsts)
        bottom, right = np.maximum.reduceat(bottoms, firsts), np.maximum.reduceat(rights, firsts)
        return lefts[firsts], np.add.reduceat(sizes, firsts), top, left, bottom - top, right - left
