"""Turns spans into an array of rectangles, and back. Its rows are top, left, height and width."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from sparse_mines._kernel.spans import Spans, Writer


def to_rects(spans: Spans) -> NDArray[np.int64]:
    rects = np.empty((spans.size, 4), np.int64)
    out = rects.data
    for band in range(spans.bands):
        top, height = spans.rows[band], spans.rows[band + 1] - spans.rows[band]
        for i in range(spans.starts[band], spans.starts[band + 1], 2):
            out[i >> 1, 0], out[i >> 1, 1] = top, spans.edges[i]
            out[i >> 1, 2], out[i >> 1, 3] = height, spans.edges[i + 1] - spans.edges[i]
    return rects


def pieces_of(rects: NDArray[np.int64]) -> list[Spans]:
    """Sets whose union is some rectangles, none of which is empty. Those of `to_rects` give one.

    A piece goes on for as long as each rectangle has the same rows as the last, or lies below it.
    """
    given = rects.take(np.lexsort((rects[:, 1], rects[:, 2], rects[:, 0])), axis=0).data
    pieces, first = [], 0
    for end in range(1, len(given) + 1):
        if end == len(given) or not (_same_rows(given, end) or _is_below(given, end)):
            pieces.append(_piece(given, first, end))
            first = end
    return pieces


def _same_rows(rects: memoryview, i: int) -> bool:
    return rects[i, 0] == rects[i - 1, 0] and rects[i, 2] == rects[i - 1, 2]


def _is_below(rects: memoryview, i: int) -> bool:
    return rects[i, 0] >= rects[i - 1, 0] + rects[i - 1, 2]


def _piece(rects: memoryview, first: int, end: int) -> Spans:
    out, n = Writer(2 * (end - first), 2 * (end - first)), 0
    for i in range(first, end):
        left, right = rects[i, 1], rects[i, 1] + rects[i, 3]
        if n > out.used and left <= out.edges[n - 1]:
            out.edges[n - 1] = max(out.edges[n - 1], right)
        else:
            out.edges[n], out.edges[n + 1], n = left, right, n + 2
        if i + 1 == end or not _same_rows(rects, i + 1):
            out.add_band(rects[i, 0], rects[i, 0] + rects[i, 2], n)
            n = out.used
    return out.finish()
