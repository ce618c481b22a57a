"""Draws spans and cells into a mask: an array of bools that covers a rectangle."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from sparse_mines._base.geometry import Mask, Points, Rect
from sparse_mines._kernel.spans import Spans

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython


def to_mask(pieces: Iterable[Spans], rect: Rect) -> Mask:
    """Which cells of `rect` are in any of the pieces."""
    mask = np.zeros((rect.height, rect.width), np.bool_)
    out = mask.view(np.uint8).data
    for piece in pieces:
        spans = piece.clip(rect.clip(piece.bounds()))
        if not spans.size:
            continue
        top, left = rect.top, rect.left
        with cython.nogil:
            for band in range(spans.bands):
                for row in range(spans.rows[band] - top, spans.rows[band + 1] - top):
                    for i in range(spans.starts[band], spans.starts[band + 1], 2):
                        _fill(out, row, spans.edges[i] - left, spans.edges[i + 1] - left)
    return mask


def mark(mask: Mask, rect: Rect, points: Points) -> None:
    """Set the given cells, which all lie inside `rect`, in the mask that covers it."""
    if len(points):
        out, flat = mask.view(np.uint8).data, points.reshape(-1).data
        top, left = rect.top, rect.left
        for i in range(0, len(flat), 2):
            out[flat[i] - top, flat[i + 1] - left] = 1


def _fill(out: memoryview, row: int, begin: int, end: int) -> None:
    for col in range(begin, end):
        out[row, col] = 1
