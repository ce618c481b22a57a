"""How much of each part of a rectangle is revealed."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.errors import BoardError, TooLargeError
from .._base.geometry import PLANE, Rect
from .._game.position import Position
from .._kernel.bins import Bins

MAX_BINS = 2**26


def overview(position: Position, rect: Rect, shape: tuple[int, int]) -> NDArray[np.float32]:
    _check(rect, shape)
    shares, part = np.zeros(shape, np.float32), rect.clip(position.bounds)
    if not (shares.size and part.area):
        return shares
    down, rows, heights = _axis(rect.top, rect.height, shape[0], part.top, part.bottom)
    across, cols, widths = _axis(rect.left, rect.width, shape[1], part.left, part.right)
    buried, bins = position.revealed.buried(part), Bins(rows, cols)
    for piece in position.revealed.cover(part).pieces():
        bins.add(piece)
    bins.add_points(buried, -1)
    np.multiply(bins.counts, heights[:, None], out=bins.counts)
    np.multiply(bins.counts, widths, out=shares[down, across])
    return shares


def _check(rect: Rect, shape: tuple[int, int]) -> None:
    if shape[0] > rect.height or shape[1] > rect.width:
        raise BoardError(
            f"shape {shape} is larger than the {rect.height} x {rect.width} cells of rect, so some "
            "bins would have no cell; `view` gives the cells themselves"
        )
    if max(shape[0] * shape[1], *shape) > MAX_BINS:
        raise TooLargeError(f"an overview of shape {shape} is past the limit of {MAX_BINS:,} bins")


def _axis(
    start: int, length: int, bins: int, first: int, end: int
) -> tuple[slice, NDArray[np.int64], NDArray[np.float64]]:
    """The bins that meet `first` up to `end`, their edges cut to that, and one over their sizes."""
    fits = PLANE.top <= start and start + length < PLANE.bottom
    numbers: NDArray[Any] = np.arange(bins + 1, dtype=np.int64).astype(np.int64 if fits else object)
    whole, rest = divmod(length, bins)  # in two parts, since number * length would overflow
    edges = start + numbers * whole + numbers * rest // bins
    low, high = int(edges.searchsorted(first, "right")) - 1, int(edges.searchsorted(end))
    edges = edges[low : high + 1]
    cut = np.clip(edges, first, end).astype(np.int64)
    return slice(low, high), cut, (1 / np.diff(edges)).astype(np.float64)
