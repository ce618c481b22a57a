"""A set of cells that is cheap to read and change in one place, however much it holds elsewhere.

One `Spans` would not do for that. Every change would copy all of it, and tall spans that lie side
by side cut each other wherever one of them starts or ends, which *shatters* n spans into n**2.
So the set is kept in *pieces*, which are the leaves of a k-d tree.
"""

from __future__ import annotations

import numpy as np

from sparse_mines._base.geometry import PLANE, Mask, Point, Points, Rect
from sparse_mines._kernel.spans import EMPTY, Spans, may_exceed

# A leaf with more spans than this is cut in two before it is changed, or searched down its length.
# With 128, panning takes 1.2 times as long. With 2048, a flood across tall strips takes 1.1 times.
LEAF_SPANS = 512
# Two sets shatter if combining them would make this many times the spans that they have. It is
# twice what scattered cells and one plain rectangle can make.
SHATTER = 8
# A leaf with this many bands is always cut between rows, however wide it is, since a cut between
# columns might copy every band to one side.
_MANY_BANDS = 2**14


class Tree:
    """A k-d tree with Spans in its leaves. The cells that it holds never change.

    A change returns a new tree that shares every leaf it did not touch, so a move can be worked
    out in full before the board is altered. A fork has no `leaf`: it sends rows (axis 0) or
    columns (axis 1) before `cut` to `low`, and the rest to `high`. A large leaf may turn into a
    fork of the same cells at any time.
    """

    def __init__(self, leaf: Spans = EMPTY) -> None:
        self.leaf: Spans | None = leaf
        self.top, self.bottom, self.left, self.right = leaf.top, leaf.bottom, leaf.left, leaf.right

    def branch(self, axis: int, cut: int, low: Tree, high: Tree) -> Tree:
        """Turn into a fork. The leaf goes last, for another thread may be reading this node."""
        self.axis, self.cut, self.low, self.high = axis, cut, low, high
        self.leaf = None
        return self

    def __bool__(self) -> bool:
        return self.top < self.bottom

    def bounds(self) -> Rect:
        return Rect(self.top, self.left, self.bottom - self.top, self.right - self.left)

    def depth(self) -> int:
        return 1 if self.leaf is not None else 1 + max(self.low.depth(), self.high.depth())

    def first(self) -> Point:
        """One cell of a tree that is not empty."""
        leaf = self.leaf
        return self.low.first() if leaf is None else (leaf.top, leaf.edges[0])

    def pieces(self) -> list[Spans]:
        leaf = self.leaf
        if leaf is None:
            return self.low.pieces() + self.high.pieces()
        return [leaf] if leaf.size else []

    def leaf_at(self, row: int, col: int) -> Spans:
        node, leaf = self, self.leaf
        while leaf is None:
            node = node.low if (col if node.axis else row) < node.cut else node.high
            leaf = node.leaf
        return leaf

    def has(self, row: int, col: int) -> bool:
        return self.top <= row < self.bottom and self.leaf_at(row, col).has(row, col)

    def contains(self, points: Points) -> Mask:
        """Which of the cells it holds. Quickest if they come row by row."""
        result = np.zeros(len(points), np.bool_)
        flat, found, band = points.reshape(-1).data, result.view(np.uint8).data, 0
        for i in range(len(found) if self else 0):
            row, col = flat[2 * i], flat[2 * i + 1]
            leaf = self.leaf_at(row, col)
            if leaf.top <= row < leaf.bottom:
                if band >= leaf.bands or not leaf.rows[band] <= row < leaf.rows[band + 1]:
                    band = leaf.band_at(row)
                found[i] = leaf.edge_after(band, col) & 1
        return result

    def crop(self, rect: Rect) -> Tree:
        """The cells inside `rect`, still in pieces."""
        top, left, height, width = rect
        bottom, right = min(top + height, self.bottom), min(left + width, self.right)
        top, left = max(top, self.top), max(left, self.left)
        if top >= bottom or left >= right:
            return NOTHING
        if top == self.top and left == self.left and bottom == self.bottom and right == self.right:
            return self
        leaf = self.leaf
        if leaf is not None:
            bands = leaf.band_at(bottom - 1) - leaf.band_at(top)
            if bands <= LEAF_SPANS or right - left > (self.right - self.left) >> 1:
                return Tree(leaf.clip(rect))
            _split(self, leaf, EMPTY)  # for good, so that narrow windows stop paying for its rows
        return _fork(self.axis, self.cut, self.low.crop(rect), self.high.crop(rect))

    def common(self, cells: Spans) -> list[Spans]:
        """Those of `cells` that it holds, in pieces."""
        pairs = self.crop(cells.bounds()).beside(cells)
        return [piece for part, leaf in pairs if (piece := part & leaf)]

    def missing(self, cells: Spans) -> list[Spans]:
        """Those of `cells` that it does not hold, in pieces."""
        pairs = self.crop(cells.bounds()).beside(cells)
        return [piece for part, leaf in pairs if (piece := part - leaf)]

    def beside(self, cells: Spans) -> list[tuple[Spans, Spans]]:
        """`cells` cut into parts, each with the only leaf that can meet it."""
        if not cells.size:
            return []
        node, leaf = self, self.leaf
        if leaf is not None:
            if not _shatter(leaf, cells):
                return [(cells, leaf)]
            node = _split(Tree(), leaf, cells)
        low, high = _halves(cells, node.axis, node.cut)
        return node.low.beside(low) + node.high.beside(high)

    def add(self, cells: Spans) -> Tree:
        return self.changed(cells, True)

    def remove(self, cells: Spans) -> Tree:
        return self.changed(cells, False)

    def changed(self, cells: Spans, adding: bool) -> Tree:
        node, leaf = self, self.leaf
        if not cells.size or not (adding or leaf is None or cells.overlaps_box(leaf)):
            return self
        if leaf is None or leaf.size > LEAF_SPANS:
            if leaf is not None:
                _split(self, leaf, EMPTY)
            node = self.widened(cells) if adding else self
        elif _shatter(leaf, cells):
            node = _split(Tree(), leaf, cells)
        else:
            return Tree(leaf | cells if adding else leaf - cells)
        low, high = _halves(cells, node.axis, node.cut)
        return _fork(
            node.axis, node.cut, node.low.changed(low, adding), node.high.changed(high, adding)
        )

    def widened(self, cells: Spans) -> Tree:
        """This fork, put under a new one if `cells` reach past a rounder cut than any in it.

        As in a binary trie, rounder cuts then stand higher, which bounds the depth. Otherwise the
        tree would grow into a list under a player who keeps walking one way.
        """
        for axis, first, end, new_first, new_end in (
            (0, self.top, self.bottom, cells.top, cells.bottom),
            (1, self.left, self.right, cells.left, cells.right),
        ):
            if new_first < first or new_end > end:
                cut = _roundest(min(first, new_first), max(end, new_end) - 1)
                if cut >= end:
                    return Tree().branch(axis, cut, self, NOTHING)
                if cut <= first:
                    return Tree().branch(axis, cut, NOTHING, self)
        return self


def _fork(axis: int, cut: int, low: Tree, high: Tree) -> Tree:
    if not (low and high):
        return low if low else high
    node = Tree()
    node.top, node.bottom = min(low.top, high.top), max(low.bottom, high.bottom)
    node.left, node.right = min(low.left, high.left), max(low.right, high.right)
    return node.branch(axis, cut, low, high)


def _shatter(a: Spans, b: Spans) -> bool:
    return min(a.size, b.size) > SHATTER and may_exceed([(a, b)], SHATTER * (a.size + b.size))


def _halves(spans: Spans, axis: int, cut: int) -> tuple[Spans, Spans]:
    if (spans.right if axis else spans.bottom) <= cut:
        return spans, EMPTY
    if (spans.left if axis else spans.top) >= cut:
        return EMPTY, spans
    start, _, side, _ = PLANE
    before, after = cut - start, start + side - cut
    if axis:
        low, high = Rect(start, start, side, before), Rect(start, cut, side, after)
    else:
        low, high = Rect(start, start, before, side), Rect(cut, start, after, side)
    return spans.clip(low), spans.clip(high)


def _split(node: Tree, leaf: Spans, other: Spans) -> Tree:
    """Make `node` a fork of the two halves of `leaf`.

    The cut goes across the longer side, unless it would go through most of the spans, which would
    then double at every cut. If `leaf` and `other` shatter, it goes between columns, since only
    that leaves fewer spans side by side.
    """
    left, right = leaf.left, leaf.right
    if other.size:
        left, right = min(left, other.left), max(right, other.right)
    wide = right - left > leaf.bottom - leaf.top and leaf.bands < _MANY_BANDS
    if right - left > 1 and (other.size or wide or _is_comb(leaf)):
        cut = _roundest(left, right - 1)
        low, high = _halves(leaf, 1, cut)
        if other.size or 2 * (low.size + high.size) <= 3 * leaf.size:
            return node.branch(1, cut, Tree(low), Tree(high))
    cut = _roundest(leaf.top, leaf.bottom - 1)
    low, high = _halves(leaf, 0, cut)
    return node.branch(0, cut, Tree(low), Tree(high))


def _is_comb(leaf: Spans) -> bool:
    """Whether a cut between rows would go through so many spans that neither half is smaller."""
    if leaf.bands == 1:
        return True
    band = leaf.band_at(_roundest(leaf.top, leaf.bottom - 1))
    return leaf.starts[band + 1] - leaf.starts[band] > leaf.size


def _roundest(first: int, last: int) -> int:
    """The number above `first`, up to `last`, with the most trailing zero bits."""
    if first < 0 <= last:
        return 0
    bits = (first ^ last).bit_length() - 1
    return last >> bits << bits


NOTHING = Tree()
