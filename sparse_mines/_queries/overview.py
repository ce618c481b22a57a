"""Cuts a rectangle into a grid of bins, and finds the share of each bin that is revealed."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.errors import BoardError, TooLargeError
from .._base.geometry import Mask, Points, Rect, blocks_of, slices
from .._game.position import Position
from .._kernel.bins import Bins
from .._kernel.points import crop
from .._kernel.spans import from_rect
from .._kernel.tree import Tree

MAX_BINS = 2**26

# An overview is worked out this many bins at a time, which bounds its scratch memory.
BLOCK_BINS = 2**20

# The share of a partly revealed bin stays between these, so that 0 means none and 1 means all.
_LEAST_SHARE = np.finfo(np.float32).tiny
_MOST_SHARE = np.nextafter(np.float32(1), np.float32(0))

# In a bin of up to this many cells, one hidden cell is enough to keep a float32 share below 1.
_EXACT_SHARE = 2**24

# A float64 counts cells exactly below this number.
_EXACT_COUNT = 2**53

# A longer side of a bin is taken to be this long, so that its area fits in a float64. No board
# can fill more than `_LEAST_SHARE` of such a bin, so no answer changes.
_LONGEST_SIDE = 10**100


def overview(position: Position, rect: Rect, shape: tuple[int, int]) -> NDArray[np.float32]:
    _check(rect, shape)
    shares, part = np.zeros(shape, np.float32), rect.clip(position.bounds)
    if not (shares.size and part.area):
        return shares
    down = _Axis(rect.top, rect.height, shape[0], part.top, part.bottom)
    across = _Axis(rect.left, rect.width, shape[1], part.left, part.right)
    (top, height), (left, width) = down.bins_on_board(), across.bins_on_board()
    cover, buried = position.revealed.cover(part), position.revealed.buried(part)
    blocks = blocks_of(Rect(top, left, height, width), max(BLOCK_BINS // width, 1), BLOCK_BINS)
    for block in blocks:
        rows, cols = down.cut(block.top, block.height), across.cut(block.left, block.width)
        cells = Rect(rows.start, cols.start, rows.length, cols.length)
        inside = buried if cells == part else crop(buried, cells)[0]
        _write_shares(shares[slices(block)], rows, cols, cover.crop(cells), inside)
    return shares


def _check(rect: Rect, shape: tuple[int, int]) -> None:
    if shape[0] > rect.height or shape[1] > rect.width:
        raise BoardError(
            f"shape {shape} is larger than the {rect.height} x {rect.width} cells of rect, so some "
            "bins would have no cell; `view` gives the cells themselves"
        )
    if max(shape[0] * shape[1], *shape) > MAX_BINS:
        raise TooLargeError(f"an overview of shape {shape} is past the limit of {MAX_BINS:,} bins")


class _Cuts(NamedTuple):
    """Some bins that follow each other along one axis."""

    edges: NDArray[np.int64]  # where each begins and the last ends, clipped to the board
    sizes: NDArray[np.float64]  # how long each is, with any part that lies off the board
    all_on_board: Mask

    @property
    def start(self) -> int:
        return self.edges.item(0)

    @property
    def length(self) -> int:
        return self.edges.item(-1) - self.start


class _Axis(NamedTuple):
    """The rows, or the columns, of a rectangle: `length` of them from `start`, cut into `bins`.

    Those from `first` up to `end` are on the board. The others may lie far past any int64.
    """

    start: int
    length: int
    bins: int
    first: int
    end: int

    def edge(self, number: int) -> int:
        """Where a bin begins."""
        return self.start + number * self.length // self.bins

    def bin_of(self, coordinate: int) -> int:
        return ((coordinate - self.start + 1) * self.bins - 1) // self.length

    def bins_on_board(self) -> tuple[int, int]:
        """The number of the first bin that meets the board, and how many bins do."""
        low = self.bin_of(self.first)
        return low, self.bin_of(self.end - 1) + 1 - low

    def cut(self, low: int, count: int) -> _Cuts:
        """`count` bins from number `low` on, which must all meet the board."""
        # Every bin is `size` long, or one longer.
        size, rest = divmod(self.length, self.bins)
        longer = np.diff(np.arange(low, low + count + 1, dtype=np.int64) * rest // self.bins)
        begin, end = self.edge(low), self.edge(low + count)
        edges = np.empty(count + 1, np.int64)
        edges[0], edges[-1] = max(begin, self.first), min(end, self.end)
        # Only the first and the last bin can leave the board, so the edges between fit in an int64.
        if count > 1:
            edges[1] = self.edge(low + 1)
        if count > 2:
            edges[2:-1] = edges[1] + np.cumsum(size + longer[1:-1])
        all_on_board = np.ones(count, np.bool_)
        all_on_board[0] &= begin >= self.first
        all_on_board[-1] &= end <= self.end
        return _Cuts(edges, float(min(size, _LONGEST_SIDE)) + longer, all_on_board)


def _write_shares(
    out: NDArray[np.float32], rows: _Cuts, cols: _Cuts, cover: Tree, buried: Points
) -> None:
    """Fill in one block of bins. The revealed cells are `cover` less the `buried` mines."""
    revealed = Bins(rows.edges, cols.edges)
    for piece in cover.pieces():
        revealed.add(piece)
    revealed.add_points(buried, -1)
    counts, largest = revealed.counts, rows.sizes.max() * cols.sizes.max()
    if largest <= _EXACT_SHARE:
        counts *= 1 / rows.sizes[:, None]
        np.multiply(counts, 1 / cols.sizes, out=out)
        return
    areas = np.outer(rows.sizes, cols.sizes)
    if largest < _EXACT_COUNT:
        full = counts == areas
    else:  # Rounding could lose a few hidden cells among so many, so they are counted separately.
        hidden = Bins(rows.edges, cols.edges)
        for piece in cover.missing(from_rect(hidden.rect)):
            hidden.add(piece)
        hidden.add_points(buried, 1)
        full = (hidden.counts == 0) & np.outer(rows.all_on_board, cols.all_on_board)
    np.divide(counts, areas, out=out)
    np.clip(out, _LEAST_SHARE, _MOST_SHARE, out=out)
    out *= counts > 0
    np.maximum(out, full, out=out)
